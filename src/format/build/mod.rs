//! Building a valid input from wishes.
//!
//! The builder walks the format, and asks what each value should be. It grants a wish if the
//! input can still be completed with it, and else takes the nearest value with which it can.
//! Generating, enumerating, mutating and shrinking differ only in what they wish for, so this is
//! the one place that makes an input valid.

mod draft;
mod grids;
mod keepers;
mod retry;
mod steps;

use super::env::{Env, RowState};
use super::geometry::{Point, PointSpec};
use super::graph::{Edge, GraphSpec};
use super::measure::MAX_INPUT_BYTES;
use super::model::{Format, Kind, Node, ROOT, ScopeId, StepId, VariableId};
use super::outlook::Focus;
use super::span::{Int, Span};
use super::spelling::Spelling;
use super::store::Entry;
use super::syntax::Place;
use super::table::Table;

pub use draft::{Draft, fit};
use grids::Painting;
use keepers::Keepers;
use retry::Jitter;
use steps::OpenStep;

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

    /// Points that keep the rules, or `None` to give up.
    fn points(&mut self, scope: ScopeId, spec: PointSpec, env: &Env<'_>) -> Option<Vec<Point>>;

    /// The entry that `step` should find or add. With `None`, an addition has its values wished for
    /// one by one.
    fn entry(&mut self, step: StepId, env: &Env<'_>) -> Option<Entry>;
}

/// The part of the format that could not be met.
#[derive(Clone, Copy, Debug)]
pub struct Stuck(pub Place);

pub fn build<W: Wishes>(format: &Format, wishes: &mut W) -> Result<Table, Stuck> {
    let mut builder = Builder {
        format,
        env: Env::new(format),
        wishes,
        jitter: None,
        open_step: None,
        failed_step: None,
        painting: None,
        rows_left: MAX_INPUT_BYTES,
    };
    let input = builder.table(ROOT)?;
    match &format.fixed {
        Some(fixed) if !fixed.is_kept(format, &input) => Err(Stuck(format[ROOT].place)),
        _ => Ok(input),
    }
}

struct Builder<'a, W> {
    format: &'a Format,
    env: Env<'a>,
    wishes: &'a mut W,
    /// Set once a row has had to be built again.
    jitter: Option<Box<Jitter>>,
    open_step: Option<OpenStep>,
    /// The step that the row at hand got stuck on, if another entry might have done.
    failed_step: Option<StepId>,
    painting: Option<Painting<'a>>,
    /// No input within the limit on size has more.
    rows_left: usize,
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
        match &self.format[id].grid {
            Some(grid) => self.grid(id, grid),
            None => self.rows(id),
        }
    }

    fn count(&self, id: ScopeId) -> Result<usize, Stuck> {
        let scope = &self.format[id];
        let rows = self.env.evaluate(&scope.count).and_then(|rows| usize::try_from(rows).ok());
        rows.filter(|&rows| rows <= self.rows_left).ok_or(Stuck(scope.place))
    }

    fn rows(&mut self, id: ScopeId) -> Result<Table, Stuck> {
        let format = self.format;
        let scope = &format[id];
        let stuck = Stuck(scope.place);
        let rows = self.count(id)?;
        self.rows_left -= rows;
        if !self.wishes.enter(id, rows, &self.env) {
            return Err(stuck);
        }
        let mut work =
            Unfinished { scope: id, table: Table::blank(scope, rows), keepers: Vec::new() };
        if scope.variables.iter().any(|&id| !format[id].rules.is_empty()) {
            work.keepers
                .extend(scope.variables.iter().map(|&id| Keepers::new(&format[id], &self.env)));
        }
        self.fill_ends(&mut work).ok_or(stuck)?;
        let has_only_ends = !scope.ends().is_empty()
            && matches!(scope.branches[0].nodes[..], [_, _, Node::LineEnd])
            && scope.fed_totals.is_empty();
        if retry::may_need(scope) {
            self.rows_with_retries(&mut work)?;
        } else if !has_only_ends {
            for row in 0..rows {
                let branch = self.begin_row(&mut work, row, None)?;
                self.finish_row(&mut work, row, branch)?;
            }
        }
        self.env.stand(id, RowState::Behind);
        Ok(work.table)
    }

    /// Fills in the first two columns, if the table has edges or points.
    fn fill_ends(&mut self, work: &mut Unfinished<'a>) -> Option<()> {
        let scope = &self.format[work.scope];
        match &scope.kind {
            Kind::Edges(graph) => {
                let vertices =
                    self.env.evaluate(&graph.vertices)?.clamp(0, i64::MAX.into()) as usize;
                let spec = GraphSpec { vertices, edges: work.table.rows, rules: graph.rules };
                let mut edges = self.wishes.edges(work.scope, spec, &self.env)?;
                if graph.rules.lists && !edges.is_sorted() {
                    if W::ARE_FIRM {
                        return None;
                    }
                    edges.sort_unstable();
                }
                work.table.set_edges(&edges, graph);
            }
            &Kind::Points(figure) if work.table.rows > 0 => {
                let span = self.env.bounds(scope.variables[0]).filter(|span| !span.is_empty())?;
                let spec = PointSpec { figure, count: work.table.rows, span };
                for (row, point) in
                    self.wishes.points(work.scope, spec, &self.env)?.into_iter().enumerate()
                {
                    work.table.columns[0][row] = point.x;
                    work.table.columns[1][row] = point.y;
                }
            }
            Kind::Points(figure) => figure.check(&[]).ok()?,
            _ => {}
        }
        Some(())
    }

    /// Gives the alternative that the row takes, which is `wished` if that is set and allowed.
    #[inline]
    fn begin_row(
        &mut self,
        work: &mut Unfinished<'a>,
        row: usize,
        wished: Option<usize>,
    ) -> Result<usize, Stuck> {
        self.env.begin_row(work.scope, row, work.table.rows);
        let Some(selector) = self.format[work.scope].selector else { return Ok(0) };
        self.value(selector, work, row, wished.map(|branch| branch as Int))
            .map(|branch| branch as usize)
    }

    #[inline]
    fn finish_row(
        &mut self,
        work: &mut Unfinished<'a>,
        row: usize,
        branch: usize,
    ) -> Result<(), Stuck> {
        let format = self.format;
        let scope = &format[work.scope];
        for node in &scope.branches[branch].nodes[scope.ends().len()..] {
            match *node {
                Node::Value(id) => match format[id].spelling {
                    Spelling::Held(collection) => {
                        let held = self.env.store(collection).len() as Int;
                        self.allowed_near(id, Span::point(held), held)?;
                        self.env.set(id, held);
                    }
                    _ => _ = self.value(id, work, row, None)?,
                },
                Node::Nested(inner) => {
                    work.table.nested[format[inner].slot][row] = self.table(inner)?
                }
                Node::Open(step) => self.open(step)?,
                Node::Close(step) => self.close(step, &work.table, row)?,
                Node::LineEnd => self.env.end_line(),
                Node::Literal(_) | Node::Part(_) | Node::Join => {}
            }
        }
        self.env.end_row(work.scope).map_err(|broken| Stuck(format[broken].place))
    }

    /// `decided` takes the place of a wish.
    #[inline]
    fn value(
        &mut self,
        id: VariableId,
        work: &mut Unfinished<'a>,
        row: usize,
        decided: Option<Int>,
    ) -> Result<Int, Stuck> {
        let variable = &self.format[id];
        let stuck = Stuck(variable.place);
        let span = self.env.bounds(id).ok_or(stuck)?.intersect(variable.span);
        let mut slot = Slot { variable: id, span, row, rows: work.table.rows };
        let keepers = work.keepers.get_mut(variable.column);
        if let Some(keepers) = &keepers {
            slot.span = keepers.narrow(span, slot.later());
        }
        if slot.span.is_empty() {
            return Err(stuck);
        }
        let wish = decided.unwrap_or_else(|| self.wish(slot));
        let mut value = self.allowed_near(id, slot.span, wish)?;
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
        if let Some(painting) = &mut self.painting {
            painting.record(slot, value, &self.env);
        }
        Ok(value)
    }

    #[inline]
    fn wish(&mut self, slot: Slot) -> Int {
        let of_step = self.open_step.as_ref().and_then(|open| open.wish(slot, self.format));
        if let (Some(value), Some(OpenStep { is_found: true, .. })) = (of_step, &self.open_step) {
            return value;
        }
        let of_grid = || self.painting.as_ref()?.wish(slot, &self.env, W::ARE_FIRM);
        let wish = of_step.or_else(of_grid).unwrap_or_else(|| self.wishes.value(slot, &self.env));
        let step = self.open_step.as_ref().map(|open| open.step);
        self.jitter.as_mut().map_or(wish, |jitter| jitter.moved(wish, slot.span, step))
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
