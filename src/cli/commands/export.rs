//! `paintfuzz export`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use crate::basics::stop::Stop;
use crate::basics::text::{counted, printable};
use crate::basics::trouble::Trouble;
use crate::basics::verdict::Verdict;
use crate::builtin::{BuiltIn, Task};
use crate::cli::args::{COMMON, JuryArgs, SubjectArgs, values};
use crate::cli::programs::{self, Order};
use crate::cli::progress::Progress;
use crate::cli::session::SHRINK_TIME;
use crate::cli::{Exit, console};
use crate::custom::Custom;
use crate::engine::search::schedule::Share;
use crate::engine::{Ending, Stress, Subject};
use crate::grid::{Answer, GridProblem};
use crate::problem::{Problem, Stored};
use crate::process::os::stop_on_signals;
use crate::process::{Code, Program, machine};
use crate::store::{corpus, test_folder};
use crate::{custom, grid};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz export tests --format input.fmt --ref right.cpp --kill slow.py
  paintfuzz export floors data/secret --seed 7")]
pub struct Args {
    /// floors or bojanje; with --format, the right solution, unless --ref names it
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    problem: PathBuf,

    /// Gets NAME.in and NAME.ans pairs; no file in it is ever changed
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: Option<PathBuf>,

    /// Decides the generated tests
    #[arg(long, value_name = "S", default_value = "1", help_heading = COMMON)]
    seed: u64,

    /// A wrong solution that some test must fail; may repeat
    #[arg(long, visible_alias = "wrong", value_name = "SOLUTION", requires = "format")]
    #[arg(help_heading = COMMON)]
    kill: Vec<PathBuf>,

    /// How long to search for a test that one of those fails
    #[arg(long, default_value = "30s", value_parser = values::duration, help_heading = COMMON)]
    time: Duration,

    #[command(flatten)]
    jury: JuryArgs,

    #[command(flatten)]
    flags: SubjectArgs,
}

impl Args {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        if !self.jury.is_given() {
            let problem: BuiltIn = self.problem.to_string_lossy().parse()?;
            let dir = self.dir.context("name the folder for the tests after the problem")?;
            return problem.run(BuiltInSet { dir, seed: self.seed });
        }
        let dir = match self.dir.take() {
            Some(dir) => {
                let earlier = self.jury.reference.replace(self.problem.clone());
                ensure!(earlier.is_none(), "name the right solution once: first, or with --ref");
                dir
            }
            None => self.problem.clone(),
        };
        let (problem, stop) = (self.jury.load()?, stop_on_signals()?);
        let format =
            problem.format.as_ref().context("export needs --format, or a built-in problem")?;
        let wrong: Vec<_> = self.kill.into_iter().map(Code::File).collect();
        let order = Order {
            solutions: &wrong,
            flags: &self.flags,
            problem: Some(&problem),
            package: None,
            generating: true,
            diagnoses: true,
        };
        let (wrong, Some(mut custom)) = programs::build(order, &stop)? else {
            bail!("there is no problem")
        };
        custom.is_timed = true;
        custom.be_patient();

        let mut set = custom::test_set::TestSet::new(&custom, format, self.seed, &stop)?;
        let hunt = Hunt { custom: &custom, seed: self.seed, time: self.time, stop: &stop };
        let kills = wrong.iter().map(|solution| hunt.kill(&solution.program, &mut set));
        let kills = kills.collect::<anyhow::Result<Vec<_>>>()?;
        custom.closing_fault().map_or(Ok(()), |fault| Err(Trouble::Jury(fault)))?;
        test_folder::write_tests(&dir, |take| set.each_file(take))?;

