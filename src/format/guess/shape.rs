//! Explaining how many tokens some lines have, and what that explanation costs.
//!
//! Costs are in tenths of a token's worth of format. The cheapest explanation is believed.

use std::collections::BTreeMap;

use super::lines::{Examples, integer};
use super::structure::{Counter, Instance};
use crate::format::graph::{Edge, all_pairs};

pub type Cost = u32;

/// A longer line is an array, whatever counts it.
pub const MAX_FIELDS: usize = 8;
const FIELD: Cost = 10;
/// For a count that counts something else already.
pub const REUSE: Cost = 4;
const MAX_TAGS: usize = 8;

/// A line, and the instance that it belongs to.
#[derive(Clone, Copy)]
pub struct ExampleLine<'a, 't> {
    pub instance: usize,
    /// Its place in its run, from 0.
    pub index: usize,
    pub tokens: &'a [&'t str],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineShape {
    /// So many single values, and perhaps an array after them.
    Plain { fields: usize, array: Option<Length> },
    /// The first token says what the rest is like.
    Tagged(Vec<(String, LineShape)>),
    /// A line with an array, and after that a word or a closing number.
    Tailed(Box<LineShape>),
}

impl LineShape {
    /// Without its tail.
    pub fn body(&self) -> &Self {
        if let Self::Tailed(body) = self { body } else { self }
    }
}

