//! Running a schedule on several threads, with the result that one thread would get.
//!
//! Workers take units in any order, but their results are added up in the schedule's order, and
//! a climb starts only when all before it is in. So the first failure, the tally and every climb
//! are the same at any number of jobs.

mod climb;
pub mod schedule;
pub mod tally;
mod walk;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::pool::Pool;
use super::tester::Tester;
use super::{Event, Failure, Observer};
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::problem::Problem;
use climb::Summits;
use schedule::{Unit, Work};
use tally::Tally;
use walk::{Done, Signals};

pub(super) struct Search<'p, 'a, P: Problem> {
    pub pool: &'p Pool<'a, Tester<'a, P>>,
    /// No case starts after this. One that has started is left to finish: it may be a TLE.
    pub deadline: Option<Instant>,
    pub stop: &'a Stop,
}

/// A case that failed once, and its number in the run.
pub(super) struct Suspect<P: Problem> {
    pub number: u64,
    pub failure: Failure<P>,
}

impl<'a, P: Problem> Search<'_, 'a, P> {
    /// The first failing case of `units`. The cases up to it are added to `tally`.
    pub fn run(
        &self,
        units: impl Iterator<Item = Unit<'a, P>>,
        tally: &mut Tally,
        observer: Observer<'_>,
    ) -> Result<Option<Suspect<P>>, Trouble> {
        let signals = Arc::new(Signals {
            first_failure: AtomicU64::new(u64::MAX),
            slowest: AtomicU64::new(tally.slowest.as_ref().map_or(0, |peak| peak.amount)),
            closing: AtomicBool::new(false),
            stop: self.stop,
        });
        let mut units =
            units.take_while(|unit| unit.first < signals.first_failure.load(Relaxed)).fuse();
        let mut fold = Fold { tally, summits: Summits::new(), ending: None };
        let (mut queue, mut climbs) = (self.pool.queue(), VecDeque::new());
        loop {
            let is_late = self.deadline.is_some_and(|end| Instant::now() >= end);
            if is_late || self.stop.is_requested() || fold.ending.is_some() {
                signals.closing.store(true, Relaxed);
            }
            while !signals.closing.load(Relaxed) {
                let (place, unit, start) =
                    if climbs.front().is_some_and(|(place, _)| queue.has_reached(place))
                        && let Some((place, unit)) = climbs.pop_front()
                    {
                        (place, unit, fold.summits.next_start())
                    } else if queue.has_room()
                        && let Some(unit) = units.next()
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
                // Some results may be left behind a climb that the budget had no time for.
                queue.into_rest().for_each(|done| fold.add(done));
                return fold.ending.transpose();
            }
            queue.next().into_iter().for_each(|done| fold.add(done));
            observer(Event::Judged(fold.tally.cases));
        }
    }
}

/// The results so far, added up in the schedule's order until one ends the search.
struct Fold<'t, 'a, P: Problem> {
    tally: &'t mut Tally,
    summits: Summits<'a, P>,
    ending: Option<Result<Suspect<P>, Trouble>>,
}

impl<'a, P: Problem> Fold<'_, 'a, P> {
    fn add(&mut self, done: Result<Done<'a, P>, Trouble>) {
        match done {
            _ if self.ending.is_some() => {}
            Ok(done) => {
                self.tally.absorb(done.tally);
                self.summits.absorb(done.summits);
                self.ending = done.ending;
            }
            Err(trouble) => self.ending = Some(Err(trouble)),
        }
    }
}
