//! The conditions that follow from a format without being stated. They let bounds be loose: a
//! generator that looks ahead at them keeps `m` to what a simple graph on `n` vertices can have.

use super::Lowering;
use crate::format::expr::{Expr, Op};
use crate::format::geometry::{Figure, most_convex_corners};
use crate::format::measure::{MAX_INPUT_BYTES, NESTED_BYTES};
use crate::format::model::{
    Condition, ConditionId, Format, Graph, Kind, Node, ScopeId, Site, Variable, VariableId,
};
use crate::format::span::Int;
use crate::format::spelling::Spelling;
use crate::format::syntax::Place;

pub fn condition(format: &Format, site: Site, test: Expr, place: Place) -> Condition {
    let mut outlook = test.clone();
    for Site { scope, guard } in format.outwards(site) {
        let rows = if scope == site.scope { Expr::Number(1).when(guard) } else { Expr::Number(1) };
        for rows in [rows, format[scope].count.clone()] {
            if rows.constant().is_none_or(|rows| rows <= 0) {
                outlook = outlook.with(Op::Max, rows.with(Op::AtMost, 0));
            }
        }
    }
    Condition { site, test, outlook, decimals: 0, place, reason: None }
}

impl Lowering {
    pub(super) fn imply(&mut self, site: Site, test: Expr, place: Place, reason: &str) {
        let condition = condition(&self.format, site, test, place);
        self.format.conditions.push(Condition { reason: Some(reason.to_owned()), ..condition });
    }

    /// Like what is implied, but nothing else would refuse an input that breaks it.
    pub(super) fn demand(&mut self, site: Site, test: Expr, place: Place, reason: &str) {
        let id = ConditionId(self.format.conditions.len());
        self.imply(site, test, place, reason);
        self.format[site.scope].conditions.push(id);
    }

    /// The count of `scope`, as it is wherever the scope is there at all.
    pub(super) fn plain_count(&self, scope: ScopeId) -> Expr {
        match &self.format[scope].count {
            Expr::When(_, count) => (**count).clone(),
            count => count.clone(),
        }
    }

    pub(super) fn imply_variable(&mut self, id: VariableId) {
        let variable = self.format[id].clone();
        let Variable { ref name, site, ref low, ref high, place, .. } = variable;
        let index = Expr::Index(site.scope);
        let count = self.plain_count(site.scope);
        let has_values = low.expr.clone().with(Op::AtMost, &high.expr);
        let reason = format!("`{name}` has no value from {} to {}", low.text, high.text);
        self.foresee(&has_values, site, place, &reason);
        if has_values.has(|part| *part == index) {
            for row in [&Expr::Number(1), &count] {
                self.imply(site, has_values.replacing(&index, row), place, &reason);
            }
        } else {
            self.imply(site, has_values, place, &reason);
        }
        let Some(outer) = self.format[site.scope].site else { return };
        let values = self.values_of(id);
        for rule in variable.rules.iter() {
            if let Some(demand) = rule.demand(&variable, &count, values.as_ref()) {
                self.imply(outer, demand.test, place, &demand.reason);
            }
        }
    }

    pub(super) fn imply_graph(&mut self, site: Site, graph: &Graph, edges: &Expr, place: Place) {
        let n = &graph.vertices;
        let rules = graph.rules;
        let others = || n.clone().with(Op::Subtract, 1);
        let at_most = |most: Expr| edges.clone().with(Op::AtMost, most);
        if rules.lists {
            let most = (MAX_INPUT_BYTES / NESTED_BYTES) as Int;
            self.imply(site, n.clone().with(Op::AtMost, most), place, "there are too many lists");
        }
        if rules.tree {
            return self.imply(
                site,
                Expr::Number(1).with(Op::AtMost, n),
                place,
                "a tree has a vertex",
            );
        }
        let least = if rules.allow_loops() { 1 } else { 2 };
        let has_room = Expr::Number(least).with(Op::AtMost, n).with(Op::Max, at_most(0.into()));
        self.imply(site, has_room, place, "there are too few vertices for an edge");
        if rules.connected {
            let reason = "a connected graph has at least n-1 edges";
            self.imply(site, others().with(Op::AtMost, edges), place, reason);
        }
        let ways = if rules.is_two_way() { 2 } else { 1 };
        let fraction = |of: Expr, times: Int, over: Int| {
            of.with(Op::Multiply, times).with(Op::Divide, over).with(Op::Max, 0)
        };
        let (most, reason) = if rules.forest {
            (others().with(Op::Max, 0), "a forest has at most n-1 edges")
        } else if rules.cactus {
            (fraction(others(), 3, 2), "a cactus has at most 3(n-1)/2 edges")
        } else if rules.simple && rules.bipartite {
            let pairs = fraction(n.clone().with(Op::Multiply, n), 1, 4).with(Op::Multiply, ways);
            (pairs, "a simple bipartite graph has too few pairs of vertices for so many edges")
        } else if rules.simple {
            (
                fraction(others().with(Op::Multiply, n), ways, 2),
                "a simple graph has too few pairs of vertices for so many edges",
            )
        } else {
            return;
        };
        self.imply(site, at_most(most), place, reason);
    }

