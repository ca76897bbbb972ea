//! Looking ahead: which values of a variable still leave a way to meet every condition.
//!
//! Whatever is not yet chosen stands for the span of all that it could be, and conditions are
//! evaluated on spans. That can miss a dead end, but never rules out a valid input.

use super::env::{Env, RowState};
use super::expr::{Expr, Op};
use super::model::{ConditionId, ScopeId, TotalId, VariableId};
use super::span::{Int, Span};

/// How many bounds deep an unknown variable is followed, before its fixed span stands in.
/// Deeper sees through longer chains such as `a:1..n b:1..a c:1..b`, at an exponential cost.
const FORESIGHT: u8 = 2;

/// How many spans one search for a value may test. A condition that only one value in thousands
/// meets needs more, and counts as nearly impossible.
const SEARCH_STEPS: u32 = 1500;

/// A way of looking at an [`Env`].
#[derive(Clone, Copy)]
pub struct Outlook<'e> {
    env: &'e Env<'e>,
    focus: Option<(Focus, Span)>,
    /// Scopes this deep are in some later row, of which nothing is known.
    unknown_from: usize,
    foresight: u8,
}

/// What is supposed to lie in a span.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Value(VariableId),
    /// The variable, in this row and in all later ones.
    EveryValue(VariableId),
    Total(TotalId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Low,
    High,
}

impl Env<'_> {
    pub fn outlook(&self) -> Outlook<'_> {
        Outlook { env: self, focus: None, unknown_from: usize::MAX, foresight: FORESIGHT }
    }

    /// The first of `conditions` that cannot be met if `focus` is in `span`.
    pub fn obstacle(
        &self,
        conditions: &[ConditionId],
        focus: Focus,
        span: Span,
    ) -> Option<ConditionId> {
        let outlook = self.outlook().supposing(focus, span);
        conditions.iter().copied().find(|&id| outlook.span(&self.format[id].outlook).high == 0)
    }

    /// The value of `span` nearest to `end` that no condition of `variable` rules out.
    pub fn extreme(&self, variable: VariableId, focus: Focus, span: Span, end: End) -> Option<Int> {
        let conditions = &self.format[variable].watched;
        search(span, end, |part| self.obstacle(conditions, focus, part).is_none())
    }

    /// `wish`, or else an allowed value of `span` near it. A lower one is preferred, since it
    /// makes no input larger.
    pub fn allowed_near(&self, variable: VariableId, span: Span, wish: Int) -> Option<Int> {
        let wish = span.nearest(wish);
        let focus = Focus::Value(variable);
        let below = self.extreme(variable, focus, Span::new(span.low, wish), End::High);
        below.or_else(|| self.extreme(variable, focus, Span::new(wish + 1, span.high), End::Low))
    }

    /// The highest value of `span` that keeps the sizes that grow with `variable` within `cap`.
    pub fn ceiling(&self, variable: VariableId, span: Span, cap: usize) -> Int {
        let size = |part: Span| {
            let outlook = self.outlook().supposing(Focus::Value(variable), part);
            self.format[variable].sizes.iter().map(|size| outlook.span(size).low).max()
        };
        let cap = size(span).max(Some(cap as Int));
        search(span, End::High, |part| size(part) <= cap).unwrap_or(span.low)
    }
}

/// The value of `span` nearest to `end` that is `possible`, which must hold for every span that
/// has such a value.
fn search(span: Span, end: End, possible: impl Fn(Span) -> bool) -> Option<Int> {
    let Span { low, high } = span;
    let (first, rest) = match end {
        End::Low => (low, Span::new(low + 1, high)),
        End::High => (high, Span::new(low, high - 1)),
    };
    if !span.is_empty() && possible(Span::point(first)) {
        return Some(first);
    }
    // The far end is split off first: once a sum is used up, nothing else is left.
    let mut parts = match end {
        _ if rest.is_empty() => return None,
        End::Low => vec![Span::point(high), Span::new(low + 1, high - 1)],
        End::High => vec![Span::point(low), Span::new(low + 1, high - 1)],
    };
    for _ in 0..SEARCH_STEPS {
        let part = parts.pop()?;
        if part.is_empty() || !possible(part) {
            continue;
        } else if part.is_point() {
            return Some(part.low);
        }
        let middle = (part.low + part.high).div_euclid(2);
        let lower = Span::new(part.low, middle);
        let upper = Span::new(middle + 1, part.high);
        parts.extend(if end == End::Low { [upper, lower] } else { [lower, upper] });
    }
    None
}

