//! `balanced`, for strings of brackets.

use super::{Breach, Implied, Keeper, RowValue, Rule};
use crate::format::env::Env;
use crate::format::expr::{Expr, Op};
use crate::format::model::Variable;
use crate::format::span::Int;
use crate::format::syntax::Mistake;
use crate::format::syntax::tree::{Domain, Group};

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

pub struct Balanced;

impl Rule for Balanced {
    fn word(&self) -> &'static str {
        "balanced"
    }

    fn home(&self) -> &'static str {
        "after a string of brackets"
    }

    fn admit(&self, group: &Group) -> Result<(), Mistake> {
        let letters = match &group.domain {
            Domain::Letters { alphabet, length: Some(_) } => alphabet.as_slice(),
            _ => &[],
        };
        let closers: Vec<_> = letters.iter().copied().filter_map(closer_of).collect();
        if closers.is_empty() || letters.iter().copied().filter(|&c| is_closer(c)).ne(closers) {
            let mistake = group.place.mistake("`balanced` needs a string of brackets, in pairs");
            return Err(mistake.advising("write `s:[()]{n} balanced`"));
        }
        // In an array, it is the whole strings that are distinct.
        if group.rules.has_order() || (group.rules.forbid_repeats() && !group.has_array()) {
            let mistake = group.place.mistake("a balanced string can have no other rule");
            return Err(mistake.advising("remove the other word"));
        }
        Ok(())
    }

    fn demand(&self, variable: &Variable, rows: &Expr, _: Option<&Expr>) -> Option<Implied> {
        variable.spelling.letters().iter().copied().all(is_bracket).then(|| Implied {
            test: rows.clone().with(Op::Remainder, 2).with(Op::Equal, 0),
            reason: "balanced brackets have an even length".to_owned(),
        })
    }

    fn check(&self, variable: &Variable, cells: &[RowValue], _: &Env<'_>) -> Result<(), Breach> {
        let letters = variable.spelling.letters();
        let text: Vec<_> = cells.iter().map(|cell| letters[cell.value as usize]).collect();
        let Some(index) = unmatched(&text) else { return Ok(()) };
        let fault = if is_closer(text[index]) { "closes nothing" } else { "is never closed" };
        let why = format!("which {fault}, but {} must be balanced", variable.name);
        Err(cells[index].breach(variable, &why))
    }

    fn keeper<'f>(&self, variable: &'f Variable, _: &Env<'_>) -> Option<Box<dyn Keeper + 'f>> {
        Some(Box::new(BracketKeeper { letters: variable.spelling.letters(), owed: Vec::new() }))
    }
}

struct BracketKeeper<'f> {
    letters: &'f [char],
    /// The closing brackets that must still come, as values. The last is the next.
    owed: Vec<Int>,
}

impl Keeper for BracketKeeper<'_> {
    fn first_from(&mut self, value: Int, later: Int) -> Int {
        let depth = self.owed.len() as Int;
        let fits = |&value: &Int| match self.letters[value as usize] {
            letter if is_closer(letter) => self.owed.last() == Some(&value),
            letter if is_bracket(letter) => depth < later,
            _ => depth <= later,
        };
        let end = self.letters.len() as Int;
        (value..end).find(fits).unwrap_or(end)
    }

    fn instead_of(&self, _: Int) -> Int {
        self.owed.last().copied().unwrap_or(0)
    }

    fn record(&mut self, value: Int) {
        let letter = self.letters[value as usize];
        if let Some(closer) = closer_of(letter) {
            self.owed.push(self.letters.partition_point(|&other| other < closer) as Int);
        } else if is_closer(letter) {
            self.owed.pop();
        }
    }

    fn undo(&mut self, value: Int) {
        let letter = self.letters[value as usize];
        if is_closer(letter) {
            self.owed.push(value);
        } else if is_bracket(letter) {
            self.owed.pop();
        }
    }
}

/// Whether `word` has brackets alone, and all of them match.
pub fn is_balanced(word: &str) -> bool {
    word.chars().all(is_bracket) && unmatched(&word.chars().collect::<Vec<_>>()).is_none()
}

/// The first bracket that closes nothing, or else the first that is never closed.
fn unmatched(text: &[char]) -> Option<usize> {
    let mut open = Vec::new();
    for (index, &letter) in text.iter().enumerate() {
        if is_closer(letter) {
            if open.pop().and_then(|opener| closer_of(text[opener])) != Some(letter) {
                return Some(index);
            }
        } else if is_bracket(letter) {
            open.push(index);
        }
    }
    open.first().copied()
}

/// The bracket that closes `letter`, if that opens one.
fn closer_of(letter: char) -> Option<char> {
    BRACKETS.iter().find(|[opener, _]| *opener == letter).map(|&[_, closer]| closer)
}

fn is_closer(letter: char) -> bool {
    BRACKETS.iter().any(|[_, closer]| *closer == letter)
}

fn is_bracket(letter: char) -> bool {
    BRACKETS.as_flattened().contains(&letter)
}