    /// The coordinates differ by at most `width`.
    pub(super) fn imply_points(
        &mut self,
        site: Site,
        figure: Figure,
        count: &Expr,
        width: Expr,
        place: Place,
    ) {
        /// In a narrower square, the up to three corners that the estimate leaves out matter.
        const NARROW: Int = 8;
        let side = width.clone().with(Op::Add, 1).with(Op::Max, 0);
        let area = side.clone().with(Op::Power, 2);
        let at_most = |most: Expr| count.clone().with(Op::AtMost, most);
        let fits = match (figure, width.constant()) {
            (Figure::Points { is_general: true }, _) => {
                at_most(side.with(Op::Multiply, 2).with(Op::Min, area))
            }
            (Figure::Polygon { is_convex: true, .. }, Some(width @ 1..)) => {
                at_most((most_convex_corners(width) + if width <= NARROW { 3 } else { 0 }).into())
            }
            (Figure::Polygon { is_convex: true, .. }, _) => {
                count.clone().with(Op::Power, 3).with(Op::AtMost, area.with(Op::Multiply, 48))
            }
            _ => at_most(area),
        };
        self.imply(site, fits, place, "the coordinates leave no room for so many points");
        if matches!(figure, Figure::Polygon { .. }) {
            self.imply(
                site,
                Expr::Number(3).with(Op::AtMost, count),
                place,
                "a polygon has at least three corners",
            );
        }
    }

    pub(super) fn make_rows_distinct(&mut self, scope: ScopeId) {
        self.format[scope].has_distinct_rows = true;
        if let (Some(site), Some(rows)) = (self.format[scope].site, self.possible_rows(scope)) {
            let test = self.plain_count(scope).with(Op::AtMost, rows.with(Op::Max, 0));
            self.imply(site, test, self.format[scope].place, "too few different repetitions exist");
        }
    }

    /// How many values `id` can have, if that is the same in all rows.
    fn values_of(&self, id: VariableId) -> Option<Expr> {
        let Variable { low, high, site, .. } = &self.format[id];
        let values = high.expr.clone().with(Op::Subtract, &low.expr).with(Op::Add, 1);
        self.format.is_fixed(&values, site.scope).then_some(values)
    }

    /// No fewer than the different rows that `scope` can have, if its kind of row is a usual one.
    fn possible_rows(&self, scope: ScopeId) -> Option<Expr> {
        /// The expression grows with the row, and longer rows are seldom short of variety.
        const MAX_NODES: usize = 12;
        let [branch] = &self.format[scope].branches[..] else { return None };
        if !(1..=MAX_NODES).contains(&branch.nodes.len()) {
            return None;
        }
        let mut nodes = branch.nodes.iter().peekable();
        let mut all = Expr::Number(1);
        while let Some(node) = nodes.next() {
            let ways = match *node {
                Node::Value(id) if self.format[id].spelling == Spelling::Length => {
                    let Some(&Node::Nested(string)) = nodes.next() else { return None };
                    self.possible_strings(id, string)?
                }
                // The bounds of these are not known yet, or are not those of what is written.
                Node::Value(id)
                    if self.format[id].original.is_some()
                        || !self.format[id].spelling.is_written() =>
                {
                    return None;
                }
                Node::Value(id) => {
                    let values = self.values_of(id)?;
                    let is_next = |node: &&Node| matches!(node, &&Node::Value(next) if self.format[next].partner == Some(id));
                    let more = values.clone().with(Op::Add, 1);
                    match nodes.next_if(is_next) {
                        // The first of `l<r` has already left room for the second.
                        Some(_) => values.with(Op::Multiply, more).with(Op::Divide, 2),
                        None if self.differs_from_another(id) => values.with(Op::Subtract, 1),
                        None => values,
                    }
                }
                Node::Nested(inner) if self.format.is_fixed(&self.format[inner].count, scope) => {
                    let each = self
                        .possible_rows(inner)
                        .filter(|each| self.format.is_fixed(each, scope))?;
                    each.with(Op::Power, &self.format[inner].count)
                }
                Node::Nested(_) => return None,
                _ => continue,
            };
            all = all.with(Op::Multiply, ways);
        }
        self.format[scope].ends().is_empty().then_some(all)
    }

    /// Whether `id` is the second of `u!=v`.
    fn differs_from_another(&self, id: VariableId) -> bool {
        let variable = &self.format[id];
        self.format[variable.site.scope].conditions.iter().any(|&condition| {
            matches!(&self.format[condition].test, Expr::Binary(Op::Unequal, sides)
                if matches!(**sides, [Expr::Variable(other), Expr::Variable(second)]
                    if second == id && other != id && self.format[other].place == variable.place))
        })
    }

    /// The strings of every `length` that is allowed: a geometric series.
    fn possible_strings(&self, length: VariableId, string: ScopeId) -> Option<Expr> {
        let Kind::Letters = self.format[string].kind else { return None };
        if self.format[self.format[string].variables[0]].original.is_some() {
            return None;
        }
        let lengths = self.values_of(length)?;
        match self.values_of(self.format[string].variables[0])?.constant()? {
            1 => Some(lengths),
            letters => {
                let power = |exponent: &Expr| Expr::Number(letters).with(Op::Power, exponent);
                let series = power(&lengths).with(Op::Subtract, 1).with(Op::Divide, letters - 1);
                Some(power(&self.format[length].low.expr).with(Op::Multiply, series))
            }
        }
    }
}
