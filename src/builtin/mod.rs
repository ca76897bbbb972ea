//! The problems that paintfuzz knows by name. Each is a folder with a `PROBLEM`, listed here.

pub mod bojanje;
pub mod floors;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use strum::VariantArray;

use crate::basics::names::{self, UnknownName};
use crate::grid::{Answer, GridProblem};

/// One of the problems, chosen at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum BuiltIn {
    Bojanje,
    Floors,
}

/// Work that can be done on any of them. A closure could not be generic over their types.
pub trait Task {
    type Output;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output;
}

impl BuiltIn {
    pub fn run<T: Task>(self, task: T) -> T::Output {
        match self {
            Self::Bojanje => task.on(&bojanje::PROBLEM),
            Self::Floors => task.on(&floors::PROBLEM),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bojanje => bojanje::PROBLEM.name,
            Self::Floors => floors::PROBLEM.name,
        }
    }

    /// Its number at Baekjoon, which names it too.
    pub fn number(self) -> &'static str {
        match self {
            Self::Bojanje => "32972",
            Self::Floors => "11074",
        }
    }
}

impl FromStr for BuiltIn {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match Self::VARIANTS.iter().find(|problem| problem.number() == name) {
            Some(&numbered) => Ok(numbered),
            None => names::find("problem", name, Self::VARIANTS, |problem| problem.name()).copied(),
        }
    }
}
