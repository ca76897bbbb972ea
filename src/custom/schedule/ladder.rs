//! The order of the cases that a format gives.
//!
//! It opens with the smallest inputs and some tiny random ones, goes up a ladder of sizes to the
//! limit at once, and then goes round the ladder for ever. Each rung gets a share of the work, so
//! small cases are many and large ones few.

use std::collections::{HashSet, VecDeque};

use super::shares::{CostClass, TimeShares};
use crate::basics::choices::Choices;
use crate::custom::inputs::text::TextMaker;
use crate::custom::{Recipe, Text};
use crate::format::{self, Family, Generable, Horizon, MIXED, Magnitude, Pack};
use crate::problem::{Batch, Pace, Plan};

/// The highest size of each rung, and its share. Brute forces answer the first six, and most bugs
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

/// Many tiny tests in one input save starting the programs for each. They go up to this size, are
/// this many, and get this part of the time.
const PACKED_SIZE: usize = 20;
const PACKED_TESTS: usize = 32;
const PACKS_SHARE: f64 = 0.3;

/// Machine code gets through small cases so fast that their batches grow, one step in so many
/// rounds, to this many times their length.
const ROUNDS_PER_WIDENING: usize = 4;
const WIDEST: usize = 4;

/// Larger cases are the large ones.
const MEDIUM_SIZE: usize = 200;

/// Families, with their sizes, that between them take each value to both its bounds.
const AT_BOUNDS: [(&str, usize); 7] = [
    ("highest", 3),
    ("lowest", 3),
    ("bounds", 8),
    ("bounds", 20),
    ("corners", 8),
    ("corners", 20),
    ("most-tests", usize::MAX),
];

