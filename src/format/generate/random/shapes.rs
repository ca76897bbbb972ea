//! Wishing for what is drawn as a whole: graphs, points and pictures.

use super::{Drawn, Random};
use crate::format::env::Env;
use crate::format::generate::blueprint::Part;
use crate::format::generate::figures::{Outline, least_room};
use crate::format::generate::graphs::{GraphShape, TreeShape};
use crate::format::generate::pattern::Pattern;
use crate::format::geometry::{Point, PointSpec};
use crate::format::graph::{Edge, GraphSpec};
use crate::format::measure::MAX_INPUT_BYTES;
use crate::format::model::{ScopeId, VariableId};
use crate::format::outlook::End;
use crate::format::rules::Cells;
use crate::format::span::{Int, Span};

/// The picture for the grid at hand.
pub struct Backdrop {
    pub scope: ScopeId,
    pub variable: VariableId,
    pub cells: Cells,
}

impl Random<'_> {
    pub(super) fn draw_edges(
        &mut self,
        scope: ScopeId,
        order: GraphSpec,
        env: &Env<'_>,
    ) -> Option<Vec<Edge>> {
        let choices = &mut self.choices;
        if let Some(gadget) = self.plan.gadget
            && !order.rules.restrict_cycles()
        {
            let weight = env.format[scope]
                .variables
                .iter()
                .find(|&&id| env.format.is_quantity(id) && !env.format[scope].ends().contains(&id));
            let outer =
                weight.map_or(Span::point(1), |&id| env.outlook().in_any_row(scope).bounds(id));
            let edges = gadget.edges(order, outer, choices)?;
            if let Some(id) = weight {
                let values = edges.iter().map(|edge| edge.weight).collect();
                self.streams[id.0].prepared = Some(Drawn::Values { values, outer, scales: false });
            }
            return Some(edges.into_iter().map(|weighted| weighted.edge).collect());
        }
        let shape = match order.rules.tree {
            true => GraphShape::Tree(self.plan.tree.unwrap_or_else(|| TreeShape::draw(choices))),
            false => self.plan.graph.unwrap_or_else(|| GraphShape::draw(choices)),
        };
        shape.edges(order, choices)
    }

    pub(super) fn draw_points(
        &mut self,
        scope: ScopeId,
        spec: PointSpec,
        env: &Env<'_>,
    ) -> Option<Vec<Point>> {
        let Part::Value { pattern, window, .. } =
            self.plan.styles[env.format[scope].variables[0].0].role
        else {
            return None;
        };
        let end = match pattern {
            Pattern::Lowest => Some(End::Low),
            Pattern::Highest => Some(End::High),
            _ => None,
        };
        let outline = match (self.plan.outline, end) {
            (Some(outline), _) => outline,
            (None, Some(_)) => Outline::Cornered,
            (None, None) => Outline::draw(&mut self.choices),
        };
        outline.points(
            spec,
            window.of(spec.span, Int::from(least_room(spec)) + 1),
            end,
            &mut self.choices,
        )
    }

    pub(super) fn draw_backdrop(
        &mut self,
        scope: ScopeId,
        rows: usize,
        env: &Env<'_>,
    ) -> Option<Backdrop> {
        let picture = self.plan.picture?;
        let inks = picture.inks(env.format, scope)?;
        let variable = env.format.cells_of(scope)?;
        let width =
            usize::try_from(env.evaluate(&env.format[env.format[variable].site.scope].count)?)
                .ok()?;
        let fits = rows.checked_mul(width)? <= MAX_INPUT_BYTES;
        fits.then(|| Backdrop {
            scope,
            variable,
            cells: picture.cells(rows, width, inks, &mut self.choices),
        })
    }
}