        let mut text =
            format!("Wrote {} to {}.\n", counted(set.tests.len(), "test"), dir.display());
        text += &match &set.missed_bounds().collect::<Vec<_>>()[..] {
            [] => "They reach every bound.\n".to_owned(),
            missed => format!("They reach every bound but {}.\n", missed.join(", ")),
        };
        for (solution, kill) in wrong.iter().zip(&kills) {
            let name = &solution.program.name;
            text += &match kill {
                Some(Kill { verdict, test }) => format!("{name} gets {verdict} on {test}.\n"),
                None => format!("{name} survives: no failing test was found in {:?}.\n", self.time),
            };
        }
        let unanswered = (set.unanswered > 0).then(|| {
            format!(
                "{} had no answer from the reference, and were left out",
                counted(set.unanswered, "larger test")
            )
        });
        let unchecked =
            custom.reference.is_none().then(|| "without --ref there are no .ans files".to_owned());
        for warning in unanswered.into_iter().chain(unchecked).chain(custom.warnings()) {
            console::note(format!("warning: {warning}"));
        }
        console::print(&printable(text))?;
        Ok(Exit::of_run(false, kills.iter().any(Option::is_none)))
    }
}

/// The search for the tests that wrong solutions fail.
struct Hunt<'a> {
    custom: &'a Custom,
    seed: u64,
    time: Duration,
    stop: &'a Stop,
}

struct Kill {
    verdict: Verdict,
    test: String,
}

impl Hunt<'_> {
    /// The test of `set` that `program` fails, which is added if there is none yet.
    fn kill(
        &self,
        program: &Program,
        set: &mut custom::test_set::TestSet<'_>,
    ) -> anyhow::Result<Option<Kill>> {
        let Self { custom, seed, time, stop } = *self;
        let subject = Subject::Program { program, limits: custom.limits };
        let stored: Vec<_> = set
            .named()
            .map(|(name, test)| Stored::input(custom, name, test.input.clone()))
            .collect();
        let jobs = machine::affordable_jobs(custom.limits);
        let tests = Stress {
            problem: custom,
            subject: &subject,
            stored: &stored,
            share: Share::ALL,
            jobs,
            time: None,
            shrink_time: Duration::ZERO,
            stop,
        };
        let mut progress = Progress::new(program.name.clone(), None, None);
        let mut ending = tests.run_stored(&mut |event| progress.show(event))?.ending;
        let is_missing = matches!(ending, Ending::NoFailure);
        if is_missing {
            let search =
                Stress { stored: &[], time: Some(time), shrink_time: SHRINK_TIME, ..tests };
            ending = search
                .run(|| custom.schedule(seed, usize::MAX, subject.pace()), &mut |event| {
                    progress.show(event)
                })?
                .ending;
        }
        let failure = match ending {
            _ if stop.is_requested() => return Err(Trouble::Cancelled.into()),
            Ending::JuryFault(fault) => return Err(Trouble::Jury(fault).into()),
            Ending::NoFailure => return Ok(None),
            Ending::Failure(failure) => failure,
        };
        let verdict = failure.fault.verdict();
        // A shrunk time-out is only just over the limit, and a faster judge would let it pass.
        let input = if verdict.is_measured() { &failure.original } else { &failure.input };
        if is_missing {
            let stem = Path::new(&program.name).file_stem().unwrap_or_default().to_string_lossy();
            set.add(format!("kills-{stem}"), (**input).clone())?;
        }
        Ok(set
            .named()
            .find(|(_, test)| test.input == **input)
            .map(|(test, _)| Kill { verdict, test }))
    }
}

struct BuiltInSet {
    dir: PathBuf,
    seed: u64,
}

impl Task for BuiltInSet {
    type Output = anyhow::Result<Exit>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let corpus =
            corpus::load(problem, None)?.into_iter().map(|entry| (entry.name, entry.stored));
        let set = grid::test_set::TestSet::new(problem, corpus, self.seed)?;
        test_folder::write_tests(&self.dir, |take| set.each_file(take))?;
        let (folder, bugs) = (printable(self.dir.display().to_string()), problem.mutants.len());
        console::print(&format!(
            "Wrote {} to {folder}. They kill all {bugs} planted bugs.\n",
            counted(set.len(), "test")
        ))?;
        Ok(Exit::WELL)
    }
}
