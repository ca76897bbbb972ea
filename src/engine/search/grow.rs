//! Looking for the slowest case: many shapes are measured where that is cheap, and the one whose
//! work grows fastest is followed up to the full size.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::forecast::{Growth, STEP};
use super::walk::{Flow, Walk};
use crate::basics::choices::Choices;
use crate::basics::trouble::Trouble;
use crate::engine::case::{Case, Mutator};
use crate::engine::tracer::{Sighting, Workload};
use crate::problem::{Context, Problem, Recipe};

/// What one unit may spend on comparing shapes. More picks a better one, and follows fewer.
const SHAPES: usize = 24;
const WEIGHT: usize = 400_000;
const TIME: Duration = Duration::from_millis(80);

/// How many shapes are kept to be changed. More would leave each too few changes.
const CHAMPIONS: usize = 6;

/// Each change is made again at the full size, where it costs as much as generating does.
const MAX_CHANGES: usize = 4;

/// An input that can be made at any size: a recipe, and the seeds of some mutations of it.
#[derive(Clone)]
struct Shape<R> {
    recipe: R,
    changes: Vec<u64>,
}

#[derive(Clone)]
pub struct Champion<R> {
    shape: Shape<R>,
    /// The seconds that it should take at the full size.
    forecast: f64,
}

/// The slowest shape of each of the slowest few families, the slowest first.
#[derive(Clone)]
pub struct Champions<R>(Vec<Champion<R>>);

impl<R: Recipe> Champions<R> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn offer(&mut self, champion: Champion<R>) {
        let family = champion.shape.recipe.family();
        match self.0.iter_mut().find(|known| known.shape.recipe.family() == family) {
            Some(known) if known.forecast < champion.forecast => *known = champion,
            Some(_) => {}
            None => self.0.push(champion),
        }
        self.0.sort_by(|a, b| b.forecast.total_cmp(&a.forecast));
        self.0.truncate(CHAMPIONS);
    }

    /// The highest forecast, in seconds.
    pub fn record(&self) -> Option<f64> {
        self.0.first().map(|champion| champion.forecast)
    }

    /// One of them, with a further change.
    fn changed(&self, choices: &mut Choices<'_>) -> Shape<R> {
        let mut shape = self.0[choices.any_scale(self.0.len()) - 1].shape.clone();
        shape.changes.truncate(MAX_CHANGES - 1);
        shape.changes.push(choices.seed());
        shape
    }
}

/// What a unit goes by.
pub struct GrowthOrder<R> {
    pub champions: Champions<R>,
    /// A shape whose forecast is a lower share of the time limit is not followed.
    pub least_share: f64,
}

/// A shape, as far as it has been followed.
struct Sprout<R> {
    champion: Champion<R>,
    /// The index of the last size that was measured, and what that showed.
    rung: usize,
    sighting: Sighting,
}

struct Grower<'g, 'w, 'a, P: Problem> {
    walk: &'g mut Walk<'w, 'a, P>,
    /// They rise to the full size.
    sizes: Vec<usize>,
    /// Of all the inputs that it has made.
    weight: usize,
}

/// Judges one case: the most promising shape, at the size to which it was worth following.
pub fn grow<P: Problem>(
    walk: &mut Walk<'_, '_, P>,
    GrowthOrder { champions, least_share }: &GrowthOrder<P::Recipe>,
    choices: &mut Choices<'_>,
) -> Flow {
    let sizes = sizes_up_to(walk.signals.max_size);
    let last = sizes.len() - 1;
    let mut grower = Grower { walk, sizes, weight: 0 };
    let Some(limit) = grower.time_limit() else {
        let recipe = grower.walk.tester.problem.any_recipe(grower.sizes[last], choices);
        return grower.walk.judge_all(&[Case::Scheduled(recipe)]);
    };
    let Some(mut sprout) = grower.screen(champions, choices)? else {
        return Ok(ControlFlow::Break(()));
    };
    // It must promise a new record, or to come near the limit.
    let limit = limit.as_secs_f64();
    let bar = (1.1 * champions.record().unwrap_or(0.0)).clamp(least_share * limit, limit / 2.0);
    while sprout.rung < last && sprout.champion.forecast >= bar {
        sprout = match sprout.sighting {
            Sighting::Ended(smaller) if sprout.rung + 1 < last => {
                grower.measure(sprout.champion.shape, sprout.rung + 1, Some(&smaller))?
            }
            Sighting::Crashed => break,
            _ => Sprout { rung: last, ..sprout },
        };
    }
    let Sprout { champion, rung, .. } = sprout;
    let size = grower.sizes[rung];
    let recipe = champion.shape.recipe.at_size(size);
    tracing::debug!(%recipe, changes = champion.shape.changes.len(), champion.forecast, "grown");
    let case = if champion.shape.changes.is_empty() {
        Case::Scheduled(recipe)
    } else {
        let input = Arc::new(grower.make(&champion.shape, size)?);
        Case::Mutated { input, lineage: recipe.family(), by: Mutator::Growth }
    };
    let flow = walk.judge_all(&[case])?;
    if walk.findings.tally.refused == 0 {
        walk.findings.champion = Some(champion);
    }
    Ok(flow)
}

