//! Building rows that keep rules as a grid.
//!
//! Such a rule is about all cells at once, and a condition about each as it comes. So the rows are
//! built by the conditions, mended by the rules, and built again, until both are content.

use super::retry::Mark;
use super::{Builder, Slot, Stuck, Wishes};
use crate::basics::position::Position;
use crate::format::env::Env;
use crate::format::model::ScopeId;
use crate::format::rules::{Cells, Grid};
use crate::format::span::Int;
use crate::format::table::Table;

/// What has not settled by then seldom does.
const ROUNDS: usize = 3;

/// The cells of the grid at hand.
pub struct Painting<'f> {
    scope: ScopeId,
    grid: &'f Grid,
    cells: Cells,
    is_mended: bool,
}

impl Painting<'_> {
    fn position(&self, slot: Slot, env: &Env<'_>) -> Option<Position> {
        (slot.variable == self.grid.variable).then(|| Position::new(env.row(self.scope), slot.row))
    }

    /// Firm wishes get no second round, so they are not asked about a cell that has no choice.
    pub fn wish(&self, slot: Slot, env: &Env<'_>, are_firm: bool) -> Option<Int> {
        let at = self.position(slot, env)?;
        if are_firm {
            self.grid.forced(at, &self.cells).map(Int::from)
        } else {
            self.is_mended.then(|| self.cells[at].into())
        }
    }

    pub fn record(&mut self, slot: Slot, value: Int, env: &Env<'_>) {
        if let Some(at) = self.position(slot, env) {
            self.cells[at] = value as i64;
        }
    }
}

impl<'a, W: Wishes> Builder<'a, W> {
    pub(super) fn grid(&mut self, scope: ScopeId, grid: &'a Grid) -> Result<Table, Stuck> {
        let format = self.format;
        let stuck = Stuck(format[scope].place);
        let height = self.count(scope)?;
        let width = if height == 0 { 0 } else { self.count(format[grid.variable].site.scope)? };
        if height * width > self.rows_left
            || (height != width && grid.rules.iter().any(|rule| rule.needs_square()))
        {
            return Err(stuck);
        }
        let mut mark = Mark::default();
        self.mark(&mut mark);
        let mut cells = Cells::blank(height, width);
        for round in 0..if W::ARE_FIRM { 1 } else { ROUNDS } {
            if round > 0 {
                grid.mend(&mut cells, &format.counted_values(grid.variable));
                self.go_back(&mark, scope);
            }
            self.painting = Some(Painting { scope, grid, cells, is_mended: round > 0 });
            let table = self.rows(scope);
            cells = self.painting.take().ok_or(stuck)?.cells;
            if table.is_err() || grid.rules.iter().all(|rule| rule.first_fault(&cells).is_none()) {
                return table;
            }
        }
        Err(stuck)
    }
}
