//! The examples, cut into lines and tokens.

use std::ops::Range;

/// The lines of all examples, one after another.
pub struct Examples<'t> {
    tokens: Vec<&'t str>,
    /// Where each line's tokens end.
    ends: Vec<usize>,
    pub examples: Vec<Example>,
}

pub struct Example {
    /// Without the empty lines at its end.
    pub lines: Range<usize>,
    /// With some, since an empty array is an empty line.
    pub padded_end: usize,
}

impl<'t> Examples<'t> {
    pub fn new(texts: &[&'t str]) -> Self {
        const PADDING: usize = 3;
        let mut all = Self { tokens: Vec::new(), ends: Vec::new(), examples: Vec::new() };
        for text in texts {
            let start = all.ends.len();
            for line in text.trim_ascii_end().lines().chain([""; PADDING]) {
                all.tokens.extend(line.split_ascii_whitespace());
                all.ends.push(all.tokens.len());
            }
            let padded_end = all.ends.len();
            all.examples.push(Example { lines: start..padded_end - PADDING, padded_end });
        }
        all
    }

    pub fn line(&self, index: usize) -> &[&'t str] {
        &self.tokens[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }
}

/// The value of a token that is an integer as a judge would write it.
pub fn integer(token: &str) -> Option<i64> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let is_plain = token == "0" || digits.starts_with(|c: char| matches!(c, '1'..='9'));
    if is_plain { token.parse().ok() } else { None }
}
