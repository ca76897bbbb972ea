//! Deciding what is run next. Nothing else spends a search's budget.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::climb::{Foothold, Summits};
use super::grow::GrowthOrder;
use super::guide::Guide;
use super::seeds::Parent;
use super::tally::Tally;
use super::walk::Findings;
use crate::basics::shard::Shard;
use crate::engine::case::Case;
use crate::problem::{Batch, Problem, Schedule, Stored};

/// Tells the time. Tests have one of their own.
pub type Clock<'a> = &'a (dyn Fn() -> Instant + Sync);

/// How much of a schedule is run.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Counted over all shards.
    pub cases: Option<u64>,
    /// No case starts later. One that has started is left to finish: it may be a TLE.
    pub time: Option<Duration>,
    pub shard: Shard,
}

impl Budget {
    pub const UNLIMITED: Self = Self { cases: None, time: None, shard: Shard::WHOLE };

    /// Whether the clock may decide what is run. A run of so many cases must repeat exactly.
    pub fn is_timed(self) -> bool {
        self.cases.is_none()
    }
}

/// Consecutive cases that one worker takes at once.
pub struct Unit<'a, P: Problem> {
    /// The number of its first case in the whole run, from 0.
    pub first: u64,
    pub work: Work<'a, P>,
}

pub enum Work<'a, P: Problem> {
    Cases(Vec<Case<'a, P>>),
    Climb { steps: usize, seed: u64, fallback: P::Recipe },
    Breed { steps: usize, seed: u64 },
    Grow { seed: u64 },
}

/// What a unit is told, as it starts, of those that have been observed.
pub enum Briefing<'a, P: Problem> {
    Nothing,
    Start(Foothold<'a, P>),
    Parents(Vec<Parent<P::Input>>),
    Growth(GrowthOrder<P::Recipe>),
}

impl<P: Problem> Work<'_, P> {
    pub fn len(&self) -> usize {
        match self {
            Self::Cases(cases) => cases.len(),
            Self::Climb { steps, .. } | Self::Breed { steps, .. } => *steps,
            Self::Grow { .. } => 1,
        }
    }
}

/// Numbers the cases of a problem's schedule, keeps this shard's, and cuts them off at the budget.
pub struct Scheduler<'s, 'a, P: Problem> {
    schedule: &'s mut dyn Schedule<P::Recipe>,
    stored: &'a [Stored<P>],
    budget: Budget,
    clock: Clock<'a>,
    deadline: Option<Instant>,
    /// From then on it gives out nothing, until its next turn.
    end_of_turn: Option<Instant>,
    is_exhausted: bool,
    /// How many cases have been given a number.
    numbered: u64,
    /// Climbs are dealt out apart from the rest, or their rhythm could give them all to one shard.
    dealt_climbs: u64,
    dealt_others: u64,
    /// This shard's units that are yet to be run, in order.
    waiting: VecDeque<Unit<'a, P>>,
    summits: Summits<'a, P>,
    /// Set if the search follows the program's own behaviour too.
    pub guide: Option<Guide<'a, P>>,
    /// The input of the slowest case that has been observed.
    pub slowest: Option<Arc<P::Input>>,
}

impl<'s, 'a, P: Problem> Scheduler<'s, 'a, P> {
    pub fn new(
        schedule: &'s mut dyn Schedule<P::Recipe>,
        stored: &'a [Stored<P>],
        budget: Budget,
        clock: Clock<'a>,
    ) -> Self {
        Self {
            schedule,
            stored,
            budget,
            clock,
            deadline: budget.time.and_then(|time| clock().checked_add(time)),
            end_of_turn: None,
            is_exhausted: false,
            numbered: 0,
            dealt_climbs: 0,
            dealt_others: 0,
            waiting: VecDeque::new(),
            summits: Summits::new(),
            guide: None,
            slowest: None,
        }
    }

