//! The ways in which an input of a user's problem is made.

use std::fmt;

use super::{Invocation, Text};
use crate::format;
use crate::problem;

/// The family of the inputs that are listed in order, and the start of their case ids.
pub const SMALLEST: &str = "smallest";

#[derive(Clone)]
pub enum Recipe {
    /// By the user's generator.
    Invoked(Invocation),
    Generated(format::Recipe),
    /// A few changes to the sample with this index.
    Mutated {
        sample: usize,
        seed: u64,
    },
    /// One of a list of all the inputs up to some size. `number` is its place among
    /// [the smallest](super::schedule::smallest), from 1, if it is from that list.
    Listed {
        number: Option<usize>,
        text: Text,
    },
}

impl problem::Recipe for Recipe {
    fn family(&self) -> &'static str {
        match self {
            Self::Invoked(_) => "generator",
            Self::Generated(recipe) => recipe.family.name,
            Self::Mutated { .. } => "changed samples",
            Self::Listed { .. } => SMALLEST,
        }
    }

    fn id(&self) -> Option<String> {
        match self {
            Self::Invoked(invocation) => Some(invocation.id()),
            Self::Generated(recipe) => Some(recipe.to_string()),
            Self::Mutated { sample, seed } => Some(format!("sample{}-{seed}", sample + 1)),
            Self::Listed { number, .. } => number.map(|number| format!("{SMALLEST}-{number}")),
        }
    }

    fn is_shown_by_id(&self) -> bool {
        !matches!(self, Self::Invoked(_) | Self::Listed { number: None, .. })
    }

    fn size(&self) -> Option<usize> {
        if let Self::Generated(recipe) = self { Some(recipe.size) } else { None }
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, problem::Recipe::id(self)) {
            (Self::Invoked(invocation), _) => invocation.fmt(f),
            (_, Some(id)) => f.write_str(&id),
            (_, None) => f.write_str("an input that came up in trying them all"),
        }
    }
}
