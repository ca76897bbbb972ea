//! Building a valid input from wishes.
//!
//! The builder walks the format, and asks what each value should be. It grants a wish if the
//! input can still be completed with it, and else takes the nearest value with which it can.
//! Generating, enumerating, mutating and shrinking differ only in what they wish for, so this is
//! the one place that makes an input valid.

mod draft;
mod keepers;

use rustc_hash::FxHashSet;

use super::env::{Env, RowState};
use super::graph::{Edge, GraphSpec};
use super::measure::MAX_INPUT_BYTES;
use super::model::{Format, Node, ROOT, ScopeId, VariableId};
use super::outlook::Focus;
use super::span::{Int, Span};
use super::syntax::Place;
use super::table::Table;
use crate::basics::choices::Choices;
pub use draft::{Draft, fit};
use keepers::Keepers;

/// A value that is to be chosen.
#[derive(Clone, Copy)]
pub struct Slot {
    pub variable: VariableId,
    /// What its bounds and its order allow. It is not empty.
    pub span: Span,
    pub row: usize,
    pub rows: usize,
}

impl Slot {
    /// How many rows come after this one.
    fn later(self) -> Int {
        (self.rows - self.row - 1) as Int
    }
}

pub trait Wishes {
    /// Whether to give up when a wish cannot be granted as it is.
    const ARE_FIRM: bool = false;

    /// A table of `rows` rows begins. Saying no gives up on the input.
    fn enter(&mut self, scope: ScopeId, rows: usize, env: &Env<'_>) -> bool;

    fn value(&mut self, slot: Slot, env: &Env<'_>) -> Int;

    /// Edges that keep the rules, or `None` to give up.
    fn edges(&mut self, scope: ScopeId, order: GraphSpec, env: &Env<'_>) -> Option<Vec<Edge>>;
}

/// The part of the format that could not be met.
#[derive(Clone, Copy, Debug)]
pub struct Stuck(pub Place);

pub fn build<W: Wishes>(format: &Format, wishes: &mut W) -> Result<Table, Stuck> {
    Builder { format, env: Env::new(format), wishes, jitter: None, rows_left: MAX_INPUT_BYTES }
        .table(ROOT)
}

struct Builder<'a, W> {
    format: &'a Format,
    env: Env<'a>,
    wishes: &'a mut W,
    /// Set once a row has had to be built again, to differ from an earlier one.
    jitter: Option<Box<Jitter>>,
    /// No input within the limit on size has more.
    rows_left: usize,
}

/// Moves each wish by up to `radius`.
struct Jitter {
    radius: u64,
    choices: Choices<'static>,
}

/// A table while it is being built.
struct Unfinished<'f> {
    scope: ScopeId,
    table: Table,
    /// For each variable, if any has rules.
    keepers: Vec<Keepers<'f>>,
}

impl<'a, W: Wishes> Builder<'a, W> {
    fn table(&mut self, id: ScopeId) -> Result<Table, Stuck> {
        let format = self.format;
        let scope = &self.format[id];
        let stuck = Stuck(scope.place);
        let rows = self
            .env
            .evaluate(&scope.count)
            .and_then(|rows| usize::try_from(rows).ok())
            .ok_or(stuck)?;
        self.rows_left = self.rows_left.checked_sub(rows).ok_or(stuck)?;
        if !self.wishes.enter(id, rows, &self.env) {
            return Err(stuck);
        }
        let mut work =
            Unfinished { scope: id, table: Table::blank(scope, rows), keepers: Vec::new() };
        if scope.variables.iter().any(|&id| !format[id].rules.is_empty()) {
            work.keepers.extend(scope.variables.iter().map(|&id| Keepers::new(&format[id])));
        }
        self.fill_ends(&mut work).ok_or(stuck)?;
        let is_bare_graph = scope.variables.len() == scope.ends().len()
            && scope.graph().is_some()
            && scope.children.is_empty()
            && scope.fed_totals.is_empty();
        if scope.has_distinct_rows {
            self.distinct_rows(&mut work)?;
        } else if !is_bare_graph {
            (0..rows).try_for_each(|row| self.row(&mut work, row))?;
        }
        self.env.stand(id, RowState::Behind);
        Ok(work.table)
    }

    /// Fills in the first two columns, if the table is a graph's.
    fn fill_ends(&mut self, work: &mut Unfinished<'a>) -> Option<()> {
        let Some(graph) = self.format[work.scope].graph() else { return Some(()) };
        let vertices = self.env.evaluate(&graph.vertices)?.clamp(0, i64::MAX.into()) as usize;
        let order = GraphSpec { vertices, edges: work.table.rows, rules: graph.rules };
        for (row, edge) in self.wishes.edges(work.scope, order, &self.env)?.into_iter().enumerate()
        {
            work.table.columns[0][row] = edge.from as i64 + graph.first as i64;
            work.table.columns[1][row] = edge.to as i64 + graph.first as i64;
        }
        Some(())
    }

