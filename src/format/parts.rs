//! Splitting an input of several tests into inputs of fewer, and packing many into one.

use std::fmt;

use super::build::fit;
use super::expr::Expr;
use super::facts::{Facts, facts};
use super::generate::{Generable, MIXED, Recipe, families};
use super::model::{Format, ROOT};
use super::table::Table;
use crate::basics::choices::Choices;

/// Some of an input's tests, as an input of their own.
pub struct Portion {
    /// How many tests came before them.
    pub skipped: usize,
    pub input: Table,
}

/// Up to `most` parts that have each test once, in order. There are none unless the input
/// has several tests and every part is valid.
pub fn parts(format: &Format, input: &Table, most: usize) -> Vec<Portion> {
    let (Some(tests), Some(count)) = (format.tests(), format.test_count()) else {
        return Vec::new();
    };
    let is_about_others = |expr: &Expr| {
        expr.has(|part| *part == Expr::Index(tests) || *part == Expr::Variable(count))
    };
    let Some(all) = format.tables(tests, input).pop() else { return Vec::new() };
    let are_tied = format[tests].has_distinct_rows
        || !format[ROOT].owned_collections.is_empty()
        || !format[tests].remembered.is_empty()
        || format.variables.iter().any(|v| {
            is_about_others(&v.low.expr)
                || is_about_others(&v.high.expr)
                || (v.site.scope == tests && !v.rules.is_empty())
        });
    if all.rows < 2 || are_tied {
        return Vec::new();
    }
    let parts = most.min(all.rows);
    let part = |number: usize| {
        let rows = number * all.rows / parts..(number + 1) * all.rows / parts;
        let mut draft = input.clone();
        draft.columns[0][0] = rows.len() as i64;
        draft.nested[format[tests].slot][0].select(&rows.clone().collect::<Vec<_>>());
        fit(format, &draft)
            .filter(|fitted| *fitted == draft)
            .map(|input| Portion { skipped: rows.start, input })
    };
    (0..parts).map(part).collect::<Option<_>>().unwrap_or_default()
}

/// An input of many small tests, each of a family of its own. It displays as its case id.
#[derive(Clone, Copy, Debug)]
pub struct Pack {
    pub tests: usize,
    /// Of each test.
    pub size: usize,
    pub seed: u64,
}

impl Pack {
    pub fn of_id(id: &str) -> Option<Self> {
        let [tests, size, seed] = id.strip_prefix("packed-")?.split('-').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let count = |text: &str| text.parse::<u8>().ok().map(usize::from);
        Some(Self { tests: count(tests)?, size: count(size)?, seed: seed.parse().ok()? })
    }

    /// The input, and the facts of its largest tests, since those decide what can answer it.
    pub fn generate(self, format: &Generable) -> (Table, Facts) {
        let mut choices = Choices::seeded(self.seed, 0);
        let mut families = families(format);
        families.retain(|family| !family.needs_room());
        let mut largest = Facts::default();
        let mut next = || {
            let family = if choices.coin() { MIXED } else { choices.pick(&families) };
            let input = format.generate(&Recipe::new(family, self.size, choices.seed()));
            let Facts { size, digits } = facts(format, &input);
            largest = Facts { size: largest.size.max(size), digits: largest.digits.max(digits) };
            input
        };
        let first = next();
        let Some(slot) = format.tests().map(|tests| format[tests].slot) else {
            return (first, largest);
        };
        let mut draft = first.clone();
        for _ in 1..self.tests {
            if draft.nested[slot][0].rows < self.tests {
                draft.nested[slot][0].append(next().nested[slot].remove(0));
            }
        }
        draft.columns[0][0] = draft.nested[slot][0].rows.min(self.tests) as i64;
        (fit(format, &draft).unwrap_or(first), largest)
    }
}

impl fmt::Display for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "packed-{}-{}-{}", self.tests, self.size, self.seed)
    }
}
