//! Values that are named by an index, as in `l[i]`.
//!
//! A bound or a count needs its elements to be there. A condition says nothing where one of its
//! elements is missing, as `a[i-1]` is in the first row.

use super::Lowering;
use super::names::Mention;
use crate::format::expr::{Expr, Op};
use crate::format::model::{Site, VariableId};
use crate::format::span::Int;
use crate::format::syntax::tree::{Function, Term, TermKind};
use crate::format::syntax::{Mistake, Place};

impl Lowering {
    /// The variable that `name[index]` is a value of, and that value.
    pub(super) fn element(
        &mut self,
        name: &str,
        index: &Term,
        site: Site,
        place: Place,
    ) -> Result<(VariableId, Expr), Mistake> {
        let Some(id) = self.in_view(name, Mention::Element, site) else {
            return Err(match self.in_view(name, Mention::Value, site) {
                Some(_) => place
                    .mistake(format!("`{name}` has only one value here"))
                    .advising("remove the index"),
                None => self.not_in_view(name, place),
            });
        };
        let index = match self.resolve(index, site)? {
            index if index.decimals > 0 => return Err(place.mistake("an index must be an integer")),
            index => index.expr,
        };
        if index.constant().is_some_and(|index| index < 1) {
            return Err(place
                .mistake("there is no such element")
                .advising(format!("the first is `{name}[1]`")));
        }
        if let Expr::Variable(own) = index
            && self.format[own].low.expr.constant() == Some(0)
            && index != self.plain_count(self.format[id].site.scope)
        {
            let own = &self.format[own].name;
            let mistake = place.mistake(format!("`{own}` may be 0, and `{name}` counts from 1"));
            return Err(mistake.advising(format!("write `{name}[{own}+1]`")));
        }
        self.remember(id);
        Ok((id, Expr::Element(id, Box::new(index))))
    }

    pub(super) fn remember(&mut self, id: VariableId) {
        let scope = self.format[id].site.scope;
        if !self.format[scope].remembered.contains(&id) {
            self.format[scope].remembered.push(id);
        }
    }

    /// Whether `id` has a value at `index` by the time that a row of `site` is read. It is `None`
    /// if that is plain to see.
    fn exists(&self, id: VariableId, index: &Expr, site: Site) -> Option<Expr> {
        let scope = self.format[id].site.scope;
        let count = self.plain_count(scope);
        let is_unfinished = self.format.is_within(site.scope, scope);
        if let Expr::Index(rows) = *index
            && (rows == scope || (!is_unfinished && self.plain_count(rows) == count))
        {
            return None;
        }
        let last = if is_unfinished { Expr::Index(scope) } else { count };
        Some(
            Expr::Number(1)
                .with(Op::AtMost, index)
                .with(Op::Min, index.clone().with(Op::AtMost, last)),
        )
    }

    pub(super) fn demand_elements(&mut self, expr: &Expr, site: Site, place: Place) {
        for (id, index) in expr.elements() {
            if let Some(exists) = self.exists(id, &index, site) {
                let reason = format!(
                    "`{}` needs an element that `{}` does not have",
                    self.format.text_at(place),
                    self.format[id].name
                );
                self.demand(site, exists, place, &reason);
            }
        }
    }

    /// In `where d[i]<=l[i]`, the rows of the later of the arrays that the block at `home` has.
    pub(super) fn rows_counted_by_i(&self, term: &Term, home: Site) -> Option<Site> {
        fn names_i(term: &Term) -> bool {
            term.name() == Some("i") || term.parts().iter().any(names_i)
        }
        let own = match &term.kind {
            TermKind::Call(Function::Sum | Function::Count, _) => return None,
            TermKind::Element(name, index)
                if names_i(index) && self.in_view("i", Mention::Value, home).is_none() =>
            {
                self.in_view(name, Mention::Element, home).map(|id| self.format[id].site)
            }
            _ => None,
        };
        let own = own.filter(|rows| self.format[rows.scope].site == Some(home));
        let inner = term.parts().iter().filter_map(|part| self.rows_counted_by_i(part, home));
        inner.chain(own).max_by_key(|rows| rows.scope)
    }

