//! Filling in a problem from a package: its jury, its tests and its limits.

pub mod audit;
mod data;

use std::time::Duration;

use anyhow::{Context, ensure};

use super::args::SubjectArgs;
use super::console;
use crate::basics::limits::Limits;
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::custom::package::{Package, ProgramFile, TimeLimit};
use crate::custom::{
    Checker, Custom, Generator, Interactor, Protocol, Reference, USUAL_LIMITS, Validator,
};
use crate::engine::Subject;
use crate::engine::pool::in_parallel;
use crate::engine::suite::{Entrant, Suite, slowest_pass};
use crate::process::{ProcessError, Program, Purpose, machine};
use crate::report::schema::Report;
pub use data::{Test, load_tests};

/// What accepted solutions get while the limit is being derived from them.
const UNTIL_DERIVED: Duration = Duration::from_secs(30);

pub const NO_TIME_LIMIT: &str = "no time limit is stated, and no accepted solution passes a test to derive one from; give --time-limit";

/// A package's problem, ready to be run.
pub struct Outfit {
    pub custom: Custom,
    pub tests: Vec<Test>,
    pub gaps: Gaps,
}

/// What could not be built or made, each with the reason.
pub struct Gaps {
    /// This machine, or paintfuzz, cannot run these.
    pub skipped: Vec<String>,
    /// These are the package's own faults.
    pub faults: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
struct Gap {
    cause: String,
    is_jurys_fault: bool,
}

impl Gap {
    fn of_build(package: &Package, file: &ProgramFile, error: &ProcessError) -> Self {
        let is_jurys_fault = matches!(error, ProcessError::Compile { .. });
        Self { cause: excuse(package, file, error), is_jurys_fault }
    }

    fn of_test(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self {
            is_jurys_fault: matches!(error.downcast_ref(), Some(Trouble::Jury(_))),
            cause: format!("{error:#}"),
        })
    }
}

impl Gaps {
    fn add(&mut self, Gap { cause, is_jurys_fault }: Gap) {
        if is_jurys_fault { &mut self.faults } else { &mut self.skipped }.push(cause);
    }
}

/// How the time limit is derived, unless the package or a flag states it.
pub fn time_rule(package: &Package, flags: &SubjectArgs) -> Option<TimeLimit> {
    Some(package.time)
        .filter(|time| matches!(time, TimeLimit::Derived { .. }) && !flags.sets_time_limit())
}

/// Builds `programs` side by side.
pub fn build_all(
    package: &Package,
    programs: &[&ProgramFile],
    purpose: Purpose,
    stop: &Stop,
) -> anyhow::Result<Vec<Result<Program, ProcessError>>> {
    let build = |&file: &&ProgramFile| {
        let mut program = package.build(file, purpose, stop)?;
        program.named_files = package.files.clone().filter(|_| purpose == Purpose::Solution);
        Ok(program)
    };
    let programs = in_parallel(machine::cores(), programs, || (), |(), file| Ok(build(file)))?;
    if stop.is_requested() { Err(ProcessError::Cancelled.into()) } else { Ok(programs) }
}

/// Why a program was left out, on one line.
pub fn excuse(package: &Package, file: &ProgramFile, error: &ProcessError) -> String {
    format!("{}: {}", package.relative_name(&file.path), reason(error))
}

pub fn reason(error: &ProcessError) -> String {
    match error {
        ProcessError::UnknownLanguage(_) => "its language is not supported".to_owned(),
        ProcessError::MissingTool { tool, .. } if tool == "pyctd" => {
            "it needs `pyctd`, from PyPI's checktestdata".to_owned()
        }
        ProcessError::MissingTool { tool, .. } => format!("it needs `{tool}`"),
        ProcessError::Compile { words, .. } => {
            let line = words
                .lines()
                .find(|line| line.to_lowercase().contains("error"))
                .unwrap_or_default();
            format!(
                "it does not compile: {}",
                line.rsplit_once("error: ").map_or(line, |(_, cause)| cause)
            )
        }
        other => other.to_string(),
    }
}

impl Outfit {
    /// With all that a search needs. What there is to say about that goes into `report`.
    pub fn for_search(
        package: &Package,
        flags: &SubjectArgs,
        report: &mut Report,
        stop: &Stop,
    ) -> anyhow::Result<Self> {
        console::note(format!("preparing {}", package.path.display()));
        let mut outfit = Self::new(package, flags, true, stop)?;
        outfit.prepare_search(package, stop)?;
        report.notes.extend(outfit.derive_limit(package, flags, stop)?);
        let Gaps { skipped, faults } = &outfit.gaps;
        report.warnings.extend(faults.iter().chain(skipped).map(|what| format!("skipped {what}")));
        Ok(outfit)
    }

