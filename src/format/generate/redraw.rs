//! Drawing some variables of an input anew.

use super::Recipe;
use super::random::Random;
use crate::basics::choices::Choices;
use crate::format::build::{Draft, Slot, Wishes, build};
use crate::format::env::Env;
use crate::format::geometry::{Point, PointSpec};
use crate::format::graph::{Edge, GraphSpec};
use crate::format::model::{Format, ScopeId, StepId, VariableId};
use crate::format::span::Int;
use crate::format::store::Entry;
use crate::format::table::Table;

/// `input`, with the `variables` as the `recipe` would have them.
pub fn redrawn(
    format: &Format,
    input: &Table,
    variables: &[VariableId],
    recipe: &Recipe,
) -> Option<Table> {
    let random = Random::new(format, recipe, Choices::seeded(recipe.seed, 0));
    build(format, &mut Redrawing { draft: Draft::new(format, input), random, variables }).ok()
}

struct Redrawing<'a> {
    draft: Draft<'a>,
    random: Random<'static>,
    variables: &'a [VariableId],
}

impl Redrawing<'_> {
    fn redraws(&self, ids: &[VariableId]) -> bool {
        ids.iter().any(|id| self.variables.contains(id))
    }
}

impl Wishes for Redrawing<'_> {
    fn enter(&mut self, scope: ScopeId, rows: usize, env: &Env<'_>) -> bool {
        self.draft.enter(scope, rows, env) && self.random.enter(scope, rows, env)
    }

    fn value(&mut self, slot: Slot, env: &Env<'_>) -> Int {
        if self.redraws(&[slot.variable]) {
            self.random.value(slot, env)
        } else {
            self.draft.value(slot, env)
        }
    }

    fn edges(&mut self, scope: ScopeId, spec: GraphSpec, env: &Env<'_>) -> Option<Vec<Edge>> {
        if self.redraws(env.format[scope].ends()) {
            self.random.edges(scope, spec, env)
        } else {
            self.draft.edges(scope, spec, env)
        }
    }

    fn points(&mut self, scope: ScopeId, spec: PointSpec, env: &Env<'_>) -> Option<Vec<Point>> {
        if self.redraws(env.format[scope].ends()) {
            self.random.points(scope, spec, env)
        } else {
            self.draft.points(scope, spec, env)
        }
    }

    fn entry(&mut self, step: StepId, env: &Env<'_>) -> Option<Entry> {
        if self.redraws(&env.format[step].members) {
            self.random.entry(step, env)
        } else {
            self.draft.entry(step, env)
        }
    }
}
