//! How large a format's inputs can be, and what part each variable plays.

use super::env::Env;
use super::expr::{Expr, Op};
use super::model::{Format, Kind, Node, ROOT, Scope, ScopeId, Site, VariableId};
use super::span::{Int, Span};
use super::spelling::{Spelling, decimal};
use crate::basics::text::MAX_FILE_BYTES;

pub const MAX_INPUT_BYTES: usize = MAX_FILE_BYTES as usize;

/// What an array or a string counts for towards that limit, beside its text. Each takes memory
/// of its own, so this keeps millions of tiny ones from filling it.
pub const NESTED_BYTES: usize = 16;

impl Format {
    /// The least and the most that an input's [size](super::Facts::size) can be, or wider.
    pub fn sizes(&self) -> std::ops::RangeInclusive<usize> {
        let env = Env::new(self);
        let counts = self.scope_ids().skip(1).map(|scope| env.outlook().count(scope));
        let sizes = self.variables.iter().flat_map(|variable| &variable.sizes);
        let all = counts.chain(sizes.map(|size| env.outlook().span(size)));
        let Span { low, high } = all.fold(Span::point(0), |all, size| all.apply(Op::Max, size));
        let [low, high] = [low, high].map(|size| size.min(u32::MAX.into()) as usize);
        low..=high
    }

    /// About the bytes of the largest input of a `size` that has one test.
    pub fn bytes_at(&self, size: usize) -> usize {
        let tests = self.tests().map_or(1, |tests| {
            let rows = Env::new(self).outlook().count(tests).high.min(size as Int);
            if self[tests].children.is_empty() { 1 } else { rows.max(1) }
        });
        (self.most_bytes(size) / tests).min(MAX_INPUT_BYTES as Int) as usize
    }

    /// No fewer than the bytes of any input whose counts are at most `size`.
    pub(super) fn most_bytes(&self, size: usize) -> Int {
        let env = Env::new(self);
        let bytes = self.scope_ids().map(|scope| {
            let counts = self.path(ROOT, scope).into_iter().map(|scope| env.outlook().count(scope));
            counts.fold(self.row_bytes(scope), |bytes, rows| {
                bytes.saturating_mul(rows.high.min(size as Int))
            })
        });
        bytes.fold(0, Int::saturating_add)
    }

    /// The most that a row of `scope` takes, without the rows that are nested in it.
    pub(super) fn row_bytes(&self, scope: ScopeId) -> Int {
        let gap = usize::from(!matches!(self[scope].kind, Kind::Letters));
        let of_node = |node: &Node| match node {
            &Node::Value(id) => {
                let spelling = &self[id].spelling;
                let span = self[id].span;
                let ends = [span.low, span.high].map(|end| decimal(end, spelling.decimals()));
                let texts = if spelling.is_number() { ends.to_vec() } else { spelling.options() };
                texts.iter().map(|text| text.len() + self[id].padding + gap).max().unwrap_or(0)
            }
            Node::Literal(text) => text.len() + gap,
            Node::Nested(_) => NESTED_BYTES,
            _ => 0,
        };
        let branches = self[scope].branches.iter();
        branches.map(|branch| branch.nodes.iter().map(of_node).sum::<usize>()).max().unwrap_or(0)
            as Int
    }

    /// No more than the tokens in a row of `scope`.
    pub(super) fn least_tokens(&self, scope: ScopeId) -> Int {
        let of_node = |node: &Node| match *node {
            Node::Value(id) => self[id].spelling.is_written().into(),
            Node::Literal(_) => 1,
            Node::Nested(inner) => {
                let rows = Env::new(self).outlook().count(inner).low;
                match self[inner].kind {
                    Kind::Letters => rows.min(1),
                    _ => rows.saturating_mul(self.least_tokens(inner)),
                }
            }
            Node::Join => -1,
            _ => 0,
        };
        let branches = self[scope].branches.iter();
        branches
            .map(|branch| branch.nodes.iter().map(of_node).fold(0, Int::saturating_add))
            .min()
            .unwrap_or(0)
    }

