//! `paintfuzz solve`.

use std::ffi::OsString;

use anyhow::Context;

use crate::basics::source::Source;
use crate::builtin::{BuiltIn, Task};
use crate::cli::args::values::SolverName;
use crate::cli::{Exit, console};
use crate::grid::{Answer, GridProblem, Solver};
use crate::problem::Problem as _;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz solve bojanje canvas.in
  paintfuzz gen floors --size 5 | paintfuzz solve floors --solver exhaustive")]
pub struct Args {
    problem: BuiltIn,

    /// A file, or - for standard input
    #[arg(default_value = "-")]
    input: Source,

    /// The exhaustive solver finds the fewest steps, on small inputs only
    #[arg(long, default_value = "fast")]
    solver: SolverName,
}

impl Args {
    /// `solve PROBLEM [FILE]` without any flag. The full parser's pages of code take as long to
    /// load as a megabyte takes to solve.
    pub fn if_plain(arguments: &[OsString]) -> Option<Self> {
        let (problem, input) = match arguments {
            [_, command, problem] if command == "solve" => (problem, Source::Stdin),
            [_, command, problem, file]
                if command == "solve" && !file.as_encoded_bytes().starts_with(b"-") =>
            {
                (problem, file.clone().into())
            }
            _ => return None,
        };
        Some(Self { problem: problem.to_str()?.parse().ok()?, input, solver: SolverName::Fast })
    }

    pub fn run(self) -> anyhow::Result<Exit> {
        self.problem.run(self)
    }
}

impl Task for Args {
    type Output = anyhow::Result<Exit>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let answer = match self.solver.into() {
            Solver::Fast => self.input.stream(problem.solvers.streaming)?,
            solver => problem
                .solve(solver, &self.input.stream(|text| problem.read(text))?)
                .with_context(|| self.input.to_string())?,
        };
        console::emit(|stdout| stdout.write_all(answer.to_string().as_bytes())).map(|()| Exit::WELL)
    }
}
