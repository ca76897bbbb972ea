//! Sharing a run between the search on a judge's build and that on the checked build.
//!
//! Each has a scheduler of its own. So the checked build starts at the smallest cases however
//! late it is ready, and the other's cases are the same with it as without.

use std::time::Duration;

use super::checked::Checks;
use super::pool::Pool;
use super::search::next_failure;
use super::search::scheduler::{Clock, Scheduler};
use super::search::tally::Tally;
use super::tester::Tester;
use super::{Failure, Observer, Progress};
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::problem::Problem;
use crate::process::Sanitized;

/// Shorter turns find luck sooner, and leave the threads idle more often as a turn ends.
const TURN: Duration = Duration::from_millis(400);

/// The checked build gets this much time for each second of the other. More finds rarer luck, and
/// leaves less for wrong answers.
const SHARE: f64 = 0.5;

/// The same after this long, by when it has had the bounds and the full size.
const LATE_SHARE: f64 = 0.2;
const EARLY_TIME: Duration = Duration::from_secs(4);

/// What it gets in all, even if the run's time is over before it is built.
const LEAST_TIME: Duration = Duration::from_secs(1);

pub struct CheckedSearch<'s, 'a, P: Problem> {
    pub build: &'a Sanitized,
    pub scheduler: Scheduler<'s, 'a, P>,
    /// `None` once there is nothing more to look for.
    pub checks: Option<Checks>,
    pub tally: Tally,
    /// Whether it is in its last turn, after the other search has ended.
    pub is_finishing: bool,
    pub time: Duration,
}

pub struct Searches<'s, 'a, P: Problem> {
    pub plain: Scheduler<'s, 'a, P>,
    pub checked: Option<CheckedSearch<'s, 'a, P>>,
    pub plain_time: Duration,
    pub clock: Clock<'a>,
    pub stop: &'a Stop,
}

fn share_of(plain_time: Duration) -> Duration {
    plain_time.min(EARLY_TIME).mul_f64(SHARE)
        + plain_time.saturating_sub(EARLY_TIME).mul_f64(LATE_SHARE)
}

/// A case that failed once, and whether it is one of those for the checked build.
pub struct Lead<P: Problem> {
    pub failure: Failure<P>,
    pub is_checked: bool,
}

impl<'a, P: Problem> Searches<'_, 'a, P> {
    /// The next case that fails in either search. The other's cases are added to `tally`.
    pub fn next_lead(
        &mut self,
        pool: &Pool<'a, Tester<'a, P>>,
        tally: &mut Tally,
        observer: Observer<'_>,
    ) -> Result<Option<Lead<P>>, Trouble> {
        let Self { plain, checked, plain_time, clock, stop } = self;
        // Without the clock, the one search simply comes after the other.
        let turn = plain.clock().map(|_| TURN);
        while !stop.is_requested() {
            let checked =
                checked.as_mut().filter(|it| it.checks.is_some() && !it.scheduler.is_done());
            let is_shared = checked.is_some();
            let is_due = |it: &&mut CheckedSearch<'_, 'a, P>| {
                plain.is_done()
                    || (turn.is_some()
                        && !it.build.is_building()
                        && it.time < share_of(*plain_time))
            };
            let Some(search) = checked.filter(is_due) else {
                if plain.is_done() {
                    break;
                }
                plain.begin_turn(if is_shared { turn } else { None });
                let started = clock();
                let failure = next_failure(pool, plain, tally, None, stop, observer);
                *plain_time += clock() - started;
                match failure? {
                    Some(failure) => return Ok(Some(Lead { failure, is_checked: false })),
                    None => continue,
                }
            };
            if search.build.program(stop).is_err() {
                search.checks = None;
                continue;
            }
            // Waiting for this build must not count as its time.
            search.build.zeroed(stop);
            if plain.is_done()
                && !std::mem::replace(&mut search.is_finishing, true)
                && (turn.is_some() || plain.is_late())
            {
                search.scheduler.end_within(LEAST_TIME.saturating_sub(search.time));
            }
            // Luck in a rare branch shows only on the few inputs that get there.
            if let Some(guide) = &mut plain.guide {
                search.scheduler.interject(guide.take_pioneers());
            }
            search.scheduler.begin_turn(turn);
            let started = clock();
            let mut observer = |_: Progress<'_>| observer(Progress::Judged(tally.cases));
            let CheckedSearch { scheduler, tally: own, checks, .. } = search;
            let failure = next_failure(pool, scheduler, own, *checks, stop, &mut observer);
            search.time += clock() - started;
            if let Some(failure) = failure? {
                return Ok(Some(Lead { failure, is_checked: true }));
            }
        }
        Ok(None)
    }
}