/// How many large batches may wait for their turn. Later ones are not drawn.
const MAX_DEFERRED: usize = 64;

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
pub fn smallest(maker: TextMaker<'_>, max_size: usize) -> impl Iterator<Item = Recipe> {
    let format = maker.format;
    let least = *format.sizes().start();
    let mut seen = HashSet::new();
    let circles =
        [(0, 3), (1, 2), (1, 4), (2, 3), (3, 2), (0, 30), (2, 5), (3, 4), (0, 1000)].into_iter();
    let inputs = circles.flat_map(move |(more, values)| {
        let size = least.max(1) + more;
        let horizon = Horizon { size: Some(size), values: Some(values), ..Horizon::default() };
        format::enumerate(format, horizon, FUEL).take(SMALLEST / 3)
    });
    let texts =
        inputs.map(move |input| maker.text(&input)).filter(move |text| seen.insert(text.clone()));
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
pub fn everything(maker: TextMaker<'_>) -> Option<Vec<Recipe>> {
    let mut all = format::enumerate(maker.format, Horizon::default(), FUEL);
    let inputs: Vec<_> = all.by_ref().take(FEW_INPUTS + 1).collect();
    let listed = |input| Recipe::Listed { number: None, text: maker.text(input) };
    all.is_everything().then(|| inputs.iter().map(listed).collect())
}

pub fn class_of(recipe: &format::Recipe) -> CostClass {
    let level = LADDER.partition_point(|&(size, _)| size < recipe.size);
    CostClass::Generated { level, magnitude: recipe.magnitude() }
}

fn large_cases(batch: &Batch<Recipe>) -> usize {
    let Batch::Cases(recipes) = batch else { return 0 };
    recipes.iter().filter(|recipe| is_large(recipe)).count()
}

pub fn is_large(recipe: &Recipe) -> bool {
    matches!(recipe, Recipe::Generated(recipe) if recipe.size > MEDIUM_SIZE)
}

/// Now and then it gathers round one of the `landmarks`.
pub fn recipe(
    family: &'static Family,
    size: usize,
    landmarks: &[i64],
    choices: &mut Choices<'_>,
) -> format::Recipe {
    let landmark = (!landmarks.is_empty() && choices.one_in(6)).then(|| choices.pick(landmarks));
    let recipe = format::Recipe { family, size, seed: choices.seed(), landmark };
    // A large case is too dear to spend much of it on small values.
    if size > 5 * MEDIUM_SIZE && choices.coin() {
        recipe.with_magnitude(Magnitude::Any)
    } else {
        recipe
    }
}

/// One rung of the ladder.
struct Rung {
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

pub struct Ladder<'a> {
    format: &'a Generable,
    landmarks: &'a [i64],
    plan: Plan,
    choices: Choices<'static>,
    rungs: Vec<Rung>,
    smallest: Box<dyn Iterator<Item = Recipe> + 'a>,
    rounds: usize,
    ready: VecDeque<Batch<Recipe>>,
    /// The large batches that wait for the small ones to have had their time.
    deferred: VecDeque<Batch<Recipe>>,
}

impl<'a> Ladder<'a> {
    pub fn new(maker: TextMaker<'a>, landmarks: &'a [i64], plan: Plan) -> Self {
        let Plan { seed, max_size, is_brief, .. } = plan;
        let format = maker.format;
        let least = *format.sizes().start();
        let limit = max_size.min(*format.sizes().end());
        let rungs = LADDER.into_iter().filter(|(size, _)| (least..limit).contains(size));
        let steps = rungs.chain([(limit, SHARE_OF_LIMIT)]).scan(0, |floor, (size, share)| {
            let cost = 1 + format.bytes_at(size) / BYTES_PER_COST;
            Some(Rung {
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
            choices: Choices::seeded(seed, 1),
            rungs: steps.collect(),
            smallest: Box::new(smallest(maker, max_size)),
            plan,
            rounds: 0,
            ready: VecDeque::new(),
            deferred: VecDeque::new(),
        };
        schedule.open(is_brief);
        schedule
    }

    /// It leaves out the cases of a class that is over its part of the `shares`.
    pub fn next(&mut self, shares: &mut TimeShares) -> Option<Batch<Recipe>> {
        if self.ready.is_empty() {
            self.go_round(shares);
        }
        let batch = self.ready.pop_front()?;
        let Some(balance) = &mut shares.balance else { return Some(batch) };
        // Where even the least input is large, there is nothing to wait for.
        if large_cases(&batch) == 0 || self.rungs[0].size > MEDIUM_SIZE {
            if balance.has_room()
                && let Some(large) = self.deferred.pop_front()
            {
                balance.expect(large_cases(&large));
                self.ready.push_front(batch);
                return Some(large);
            }
            return Some(batch);
        }
        if self.deferred.len() < MAX_DEFERRED {
            self.deferred.push_back(batch);
        }
        Some(Batch::Cases(Vec::new()))
    }

    /// Gets to the limit and to each bound within the first hundred cases.
    fn open(&mut self, is_brief: bool) {
        const FIRST_SMALLEST: usize = 16;
        const FIRST_TINY: usize = 12;
        let first: Vec<_> = self.smallest.by_ref().take(FIRST_SMALLEST).collect();
        self.ready.extend(first.chunks(2).map(|pair| Batch::Cases(pair.to_vec())));
        for index in 0..self.rungs.len() {
            let cases = if index < 3 && self.rungs[index].cost == 1 { FIRST_TINY } else { 2 };
            let recipes: Vec<_> = (0..cases).map(|_| Recipe::Generated(self.draw(index))).collect();
            self.ready
                .extend(recipes.chunks(cases.div_ceil(4)).map(|some| Batch::Cases(some.to_vec())));
        }
        let limit = self.rungs.last().map_or(0, |rung| rung.size);
        let rest = self.ready.len();
        for (name, size) in AT_BOUNDS {
            if let Ok(family) = format::family(self.format, name) {
                let recipe = format::Recipe::new(family, size.min(limit), self.choices.seed())
                    .with_magnitude(Magnitude::Any);
                self.ready.push_back(Batch::Cases(vec![Recipe::Generated(recipe)]));
            }
        }
        // Two inputs that any setter would make, and that most overflows fail on.
        for family in
            ["highest", "uniform"].into_iter().flat_map(|name| format::family(self.format, name))
        {
            let recipe = format::Recipe::new(family, limit, self.choices.seed())
                .with_magnitude(Magnitude::Any);
            self.ready.push_back(Batch::Cases(vec![Recipe::Generated(recipe)]));
        }
        if is_brief {
            // All but the smallest two batches go behind those at the bounds.
            let kept = rest.min(2);
            self.ready.make_contiguous()[kept..].rotate_left(rest - kept);
        }
    }

    /// For a run whose large cases wait: the first of them is at the limit, however few get a turn.
    pub fn defer_one_at_the_limit(&mut self) {
        if self.ready.back().is_some_and(|batch| large_cases(batch) > 0)
            && self.rungs[0].size <= MEDIUM_SIZE
        {
            self.deferred.extend(self.ready.pop_back());
        }
    }

    fn draw(&mut self, index: usize) -> format::Recipe {
        let is_limit = index + 1 == self.rungs.len();
        let rung = &mut self.rungs[index];
        let choices = &mut self.choices;
        if rung.waiting.is_empty() {
            rung.waiting = format::families(self.format);
            // Growing tries the others for far less than a large case costs.
            rung.waiting.retain(|family| {
                !family.needs_room() || (is_limit && family.is_usual_worst_case())
            });
            // Where cases are few, each family must have its turn soon.
            let mixed = rung.waiting.len() / if rung.cost > 1 { 5 } else { 1 };
            rung.waiting.extend(std::iter::repeat_n(MIXED, mixed));
            choices.shuffle(&mut rung.waiting);
            if rung.cost > 1 {
                rung.waiting.sort_by_key(|family| family.is_usual_worst_case());
            }
        }
        let size = if is_limit && !choices.one_in(5) {
            rung.size
        } else {
            choices.between(rung.floor + 1, rung.size)
        };
        recipe(rung.waiting.pop().unwrap_or(MIXED), size, self.landmarks, choices)
    }

    fn go_round(&mut self, shares: &TimeShares) {
        let all_shares = self.rungs.iter().map(|rung| rung.share).sum::<usize>();
        let allows = |class, share: f64| shares.allows(class, share / all_shares as f64);
        self.rounds += 1;
        let widening = match self.plan.pace {
            Pace::Native => self.rounds.div_ceil(ROUNDS_PER_WIDENING).min(WIDEST),
            _ => 1,
        };
        self.ready.push_back(Batch::Cases(self.smallest.by_ref().take(2 * BATCH).collect()));
        for index in 0..self.rungs.len() {
            let Rung { size, share, cost, ref mut credit, .. } = self.rungs[index];
            *credit += if size <= MEDIUM_SIZE && cost == 1 { widening * share } else { share };
            let cases = *credit / cost;
            *credit %= cost;
            let recipes: Vec<_> = (0..cases).map(|_| self.draw(index)).collect();
            for some in recipes.chunks(if cost == 1 { widening * BATCH } else { 1 }) {
                // The cheapest kind is never held back, so there is always work.
                let is_due = |recipe: &&format::Recipe| match recipe.magnitude() {
                    Magnitude::Small if index == 0 => true,
                    Magnitude::Any => allows(class_of(recipe), 0.8 * share as f64),
                    _ => allows(class_of(recipe), 0.35 * share as f64),
                };
                let (due, held): (Vec<format::Recipe>, Vec<_>) = some.iter().partition(is_due);
                // A family that is held back keeps its turn.
                self.rungs[index].waiting.extend(held.iter().map(|recipe| recipe.family));
                self.ready
                    .push_back(Batch::Cases(due.into_iter().map(Recipe::Generated).collect()));
            }
        }
        if self.format.has_tests() && self.plan.max_size >= PACKED_TESTS {
            let packs = self.packs(if self.plan.pace == Pace::Native { 1 } else { 4 });
            let is_due = shares.allows(CostClass::Packed, PACKS_SHARE);
            self.ready.extend(
                packs
                    .into_iter()
                    .map(|packs| Batch::Cases(if is_due { packs } else { Vec::new() })),
            );
        }
    }

    /// So many for each of the smallest rungs.
    fn packs(&mut self, count: usize) -> Vec<Vec<Recipe>> {
        let rungs = self.rungs.iter().filter(|rung| rung.size <= PACKED_SIZE && rung.cost == 1);
        let mut pack =
            |size| Recipe::Packed(Pack { tests: PACKED_TESTS, size, seed: self.choices.seed() });
        rungs.map(|rung| (0..count).map(|_| pack(rung.size)).collect()).collect()
    }
}
