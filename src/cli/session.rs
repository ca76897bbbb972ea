//! What `stress`, `replay` and `shrink` share: running one subject, and telling what came of it.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::args::{OwnProblem, Target};
use super::console::Stream;
use super::illustrate::illustrate;
use super::package::{Outfit, Test};
use super::programs::{self, Order, Solution};
use super::progress::Progress;
use super::publish::Results;
use crate::basics::limits::Limits;
use crate::basics::names;
use crate::basics::stop::Stop;
use crate::basics::text::{in_mib, printable};
use crate::basics::text::{tidied, untidiness};
use crate::basics::trouble::{JuryFault, Trouble};
use crate::basics::verdict::Verdict;
use crate::custom::{self, Custom, landmarks};
use crate::engine::confirm::explain;
use crate::engine::search::schedule::Share;
use crate::engine::{Ending, Failure, Stress, StressResult, Subject};
use crate::grid::{Answer, GridProblem, Input, Mutant, oracle};
use crate::problem::{Pace, Problem, Stored};
use crate::process::signals::stop_on_signals;
use crate::process::{Code, Program, machine};
use crate::report::evidence::Evidence;
use crate::report::failure;
use crate::report::schema::{FailureRecord, JuryRecord, ProblemRun, Report, Setup};
use crate::store::runs;
use crate::store::source::Source;

/// How long a failure is shrunk, unless the user says otherwise.
pub const SHRINK_TIME: Duration = Duration::from_secs(12);

/// A larger input suggests that its format lacks a condition.
const USUAL_INPUT_BYTES: usize = 24 << 20;

