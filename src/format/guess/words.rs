//! Telling numbers from words and strings, and writing down the latter.

use std::collections::BTreeSet;

use super::column::Column;
use super::names::Role;
use super::shape::{Context, Row};
use super::structure::{Count, Step, Structure};
use super::writer::{Position, Writer};

impl Writer<'_, '_> {
    /// Writes one variable, or an array of `length`, and gives its name.
    pub fn variable(
        &mut self,
        column: &Column<&str>,
        position: Position,
        length: Option<&str>,
    ) -> String {
        let counted = self.counted_length(column);
        let is_count = matches!(position, Position::Single(field) if self.sizes.contains(&field));
        match column.numbers() {
            Some((numbers, decimals))
                if is_count || decimals > 0 || !self.is_digit_string(column, counted, position) =>
            {
                self.number(&numbers, decimals, position, length)
            }
            // An array that is empty in every example.
            None if column.longest() == 0 => {
                self.number(&Column { groups: Vec::new() }, 0, position, length)
            }
            _ => self.text(column, counted, position, length),
        }
    }

    fn counted_length(&self, column: &Column<&str>) -> Option<Count> {
        let Structure { steps, instances, .. } = self.structure;
        let is_known = |count: &Count| {
            self.scalar(count.field).is_some()
                && self.structure.tests.is_none_or(|tests| tests.field != count.field)
        };
        let mut counts = self.structure.counts(self.lines, None);
        counts.retain(|(count, _)| is_known(count));
        // What counts something already is the less likely, as in a square grid after `3 3`.
        for (count, cost) in &mut counts {
            *cost +=
                if self.scalar(count.field).is_some_and(|scalar| scalar.is_count) { 5 } else { 0 };
        }
        let groups = column.groups.iter();
        let rows: Vec<_> = groups
            .flat_map(|group| {
                group.values.chunks(1).map(|tokens| Row { instance: group.instance, tokens })
            })
            .collect();
        let context = Context {
            lines: self.lines,
            instances,
            counts: &counts,
            is_run: steps[self.step] != Step::Single,
        };
        let (count, _) = context.count_for(&rows, |row| Some(row.tokens[0].chars().count()))?;
        let longest = column.values().map(str::len).max()?;
        (longest > if (count.factor, count.offset) == (1, 0) { 1 } else { 3 }).then_some(count)
    }

    /// Whether tokens that could be numbers are strings of digits.
    fn is_digit_string(
        &self,
        column: &Column<&str>,
        counted: Option<Count>,
        position: Position,
    ) -> bool {
        let (longest, is_binary) = (
            column.values().map(str::len).max().unwrap_or(0),
            column.alphabet().is_subset(&['0', '1'].into()),
        );
        let is_beside = |count: Count| matches!(position, Position::Single(field) if field.step == count.field.step);
        let is_round = |token: &str| token.trim_end_matches('0') == "1";
        match counted.filter(|_| position != Position::InArray) {
            Some(count) if !is_beside(count) => {
                is_binary || longest > 4 || column.values().count() > 5
            }
            _ => is_binary && longest > 4 && !column.values().all(is_round),
        }
    }