    /// A row that equals an earlier one is built again, further and further from the wishes.
    fn distinct_rows(&mut self, work: &mut Unfinished<'a>) -> Result<(), Stuck> {
        /// Using up every possible row at random takes about `ln(rows)` tries for each.
        const TRIES_PER_ROW: usize = 30;
        let rows = work.table.rows;
        let stuck = Stuck(self.format[work.scope].place);
        let mut tries_left = if W::ARE_FIRM { 0 } else { TRIES_PER_ROW * (rows + 10) };
        let mut seen = FxHashSet::default();
        let mut radius = 0_u64;
        let outer_radius = self.jitter.as_ref().map_or(0, |jitter| jitter.radius);
        for row in 0..rows {
            let tallies = self.env.tallies.clone();
            let rows_left = self.rows_left;
            radius /= 4;
            while self.row(work, row).map(|()| !seen.insert(work.table.key(row)))? {
                tries_left = tries_left.checked_sub(1).ok_or(stuck)?;
                radius = (2 * radius + 1).min(1 << 62);
                let fresh =
                    || Box::new(Jitter { radius, choices: Choices::seeded(rows as u64, 0) });
                self.jitter.get_or_insert_with(fresh).radius = radius;
                (self.env.tallies, self.rows_left) = (tallies.clone(), rows_left);
                work.table.clear_row(row);
                work.keepers.iter_mut().for_each(Keepers::undo_row);
            }
            work.keepers.iter_mut().for_each(Keepers::keep_row);
            if let Some(jitter) = &mut self.jitter {
                jitter.radius = outer_radius;
            }
        }
        Ok(())
    }

    #[inline]
    fn row(&mut self, work: &mut Unfinished<'a>, row: usize) -> Result<(), Stuck> {
        let format = self.format;
        let scope = &self.format[work.scope];
        self.env.begin_row(work.scope, row, work.table.rows);
        let branch = scope.selector.map_or(Ok(0), |selector| self.value(selector, work, row))?;
        for node in &scope.branches[branch as usize].nodes[scope.ends().len()..] {
            match *node {
                Node::Value(id) => _ = self.value(id, work, row)?,
                Node::Nested(inner) => {
                    work.table.nested[format[inner].slot][row] = self.table(inner)?
                }
                Node::Literal(_) | Node::LineEnd => {}
            }
        }
        self.env.end_row(work.scope).map_err(|broken| Stuck(format[broken].place))
    }

    #[inline]
    fn value(
        &mut self,
        id: VariableId,
        work: &mut Unfinished<'a>,
        row: usize,
    ) -> Result<Int, Stuck> {
        let variable = &self.format[id];
        let stuck = Stuck(variable.place);
        let span = self.env.bounds(id).ok_or(stuck)?.intersect(variable.span);
        let mut slot = Slot { variable: id, span, row, rows: work.table.rows };
        let keepers = work.keepers.get_mut(variable.column);
        if let Some(keepers) = &keepers {
            slot.span = keepers.narrow(span, slot.later());
        }
        let span = slot.span;
        if span.is_empty() {
            return Err(stuck);
        }
        let mut wish = self.wishes.value(slot, &self.env);
        if let Some(jitter) = self.jitter.as_mut().filter(|jitter| jitter.radius > 0) {
            let near = Span::around(span.nearest(wish), jitter.radius.into()).intersect(span);
            wish = near.random(&mut jitter.choices);
        }
        let mut value = self.allowed_near(id, span, wish)?;
        if let Some(keepers) = keepers {
            if !keepers.allow(value, slot.later()) {
                value = keepers.instead_of(value, slot, &self.env).ok_or(stuck)?;
            }
            keepers.record(value);
        }
        if W::ARE_FIRM && value != wish {
            return Err(stuck);
        }
        self.env.set(id, value);
        work.table.columns[variable.column][row] = value as i64;
        Ok(value)
    }

    #[inline]
    fn allowed_near(&self, id: VariableId, span: Span, wish: Int) -> Result<Int, Stuck> {
        let variable = &self.format[id];
        let point = Span::point(span.nearest(wish));
        let obstacle = self.env.obstacle(&variable.watched, Focus::Value(id), point);
        let Some(obstacle) = obstacle else { return Ok(point.low) };
        let other = (!W::ARE_FIRM).then(|| self.env.allowed_near(id, span, wish));
        other.flatten().ok_or(Stuck(self.format[obstacle].place))
    }
}
