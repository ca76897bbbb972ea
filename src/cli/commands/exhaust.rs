//! `paintfuzz exhaust`.

use anyhow::bail;

use crate::basics::shard::Shard;
use crate::basics::text::printable;
use crate::cli::args::{COMMON, Inputs, OutputArgs, TargetArgs, WorkArgs, values};
use crate::cli::publish::publish;
use crate::cli::screen::Screen;
use crate::cli::{Exit, console};
use crate::report::summary;
use crate::workflow::exhaust::{SweepRequest, Swept};
use crate::workflow::target::Problems;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz exhaust sol.cpp --ref brute.cpp --format input.fmt --max-size 5
  paintfuzz exhaust bojanje --max-size 4
  paintfuzz exhaust floors --max-size 5 --shard 1/8")]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,

    #[command(flatten)]
    sweep: SweepArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The sweep")]
struct SweepArgs {
    /// The highest count in an input, or the longest side of a grid [default: the most that takes a moment]
    #[arg(long, value_name = "N", value_parser = values::size(), help_heading = COMMON)]
    max_size: Option<usize>,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let target = self.target.resolve(Inputs::Made)?;
        let SweepArgs { max_size, work, output } = self.sweep;
        Screen::brief(output.json).show(|caller| {
            let shard = work.shard.unwrap_or(Shard::WHOLE);
            let request = SweepRequest { max_size, jobs: work.jobs.jobs, shard, caller };
            match (&target.problems, &target.solution, &target.mutant) {
                (Problems::Custom(own), ..) if own.format.is_some() => publish(request.of_format(&target, &output.out)?, &output),
                (Problems::One(problem), None, None) if !output.json => {
                    let swept = problem.run(request)?;
                    print(&swept, caller.stop.is_requested())
                }
                (Problems::One(_), ..) => bail!("for a built-in problem, exhaust tests only its own solvers, and writes no report"),
                _ => bail!("exhaust needs a built-in problem, or a solution and --format"),
            }
        })
    }
}

fn print(swept: &Swept, is_interrupted: bool) -> anyhow::Result<Exit> {
    let ending = match &swept.failure {
        Some((rejection, input)) => {
            format!("{}: {rejection}\n{}", rejection.verdict(), printable(input))
        }
        None if is_interrupted => "Interrupted: the counts are partial\n".to_owned(),
        None => "Passed\n".to_owned(),
    };
    console::print(&(summary::censuses(&swept.censuses, swept.step) + &ending))?;
    Ok(Exit::of_run(is_interrupted, swept.failure.is_some()))
}
