//! Deriving a time limit where a package states none.

use std::time::Duration;

use anyhow::Context;

use crate::engine::Observer;
use crate::engine::suite::{Card, Entrant, Suite, slowest_pass};
use crate::package::{Package, TimeLimit};
use crate::problem::Problem;
use crate::workflow::target::SolutionOptions;

/// What accepted solutions get while the limit is being derived from them.
pub const UNTIL_DERIVED: Duration = Duration::from_secs(30);

/// How the time limit is derived, unless the package or the user states it.
pub fn rule(package: &Package, options: &SolutionOptions) -> Option<TimeLimit> {
    match (package.time, options.time_limit) {
        (rule @ TimeLimit::Derived { .. }, None) => Some(rule),
        _ => None,
    }
}

/// The limit that `rule` makes of how long the `entrants` take on `suite`, and their cards.
pub fn derive<P: Problem>(
    rule: TimeLimit,
    suite: &Suite<'_, P>,
    entrants: &[Entrant<'_, P::Input>],
    observer: Observer<'_>,
) -> anyhow::Result<(Duration, Vec<Card>)> {
    let cards = suite.run(entrants, observer)?;
    let slowest = slowest_pass(&cards).context(
        "no time limit is stated, and no accepted solution passes a test to derive one from; give --time-limit",
    )?;
    Ok((rule.given(slowest), cards))
}
