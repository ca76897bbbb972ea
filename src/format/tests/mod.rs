mod generating;
mod guessing;
mod hacks;
mod histories;
mod mistakes;
mod properties;
pub mod random_formats;
mod reading;
mod shapes;

use super::generate::families;
use super::{Format, Generable, Recipe, Table};
use crate::basics::choices::Choices;

pub fn generable(source: &str) -> Generable {
    Format::parse(source).and_then(Format::generable).unwrap_or_else(|error| panic!("{error}"))
}

pub fn text_of(format: &Format, input: &Table) -> String {
    String::from_utf8(format.print(input)).unwrap()
}

/// `count` inputs of a `size`, as texts.
fn texts(source: &str, size: usize, count: usize) -> Vec<String> {
    let format = generable(source);
    inputs(&format, size, count).map(|input| text_of(&format, &input)).collect()
}

/// The integers on each line.
pub fn numbers(text: &str) -> Vec<Vec<i64>> {
    text.lines()
        .map(|line| line.split_whitespace().map(|word| word.parse().unwrap()).collect())
        .collect()
}

/// Inputs of every family in turn.
pub fn inputs(format: &Generable, size: usize, count: usize) -> impl Iterator<Item = Table> {
    let (families, mut choices) = (families(format), Choices::seeded(size as u64, 0));
    (0..count).map(move |index| {
        format.generate(&Recipe::new(families[index % families.len()], size, choices.seed()))
    })
}
