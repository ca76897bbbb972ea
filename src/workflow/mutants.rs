//! Hunting the planted bugs, and grading a folder of tests by them.

use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use strum::VariantArray;

use super::session::mutant_subject;
use super::{Caller, Event};
use crate::basics::source::Source;
use crate::basics::text::{InputError, decode};
use crate::builtin::{BuiltIn, Task};
use crate::engine::{Budget, Stress};
use crate::grid::test_set::Grade;
use crate::grid::{Answer, GridProblem};
use crate::package::folder::{TestFiles, tests_in};
use crate::problem::Problem;
use crate::process::machine::cores;
use crate::report::mutants::{Bug, Hunt, Score, Search};
use crate::report::test_set::Gaps;

const USUAL_TIME: Duration = Duration::from_secs(10);

pub struct ListBugs;

impl Task for ListBugs {
    type Output = Vec<Bug>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        problem.mutants.iter().map(|bug| Bug::new(problem.name, bug)).collect()
    }
}

/// A stress run on each mutant, without the corpus.
pub struct HuntRequest<'a> {
    pub seed: u64,
    /// For each bug. If neither is set, it gets the usual time.
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    pub jobs: Option<usize>,
    /// Whether a uniform generator has its try too.
    pub has_baseline: bool,
    pub caller: Caller<'a>,
}

impl HuntRequest<'_> {
    pub fn run(&self, problems: &[BuiltIn]) -> anyhow::Result<Score> {
        let mut mutants = Vec::new();
        for problem in problems {
            mutants.extend(problem.run(self)?);
        }
        Ok(Score {
            seed: self.seed.to_string(),
            interrupted: self.caller.stop.is_requested(),
            mutants,
        })
    }
}

impl Task for &HuntRequest<'_> {
    type Output = anyhow::Result<Vec<Hunt>>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let HuntRequest { seed, time, cases, jobs, has_baseline, caller } = *self;
        let time = if cases.is_none() { time.or(Some(USUAL_TIME)) } else { time };
        let budget = Budget { cases, time, ..Budget::UNLIMITED };
        caller.tell(Event::Hunting { problem: problem.name, has_baseline });
        let mut hunts = Vec::new();
        for mutant in problem.mutants {
            let subject = mutant_subject(problem, mutant);
            let stress = Stress {
                budget,
                jobs: jobs.unwrap_or_else(cores),
                ..Stress::new(problem, &subject, caller.stop)
            };
            let search = Search::new(problem, &stress.search(seed, usize::MAX, &mut |_| {})?);
            let mut baseline = None;
            if has_baseline {
                let stress = Stress { shrink_time: Duration::ZERO, ..stress };
                baseline = Some(Search::new(
                    problem,
                    &stress.run(&mut problem.inputs.uniform_schedule(seed), &mut |_| {})?,
                ));
            }
            if caller.stop.is_requested() {
                break;
            }
            let hunt = Hunt { bug: Bug::new(problem.name, mutant), search, baseline };
            caller.tell(Event::Hunted(&hunt));
            hunts.push(hunt);
        }
        caller.tell(Event::HuntOver);
        Ok(hunts)
    }
}

/// Grades the tests in `folder` as those of the `named` problem, or of the one that most fit.
pub fn grade(named: Option<BuiltIn>, folder: &Path) -> anyhow::Result<Gaps> {
    let found = tests_in(folder)?;
    let tests = &found.files;
    let likeliest = || {
        let counts =
            BuiltIn::VARIANTS.iter().map(|&problem| (problem.run(CountReadable(tests)), problem));
        let (count, problem) = counts.max_by_key(|&(count, _)| count)?;
        (count > 0).then_some(problem)
    };
    let unknown =
        || format!("no file in {} is an input of any problem; name one", folder.display());
    named.or_else(likeliest).with_context(unknown)?.run(GradeAll(tests))
}

struct CountReadable<'a>(&'a [TestFiles]);

impl Task for CountReadable<'_> {
    type Output = usize;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let is_readable = |test: &&TestFiles| {
            Source::File(test.input.clone()).stream(|text| problem.read(text)).is_ok()
        };
        self.0.iter().filter(is_readable).count()
    }
}

struct GradeAll<'a>(&'a [TestFiles]);

impl Task for GradeAll<'_> {
    type Output = anyhow::Result<Gaps>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let text = |file: &Path| {
            anyhow::Ok(Source::File(file.to_owned()).bytes_if_bounded()?.ok_or(InputError::TooLong))
        };
        let mut grade = Grade::new(problem);
        for TestFiles { input, answer, .. } in self.0 {
            let grid = grade.add_file(&input.display().to_string(), text(input)?);
            if let (Some(grid), Some(answer)) = (grid, answer) {
                grade.add_answer(
                    &answer.display().to_string(),
                    &grid,
                    text(answer)?.map(|text| decode(&text)),
                );
            }
        }
        Ok(Gaps::new(grade))
    }
}
