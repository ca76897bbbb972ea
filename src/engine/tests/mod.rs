//! The engine, on the planted bugs.

pub mod format_shrinking;
mod mutants;
mod search;
mod shrinking;

use std::time::Duration;

use super::search::schedule::Share;
use super::{Stress, StressResult, Subject};
use crate::basics::shard::Shard;
use crate::basics::stop::Stop;
use crate::grid::{Answer, GridProblem, Input, Mutant};
use crate::problem::{Pace, Problem};

#[derive(Clone, Copy)]
struct Plan {
    seed: u64,
    cases: u64,
    max_size: usize,
    jobs: usize,
}

fn plan(seed: u64, cases: u64, jobs: usize) -> Plan {
    Plan { seed, cases, max_size: usize::MAX, jobs }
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
    plan: Plan,
) -> StressResult<GridProblem<A>> {
    let Plan { seed, cases, max_size, jobs } = plan;
    let (subject, stop) = (&subject(problem, mutant, Pace::Function), &Stop::default());
    let share = Share { cases: Some(cases), shard: Shard::WHOLE };
    let stress = Stress {
        problem,
        subject,
        stored: &[],
        share,
        jobs,
        time: None,
        shrink_time: Duration::MAX,
        stop,
    };
    stress.run(|| problem.schedule(seed, max_size, Pace::Function), &mut |_| {}).unwrap()
}
