//! A grid problem as the engine sees it.

use std::fmt;
use std::io::BufRead;
use std::sync::Arc;

use super::enumerate::{self, simplicity};
use super::family::CaseId;
use super::schedule::Rounds;
use super::{Answer, Cell, GridProblem, Input, Shape, Solver, shrink};
use crate::basics::choices::Choices;
use crate::basics::guard;
use crate::basics::shrinking::BoxedPass;
use crate::basics::stop::Stop;
use crate::basics::text::InputError;
use crate::basics::trouble::Trouble;
use crate::problem::{
    Cancelled, Context, Extent, Fault, Fixed, Guidance, Judgement, Jury, Plan, Problem, Recipe,
    Schedule, Spec, TestAnswer,
};

#[derive(Clone, Copy)]
pub enum GridRecipe<C: 'static> {
    /// One of all the grids of a shape.
    Tiny {
        shape: Shape,
        index: u64,
    },
    Generated(CaseId<C>),
}

impl<C: Cell> Recipe for GridRecipe<C> {
    fn family(&self) -> &'static str {
        match self {
            Self::Tiny { .. } => "tiny",
            Self::Generated(id) => id.family.name,
        }
    }

    fn id(&self) -> Option<String> {
        matches!(self, Self::Generated(_)).then(|| self.to_string())
    }

    fn size(&self) -> Option<usize> {
        Some(match self {
            Self::Tiny { shape, .. } => shape.size(),
            Self::Generated(id) => id.size,
        })
    }

    fn at_size(&self, size: usize) -> Self {
        match *self {
            Self::Generated(id) => Self::Generated(CaseId { size, ..id }),
            tiny => tiny,
        }
    }
}

impl<C> fmt::Display for GridRecipe<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tiny { shape, .. } => write!(f, "one of all {shape} grids"),
            Self::Generated(id) => id.fmt(f),
        }
    }
}

impl<A: Answer> Problem for GridProblem<A> {
    type Input = Input<A>;
    type Recipe = GridRecipe<A::Cell>;

    fn spec(&self) -> Spec {
        Spec {
            name: self.name,
            limits: self.limits,
            max_size: Some(self.inputs.max_size),
            steps: Some(self.steps),
        }
    }

    fn jury(&self) -> impl Jury<Self> {
        self
    }

    fn read(&self, source: &mut dyn BufRead) -> Result<Input<A>, InputError> {
        (self.notation.read)(source)
    }

    fn print_into(&self, grid: &Input<A>, text: &mut Vec<u8>) {
        text.clear();
        (self.notation.print_header)(grid.shape(), text);
        grid.each_row().for_each(|row| (self.notation.print_row)(row, text));
    }

    fn extent(&self, grid: &Input<A>) -> Extent {
        Extent::Cells { rows: grid.rows(), columns: grid.columns() }
    }

    fn recipe(&self, id: &str) -> Result<Self::Recipe, String> {
        CaseId::parse(&self.inputs, id)
            .map(GridRecipe::Generated)
            .map_err(|error| error.to_string())
    }

    fn schedule(&self, plan: Plan) -> impl Schedule<Self::Recipe> {
        Fixed(Rounds::new(&self.inputs, plan).batches())
    }

    /// The schedule has every tiny grid, which leaves no rare branch to breed for. With a number
    /// of cases it is the same for every program.
    fn guidance(&self, plan: Plan) -> Guidance {
        Guidance { breeds: false, grows: plan.is_timed }
    }

    fn any_recipe(&self, size: usize, choices: &mut Choices<'_>) -> Self::Recipe {
        let families = self.inputs.families;
        let family = &families[choices.below(families.len())];
        GridRecipe::Generated(CaseId { family, size, seed: choices.seed() })
    }

    fn mutate(&self, grid: &Input<A>, _: usize, choices: &mut Choices<'_>) -> Input<A> {
        (self.inputs.mutate)(grid, choices)
    }

    fn is_simpler(&self, grid: &Input<A>, than: &Input<A>) -> bool {
        // The first test settles most pairs without a look at their cells.
        let cells = grid.cells().len().cmp(&than.cells().len());
        cells.then_with(|| simplicity(grid).cmp(&simplicity(than))).is_lt()
    }

    fn passes(&self) -> Vec<BoxedPass<'_, Input<A>, Self::Recipe>> {
        shrink::passes(&self.inputs)
    }
}

/// The problem is its own jury: all of it is code in this process.
impl<A: Answer> Jury<GridProblem<A>> for &GridProblem<A> {
    fn make(
        &mut self,
        recipe: &GridRecipe<A::Cell>,
        _: Cancelled<'_>,
    ) -> Result<Input<A>, Trouble> {
        match recipe {
            GridRecipe::Tiny { shape, index } => Ok(enumerate::nth(*shape, *index)),
            GridRecipe::Generated(id) => guard::catch(|| id.build())
                .map_err(|panic| Trouble::Internal(format!("generating {id} {panic}"))),
        }
    }

    fn admit(&mut self, grid: Arc<Input<A>>, _: Context<'_>) -> Result<Arc<Input<A>>, Trouble> {
        if !(self.inputs.allows)(&grid) {
            return Err(Trouble::Internal(format!(
                "a {} grid breaks the problem's limits",
                grid.shape()
            )));
        }
        Ok(grid)
    }

    fn check(
        &mut self,
        grid: &Input<A>,
        output: &[u8],
        _: Context<'_>,
    ) -> Result<Judgement, Trouble> {
        Ok(self.judge(grid, output))
    }

    /// The strict validator and the checker both have their say, as they would at a judge.
    fn test_answer(&mut self, grid: &Input<A>, _: &Stop) -> Result<TestAnswer, Trouble> {
        let unsound = |fault: &dyn fmt::Display| {
            Trouble::Internal(format!("a {} test: {fault}", grid.shape()))
        };
        let grid = (self.notation.validate)(&self.print(grid)).map_err(|fault| unsound(&fault))?;
        let answer = (self.solvers.fast)(&grid).to_string().into_bytes();
        GridProblem::check(self, &grid, &answer).map_err(|fault| unsound(&fault))?;
        Ok(TestAnswer::Known(answer))
    }

    /// A plain simulation must agree with the checker before a program is blamed. What failed may
    /// also be a built-in solver, so the answer is the first that holds up.
    fn uphold(
        &mut self,
        grid: &Input<A>,
        fault: &Fault,
        _: &Stop,
    ) -> Result<Option<Vec<u8>>, Trouble> {
        let answer = (self.notation.read_answer)(grid.shape(), &fault.output);
        let is_programs = fault.usage.is_some() && fault.is_compared();
        if is_programs && answer.is_ok_and(|answer| (self.checks.replay)(grid, &answer)) {
            let what =
                format!("its checker refuses an answer that a replay accepts: {}", fault.rejection);
            return Err(Trouble::Internal(what));
        }
        let right = |solver| {
            self.solve(solver, grid).ok().filter(|answer| (self.checks.check)(grid, answer).is_ok())
        };
        let mut solvers = [Solver::Fast, Solver::Naive, Solver::Exhaustive].into_iter();
        let answer = solvers.find_map(|solver| guard::catch(|| right(solver)).ok().flatten());
        Ok(answer.map(|answer| answer.to_string().into_bytes()))
    }
}
