//! The engine, on the planted bugs and on functions that stand in for programs.

pub mod format_shrinking;
mod mutants;
mod scheduling;
mod search;
mod shrinking;
mod trust;

use super::{Budget, Stress, StressResult, Subject};
use crate::basics::stop::Stop;
use crate::grid::{Answer, GridProblem, Input, Mutant};
use crate::problem::Pace;

#[derive(Clone, Copy)]
struct Setting {
    seed: u64,
    cases: u64,
    max_size: usize,
    jobs: usize,
}

fn plan(seed: u64, cases: u64, jobs: usize) -> Setting {
    Setting { seed, cases, max_size: usize::MAX, jobs }
}

fn mutant<A: Answer>(problem: &GridProblem<A>, name: &str) -> &'static Mutant<A::Cell> {
    problem.mutants.iter().find(|mutant| mutant.name == name).unwrap()
}

fn subject<'a, A: Answer>(
    problem: &'a GridProblem<A>,
    mutant: &'a Mutant<A::Cell>,
    pace: Pace,
) -> Subject<'a, Input<A>> {
    Subject::InProcess { judge: Box::new(|grid, _| problem.judge_mutant(mutant, grid)), pace }
}

/// A stress run without the corpus, which holds a killer of each mutant.
fn stress<A: Answer>(
    problem: &GridProblem<A>,
    mutant: &Mutant<A::Cell>,
    plan: Setting,
) -> StressResult<GridProblem<A>> {
    let Setting { seed, cases, max_size, jobs } = plan;
    let (subject, stop) = (&subject(problem, mutant, Pace::Function), &Stop::default());
    let budget = Budget { cases: Some(cases), ..Budget::UNLIMITED };
    let stress = Stress { budget, jobs, ..Stress::new(problem, subject, stop) };
    stress.search(seed, max_size, &mut |_| {}).unwrap()
}
