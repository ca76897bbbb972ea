//! Resolving expressions and conditions. A real is kept as an integer, so all of it is exact.

use super::implied::condition;
use super::names::Mention;
use super::{Declaration, Lowering};
use crate::format::expr::{Expr, Op};
use crate::format::model::{
    Bound, ConditionId, Format, Kind, ROOT, Site, Total, TotalId, VariableId,
};
use crate::format::span::Int;
use crate::format::spelling::{MAX_DECIMALS, Spelling};
use crate::format::syntax::tree::{Function, Relation, Term, TermKind};
use crate::format::syntax::{Mistake, Place, too_large};

/// An expression whose value has its last `decimals` digits after the point.
struct Scaled {
    expr: Expr,
    decimals: u32,
}

impl Scaled {
    fn whole(expr: impl Into<Expr>) -> Self {
        Self { expr: expr.into(), decimals: 0 }
    }

    fn with_decimals(self, decimals: u32) -> Expr {
        self.expr.with(Op::Multiply, (10 as Int).pow(decimals - self.decimals))
    }

    /// For an operation whose operands must have the same decimals.
    fn aligned(self, op: Op, other: Self) -> Self {
        let decimals = self.decimals.max(other.decimals);
        Self {
            expr: self.with_decimals(decimals).with(op, other.with_decimals(decimals)),
            decimals,
        }
    }
}

impl Lowering {
    pub(super) fn integer(&mut self, term: &Term, site: Site) -> Result<Expr, Mistake> {
        match self.resolve(term, site)? {
            Scaled { expr, decimals: 0 } => Ok(expr),
            _ => Err(term.place.mistake("this must be an integer")),
        }
    }