    fn text(
        &mut self,
        column: &Column<&str>,
        counted: Option<Count>,
        position: Position,
        length: Option<&str>,
    ) -> String {
        const MAX_WORDS: usize = 6;
        let is_word =
            |word: &&str| word.len() <= 12 && !word.contains([',', '}', '"', '\'', '“', '”', '−']);
        // A few words that keep coming back are all that there are.
        let words = column.few(MAX_WORDS).filter(|words| {
            counted.is_none()
                && words.iter().all(is_word)
                && column.values().count() >= 3 * words.len()
        });
        let words: Option<Vec<_>> = words.map(|words| words.into_iter().collect());
        if let (Some([literal]), None) = (words.as_deref(), length) {
            self.out.text(format!("\"{literal}\""));
            return String::new();
        }
        let name = self.names.fresh(if length.is_some() { Role::Array } else { Role::Text });
        self.out.text(length.map_or(format!("{name}:"), |length| format!("{name}[{length}]:")));
        if let Some(words) = words {
            self.out.text(format!("{{{}}}", words.join(",")));
            return name;
        }
        let alphabet = column.alphabet();
        self.out.property(class(&alphabet), class(&widened(&alphabet)));
        let lengths = || {
            column.groups.iter().flat_map(|group| &group.values).map(|token| token.chars().count())
        };
        let is_fixed = lengths().min() == lengths().max()
            && (column.values().count() > 3 || lengths().max() == Some(1));
        match (counted, lengths().max()) {
            (None, Some(1)) => return name,
            (Some(count), _) => {
                let count = self.count(count);
                self.out.text(format!("{{{count}}}"));
            }
            // A generator's fixed length may be the statement's, or only its author's choice.
            (None, Some(len))
                if is_fixed && matches!(self.structure.steps[self.step], Step::Constant(_)) =>
            {
                self.out.text(format!("{{{len}}}"))
            }
            _ => {
                self.out.text("{");
                self.hidden_length(&format!("|{name}|"), lengths());
                self.out.text("}");
            }
        }
        if column.is_balanced() {
            self.out.property(" balanced", "");
        } else if position == Position::InArray && column.is_distinct() {
            self.out.property(" distinct", "");
        }
        let is_grid = matches!(position, Position::InRun { .. }) && counted.is_some();
        if is_grid || column.values().map(str::len).sum::<usize>() > 10 {
            self.count_marks(&name, column, &alphabet);
        }
        if is_grid && alphabet.len() > 1 && !alphabet.iter().all(char::is_ascii_lowercase) {
            self.keep_corners(&name, column);
        } else if matches!(position, Position::Single(_))
            && alphabet.contains(&'0')
            && alphabet.len() > 2
            && !column.values().any(|token| token.starts_with('0'))
        {
            self.conditions.push(format!("first({name})!=\"0\""));
        }
        name
    }

    /// A way through a grid often starts at its first cell and ends at its last, which are free.
    fn keep_corners(&mut self, name: &str, column: &Column<&str>) {
        let is_evident = column.groups.len() > 5;
        let firsts = column.groups.iter().filter_map(|group| group.values.first()?.chars().next());
        let lasts = column.groups.iter().filter_map(|group| group.values.last()?.chars().last());
        for (end, letters) in [("first", BTreeSet::from_iter(firsts)), ("last", lasts.collect())] {
            if let [letter] = Vec::from_iter(letters)[..]
                && (letter == '.' || is_evident && letter != '"')
            {
                self.conditions.push(format!("{end}({name})==\"{letter}\""));
            }
        }
    }

    /// Keeps the number of each letter that is rare and always as frequent, such as a maze's start.
    fn count_marks(&mut self, name: &str, column: &Column<&str>, alphabet: &BTreeSet<char>) {
        const SMALL_ALPHABET: usize = 8;
        let is_evident = self.structure.instances.len() > 5;
        let may_mark = |letter: &&char| {
            **letter != '"'
                && alphabet.len() <= SMALL_ALPHABET
                && (is_evident
                    || !(letter.is_lowercase() || letter.is_numeric() || ".#()".contains(**letter)))
        };
        for &letter in alphabet.iter().filter(may_mark).filter(|_| alphabet.len() > 1) {
            if let Some(count) =
                column.fixed_count(letter).filter(|&count| count == 1 || (is_evident && count == 2))
            {
                self.conditions.push(format!("count({name},\"{letter}\")=={count}"));
            }
        }
    }
}

const FAMILIES: [std::ops::RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];

/// With all the letters of each kind that it has several of.
fn widened(alphabet: &BTreeSet<char>) -> BTreeSet<char> {
    let present =
        FAMILIES.into_iter().filter(|family| alphabet.iter().any(|letter| family.contains(letter)));
    present.flatten().chain(alphabet.iter().copied()).collect()
}

/// Such as `[#.a-z]`.
fn class(alphabet: &BTreeSet<char>) -> String {
    let letters: Vec<_> = alphabet.iter().copied().collect();
    let runs = letters.chunk_by(|&a, &b| {
        a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && a as u32 + 1 == b as u32
    });
    let run = |run: &[char]| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => run
            .iter()
            .map(
                |&letter| {
                    if "[]\\".contains(letter) { format!("\\{letter}") } else { letter.into() }
                },
            )
            .collect(),
    };
    // A dash is itself only at an end.
    let (dash, others): (Vec<_>, Vec<_>) =
        runs.map(run).partition(|run: &String| run == "-" || run == "–");
    format!("[{}{}]", others.concat(), dash.concat())
}
