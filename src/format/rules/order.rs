//! `sorted` and `decreasing`.

use super::{Breach, Keeper, RowValue, Rule};
use crate::format::env::Env;
use crate::format::model::Variable;
use crate::format::span::{Int, Span};
use crate::format::syntax::Mistake;
use crate::format::syntax::tree::{Domain, Group};

#[derive(Clone, Copy)]
pub enum Order {
    Rising,
    Falling,
}

impl Rule for Order {
    fn word(&self) -> &'static str {
        match self {
            Self::Rising => "sorted",
            Self::Falling => "decreasing",
        }
    }

    fn home(&self) -> &'static str {
        "after an array"
    }

    fn admit(&self, group: &Group) -> Result<(), Mistake> {
        if matches!(group.domain, Domain::Words(_)) || (group.is_string() && group.has_array()) {
            let mistake = group.place.mistake("only numbers and letters have an order");
            return Err(mistake.advising("leave the order to a validator"));
        }
        Ok(())
    }

    fn check(&self, variable: &Variable, cells: &[RowValue], _: &Env<'_>) -> Result<(), Breach> {
        for (before, cell) in cells.iter().zip(cells.iter().skip(1)) {
            let than = match self {
                Self::Rising if cell.value < before.value => "less",
                Self::Falling if cell.value > before.value => "more",
                _ => continue,
            };
            let why = format!(
                "{than} than the one before, but {} must be {}",
                variable.name,
                self.word()
            );
            return Err(cell.breach(variable, &why));
        }
        Ok(())
    }

    fn keeper<'f>(&self, variable: &'f Variable, _: &Env<'_>) -> Option<Box<dyn Keeper + 'f>> {
        let step = variable.rules.forbid_repeats().into();
        Some(Box::new(OrderKeeper { order: *self, variable, step, last: None, last_but_one: None }))
    }

    fn arrange(&self, _: &Variable, wishes: &mut [Int], _: Span) {
        match self {
            Self::Rising => wishes.sort_unstable(),
            Self::Falling => wishes.sort_unstable_by(|a, b| b.cmp(a)),
        }
    }

    fn is_order(&self) -> bool {
        true
    }
}

struct OrderKeeper<'f> {
    order: Order,
    variable: &'f Variable,
    /// The least difference between neighbours.
    step: Int,
    last: Option<Int>,
    last_but_one: Option<Int>,
}

impl Keeper for OrderKeeper<'_> {
    fn narrow(&self, span: Span, later: Int) -> Span {
        let Self { variable, step, last, .. } = *self;
        // Other alternatives take some of the later rows, and other bounds hold in them.
        let room = if variable.site.guard.is_none() { later * step } else { 0 };
        span.intersect(match self.order {
            Order::Rising => {
                Span::new(last.map_or(span.low, |last| last + step), variable.span.high - room)
            }
            Order::Falling => {
                Span::new(variable.span.low + room, last.map_or(span.high, |last| last - step))
            }
        })
    }

    fn record(&mut self, value: Int) {
        self.last_but_one = self.last.replace(value);
    }

    fn undo(&mut self, _: Int) {
        self.last = self.last_but_one;
    }
}
