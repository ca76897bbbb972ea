//! How large a format's inputs can be, and what part each variable plays.

use super::env::Env;
use super::expr::{Expr, Op};
use super::model::{Format, Kind, Node, ROOT, ScopeId, Site, VariableId};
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
                texts.iter().map(|text| text.len() + gap).max().unwrap_or(0)
            }
            Node::Literal(text) => text.len() + gap,
            Node::Nested(_) => NESTED_BYTES,
            Node::LineEnd => 0,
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
            Node::LineEnd => 0,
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
        let [Node::Value(number), Node::LineEnd, Node::Nested(tests)] = branch.nodes[..] else {
            return None;
        };
        let scope = &self[tests];
        let is_tests = NAMES.contains(&self[number].name.to_lowercase().as_str())
            && scope.count == Expr::Variable(number)
            && matches!(scope.kind, Kind::Lines)
            && scope.selector.is_none();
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
        self[id].spelling.is_number() && !self[id].is_size() && self.points_into(id).is_none()
    }

    /// Whether `inner` is `outer`, or is nested in it.
    pub(super) fn is_within(&self, inner: ScopeId, outer: ScopeId) -> bool {
        self.outwards(Site::all_of(inner)).any(|site| site.scope == outer)
    }
}
