//! Arguments that several commands share.

mod format;
mod jury;
mod subject;
mod target;
pub mod values;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::basics::shard::Shard;
use crate::basics::shell::as_argument;
use crate::store::runs::USUAL_FOLDER;
pub use format::{FormatArgs, Known};
pub use jury::JuryArgs;

pub use subject::SubjectArgs;
pub use target::{TargetArgs, lacks_inputs};

/// The heading of the flags that most runs need. It comes first in a command's help.
pub const COMMON: &str = "Common options";

/// `flag` and its `value`, if it has one, as they would be typed.
fn typed(flag: &str, value: Option<impl Into<OsString>>) -> Vec<OsString> {
    value.map_or(Vec::new(), |value| vec![flag.into(), value.into()])
}

fn switch(flag: &str, is_on: bool) -> Vec<OsString> {
    is_on.then(|| flag.into()).into_iter().collect()
}

#[derive(clap::Args)]
pub struct WorkArgs {
    /// How many runs go on at once [default: one for each core]
    #[arg(long, value_name = "J", value_parser = values::jobs())]
    pub jobs: Option<usize>,

    /// Do only part K of N, to share the work among machines
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The report")]
pub struct OutputArgs {
    /// Where the run's own folder is made
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    #[arg(default_value = USUAL_FOLDER)]
    pub out: PathBuf,

    /// Print the report as JSON on standard output, and the rest on standard error
    #[arg(long)]
    pub json: bool,

    /// Exit with 1 if the run passes, but with a caveat or something not covered
    #[arg(long)]
    pub strict: bool,
}

impl OutputArgs {
    /// `--out`, as it would be typed again.
    pub fn words(&self) -> Vec<OsString> {
        typed("--out", (self.out != Path::new(USUAL_FOLDER)).then(|| as_argument(&self.out)))
    }
}

#[derive(clap::Args)]
pub struct CorpusArgs {
    /// A corpus to add to the built-in one [default: corpus, if it is there]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub corpus: Option<PathBuf>,
}
