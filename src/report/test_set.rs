//! What a folder of tests leaves undone. Its JSON is only ever added to.

use serde::Serialize;

use super::mutants::Bug;
use super::style::{HEADING, styled};
use crate::basics::text::{counted, printable};
use crate::grid::Answer;
use crate::grid::test_set::Grade;

#[derive(Serialize)]
pub struct Gaps {
    problem: &'static str,
    /// How many there are of each.
    tests: usize,
    answers: usize,
    mutants: usize,
    bounds: usize,
    invalid_tests: Vec<String>,
    wrong_answers: Vec<String>,
    survivors: Vec<Bug>,
    unreached_bounds: Vec<String>,
}

impl Gaps {
    pub fn new<A: Answer>(grade: Grade<'_, A>) -> Self {
        let problem = grade.problem;
        Self {
            problem: problem.name,
            tests: grade.files,
            answers: grade.answers,
            mutants: problem.mutants.len(),
            bounds: problem.inputs.bounds.len(),
            invalid_tests: grade.invalid,
            wrong_answers: grade.wrong_answers,
            survivors: grade.survivors.iter().map(|bug| Bug::new(problem.name, bug)).collect(),
            unreached_bounds: grade.unreached.iter().map(|bound| bound.name.to_owned()).collect(),
        }
    }

    /// A bound that is never reached is only worth knowing.
    pub fn is_failing(&self) -> bool {
        !(self.invalid_tests.is_empty()
            && self.wrong_answers.is_empty()
            && self.survivors.is_empty())
    }

    pub fn text(&self) -> String {
        let survivors: Vec<_> =
            self.survivors.iter().map(|bug| format!("{}: {}", bug.name, bug.mistake)).collect();
        let parts = [
            format!("{} of {}\n", counted(self.tests, "test"), self.problem),
            list("Invalid inputs", &self.invalid_tests, self.tests),
            list("Wrong answer files", &self.wrong_answers, self.answers),
            list("Planted bugs that survive", &survivors, self.mutants),
            list("Bounds never reached", &self.unreached_bounds, self.bounds),
        ];
        parts.join("\n")
    }
}

fn list(title: &str, items: &[String], out_of: usize) -> String {
    let heading = styled(HEADING, format!("{title}: {} of {out_of}", items.len())) + "\n";
    items.iter().fold(heading, |text, item| format!("{text}  {}\n", printable(item)))
}