    /// A number that has as many decimals as its bounds show.
    pub(super) fn range(
        &mut self,
        name: &str,
        terms: [&Term; 2],
        site: Site,
        place: Place,
    ) -> Result<Declaration, Mistake> {
        let low = self.resolve(terms[0], site)?;
        let high = self.resolve(terms[1], site)?;
        let decimals = low.decimals.max(high.decimals);
        let [low, high] = [(low, terms[0]), (high, terms[1])].map(|(value, term)| Bound {
            expr: value.with_decimals(decimals),
            text: self.format.text_at(term.place).to_owned(),
        });
        let spelling = Spelling::Number { decimals };
        Ok(Declaration { name: name.to_owned(), low, high, spelling, place })
    }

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
            let Scaled { expr, decimals } = self.resolve_test(&term, home)?;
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
    fn looks_ahead(&self, expr: &Expr, home: Site) -> bool {
        let format = &self.format;
        let inside = |scope| {
            format.variable_ids().filter(move |&id| format.is_within(format[id].site.scope, scope))
        };
        let is_unfinished = |total: TotalId| {
            let scope = format[total].path.first();
            let is_in_row = format.is_within(format[total].owner, home.scope);
            !is_in_row
                && scope.is_some_and(|&scope| inside(scope).last() >= inside(home.scope).next())
        };
        expr.variables().into_iter().any(|id| Some(id) > inside(home.scope).last())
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

    fn resolve(&mut self, term: &Term, site: Site) -> Result<Scaled, Mistake> {
        let place = term.place;
        match &term.kind {
            &TermKind::Number { digits, decimals } => Ok(Scaled { expr: digits.into(), decimals }),
            TermKind::Name(name) => self.number_named(name, site, place),
            TermKind::Text(_) => Err(place
                .mistake("expected a number, but found a word")
                .advising("write words as `{add,del}`, and a literal without a name")),
            TermKind::Call(function, arguments) => self.call(*function, arguments, site, place),
            TermKind::Arithmetic(op, operands) => arithmetic(
                *op,
                self.resolve(&operands[0], site)?,
                self.resolve(&operands[1], site)?,
                place,
            ),
            TermKind::Comparison(..) | TermKind::Logic(..) => {
                self.resolve_test(term, site).map(|test| Scaled::whole(test.expr))
            }
        }
    }

    /// A condition, with the decimals of what it compares.
    fn resolve_test(&mut self, term: &Term, site: Site) -> Result<Scaled, Mistake> {
        let (relation, [left, right]) = match &term.kind {
            TermKind::Comparison(relation, operands) => (*relation, &**operands),
            TermKind::Logic(op, operands) => {
                let left = self.resolve_test(&operands[0], site)?.expr;
                return Ok(Scaled::whole(
                    left.with(*op, self.resolve_test(&operands[1], site)?.expr),
                ));
            }
            _ => return Err(term.place.mistake("a condition must compare two things")),
        };
        let is_identity = matches!(relation, Relation::Equal | Relation::Unequal);
        let (left, right) = match self.option_of(left, right, site) {
            Some(option) if is_identity => {
                option.map(|(id, index)| (Scaled::whole(id), Scaled::whole(index)))?
            }
            _ => (self.resolve(left, site)?, self.resolve(right, site)?),
        };
        Ok(match relation {
            Relation::Less => left.aligned(Op::Less, right),
            Relation::AtMost => left.aligned(Op::AtMost, right),
            Relation::Greater => right.aligned(Op::Less, left),
            Relation::AtLeast => right.aligned(Op::AtMost, left),
            Relation::Equal => left.aligned(Op::Equal, right),
            Relation::Unequal => left.aligned(Op::Unequal, right),
        })
    }

    /// If `name` is of a word or a letter and `literal` spells one: the variable, and its index.
    fn option_of(
        &self,
        name: &Term,
        literal: &Term,
        site: Site,
    ) -> Option<Result<(VariableId, Int), Mistake>> {
        let id = self.in_view(name.name()?, Mention::Value, site)?;
        let options =
            Some(self.format[id].spelling.options()).filter(|options| !options.is_empty())?;
        let text = match &literal.kind {
            TermKind::Text(text) => text,
            TermKind::Number { .. } => self.format.text_at(literal.place),
            TermKind::Name(word) if self.in_view(word, Mention::Value, site).is_none() => word,
            _ => return None,
        };
        let index = options.iter().position(|option| option == text).ok_or_else(|| {
            let cause = format!("`{}` is never `{text}`", self.format[id].name);
            literal.place.mistake(cause).advising(format!("it is one of {}", options.join(" ")))
        });
        Some(index.map(|index| (id, index as Int)))
    }

    fn number_named(&self, name: &str, site: Site, place: Place) -> Result<Scaled, Mistake> {
        let Some(id) = self.in_view(name, Mention::Value, site) else {
            let counts = |site: &Site| !matches!(self.format[site.scope].kind, Kind::Letters);
            let scope = self.format.outwards(site).find(counts).map_or(ROOT, |site| site.scope);
            return match name == "i" && scope != ROOT {
                true => Ok(Scaled::whole(Expr::Index(scope))),
                false => Err(self.not_in_view(name, place)),
            };
        };
        let spelling = &self.format[id].spelling;
        if spelling.is_number() {
            return Ok(Scaled { expr: id.into(), decimals: spelling.decimals() });
        }
        let numbers = spelling.options().into_iter().map(|word| word.parse::<i64>().map(Int::from));
        match numbers.collect() {
            Ok(numbers) => Ok(Scaled::whole(Expr::Spelled(id, numbers))),
            Err(_) => Err(place
                .mistake(format!("`{name}` is not a number"))
                .advising(format!("use `len({name})`, or `count({name},\"x\")`"))),
        }
    }

    fn call(
        &mut self,
        function: Function,
        arguments: &[Term],
        site: Site,
        place: Place,
    ) -> Result<Scaled, Mistake> {
        let first = &arguments[0];
        match (function, arguments) {
            _ if self.usage(function, first) == Mention::Length => self.length(first, site),
            (Function::First | Function::Last, _) => Err(place
                .mistake("this can only start a condition")
                .advising("write `where first(g)==\".\"`")),
            (Function::Sum, _) => self.total(first, site, place, Self::resolve),
            (Function::Count, [_, value]) => {
                let tests = self.letters_in(first, value).into_iter();
                let tests = tests.map(|value| first.clone().comparison(Relation::Equal, value));
                let test = tests.reduce(|a, b| a.logic(Op::Max, b)).unwrap_or(value.clone());
                self.total(&test, site, place, Self::resolve)
            }
            (Function::Count, _) if first.is_condition() => {
                self.total(first, site, place, Self::resolve)
            }
            (Function::Count, _) => self.total(first, site, place, |_, _, _| Ok(Scaled::whole(1))),
            (Function::Min | Function::Max, _) => {
                let op = if function == Function::Min { Op::Min } else { Op::Max };
                let start = self.resolve(first, site)?;
                (arguments[1..].iter())
                    .try_fold(start, |all, term| Ok(all.aligned(op, self.resolve(term, site)?)))
            }
            _ => Ok(self.resolve(first, site)?.aligned(Op::Distance, Scaled::whole(0))),
        }
    }

    /// What `count(name, value)` counts: in a string, each letter of the value.
    fn letters_in(&self, name: &Term, value: &Term) -> Vec<Term> {
        /// Each makes the expression deeper.
        const MOST: usize = 100;
        match &value.kind {
            TermKind::Text(text)
                if self.usage(Function::Bars, name) == Mention::Length && text.len() <= MOST =>
            {
                let letter =
                    |letter: char| Term { kind: TermKind::Text(letter.into()), place: value.place };
                text.chars().map(letter).collect()
            }
            _ => vec![value.clone()],
        }
    }

    fn length(&self, term: &Term, site: Site) -> Result<Scaled, Mistake> {
        let needs_name = || term.place.mistake("`len` takes the name of a string or an array");
        let name = term.name().ok_or_else(needs_name)?;
        match self.in_view(name, Mention::Length, site) {
            Some(id) => Ok(Scaled::whole(&self.format[self.format[id].site.scope].count)),
            None if self.in_view(name, Mention::Value, site).is_some() => Err(needs_name()),
            None => Err(self.not_in_view(name, term.place)),
        }
    }

    /// The sum of what `addend` makes of `term`, over every row in which that has a value.
    fn total(
        &mut self,
        term: &Term,
        site: Site,
        place: Place,
        addend: fn(&mut Self, &Term, Site) -> Result<Scaled, Mistake>,
    ) -> Result<Scaled, Mistake> {
        let mut all: Option<Scaled> = None;
        for home in self.homes(term, site) {
            let Scaled { expr, decimals } = addend(self, term, home)?;
            let owner = self.format.outwards(site).find(|&outer| self.is_inside(home, outer));
            let owner = owner.map_or(ROOT, |owner| owner.scope);
            let path = self.format.path(owner, home.scope);
            let total =
                add_total(&mut self.format, Total { owner, path, term: expr.when(home.guard) });
            let total = Scaled { expr: Expr::Total(total), decimals };
            all = Some(match all {
                Some(all) => all.aligned(Op::Add, total),
                None => total,
            });
        }
        all.map_or_else(
            || {
                self.resolve(term, site)?;
                let advice =
                    "it runs over an array, a string, or repeated lines that come before it";
                Err(place.mistake("there is only one value to add up here").advising(advice))
            },
            Ok,
        )
    }
}

pub fn add_total(format: &mut Format, total: Total) -> TotalId {
    let id = TotalId(format.totals.len());
    format[total.owner].owned_totals.push(id);
    if let Some(&home) = total.path.last() {
        format[home].fed_totals.push(id);
    }
    format.totals.push(total);
    id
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

fn arithmetic(op: Op, left: Scaled, right: Scaled, place: Place) -> Result<Scaled, Mistake> {
    let are_numbers = left.expr.constant().and(right.expr.constant());
    let result = match (op, left.decimals, right.decimals) {
        (Op::Add | Op::Subtract, ..) | (_, 0, 0) => left.aligned(op, right),
        (Op::Multiply, a, b) if a + b <= MAX_DECIMALS => {
            Scaled { expr: left.expr.with(op, right.expr), decimals: a + b }
        }
        (Op::Divide, decimals, 0) => Scaled { expr: left.expr.with(op, right.expr), decimals },
        _ => return Err(place.mistake("this cannot be worked out exactly on reals")),
    };
    match (are_numbers, result.expr.constant()) {
        (Some(0), None) => Err(place.mistake("this divides by zero")),
        (Some(..0), None) if op == Op::Power => {
            Err(place.mistake("the exponent is negative").advising("write a real as `1e-6`"))
        }
        (Some(_), None) => Err(too_large(place)),
        // `2.5*10^5` is an integer, as `2.5e5` is.
        (Some(_), Some(number))
            if op == Op::Multiply
                && number % (10 as Int).pow(result.decimals + 1) == 0
                && number != 0 =>
        {
            Ok(Scaled::whole(number / (10 as Int).pow(result.decimals)))
        }
        _ => Ok(result),
    }
}
