//! The differential oracle: everything that must hold of the built-in code on one grid.

use super::{Answer, GridProblem, Input, Solver};
use crate::basics::guard;
use crate::basics::text::counted;
use crate::basics::verdict::Rejection;
use crate::problem::{Accepted, Fault, Judgement, Problem};

/// Prints `grid` and reads it back, runs each solver that takes it, checks and compares their
/// answers, and solves its symmetric twins. `text` is scratch space.
pub fn judge<A: Answer>(
    problem: &GridProblem<A>,
    grid: &Input<A>,
    text: &mut Vec<u8>,
) -> Judgement {
    guard::catch(|| {
        round_trip(problem, grid, text)
            .map_err(|message| disagreement("round-trip", message, ""))?;
        compare_solvers(problem, grid)
    })
    .unwrap_or_else(|panic| Err(Fault::of_panic(panic)))
}

fn round_trip<A: Answer>(
    problem: &GridProblem<A>,
    grid: &Input<A>,
    text: &mut Vec<u8>,
) -> Result<(), String> {
    problem.print_into(grid, text);
    let same = |reader: &str, read| match read {
        Ok(read) if read == *grid => Ok(()),
        Ok(_) => Err(format!("the {reader} makes another grid of the printed input")),
        Err(error) => Err(format!("the {reader} refuses the printed input: {error}")),
    };
    same("validator", (problem.notation.validate)(text))?;
    same("reader", problem.read(&mut &text[..]))
}

fn compare_solvers<A: Answer>(problem: &GridProblem<A>, grid: &Input<A>) -> Judgement {
    let check = |solver: Solver, answer: &A| {
        (problem.checks.check)(grid, answer).map_err(|rejection| {
            let message = format!("the {solver} solver: {rejection}");
            Fault::new(Rejection { message, ..rejection }, answer.to_string())
        })
    };
    let fast = (problem.solvers.fast)(grid);
    check(Solver::Fast, &fast)?;
    let mut accepted = Accepted { steps: fast.steps(), ..Accepted::default() };

    for solver in [Solver::Naive, Solver::Exhaustive] {
        let Ok(answer) = problem.solve(solver, grid) else { continue };
        if answer != fast {
            check(solver, &answer)?;
        }
        let steps = answer.steps();
        let agrees = match (accepted.steps, steps) {
            (Some(fast), Some(steps)) => (problem.checks.agrees)(fast, solver, steps),
            (fast, steps) => fast == steps,
        };
        if !agrees {
            let step = problem.steps.name;
            let [ours, theirs] = [accepted.steps, steps]
                .map(|steps| steps.map_or("no solution".to_owned(), |steps| counted(steps, step)));
            let message = format!("the fast solver finds {ours}, but the {solver} one {theirs}");
            return Err(disagreement("solvers-differ", message, &fast));
        }
        match solver {
            Solver::Exhaustive => (accepted.met_exhaustive, accepted.fewest) = (true, steps),
            Solver::Naive | Solver::Fast => accepted.met_naive = true,
        }
    }
    (problem.checks.symmetries)(grid, &fast)
        .map_err(|message| disagreement("symmetry", message, &fast))?;
    Ok(accepted)
}

fn disagreement(rule: &'static str, message: String, answer: impl ToString) -> Box<Fault> {
    Fault::new(Rejection::wrong(rule, message), answer.to_string())
}