pub struct Session {
    pub target: Target,
    solution: Option<Solution>,
    pub custom: Option<Custom>,
    /// A package's own.
    pub tests: Vec<Test>,
    pub stop: Stop,
    pub jobs: Option<usize>,
    pub shrink_time: Duration,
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
            jury_sha256: target.own().map(OwnProblem::digest),
            flags: target.flag_words().iter().map(|word| word.display().to_string()).collect(),
            ..Setup::default()
        });
        let is_own_reference =
            target.own().and_then(|own| own.jury.reference.clone()).is_some_and(|reference| {
                Code::File(reference)
                    .digest()
                    .is_some_and(|digest| Some(digest) == report.setup.solution_sha256)
            });
        let same = "the solution and the reference are the same program, so they will agree";
        for warning in
            target.flags.warning().into_iter().chain(is_own_reference.then(|| same.to_owned()))
        {
            super::console::note(format!("warning: {warning}"));
            report.warnings.push(warning);
        }
        let stop = stop_on_signals()?;
        let (solutions, flags) = (target.solution.as_slice(), &target.flags);
        let order = Order { solutions, flags, problem: target.own(), generating, diagnoses: true };
        let (mut solutions, mut custom) = programs::build(order, &stop)?;
        let (mut solution, mut tests) = (solutions.pop(), Vec::new());
        if let Some((package, of_flags)) =
            target.package().zip(custom.take_if(|_| target.package().is_some()))
        {
            super::console::note(format!("preparing {}", package.path.display()));
            let mut outfit = Outfit::new(package, flags, true, &stop)?;
            outfit.prepare_search(package, &stop)?;
            report.notes.extend(outfit.derive_limit(package, &stop)?);
            report.warnings.extend(outfit.skipped.iter().map(|what| format!("skipped {what}")));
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
                stream,
                started,
            },
            Results::new(report),
        ))
    }

    /// Lets the samples stand in for a format, if there is neither that nor a generator.
    pub fn adopt_samples(&mut self) -> anyhow::Result<()> {
        let has_only_samples = |custom: &&mut Custom| {
            custom.format.is_none()
                && custom.generator.as_ref().is_none_or(|generator| generator.is_untried)
                && !custom.samples.is_empty()
        };
        let Some(custom) = self.custom.as_mut().filter(has_only_samples) else { return Ok(()) };
        match custom.adopt_samples(&|| self.stop.is_requested()) {
            // The run meets a refused sample again, and reports it in full.
            Ok(()) | Err(Trouble::Jury(_)) => Ok(()),
            Err(trouble) => Err(trouble.into()),
        }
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

    pub fn stress<'a, P: Problem>(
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
        Ok(self.stress(problem, subject, stored).run_stored(&mut |event| progress.show(event))?)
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

    /// Runs the subject on a user's file. The verdict is that of the clean input.
    pub fn run_file<P: Problem>(
        &self,
        problem: &P,
        subject: &Subject<'_, P::Input>,
        file: UserFile<P>,
        results: &mut Results,
    ) -> anyhow::Result<()> {
        let UserFile { name, text, input } = file;
        let result = self.run_stored(
            problem,
            subject,
            &[Stored::input(problem, name.clone(), input.clone())],
        )?;
        let clean = problem.print(&input);
        if matches!(result.ending, Ending::NoFailure)
            && text != clean
            && let Some(fault) =
                explain::fault_on_spelling(problem, subject, &input, &text, &self.stop)
        {
            results.report.warnings.push(format!(
                "it passes the input as a judge would write it, but on the bytes of {name} itself, which has {}, it gets {}: {}",
                untidiness(&text, &clean),
                fault.verdict(),
                fault.rejection
            ));
        }
        self.record(problem, result, 0, results);
        Ok(())
    }

    /// Whether there is no point in going on to another problem.
    pub fn is_over(&self, results: &Results) -> bool {
        !results.report.failures.is_empty() || self.stop.is_requested()
    }

    /// Adds one problem's result to the report, and shows its failure. `corpus_cases` were to be run.
    pub fn record<P: Problem>(
        &self,
        problem: &P,
        result: StressResult<P>,
        corpus_cases: usize,
        results: &mut Results,
    ) {
        let report = &mut results.report;
        report.set_time(self.started.elapsed());
        report.warnings.extend(result.false_alarms);
        let limits = self.program().map(|program| program.allowance(self.limits(problem)));
        report.add(ProblemRun::new(problem.spec(), limits, corpus_cases, result.tally));
        let silence =
            || self.custom.as_ref()?.closing_fault().filter(|_| !self.stop.is_requested());
        match result.ending {
            Ending::Failure(failure) => self.show_failure(problem, *failure, results),
            Ending::JuryFault(fault) => self.show_jury_fault(*fault, results),
            Ending::NoFailure => {
                silence().into_iter().for_each(|fault| self.show_jury_fault(*fault, results))
            }
        }
        results.report.interrupted = self.stop.is_requested();
    }

    /// The verdict comes first, and what takes further runs to learn comes after it.
    fn show_failure<P: Problem>(
        &self,
        problem: &P,
        mut failure: Failure<P>,
        results: &mut Results,
    ) {
        let format = self
            .custom
            .as_ref()
            .and_then(|custom| Some(custom.known_format()?.source().to_owned()));
        let record_of = |failure: &Failure<P>| FailureRecord {
            format: format.clone(),
            ..FailureRecord::new(problem, failure)
        };
        let (record, mut evidence) = (record_of(&failure), Evidence::new(problem, &failure));
        let waste = illustrate(&record, &mut evidence);
        self.say(&format!("\n{}\n", failure::exhibit(&record, &evidence)));
        if let Some(Solution { program, sanitized }) = &self.solution {
            let limits = self.limits(problem);
            let is_at_baekjoon = self.custom.is_none() && !self.target.flags.sets_limits();
            if let Some(leeway) = program.leeway_at_baekjoon(limits).filter(|_| is_at_baekjoon) {
                explain::try_with_leeway(problem, program, leeway, &mut failure, &self.stop);
            }
            sanitized.iter().for_each(|build| {
                explain::sanitize(problem, build, limits, &mut failure, &self.stop)
            });
        }
        let mut record = record_of(&failure);
        record.notes.extend(waste.map(|waste| format!("The waste: {waste}")));
        if self.custom.as_ref().is_some_and(|custom| custom.format.is_some())
            && evidence.original.len() > USUAL_INPUT_BYTES
        {
            let size = in_mib(evidence.original.len() as u64);
            record.notes.push(format!(
                "That case has {size}, more than most judges' tests. Does the statement bound a sum, as in `where sum(n)<=2e5`?"
            ));
        }
        let is_command = matches!(self.target.solution, Some(Code::Command(_)));
        if is_command
            && record.verdict == Verdict::RuntimeError
            && record.shape.rows * record.shape.columns == 1
        {
            let hint = "commands run in a scratch folder; a file may need its absolute path";
            results.report.warnings.push(hint.to_owned());
        }
        self.say(&failure::background(&record, &evidence));
        results.report.failures.push(record);
        results.evidence.push(evidence);
    }

    fn show_jury_fault(&self, fault: JuryFault, results: &mut Results) {
        let mut record = JuryRecord::from(&fault);
        if let Some(file) = fault.stray_files.first().filter(|_| fault.role == "reference") {
            record.message += &format!(
                ". It wrote {}; --files names the files of a solution and its reference",
                printable(file.as_bytes())
            );
        }
        let evidence = Evidence { input: fault.input, stderr: fault.stderr, ..Evidence::default() };
        self.say(&format!("\n{}", failure::jury_exhibit(&record, &evidence)));
        (results.report.jury_fault, results.jury_evidence) = (Some(record), Some(evidence));
    }

    /// A full stream must not keep a failure from being saved. The summary goes to the same
    /// stream afterwards, and meets its error again.
    fn say(&self, text: &str) {
        let _ = self.stream.print(text);
    }

    /// Adds what the programs have shown about themselves in the course of the run.
    pub fn add_warnings(&self, report: &mut Report) {
        let programs =
            self.program().into_iter().chain(self.custom.iter().flat_map(Custom::programs));
        report.warnings.extend(programs.filter_map(|program| {
            Some(format!(
                "the fast path was switched off for {}: {}",
                program.name,
                program.fast_path_trouble()?
            ))
        }));
        report.warnings.extend(self.custom.iter().flat_map(Custom::warnings));
        if let Some(code) = &self.target.solution
            && code.runs_in_place()
            && report.setup.solution_sha256.is_some()
            && code.digest() != report.setup.solution_sha256
        {
            report.warnings.push(format!(
                "{} changed during the run, so its cases may have met two programs",
                code.name()
            ));
        }
    }

    /// Points the last failure at `folder`, and gives it the replay command of the solution at hand.
    pub fn file_last(&self, folder: &Path, results: &mut Results) {
        let Some((failure, evidence)) =
            results.report.failures.last_mut().zip(results.evidence.last())
        else {
            return;
        };
        failure.input = folder.join(runs::INPUT);
        let is_raw = tidied(evidence.input.clone()) != evidence.input;
        failure.replay = self.target.replay_command(&failure.problem, &failure.input, is_raw);
    }

    /// Points what has failed at its place in `folder`.
    pub fn file_in(&self, folder: &Path, results: &mut Results) {
        if results.report.failures.last().is_some_and(|failure| failure.replay.is_empty()) {
            self.file_last(folder, results);
        }
        results
            .report
            .jury_fault
            .iter_mut()
            .for_each(|fault| fault.input = folder.join(runs::JURY_INPUT));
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

/// An input that a user brought.
pub struct UserFile<P: Problem> {
    pub name: String,
    /// As it is in the file.
    pub text: Vec<u8>,
    pub input: P::Input,
}

impl<P: Problem> UserFile<P> {
    pub fn read(problem: &P, file: &Source, text: Vec<u8>) -> anyhow::Result<Self> {
        let input = problem.read(&mut &text[..]).with_context(|| file.to_string())?;
        Ok(Self { name: file.to_string(), text, input })
    }
}
