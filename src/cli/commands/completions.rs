//! `paintfuzz completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::{Cli, Exit, console};

#[derive(clap::Args)]
#[command(after_help = "Example:
  source <(paintfuzz completions bash)")]
pub struct Args {
    shell: Shell,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        // clap_complete panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "paintfuzz", &mut script);
        console::emit(|stdout| stdout.write_all(&script)).map(|()| Exit::WELL)
    }
}