    /// `None` once the budget or the schedule has run out, or its turn is over.
    pub fn next(&mut self) -> Option<Unit<'a, P>> {
        if self.end_of_turn.is_some_and(|end| (self.clock)() >= end) {
            return None;
        }
        while self.waiting.is_empty() && !self.is_late() {
            if self.cases_left() > 0
                && let Some(work) = self.guide.as_mut().and_then(|guide| guide.due(self.numbered))
            {
                self.deal(work);
                continue;
            }
            let batch = if self.cases_left() > 0 { self.schedule.next() } else { None };
            self.is_exhausted = batch.is_none();
            match batch? {
                // Any of them may be large, so each is a unit of its own.
                Batch::Stored(sizes) => {
                    for entry in self.stored.iter().filter(|entry| sizes.contains(&entry.size)) {
                        self.deal(Work::Cases(vec![Case::Stored(entry)]));
                    }
                }
                Batch::Cases(recipes) => {
                    self.deal(Work::Cases(recipes.into_iter().map(Case::Scheduled).collect()))
                }
                Batch::Climb { steps, seed, fallback } => {
                    self.deal(Work::Climb { steps, seed, fallback })
                }
            }
        }
        if self.is_late() { None } else { self.waiting.pop_front() }
    }

    /// Takes in what came of the first cases of `unit`, and adds that to `tally`. Units must be
    /// observed in the order in which they were given out.
    pub fn observe(&mut self, unit: &Unit<'a, P>, findings: Findings<'a, P>, tally: &mut Tally) {
        if findings.tally.slowest_microseconds() > tally.slowest_microseconds() {
            self.slowest = findings.slowest;
        }
        tally.absorb(findings.tally);
        self.summits.absorb(findings.summits);
        if let Some(guide) = &mut self.guide {
            guide.observe(&unit.work, findings.took, findings.seeds, findings.champion);
        }
        if let Work::Breed { .. } = unit.work {
            self.schedule.observe_breeding(findings.took);
        }
        let Work::Cases(cases) = &unit.work else { return };
        for (case, observation) in cases.iter().zip(&findings.observations) {
            if let Case::Scheduled(recipe) = case {
                self.schedule.observe(recipe, observation);
            }
        }
    }

    /// Gives out `cases` before any more of its schedule's. They are no other shard's.
    pub fn interject(&mut self, cases: Vec<Case<'a, P>>) {
        for case in cases.into_iter().take(self.cases_left()) {
            self.waiting.push_back(Unit { first: self.numbered, work: Work::Cases(vec![case]) });
            self.numbered += 1;
        }
    }

    /// Will give out the cases of `unit` again that come after the one with this number. So a
    /// search that was stopped by a false alarm goes on, and neither skips nor repeats a case.
    pub fn put_back(&mut self, mut unit: Unit<'a, P>, after: u64) {
        let done = (after + 1).saturating_sub(unit.first);
        match &mut unit.work {
            Work::Cases(cases) if done < cases.len() as u64 => drop(cases.drain(..done as usize)),
            Work::Breed { steps, seed } if (1..*steps as u64).contains(&done) => {
                *steps -= done as usize;
                *seed += 1;
            }
            // The others cannot be entered halfway.
            _ if done == 0 => {}
            _ => return,
        }
        unit.first += done;
        let place = self.waiting.partition_point(|waiting| waiting.first < unit.first);
        self.waiting.insert(place, unit);
    }

    /// Whether `unit` may start only once all before it have been observed. Climbs always wait,
    /// and the others that build on earlier cases do in a run that must repeat.
    pub fn must_wait(&self, unit: &Unit<'a, P>) -> bool {
        match unit.work {
            Work::Cases(_) => false,
            Work::Climb { .. } => true,
            Work::Breed { .. } | Work::Grow { .. } => !self.budget.is_timed(),
        }
    }

    pub fn briefing(&self, unit: &Unit<'a, P>) -> Briefing<'a, P> {
        match (&unit.work, &self.guide) {
            (Work::Climb { fallback, .. }, _) => {
                let fallback = || Foothold { case: Case::Scheduled(fallback.clone()), height: 0 };
                Briefing::Start(self.summits.next_start().unwrap_or_else(fallback))
            }
            (&Work::Breed { seed, .. }, Some(guide)) => Briefing::Parents(guide.parents(seed)),
            (Work::Grow { .. }, Some(guide)) => Briefing::Growth(guide.growth_order()),
            _ => Briefing::Nothing,
        }
    }

    /// The clock, if it may decide what is run.
    pub fn clock(&self) -> Option<Clock<'a>> {
        self.budget.is_timed().then_some(self.clock)
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|end| (self.clock)() >= end)
    }

    /// Whether it has nothing more to give, in any turn.
    pub fn is_done(&self) -> bool {
        self.is_late() || (self.is_exhausted && self.waiting.is_empty())
    }

    /// Gives out cases for this long from now, or for as long as it has any.
    pub fn begin_turn(&mut self, time: Option<Duration>) {
        self.end_of_turn = time.map(|time| (self.clock)() + time);
    }

    /// Leaves the search at most this much more time.
    pub fn end_within(&mut self, time: Duration) {
        let soon = (self.clock)() + time;
        self.deadline = Some(self.deadline.map_or(soon, |deadline| deadline.min(soon)));
    }

    fn cases_left(&self) -> usize {
        let left = self.budget.cases.unwrap_or(u64::MAX) - self.numbered;
        left.try_into().unwrap_or(usize::MAX)
    }

    fn deal(&mut self, mut work: Work<'a, P>) {
        let left = self.cases_left();
        match &mut work {
            Work::Cases(cases) => cases.truncate(left),
            Work::Climb { steps, .. } | Work::Breed { steps, .. } => *steps = left.min(*steps),
            Work::Grow { .. } => {}
        }
        let shard = self.budget.shard;
        let take_turn = |dealt: &mut u64| shard.owns(std::mem::replace(dealt, *dealt + 1));
        let is_own = match work {
            Work::Cases(_) => take_turn(&mut self.dealt_others),
            // The clock makes these due at other times in each shard, so each has its own.
            Work::Breed { .. } | Work::Grow { .. } if self.budget.is_timed() => true,
            _ => take_turn(&mut self.dealt_climbs),
        };
        let length = work.len();
        if is_own && length > 0 {
            self.waiting.push_back(Unit { first: self.numbered, work });
        }
        self.numbered += length as u64;
    }
}
