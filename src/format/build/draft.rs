//! Wishing for an input that was edited with no regard to its format.

use super::{Slot, Wishes, build};
use crate::format::env::Env;
use crate::format::generate::plain_figure;
use crate::format::geometry::{Point, PointSpec};
use crate::format::graph::{Edge, GraphSpec};
use crate::format::model::{Format, ScopeId, StepId};
use crate::format::span::Int;
use crate::format::store::{Action, Entry};
use crate::format::table::Table;

/// Wishes for the values of a table. Where that has too few rows they come round again, and
/// where it has none the wish is for the simplest value.
pub struct Draft<'t> {
    /// For each scope, the table that stands for it in the rows at hand.
    tables: Vec<Option<&'t Table>>,
}

impl<'t> Draft<'t> {
    pub fn new(format: &Format, input: &'t Table) -> Self {
        let mut tables = vec![None; format.scopes.len()];
        tables[0] = Some(input).filter(|input| input.rows > 0);
        Self { tables }
    }
}

impl Wishes for Draft<'_> {
    fn enter(&mut self, id: ScopeId, _: usize, env: &Env<'_>) -> bool {
        let scope = &env.format[id];
        if let Some(site) = scope.site {
            let inner = self.tables[site.scope.0]
                .map(|parent| &parent.nested[scope.slot][env.row(site.scope) % parent.rows]);
            self.tables[id.0] = inner.filter(|table| table.rows > 0);
        }
        true
    }

    #[inline]
    fn value(&mut self, slot: Slot, env: &Env<'_>) -> Int {
        let variable = &env.format[slot.variable];
        match self.tables[variable.site.scope.0] {
            Some(table) => table.columns[variable.column][slot.row % table.rows].into(),
            None => variable.simplest(slot.span),
        }
    }

    fn edges(&mut self, scope: ScopeId, order: GraphSpec, env: &Env<'_>) -> Option<Vec<Edge>> {
        let table = self.tables[scope.0].zip(env.format[scope].graph());
        order.mend(&table.map(|(table, graph)| Edge::all_of(table, graph)).unwrap_or_default())
    }

    fn points(&mut self, scope: ScopeId, spec: PointSpec, _: &Env<'_>) -> Option<Vec<Point>> {
        let mut points = self.tables[scope.0].map(Point::all_of).unwrap_or_default();
        if points.len() < spec.count {
            return plain_figure(spec);
        }
        points.truncate(spec.count);
        spec.mend(points)
    }

    fn entry(&mut self, id: StepId, env: &Env<'_>) -> Option<Entry> {
        let step = &env.format[id];
        if matches!(step.action, Action::Add { .. }) {
            return None;
        }
        let table = self.tables[step.site.scope.0]?;
        Some(env.format.entry_of(id, table, env.row(step.site.scope) % table.rows))
    }
}

/// The valid input that comes nearest to `draft`, which is `draft` itself if that is valid.
pub fn fit(format: &Format, draft: &Table) -> Option<Table> {
    build(format, &mut Draft::new(format, draft)).ok()
}
