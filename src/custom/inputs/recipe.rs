//! The ways in which an input of a user's problem is made.

use std::fmt;

use crate::custom::programs::generator::GeneratorRun;
use crate::custom::schedule::ladder;
use crate::custom::{Custom, Text};
use crate::format;
use crate::problem;

/// The family of the inputs that are listed in order, and the start of their case ids.
const SMALLEST: &str = "smallest";

#[derive(Clone)]
pub enum Recipe {
    /// By the user's generator.
    Invoked(GeneratorRun),
    Generated(format::Recipe),
    Packed(format::Pack),
    /// A few changes to the sample with this index.
    Mutated {
        sample: usize,
        seed: u64,
    },
    /// What the validator has let an input grow to.
    Grown(Growth),
    /// One of a list of all the inputs up to some size. `number` is its place among
    /// [the smallest](ladder::smallest), from 1, if it is from that list.
    Listed {
        number: Option<usize>,
        text: Text,
    },
}

/// A stage in the growth of one input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Growth {
    pub seed: u64,
    /// From 1.
    pub stage: usize,
}

impl Growth {
    /// By then it has had some 1500 steps, and asking about each has become slow.
    pub const LAST_STAGE: usize = 128;

    fn of_id(id: &str) -> Option<Self> {
        let (stage, seed) = id.strip_prefix("grown-")?.split_once('-')?;
        let stage = stage.parse().ok().filter(|stage| (1..=Self::LAST_STAGE).contains(stage))?;
        Some(Self { seed: seed.parse().ok()?, stage })
    }
}

impl Recipe {
    pub(in crate::custom) fn of_id(problem: &Custom, id: &str) -> Result<Self, String> {
        if let Some((sample, seed)) =
            id.strip_prefix("sample").and_then(|rest| rest.split_once('-'))
            && let (Ok(number), Ok(seed)) = (sample.parse(), seed.parse())
            && (1..=problem.sources().samples.len()).contains(&number)
        {
            return Ok(Self::Mutated { sample: number - 1, seed });
        }
        if let Some(growth) = Growth::of_id(id)
            && problem.generating_format().is_some()
            && problem.judges().validator.is_some()
        {
            return Ok(Self::Grown(growth));
        }
        if let Some(pack) = format::Pack::of_id(id)
            && problem.generating_format().is_some()
        {
            return Ok(Self::Packed(pack));
        }
        let number = id
            .strip_prefix(SMALLEST)
            .and_then(|rest| rest.strip_prefix('-')?.parse::<usize>().ok());
        match (problem.generating_format(), &problem.sources().generator, number) {
            (Some(maker), _, Some(number @ 1..)) => ladder::smallest(maker, usize::MAX)
                .nth(number - 1)
                .ok_or(format!("there is no case `{id}`")),
            (Some(maker), ..) if !id.starts_with("gen-") => {
                format::recipe(maker.format, id).map(Self::Generated)
            }
            (_, Some(generator), _) => generator.invocation(id).map(Self::Invoked),
            _ => Err("a case id needs the generator or the format that made it".to_owned()),
        }
    }
}

impl problem::Recipe for Recipe {
    fn family(&self) -> &'static str {
        match self {
            Self::Invoked(_) => "generator",
            Self::Generated(recipe) => recipe.family.name,
            Self::Packed(_) => "packed tests",
            Self::Mutated { .. } => "changed samples",
            Self::Grown(_) => "grown",
            Self::Listed { .. } => SMALLEST,
        }
    }

    fn id(&self) -> Option<String> {
        match self {
            Self::Invoked(invocation) => Some(invocation.id()),
            Self::Generated(recipe) => Some(recipe.to_string()),
            Self::Packed(pack) => Some(pack.to_string()),
            Self::Grown(Growth { seed, stage }) => Some(format!("grown-{stage}-{seed}")),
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

    fn at_size(&self, size: usize) -> Self {
        match self {
            &Self::Generated(recipe) => Self::Generated(format::Recipe { size, ..recipe }),
            other => other.clone(),
        }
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
