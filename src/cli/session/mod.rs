//! What the commands that test one subject share: its programs, and runs of it.

mod recording;
mod user_file;

use std::time::{Duration, Instant};

use super::args::{OwnProblem, Target};
use super::console::{self, Stream};
use super::package::{Outfit, Test};
use super::programs::{self, Order, Solution};
use super::progress::Progress;
use super::publish::Results;
use crate::basics::limits::Limits;
use crate::basics::names;
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::custom::{self, Custom, landmarks};
use crate::engine::search::schedule::Share;
use crate::engine::{Stress, StressResult, Subject};
use crate::grid::{Answer, GridProblem, Input, Mutant, oracle};
use crate::problem::{Pace, Problem, Stored};
use crate::process::os::stop_on_signals;
use crate::process::{Code, Program, machine};
use crate::report::failure::Detail;
use crate::report::schema::{Report, Setup};
pub use user_file::UserFile;

/// How long a failure is shrunk, unless the user says otherwise.
pub const SHRINK_TIME: Duration = Duration::from_secs(12);

pub struct Session {
    pub target: Target,
    solution: Option<Solution>,
    pub custom: Option<Custom>,
    /// A package's own.
    pub tests: Vec<Test>,
    pub stop: Stop,
    pub jobs: Option<usize>,
    pub shrink_time: Duration,
    pub detail: Detail,
    /// Where text for a person goes.
    stream: Stream,
    started: Instant,
}

impl Session {
    /// Builds the programs, the generator only if it is `generating`, and starts a report.
    pub fn start(
        target: Target,
        generating: bool,
        stream: Stream,
    ) -> anyhow::Result<(Self, Results)> {
        let names = target.built_in().into_iter().map(|problem| problem.name());
        let mut report = Report::new(Setup {
            problems: names.chain(target.own().map(|_| custom::NAME)).map(str::to_owned).collect(),
            subject: target.label(),
            solution_sha256: target.solution.as_ref().and_then(Code::digest),
            helpers_sha256: target.solution.as_ref().and_then(Code::helpers_digest),
            jury_sha256: target.own().map(OwnProblem::digest),
            flags: target.flag_words().iter().map(|word| word.display().to_string()).collect(),
            ..Setup::default()
        });
        for warning in target.warnings() {
            console::note(format!("warning: {warning}"));
            report.warnings.push(warning);
        }
        let stop = stop_on_signals()?;
        let (solutions, flags) = (target.solution.as_slice(), &target.flags);
        let order = Order {
            solutions,
            flags,
            problem: target.own(),
            package: target.package(),
            generating,
            diagnoses: true,
        };
        let (mut solutions, mut custom) = programs::build(order, &stop)?;
        let (mut solution, mut tests) = (solutions.pop(), Vec::new());
        if let Some(package) = target.package()
            && let Some(of_flags) = custom.take()
        {
            let mut outfit = Outfit::for_search(package, flags, &mut report, &stop)?;
            (outfit.custom.format, outfit.custom.landmarks) = (of_flags.format, of_flags.landmarks);
            if let Some(Solution { program, .. }) = &mut solution {
                program.named_files = program.named_files.take().or(package.files.clone());
            }
            (custom, tests) = (Some(outfit.custom), outfit.tests);
        }
        let (shrink_time, started) = (SHRINK_TIME, Instant::now());
        Ok((
            Self {
                target,
                solution,
                custom,
                tests,
                stop,
                jobs: None,
                shrink_time,
                detail: Detail::Brief,
                stream,
                started,
            },
            Results::new(report),
        ))
    }

