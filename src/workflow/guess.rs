//! Guessing a problem's format.

use super::Caller;
use super::programs::{BuildOrder, Needs};
use super::target::{OwnProblem, SolutionOptions};
use crate::format::Guess;

/// With a validator, the guess reaches as far beyond the examples as that allows.
pub fn guess(problem: &OwnProblem, caller: Caller<'_>) -> anyhow::Result<Guess> {
    let order = BuildOrder {
        solutions: &[],
        options: &SolutionOptions::default(),
        needs: Needs::All,
        explains: false,
    };
    let (_, custom) = order.build_with(problem, caller)?;
    let cancelled = || caller.stop.is_requested();
    Ok(custom.guess_from(&custom.examples(&cancelled)?, problem.validator.is_some(), &cancelled)?)
}
