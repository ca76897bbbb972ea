//! The terms in which any problem says how its inputs are made simpler, and the engine hears it.

use std::sync::Arc;

/// One named way to look for a simpler failing input.
#[derive(Clone, Copy)]
pub struct Pass<F> {
    /// It follows "by" in a sentence.
    pub name: &'static str,
    pub stage: Stage,
    pub run: F,
}

/// A pass as the engine runs it, on inputs of type `I` that recipes of type `R` make.
pub type BoxedPass<'a, I, R> = Pass<Box<dyn Fn(&mut dyn Trial<I, R>) + 'a>>;

impl<F> Pass<F> {
    pub const fn new(name: &'static str, stage: Stage, run: F) -> Self {
        Self { name, stage, run }
    }
}

/// When a pass runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Once, at the start. A run that passes is often far cheaper than one that fails, so these
    /// come from below.
    Opening,
    /// Again and again until none changes anything, those that have paid best first.
    Reducing,
    /// When reducing is stuck. If one gets anywhere, reducing goes on.
    Escaping,
    /// Once, at the end, with runs of its own.
    Proving,
}

pub enum Candidate<I, R> {
    Input(I),
    /// One that takes a worker to make.
    Recipe(R),
}

/// A pass's view of the shrinker.
pub trait Trial<I, R> {
    /// The simplest input known to fail.
    fn best(&self) -> Arc<I>;

    /// The recipe of the case that first failed.
    fn origin(&self) -> Option<&R>;

    /// Makes the first of `candidates` that is simpler and fails in the same way the best, and
    /// says whether there was one. Several are tried at once, so some may be drawn in vain.
    fn first(&mut self, candidates: &mut dyn Iterator<Item = Candidate<I, R>>) -> bool;

    /// Whether this pass must end, after which every candidate is refused.
    fn is_over(&self) -> bool;

    /// How many runs on small inputs a pass can afford.
    fn spare_runs(&self) -> usize;

    /// Declares that every smaller input has been tried.
    fn declare_smallest(&mut self);
}
