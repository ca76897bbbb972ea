//! One input of a run, before it is made.

use std::fmt;
use std::sync::Arc;

use crate::problem::{Problem, Recipe, Stored};

/// The family that stored inputs are counted under.
pub const STORED: &str = "stored";

/// Where an input comes from. It displays as the name that a report gives it.
pub enum Case<'a, P: Problem> {
    Stored(&'a Stored<P>),
    Scheduled(P::Recipe),
    /// The end of a chain of mutations that began in the family `lineage`.
    Climbed {
        input: Arc<P::Input>,
        lineage: &'static str,
    },
}

impl<P: Problem> Case<'_, P> {
    /// The family that it is counted under.
    pub fn family(&self) -> &'static str {
        match self {
            Self::Stored(_) => STORED,
            Self::Scheduled(recipe) => recipe.family(),
            Self::Climbed { .. } => "climbing",
        }
    }

    /// The family that it descends from.
    pub fn lineage(&self) -> &'static str {
        match self {
            Self::Climbed { lineage, .. } => lineage,
            _ => self.recipe().map_or(self.family(), Recipe::family),
        }
    }

    pub fn recipe(&self) -> Option<&P::Recipe> {
        match self {
            Self::Stored(stored) => stored.recipe(),
            Self::Scheduled(recipe) => Some(recipe),
            Self::Climbed { .. } => None,
        }
    }
}

// Deriving it would ask that the problem itself can be cloned.
impl<P: Problem> Clone for Case<'_, P> {
    fn clone(&self) -> Self {
        match self {
            Self::Stored(stored) => Self::Stored(stored),
            Self::Scheduled(recipe) => Self::Scheduled(recipe.clone()),
            Self::Climbed { input, lineage } => Self::Climbed { input: Arc::clone(input), lineage },
        }
    }
}

impl<P: Problem> fmt::Display for Case<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stored(stored) => f.write_str(&stored.label),
            Self::Scheduled(recipe) => recipe.fmt(f),
            Self::Climbed { lineage, .. } => write!(f, "a climb from {lineage}"),
        }
    }
}
