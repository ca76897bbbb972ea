//! Ways to simplify a failing grid. Every problem gets those that start afresh, and picks its own
//! from the [`edits`].

mod afresh;
pub mod edits;

use std::sync::Arc;

use super::{Cell, Grid, GridRecipe, Inputs};
use crate::basics::choices::Choices;
use crate::basics::shrinking::{BoxedPass, Candidate, Pass, Stage, Trial};

pub type GridPass<C> = Pass<fn(&mut GridShrinker<'_, C>)>;

/// A pass's view of the shrinker, which leaves out whatever breaks the problem's limits.
pub struct GridShrinker<'a, C: 'static> {
    trial: &'a mut dyn Trial<Grid<C>, GridRecipe<C>>,
    inputs: &'a Inputs<C>,
}

impl<C: Cell> GridShrinker<'_, C> {
    /// The simplest grid known to fail.
    pub fn best(&self) -> Arc<Grid<C>> {
        self.trial.best()
    }

    /// Makes the first of `grids` that is valid, simpler, and fails in the same way the best.
    pub fn first(&mut self, grids: impl IntoIterator<Item = Grid<C>>) -> bool {
        self.trial.first(&mut grids.into_iter().filter(self.inputs.allows).map(Candidate::Input))
    }

    /// Choices that depend on nothing but the state of the search.
    pub fn choices(&self) -> Choices<'static> {
        let best = self.best();
        Choices::seeded(best.cells().len() as u64, best.count(C::ALL[0]) as u64)
    }
}

pub(super) fn passes<C: Cell>(inputs: &Inputs<C>) -> Vec<BoxedPass<'_, Grid<C>, GridRecipe<C>>> {
    let shared: [GridPass<C>; 6] = [
        Pass::new("trying the tiniest grids", Stage::Opening, afresh::try_tiniest),
        Pass::new("generating smaller cases", Stage::Opening, afresh::same_family),
        Pass::new("trying other families", Stage::Opening, afresh::any_family),
        Pass::new("trying other shapes", Stage::Opening, afresh::other_shapes),
        Pass::new("trying cases just below", Stage::Escaping, afresh::just_below),
        Pass::new("trying every smaller grid", Stage::Proving, afresh::try_all_smaller),
    ];
    let all = shared.into_iter().chain(inputs.passes.iter().copied());
    all.map(|Pass { name, stage, run }| {
        BoxedPass::new(name, stage, Box::new(move |trial| run(&mut GridShrinker { trial, inputs })))
    })
    .collect()
}
