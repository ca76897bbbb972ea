//! Building a row again: as another alternative, with another entry, or further from the wishes.

use rustc_hash::FxHashSet;

use super::keepers::Keepers;
use super::{Builder, Stuck, Unfinished, Wishes};
use crate::basics::choices::Choices;
use crate::format::env::RunningTotal;
use crate::format::model::{Scope, ScopeId, StepId};
use crate::format::print::print_row;
use crate::format::read::starts_line;
use crate::format::span::{Int, Span};
use crate::format::store::{Checkpoint, Store};

/// Using up every possible row at random takes about `ln(rows)` tries for each.
const TRIES_PER_ROW: usize = 30;
/// After this many entries that will not do, another alternative comes first. More fills a
/// collection closer to the brim, and is slower once it is full.
const TRIES_PER_ALTERNATIVE: u8 = 8;

pub fn may_need(scope: &Scope) -> bool {
    scope.has_distinct_rows
        || scope.selector.is_some()
        || !scope.closing_line.is_empty()
        || scope.has_steps()
}

/// Moves wishes at random.
pub struct Jitter {
    reach: Reach,
    pub choices: Choices<'static>,
}

#[derive(Clone, Copy, Default)]
struct Reach {
    radius: u64,
    /// Set if it moves only the values of this step.
    step: Option<StepId>,
}

impl Jitter {
    pub fn is_active(&self) -> bool {
        self.reach.radius > 0
    }

    /// `step` is the one that the value belongs to.
    pub fn moved(&mut self, wish: Int, span: Span, step: Option<StepId>) -> Int {
        if !self.is_active() || self.reach.step.is_some_and(|only| Some(only) != step) {
            return wish;
        }
        Span::around(span.nearest(wish), self.reach.radius.into())
            .intersect(span)
            .random(&mut self.choices)
    }
}

/// What building a row changes outside its table.
#[derive(Default)]
pub struct Mark {
    tallies: Vec<RunningTotal>,
    stores: Vec<Checkpoint>,
    rows_left: usize,
}

/// For each alternative, how often it has failed in the row at hand.
struct Failures(Vec<u8>);

impl Failures {
    const HOPELESS: u8 = u8::MAX;

    /// The alternative to try after `last`: itself while it has tries left, then one that has, and
    /// then any that may yet work.
    fn next(&self, last: usize) -> Option<usize> {
        let count = self.0.len();
        let from = |start: usize| (start..start + count).map(|branch| branch % count);
        let fresh = from(last).find(|&branch| self.0[branch] < TRIES_PER_ALTERNATIVE);
        fresh.or_else(|| from(last + 1).find(|&branch| self.0[branch] < Self::HOPELESS))
    }
}

impl<'a, W: Wishes> Builder<'a, W> {
    pub(super) fn mark(&self, mark: &mut Mark) {
        mark.tallies.clone_from(&self.env.tallies);
        mark.stores.clear();
        mark.stores.extend(self.env.stores().iter().map(Store::checkpoint));
        mark.rows_left = self.rows_left;
    }

    /// Takes back the rows of `scope` since the `mark`.
    pub(super) fn go_back(&mut self, mark: &Mark, scope: ScopeId) {
        self.env.tallies.clone_from(&mark.tallies);
        self.rows_left = mark.rows_left;
        self.env.restore_stores(&mark.stores, scope);
    }

    pub(super) fn rows_with_retries(&mut self, work: &mut Unfinished<'a>) -> Result<(), Stuck> {
        let scope = &self.format[work.scope];
        let rows = work.table.rows;
        let mut tries_left = if W::ARE_FIRM { 0 } else { TRIES_PER_ROW * (rows + 10) };
        let outer = self.jitter.as_ref().map_or(Reach::default(), |jitter| jitter.reach);
        let mut radius = 0_u64;
        let mut seen = FxHashSet::default();
        let mut mark = Mark::default();
        let mut failures = Failures(vec![0; scope.branches.len()]);
        for row in 0..rows {
            self.mark(&mut mark);
            failures.0.fill(0);
            radius /= 4;
            let mut wished = None;
            loop {
                let branch = self.begin_row(work, row, wished)?;
                let is_hopeless = failures.0[branch] == Failures::HOPELESS;
                let result = if is_hopeless {
                    Err(Stuck(scope.place))
                } else {
                    self.finish_row(work, row, branch)
                };
                if result.is_ok() && self.is_acceptable(work, row, &mut seen) {
                    break;
                }
                let stuck = result.err().unwrap_or(Stuck(scope.place));
                let step = self.failed_step.take().or(self.open_step.take().map(|open| open.step));
                let mut reach = outer;
                if result.is_ok() || (step.is_some() && !is_hopeless) {
                    failures.0[branch] = (failures.0[branch] + 1).min(TRIES_PER_ALTERNATIVE);
                    radius = (2 * radius + 1).min(1 << 61);
                    reach = Reach { radius, step: if result.is_ok() { None } else { step } };
                } else {
                    failures.0[branch] = Failures::HOPELESS;
                }
                if let Some(refused) = wished.filter(|&wished| wished != branch) {
                    failures.0[refused] = Failures::HOPELESS;
                }
                let next = failures.next(branch).ok_or(stuck)?;
                // A row that only repeats another may become any alternative.
                wished = if result.is_ok() { None } else { Some(next) };
                tries_left = tries_left.checked_sub(1).ok_or(stuck)?;
                let fresh = || Box::new(Jitter { reach, choices: Choices::seeded(rows as u64, 0) });
                self.jitter.get_or_insert_with(fresh).reach = reach;
                self.go_back(&mark, work.scope);
                work.table.clear_row(row);
                work.keepers.iter_mut().for_each(Keepers::undo_row);
            }
            work.keepers.iter_mut().for_each(Keepers::keep_row);
            if let Some(jitter) = &mut self.jitter {
                jitter.reach = outer;
            }
        }
        Ok(())
    }

    /// Whether a finished row is neither a repetition that must not be, nor like the closing line.
    fn is_acceptable(
        &self,
        work: &Unfinished<'a>,
        row: usize,
        seen: &mut FxHashSet<Vec<i64>>,
    ) -> bool {
        let scope = &self.format[work.scope];
        if !scope.closing_line.is_empty() {
            let mut text = Vec::new();
            print_row(self.format, work.scope, &work.table, row, &mut text);
            if starts_line(text.trim_ascii_start(), &scope.closing_line) {
                return false;
            }
        }
        !scope.has_distinct_rows || seen.insert(work.table.key(row))
    }
}
