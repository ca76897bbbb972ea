//! The format language: a one-line description of a problem's input, from which inputs are
//! read, generated, mutated and shrunk.
//!
//! `syntax` parses the text, and `lower` turns that into the `model`. An input is then a
//! [`Table`]. Only `read` makes one from text, and only `build` makes one from wishes.

mod build;
mod diagram;
mod enumerate;
mod env;
mod expr;
mod facts;
mod generate;
mod graph;
mod guess;
mod lower;
mod measure;
mod model;
mod mutate;
mod outlook;
mod parts;
mod print;
mod read;
mod rules;
pub mod shrink;
mod span;
mod spelling;
mod syntax;
mod table;
#[cfg(test)]
pub mod tests;

use crate::basics::text::tidied;
pub use diagram::{Diagram, Network};
pub use enumerate::Horizon;
pub use facts::{Facts, Reach};
pub use generate::{Family, Generable, MIXED, Magnitude, Recipe};
pub use guess::Guess;
pub use model::Format;
pub use read::Rigour;
pub use syntax::FormatError;
pub use table::Table;

impl Format {
    pub fn parse(source: &str) -> Result<Self, FormatError> {
        let format = syntax::parse(source).and_then(|block| lower::lower(source, &block));
        format.map_err(|mistake| mistake.in_source(source))
    }

    /// Parses a saved file. The released language reads what is not UTF-8 as Windows-1252, which
    /// has signs such as `×`, so formats that are stored that way must keep their meaning.
    pub fn parse_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let bytes = tidied(bytes);
        match std::str::from_utf8(&bytes) {
            Ok(source) => Self::parse(source),
            Err(_) => Self::parse(&encoding_rs::WINDOWS_1252.decode(&bytes).0),
        }
    }

    /// As it was written.
    pub fn source(&self) -> &str {
        self.source.trim_end()
    }
}