impl Outlook<'_> {
    pub fn supposing(self, focus: Focus, span: Span) -> Self {
        Self { focus: Some((focus, span)), ..self }
    }

    /// As seen for any row of `scope`, and not just the one at hand.
    pub fn in_any_row(self, scope: ScopeId) -> Self {
        Self { unknown_from: self.unknown_from.min(self.env.format[scope].depth), ..self }
    }

    pub fn span(self, expr: &Expr) -> Span {
        match expr {
            &Expr::Number(number) => Span::point(number),
            &Expr::Variable(variable) => self.of_variable(variable),
            Expr::Spelled(word, numbers) => {
                let Span { low, high } =
                    self.span(word).intersect(Span::new(0, numbers.len() as Int));
                let possible = numbers.iter().take(high as usize + 1).skip(low as usize);
                possible.map(|&number| Span::point(number)).reduce(Span::cover).unwrap_or(Span::ALL)
            }
            &Expr::Index(scope) => match self.progress(scope) {
                RowState::At { number, .. } => number,
                _ => Span::new(
                    1,
                    self.further().map_or(Span::ALL, |view| view.count(scope)).high.max(1),
                ),
            },
            Expr::Element(variable, index) => self.of_element(*variable, self.span(index)),
            &Expr::Total(total) => self.of_total(total),
            Expr::Binary(op, operands) => {
                self.span(&operands[0]).apply(*op, self.span(&operands[1]))
            }
            Expr::When(guard, inner) => match self.of_variable(guard.selector) {
                taken if !taken.contains(guard.branch as Int) => Span::point(0),
                taken if taken.is_point() => self.span(inner),
                _ => self.span(inner).cover(Span::point(0)),
            },
        }
    }

    /// The span that the bounds of `variable` may allow.
    pub fn bounds(self, id: VariableId) -> Span {
        let variable = &self.env.format[id];
        let bounds =
            Span::new(self.span(&variable.low.expr).low, self.span(&variable.high.expr).high);
        Some(bounds.intersect(variable.span))
            .filter(|span| !span.is_empty())
            .unwrap_or(variable.span)
    }

    pub fn count(self, scope: ScopeId) -> Span {
        let Span { low, high } = self.span(&self.env.format[scope].count);
        Span::new(low.max(0), high.max(0))
    }

    /// The sum of `term` over the rows of `total` that are not finished.
    pub fn pending(self, total: TotalId, term: &Expr) -> Span {
        self.pending_below(&self.env.format[total].path, term)
    }

    fn pending_below(self, path: &[ScopeId], term: &Expr) -> Span {
        let Some((&scope, deeper)) = path.split_first() else { return self.span(term) };
        let rows_of = |rows: Span| match rows.high {
            0 => Span::point(0),
            _ => rows.apply(Op::Multiply, self.in_any_row(scope).pending_below(deeper, term)),
        };
        match self.progress(scope) {
            RowState::Ahead => rows_of(self.count(scope)),
            RowState::At { later, .. } => {
                rows_of(later).apply(Op::Add, self.pending_below(deeper, term))
            }
            RowState::Behind => Span::point(0),
        }
    }

    fn further(self) -> Option<Self> {
        Some(Self { foresight: self.foresight.checked_sub(1)?, ..self })
    }

    fn is_known(self, scope: ScopeId) -> bool {
        self.env.format[scope].depth < self.unknown_from
    }

    fn progress(self, scope: ScopeId) -> RowState {
        let parent = self.env.format[scope].site.map(|site| site.scope);
        let is_reached =
            parent.is_none_or(|parent| matches!(self.env.progress(parent), RowState::At { .. }));
        if self.is_known(scope) && is_reached { self.env.progress(scope) } else { RowState::Ahead }
    }

    fn of_variable(self, id: VariableId) -> Span {
        let is_known = self.is_known(self.env.format[id].site.scope);
        match (self.focus, self.env.value(id)) {
            (Some((Focus::EveryValue(focus), span)), _) if focus == id => span,
            (Some((Focus::Value(focus), span)), _) if focus == id && is_known => span,
            (_, Some(value)) if is_known => Span::point(value),
            _ => self.further().map_or(self.env.format[id].span, |view| view.bounds(id)),
        }
    }

    fn of_element(self, id: VariableId, index: Span) -> Span {
        let any = self.env.format[id].span;
        match self.progress(self.env.format[id].site.scope) {
            _ if !index.is_point() => any,
            RowState::Ahead => any,
            RowState::At { number, .. } if number == index => self.of_variable(id),
            _ => self.env.element(id, index.low).map_or(any, Span::point),
        }
    }

    fn of_total(self, id: TotalId) -> Span {
        let total = &self.env.format[id];
        match (self.focus, self.further(), self.progress(total.owner)) {
            (Some((Focus::Total(focus), span)), ..) if focus == id => span,
            (_, Some(view), RowState::At { .. }) => {
                let finished = Span::point(Span::ALL.nearest(self.env.tally(id).sum));
                finished.apply(Op::Add, view.pending(id, &total.term))
            }
            (_, Some(view), _) => view.in_any_row(total.owner).pending(id, &total.term),
            (_, None, _) => Span::ALL,
        }
    }
}
