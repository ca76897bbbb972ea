//! Choosing a test set from a format, for a problem setter.

use std::collections::HashSet;

use super::jury::Panel;
use super::reference::Asking;
use super::{Custom, Recipe, Text, schedule};
use crate::basics::choices::Choices;
use crate::basics::files::FileSink;
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::format::{self, Generable, Magnitude, Reach, Rigour};
use crate::problem::{self, Jury};

/// No further large tests are added beyond this, since judges limit a problem's data.
const MAX_BYTES: usize = 200 << 20;

/// How many cases are tried for the bounds that are still not reached.
const TRIES_FOR_BOUNDS: usize = 120;

pub struct Test {
    name: String,
    pub input: Text,
    /// `None` if there is no reference.
    answer: Option<Vec<u8>>,
}

/// Valid tests, no two of them equal.
pub struct TestSet<'a> {
    format: &'a Generable,
    jury: Panel<'a>,
    has_reference: bool,
    stop: &'a Stop,
    pub tests: Vec<Test>,
    reaches: Vec<Reach>,
    seen: HashSet<Text>,
    /// How many were left out because the reference gave no answer.
    pub unanswered: usize,
}

impl<'a> TestSet<'a> {
    /// The least input, each family at a small size and at the limit, and whatever else it takes
    /// to reach every bound.
    pub fn new(
        problem: &'a Custom,
        format: &'a Generable,
        seed: u64,
        stop: &'a Stop,
    ) -> Result<Self, Trouble> {
        let mut set = Self {
            format,
            jury: Panel::new(problem),
            has_reference: problem.reference.is_some(),
            stop,
            tests: Vec::new(),
            reaches: format.reaches(),
            seen: HashSet::new(),
            unanswered: 0,
        };
        let (mut choices, families, limit) =
            (Choices::seeded(seed, 0), format.families(), *format.sizes().end());
        let mut draw =
            |family, size: usize| format::Recipe::new(family, size.min(limit), choices.seed());
        let small = families.iter().zip([4, 8, 16, 50, 1000].into_iter().cycle());
        let mut recipes: Vec<_> = small.map(|(&family, size)| draw(family, size)).collect();
        recipes.sort_by_key(|recipe| recipe.size);
        recipes.extend(
            families.iter().map(|&family| draw(family, limit).with_magnitude(Magnitude::Any)),
        );
        for recipe in schedule::smallest(format, limit)
            .take(1)
            .chain(recipes.into_iter().map(Recipe::Generated))
        {
            if set.tests.iter().map(|test| test.input.bytes().len()).sum::<usize>() < MAX_BYTES {
                set.offer(&recipe, false)?;
            }
        }
        let at_ends = ["bounds", "extremes", "bounds", "lopsided", "bounds", "most-tests"]
            .into_iter()
            .flat_map(|name| format.family(name));
        let at_ends: Vec<_> =
            at_ends.flat_map(|family| [(family, 0), (family, 3), (family, limit)]).collect();
        for &(family, size) in at_ends.iter().cycle().take(TRIES_FOR_BOUNDS) {
            if set.missed_bounds().next().is_some() {
                set.offer(
                    &Recipe::Generated(draw(family, size).with_magnitude(Magnitude::Any)),
                    true,
                )?;
            }
        }
        Ok(set)
    }

    fn offer(&mut self, recipe: &Recipe, only_for_bounds: bool) -> Result<(), Trouble> {
        let input = self.jury.make(recipe, &|| self.stop.is_requested())?;
        if !only_for_bounds || self.widened(&input).1 {
            let size = input.facts.map_or(0, |facts| facts.size);
            self.add(format!("{}-{size}", problem::Recipe::family(recipe)), input)?;
        }
        Ok(())
    }

    /// The reaches with `input` added, and whether that reaches another bound.
    fn widened(&self, input: &Text) -> (Vec<Reach>, bool) {
        let mut reaches = self.reaches.clone();
        let table = self.format.read(input.bytes(), Rigour::Lenient);
        let is_new = table.is_ok_and(|table| self.format.widen(&mut reaches, &table));
        (reaches, is_new)
    }

    /// Adds `input`, unless it is there already, is invalid, or gets no answer.
    pub fn add(&mut self, name: String, input: Text) -> Result<(), Trouble> {
        let cancelled = || self.stop.is_requested();
        if cancelled() {
            return Err(Trouble::Cancelled);
        } else if !self.seen.insert(input.clone()) {
            return Ok(());
        }
        let answer = match self
            .jury
            .admit(&input, &cancelled)
            .and_then(|()| self.jury.trusted_answer(&input, Asking::BRIEFLY, self.stop))
        {
            Err(Trouble::Unfit) => return Ok(()),
            answer => answer?,
        };
        if answer.is_none() && self.has_reference {
            self.unanswered += 1;
        } else {
            self.reaches = self.widened(&input).0;
            self.tests.push(Test { name, input, answer });
        }
        Ok(())
    }

    /// Each test, with the name of its files.
    pub fn named(&self) -> impl Iterator<Item = (String, &Test)> {
        (1..).zip(&self.tests).map(|(number, test)| (format!("{number:03}-{}", test.name), test))
    }

    pub fn each_file(&self, take: FileSink<'_>) -> Result<(), Trouble> {
        self.named().try_for_each(|(name, test)| {
            take(&format!("{name}.in"), test.input.bytes())?;
            test.answer.iter().try_for_each(|answer| take(&format!("{name}.ans"), answer))
        })
    }

    /// Such as `n = 200000`.
    pub fn missed_bounds(&self) -> impl Iterator<Item = String> {
        self.reaches.iter().flat_map(Reach::missed)
    }
}
