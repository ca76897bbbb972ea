//! Arguments that several commands share.

mod beside;
mod format;
mod jury;
mod subject;
mod target;
pub mod values;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::console;
use crate::basics::shard::Shard;
use crate::builtin::BuiltIn;
use crate::custom::package::Package;
use crate::custom::{self, Custom};
use crate::problem::{Problem, Stored};
use crate::store::corpus;
use crate::store::runs::RunFolder;
pub use format::{FormatArgs, Known};
pub use jury::{JuryArgs, OwnProblem};
use strum::VariantArray;
pub use subject::SubjectArgs;
pub use target::{Problems, Target, TargetArgs};

/// The heading of the flags that most runs need. It comes first in a command's help.
pub const COMMON: &str = "Common options";

const USUAL_OUT: &str = "reports";

/// `flag` and its `value`, if it has one, as they would be typed.
fn typed(flag: &str, value: Option<impl Into<OsString>>) -> Vec<OsString> {
    value.map_or(Vec::new(), |value| vec![flag.into(), value.into()])
}

fn switch(flag: &str, is_on: bool) -> Vec<OsString> {
    is_on.then(|| flag.into()).into_iter().collect()
}

/// What the user calls this program.
pub fn own_name() -> OsString {
    std::env::args_os().next().unwrap_or_else(|| "paintfuzz".into())
}

/// `path`, so that it cannot be taken for a flag.
pub fn as_argument(path: &Path) -> OsString {
    let is_like_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    if is_like_flag { Path::new(".").join(path).into() } else { path.into() }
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
    #[arg(default_value = USUAL_OUT)]
    pub out: PathBuf,

    /// Print the report as JSON on standard output, and the rest on standard error
    #[arg(long)]
    pub json: bool,
}

impl OutputArgs {
    /// Moves the reports to the temporary folder if they would be written into `package` unasked.
    pub fn keep_out_of(&mut self, package: &Package) {
        let (here, root) = (Path::new(".").canonicalize(), package.root.canonicalize());
        if self.out == Path::new(USUAL_OUT)
            && here.is_ok_and(|here| root.is_ok_and(|root| here.starts_with(root)))
        {
            self.out = std::env::temp_dir()
                .join(format!("paintfuzz-reports-{}", crate::process::os::user_name()));
        }
    }

    /// `--out`, as it would be typed again.
    pub fn words(&self) -> Vec<OsString> {
        typed("--out", (self.out != Path::new(USUAL_OUT)).then(|| as_argument(&self.out)))
    }

    pub fn new_folder(&self, label: &str) -> anyhow::Result<RunFolder> {
        RunFolder::create(&self.out, label)
            .context("the report cannot be saved here; choose another with --out")
    }
}

#[derive(clap::Args)]
pub struct CorpusArgs {
    /// A corpus to add to the built-in one [default: corpus, if it is there]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub corpus: Option<PathBuf>,
}

impl CorpusArgs {
    pub fn folder(&self) -> &Path {
        self.corpus.as_deref().unwrap_or(Path::new("corpus"))
    }

    pub fn load<P: Problem>(&self, problem: &P) -> anyhow::Result<Vec<Stored<P>>> {
        let (folder, name) = (self.folder(), problem.spec().name);
        let is_corpus = BuiltIn::VARIANTS
            .iter()
            .map(|problem| problem.name())
            .chain([custom::NAME])
            .any(|name| folder.join(name).is_dir());
        anyhow::ensure!(
            is_corpus || self.corpus.is_none(),
            "{} is no corpus: it has no folder for a problem, such as `{name}`",
            folder.display()
        );
        let entries = corpus::load(problem, is_corpus.then_some(folder))?;
        Ok(entries.into_iter().map(|entry| entry.stored).collect())
    }

    /// Without a format to check them by, inputs are taken only from a corpus that is named.
    pub fn load_own(&self, problem: &Custom) -> anyhow::Result<Vec<Stored<Custom>>> {
        match (&self.corpus, &problem.format) {
            (Some(_), _) => self.load(problem),
            // The corpus that happens to be here may be that of yesterday's problem.
            (None, Some(_)) => self.load(problem).or_else(|error| {
                console::note(format!("warning: the corpus is left out: {error:#}"));
                Ok(Vec::new())
            }),
            (None, None) => Ok(Vec::new()),
        }
    }
}
