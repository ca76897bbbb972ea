//! Mistakes in a format, and pointing at them.

use std::fmt;

use crate::basics::text::printable;

/// A range of bytes in a format's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub start: usize,
    pub end: usize,
}

impl Place {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.start) }
    }

    pub fn mistake(self, cause: impl Into<String>) -> Mistake {
        Mistake { place: self, cause: cause.into(), advice: None }
    }
}

#[derive(Debug)]
pub struct Mistake {
    place: Place,
    cause: String,
    advice: Option<String>,
}

impl Mistake {
    pub fn advising(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    pub fn in_source(self, source: &str) -> FormatError {
        /// Of a longer line, only this many characters on each side are shown.
        const CONTEXT: usize = 50;
        let Self { place: Place { start, end }, cause, advice } = self;
        let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = source[start..].find('\n').map_or(source.len(), |at| start + at);
        let shown = |text: &str| printable(text).replace('\t', " ");
        let before: Vec<char> = shown(&source[line_start..start]).chars().collect();
        let before: String = match before.len().checked_sub(CONTEXT) {
            Some(hidden @ 1..) => ['…'].iter().chain(&before[hidden..]).collect(),
            _ => before.iter().collect(),
        };
        let rest: String = shown(&source[start..line_end]).chars().take(CONTEXT).collect();
        let width = shown(&source[start..end.min(line_end)]).chars().count().clamp(1, CONTEXT);
        let indent = " ".repeat(before.chars().count());
        FormatError {
            line: source[..start].matches('\n').count() + 1,
            column: source[line_start..start].chars().count() + 1,
            excerpt: format!("  {before}{rest}\n  {indent}{}", "^".repeat(width)),
            cause,
            advice,
        }
    }
}

/// Why a text is no format, or describes no input. It displays with the place marked.
#[derive(Debug)]
pub struct FormatError {
    line: usize,
    column: usize,
    excerpt: String,
    cause: String,
    advice: Option<String>,
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, excerpt, cause, advice } = self;
        write!(f, "line {line}, column {column}: {cause}\n{excerpt}")?;
        advice.iter().try_for_each(|advice| write!(f, "\nhelp: {advice}"))
    }
}

impl std::error::Error for FormatError {}
