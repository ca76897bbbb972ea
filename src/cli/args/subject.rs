//! The flags that say how a solution is built and judged.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::{COMMON, switch, typed, values};
use crate::basics::conventions::NamedFiles;
use crate::basics::limits::Limits;
use crate::process::Toolchain;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Building and running")]
pub struct SubjectArgs {
    /// CPU time for one case [default: the problem's, or 2s]
    #[arg(long, value_name = "TIME", value_parser = values::duration, help_heading = COMMON)]
    time_limit: Option<Duration>,

    /// Peak memory, and the stack's size [default: the problem's, or 1024]
    #[arg(long, value_name = "MIB", value_parser = values::mebibytes)]
    memory_limit: Option<u64>,

    /// Output for one case [default: 32]
    #[arg(long, value_name = "MIB", value_parser = values::mebibytes)]
    output_limit: Option<u64>,

    /// The solution's compiler or interpreter, such as clang++ or pypy3
    #[arg(long, value_name = "PROGRAM")]
    compiler: Option<OsString>,

    /// Flags to add after the judge's, such as "-std=c++17 -DLOCAL"
    #[arg(long, allow_hyphen_values = true)]
    flags: Option<String>,

    /// Build C and C++ with ASan, UBSan and the standard library's assertions
    #[arg(long)]
    pub sanitize: bool,

    /// The files that the solution reads and writes; - is the standard stream
    #[arg(long, num_args = 2, value_names = ["IN", "OUT"], value_parser = values::file_name)]
    #[arg(action = clap::ArgAction::Set)]
    files: Vec<String>,
}

impl SubjectArgs {
    pub fn limits(&self, usual: Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(usual.time),
            memory: self.memory_limit.unwrap_or(usual.memory),
            output: self.output_limit.unwrap_or(usual.output),
        }
    }

    pub fn sets_limits(&self) -> bool {
        self.time_limit.is_some() || self.memory_limit.is_some()
    }

    pub fn sets_time_limit(&self) -> bool {
        self.time_limit.is_some()
    }

    pub fn changes_the_build(&self) -> bool {
        self.sanitize || self.compiler.is_some() || self.flags.is_some()
    }

    /// A package's submissions are built as its judge builds them.
    pub fn ensure_no_build_flags(&self) -> anyhow::Result<()> {
        ensure!(
            !self.changes_the_build(),
            "--sanitize, --compiler and --flags apply to your own solutions; name one after the package"
        );
        Ok(())
    }

    /// Statements give limits in milliseconds too, and a bare number means seconds.
    pub fn warning(&self) -> Option<String> {
        let seconds = self.time_limit.filter(|&time| time >= Duration::from_secs(100))?.as_secs();
        Some(format!(
            "the time limit is {seconds} seconds; for milliseconds, write `--time-limit {seconds}ms`"
        ))
    }

    /// `is_source` says whether the solution is one, and so has a compiler.
    pub fn toolchain(&self, is_source: bool) -> anyhow::Result<Toolchain> {
        let flags = shlex::split(self.flags.as_deref().unwrap_or(""))
            .context("--flags has an unclosed quote")?;
        ensure!(
            is_source || (self.compiler.is_none() && flags.is_empty()),
            "--compiler and --flags need a source file"
        );
        Ok(Toolchain { compiler: self.compiler.clone(), flags, ..Toolchain::default() })
    }

    pub fn named_files(&self) -> Option<NamedFiles> {
        let [input, output] =
            [0, 1].map(|index| self.files.get(index).filter(|&name| name != "-").cloned());
        (input.is_some() || output.is_some()).then_some(NamedFiles {
            input,
            output,
            or_streams: false,
        })
    }

    /// These flags, as they would be typed again.
    pub fn words(&self) -> Vec<OsString> {
        let mebibytes = |bytes: Option<u64>| bytes.map(|bytes| (bytes >> 20).to_string());
        let words = [
            typed("--compiler", self.compiler.as_ref()),
            typed("--flags", self.flags.as_ref()),
            typed("--time-limit", self.time_limit.map(values::duration_text)),
            typed("--memory-limit", mebibytes(self.memory_limit)),
            typed("--output-limit", mebibytes(self.output_limit)),
            switch("--sanitize", self.sanitize),
            switch("--files", !self.files.is_empty()),
            self.files.iter().map(OsString::from).collect(),
        ];
        words.concat()
    }
}
