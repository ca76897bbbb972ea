//! Passes that make new inputs, instead of editing the one that failed.

use super::Shrinker;
use crate::format::enumerate::{Horizon, enumerate};
use crate::format::facts::facts;
use crate::format::generate::{MIXED, Recipe, families};
use crate::format::model::ROOT;
use crate::format::span::Int;

/// Tries the family that failed at smaller sizes, from the least up, while runs are cheap.
pub fn smaller_sizes(shrinker: &mut Shrinker<'_>) {
    let format = shrinker.format;
    let size = facts(shrinker.format, &shrinker.best).size;
    let Some(origin) = shrinker.trial.origin().copied() else { return };
    let sizes = std::iter::successors(Some(2), |&size: &usize| Some(size + size.div_ceil(2)));
    let recipes = sizes.take_while(|&smaller| smaller <= size / 3).flat_map(|size| {
        // The same seed gives the same plan, and others give other luck.
        let seeds =
            (0..if size <= 50 { 8 } else { 1 }).map(move |step| origin.seed.wrapping_add(5 * step));
        seeds.map(move |seed| Recipe { size, seed, ..origin })
    });
    shrinker.first_valid(recipes.map(|recipe| format.generate(&recipe)));
}

/// Generates cases that are no larger than the best, which may fail for a simpler reason.
pub fn just_below(shrinker: &mut Shrinker<'_>) {
    /// Beyond this size, new cases are dear and seldom better.
    const MAX_SIZE: usize = 40;
    let format = shrinker.format;
    let mut choices = shrinker.choices();
    let origin = shrinker.trial.origin().copied();
    let size = facts(format, &shrinker.best).size.clamp(1, MAX_SIZE);
    let families = families(format);
    let recipes = (0..shrinker.trial.spare_runs() / 3).map(|_| {
        let any = choices.pick(&families);
        let family = choices.pick(&[MIXED, any, origin.map_or(any, |origin| origin.family)]);
        let landmark = origin.and_then(|origin| origin.landmark);
        Recipe { family, size: choices.between(1, size), seed: choices.seed(), landmark }
    });
    shrinker.first_valid(recipes.map(|recipe| format.generate(&recipe)));
}

/// Proves that the best is the smallest, if all inputs of fewer tokens, or of as many tokens and
/// fewer bytes, are few enough to be run.
pub fn all_shorter(shrinker: &mut Shrinker<'_>) {
    /// About a tenth of a second's search.
    const FUEL: usize = 600_000;
    let format = shrinker.format;
    let runs = shrinker.trial.spare_runs();
    let length_of = |text: Vec<u8>| {
        (text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).count(), text.len())
    };
    loop {
        let best @ (tokens, bytes) = length_of(format.print(&shrinker.best));
        let fewer = (format.least_tokens(ROOT) < tokens as Int)
            .then(|| Horizon { tokens: Some(tokens - 1), ..Horizon::default() });
        // Every other token takes two bytes, which leaves this many for the longest.
        let digits = u32::try_from(bytes - 2 * tokens).unwrap_or(u32::MAX);
        let as_many = (digits > 0).then_some(Horizon {
            tokens: Some(tokens),
            digits: Some(digits),
            ..Horizon::default()
        });
        let mut shorter = Vec::new();
        for horizon in fewer.into_iter().chain(as_many) {
            let mut all = enumerate(format, horizon, FUEL);
            let inputs = all.by_ref().map(|input| (length_of(format.print(&input)), input));
            shorter.extend(inputs.filter(|(length, _)| *length < best).take(runs + 1));
            if !all.is_complete() || shorter.len() > runs {
                return;
            }
        }
        shorter.sort_by_key(|(length, _)| *length);
        if !shrinker.first_valid(shorter.into_iter().map(|(_, input)| input)) {
            // `1` is as valid as `1.00`, and such spellings are not listed.
            if !shrinker.trial.is_over() && format.is_spelt_plainly() {
                shrinker.trial.declare_smallest();
            }
            return;
        }
    }
}
