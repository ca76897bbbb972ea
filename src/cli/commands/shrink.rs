//! `paintfuzz shrink`.

use std::time::Duration;

use anyhow::{Context, bail, ensure};

use crate::basics::source::Source;
use crate::builtin::Task;
use crate::cli::args::{COMMON, Problems, Target, TargetArgs, values};
use crate::cli::console::Stream;
use crate::cli::publish::Results;
use crate::cli::session::{Session, UserFile};
use crate::cli::{Exit, console};
use crate::engine::Subject;
use crate::grid::{Answer, GridProblem};
use crate::problem::Problem;
use crate::report::failure;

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
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let target = self.target.resolve(true)?;
        ensure!(
            target.solution.is_some() || target.mutant.is_some(),
            "shrink needs a solution: a file, or a command after `--`"
        );
        let (args, text) = (&self.shrinking, self.shrinking.input.bytes()?);
        if let Problems::One(problem) = target.problems {
            return problem.run(Shrink { target, args, text });
        }
        let (session, results) = args.start(target)?;
        let custom = session.custom.as_ref().context("name the problem or the solution first")?;
        let subject = session.solution(custom).context("shrink needs a solution")?;
        args.shrink(&session, custom, &subject, UserFile::read(custom, &args.input, text)?, results)
    }
}

struct Shrink<'a> {
    target: Target,
    args: &'a ShrinkArgs,
    text: Vec<u8>,
}

impl Task for Shrink<'_> {
    type Output = anyhow::Result<Exit>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let file = UserFile::read(problem, &self.args.input, self.text)?;
        let (session, results) = self.args.start(self.target)?;
        self.args.shrink(&session, problem, &session.subject(problem)?, file, results)
    }
}

impl ShrinkArgs {
    fn start(&self, target: Target) -> anyhow::Result<(Session, Results)> {
        let (mut session, results) = Session::start(target, true, Stream::Stderr)?;
        session.shrink_time = self.time;
        Ok((session, results))
    }

    fn shrink<P: Problem>(
        &self,
        session: &Session,
        problem: &P,
        subject: &Subject<'_, P::Input>,
        file: UserFile<P>,
        mut results: Results,
    ) -> anyhow::Result<Exit> {
        session.run_file(problem, subject, file, &mut results)?;
        session.wind_up(&mut results.report);

        let (report, input) = (&results.report, &self.input);
        report.warnings.iter().for_each(|warning| console::note(format!("warning: {warning}")));
        match results.evidence.first() {
            Some(evidence) => {
                console::emit(|stdout| stdout.write_all(&evidence.input))?;
                Stream::Stderr.print(&format!("\n{}", failure::verdict(&report.failures[0])))?;
                if report.failures[0].shrink_cut_short {
                    console::note("A longer --time may shrink it further.");
                }
            }
            None if report.interrupted || report.jury_fault.is_some() => {}
            None if report.problems.iter().any(|run| run.tally.unanswered > 0) => {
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
        results.exit()
    }
}
