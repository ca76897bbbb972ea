//! Mistakes in a format, and pointing at them.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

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
        /// A longer line is cut down to this many columns round the place.
        const WIDTH: usize = 100;
        let Self { place: Place { start, end }, cause, advice } = self;
        let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = source[start..].find('\n').map_or(source.len(), |at| start + at);
        let end = end.min(line_end);
        let [before, marked, after] =
            [line_start..start, start..end, end..line_end].map(|part| printable(&source[part]));
        let line = source[..start].matches('\n').count() + 1;
        let snippet = Snippet::source(format!("{before}{marked}{after}"))
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(before.len()..before.len() + marked.len()));
        let report = [Group::with_level(Level::ERROR).element(snippet)];
        FormatError {
            line,
            column: source[line_start..start].chars().count() + 1,
            excerpt: Renderer::plain().term_width(WIDTH).render(&report),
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
        advice.as_ref().map_or(Ok(()), |advice| write!(f, "\nhelp: {advice}"))
    }
}

impl std::error::Error for FormatError {}
