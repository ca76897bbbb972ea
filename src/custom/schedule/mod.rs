//! The order of a run's cases: the generator, changed samples and the format take turns.

pub mod ladder;
mod shares;

use std::collections::VecDeque;
use std::time::Duration;

use super::inputs::recipe::Growth;
use super::{Custom, Recipe};
use crate::basics::choices::Choices;
use crate::problem::{Batch, Comparison, Observation, Plan, Schedule};
use ladder::Ladder;
use shares::{Balance, CostClass, TimeShares};

/// Of a timed run: what the generator gets beside a format, and what changed samples get.
const GENERATORS_SHARE: f64 = 0.4;
const MUTATIONS_SHARE: f64 = 0.25;

/// Where the validator refuses most fresh inputs: what grown ones get, and in how many turns they
/// have one.
const GROWTH_SHARE: f64 = 0.6;
const TURNS_PER_GROWTH: usize = 6;

pub struct Turns<'a> {
    problem: &'a Custom,
    ladder: Option<Ladder<'a>>,
    /// The generator's cases, without end if there is one.
    invocations: Box<dyn Iterator<Item = Recipe> + 'a>,
    invoked_batches: usize,
    /// How many samples there are to change, and the choices for that.
    samples: usize,
    choices: Choices<'static>,
    turns: usize,
    shares: TimeShares,
    ready: VecDeque<Batch<Recipe>>,
}

impl<'a> Turns<'a> {
    pub fn new(problem: &'a Custom, plan: Plan) -> Self {
        let generator = problem.sources().generator.iter();
        let invocations = generator
            .flat_map(move |generator| generator.invocations(Choices::seeded(plan.seed, 0)));
        let mut turns = Self {
            ladder: None,
            invocations: Box::new(invocations.map(Recipe::Invoked)),
            invoked_batches: 0,
            samples: 0,
            choices: Choices::seeded(plan.seed, 2),
            problem,
            turns: 0,
            shares: TimeShares::default(),
            ready: VecDeque::from([Batch::Stored(0..=plan.max_size)]),
        };
        if plan.is_timed
            && !plan.is_brief
            && let Some(all) = problem.every_input(plan.max_size)
        {
            turns.ready.extend(all.into_iter().map(|recipe| Batch::Cases(vec![recipe])));
        } else if let Some(maker) = problem.generating_format() {
            let mut ladder = Ladder::new(maker, &problem.options.landmarks, plan);
            // Shards must all deal out the batches in one order.
            if plan.is_timed
                && !plan.is_brief
                && plan.shard.count() == 1
                && problem.judges().reference.is_some()
            {
                turns.shares.balance = Some(Balance::default());
                ladder.defer_one_at_the_limit();
            }
            turns.ladder = Some(ladder);

            turns.samples = problem.sources().samples.len();
        }
        turns
    }

    fn invoked(&mut self) -> Option<Batch<Recipe>> {
        /// Enough that handing a batch to a worker costs little beside it. The first batches are
        /// smaller, so that a short or slow run still uses every job and shard.
        const BATCH: usize = 16;
        let length = (1 + self.invoked_batches / BATCH).min(BATCH);
        self.invoked_batches += 1;
        let recipes: Vec<_> = self.invocations.by_ref().take(length).collect();
        let is_due =
            self.ladder.is_none() || self.shares.allows(CostClass::Invoked, GENERATORS_SHARE);
        (!recipes.is_empty()).then(|| batch_if(is_due, recipes))
    }

    /// The stages of one input, which one worker takes in order.
    fn grown(&mut self) -> Option<Batch<Recipe>> {
        self.turns += 1;
        let is_due = self.ladder.is_some() && self.turns.is_multiple_of(TURNS_PER_GROWTH);
        if !is_due || !self.problem.needs_growing() {
            return None;
        }
        let seed = self.choices.seed();
        let stages = (4 * self.choices.any_scale(Growth::LAST_STAGE / 4)).min(Growth::LAST_STAGE);
        let recipes = (1..=stages).map(|stage| Recipe::Grown(Growth { seed, stage })).collect();
        Some(batch_if(self.shares.allows(CostClass::Grown, GROWTH_SHARE), recipes))
    }

    fn mutated(&mut self) -> Option<Batch<Recipe>> {
        const BATCH: usize = 4;
        if self.samples == 0 {
            return None;
        }
        let mut mutation = || Recipe::Mutated {
            sample: self.choices.below(self.samples),
            seed: self.choices.seed(),
        };
        let recipes = (0..BATCH).map(|_| mutation()).collect();
        Some(batch_if(self.shares.allows(CostClass::Mutated, MUTATIONS_SHARE), recipes))
    }
}

impl Schedule<Recipe> for Turns<'_> {
    fn next(&mut self) -> Option<Batch<Recipe>> {
        if self.ready.is_empty() {
            let turn = [
                self.invoked(),
                self.mutated(),
                self.grown(),
                self.ladder.as_mut().and_then(|ladder| ladder.next(&mut self.shares)),
            ];
            self.ready.extend(turn.into_iter().flatten());
        }
        self.ready.pop_front()
    }

    fn observe_breeding(&mut self, took: Duration) {
        if let Some(balance) = &mut self.shares.balance {
            balance.charge(false, took);
        }
    }

    fn observe(&mut self, recipe: &Recipe, observation: &Observation) {
        let Some(took) = observation.took else { return };
        if let Some(balance) = &mut self.shares.balance {
            balance.charge(ladder::is_large(recipe), took);
        }
        let class = match recipe {
            Recipe::Generated(recipe) => ladder::class_of(recipe),
            Recipe::Packed(_) => CostClass::Packed,
            Recipe::Invoked(_) => CostClass::Invoked,
            Recipe::Grown(_) => CostClass::Grown,
            Recipe::Mutated { .. } => CostClass::Mutated,
            Recipe::Listed { .. } => return,
        };
        // Counting double holds back the sizes at which outputs cannot be compared.
        let is_wasted =
            observation.accepted.is_none_or(|pass| pass.comparison == Comparison::Unanswered);
        self.shares.charge(class, if is_wasted { 2 * took } else { took });
    }
}

/// A batch that is held back still has its turn, so that all shards deal out batches alike.
fn batch_if(is_due: bool, recipes: Vec<Recipe>) -> Batch<Recipe> {
    Batch::Cases(if is_due { recipes } else { Vec::new() })
}
