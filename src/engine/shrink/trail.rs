//! The inputs that shrinking went through, to fall back on if the last does not hold up.

use std::sync::Arc;

use crate::problem::{Fault, Problem};

/// An input that failed once.
pub struct Milestone<P: Problem> {
    pub input: Arc<P::Input>,
    pub weight: usize,
    pub fault: Box<Fault>,
    /// Set if the input was made afresh.
    pub recipe: Option<P::Recipe>,
}

/// From the input that shrinking started with to the best.
pub struct Trail<P: Problem> {
    earlier: Vec<Milestone<P>>,
    best: Milestone<P>,
}

impl<P: Problem> Trail<P> {
    pub fn new(start: Milestone<P>) -> Self {
        Self { earlier: Vec::new(), best: start }
    }

    pub fn best(&self) -> &Milestone<P> {
        &self.best
    }

    /// An earlier step is kept only if it is an eighth lighter than the one before it. That
    /// bounds both the memory and the reruns of a fall back, and loses little.
    pub fn push(&mut self, step: Milestone<P>) {
        let previous = std::mem::replace(&mut self.best, step);
        if self.earlier.last().is_none_or(|last| previous.weight * 8 <= last.weight * 7) {
            self.earlier.push(previous);
        }
    }

    /// The steps after the start, the best first.
    pub fn into_steps(self) -> impl Iterator<Item = Milestone<P>> {
        let steps: Vec<_> = self.earlier.into_iter().chain([self.best]).skip(1).collect();
        steps.into_iter().rev()
    }
}
