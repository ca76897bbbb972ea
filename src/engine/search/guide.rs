//! When a search breeds and grows in place of following its schedule, and what it has learnt.

use std::sync::Arc;
use std::time::Duration;

use super::grow::{Champion, Champions, GrowthOrder};
use super::scheduler::Work;
use super::seeds::{Parent, Seed, SeedPool};
use crate::basics::choices::Choices;
use crate::engine::case::{Case, Mutator};
use crate::problem::{Guidance, Pace, Plan, Problem};
use crate::process::Program;

/// The schedule's opening reaches every bound, and teaches what a reference can answer.
const OPENING_CASES: u64 = 100;

/// After that, it still comes first for this many cases, or this long. Most wrong programs fail
/// by then, and need no traced build.
const HEAD_START_CASES: u64 = 1000;
const HEAD_START: Duration = Duration::from_millis(400);

/// Of a timed run. The rest is the schedule's.
const BREEDING_SHARE: f64 = 0.3;
const GROWTH_SHARE: f64 = 0.2;

/// Where no shape is expected to take even this many seconds, growth gets less.
const INSTANT: f64 = 0.0005;
const IDLE_GROWTH_SHARE: f64 = 0.03;

/// In a run of so many cases: one in this many is bred, and one in this many is grown.
const CASES_PER_BRED: u64 = 3;
const CASES_PER_GROWN: u64 = 500;

/// What a search is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    AnyFailure,
    Slowest,
}

/// What one kind of unit has had.
#[derive(Default)]
struct Account {
    cases: u64,
    time: Duration,
    /// How many units have ended, and how many are under way.
    ended: u32,
    outstanding: u32,
}

pub struct Guide<'a, P: Problem> {
    /// Set if it can be traced.
    program: Option<&'a Program>,
    guidance: Guidance,
    focus: Focus,
    plan: Plan,
    choices: Choices<'static>,
    breeding: Account,
    growth: Account,
    /// Of all the units that have been observed.
    time: Duration,
    seeds: SeedPool<P::Input>,
    champions: Champions<P::Recipe>,
}

impl<'a, P: Problem> Guide<'a, P> {
    pub fn new(problem: &P, program: &'a Program, plan: Plan, focus: Focus) -> Self {
        let limit = problem.spec().max_size.unwrap_or(1);
        // A run of so many cases must repeat, and so cannot follow a program that goes by chance.
        let is_followed = plan.is_timed || focus == Focus::Slowest || !program.may_go_by_chance();
        Self {
            program: if problem.is_interactive() { None } else { Some(program) },
            guidance: if is_followed { problem.guidance(plan) } else { Guidance::default() },
            focus,
            plan: Plan { max_size: plan.max_size.min(limit), ..plan },
            // Timed shards breed and grow apart, and must not all do the same.
            choices: Choices::seeded(
                plan.seed,
                3 + if plan.is_timed { plan.shard.index() } else { 0 },
            ),
            breeding: Account::default(),
            growth: Account::default(),
            time: Duration::ZERO,
            seeds: SeedPool::new(),
            champions: Champions::new(),
        }
    }

    pub fn max_size(&self) -> usize {
        self.plan.max_size
    }

    pub fn growth_order(&self) -> GrowthOrder<P::Recipe> {
        /// A search for any failure runs in full only what should take this share of the limit.
        const WORTH_A_FULL_RUN: f64 = 0.15;
        let least_share = if self.focus == Focus::Slowest { 0.0 } else { WORTH_A_FULL_RUN };
        GrowthOrder { champions: self.champions.clone(), least_share }
    }

    pub fn breeds(&self) -> bool {
        self.guidance.breeds && self.focus == Focus::AnyFailure
    }

    /// The work whose turn it is, after so many `cases`, unless that is the schedule's.
    pub fn due(&mut self, cases: u64) -> Option<Work<'a, P>> {
        let is_idle = self.champions.record().is_some_and(|record| record < INSTANT);
        let growth_share = if is_idle { IDLE_GROWTH_SHARE } else { GROWTH_SHARE };
        let grows = match self.focus {
            _ if cases < OPENING_CASES => return None,
            Focus::Slowest => true,
            _ if cases < HEAD_START_CASES && self.time < HEAD_START => return None,
            _ => self.is_due(&self.growth, growth_share, cases / CASES_PER_GROWN),
        };
        // Measuring by the clock would take far larger inputs.
        let grows = grows
            && self.guidance.grows
            && !(self.plan.is_timed && self.program.is_some_and(Program::is_awaiting_traces));
        let (account, work) = if grows {
            (&mut self.growth, Work::Grow { seed: self.choices.seed() })
        } else if self.breeds()
            && self.is_due(&self.breeding, BREEDING_SHARE, cases / CASES_PER_BRED)
        {
            let steps = if self.plan.pace == Pace::Native { 256 } else { 32 };
            (&mut self.breeding, Work::Breed { steps, seed: self.choices.seed() })
        } else {
            return None;
        };
        account.cases += work.len() as u64;
        account.outstanding += 1;
        Some(work)
    }

    /// Takes in that `work` has been done. Only a timed run tells how long it `took`.
    pub fn observe(
        &mut self,
        work: &Work<'_, P>,
        took: Duration,
        seeds: SeedPool<P::Input>,
        champion: Option<Champion<P::Recipe>>,
    ) {
        self.time += took;
        self.seeds.absorb(seeds);
        if let Some(champion) = champion {
            self.champions.offer(champion);
        }
        let account = match work {
            Work::Breed { .. } => &mut self.breeding,
            Work::Grow { .. } => &mut self.growth,
            Work::Cases(_) | Work::Climb { .. } => return,
        };
        account.time += took;
        account.ended += 1;
        account.outstanding = account.outstanding.saturating_sub(1);
    }

    /// Cases that reach the code which has come to light since this was last asked.
    pub fn take_pioneers(&mut self) -> Vec<Case<'a, P>> {
        /// The earlier ones mostly reach what any input does.
        const MOST: usize = 24;
        let case = |seed: Arc<Seed<_>>| Case::Mutated {
            input: Arc::clone(&seed.input),
            lineage: seed.lineage,
            by: Mutator::Breeding,
        };
        self.seeds.take_pioneers().into_iter().take(MOST).map(case).collect()
    }

    /// Those of the unit with this `seed`.
    pub fn parents(&self, seed: u64) -> Vec<Parent<P::Input>> {
        /// About as many as a unit gets through.
        const PARENTS: usize = 12;
        let mut choices = Choices::seeded(seed, 1);
        (0..PARENTS).filter_map(|_| self.seeds.choose(&mut choices)).collect()
    }

    fn is_due(&self, account: &Account, share: f64, cases: u64) -> bool {
        if !self.plan.is_timed {
            return account.cases < cases;
        }
        // Until one has ended, there is no telling how long they take.
        let expected =
            account.time.checked_div(account.ended).unwrap_or(self.time) * account.outstanding;
        account.time + expected < self.time.mul_f64(share)
    }
}
