//! Finding values that keep all the rules of a variable, and its conditions too.

use super::Slot;
use crate::format::env::Env;
use crate::format::model::Variable;
use crate::format::outlook::{End, Focus};
use crate::format::rules::Keeper;
use crate::format::span::{Int, Span, Taken};

/// What a variable's earlier rows in one table demand of the next.
pub struct Keepers<'f> {
    keepers: Vec<Box<dyn Keeper + 'f>>,
    /// Stretches in which a search found nothing. Later searches skip them, or else a condition
    /// that leaves gaps between the taken values would cost quadratic time.
    barren: Taken,
    /// The value of the row at hand, once it has one.
    recorded: Option<Int>,
}

impl<'f> Keepers<'f> {
    pub fn new(variable: &'f Variable, env: &Env<'_>) -> Self {
        let keepers = variable.rules.iter().filter_map(|rule| rule.keeper(variable, env)).collect();
        Self { keepers, barren: Taken::default(), recorded: None }
    }

    pub fn narrow(&self, span: Span, later: Int) -> Span {
        self.keepers.iter().fold(span, |span, keeper| keeper.narrow(span, later))
    }

    pub fn allow(&mut self, value: Int, later: Int) -> bool {
        self.first_from(value, later) == value
    }

    /// A value for `slot` that keeps the rules and the conditions, when `wish` does not.
    pub fn instead_of(&mut self, wish: Int, slot: Slot, env: &Env<'_>) -> Option<Int> {
        let start = self.keepers.iter().fold(wish, |wish, keeper| keeper.instead_of(wish));
        let found = self.search(start, slot, env).or_else(|| self.search(slot.span.low, slot, env));
        found.or_else(|| {
            // What was barren for an earlier row need not be so for this one.
            self.barren = Taken::default();
            self.search(slot.span.low, slot, env)
        })
    }

    /// Lets the rules and the conditions push a value up in turn, until all are content.
    fn search(&mut self, start: Int, slot: Slot, env: &Env<'_>) -> Option<Int> {
        let Slot { variable, span, .. } = slot;
        let mut value = start.max(span.low);
        loop {
            value = self.barren.free_from(value);
            let rest = Span::new(self.first_from(value, slot.later()), span.high);
            let next = env.extreme(variable, Focus::Value(variable), rest, End::Low)?;
            if next == rest.low && self.allow(next, slot.later()) {
                return Some(next);
            }
            self.barren.take(Span::new(value, next - 1));
        }
    }

    fn first_from(&mut self, value: Int, later: Int) -> Int {
        self.keepers.iter_mut().fold(value, |value, keeper| keeper.first_from(value, later))
    }

    pub fn record(&mut self, value: Int) {
        self.recorded = Some(value);
        for keeper in &mut self.keepers {
            keeper.record(value);
        }
    }

    /// The row at hand stays as it is.
    pub fn keep_row(&mut self) {
        self.recorded = None;
    }

    /// The row at hand is to be built again.
    pub fn undo_row(&mut self) {
        let Some(value) = self.recorded.take() else { return };
        for keeper in &mut self.keepers {
            keeper.undo(value);
        }
    }
}
