//! `paintfuzz keep`.

use std::path::PathBuf;

use crate::basics::text::printable;
use crate::cli::args::TestsArgs;
use crate::cli::{Exit, console};
use crate::report::schema::Validity;
use crate::store::runs::USUAL_FOLDER;
use crate::workflow::keep::{Kept, keep};

#[derive(clap::Args)]
#[command(after_help = "Example:
  paintfuzz keep A.cpp")]
pub struct Args {
    /// The solution that failed [default: the last that did]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    solution: Option<PathBuf>,
    #[command(flatten)]
    tests: TestsArgs,
    /// Where the runs are saved
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, default_value = USUAL_FOLDER)]
    out: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let Kept { place, was_there, has_answer, validity } =
            keep(&self.out, self.solution.as_deref(), self.tests.tests.as_deref())?;
        console::print(&printable(match (was_there, has_answer) {
            (true, _) => format!("That input is there already: {place}\n"),
            (false, true) => format!("Kept it in {place}, with its answer\n"),
            (false, false) => format!("Kept it in {place}; no answer is known\n"),
        }))?;
        if validity == Validity::Guessed && !was_there {
            console::note("warning: that it is valid is a guess; check it against the statement");
        }
        Ok(Exit::WELL)
    }
}