    /// `test`, made to hold where an element is missing. One about `a[i+1]` is moved a row on.
    pub(super) fn where_elements_exist(
        &self,
        mut test: Expr,
        home: Site,
        place: Place,
    ) -> Result<Expr, Mistake> {
        let row = Expr::Index(home.scope);
        let mut lead = 0;
        for (id, index) in test.elements() {
            if self.format[id].site.scope == home.scope {
                let mistake =
                    place.mistake("this may need a value that comes later in the same array");
                let advice = "count from `i`, as in `a[i]<a[i+1]` or `a[i/2]<=a[i]`";
                lead = lead.max(lead_of(&index, &row).ok_or(mistake.advising(advice))?);
            }
        }
        let mut needs = Vec::new();
        if lead > 0 {
            for &id in &self.format[home.scope].remembered {
                test = test.replacing(&id.into(), &Expr::Element(id, Box::new(row.clone())));
            }
            if test.has(|part| matches!(*part, Expr::Variable(id) if self.format[id].site.scope == home.scope)) {
                return Err(place.mistake("beside `[i+1]`, each value of these lines needs its index").advising("add `[i]`"));
            }
            test = test.replacing(&row, &row.clone().with(Op::Subtract, lead));
            needs.push(Expr::Number(lead).with(Op::Less, row));
        }
        needs
            .extend(test.elements().iter().filter_map(|(id, index)| self.exists(*id, index, home)));
        Ok(needs
            .into_iter()
            .fold(test, |test, exists| test.with(Op::Max, exists.with(Op::Equal, 0))))
    }

    /// A `test` on single elements, moved to the row that has the last of them. There it guides
    /// the choice of that value, and is not only found broken afterwards.
    pub(super) fn at_last_element(&mut self, home: Site, test: Expr, place: Place) -> (Site, Expr) {
        let mut elements = test.elements();
        elements.retain(|&(id, _)| self.format[self.format[id].site.scope].site == Some(home));
        let Some(rows) =
            elements.iter().map(|&(id, _)| self.format[id].site).max_by_key(|rows| rows.scope)
        else {
            return (home, test);
        };
        elements.retain(|&(id, _)| self.format[id].site == rows);
        let indices = elements.iter().map(|(_, index)| index.clone());
        let last = indices.reduce(|last, index| last.with(Op::Max, index)).expect("it has one");
        if self.looks_ahead(&test, rows) || !last.elements().is_empty() {
            return (home, test);
        }
        let row = Expr::Index(rows.scope);
        // Among distinct values, the one that a row must have is kept free for it.
        if let Some((id, index, value)) = pinned(&test)
            && self.format[id].rules.forbid_repeats()
        {
            let is_spared = Expr::from(id)
                .with(Op::Unequal, value)
                .with(Op::Max, row.clone().with(Op::Equal, index));
            let is_missing = self
                .plain_count(rows.scope)
                .with(Op::Less, index)
                .with(Op::Max, index.clone().with(Op::Less, 1));
            self.imply(
                rows,
                is_spared.with(Op::Max, is_missing),
                place,
                "a distinct value is needed twice",
            );
        }
        (rows, test.with(Op::Max, row.with(Op::Unequal, last)))
    }

    /// Lets each `l` leave a way to meet `test`, where a row of `site` has that about `l[i]`.
    pub(super) fn foresee(&mut self, test: &Expr, site: Site, place: Place, reason: &str) {
        let row = Expr::Index(site.scope);
        for (id, index) in test.elements() {
            let earlier = self.format[id].site;
            let [ours, theirs] = [site, earlier].map(|rows| &self.format[rows.scope]);
            if index == row
                && earlier != site
                && site.guard.is_none()
                && (ours.site, &ours.count) == (theirs.site, &theirs.count)
            {
                let own = test.replacing(&Expr::Element(id, Box::new(index)), &id.into());
                self.imply(
                    earlier,
                    own.replacing(&row, &Expr::Index(earlier.scope)),
                    place,
                    reason,
                );
            }
        }
    }
}

/// No less than how far `index` can be ahead of `row`, if that has a limit.
fn lead_of(index: &Expr, row: &Expr) -> Option<Int> {
    match index {
        _ if index == row || index.constant() == Some(1) => Some(0),
        Expr::Binary(op, sides) => match (op, lead_of(&sides[0], row)?, sides[1].constant()?) {
            (Op::Add, lead, step) if sides[0] == *row => Some(lead + step),
            (Op::Subtract, ..=0, 0..) | (Op::Divide, ..=0, 1..) => Some(0),
            _ => None,
        },
        _ => None,
    }
}

/// The parts of a `test` that is `a[index]==value`, wherever that element exists.
fn pinned(test: &Expr) -> Option<(VariableId, &Expr, &Expr)> {
    let Expr::Binary(Op::Max, sides) = test else { return None };
    let [Expr::Binary(Op::Equal, compared), Expr::Binary(Op::Equal, guard)] = &**sides else {
        return None;
    };
    match (&**compared, &**guard) {
        ([Expr::Element(id, index), value], [Expr::Binary(Op::Min, _), Expr::Number(0)])
            if value.elements().is_empty() =>
        {
            Some((*id, index, value))
        }
        _ => None,
    }
}
