//! Reading text three ways: inputs as people save them, inputs as a judge's validator wants
//! them, and answers as a judge's checker reads them.

mod display;
mod encoding;
mod lenient;
mod strict;
mod tidy;
mod tokens;

use std::io;

pub use display::{counted, grouped, in_mib, printable, quoted, text_length};
pub use encoding::{decode, decode_lossy, read_bounded};
pub use lenient::read_lines;
pub use strict::Strict;
pub use tidy::{tidied, untidiness};
pub use tokens::{Tokens, is_space};

/// The most bytes that are read from any one file.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Why a text is not an input of the problem.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The text breaks the format or the problem's limits.
    #[error("line {line}, column {column}: {cause}")]
    Malformed {
        /// Counted from 1.
        line: usize,
        /// Counted from 1, in characters.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The text is longer than 64 MiB.
    #[error("it is larger than {} MiB, far more than any valid file", MAX_FILE_BYTES >> 20)]
    TooLong,
    /// The text could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A number in an input's first line, which may be anything from 1 to `max`.
#[derive(Clone, Copy)]
pub struct Dimension {
    pub name: &'static str,
    pub max: usize,
}

impl Dimension {
    /// The value that `digits` spells, or the cause for refusing it.
    fn value(self, digits: &[u8]) -> Result<usize, String> {
        let Self { name, max } = self;
        let value = digits.iter().fold(0_usize, |value, digit| {
            value.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
        });
        if (1..=max).contains(&value) {
            Ok(value)
        } else {
            Err(format!("{name} is {}, but must be from 1 to {max}", quoted(digits)))
        }
    }
}

/// Appends `value` in decimal. The oracle prints millions of grids, and `write!` is slower.
pub fn push_number(text: &mut Vec<u8>, value: usize) {
    text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}
