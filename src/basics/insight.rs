//! What the inputs round a failing one show. These types are fields of `report.json` too.

use serde::{Deserialize, Serialize};

/// What came of running an input that is near a failing one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    Passes,
    FailsAlike,
    FailsOtherwise,
    /// It is invalid, or could not be judged.
    Unknown,
    /// There is no time for it, or for any more.
    TooLate,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Insight {
    /// The values with which the input failed alike, however each alone was changed.
    pub free_values: Vec<FreeValue>,
    pub nearest_pass: Option<NearestPass>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FreeValue {
    pub name: String,
    /// Its line of the input, from 1.
    pub line: usize,
    /// The other values that were run.
    pub tried: Vec<String>,
}

/// An input that passes, and differs from the failing one in one value or in its last item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NearestPass {
    pub name: String,
    pub passes_at: String,
    /// The value nearest to that with which it failed.
    pub fails_at: String,
    /// Whether the two are neighbours, and the values tried beyond each did as it does.
    pub threshold: bool,
    /// Whether the value is a count, whose last item was left out.
    pub shorter: bool,
    /// The whole input, unless it is long.
    pub input: Option<String>,
}
