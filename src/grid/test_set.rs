//! Test sets for problem setters: making one, and grading anyone's.

use std::collections::HashSet;

use super::family::CaseId;
use super::{Answer, Bound, GridProblem, GridRecipe, Input, Mutant};
use crate::basics::choices::Choices;
use crate::basics::digest::sha256;
use crate::basics::files::FileSink;
use crate::basics::text::InputError;
use crate::basics::trouble::Trouble;
use crate::problem::{Problem, Stored};

const MAX_TESTS: usize = 100;

/// A corpus, each family at an edge size, and each family at the limit. No two tests are equal.
pub struct TestSet<'a, A: Answer> {
    problem: &'a GridProblem<A>,
    /// By name. They are built anew at each use, since together they can take hundreds of megabytes.
    tests: Vec<(String, Stored<GridProblem<A>>)>,
}

impl<'a, A: Answer> TestSet<'a, A> {
    /// `corpus` has the name of each entry. Fails unless the set kills every mutant.
    pub fn new(
        problem: &'a GridProblem<A>,
        corpus: impl Iterator<Item = (String, Stored<GridProblem<A>>)>,
        seed: u64,
    ) -> Result<Self, Trouble> {
        let (families, max) = (problem.inputs.families, problem.inputs.max_size);
        let mut choices = Choices::seeded(seed, 0);
        let edges = [max - 1, 3, 7, 8, 9, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257];
        let at_edges = families.iter().zip(edges.into_iter().cycle());
        let generated =
            at_edges.chain(families.iter().map(|family| (family, max))).map(|(family, size)| {
                let id = CaseId { family, size: size.min(max), seed: choices.seed() };
                (
                    format!("{}-{}", family.name, id.size),
                    Stored::generated(GridRecipe::Generated(id)),
                )
            });
        let (mut grade, mut digests, mut tests) = (Grade::new(problem), HashSet::new(), Vec::new());
        for (name, test) in
            corpus.map(|(name, test)| (format!("corpus-{name}"), test)).chain(generated)
        {
            let grid = test.make_alone(problem)?;
            if tests.len() < MAX_TESTS && digests.insert(sha256(&problem.print(&grid))) {
                grade.add_test(&grid);
                tests.push((name, test));
            }
        }
        match grade.survivors.first() {
            Some(mutant) => {
                Err(Trouble::Internal(format!("{} survives the test set", mutant.name)))
            }
            None => Ok(Self { problem, tests }),
        }
    }

    pub fn len(&self) -> usize {
        self.tests.len()
    }

    /// Gives `take` the name and content of each file, once it is validated or checked.
    pub fn each_file(&self, take: FileSink<'_>) -> Result<(), Trouble> {
        let problem = self.problem;
        for (number, (name, test)) in (1..).zip(&self.tests) {
            let unsound =
                |fault: &dyn std::error::Error| Trouble::Internal(format!("test {name}: {fault}"));
            let input = problem.print(&test.make_alone(problem)?);
            let grid = (problem.notation.validate)(&input).map_err(|fault| unsound(&fault))?;
            let answer = (problem.solvers.fast)(&grid).to_string();
            problem.check(&grid, answer.as_bytes()).map_err(|fault| unsound(&fault))?;
            take(&format!("{number:03}-{name}.in"), &input)?;
            take(&format!("{number:03}-{name}.ans"), answer.as_bytes())?;
        }
        Ok(())
    }
}

/// What a test set has yet to do.
pub struct Grade<'a, A: Answer> {
    pub problem: &'a GridProblem<A>,
    /// How many input files it has, and how many answer files.
    pub files: usize,
    pub answers: usize,
    /// A line for each file that is not as it must be.
    pub invalid: Vec<String>,
    pub wrong_answers: Vec<String>,
    pub survivors: Vec<&'static Mutant<A::Cell>>,
    pub unreached: Vec<&'static Bound<A::Cell>>,
}

impl<'a, A: Answer> Grade<'a, A> {
    pub fn new(problem: &'a GridProblem<A>) -> Self {
        Self {
            problem,
            files: 0,
            answers: 0,
            invalid: Vec::new(),
            wrong_answers: Vec::new(),
            survivors: problem.mutants.iter().collect(),
            unreached: problem.inputs.bounds.iter().collect(),
        }
    }

    /// Takes in the input file `name`, and gives its grid if it can be read at all. One with the
    /// wrong line ends is invalid, but still shows what it would catch.
    pub fn add_file(&mut self, name: &str, text: Result<Vec<u8>, InputError>) -> Option<Input<A>> {
        self.files += 1;
        let mut refuse = |error: InputError| self.invalid.push(format!("{name}: {error}"));
        let text = text.map_err(&mut refuse).ok()?;
        let strict = (self.problem.notation.validate)(&text).map_err(refuse).ok();
        strict
            .or_else(|| self.problem.read(&mut &text[..]).ok())
            .inspect(|grid| self.add_test(grid))
    }

    pub fn add_answer(&mut self, name: &str, grid: &Input<A>, answer: Result<Vec<u8>, InputError>) {
        self.answers += 1;
        let fault = match answer {
            Ok(answer) => self.problem.check(grid, &answer).err().map(|fault| fault.to_string()),
            Err(error) => Some(error.to_string()),
        };
        self.wrong_answers.extend(fault.map(|fault| format!("{name}: {fault}")));
    }

    /// A bound that is never reached is only worth knowing.
    pub fn is_failing(&self) -> bool {
        !(self.invalid.is_empty() && self.wrong_answers.is_empty() && self.survivors.is_empty())
    }

    pub fn add_test(&mut self, grid: &Input<A>) {
        self.survivors.retain(|mutant| self.problem.judge_mutant(mutant, grid).is_ok());
        self.unreached.retain(|bound| !(bound.is_reached)(grid));
    }
}