    /// Lets the samples stand in for a format, if there is neither that nor a generator.
    pub fn adopt_samples(&mut self, results: &mut Results) -> anyhow::Result<()> {
        let has_only_samples = |custom: &&mut Custom| {
            custom.format.is_none()
                && custom.generator.as_ref().is_none_or(|generator| generator.is_untried)
                && !custom.samples.is_empty()
        };
        let Some(custom) = self.custom.as_mut().filter(has_only_samples) else { return Ok(()) };
        match custom.adopt_samples(&|| self.stop.is_requested()) {
            Ok(()) => results.report.caveats.extend(
                custom.validator.is_none().then(|| "only within the guessed bounds".to_owned()),
            ),
            Err(Trouble::Jury(fault)) => self.show_jury_fault(*fault, results),
            Err(trouble) => return Err(trouble.into()),
        }
        Ok(())
    }

    /// Puts another solution under test.
    pub fn test_instead(&mut self, code: Code, solution: Solution) {
        if let Some(custom) = &mut self.custom {
            custom.landmarks = landmarks(&solution.program.source().unwrap_or_default());
        }
        (self.target.solution, self.solution) = (Some(code), Some(solution));
    }

    fn limits(&self, problem: &impl Problem) -> Limits {
        self.target.flags.limits(problem.spec().limits)
    }

    fn program(&self) -> Option<&Program> {
        self.solution.as_ref().map(|solution| &solution.program)
    }

    /// The solution, if that is what is under test.
    pub fn solution<P: Problem>(&self, problem: &P) -> Option<Subject<'_, P::Input>> {
        self.program().map(|program| Subject::Program { program, limits: self.limits(problem) })
    }

    /// What is under test on a built-in problem.
    pub fn subject<A: Answer>(
        &self,
        problem: &'static GridProblem<A>,
    ) -> anyhow::Result<Subject<'_, Input<A>>> {
        Ok(match (self.solution(problem), &self.target.mutant) {
            (Some(solution), _) => solution,
            (None, Some(name)) => mutant_subject(
                problem,
                names::find("mutant", name, problem.mutants, |bug| bug.name)?,
            ),
            (None, None) => Subject::InProcess {
                judge: Box::new(|grid, text| oracle::judge(problem, grid, text)),
                pace: Pace::Oracle,
            },
        })
    }

    /// A stress run with this session's settings, which has yet to be started.
    pub fn plan<'a, P: Problem>(
        &'a self,
        problem: &'a P,
        subject: &'a Subject<'a, P::Input>,
        stored: &'a [Stored<P>],
    ) -> Stress<'a, P> {
        let usual_jobs = || {
            self.program()
                .map_or_else(machine::cores, |_| machine::affordable_jobs(self.limits(problem)))
        };
        let (jobs, shrink_time) = (self.jobs.unwrap_or_else(usual_jobs), self.shrink_time);
        Stress {
            problem,
            subject,
            stored,
            share: Share::ALL,
            jobs,
            time: None,
            shrink_time,
            stop: &self.stop,
        }
    }

    /// Runs the subject on just these inputs.
    pub fn run_stored<P: Problem>(
        &self,
        problem: &P,
        subject: &Subject<'_, P::Input>,
        stored: &[Stored<P>],
    ) -> anyhow::Result<StressResult<P>> {
        let mut progress = self.progress(problem, None, Some(stored.len() as u64));
        Ok(self.plan(problem, subject, stored).run_stored(&mut |event| progress.show(event))?)
    }

    pub fn progress(
        &self,
        problem: &impl Problem,
        time: Option<Duration>,
        cases: Option<u64>,
    ) -> Progress {
        let name = if self.custom.is_some() {
            self.target.label()
        } else {
            problem.spec().name.to_owned()
        };
        Progress::new(name, time, cases)
    }

    /// Whether there is no point in going on to another problem.
    pub fn is_over(&self, results: &Results) -> bool {
        let report = &results.report;
        report.has_failed() || report.jury_fault.is_some() || self.stop.is_requested()
    }
}

pub fn mutant_subject<'a, A: Answer>(
    problem: &'a GridProblem<A>,
    mutant: &'a Mutant<A::Cell>,
) -> Subject<'a, Input<A>> {
    Subject::InProcess {
        judge: Box::new(|grid, _| problem.judge_mutant(mutant, grid)),
        pace: Pace::Function,
    }
}
