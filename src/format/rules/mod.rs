//! The rules that hold between the values of one variable, such as `sorted`.
//!
//! A rule is one file. It implements [`Rule`], and is listed in [`ALL`]. The parser, the reader,
//! the builder and the generator ask it what they need to know.

mod balanced;
mod distinct;
mod grid;
mod long;
mod order;
mod prime;
mod shuffled;

use super::env::Env;
use super::expr::Expr;
use super::model::{ROOT, Variable};
use super::span::{Int, Span};
use super::syntax::Mistake;
use super::syntax::tree::Group;
pub use balanced::{Balanced, is_balanced};
pub use distinct::{Distinct, repetition};
pub use grid::{Cells, Grid, GridRule};
pub use long::{Long, LongRange};
pub use order::Order;
pub use prime::{Prime, prime_up_to};
pub use shuffled::Shuffled;

/// In the order in which they are written and checked.
const ALL: [&dyn Rule; 7] =
    [&Prime, &Order::Rising, &Order::Falling, &Distinct, &Balanced, &Shuffled, &Long];

/// Those that are a keyword of their own. The others come with a domain.
pub fn written() -> impl Iterator<Item = &'static dyn Rule> {
    ALL.into_iter().filter(|rule| rule.is_written())
}

pub trait Rule: Sync {
    /// Its keyword.
    fn word(&self) -> &'static str;

    /// Where the keyword belongs, as in `it goes after an array`.
    fn home(&self) -> &'static str;

    fn is_written(&self) -> bool {
        true
    }

    /// Whether it is about each value alone, and so needs no array.
    fn suits_one_value(&self) -> bool {
        false
    }

    /// The part of `span` between the least and the most that it allows.
    fn trim(&self, span: Span) -> Span {
        span
    }

    /// Refuses a group that it makes no sense for.
    fn admit(&self, _group: &Group) -> Result<(), Mistake> {
        Ok(())
    }

    /// What it asks of the number of `rows`. The variable has so many `values`, if that is fixed.
    fn demand(&self, _: &Variable, _rows: &Expr, _values: Option<&Expr>) -> Option<Implied> {
        None
    }

    /// Finds the first of the `cells` that breaks it. This shares no code with the keeper, so
    /// each of the two is a test of the other.
    fn check(&self, variable: &Variable, cells: &[RowValue], env: &Env<'_>) -> Result<(), Breach>;

    /// What keeps it while one table is built, unless another rule's keeper does that too.
    fn keeper<'f>(&self, variable: &'f Variable, env: &Env<'_>) -> Option<Box<dyn Keeper + 'f>>;

    /// Brings random `wishes` from `span` near to keeping it, so that the keeper seldom has to
    /// step in and their pattern survives.
    fn arrange(&self, _: &Variable, _wishes: &mut [Int], _span: Span) {}

    fn is_order(&self) -> bool {
        false
    }

    fn forbids_repeats(&self) -> bool {
        false
    }
}

/// Keeps a rule as values are chosen, row by row. `later` is how many rows are still to come.
pub trait Keeper {
    /// The part of `span` that the next value must lie in.
    fn narrow(&self, span: Span, _later: Int) -> Span {
        span
    }

    /// The lowest value from `value` up that may come next.
    fn first_from(&mut self, value: Int, _later: Int) -> Int {
        value
    }

    /// Where to look first for a value, when `wish` cannot be had.
    fn instead_of(&self, wish: Int) -> Int {
        wish
    }

    fn record(&mut self, value: Int);

    /// Takes back `value`, which was the last to be recorded.
    fn undo(&mut self, value: Int);
}

/// A condition that follows from a rule.
pub struct Implied {
    pub test: Expr,
    pub reason: String,
}

/// A variable's value in one row.
#[derive(Clone, Copy)]
pub struct RowValue {
    pub row: usize,
    pub value: i64,
}

/// A broken rule, and the row at which it shows.
pub struct Breach {
    pub row: usize,
    pub cause: String,
}

impl RowValue {
    /// The breach that reads `a[3] is 7, ` and then `why`.
    fn breach(self, variable: &Variable, why: &str) -> Breach {
        let Variable { name, site, .. } = variable;
        let value = variable.text_of(self.value);
        let cause = match site.scope {
            ROOT => format!("{name} is {value}, {why}"),
            _ => format!("{name}[{}] is {value}, {why}", self.row + 1),
        };
        Breach { row: self.row, cause }
    }
}

/// Which of [`ALL`] a variable has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleSet([bool; ALL.len()]);

impl RuleSet {
    pub fn iter(self) -> impl DoubleEndedIterator<Item = &'static dyn Rule> {
        ALL.into_iter().zip(self.0).filter_map(|(rule, is_there)| is_there.then_some(rule))
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Of two orders, the later one holds.
    pub fn add(&mut self, new: &dyn Rule) {
        for (is_there, rule) in self.0.iter_mut().zip(ALL) {
            let is_replaced = rule.is_order() && new.is_order();
            *is_there = rule.word() == new.word() || (*is_there && !is_replaced);
        }
    }

    pub fn remove(&mut self, old: &dyn Rule) {
        for (is_there, rule) in self.0.iter_mut().zip(ALL) {
            *is_there &= rule.word() != old.word();
        }
    }

    pub fn has_order(self) -> bool {
        self.iter().any(Rule::is_order)
    }

    pub fn forbid_repeats(self) -> bool {
        self.iter().any(Rule::forbids_repeats)
    }
}
