//! Placing each condition of a `where` in the rows that it is about.

use super::Lowering;
use super::implied::condition;
use super::terms::Scaled;
use crate::format::expr::{Expr, Op};
use crate::format::model::{ConditionId, Site, TotalId, VariableId};
use crate::format::spelling::Spelling;
use crate::format::syntax::tree::{Function, Term, TermKind};
use crate::format::syntax::{Mistake, Place};

impl Lowering {
    /// Adds a condition of a `where`. One that names an array holds for each element.
    pub(super) fn state(&mut self, term: &Term, mut site: Site) -> Result<(), Mistake> {
        if let TermKind::Logic(Op::Min, parts) = &term.kind {
            return parts.iter().try_for_each(|part| self.state(part, site));
        }
        // In `t*(n:1..9 where sum(n)<=20)`, the sum is meant to run over the repetitions.
        if let Some(outer) = self.format[site.scope].site
            && self.has_idle_total(term, site)
        {
            site = outer;
        }
        let (term, end) = without_end(term);
        let mut homes = self.homes(&term, site);
        homes.retain(|&home| self.is_inside(home, site));
        for home in if homes.is_empty() { vec![site] } else { homes } {
            let indexed = self.rows_counted_by_i(&term, home);
            let home = indexed.unwrap_or(home);
            self.indexed_string = indexed.map(|rows| rows.scope);
            let Scaled { expr, decimals } = self.resolve_test(&term, home)?;
            self.indexed_string = None;
            let expr = self.where_elements_exist(expr, home, term.place)?;
            if home != site && self.looks_ahead(&expr, home) {
                let cause =
                    "this is tested as each value is read, but needs something that comes later";
                return Err(term
                    .place
                    .mistake(cause)
                    .advising("leave this condition to a validator"));
            }
            // `first(g)=="."` is a condition on each cell, that holds for all but the first anyway.
            let path =
                if end.is_some() { self.format.path(site.scope, home.scope) } else { Vec::new() };
            let test = path.into_iter().fold(expr, |test, scope| {
                let row = if end == Some(Function::First) {
                    1.into()
                } else {
                    self.format[scope].count.clone()
                };
                test.with(Op::Max, Expr::Index(scope).with(Op::Unequal, row))
            });
            self.foresee(
                &test,
                home,
                term.place,
                &format!("`{}` cannot hold", self.format.text_at(term.place)),
            );
            let (home, test) = self.at_last_element(home, test, term.place);
            self.add_condition(home, test, decimals, term.place);
        }
        Ok(())
    }

    pub(super) fn add_condition(&mut self, site: Site, test: Expr, decimals: u32, place: Place) {
        let id = ConditionId(self.format.conditions.len());
        self.format.conditions.push(condition(&self.format, site, test, place));
        self.format[id].decimals = decimals;
        self.format[site.scope].conditions.push(id);
    }

    /// Whether `expr` uses a value, or a total, that is not yet known in the rows of `home`.
    pub(super) fn looks_ahead(&self, expr: &Expr, home: Site) -> bool {
        let format = &self.format;
        let inside = |scope| {
            format.variable_ids().filter(move |&id| format.is_within(format[id].site.scope, scope))
        };
        // `len(@s)` is defined where it is first named, but has its value from the start of its line.
        let is_before_line = |id: VariableId| {
            matches!(format[id].spelling, Spelling::Held(_)) && self.is_on_line(home.scope)
        };
        let is_unfinished = |total: TotalId| {
            let scope = format[total].path.first();
            let is_in_row = format.is_within(format[total].owner, home.scope);
            !is_in_row
                && scope.is_some_and(|&scope| inside(scope).last() >= inside(home.scope).next())
        };
        expr.variables()
            .into_iter()
            .any(|id| Some(id) > inside(home.scope).last() && !is_before_line(id))
            || expr.has(|part| matches!(*part, Expr::Total(total) if is_unfinished(total)))
    }

    /// Whether `term` has a total of something that has only one value at `site`.
    fn has_idle_total(&self, term: &Term, site: Site) -> bool {
        match &term.kind {
            TermKind::Call(Function::Sum | Function::Count, arguments) => {
                self.homes(&arguments[0], site).is_empty()
            }
            TermKind::Arithmetic(_, operands)
            | TermKind::Comparison(_, operands)
            | TermKind::Logic(_, operands) => {
                operands.iter().any(|term| self.has_idle_total(term, site))
            }
            _ => false,
        }
    }
}

/// `term` with `x` for a `first(x)` or `last(x)` on its left, and which of the two that was.
fn without_end(term: &Term) -> (Term, Option<Function>) {
    if let TermKind::Comparison(relation, sides) = &term.kind
        && let TermKind::Call(end @ (Function::First | Function::Last), arguments) = &sides[0].kind
    {
        let plain = arguments[0].clone().comparison(*relation, sides[1].clone());
        return (Term { place: term.place, ..plain }, Some(*end));
    }
    (term.clone(), None)
}
