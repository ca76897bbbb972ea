//! The examples, cut into lines and tokens.

use std::ops::Range;

/// The lines of all examples, one after another.
pub struct Examples<'t> {
    tokens: Vec<&'t str>,
    /// Where each line's tokens end.
    ends: Vec<usize>,
    pub examples: Vec<Example>,
    /// The words of a last line that ends a list of data sets. If there are any, that line is left
    /// out, and a first one stands for the count that the examples lack.
    pub closing_line: Vec<&'t str>,
}

pub struct Example {
    /// Without the empty lines at its end.
    pub lines: Range<usize>,
    /// With some, since an empty array is an empty line.
    pub padded_end: usize,
}

impl<'t> Examples<'t> {
    pub fn new(texts: &[&'t str]) -> Self {
        Self::with_closing_line(texts, Vec::new())
    }

    /// `None` unless all end with one line that looks as if it closed a list.
    pub fn closed(texts: &[&'t str]) -> Option<Self> {
        let parts: Vec<_> = texts
            .iter()
            .map(|text| text.trim_ascii_end().rsplit_once('\n'))
            .collect::<Option<_>>()?;
        let words = |line: &'t str| line.split_ascii_whitespace().collect::<Vec<_>>();
        let closing_line = words(parts.first()?.1);
        let closes =
            |word: &&str| ["0", "-1", "#", "*", ".", "end"].contains(&word.to_lowercase().as_str());
        let is_closed = closing_line.iter().all(closes)
            && parts.iter().all(|(_, last)| words(last) == closing_line);
        is_closed.then(|| {
            Self::with_closing_line(
                &parts.iter().map(|(body, _)| *body).collect::<Vec<_>>(),
                closing_line,
            )
        })
    }

    fn with_closing_line(texts: &[&'t str], closing_line: Vec<&'t str>) -> Self {
        const PADDING: usize = 3;
        // Being negative, it is taken to count nothing else.
        let header = (!closing_line.is_empty()).then_some("-1");
        let mut all =
            Self { tokens: Vec::new(), ends: Vec::new(), examples: Vec::new(), closing_line };
        for text in texts {
            let start = all.ends.len();
            for line in header.into_iter().chain(text.trim_ascii_end().lines()).chain([""; PADDING])
            {
                all.tokens.extend(line.split_ascii_whitespace());
                all.ends.push(all.tokens.len());
            }
            let padded_end = all.ends.len();
            all.examples.push(Example { lines: start..padded_end - PADDING, padded_end });
        }
        all
    }

    pub fn is_closed(&self) -> bool {
        !self.closing_line.is_empty()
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
