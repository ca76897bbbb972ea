//! Running a schedule on several threads, with the result that one thread would get.
//!
//! Workers take units in any order, but their results are added up in the schedule's order, and
//! a climb starts only when all before it is in. So in a run of so many cases, the first failure,
//! the tally and every climb are the same at any number of jobs.

mod climb;
pub mod scheduler;
pub mod tally;
mod walk;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::checked::Checks;
use super::pool::Pool;
use super::tester::Tester;
use super::{Failure, Observer, Progress};
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::problem::Problem;
use scheduler::{Scheduler, Work};
use tally::Tally;
use walk::{Done, Signals};

/// A case that failed once, and its number in the run.
struct Suspect<P: Problem> {
    number: u64,
    failure: Failure<P>,
}

/// The next case of `scheduler` that fails. The cases up to it are added to `tally`, and another
/// call goes on after it.
pub(super) fn next_failure<'a, P: Problem>(
    pool: &Pool<'a, Tester<'a, P>>,
    scheduler: &mut Scheduler<'_, 'a, P>,
    tally: &mut Tally,
    checks: Option<Checks>,
    stop: &'a Stop,
    observer: Observer<'_>,
) -> Result<Option<Failure<P>>, Trouble> {
    let signals = Arc::new(Signals {
        first_failure: AtomicU64::new(u64::MAX),
        slowest: AtomicU64::new(tally.slowest.as_ref().map_or(0, |peak| peak.amount)),
        closing: AtomicBool::new(false),
        stop,
        clock: scheduler.clock(),
        checks,
    });
    let mut fold = Fold { scheduler, tally, ending: None };
    let mut queue = pool.queue();
    let mut climbs = VecDeque::new();
    loop {
        if fold.scheduler.is_late() || stop.is_requested() || fold.ending.is_some() {
            signals.closing.store(true, Relaxed);
        }
        while !signals.closing.load(Relaxed) {
            let (place, unit, start) =
                if climbs.front().is_some_and(|(place, _)| queue.has_reached(place))
                    && let Some((place, unit)) = climbs.pop_front()
                {
                    (place, unit, fold.scheduler.climb_start())
                } else if queue.has_room()
                    && signals.first_failure.load(Relaxed) == u64::MAX
                    && let Some(unit) = fold.scheduler.next()
                {
                    if matches!(unit.work, Work::Climb { .. }) {
                        climbs.push_back((queue.reserve(), unit));
                        continue;
                    }
                    (queue.reserve(), unit, None)
                } else {
                    break;
                };
            let signals = Arc::clone(&signals);
            queue.submit(place, move |tester| Ok(walk::run(tester, unit, start, &signals)));
        }
        if queue.is_idle() {
            break;
        }
        if let Some(done) = queue.next() {
            fold.add(done);
        }
        observer(Progress::Judged(fold.tally.cases));
    }
    // Some results may be left behind a climb that never started.
    queue.into_rest().for_each(|done| fold.add(done));
    let Some(Suspect { number, failure }) = fold.ending.transpose()? else { return Ok(None) };
    for (_, climb) in climbs {
        fold.scheduler.put_back(climb, number);
    }
    Ok(Some(failure))
}

/// The results so far, added up in the schedule's order until one ends the search.
struct Fold<'f, 's, 'a, P: Problem> {
    scheduler: &'f mut Scheduler<'s, 'a, P>,
    tally: &'f mut Tally,
    ending: Option<Result<Suspect<P>, Trouble>>,
}

impl<'a, P: Problem> Fold<'_, '_, 'a, P> {
    fn add(&mut self, done: Result<Done<'a, P>, Trouble>) {
        let Done { unit, findings } = match done {
            Ok(done) => done,
            Err(trouble) => {
                self.ending.get_or_insert(Err(trouble));
                return;
            }
        };
        if self.ending.is_none() {
            self.tally.absorb(findings.tally);
            self.scheduler.observe(&unit, &findings.observations, findings.summits);
            self.ending = findings.ending;
        }
        if let Some(Ok(suspect)) = &self.ending {
            self.scheduler.put_back(unit, suspect.number);
        }
    }
}
