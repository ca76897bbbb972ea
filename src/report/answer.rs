//! The verdict on one answer, in a line.

use crate::basics::text::counted;
use crate::basics::verdict::Rejection;
use crate::problem::{Input, Problem};

/// What an accepted answer says, or why it is not accepted.
pub type Judged = Result<String, Rejection>;

pub fn judged<P: Problem>(problem: &P, grid: &Input<P>, output: &[u8]) -> Judged {
    problem.judge(grid, output).map(|answer| described(problem, &answer))
}

pub fn described<P: Problem>(problem: &P, answer: &P::Answer) -> String {
    let step = problem.spec().step;
    problem.steps(answer).map_or("there is no solution".to_owned(), |steps| counted(steps, step))
}

pub fn verdict_line(judged: &Judged) -> String {
    match judged {
        Ok(answer) => format!("OK (accepted): {answer}"),
        Err(fault) => format!("{} ({}): {fault}", fault.verdict(), fault.verdict().in_words()),
    }
}