    /// The repeat that holds the tests, if the input is a number of tests and then each of them.
    /// A list of points looks the same, so it goes by the number's name.
    pub(super) fn tests(&self) -> Option<ScopeId> {
        const NAMES: [&str; 7] = ["t", "tc", "tt", "tests", "cases", "testcases", "test_cases"];
        let [branch] = &self[ROOT].branches[..] else { return None };
        let [Node::Value(number), Node::LineEnd, Node::Nested(tests), ref rest @ ..] =
            branch.nodes[..]
        else {
            return None;
        };
        let is_length = |node: &Node| matches!(*node, Node::Value(id) if matches!(self[id].spelling, Spelling::Held(_)));
        let scope = &self[tests];
        let is_tests = NAMES.contains(&self[number].name.to_lowercase().as_str())
            && scope.count == Expr::Variable(number)
            && matches!(scope.kind, Kind::Lines)
            && scope.selector.is_none()
            && rest.iter().all(is_length);
        is_tests.then_some(tests)
    }

    pub fn has_tests(&self) -> bool {
        self.tests().is_some()
    }

    /// The variable that is the number of tests.
    pub(super) fn test_count(&self) -> Option<VariableId> {
        self.tests().and_then(|_| self[ROOT].variables.first().copied())
    }

    /// The size variable whose items `id` points at, as `v` in `v:1..n` does.
    pub(super) fn points_into(&self, id: VariableId) -> Option<VariableId> {
        let variable = &self[id];
        if let Some(original) = variable.original {
            return self.points_into(original);
        }
        if matches!(self[variable.site.scope].kind, Kind::Points(_)) && variable.column < 2 {
            return None;
        }
        let bound = match self[variable.site.scope].kind {
            Kind::Parents { .. } => &self[variable.site.scope].count,
            _ => &variable.high.expr,
        };
        let form = bound.linear().filter(|form| form.factor == 1 && form.offset.abs() <= 2)?;
        let is_index = variable.spelling == Spelling::INTEGER && !variable.is_size();
        (is_index && self[form.variable].is_size()).then_some(form.variable)
    }

    /// Whether `id` is a number that neither counts nor points at anything.
    pub(super) fn is_quantity(&self, id: VariableId) -> bool {
        let is_rank = matches!(self[id].high.expr.linear(), Some(form) if matches!(self[form.variable].spelling, Spelling::Held(_)));
        self[id].spelling.is_number()
            && !self[id].is_size()
            && self.points_into(id).is_none()
            && !is_rank
    }

    /// Whether listing its tables lists every valid text, with a token for each value.
    pub(super) fn is_spelt_plainly(&self) -> bool {
        let mut nodes =
            self.scopes.iter().flat_map(|scope| &scope.branches).flat_map(|it| &it.nodes);
        self.variables.iter().all(|variable| variable.spelling.decimals() == 0)
            && self.scopes.iter().filter_map(Scope::graph).all(|graph| !graph.rules.lists)
            && !nodes.any(|node| matches!(node, Node::Join))
    }

    /// The variable of the cells, if each row of `scope` is one string or one array, of a length
    /// that is set beforehand.
    pub(super) fn cells_of(&self, scope: ScopeId) -> Option<VariableId> {
        let [branch] = &self[scope].branches[..] else { return None };
        let [Node::Nested(inner), Node::LineEnd] = branch.nodes[..] else { return None };
        let is_flat = scope != ROOT
            && self[inner].children.is_empty()
            && self.is_fixed(&self[inner].count, scope);
        is_flat.then(|| self[inner].variables[0])
    }

    /// Whether `expr` is the same for all rows of `scope`.
    pub(super) fn is_fixed(&self, expr: &Expr, scope: ScopeId) -> bool {
        let is_within = |other: ScopeId| self[other].depth >= self[scope].depth;
        !expr.has(|part| match *part {
            Expr::Index(other) => is_within(other),
            Expr::Total(total) => is_within(self[total].owner),
            _ => false,
        }) && expr.variables().iter().all(|&id| !is_within(self[id].site.scope))
    }

    /// The values of `id` that some total counts.
    pub(super) fn counted_values(&self, id: VariableId) -> Vec<i64> {
        let mut values = Vec::new();
        for total in &self.totals {
            total.term.visit(&mut |part| {
                if let Expr::Binary(Op::Equal, sides) = part
                    && let [Expr::Variable(counted), Expr::Number(value)] = **sides
                    && counted == id
                {
                    values.push(value as i64);
                }
            });
        }
        values
    }

    /// Whether `inner` is `outer`, or is nested in it.
    pub(super) fn is_within(&self, inner: ScopeId, outer: ScopeId) -> bool {
        self.outwards(Site::all_of(inner)).any(|site| site.scope == outer)
    }
}
