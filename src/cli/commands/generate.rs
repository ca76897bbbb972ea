//! `paintfuzz gen`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::fresh_seed;
use crate::builtin::Task;
use crate::cli::args::{FormatArgs, Known};
use crate::cli::screen::Screen;
use crate::cli::{Exit, console};
use crate::format::{self, Generable};
use crate::grid::{Answer, GridProblem};
use crate::process::Code;
use crate::report::table::{row, table};
use crate::workflow::generate::{GenRequest, Generated};
use crate::workflow::target::OwnProblem;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz gen --format 'n:2..2e5; tree(n)' --size 10 --seed 3
  paintfuzz gen --format input.fmt star-200000-1
  paintfuzz gen bojanje --list
  paintfuzz gen floors --family comb --size 12 --seed 3")]
pub struct Args {
    /// floors or bojanje; left out with --format
    problem: Option<OsString>,

    /// Rebuild this case: FAMILY-SIZE-SEED
    case_id: Option<OsString>,

    #[command(flatten)]
    format: FormatArgs,

    /// The highest count, or the longer side of a grid [default: the seed picks one]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// [default: the seed picks one]
    #[arg(long, value_name = "F")]
    family: Option<String>,

    /// Print only an input that this program accepts
    #[arg(long, value_name = "PROGRAM", value_hint = clap::ValueHint::FilePath, requires = "format")]
    validator: Option<PathBuf>,
    /// Name the families, and what each is meant to catch
    #[arg(long)]
    list: bool,
}

/// The arguments, once the problem has been taken from them.
struct Wish {
    args: Args,
    case_id: Option<String>,
    seed: u64,
}

impl Args {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        let mut arguments = self.problem.take().into_iter().chain(self.case_id.take()).collect();
        let problem = self.format.or_built_in(&mut arguments)?;
        if let [_, extra] = &arguments[..] {
            bail!("unexpected argument `{}`; gen makes one case", extra.display());
        }
        let case_id = arguments.pop().map(|id| id.display().to_string());
        let is_chosen =
            self.family.is_some() || self.size.is_some() || self.seed.is_some() || self.list;
        ensure!(
            !(is_chosen && case_id.is_some()),
            "a case id cannot be used with --family, --size, --seed or --list"
        );
        let request = Wish { seed: self.seed.unwrap_or_else(fresh_seed), args: self, case_id };
        match problem {
            Known::BuiltIn(problem) => problem.run(request),
            Known::Format(format) => request.of_format(request.args.format.generable(*format)?),
        }
        .map(|()| Exit::WELL)
    }
}

impl Task for Wish {
    type Output = anyhow::Result<()>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let inputs = &problem.inputs;
        if self.args.list {
            return list(inputs.families.iter().map(|family| [family.name, family.catches]));
        }
        let id = self.request().grid(problem)?;
        console::note(id.to_string());
        console::emit(|stdout| problem.write(&id.build(), stdout))
    }
}

impl Wish {
    fn request(&self) -> GenRequest<'_> {
        let Self { args, case_id, seed } = self;
        GenRequest {
            id: case_id.as_deref(),
            family: args.family.as_deref(),
            size: args.size,
            seed: *seed,
        }
    }

    fn of_format(&self, format: Generable) -> anyhow::Result<()> {
        if self.args.list {
            return list(
                format::families(&format).iter().map(|family| [family.name, family.catches]),
            );
        }
        let Generated { id, text } = match self.args.validator.clone() {
            Some(file) => {
                let own = OwnProblem {
                    format: Some(format),
                    validator: Some(Code::File(file)),
                    ..OwnProblem::default()
                };
                Screen::brief(true).show(|caller| self.request().valid_text(&own, caller))?
            }
            None => self.request().text(&format)?,
        };
        console::note(id);
        console::emit(|stdout| stdout.write_all(&text))
    }
}

fn list(families: impl Iterator<Item = [&'static str; 2]>) -> anyhow::Result<()> {
    let mut rows = vec![row!["family", "meant to catch"]];
    rows.extend(families.map(|[name, catches]| row![name, catches]));
    console::print(&table(&rows))
}
