//! The order of a run's cases, for a problem that has a format.
//!
//! It opens with the smallest inputs and some tiny random ones, goes up a ladder of sizes to the
//! limit at once, and then goes round the ladder for ever. Each step gets a share of the work, so
//! small cases are many and large ones few.

use std::collections::{HashSet, VecDeque};

use super::pacer::{Kind, Pacer};
use super::{Recipe, Text};
use crate::basics::choices::Choices;
use crate::format::{self, Family, Generable, Horizon, MIXED, Magnitude};
use crate::problem::Batch;

/// The highest size of each step, and its share. Brute forces answer the first six, and most bugs
/// show there; some show only at a few dozen.
const LADDER: [(usize, usize); 12] = [
    (3, 8),
    (5, 14),
    (8, 14),
    (12, 10),
    (20, 10),
    (50, 10),
    (200, 6),
    (1000, 4),
    (5000, 4),
    (30_000, 3),
    (200_000, 2),
    (2_000_000, 2),
];

/// The share of the limit itself, where overflow, short arrays and slow code show.
const SHARE_OF_LIMIT: usize = 30;
const SHARE_OF_CLIMBS: usize = 6;
const CLIMB_STEPS: usize = 6;

/// An input of this many bytes takes about twice as long as a tiny one.
const BYTES_PER_COST: usize = 30_000;

/// Enough that handing a batch to a worker costs little beside it.
const BATCH: usize = 8;

/// How many of the smallest inputs are run. They are much alike, so more would find little.
const SMALLEST: usize = 1200;

/// A format with no more inputs than this has them all run.
const FEW_INPUTS: usize = 5000;

/// How many values are tried in listing inputs. It takes a few milliseconds.
const FUEL: usize = 100_000;

/// The smallest inputs, in widening circles of size and value.
pub fn smallest(format: &Generable, max_size: usize) -> impl Iterator<Item = Recipe> {
    let (least, mut seen) = (*format.sizes().start(), HashSet::new());
    let circles =
        [(0, 3), (1, 2), (1, 4), (2, 3), (3, 2), (0, 30), (2, 5), (3, 4), (0, 1000)].into_iter();
    let inputs = circles.flat_map(move |(more, values)| {
        let size = least.max(1) + more;
        let horizon = Horizon { size: Some(size), values: Some(values), ..Horizon::default() };
        format.enumerate(horizon, FUEL).take(SMALLEST / 3)
    });
    let texts = inputs
        .map(|input| Text::derived(format, &input))
        .filter(move |text| seen.insert(text.clone()));
    // Where even the least input is large, those that come first differ only in their last values.
    let count = SMALLEST / (1 + format.bytes_at(least) / 1000);
    // They are numbered first, so that a case id means one input whatever the `max_size`.
    let fits = move |text: &Text| text.facts.is_none_or(|facts| facts.size <= max_size.max(least));
    texts
        .zip(1..=count.max(1))
        .filter(move |(text, _)| fits(text))
        .map(|(text, number)| Recipe::Listed { number: Some(number), text })
}

/// Every input of the format, if they are few.
pub fn everything(format: &Generable) -> Option<Vec<Recipe>> {
    let mut all = format.enumerate(Horizon::default(), FUEL);
    let inputs: Vec<_> = all.by_ref().take(FEW_INPUTS + 1).collect();
    let listed = |input| Recipe::Listed { number: None, text: Text::derived(format, input) };
    all.is_everything().then(|| inputs.iter().map(listed).collect())
}

pub fn kind_of(recipe: &format::Recipe) -> Kind {
    let level = LADDER.partition_point(|&(size, _)| size < recipe.size);
    Kind::Generated { level, magnitude: recipe.magnitude() }
}

/// One step of the ladder.
struct Step {
    /// Its sizes are above `floor`, and up to `size`.
    floor: usize,
    size: usize,
    share: usize,
    /// What one case costs, and how much has been saved up for the next.
    cost: usize,
    credit: usize,
    /// The families that are yet to have their turn.
    waiting: Vec<&'static Family>,
}

pub struct Schedule<'a> {
    format: &'a Generable,
    landmarks: &'a [i64],
    /// If there is one, the clock decides which cases are left out.
    pacer: Option<&'a Pacer>,
    choices: Choices<'static>,
    steps: Vec<Step>,
    smallest: Box<dyn Iterator<Item = Recipe> + 'a>,
    climb_credit: usize,
    ready: VecDeque<Batch<Recipe>>,
}

impl<'a> Schedule<'a> {
    pub fn new(
        format: &'a Generable,
        landmarks: &'a [i64],
        pacer: Option<&'a Pacer>,
        seed: u64,
        max_size: usize,
    ) -> Self {
        let (least, limit) = (*format.sizes().start(), max_size.min(*format.sizes().end()));
        let rungs = LADDER.into_iter().filter(|(size, _)| (least..limit).contains(size));
        let steps = rungs.chain([(limit, SHARE_OF_LIMIT)]).scan(0, |floor, (size, share)| {
            let cost = 1 + format.bytes_at(size) / BYTES_PER_COST;
            Some(Step {
                floor: std::mem::replace(floor, size),
                size,
                share,
                cost,
                credit: 0,
                waiting: Vec::new(),
            })
        });
        let mut schedule = Self {
            format,
            landmarks,
            pacer,
            choices: Choices::seeded(seed, 1),
            steps: steps.collect(),
            smallest: Box::new(smallest(format, max_size)),
            climb_credit: 0,
            ready: VecDeque::new(),
        };
        schedule.open();
        schedule
    }

