//! All that defines a problem whose input is a grid and whose answer is a list of steps.

use std::fmt;
use std::io::{self, BufRead, Write};
use std::ops::RangeInclusive;

use super::family::Family;
use super::scene::Scene;
use super::shrink::GridPass;
use super::{Cell, Grid, Shape, Solver, TooLarge};
use crate::basics::choices::Choices;
use crate::basics::guard;
use crate::basics::limits::Limits;
use crate::basics::text::{InputError, counted};
use crate::basics::verdict::{Rejection, Verdict};
use crate::problem::{Accepted, Fault, Judgement, StepLimit};

/// An answer, which displays as the statement wants it printed.
pub trait Answer: fmt::Display + PartialEq + 'static {
    /// What the grids that it answers are made of.
    type Cell: Cell;

    /// The number of its steps, or `None` if it says that there is no solution.
    fn steps(&self) -> Option<usize>;
}

/// The grid that an `A` answers.
pub type Input<A> = Grid<<A as Answer>::Cell>;

pub struct GridProblem<A: Answer> {
    /// As it is typed on the command line.
    pub name: &'static str,
    pub limits: Limits,
    pub steps: StepLimit,
    pub inputs: Inputs<A::Cell>,
    pub notation: Notation<A>,
    pub solvers: Solvers<A>,
    pub checks: Checks<A>,
    pub mutants: &'static [Mutant<A::Cell>],
    /// A picture of a grid, and of what an answer does to it.
    pub draw: fn(&Input<A>, Option<&A>) -> Scene,
}

/// Which grids there are, and how they are made and changed.
pub struct Inputs<C: 'static> {
    /// The longest that a side may be.
    pub max_size: usize,
    pub square: bool,
    /// Whether a grid is within the statement's limits.
    pub allows: fn(&Grid<C>) -> bool,
    /// The first draws every cell uniformly, as a baseline.
    pub families: &'static [Family<C>],
    /// A valid neighbour of a grid, for climbing toward longer answers.
    pub mutate: fn(&Grid<C>, &mut Choices<'_>) -> Grid<C>,
    /// The ways to make a failing grid simpler, boldest first.
    pub passes: &'static [GridPass<C>],
    /// The extremes that a good test set reaches.
    pub bounds: &'static [Bound<C>],
    /// The numbers that the statement limits.
    pub variables: fn(&Grid<C>) -> Vec<Variable>,
}

type Parsed<T> = Result<T, InputError>;

/// The text of inputs and answers.
pub struct Notation<A: Answer> {
    /// Reads an input as people save and type it.
    pub read: fn(&mut dyn BufRead) -> Parsed<Input<A>>,
    /// Reads an input as a judge's validator does.
    pub validate: fn(&[u8]) -> Parsed<Input<A>>,
    pub print_header: fn(Shape, &mut Vec<u8>),
    pub print_row: fn(&[A::Cell], &mut Vec<u8>),
    /// Reads a solution's output as a judge's checker does.
    pub read_answer: fn(Shape, &[u8]) -> Result<A, Rejection>,
}

pub struct Solvers<A: Answer> {
    pub fast: fn(&Input<A>) -> A,
    /// Reads an input and gives the fast solver's answer, without holding the grid if it can.
    pub streaming: fn(&mut dyn BufRead) -> Parsed<A>,
    pub naive: fn(&Input<A>) -> Result<A, TooLarge>,
    pub exhaustive: fn(&Input<A>) -> Result<A, TooLarge>,
}

pub struct Checks<A: Answer> {
    /// Judges an answer, believing no solver.
    pub check: fn(&Input<A>, &A) -> Result<(), Rejection>,
    /// Whether a plain simulation finds an answer right: a second opinion on `check`.
    pub replay: fn(&Input<A>, &A) -> bool,
    /// Whether the fast solver's number of steps fits that of another solver.
    pub agrees: fn(usize, Solver, usize) -> bool,
    /// Solves variants of a grid whose answers follow from the fast solver's answer to it.
    pub symmetries: fn(&Input<A>, &A) -> Result<(), String>,
    /// Where an output that has too many steps wastes them. `None` for any other output.
    pub waste: fn(&Input<A>, &[u8]) -> Option<String>,
}

/// A solver with one planted bug, which a good test set exposes.
pub struct Mutant<C> {
    pub name: &'static str,
    pub mistake: &'static str,
    /// The verdict that it must get.
    pub verdict: Verdict,
    /// Gives the output. A panic stands for a crash.
    pub run: fn(&Grid<C>) -> String,
}

/// An extreme of a problem's inputs.
pub struct Bound<C> {
    pub name: &'static str,
    pub is_reached: fn(&Grid<C>) -> bool,
}

/// A number of one input, under the statement's name for it.
pub struct Variable {
    pub name: &'static str,
    pub value: usize,
    pub range: RangeInclusive<usize>,
}

impl<A: Answer> GridProblem<A> {
    pub fn solve(&self, solver: Solver, grid: &Input<A>) -> Result<A, TooLarge> {
        match solver {
            Solver::Fast => Ok((self.solvers.fast)(grid)),
            Solver::Naive => (self.solvers.naive)(grid),
            Solver::Exhaustive => (self.solvers.exhaustive)(grid),
        }
    }

    /// Reads and checks a solution's output.
    pub fn check(&self, grid: &Input<A>, output: &[u8]) -> Result<A, Rejection> {
        let answer = (self.notation.read_answer)(grid.shape(), output)?;
        (self.checks.check)(grid, &answer).map(|()| answer)
    }

    /// The same, with an accepted answer in words.
    pub fn check_in_words(&self, grid: &Input<A>, output: &[u8]) -> Result<String, Rejection> {
        let steps = self.check(grid, output)?.steps();
        Ok(steps.map_or("there is no solution".to_owned(), |steps| counted(steps, self.steps.name)))
    }

    /// The same, as the engine takes it.
    pub fn judge(&self, grid: &Input<A>, output: &[u8]) -> Judgement {
        let answer = self.check(grid, output).map_err(|rejection| Fault::new(rejection, output))?;
        Ok(Accepted { steps: answer.steps(), ..Accepted::default() })
    }

    pub fn judge_mutant(&self, mutant: &Mutant<A::Cell>, grid: &Input<A>) -> Judgement {
        let output = guard::catch(|| (mutant.run)(grid)).map_err(Fault::of_panic)?;
        self.judge(grid, output.as_bytes())
    }

    /// Draws `grid`, and `output` too if it can be read as an answer, with any fault marked.
    pub fn scene(&self, grid: &Input<A>, output: Option<&[u8]>) -> Scene {
        let answer =
            output.and_then(|output| (self.notation.read_answer)(grid.shape(), output).ok());
        let scene = (self.draw)(grid, answer.as_ref());
        match answer.and_then(|answer| (self.checks.check)(grid, &answer).err()) {
            Some(fault) => Scene { marks: fault.cells, culprit: fault.step, remark: None, ..scene },
            None => scene,
        }
    }

    /// Writes `grid` in contest format without holding all of its text.
    pub fn write(&self, grid: &Input<A>, sink: &mut dyn Write) -> io::Result<()> {
        const CHUNK_BYTES: usize = 60 << 10;
        let mut text = Vec::new();
        (self.notation.print_header)(grid.shape(), &mut text);
        for row in grid.each_row() {
            (self.notation.print_row)(row, &mut text);
            if text.len() >= CHUNK_BYTES {
                sink.write_all(&text)?;
                text.clear();
            }
        }
        sink.write_all(&text)
    }
}
