//! `shuffle(s)`.

use std::collections::BTreeMap;

use super::{Breach, Keeper, RowValue, Rule};
use crate::format::env::Env;
use crate::format::model::Variable;
use crate::format::span::{Int, Span};

pub struct Shuffled;

impl Rule for Shuffled {
    fn word(&self) -> &'static str {
        "shuffle"
    }

    fn home(&self) -> &'static str {
        "after a colon"
    }

    fn is_written(&self) -> bool {
        false
    }

    fn check(&self, variable: &Variable, cells: &[RowValue], env: &Env<'_>) -> Result<(), Breach> {
        let Some(original) = variable.original else { return Ok(()) };
        let mut wanted = env.elements(original).to_vec();
        wanted.sort_unstable();
        let mut cells = cells.to_vec();
        cells.sort_by_key(|cell| cell.value);
        let count = |value| {
            wanted.partition_point(|&it| it <= value) - wanted.partition_point(|&it| it < value)
        };
        let runs = cells.chunk_by(|a, b| a.value == b.value);
        let extra = runs.filter_map(|run| run.get(count(run[0].value))).min_by_key(|cell| cell.row);
        let Some(cell) = extra else { return Ok(()) };
        let name = &env.format[original].name;
        let why =
            format!("one more than {name} has, but {} must be a shuffle of {name}", variable.name);
        Err(cell.breach(variable, &why))
    }

    fn keeper<'f>(&self, variable: &'f Variable, env: &Env<'_>) -> Option<Box<dyn Keeper + 'f>> {
        let mut left = Unused::default();
        env.elements(variable.original?).iter().for_each(|&value| left.undo(value.into()));
        Some(Box::new(left))
    }
}

/// How often each value is still to come.
#[derive(Default)]
struct Unused(BTreeMap<Int, usize>);

impl Keeper for Unused {
    fn first_from(&mut self, value: Int, _: Int) -> Int {
        self.0.range(value..).next().map_or(Span::VALUES.high + 1, |(&next, _)| next)
    }

    fn record(&mut self, value: Int) {
        match self.0.get_mut(&value) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.0.remove(&value),
        }
    }

    fn undo(&mut self, value: Int) {
        *self.0.entry(value).or_default() += 1;
    }
}