    /// Gets to the limit within the first hundred cases.
    fn open(&mut self) {
        const FIRST_SMALLEST: usize = 16;
        const FIRST_TINY: usize = 12;
        let first: Vec<_> = self.smallest.by_ref().take(FIRST_SMALLEST).collect();
        self.ready.extend(first.chunks(2).map(|pair| Batch::Cases(pair.to_vec())));
        for index in 0..self.steps.len() {
            let cases = if index < 3 && self.steps[index].cost == 1 { FIRST_TINY } else { 2 };
            let recipes: Vec<_> = (0..cases).map(|_| Recipe::Generated(self.draw(index))).collect();
            self.ready
                .extend(recipes.chunks(cases.div_ceil(4)).map(|some| Batch::Cases(some.to_vec())));
        }
        // Two inputs that any setter would make, and that most overflows fail on.
        let limit = self.steps.last().map_or(0, |step| step.size);
        for family in ["highest", "uniform"].into_iter().flat_map(|name| self.format.family(name)) {
            let recipe = format::Recipe::new(family, limit, self.choices.seed())
                .with_magnitude(Magnitude::Any);
            self.ready.push_back(Batch::Cases(vec![Recipe::Generated(recipe)]));
        }
    }

    fn draw(&mut self, index: usize) -> format::Recipe {
        let is_limit = index + 1 == self.steps.len();
        let (step, choices) = (&mut self.steps[index], &mut self.choices);
        if step.waiting.is_empty() {
            step.waiting = self.format.families();
            // Where cases are few, each family must have its turn soon.
            let mixed = step.waiting.len() / if step.cost > 1 { 5 } else { 1 };
            step.waiting.extend(std::iter::repeat_n(MIXED, mixed));
            choices.shuffle(&mut step.waiting);
            if step.cost > 1 {
                step.waiting.sort_by_key(|family| family.is_usual_worst_case());
            }
        }
        let size = if is_limit && !choices.one_in(5) {
            step.size
        } else {
            choices.between(step.floor + 1, step.size)
        };
        let landmark =
            (!self.landmarks.is_empty() && choices.one_in(6)).then(|| choices.pick(self.landmarks));
        let recipe = format::Recipe {
            family: step.waiting.pop().unwrap_or(MIXED),
            size,
            seed: choices.seed(),
            landmark,
        };
        // The limit is too dear to spend much of it on small values.
        if step.cost > 1 && choices.coin() { recipe.with_magnitude(Magnitude::Any) } else { recipe }
    }

    fn go_round(&mut self) {
        let all_shares = self.steps.iter().map(|step| step.share).sum::<usize>() + SHARE_OF_CLIMBS;
        let allows = |pacer: Option<&Pacer>, kind, share: f64| {
            pacer.is_none_or(|pacer| pacer.allows(kind, share / all_shares as f64))
        };
        self.ready.push_back(Batch::Cases(self.smallest.by_ref().take(2 * BATCH).collect()));
        for index in 0..self.steps.len() {
            let Step { share, cost, ref mut credit, .. } = self.steps[index];
            *credit += share;
            let cases = *credit / cost;
            *credit %= cost;
            let recipes: Vec<_> = (0..cases).map(|_| self.draw(index)).collect();
            for some in recipes.chunks(if cost == 1 { BATCH } else { 1 }) {
                // The cheapest kind is never held back, so there is always work.
                let is_due = |recipe: &&format::Recipe| match recipe.magnitude() {
                    Magnitude::Small if index == 0 => true,
                    Magnitude::Any => allows(self.pacer, kind_of(recipe), 0.8 * share as f64),
                    _ => allows(self.pacer, kind_of(recipe), 0.35 * share as f64),
                };
                let (due, held): (Vec<format::Recipe>, Vec<_>) = some.iter().partition(is_due);
                // A family that is held back keeps its turn.
                self.steps[index].waiting.extend(held.iter().map(|recipe| recipe.family));
                self.ready
                    .push_back(Batch::Cases(due.into_iter().map(Recipe::Generated).collect()));
            }
        }
        let limit = self.steps.len() - 1;
        self.climb_credit += SHARE_OF_CLIMBS;
        if self.climb_credit >= CLIMB_STEPS * self.steps[limit].cost {
            let (seed, fallback) = (self.choices.seed(), Recipe::Generated(self.draw(limit)));
            let steps = if allows(self.pacer, Kind::Climbed, SHARE_OF_CLIMBS as f64) {
                CLIMB_STEPS
            } else {
                0
            };
            self.ready.push_back(Batch::Climb { steps, seed, fallback });
            self.climb_credit = 0;
        }
    }
}

impl Iterator for Schedule<'_> {
    type Item = Batch<Recipe>;

    fn next(&mut self) -> Option<Batch<Recipe>> {
        if self.ready.is_empty() {
            self.go_round();
        }
        self.ready.pop_front()
    }
}
