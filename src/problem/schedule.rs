//! The terms in which a problem lays out a run.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Accepted, Cancelled, CaseName, Extent, Jury, Problem, Recipe};
use crate::basics::digest::sha256;
use crate::basics::shard::Shard;
use crate::basics::trouble::Trouble;

/// What a run's cases are laid out from.
#[derive(Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    pub max_size: usize,
    pub pace: Pace,
    /// Whether the run ends by the clock, and not after a number of cases.
    pub is_timed: bool,
    /// Whether it gets so few cases that those at the bounds must come first.
    pub is_brief: bool,
    pub shard: Shard,
}

/// The order of a run's cases. It depends on nothing but its [`Plan`] and what it has observed.
pub trait Schedule<R> {
    /// `None` once there are no more cases.
    fn next(&mut self) -> Option<Batch<R>>;

    /// Learns what came of one of its cases. They are told in their own order.
    fn observe(&mut self, _recipe: &R, _observation: &Observation) {}

    /// Learns that small cases which were not its own have taken this long.
    fn observe_breeding(&mut self, _took: Duration) {}
}

/// The searches that follow a program's own behaviour.
#[derive(Clone, Copy, Default)]
pub struct Guidance {
    /// Keeping the inputs on which it does something new, and changing those.
    pub breeds: bool,
    /// Looking for the shapes on which its work grows fastest.
    pub grows: bool,
}

/// What came of one case.
#[derive(Clone, Copy)]
pub struct Observation {
    /// `None` if the jury could not use it.
    pub extent: Option<Extent>,
    /// `None` unless it passed.
    pub accepted: Option<Accepted>,
    /// From making it to judging it. Only a timed run tells, so any other repeats exactly.
    pub took: Option<Duration>,
}

/// A schedule that learns nothing.
pub struct Fixed<I>(pub I);

impl<R, I: Iterator<Item = Batch<R>>> Schedule<R> for Fixed<I> {
    fn next(&mut self) -> Option<Batch<R>> {
        self.0.next()
    }
}

/// The next part of a run.
pub enum Batch<R> {
    /// The stored inputs of these sizes, smallest first.
    Stored(RangeInclusive<usize>),
    /// Cases for one worker to take at once.
    Cases(Vec<R>),
    /// Mutations of the case that is highest so far, or of `fallback` if there is none.
    Climb { steps: usize, seed: u64, fallback: R },
}

/// What a small case costs the code under test. It follows from the kind of code and never from
/// the clock, so that every machine lays out the same run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Microseconds: built-in solvers, with all the checks between them.
    Oracle,
    /// Microseconds: one function in this process.
    Function,
    /// A fraction of a millisecond: machine code.
    Native,
    /// About a millisecond, and far slower on large inputs: an interpreter behind a server.
    Served,
    /// Tens of milliseconds.
    SlowStart,
}

impl Pace {
    /// How many runs on small inputs take a second or two. Proving that a failure is the
    /// smallest may use as many.
    pub fn spare_runs(self) -> usize {
        match self {
            Self::Oracle | Self::Function => 100_000,
            Self::Native | Self::Served => 2000,
            Self::SlowStart => 200,
        }
    }
}

/// An input that was not made for this run: the corpus's, an earlier failure, or a user's file.
pub struct Stored<P: Problem> {
    pub name: CaseName,
    pub size: usize,
    content: Holding<P>,
}

enum Holding<P: Problem> {
    Input(P::Input),
    /// A large input is kept as its recipe, and held to the digest of its text.
    Recipe {
        recipe: P::Recipe,
        digest: Option<String>,
    },
}

impl<P: Problem> Stored<P> {
    pub fn input(problem: &P, name: impl Into<CaseName>, input: P::Input) -> Self {
        Self { name: name.into(), size: problem.size(&input), content: Holding::Input(input) }
    }

    pub fn generated(recipe: P::Recipe) -> Self {
        Self::of_recipe(recipe.name(), recipe, None)
    }

    pub fn of_recipe(name: CaseName, recipe: P::Recipe, digest: Option<String>) -> Self {
        Self { name, size: recipe.size().unwrap_or(0), content: Holding::Recipe { recipe, digest } }
    }

    pub fn recipe(&self) -> Option<&P::Recipe> {
        match &self.content {
            Holding::Input(_) => None,
            Holding::Recipe { recipe, .. } => Some(recipe),
        }
    }

    pub fn make(
        &self,
        problem: &P,
        jury: &mut dyn Jury<P>,
        cancelled: Cancelled<'_>,
    ) -> Result<P::Input, Trouble> {
        let (recipe, digest) = match &self.content {
            Holding::Input(input) => return Ok(input.clone()),
            Holding::Recipe { recipe, digest } => (recipe, digest),
        };
        let input = jury.make(recipe, cancelled)?;
        if digest.as_ref().is_some_and(|digest| *digest != sha256(&problem.print(&input))) {
            let cause = "does not rebuild the input with the recorded SHA-256";
            return Err(Trouble::Unable(format!("{}: {recipe} {cause}", self.name.label)));
        }
        Ok(input)
    }

    /// The same, outside a run.
    pub fn make_alone(&self, problem: &P) -> Result<P::Input, Trouble> {
        self.make(problem, &mut problem.jury(), &|| false)
    }
}
