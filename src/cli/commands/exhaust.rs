//! `paintfuzz exhaust`.

use anyhow::{Context, bail};

use crate::basics::shard::Shard;
use crate::basics::text::printable;
use crate::builtin::Task;
use crate::cli::args::{COMMON, OutputArgs, Problems, Target, TargetArgs, WorkArgs, values};
use crate::cli::console::Stream;
use crate::cli::progress::Progress;
use crate::cli::session::Session;
use crate::cli::{Exit, console};
use crate::custom::{self, Custom};
use crate::engine::pool::Pool;
use crate::engine::search::schedule::Share;
use crate::engine::{Event, Stress};
use crate::grid::sweep::{Stretch, Sweep, Swept};
use crate::grid::{Answer, GridProblem};
use crate::problem::Problem;
use crate::process::machine::cores;
use crate::process::os::stop_on_signals;
use crate::report::summary;

/// Without `--max-size`, the sweep is the largest that has at most this many grids.
const QUICK_GRIDS: u64 = 1_000_000;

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
        let target = self.target.resolve(false)?;
        match (&target.problems, &target.solution, &target.mutant) {
            (Problems::Custom(own), ..) if own.format.is_some() => self.sweep.of_format(target),
            (Problems::One(problem), None, None) if !self.sweep.output.json => {
                problem.run(self.sweep)
            }
            (Problems::One(_), ..) => bail!(
                "for a built-in problem, exhaust tests only its own solvers, and writes no report"
            ),
            _ => bail!("exhaust needs a built-in problem, or a solution and --format"),
        }
    }
}

impl SweepArgs {
    fn of_format(self, target: Target) -> anyhow::Result<Exit> {
        let folder = self.output.new_folder("exhaust")?;
        let (mut session, mut results) =
            Session::start(target, false, Stream::of_text(self.output.json))?;
        session.jobs = self.work.jobs;
        session.custom.iter_mut().for_each(Custom::be_patient);
        let custom = session.custom.as_ref().context("exhaust needs --format")?;
        let (format, subject) = custom
            .format
            .as_ref()
            .zip(session.solution(custom))
            .context("exhaust needs --format")?;
        let sweep = custom::sweep::Sweep::new(format, self.max_size).context(
            "there are too many inputs to run them all; give a lower --max-size, or use `stress`",
        )?;
        let (report, shard) = (&mut results.report, self.work.shard.unwrap_or(Shard::WHOLE));
        (report.shard, report.setup.max_size) = (shard, self.max_size);
        console::note(sweep.scope());
        report.notes.push(sweep.scope());

        let mut progress =
            session.progress(custom, None, Some(sweep.inputs as u64 / shard.count()));
        let stress =
            Stress { share: Share { cases: None, shard }, ..session.plan(custom, &subject, &[]) };
        let result = stress.run(|| sweep.batches(), &mut |event| progress.show(event))?;
        drop(progress);
        session.record(custom, result, 0, &mut results);
        session.close(results, Ok(Some(folder)), &self.output)
    }
}

impl Task for SweepArgs {
    type Output = anyhow::Result<Exit>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let largest = |grids: u64| {
            let fits = |&size: &usize| {
                Sweep::new(&problem.inputs, size, Shard::WHOLE)
                    .is_some_and(|sweep| sweep.grids() <= grids)
            };
            (1..=problem.inputs.max_size).take_while(fits).count()
        };
        let size = self.max_size.unwrap_or_else(|| largest(QUICK_GRIDS));
        let sweep = Sweep::new(&problem.inputs, size, self.work.shard.unwrap_or(Shard::WHOLE))
            .with_context(|| {
                format!(
                    "size {size} has too many grids; --max-size can be at most {}",
                    largest(u64::MAX)
                )
            })?;

        let stop = stop_on_signals()?;
        let mut progress = Progress::new(problem.name.to_owned(), None, Some(sweep.grids()));
        let mut swept = Swept::new();
        Pool::with(self.work.jobs.unwrap_or_else(cores), Vec::new, |pool| {
            pool.map_in_order(
                sweep.stretches(),
                |text, stretch: Stretch| Ok(stretch.run(problem, text)),
                |later| {
                    swept.absorb(later);
                    progress.show(Event::Judged(swept.grids()));
                    swept.failure.is_none() && !stop.is_requested()
                },
            )
        })?;
        drop(progress);

        let ending = match &swept.failure {
            Some((grid, fault)) => {
                format!(
                    "{}: {}\n{}",
                    fault.rejection.verdict(),
                    fault.rejection,
                    printable(problem.print(grid))
                )
            }
            None if stop.is_requested() => "Interrupted: the counts are partial\n".to_owned(),
            None => "Passed\n".to_owned(),
        };
        console::print(&(summary::censuses(&swept.censuses, problem.steps.name) + &ending))?;
        Ok(Exit::of_run(stop.is_requested(), swept.failure.is_some()))
    }
}
