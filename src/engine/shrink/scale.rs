//! Shrinking a time-out by the law that its work follows.
//!
//! A program that is merely quadratic fails on no small input, and each large candidate would
//! cost seconds. So inputs of the same shape are measured where that is cheap, and the size that
//! must be too slow is worked out.

use std::sync::Arc;
use std::time::Duration;

use crate::basics::stop::Stop;
use crate::engine::Failure;
use crate::engine::tester::{Manner, Tester};
use crate::engine::tracer::{Sighting, Workload};
use crate::problem::{Context, Problem, Recipe};

/// The result should take this many times the limit. Less would more often not be clearly over it.
const MARGIN: f64 = 2.2;

/// A run of this long shows the law. Longer ones would show it a little better.
const TELLING: Duration = Duration::from_millis(40);

/// A loop that never ends, or exponential work, is steeper, and may well fail on a tiny input.
const STEEPEST: f64 = 3.5;

/// At or below this size, ordinary shrinking is cheap enough, and does better.
const LEAST_SIZE: usize = 64;

pub struct Scaled<I> {
    /// `None` if no clearly smaller input of that shape would fail.
    pub input: Option<Arc<I>>,
    /// What a smaller one still has been seen to take.
    pub time: Duration,
}

/// `None` unless the growth of the work explains the time-out.
pub fn scale_down<P: Problem>(
    tester: &mut Tester<'_, P>,
    failure: &Failure<P>,
    stop: &Stop,
) -> Option<Scaled<P::Input>> {
    let problem = tester.problem;
    let cancelled = || stop.is_requested();
    let recipe = failure.recipe.as_ref().filter(|recipe| recipe.size().is_some());
    let full_size = recipe.and_then(Recipe::size).unwrap_or_else(|| problem.size(&failure.input));
    let halves = std::iter::successors(problem.halve(&failure.input), |input| problem.halve(input));
    let halves: Vec<_> = if recipe.is_some() { Vec::new() } else { halves.collect() };
    let at_least = |tester: &mut Tester<'_, P>, size: usize| match recipe {
        Some(recipe) => Some((size, tester.jury.make(&recipe.at_size(size), &cancelled).ok()?)),
        None => halves
            .iter()
            .rev()
            .map(|half| (problem.size(half), half.clone()))
            .find(|half| half.0 >= size),
    };
    tester.tracer.as_mut()?.prepare(None);

    let mut smaller = None;
    let mut wanted = 4;
    let (size, input, exponent) = loop {
        let (size, input) = at_least(tester, wanted).filter(|(size, _)| *size < full_size)?;
        let sighting =
            tester.tracer.as_mut()?.observe(&problem.print(&input), true, &cancelled).ok()?;
        let Sighting::Ended(workload) = sighting else { return None };
        if workload.cpu >= TELLING {
            let (smaller_size, smaller) = smaller?;
            break (
                size,
                input,
                growth(&smaller, &workload).ln() / (size as f64 / smaller_size as f64).ln(),
            );
        }
        smaller = Some((size, workload));
        wanted = 2 * size - size / 8;
    };
    let limit = tester.tracer.as_ref()?.time_limit();
    let time = tester.judge(&input, Manner::Probe(limit), &cancelled).ok()?.ok()?.usage?.cpu;
    let size_for =
        |factor: f64| size as f64 * (factor * limit.div_duration_f64(time)).powf(1.0 / exponent);
    tracing::debug!(size, ?time, exponent, "scaling a time-out");
    if size <= LEAST_SIZE
        || !(0.5..STEEPEST).contains(&exponent)
        || size_for(0.5) > full_size as f64
    {
        return None;
    }
    // Confirming a smaller input takes seconds, so it must be worth them.
    let wanted = Some(size_for(MARGIN) as usize).filter(|&wanted| wanted <= full_size / 4 * 3);
    let input = wanted.and_then(|wanted| at_least(tester, wanted));
    let admit = |(_, input)| {
        tester.jury.admit(Arc::new(input), Context::first_run(recipe, &cancelled)).ok()
    };
    let input = input.and_then(admit).filter(|input| problem.is_simpler(input, &failure.input));
    Some(Scaled { input, time })
}

/// How many times the work has grown. Counts repeat, and only the clock sees into a library.
fn growth(smaller: &Workload, larger: &Workload) -> f64 {
    /// The clock is believed where it shows this many times the growth that the counts do.
    const BEYOND_NOISE: f64 = 1.5;
    let by_clock = larger.cpu.div_duration_f64(smaller.cpu);
    let visits = |workload: &Workload| {
        Some(workload.trace.as_ref()?.visits.iter().map(|visits| visits.count as f64).sum::<f64>())
    };
    match (visits(smaller), visits(larger)) {
        (Some(before), Some(after)) if by_clock < BEYOND_NOISE * after / before => after / before,
        _ => by_clock,
    }
}
