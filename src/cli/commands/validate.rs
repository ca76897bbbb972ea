//! `paintfuzz validate`.

use std::ffi::OsString;

use anyhow::bail;

use crate::basics::source::Source;
use crate::basics::text::{InputError, printable};
use crate::builtin::Task;
use crate::cli::args::{FormatArgs, Known};
use crate::cli::protocol::ValidatorProtocol;
use crate::cli::{Exit, console};
use crate::format::{self, Rigour};
use crate::grid::{Answer, GridProblem, Variable};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz validate --format 'n:1..2e5; a[n]:1..1e9' 1.in
  paintfuzz validate floors room.in
  paintfuzz validate bojanje --protocol kattis < 1.in")]
pub struct Args {
    /// floors or bojanje; left out with --format
    #[arg(allow_hyphen_values = true)]
    problem: Option<OsString>,

    /// A file, or - for standard input [default: -]
    #[arg(allow_hyphen_values = true)]
    input: Option<OsString>,

    /// What a judge passes to its validators, such as `--testset tests`.
    #[arg(hide = true, allow_hyphen_values = true)]
    rest: Vec<OsString>,

    #[command(flatten)]
    format: FormatArgs,

    /// Be the input validator of another judge
    #[arg(long)]
    protocol: Option<ValidatorProtocol>,
}

/// What is told of a valid input.
struct Valid {
    /// Its size or shape, in words.
    summary: String,
    variables: Vec<Variable>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut arguments = self.problem.into_iter().chain(self.input).chain(self.rest).collect();
        let problem = self.format.or_built_in(&mut arguments)?;
        let input = match (self.protocol, &arguments[..]) {
            (Some(protocol), _) => protocol.input(&arguments),
            (None, []) => Source::Stdin,
            (None, [input]) => input.clone().into(),
            (None, [_, extra, ..]) => {
                bail!("unexpected argument `{}`; validate takes one input", extra.display())
            }
        };
        let validity =
            input.bytes_if_bounded()?.ok_or(InputError::TooLong).and_then(|text| match problem {
                Known::BuiltIn(problem) => problem.run(Validate(&text)),
                Known::Format(format) => {
                    let table = format.read(&text, Rigour::Strict)?;
                    Ok(Valid { summary: format::describe(&format, &table), variables: Vec::new() })
                }
            });
        let line = match &validity {
            Ok(Valid { summary, .. }) if summary.is_empty() => format!("{input}: valid"),
            Ok(Valid { summary, .. }) => format!("{input}: valid, {summary}"),
            Err(error) => format!("{input}: {error}"),
        };
        let Some(protocol) = self.protocol else {
            console::print(&(printable(line) + "\n"))?;
            return Ok(Exit::of_run(false, validity.is_err()));
        };
        match &validity {
            Ok(valid) => ValidatorProtocol::write_overview(&arguments, &valid.variables)?,
            Err(_) => console::note(line),
        }
        Ok(protocol.exit(validity.is_ok()))
    }
}

struct Validate<'a>(&'a [u8]);

impl Task for Validate<'_> {
    type Output = Result<Valid, InputError>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let grid = (problem.notation.validate)(self.0)?;
        Ok(Valid {
            summary: grid.shape().to_string(),
            variables: (problem.inputs.variables)(&grid),
        })
    }
}
