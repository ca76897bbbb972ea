//! The order of a run's cases, which depends on the seed and never on the clock.
//!
//! The corpus comes first. The rest is *rounds*, with a climb after every few. A round has the
//! next of all tiny grids, the next families at the size limit, random small cases, and a few of
//! any size. Early rounds have few small cases, so that each family soon reaches the limit; later
//! ones spend about as long on small cases as on large.

use std::ops::RangeInclusive;

use super::family::{CaseId, Family};
use super::{Cell, GridRecipe, Inputs, Shape, enumerate};
use crate::basics::choices::Choices;
use crate::problem::{Batch, Fixed, Pace, Plan, Schedule};

/// Every grid of up to this many cells is a case.
pub const TINY_CELLS: usize = 9;

/// The small cases in the first round. Their number doubles every few rounds, up to the pace's.
const FIRST_SMALL_CASES: usize = 8;
const ROUNDS_PER_DOUBLING: usize = 3;

/// Where the limit is far larger, these sizes overflow a byte at a hundredth of its cost. This
/// many of them add about a tenth to a round.
const MEDIUM_SIZES: RangeInclusive<usize> = 257..=320;
const MEDIUM_PER_ROUND: usize = 6;

/// Up to this size, even a slow program's time is that of its start.
const SMALL_SIZE: usize = 16;

/// How many small cases a slow program gets before the corpus's large ones. More would put off
/// the cases that show whether it keeps the limits.
const HEAD_START: usize = 24;

/// One climb must end before the next can start, so the rounds between two are what keeps other
/// cores busy. There is one round for this many steps of a climb, and never fewer than three.
const CLIMB_STEPS_PER_ROUND: usize = 16;
const FEWEST_ROUNDS_BETWEEN_CLIMBS: usize = 3;

/// A long run is likely to have many cores, so each time this many rounds have passed there is
/// one more between climbs, up to a ceiling that still leaves room to climb.
const ROUNDS_PER_WIDER_GAP: usize = 256;
const MOST_ADDED_ROUNDS: usize = 64;

pub struct Rounds<C: 'static> {
    choices: Choices<'static>,
    pace: Pace,
    max_size: usize,
    families: &'static [Family<C>],
    /// The families that have yet to meet the limit in this lap.
    due: Vec<&'static Family<C>>,
    tiny: Box<dyn Iterator<Item = GridRecipe<C>>>,
    rounds: usize,
    rounds_until_climb: usize,
}

impl<C: Cell> Rounds<C> {
    pub fn new(inputs: &Inputs<C>, Plan { seed, max_size, pace, .. }: Plan) -> Self {
        let max_size = max_size.min(inputs.max_size);
        let shapes = enumerate::shapes(inputs, max_size.min(TINY_CELLS)).into_iter();
        let tiny = shapes.filter(|shape| shape.cells() <= TINY_CELLS).flat_map(|shape: Shape| {
            (0..enumerate::count::<C>(shape).unwrap_or(0))
                .map(move |index| GridRecipe::Tiny { shape, index })
        });
        Self {
            choices: Choices::seeded(seed, 0),
            pace,
            max_size,
            families: inputs.families,
            due: Vec::new(),
            tiny: Box::new(tiny),
            rounds: 0,
            // The first climb waits until every family has been at the limit, to start from the best.
            rounds_until_climb: inputs.families.len().div_ceil(large_per_round(max_size)),
        }
    }

    pub fn batches(mut self) -> impl Iterator<Item = Batch<GridRecipe<C>>> {
        let opening = match self.pace {
            Pace::Served | Pace::SlowStart => {
                let mut small: Vec<_> = self.tiny.by_ref().take(HEAD_START / 2).collect();
                small.resize_with(HEAD_START, || self.any_family(3, 8));
                let sizes = [0..=SMALL_SIZE.min(self.max_size), SMALL_SIZE + 1..=self.max_size];
                let [below, above] = sizes.map(Batch::Stored);
                vec![below, Batch::Cases(small), above]
            }
            _ => vec![Batch::Stored(0..=self.max_size)],
        };
        let next = move || if self.rounds_until_climb == 0 { self.climb() } else { self.round() };
        opening.into_iter().chain(std::iter::repeat_with(next))
    }

