//! `paintfuzz shrink`.

use std::time::Duration;

use anyhow::{bail, ensure};

use crate::basics::source::Source;
use crate::cli::args::{AnswerArgs, COMMON, Inputs, JobsArgs, TargetArgs, values};
use crate::cli::console::Stream;
use crate::cli::publish::exit_of;
use crate::cli::screen::Screen;
use crate::cli::{Exit, console};
use crate::report::failure::Detail;
use crate::workflow::replay::shrink;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz shrink sol.cpp --ref right.cpp --input big.in > small.in
  paintfuzz shrink bojanje sol.cpp --input big.in > small.in

The smaller input goes to standard output and the reason to standard error. The
exit code is 1, as for any failing case, or 0 if the solution passes the input.")]
pub struct Args {
    #[command(flatten)]
    shrinking: ShrinkArgs,

    #[command(flatten)]
    target: TargetArgs,
}

#[derive(clap::Args)]
struct ShrinkArgs {
    /// An input on which the solution fails
    #[arg(long, value_name = "FILE", help_heading = COMMON)]
    input: Source,

    /// How long to shrink
    #[arg(long, default_value = "60s", value_parser = values::duration, help_heading = COMMON)]
    time: Duration,
    #[command(flatten)]
    answer: AnswerArgs,
    #[command(flatten)]
    jobs: JobsArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let target = self.target.resolve(Inputs::One)?;
        ensure!(
            target.solution.is_some() || target.mutant.is_some(),
            "shrink needs a solution: a file, or a command after `--`"
        );
        let ShrinkArgs { input, time, answer, jobs } = self.shrinking;
        let file = answer.read_with(input.clone())?;
        let results = Screen::new(Stream::Stderr, Detail::Brief)
            .show(|caller| shrink(&target, &file, time, jobs.jobs, caller))?;
        let report = &results.report;
        report.warnings.iter().for_each(|warning| console::note(format!("warning: {warning}")));
        match results.evidence.first() {
            Some(evidence) => {
                console::emit(|stdout| stdout.write_all(&evidence.input))?;

                if report.failures[0].shrink_cut_short {
                    console::note("A longer --time may shrink it further.");
                }
            }
            None if report.interrupted || report.jury_fault.is_some() => {}
            None if report
                .problems
                .iter()
                .any(|run| run.tally.unanswered + run.tally.set_aside > 0) =>
            {
                bail!("the reference cannot answer {input}, so the output was not judged")
            }
            None if report.compared == 0 => console::note(format!(
                "{} keeps the limits on {input} and does not crash; its output was not judged, which takes --ref or --checker",
                report.setup.subject
            )),
            None => console::note(format!(
                "{} passes {input}, so there is nothing to shrink",
                report.setup.subject
            )),
        }
        exit_of(report)
    }
}
