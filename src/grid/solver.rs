//! The three solvers that each problem has.

/// One of a problem's three built-in solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Solver {
    /// The optimised solver. It takes every size.
    Fast,
    /// The plain cell-by-cell simulation.
    Naive,
    /// A search for the true fewest steps, on small grids only.
    Exhaustive,
}

/// A solver's refusal of a grid that is past its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {solver} solver's limit is {limit} {unit}, and this input has {actual}")]
pub struct TooLarge {
    solver: Solver,
    limit: usize,
    unit: &'static str,
    actual: usize,
}

impl TooLarge {
    /// Refuses an input that has more than `limit` of `unit`.
    pub(crate) fn check(
        solver: Solver,
        actual: usize,
        limit: usize,
        unit: &'static str,
    ) -> Result<(), Self> {
        if actual > limit { Err(Self { solver, limit, unit, actual }) } else { Ok(()) }
    }
}