    /// With the validators, the checker and the tests. It has a reference only if some test lacks
    /// its answer, or if it `makes_inputs`.
    pub fn new(
        package: &Package,
        flags: &SubjectArgs,
        makes_inputs: bool,
        stop: &Stop,
    ) -> anyhow::Result<Self> {
        let time = if let TimeLimit::Stated(time) = package.time { time } else { UNTIL_DERIVED };
        let stated = Limits {
            time,
            memory: package.memory.unwrap_or(USUAL_LIMITS.memory),
            output: package.output.unwrap_or(0).max(USUAL_LIMITS.output),
        };
        let mut custom = Custom::new(flags.limits(stated), None);
        let mut gaps = Gaps { skipped: package.skipped.clone(), faults: Vec::new() };
        (custom.rules, custom.is_package) = (package.widest_rules(), true);

        let judges = package.checker.iter().chain(&package.interactor);
        let jury: Vec<_> = judges.chain(&package.validators).collect();
        let mut built = build_all(package, &jury, Purpose::Jury, stop)?.into_iter();
        let mut next =
            |file: &Option<ProgramFile>| file.as_ref().and_then(|_| built.next()).transpose();
        custom.checker =
            next(&package.checker)?.map(|program| Checker::of_package(program, package.protocol));
        custom.interactor = next(&package.interactor)?
            .map(|program| Interactor { program, protocol: package.protocol });
        let validators = package.validators.iter().zip(built).map(|(file, program)| {
            program.map_err(|error| gaps.add(Gap::of_build(package, file, &error))).ok()
        });
        custom.validator =
            Validator::of_package(validators.collect(), package.protocol == Protocol::Kattis);

        if makes_inputs || package.tests.iter().any(|test| test.answer.is_none()) {
            let wanted = 1 + usize::from(makes_inputs);
            let mut accepted = Vec::new();
            for some in package.accepted().chunks(wanted) {
                if accepted.len() < wanted {
                    let files: Vec<_> = some.iter().map(|submission| &submission.program).collect();
                    accepted.extend(
                        build_all(package, &files, Purpose::Solution, stop)?.into_iter().flatten(),
                    );
                }
            }
            let mut accepted = accepted.into_iter();
            let reference = accepted.next().with_context(|| {
                format!(
                    "{} has no accepted solution that can be built here",
                    package.path.display()
                )
            })?;
            custom.reference = Some(Reference::new(
                reference,
                None,
                (2 * time).min(UNTIL_DERIVED).max(Duration::from_secs(5)),
            ));
            custom.second_opinion = accepted.next();
        }
        let tests = load_tests(package, &custom, !makes_inputs, &mut gaps, stop)?;
        let causes: String = gaps
            .faults
            .iter()
            .chain(&gaps.skipped)
            .take(3)
            .map(|cause| format!("\n  {cause}"))
            .collect();
        ensure!(
            !tests.is_empty(),
            "{} has no tests that can be run{causes}",
            package.path.display()
        );
        Ok(Self { custom, tests, gaps })
    }

    /// Adds what it takes to make new inputs: the tests that the format is guessed from, and a few
    /// of the package's generators.
    fn prepare_search(&mut self, package: &Package, stop: &Stop) -> anyhow::Result<()> {
        /// More examples tell chance from rule better. Large ones add little, and slow each question
        /// to the validator.
        const EXAMPLES: usize = 24;
        const EXAMPLE_BYTES: usize = 100_000;
        /// Each must be compiled before the search can start.
        const GENERATORS: usize = 3;
        let mut inputs: Vec<_> = self
            .tests
            .iter()
            .map(|test| test.input.clone())
            .filter(|input| !input.bytes().trim_ascii().is_empty())
            .collect();
        inputs.sort_by_key(|input| input.bytes().len());
        inputs.dedup();
        inputs
            .truncate(inputs.partition_point(|input| input.bytes().len() <= EXAMPLE_BYTES).max(1));
        let stride = inputs.len().div_ceil(EXAMPLES / 2).max(1);
        self.custom.samples = inputs
            .into_iter()
            .enumerate()
            .filter(|(rank, _)| *rank < EXAMPLES / 2 || rank % stride == 0)
            .map(|(_, input)| input)
            .collect();

        let mut files: Vec<&ProgramFile> = Vec::new();
        package.generators.iter().for_each(|command| {
            files.extend(
                (files.len() < GENERATORS && !files.contains(&&command.program))
                    .then_some(&command.program),
            )
        });
        let built = files.iter().zip(build_all(package, &files, Purpose::Jury, stop)?);
        let with_arguments = built.filter_map(|(&file, program)| {
            let commands = package.generators.iter().filter(|command| command.program == *file);
            Some((
                data::as_generator(program.ok()?),
                commands.map(|command| command.arguments.clone()).collect(),
            ))
        });
        self.custom.generator = Generator::of_package(with_arguments.collect());
        Ok(())
    }

    /// Sets the time limit if none is stated, and says so. To be quick, it times the accepted
    /// solutions on the largest tests only.
    fn derive_limit(
        &mut self,
        package: &Package,
        flags: &SubjectArgs,
        stop: &Stop,
    ) -> anyhow::Result<Option<String>> {
        const TESTS: usize = 4;
        let Some(rule) = time_rule(package, flags) else { return Ok(None) };
        let files: Vec<_> = package.accepted().into_iter().map(|it| &it.program).collect();
        let (programs, limits) =
            (build_all(package, &files, Purpose::Solution, stop)?, self.custom.limits);
        let entrants: Vec<_> = programs
            .iter()
            .flatten()
            .map(|program| Entrant {
                subject: Subject::Program { program, limits },
                stops_at_time_out: true,
            })
            .collect();
        let mut tests: Vec<_> = self.tests.iter().map(|test| &test.input).collect();
        tests.sort_by_key(|input| input.bytes().len());
        tests.dedup();
        let suite = Suite {
            problem: &self.custom,
            tests: &tests[tests.len().saturating_sub(TESTS)..],
            jobs: machine::affordable_jobs(limits),
            stop,
        };
        let slowest = slowest_pass(&suite.run(&entrants, &mut |_| {})?).context(NO_TIME_LIMIT)?;
        self.custom.limits.time = rule.given(slowest);
        Ok(Some(format!(
            "No time limit is stated; {:?} is derived from the accepted solutions on the largest tests.",
            self.custom.limits.time
        )))
    }
}