    fn climb(&mut self) -> Batch<GridRecipe<C>> {
        let effort = match self.pace {
            Pace::Function => 16,
            Pace::Native => 4,
            // Each step is costly, and the built-in solvers are within the limit by proof.
            Pace::Oracle | Pace::Served | Pace::SlowStart => 1,
        };
        // Where the largest cases are light, a step is cheap and a climb can be far longer: at
        // an effort of 4, 64 steps on 500×500 cells, and one on 2000×2000.
        let steps = (effort * large_per_round(self.max_size).pow(3)).div_ceil(4);
        self.rounds_until_climb = (steps / CLIMB_STEPS_PER_ROUND).max(FEWEST_ROUNDS_BETWEEN_CLIMBS)
            + (self.rounds / ROUNDS_PER_WIDER_GAP).min(MOST_ADDED_ROUNDS);
        Batch::Climb { steps, seed: self.choices.seed(), fallback: self.of_size(self.max_size) }
    }

    fn round(&mut self) -> Batch<GridRecipe<C>> {
        // As many small cases as take about as long as the round's large ones.
        let most_small = match self.pace {
            Pace::Oracle | Pace::Function => 1024,
            Pace::Native | Pace::Served => 128,
            Pace::SlowStart => 16,
        };
        let small =
            (FIRST_SMALL_CASES << (self.rounds / ROUNDS_PER_DOUBLING).min(16)).min(most_small);
        self.rounds += 1;
        self.rounds_until_climb -= 1;

        let mut cases: Vec<_> = self.tiny.by_ref().take(small / 2).collect();
        let random = small - cases.len();
        cases.extend((0..large_per_round(self.max_size)).map(|_| self.at_limit()));
        cases.extend((0..random).map(|_| self.small()));
        for _ in 0..large_per_round(self.max_size) {
            let size = self.choices.edgy(self.max_size);
            cases.push(self.of_size(size));
        }
        if self.max_size > 2 * MEDIUM_SIZES.end() {
            cases.extend(
                (0..MEDIUM_PER_ROUND)
                    .map(|_| self.any_family(*MEDIUM_SIZES.start(), *MEDIUM_SIZES.end())),
            );
        }
        Batch::Cases(cases)
    }

    fn at_limit(&mut self) -> GridRecipe<C> {
        let family = self.due.pop().unwrap_or_else(|| {
            self.due = self.families.iter().collect();
            self.choices.shuffle(&mut self.due);
            self.due.swap_remove(0)
        });
        GridRecipe::Generated(CaseId { family, size: self.max_size, seed: self.choices.seed() })
    }

    /// Most faults show by size 8. A quarter of the cases go up to 24, and one in 16 to just past
    /// two 64-bit words.
    fn small(&mut self) -> GridRecipe<C> {
        match self.choices.below(16) {
            0 => {
                let size = self.choices.edgy(self.max_size.min(130));
                self.of_size(size)
            }
            1..=4 => self.any_family(1, 24),
            _ => self.any_family(3, 8),
        }
    }

    fn any_family(&mut self, smallest: usize, largest: usize) -> GridRecipe<C> {
        let size = self.choices.between(smallest, self.max_size.min(largest));
        self.of_size(size)
    }

    fn of_size(&mut self, size: usize) -> GridRecipe<C> {
        let family = &self.families[self.choices.below(self.families.len())];
        GridRecipe::Generated(CaseId { family, size, seed: self.choices.seed() })
    }
}

/// How many cases of `max_size` a round has: about a million cells' worth, from 1 to 4.
fn large_per_round(max_size: usize) -> usize {
    (1_000_000 / max_size.pow(2)).clamp(1, 4)
}

impl<C: Cell> Inputs<C> {
    /// A baseline to compare the schedule with: uniform cells, at sizes of every order of magnitude.
    pub fn uniform_schedule(&self, seed: u64) -> impl Schedule<GridRecipe<C>> {
        /// Enough that handing a batch to a worker costs little beside it.
        const BATCH: usize = 16;
        let family = &self.families[0];
        let mut choices = Choices::seeded(seed, 0);
        let mut case =
            move || CaseId { family, size: choices.any_scale(self.max_size), seed: choices.seed() };
        Fixed(std::iter::repeat_with(move || {
            Batch::Cases((0..BATCH).map(|_| GridRecipe::Generated(case())).collect())
        }))
    }
}
