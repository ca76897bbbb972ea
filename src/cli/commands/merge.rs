//! `paintfuzz merge`.

use std::path::PathBuf;

use crate::cli::Exit;
use crate::cli::args::OutputArgs;
use crate::cli::publish::publish;
use crate::cli::screen::Screen;
use crate::workflow::merge::merge;

#[derive(clap::Args)]
#[command(after_help = "Example:
  parallel paintfuzz stress --seed 7 --time 1m --shard {}/4 --out shards ::: 1 2 3 4
  paintfuzz merge shards")]
pub struct Args {
    /// Each shard's report.json, or folders that hold them
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let Self { reports, output } = self;
        publish(
            Screen::brief(output.json).show(|caller| merge(&reports, &output.out, caller))?,
            &output,
        )
    }
}