/// The smallest is about 50, where growth begins to show, or less if the limit is low.
fn sizes_up_to(limit: usize) -> Vec<usize> {
    let least = (limit / (STEP * STEP)).clamp(4, 40);
    let smaller = |size: &usize| Some(size / STEP).filter(|&size| size >= least);
    let mut sizes: Vec<_> = std::iter::successors(Some(limit), smaller).collect();
    sizes.reverse();
    sizes
}

impl<P: Problem> Grower<'_, '_, '_, P> {
    /// `None` if there is nothing to measure by.
    fn time_limit(&self) -> Option<Duration> {
        let tracer = self.walk.tester.tracer.as_ref()?;
        (tracer.is_traced() || self.walk.signals.clock.is_some()).then(|| tracer.time_limit())
    }

    /// The most promising of some new shapes, or of some changed champions.
    fn screen(
        &mut self,
        champions: &Champions<P::Recipe>,
        choices: &mut Choices<'_>,
    ) -> Result<Option<Sprout<P::Recipe>>, Trouble> {
        let last = self.sizes.len() - 1;
        // A block size or a threshold in the source can hide growth from the smallest inputs, and
        // the clock needs larger ones in any case.
        let rung = match &self.walk.tester.tracer {
            Some(tracer) if tracer.is_traced() => choices.pick(&[1, 1, 1, 1, 2, 2, 3, 4]),
            _ => last.saturating_sub(choices.pick(&[2, 2, 3])),
        };
        let rung = rung.min(last.saturating_sub(1)).max(1).min(last);
        let changes_champions = champions.record().is_some() && choices.one_in(3);
        let mut best: Option<Sprout<P::Recipe>> = None;
        for _ in 0..SHAPES {
            let is_spent = self.weight > WEIGHT || self.walk.elapsed() > Some(TIME);
            if self.walk.is_over() || (is_spent && best.is_some()) {
                break;
            }
            let shape = if changes_champions {
                champions.changed(choices)
            } else {
                let recipe = self.walk.tester.problem.any_recipe(self.sizes[last], choices);
                Shape { recipe, changes: Vec::new() }
            };
            let mut sprout = self.measure(shape, rung.saturating_sub(1), None)?;
            if let (Sighting::Ended(smaller), 1..) = (&sprout.sighting, rung) {
                sprout = self.measure(sprout.champion.shape, rung, Some(smaller))?;
            }
            if best.as_ref().is_none_or(|best| sprout.champion.forecast > best.champion.forecast) {
                best = Some(sprout);
            }
        }
        Ok(best)
    }

    fn measure(
        &mut self,
        shape: Shape<P::Recipe>,
        rung: usize,
        smaller: Option<&Workload>,
    ) -> Result<Sprout<P::Recipe>, Trouble> {
        let size = self.sizes[rung];
        let input = self.make(&shape, size)?;
        let text = self.walk.tester.problem.print(&input);
        self.weight += text.len();
        let sighting = self.walk.trace(&text)?;
        // A program may well crash or hang on what the validator refuses.
        let context = Context::first_run(Some(&shape.recipe), &|| false);
        if !matches!(sighting, Sighting::Ended(_))
            && matches!(self.walk.tester.jury.admit(Arc::new(input), context), Err(Trouble::Unfit))
        {
            return Ok(Sprout { champion: Champion { shape, forecast: 0.0 }, rung, sighting });
        }
        let tracer = self.walk.tester.tracer.as_ref().ok_or(Trouble::Cancelled)?;
        let forecast = match &sighting {
            Sighting::Ended(larger) => {
                let growth =
                    Growth { smaller, larger, size, steps_left: self.sizes.len() - 1 - rung };
                let by_clock =
                    if self.walk.signals.clock.is_some() { growth.seconds() } else { 0.0 };
                by_clock.max(growth.visits() * tracer.seconds_per_visit())
            }
            Sighting::TooSlow | Sighting::Crashed => tracer.time_limit().as_secs_f64(),
        };
        Ok(Sprout { champion: Champion { shape, forecast }, rung, sighting })
    }

    fn make(&mut self, shape: &Shape<P::Recipe>, size: usize) -> Result<P::Input, Trouble> {
        let tester = &mut *self.walk.tester;
        let mut input = tester.jury.make(&shape.recipe.at_size(size), &|| false)?;
        for &seed in &shape.changes {
            input = tester.problem.mutate(&input, size, &mut Choices::seeded(seed, 0));
        }
        Ok(input)
    }
}
