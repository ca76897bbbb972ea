//! Writing a test set.

use std::path::Path;
use std::time::Duration;

use anyhow::Context;

use super::Caller;
use super::programs::{BuildOrder, Needs};
use super::session::SHRINK_TIME;
use super::target::{OwnProblem, SolutionOptions};
use crate::basics::stop::Stop;
use crate::basics::text::counted;
use crate::basics::trouble::Trouble;
use crate::basics::verdict::Verdict;
use crate::builtin::Task;
use crate::custom::{Chooser, Options};
use crate::engine::{Budget, Ending, Stress, Subject};
use crate::grid::{self, Answer, GridProblem};
use crate::problem::TestSet;
use crate::process::{Code, Program, machine};
use crate::store::{corpus, test_folder};

/// A set of a user's format.
pub struct ExportRequest<'a> {
    pub problem: &'a OwnProblem,
    /// The solutions that some test must fail, and how long to search for each such test.
    pub wrong: &'a [Code],
    pub time: Duration,
    pub options: &'a SolutionOptions,
    pub seed: u64,
    pub jobs: Option<usize>,
    pub folder: &'a Path,
}

pub struct Exported {
    pub tests: usize,
    /// Such as `n = 200000`.
    pub missed_bounds: Vec<String>,
    /// For each wrong solution, unless it survives.
    pub kills: Vec<Option<Kill>>,
    pub warnings: Vec<String>,
}

pub struct Kill {
    pub verdict: Verdict,
    /// `None` if the input that it fails on cannot be a test, for want of an answer.
    pub test: Option<String>,
}

impl ExportRequest<'_> {
    pub fn run(&self, caller: Caller<'_>) -> anyhow::Result<Exported> {
        let format =
            self.problem.format.as_ref().context("export needs --format, or a built-in problem")?;
        let order = BuildOrder {
            solutions: self.wrong,
            options: self.options,
            needs: Needs::All,
            explains: true,
        };
        let (wrong, custom) = order.build_with(self.problem, caller)?;
        let custom = custom.with_options(Options { is_patient: true, ..custom.options().clone() });
        let mut chooser = Chooser::new(TestSet::new(&custom, caller.stop), format, self.seed)?;
        let mut kills = Vec::new();
        for solution in &wrong {
            kills.push(self.kill(&solution.program, &mut chooser, caller)?);
        }
        if let Some(fault) = custom.closing_fault() {
            return Err(Trouble::Jury(fault).into());
        }
        let set = &chooser.set;
        test_folder::write_tests(self.folder, |take| set.each_file(take))?;

        let mut warnings = Vec::new();
        if set.unanswered > 0 {
            let tests = counted(set.unanswered, "larger test");
            warnings.push(format!("{tests} had no answer from the reference, and were left out"));
        }
        if custom.judges().reference.is_none() {
            warnings.push("without --ref there are no .ans files".to_owned());
        }
        warnings.extend(custom.warnings());
        Ok(Exported {
            tests: set.tests.len(),
            missed_bounds: chooser.missed_bounds(),
            kills,
            warnings,
        })
    }

    /// The test that `program` fails, which is added if there is none yet.
    fn kill(
        &self,
        program: &Program,
        chooser: &mut Chooser<'_>,
        caller: Caller<'_>,
    ) -> Result<Option<Kill>, Trouble> {
        let custom = chooser.set.problem;
        let limits = custom.options().limits;
        let subject = Subject::Program { program, limits };
        let stress = Stress {
            jobs: self.jobs.unwrap_or_else(|| machine::affordable_jobs(limits)),
            ..Stress::new(custom, &subject, caller.stop)
        };
        let tests = Stress { stored: &chooser.set.tests, shrink_time: Duration::ZERO, ..stress };
        let budget = Budget { time: Some(self.time), ..Budget::UNLIMITED };
        let search = Stress { budget, shrink_time: SHRINK_TIME, ..stress };
        let ending = caller.tracking(&program.name, None, None, |observer| {
            match tests.run_stored(observer)? {
                result if matches!(result.ending, Ending::NoFailure) => {
                    search.search(self.seed, usize::MAX, observer)
                }
                result => Ok(result),
            }
        });
        let failure = match ending?.ending {
            _ if caller.stop.is_requested() => return Err(Trouble::Cancelled),
            Ending::JuryFault(fault) => return Err(Trouble::Jury(fault)),
            Ending::NoFailure => return Ok(None),
            Ending::Failure(failure) => failure,
        };
        let verdict = failure.fault.verdict();
        // A shrunk time-out is only just over the limit, and a faster judge would let it pass.
        let input = if verdict.is_measured() { &failure.original } else { &failure.input };
        let stem = Path::new(&program.name).file_stem().unwrap_or_default();
        chooser.offer(&format!("kills-{}", stem.display()), (**input).clone())?;
        Ok(Some(Kill { verdict, test: chooser.set.name_of(input).map(str::to_owned) }))
    }
}

/// A built-in problem's set, which kills all its planted bugs.
pub struct BuiltInExport<'a> {
    pub seed: u64,
    pub folder: &'a Path,
}

pub struct BuiltInSet {
    pub tests: usize,
    pub bugs: usize,
}

impl Task for BuiltInExport<'_> {
    type Output = Result<BuiltInSet, Trouble>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let corpus =
            corpus::load(problem, None)?.into_iter().map(|entry| (entry.name, entry.stored));
        let stop = Stop::default();
        let mut set = TestSet::new(problem, &stop);
        grid::test_set::choose(&mut set, corpus, self.seed)?;
        test_folder::write_tests(self.folder, |take| set.each_file(take))?;
        Ok(BuiltInSet { tests: set.tests.len(), bugs: problem.mutants.len() })
    }
}
