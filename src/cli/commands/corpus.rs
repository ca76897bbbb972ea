//! `paintfuzz corpus`.

use std::ffi::OsString;

use anyhow::{Context, ensure};

use crate::basics::source::Source;
use crate::basics::text::printable;
use crate::builtin::{BuiltIn, Task};
use crate::cli::args::{CorpusArgs, FormatArgs, Known};
use crate::cli::{Exit, console};
use crate::custom::Custom;
use crate::grid::steer::{self, FuzzTarget};
use crate::grid::{Answer, GridProblem, Input};
use crate::problem::{Problem, Stored};
use crate::store::corpus::Added;
use crate::workflow::corpus::Addition;
use crate::workflow::replay::of_id;

#[derive(clap::Args)]
#[command(after_help = "Example:
  paintfuzz corpus add floors shrunk.in --name last-column --why 'A segment starts at the wall.'")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Add(AddArgs),
}

/// Add failing inputs, libFuzzer artifacts or a generated case, unless they are there already
#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz corpus add --format input.fmt shrunk.in --why 'All values are negative.'
  paintfuzz corpus add floors shrunk.in --why 'A segment starts at the wall.'
  paintfuzz corpus add bojanje --case longest-2000-5 --why 'It needs 3999 strokes.'
  paintfuzz corpus add floors fuzz/artifacts/floors_limits/crash-1f3a --why 'It crashed.'")]
struct AddArgs {
    /// floors or bojanje; left out with --format
    problem: Option<OsString>,

    /// Inputs or artifacts, or - for standard input
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,

    #[command(flatten)]
    format: FormatArgs,

    /// Add this generated case; a large one is stored as its id
    #[arg(long, value_name = "CASE_ID", conflicts_with_all = ["files", "target"])]
    case: Option<String>,

    /// One line on why it is kept
    #[arg(long)]
    why: String,

    /// What it guards, in letters, digits and dashes [default: from its digest]
    #[arg(long)]
    name: Option<String>,

    /// The kind of fuzz target that made the file [default: as its folder is named]
    #[arg(long)]
    target: Option<FuzzTarget>,

    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let Action::Add(mut args) = self.action;
        args.files.splice(..0, args.problem.take());
        match args.format.or_built_in(&mut args.files)? {
            Known::BuiltIn(problem) => problem.run(args),
            Known::Format(format) => {
                let problem = Custom::of_format(args.format.generable(*format)?);
                args.add(&problem, |file| file.stream(|text| problem.read(text)))
            }
        }
    }
}

impl Task for AddArgs {
    type Output = anyhow::Result<Exit>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        self.add(problem, |file| self.read(problem, file))
    }
}

impl AddArgs {
    fn add<P: Problem>(
        &self,
        problem: &P,
        read: impl Fn(&Source) -> anyhow::Result<P::Input>,
    ) -> anyhow::Result<Exit> {
        ensure!(
            self.files.is_empty() == self.case.is_some(),
            "name either files to add, or a --case"
        );
        let why = self.why.trim();
        ensure!(
            !why.is_empty() && !why.contains(char::is_control),
            "--why must be one line of text"
        );
        let is_plain = |name: &String| {
            !name.is_empty()
                && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
        };
        ensure!(self.name.iter().all(is_plain), "--name must be letters, digits and dashes");
        // All are read before one is added, so that a bad file leaves the corpus as it was.
        let files = self
            .files
            .iter()
            .cloned()
            .map(Source::from)
            .map(|file| Ok(Stored::input(problem, file.to_string(), read(&file)?)));
        let case = self.case.iter().map(|id| of_id(problem, id));
        let entries = files.chain(case).collect::<anyhow::Result<Vec<_>>>()?;
        let addition =
            Addition { folder: self.corpus.corpus.as_deref(), name: self.name.as_deref(), why };
        for entry in &entries {
            console::print(&printable(
                match addition.add(problem, entry, entries.len() == 1)? {
                    Added::New(path) => format!("Added {}\n", path.display()),
                    Added::Duplicate(label) => format!("Skipped: {label} is the same input\n"),
                },
            ))?;
        }
        Ok(Exit::WELL)
    }

    fn read<A: Answer>(&self, problem: &GridProblem<A>, file: &Source) -> anyhow::Result<Input<A>> {
        match self.target.or_else(|| target_of(file)) {
            None => file.stream(|text| problem.read(text)),
            Some(target) => steer::grid(problem, target, &file.bytes()?).with_context(|| {
                format!(
                    "{file} holds no valid input; keep it among the fuzz target's seeds instead"
                )
            }),
        }
    }
}

/// cargo-fuzz keeps artifacts in a folder that is named for their target, as `floors_limits`.
fn target_of(file: &Source) -> Option<FuzzTarget> {
    let Source::File(path) = file else { return None };
    let path = std::path::absolute(path).ok()?;
    let (problem, kind) = path.parent()?.file_name()?.to_str()?.rsplit_once('_')?;
    problem.parse::<BuiltIn>().ok().and(clap::ValueEnum::from_str(kind, false).ok())
}
