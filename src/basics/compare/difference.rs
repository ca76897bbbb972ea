//! Where two outputs part. These types are fields of `report.json` too.

use serde::{Deserialize, Serialize};

/// The first place at which two outputs differ. A side that has no token there has ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    pub got: Option<LocatedWord>,
    pub expected: Option<LocatedWord>,
}

/// A word of an output. Its line, and its place in that line, count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LocatedWord {
    pub line: usize,
    #[serde(rename = "token")]
    pub number: usize,
    /// The byte of the line at which `text` starts.
    pub column: usize,
    /// Of a long word, only the part from just before the difference.
    pub text: String,
}
