//! Parsers for the values of arguments.

use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValue, RangedU64ValueParser};

use crate::builtin::BuiltIn;
use crate::grid::Solver;
use crate::grid::steer::FuzzTarget;
use strum::VariantArray;

/// `30s`, `1.5m`, `500ms`, or a bare number of seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);
    let bare = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = bare.or_else(|| humantime::parse_duration(text).ok());
    let duration = duration.filter(|duration| !duration.is_zero() && *duration <= YEAR);
    duration.ok_or_else(|| {
        "expected a time above zero and up to a year, such as 30s, 500ms or 2m".to_owned()
    })
}

/// A time as [`duration`] reads it back.
pub fn duration_text(time: Duration) -> String {
    format!("{}s", time.as_secs_f64())
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    let value = text.parse().ok().filter(|value: &f64| (0.0..1.0).contains(value));
    value.ok_or_else(|| "expected a number from 0 to below 1, such as 1e-6".to_owned())
}

/// The name of a file in the folder where a program runs.
pub fn file_name(text: &str) -> Result<String, String> {
    let is_plain = !matches!(text, "" | "." | "..") && !text.contains('/');
    is_plain
        .then(|| text.to_owned())
        .ok_or_else(|| "expected a file's name without a folder, such as input.txt".to_owned())
}

/// `256`, `256M`, `256MiB` or `2G`, as a number of bytes.
pub fn mebibytes(text: &str) -> Result<u64, String> {
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let shift = match unit.trim().to_lowercase().as_str() {
        "" | "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        _ => None,
    };
    let bytes =
        number.parse::<u32>().ok().zip(shift).map(|(number, shift)| u64::from(number) << shift);
    bytes
        .filter(|bytes| (1..=1 << 40).contains(bytes))
        .ok_or_else(|| "expected MiB from 1 up, such as 256 or 2G".to_owned())
}

pub fn jobs() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1024)
}

/// A number from 1 up.
pub fn size() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

impl ValueEnum for BuiltIn {
    fn value_variants<'a>() -> &'a [Self] {
        Self::VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).alias(self.number()))
    }
}

impl ValueEnum for FuzzTarget {
    fn value_variants<'a>() -> &'a [Self] {
        Self::VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(<&str>::from(self)))
    }
}

/// [`Solver`] as an argument. It is a type apart so that clap stays out of the public API.
#[derive(Clone, Copy, ValueEnum)]
pub enum SolverName {
    Fast,
    Naive,
    Exhaustive,
}

impl From<SolverName> for Solver {
    fn from(name: SolverName) -> Self {
        match name {
            SolverName::Fast => Self::Fast,
            SolverName::Naive => Self::Naive,
            SolverName::Exhaustive => Self::Exhaustive,
        }
    }
}
