//! `paintfuzz show`.

use crate::basics::source::Source;
use crate::builtin::{BuiltIn, Task};
use crate::cli::{Exit, console};
use crate::grid::{Answer, GridProblem};
use crate::problem::Problem as _;
use crate::report::answer::verdict_line;
use crate::report::figure::{Figure, Viewport};
use crate::report::picture::{self, picture};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz show bojanje canvas.in mine.out
  paintfuzz gen floors spiral-15-1 | paintfuzz show floors")]
pub struct Args {
    problem: BuiltIn,

    /// A file, or - for standard input
    #[arg(default_value = "-")]
    input: Source,

    /// An answer to draw and to judge
    output: Option<Source>,

    /// Draw the whole grid, however large
    #[arg(long)]
    whole: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        self.problem.run(self)
    }
}

impl Task for Args {
    type Output = anyhow::Result<Exit>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        self.output.iter().try_for_each(|output| output.ensure_apart_from(&self.input))?;
        let grid = self.input.stream(|text| problem.read(text))?;
        let output = self.output.as_ref().map(Source::text).transpose()?;
        let window = if self.whole {
            Viewport { rows: usize::MAX, columns: usize::MAX }
        } else {
            picture::WINDOW
        };
        let judged = output.as_ref().map(|output| problem.check_in_words(&grid, output));
        let verdict = judged.as_ref().map(|judged| format!("\n{}\n", verdict_line(judged)));
        let figure = Figure::new(problem.scene(&grid, output.as_deref()), window);
        let waste = output.and_then(|output| (problem.checks.waste)(&grid, &output));
        let waste = waste.map(|waste| format!("The waste: {waste}\n"));
        console::print(
            &(picture(&figure) + &verdict.unwrap_or_default() + &waste.unwrap_or_default()),
        )?;
        Ok(Exit::of_run(false, judged.is_some_and(|judged| judged.is_err())))
    }
}
