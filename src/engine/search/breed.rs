//! Breeding: changing the inputs on which the program did something rare.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::feature::Feature;
use super::seeds::Parent;
use super::walk::{Flow, Walk};
use crate::basics::choices::Choices;
use crate::engine::case::{Case, Mutator};
use crate::problem::{Litter, Problem};

/// The most that one parent has at a time. A parent of `HALVING_WEIGHT` has half as many.
const LITTER: usize = 32;
const HALVING_WEIGHT: usize = 300;

/// One litter in this many is made afresh, so that what the families reach is traced too.
const FRESH_ODDS: usize = 6;

/// A timed unit ends after this long, so that what it has found is soon bred from.
const TIME: Duration = Duration::from_millis(40);

/// The unit of effort in a timed run.
const SMALL_CASE: Duration = Duration::from_micros(50);

pub fn breed<P: Problem>(
    walk: &mut Walk<'_, '_, P>,
    parents: &[Parent<P::Input>],
    mut steps: usize,
    choices: &mut Choices<'_>,
) -> Flow {
    let problem = walk.tester.problem;
    let max_size = walk.signals.max_size;
    let mut waiting = parents.iter().cycle();
    walk.time = TIME;
    while steps > 0 {
        let parent = if choices.one_in(FRESH_ODDS) { None } else { waiting.next() };
        let Some(Parent { seed, feature }) = parent else {
            // Most rare branches are within reach of small inputs, and a few need a long history.
            let (count, largest) =
                if choices.one_in(4) { (1, max_size / 32) } else { (LITTER / 2, 0) };
            let mut fresh = || {
                let size = choices.any_scale(largest.max(32).min(max_size));
                Case::Scheduled(problem.any_recipe(size, choices))
            };
            let cases: Vec<_> = (0..count.min(steps)).map(|_| fresh()).collect();
            steps -= cases.len();
            if walk.judge_all(&cases)?.is_break() {
                break;
            }
            continue;
        };
        let is_aimed = choices.coin();
        let misses = seed.near_misses.iter().filter(|miss| match *feature {
            Feature::NearMiss { comparison, .. } if is_aimed => miss.comparison == comparison,
            _ => true,
        });
        let litter = Litter {
            count: (LITTER * HALVING_WEIGHT).div_ceil(HALVING_WEIGHT + seed.weight).min(steps),
            max_size: (2 * seed.size + 8).min(max_size),
            partner: &*parents[choices.below(parents.len())].seed.input,
            operands: &misses.map(|miss| miss.operands).collect::<Vec<_>>(),
        };
        steps -= litter.count;
        let started = walk.elapsed();
        let case = |input| Case::Mutated {
            input: Arc::new(input),
            lineage: seed.lineage,
            by: Mutator::Breeding,
        };
        let cases: Vec<_> =
            problem.breed(&seed.input, litter, choices).into_iter().map(case).collect();
        let flow = walk.judge_all(&cases)?;
        let effort = match walk.elapsed().zip(started) {
            Some((now, started)) => (now - started).div_duration_f32(SMALL_CASE) as u64,
            None => LITTER as u64 + (seed.weight / HALVING_WEIGHT) as u64,
        };
        walk.findings.seeds.charge(*feature, effort);
        if flow.is_break() {
            break;
        }
    }
    Ok(ControlFlow::Continue(()))
}
