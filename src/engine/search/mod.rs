//! Running a schedule on several threads, with the result that one thread would get.
//!
//! Workers take units in any order, but their results are added up in the schedule's order, and
//! a unit that builds on earlier ones starts only when those are in. So in a run of so many cases,
//! the first failure, the tally and every case are the same at any number of jobs.

mod breed;
mod climb;
mod feature;
mod forecast;
mod grow;
pub mod guide;
pub mod scheduler;
mod seeds;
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
use guide::Guide;
use scheduler::Scheduler;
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
        slowest: AtomicU64::new(tally.slowest_microseconds().unwrap_or(0)),
        closing: AtomicBool::new(false),
        stop,
        clock: scheduler.clock(),
        checks,
        max_size: scheduler.guide.as_ref().map_or(1, Guide::max_size),
        keeps_seeds: scheduler.guide.as_ref().is_some_and(Guide::breeds),
    });
    let mut fold = Fold { scheduler, tally, ending: None };
    let mut queue = pool.queue();
    let mut held = VecDeque::new();
    loop {
        if fold.scheduler.is_late() || stop.is_requested() || fold.ending.is_some() {
            signals.closing.store(true, Relaxed);
        }
        while !signals.closing.load(Relaxed) {
            let (place, unit) = if held.front().is_some_and(|(place, _)| queue.has_reached(place))
                && let Some((place, unit)) = held.pop_front()
            {
                (place, unit)
            } else if queue.has_room()
                && signals.first_failure.load(Relaxed) == u64::MAX
                && let Some(unit) = fold.scheduler.next()
            {
                if fold.scheduler.must_wait(&unit) {
                    held.push_back((queue.reserve(), unit));
                    continue;
                }
                (queue.reserve(), unit)
            } else {
                break;
            };
            let signals = Arc::clone(&signals);
            let briefing = fold.scheduler.briefing(&unit);
            queue.submit(place, move |tester| Ok(walk::run(tester, unit, briefing, &signals)));
        }
        if queue.is_idle() {
            break;
        }
        if let Some(done) = queue.next() {
            fold.add(done);
        }
        observer(Progress::Judged(fold.tally.cases));
    }
    // Some results may be left behind a unit that never started.
    queue.into_rest().for_each(|done| fold.add(done));
    let Some(Suspect { number, failure }) = fold.ending.transpose()? else { return Ok(None) };
    for (_, unit) in held {
        fold.scheduler.put_back(unit, number);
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
        let Done { unit, mut findings } = match done {
            Ok(done) => done,
            Err(trouble) => {
                self.ending.get_or_insert(Err(trouble));
                return;
            }
        };
        if self.ending.is_none() {
            self.ending = findings.ending.take();
            self.scheduler.observe(&unit, findings, self.tally);
        }
        if let Some(Ok(suspect)) = &self.ending {
            self.scheduler.put_back(unit, suspect.number);
        }
    }
}
