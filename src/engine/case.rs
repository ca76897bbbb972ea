//! One input of a run, before it is made.

use std::sync::Arc;

use crate::problem::{CaseName, Problem, Recipe, Stored};

/// The family that stored inputs are counted under.
pub const STORED: &str = "stored";

/// Where an input comes from.
pub enum Case<'a, P: Problem> {
    Stored(&'a Stored<P>),
    Scheduled(P::Recipe),
    /// The end of a chain of mutations that began in the family `lineage`.
    Mutated {
        input: Arc<P::Input>,
        lineage: &'static str,
        by: Mutator,
    },
}

/// The search that made a mutated input.
#[derive(Clone, Copy)]
pub enum Mutator {
    Climb,
    Breeding,
    Growth,
}

impl<P: Problem> Case<'_, P> {
    pub fn name(&self) -> CaseName {
        match self {
            Self::Stored(stored) => stored.name.clone(),
            Self::Scheduled(recipe) => recipe.name(),
            Self::Mutated { lineage, by: Mutator::Climb, .. } => {
                format!("a climb from {lineage}").into()
            }
            Self::Mutated { lineage, by: Mutator::Growth, .. } => {
                format!("a changed input of {lineage}").into()
            }
            Self::Mutated { lineage, by: Mutator::Breeding, .. } => {
                format!("an input bred from {lineage}").into()
            }
        }
    }

    /// The family that it is counted under.
    pub fn family(&self) -> &'static str {
        match self {
            Self::Stored(_) => STORED,
            Self::Scheduled(recipe) => recipe.family(),
            Self::Mutated { by: Mutator::Climb, .. } => "climbing",
            Self::Mutated { by: Mutator::Breeding, .. } => "breeding",
            Self::Mutated { by: Mutator::Growth, .. } => "growing",
        }
    }

    /// The family that it descends from.
    pub fn lineage(&self) -> &'static str {
        match self {
            Self::Mutated { lineage, .. } => lineage,
            _ => self.recipe().map_or(self.family(), Recipe::family),
        }
    }

    pub fn recipe(&self) -> Option<&P::Recipe> {
        match self {
            Self::Stored(stored) => stored.recipe(),
            Self::Scheduled(recipe) => Some(recipe),
            Self::Mutated { .. } => None,
        }
    }
}

// Deriving it would ask that the problem itself can be cloned.
impl<P: Problem> Clone for Case<'_, P> {
    fn clone(&self) -> Self {
        match self {
            Self::Stored(stored) => Self::Stored(stored),
            Self::Scheduled(recipe) => Self::Scheduled(recipe.clone()),
            Self::Mutated { input, lineage, by } => {
                Self::Mutated { input: Arc::clone(input), lineage, by: *by }
            }
        }
    }
}