impl ExampleLine<'_, '_> {
    pub fn without_tail(&self) -> Self {
        Self { tokens: &self.tokens[..self.tokens.len() - 1], ..*self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Counted(Counter),
    /// By this field of the same line.
    Own(usize),
    /// As in a triangle: the line's number in its run and this much, or a count less that number.
    Rising(i64),
    Falling(Counter),
    Constant(usize),
    Unexplained,
}

/// What an explanation may draw on.
pub struct Explainer<'a, 't> {
    pub lines: &'a Examples<'t>,
    pub instances: &'a [Instance],
    /// Each with the cost of using it.
    pub counts: &'a [(Counter, Cost)],
    /// Whether the lines are a run, and not one line of each instance.
    pub is_run: bool,
    /// What counts the run.
    pub own_count: Option<Counter>,
}

impl Explainer<'_, '_> {
    /// The cheapest count that is the `length` of every row.
    pub fn count_for<'a, 't: 'a>(
        &self,
        rows: &[ExampleLine<'a, 't>],
        length: impl Fn(&ExampleLine<'a, 't>) -> Option<usize>,
    ) -> Option<(Counter, Cost)> {
        let fits = |(count, _): &&(Counter, Cost)| {
            rows.iter().all(|row| {
                length(row).is_some_and(|len| {
                    count.value(self.lines, &self.instances[row.instance]) == Some(len)
                })
            })
        };
        self.counts.iter().filter(fits).min_by_key(|(_, cost)| *cost).copied()
    }

    pub fn explain(&self, rows: &[ExampleLine<'_, '_>]) -> (LineShape, Cost) {
        let plain = self.plain(rows);
        let tagged = self.is_run.then(|| self.tagged(rows)).flatten();
        // After `1 x` and `2 l r`, the first token is a kind of query, which only looks like a count.
        let looks_counted = plain.0 == LineShape::Plain { fields: 1, array: Some(Length::Own(0)) }
            && rows.iter().all(|row| (2..=4).contains(&row.tokens.len()));
        let tagged =
            tagged.map(|(shape, cost)| (shape, if looks_counted { plain.1 } else { cost }));
        let others = tagged.filter(|(_, cost)| looks_counted || *cost < plain.1);
        let best = others.unwrap_or(plain);
        self.tailed(rows).filter(|(_, cost)| *cost < best.1).unwrap_or(best)
    }

    fn tailed(&self, rows: &[ExampleLine<'_, '_>]) -> Option<(LineShape, Cost)> {
        let first_tail = *rows.first()?.tokens.last()?;
        let is_tail = |row: &ExampleLine<'_, '_>| {
            let Some((&tail, body)) = row.tokens.split_last() else { return false };
            let is_word = |token: &str| !token.bytes().any(|byte| byte.is_ascii_digit());
            let closes = tail == first_tail && ["0", "-1"].contains(&tail) && !body.contains(&tail);
            (closes || (is_word(tail) && is_word(first_tail)))
                && !body.iter().any(|token| is_word(token))
        };
        if !rows.iter().all(is_tail) || rows.iter().all(|row| row.tokens.len() < 3) {
            return None;
        }
        let (body, cost) =
            self.plain(&rows.iter().map(ExampleLine::without_tail).collect::<Vec<_>>());
        let LineShape::Plain { array: Some(length), .. } = body else { return None };
        // The tail shows where a list ends that nothing counts.
        let cost = if length == Length::Unexplained { 6 * FIELD } else { cost + FIELD };
        Some((LineShape::Tailed(Box::new(body)), cost))
    }

    /// The length of `rows` after so many `fields`, if it goes up or down by one with each line.
    fn slope(&self, rows: &[ExampleLine<'_, '_>], fields: usize) -> Option<Length> {
        let excess =
            |row: &ExampleLine<'_, '_>| (row.tokens.len() - fields) as i64 - row.index as i64 - 1;
        let first = excess(rows.first()?);
        if (-1..=1).contains(&first) && rows.iter().all(|row| excess(row) == first) {
            return Some(Length::Rising(first));
        }
        let (count, _) =
            self.count_for(rows, |row| Some(row.tokens.len() - fields + row.index + 1))?;
        Some(Length::Falling(count))
    }

    fn plain(&self, rows: &[ExampleLine<'_, '_>]) -> (LineShape, Cost) {
        let lengths = || rows.iter().map(|row| row.tokens.len());
        let least = lengths().min().unwrap_or(0);
        let most = lengths().max().unwrap_or(0);
        let shape = |fields, array| LineShape::Plain { fields, array };
        let mut options =
            vec![(shape(0, Some(Length::Unexplained)), 150 + FIELD * rows.len().min(30) as Cost)];
        match (least == most, most) {
            (true, 1..=MAX_FIELDS) => {
                options.push((shape(most, None), self.cost_of_fields(rows, most)))
            }
            (true, _) => options.push((shape(0, Some(Length::Constant(most))), 6 * FIELD)),
            _ => {}
        }
        // Two or three tokens equal some earlier number by chance.
        let is_weak = least == most && most <= 3 && !is_symmetric(rows);
        for fields in 0..=least.min(3) {
            let (rest, head) = (
                |row: &ExampleLine<'_, '_>| Some(row.tokens.len() - fields),
                self.cost_of_fields(rows, fields),
            );
            let is_mixed = |row: &ExampleLine<'_, '_>| {
                is_mixed(row.tokens[fields..].iter().copied().take(MAX_FIELDS))
            };
            let array = head + 5 + 3 * FIELD * Cost::from(rows.iter().any(is_mixed));
            // A width that is n+1 for only one n is more likely a constant, and so are the two
            // ends of each of n-1 edges.
            let is_chance = |count: Counter| {
                self.own_count.is_some_and(|own| {
                    let is_plain = (fields, count.factor, count.offset) == (0, 1, 0);
                    (least == most && count.field == own.field && !is_plain)
                        || (is_weak && own.offset != 0)
                })
            };
            if let Some((count, cost)) = self.count_for(rows, rest)
                && !is_chance(count)
            {
                let is_doubtful = is_weak && (self.is_run || fields > 0) && cost >= REUSE;
                let doubt = if is_doubtful { cost * 8 } else { cost };
                options.push((
                    shape(fields, Some(Length::Counted(count))),
                    array + doubt + FIELD * fields as Cost,
                ));
            }
            if self.is_run
                && least < most
                && let Some(length) = self.slope(rows, fields)
            {
                options.push((shape(fields, Some(length)), array + 20 + FIELD * fields as Cost));
            }
            let counts_rest = |&field: &usize| {
                rows.iter().all(|row| integer(row.tokens[field]) == rest(row).map(|len| len as i64))
            };
            if let Some(field) = (0..fields).rfind(counts_rest) {
                options.push((shape(fields, Some(Length::Own(field))), array + 18));
            }
        }
        options.into_iter().min_by_key(|(_, cost)| *cost).expect("one option always applies")
    }

    /// A string whose length is counted is cheap, and a field that is now a number and now a word dear.
    fn cost_of_fields(&self, rows: &[ExampleLine<'_, '_>], fields: usize) -> Cost {
        let cost = |field: usize| {
            let is_word = |row: &ExampleLine<'_, '_>| integer(row.tokens[field]).is_none();
            let length = |row: &ExampleLine<'_, '_>| Some(row.tokens[field].chars().count());
            match rows.iter().any(is_word).then(|| self.count_for(rows, length)) {
                Some(Some((_, cost))) => 2 + cost.min(FIELD),
                Some(None) if is_mixed(rows.iter().map(|row| row.tokens[field])) => 4 * FIELD,
                _ => FIELD,
            }
        };
        (0..fields).map(cost).sum()
    }

    fn tagged(&self, rows: &[ExampleLine<'_, '_>]) -> Option<(LineShape, Cost)> {
        let mut cost = FIELD;
        let mut branches = Vec::new();
        for (tag, rows) in by_tag(rows)? {
            let (shape, own) = match rows.iter().all(|row| row.tokens.is_empty()) {
                true => (LineShape::Plain { fields: 0, array: None }, 0),
                false => self.plain(&rows),
            };
            cost += 5 + own;
            branches.push((tag.to_owned(), shape));
        }
        // Kinds of query are numbered without gaps.
        let highest = branches.iter().filter_map(|(tag, _)| integer(tag)).max().unwrap_or(0);
        cost += 15 * (highest as Cost).saturating_sub(branches.len() as Cost);
        Some((LineShape::Tagged(branches), cost))
    }
}

/// The rows without their first tokens, if those are a few words or small numbers.
pub fn by_tag<'a, 't>(
    rows: &[ExampleLine<'a, 't>],
) -> Option<BTreeMap<&'t str, Vec<ExampleLine<'a, 't>>>> {
    let mut tagged = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        let (&tag, tokens) = row.tokens.split_first()?;
        let is_tag = integer(tag).map_or(tag.len() <= 12 && !tag.contains('"'), |number| {
            (0..=MAX_TAGS as i64).contains(&number)
        });
        tagged.entry(tag).or_default().push(ExampleLine { tokens, ..*row });
        (is_tag && tagged.len() <= MAX_TAGS).then_some(())?;
    }
    (tagged.len() > 1 && !is_mixed(tagged.keys().copied())).then_some(tagged)
}

/// Whether the rows of each instance are a matrix that equals its transpose.
fn is_symmetric(rows: &[ExampleLine<'_, '_>]) -> bool {
    rows.chunk_by(|a, b| a.instance == b.instance).all(|matrix| {
        let side = matrix.len();
        side > 2
            && matrix.iter().all(|row| row.tokens.len() == side)
            && all_pairs(side)
                .all(|Edge { from, to }| matrix[from].tokens[to] == matrix[to].tokens[from])
    })
}

/// Whether there are both numbers and words.
fn is_mixed<'t>(tokens: impl Iterator<Item = &'t str>) -> bool {
    let mut are_numeric = tokens.map(|token| token.bytes().any(|byte| byte.is_ascii_digit()));
    are_numeric.next().is_some_and(|first| are_numeric.any(|other| other != first))
}
