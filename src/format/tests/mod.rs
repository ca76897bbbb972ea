mod generating;
mod guessing;
mod mistakes;
mod properties;
mod random_formats;
mod reading;
mod shrinking;

use super::shrink::{Bench, Occasion, PASSES, Shrinker, compare_spelling};
use super::{Format, Generable, Recipe, Rigour, Table};
use crate::basics::choices::Choices;

pub fn generable(source: &str) -> Generable {
    Format::parse(source).and_then(Format::generable).unwrap_or_else(|error| panic!("{error}"))
}

pub fn text_of(format: &Format, input: &Table) -> String {
    String::from_utf8(format.print(input)).unwrap()
}

/// The integers on each line.
fn numbers(text: &str) -> Vec<Vec<i64>> {
    text.lines()
        .map(|line| line.split_whitespace().map(|word| word.parse().unwrap()).collect())
        .collect()
}

/// Inputs of every family in turn.
pub fn inputs(format: &Generable, size: usize, count: usize) -> impl Iterator<Item = Table> {
    let (families, mut choices) = (format.families(), Choices::seeded(size as u64, 0));
    (0..count).map(move |index| {
        format.generate(&Recipe::new(families[index % families.len()], size, choices.seed()))
    })
}

/// Stands in for the engine, with a function for a program. Every candidate must be valid.
pub struct Predicate<'a> {
    format: &'a Format,
    fails: &'a dyn Fn(&str) -> bool,
    pub best: String,
    pub runs: usize,
    max_runs: usize,
    pub is_smallest: bool,
}

impl Bench for Predicate<'_> {
    fn first(&mut self, inputs: &mut dyn Iterator<Item = Table>) -> Option<Table> {
        let length = |text: &str| (text.split_whitespace().count(), text.len());
        for input in inputs {
            let text = text_of(self.format, &input);
            let read = self.format.read(text.as_bytes(), Rigour::Strict);
            assert_eq!(read.ok().as_ref(), Some(&input), "{}\n{text}", self.format.source());
            let spelling = compare_spelling(text.as_bytes(), self.best.as_bytes());
            if length(&text).cmp(&length(&self.best)).then(spelling).is_lt() {
                self.runs += 1;
                if self.is_over() {
                    break;
                } else if (self.fails)(&text) {
                    self.best = text;
                    return Some(input);
                }
            }
        }
        None
    }

    fn is_over(&self) -> bool {
        self.runs > self.max_runs
    }

    fn spare_runs(&self) -> usize {
        self.max_runs / 6
    }

    fn declare_smallest(&mut self) {
        self.is_smallest = true;
    }
}

/// Shrinks `input`, which `fails`, with the passes in the engine's order of occasions.
pub fn shrink<'a>(
    format: &'a Generable,
    input: Table,
    max_runs: usize,
    fails: &'a dyn Fn(&str) -> bool,
) -> Predicate<'a> {
    let best = text_of(format, &input);
    assert!(fails(&best), "{best}");
    let mut bench = Predicate { format, fails, best, runs: 0, max_runs, is_smallest: false };
    let mut shrinker = Shrinker { format, bench: &mut bench, best: input, origin: None };
    let mut run = |occasion| {
        let before = shrinker.best.clone();
        PASSES
            .iter()
            .filter(|pass| pass.occasion == occasion)
            .for_each(|pass| (pass.run)(&mut shrinker));
        shrinker.best != before
    };
    while run(Occasion::Always) || run(Occasion::WhenStuck) {}
    run(Occasion::AtLast);
    bench
}
