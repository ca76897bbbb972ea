//! `distinct`.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Breach, Implied, Keeper, RowValue, Rule};
use crate::format::env::Env;
use crate::format::expr::{Expr, Op};
use crate::format::model::Variable;
use crate::format::span::{Int, Span, Taken};

pub struct Distinct;

impl Rule for Distinct {
    fn word(&self) -> &'static str {
        "distinct"
    }

    fn home(&self) -> &'static str {
        "after an array or a repeat"
    }

    fn demand(&self, variable: &Variable, rows: &Expr, values: Option<&Expr>) -> Option<Implied> {
        // In one of several alternatives, only some of the rows need a value.
        if variable.site.guard.is_some() {
            return None;
        }
        Some(Implied {
            test: rows.clone().with(Op::AtMost, values?.clone().with(Op::Max, 0)),
            reason: format!("`{}` has too few values for all to be distinct", variable.name),
        })
    }

    fn check(&self, variable: &Variable, cells: &[RowValue], _: &Env<'_>) -> Result<(), Breach> {
        let Some([first, second]) = repetition(cells.iter().map(|cell| cell.value)) else {
            return Ok(());
        };
        let why =
            format!("as is {}[{}], but they must be distinct", variable.name, cells[first].row + 1);
        Err(cells[second].breach(variable, &why))
    }

    fn keeper<'f>(&self, variable: &'f Variable, _: &Env<'_>) -> Option<Box<dyn Keeper + 'f>> {
        if variable.rules.has_order() { None } else { Some(Box::new(Taken::default())) }
    }

    /// Pushes equal wishes apart as little as it can, and keeps their order.
    fn arrange(&self, _: &Variable, wishes: &mut [Int], span: Span) {
        let mut by_value: Vec<_> = (0..wishes.len()).collect();
        by_value.sort_by_key(|&index| wishes[index]);
        let mut least = span.low;
        for (later, &index) in (0..wishes.len() as Int).rev().zip(&by_value) {
            wishes[index] = wishes[index].max(least).min(span.high - later);
            least = wishes[index] + 1;
        }
    }

    fn forbids_repeats(&self) -> bool {
        true
    }
}

impl Keeper for Taken {
    fn first_from(&mut self, value: Int, _: Int) -> Int {
        self.free_from(value)
    }

    fn record(&mut self, value: Int) {
        self.take(Span::point(value));
    }

    fn undo(&mut self, value: Int) {
        self.release_last(value);
    }
}

/// The indices of the first two `keys` that are equal.
pub fn repetition<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> Option<[usize; 2]> {
    let mut seen = FxHashMap::default();
    keys.enumerate().find_map(|(index, key)| Some([seen.insert(key, index)?, index]))
}
