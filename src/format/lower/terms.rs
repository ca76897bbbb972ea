//! Resolving expressions and conditions. A real is kept as an integer, so all of it is exact.

use super::names::Mention;
use super::{Declaration, Lowering};
use crate::format::expr::{Expr, Op};
use crate::format::model::{Bound, Format, Kind, ROOT, Site, Total, TotalId, Variable, VariableId};
use crate::format::span::Int;
use crate::format::spelling::{MAX_DECIMALS, Spelling};
use crate::format::syntax::tree::{Function, Relation, Term, TermKind};
use crate::format::syntax::{Mistake, Place, too_large};

/// An expression whose value has its last `decimals` digits after the point.
pub struct Scaled {
    pub expr: Expr,
    pub decimals: u32,
}

impl Scaled {
    pub fn whole(expr: impl Into<Expr>) -> Self {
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
            Scaled { expr, decimals: 0 } => {
                self.demand_elements(&expr, site, term.place);
                Ok(expr)
            }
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
        self.demand_elements(&low.expr, site, terms[0].place);
        self.demand_elements(&high.expr, site, terms[1].place);
        let decimals = low.decimals.max(high.decimals);
        let [low, high] = [(low, terms[0]), (high, terms[1])].map(|(value, term)| Bound {
            expr: value.with_decimals(decimals),
            text: self.format.text_at(term.place).to_owned(),
        });
        let spelling = Spelling::Number { decimals };
        Ok(Declaration { name: name.to_owned(), low, high, spelling, place })
    }

    pub(super) fn resolve(&mut self, term: &Term, site: Site) -> Result<Scaled, Mistake> {
        let place = term.place;
        match &term.kind {
            &TermKind::Number { digits, decimals } => Ok(Scaled { expr: digits.into(), decimals }),
            TermKind::Long { .. } => Err(too_large(place)),
            TermKind::Name(name) => self.number_named(name, site, place),
            TermKind::Element(name, index) => {
                let (id, element) = self.element(name, index, site, place)?;
                self.number_of(id, element, place)
            }
            TermKind::Collection(name) => Err(place
                .mistake("a collection is not a number")
                .advising(format!("write `len(@{name})`"))),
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
    pub(super) fn resolve_test(&mut self, term: &Term, site: Site) -> Result<Scaled, Mistake> {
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
        let options = if is_identity { self.options_compared(left, right, site)? } else { None };
        let [left, right] = match options {
            Some(sides) => sides.map(Scaled::whole),
            None => [self.resolve(left, site)?, self.resolve(right, site)?],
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

    /// The variable that `term` is a value of, and that value, if it is a word or a letter.
    fn option(&mut self, term: &Term, site: Site) -> Result<Option<(VariableId, Expr)>, Mistake> {
        let found = match &term.kind {
            TermKind::Name(name) => {
                self.in_view(name, Mention::Value, site).map(|id| (id, id.into()))
            }
            TermKind::Element(name, index) => Some(self.element(name, index, site, term.place)?),
            _ => None,
        };
        Ok(found.filter(|(id, _)| !self.format[*id].spelling.options().is_empty()))
    }

    /// Both sides as indices, if `left` is a word or a letter, and `right` spells one or is one of
    /// the same list.
    fn options_compared(
        &mut self,
        left: &Term,
        right: &Term,
        site: Site,
    ) -> Result<Option<[Expr; 2]>, Mistake> {
        let Some((id, value)) = self.option(left, site)? else { return Ok(None) };
        if let Some((other, other_value)) = self.option(right, site)? {
            let is_alike = self.format[other].spelling == self.format[id].spelling;
            return Ok(is_alike.then_some([value, other_value]));
        }
        let text = match &right.kind {
            TermKind::Text(text) => text,
            TermKind::Number { .. } => self.format.text_at(right.place),
            TermKind::Name(word) if self.in_view(word, Mention::Value, site).is_none() => word,
            _ => return Ok(None),
        };
        let Variable { name, spelling, .. } = &self.format[id];
        let index = spelling.value_of(text).ok_or_else(|| {
            let cause = format!("`{name}` is never `{text}`");
            right
                .place
                .mistake(cause)
                .advising(format!("it is one of {}", spelling.options().join(" ")))
        })?;
        Ok(Some([value, Int::from(index).into()]))
    }

    fn number_named(&self, name: &str, site: Site, place: Place) -> Result<Scaled, Mistake> {
        let Some(id) = self.in_view(name, Mention::Value, site) else {
            let counts = |site: &Site| {
                !matches!(self.format[site.scope].kind, Kind::Letters)
                    || self.indexed_string == Some(site.scope)
            };
            let scope = self.format.outwards(site).find(counts).map_or(ROOT, |site| site.scope);
            return match name == "i" && scope != ROOT {
                true => Ok(Scaled::whole(Expr::Index(scope))),
                false => Err(self.not_in_view(name, place)),
            };
        };
        self.number_of(id, id.into(), place)
    }

    /// The number that a `value` of the variable `id` stands for.
    fn number_of(&self, id: VariableId, value: Expr, place: Place) -> Result<Scaled, Mistake> {
        let Variable { name, spelling, .. } = &self.format[id];
        if spelling.is_number() {
            return Ok(Scaled { expr: value, decimals: spelling.decimals() });
        }
        let numbers = spelling.options().into_iter().map(|word| word.parse::<i64>().map(Int::from));
        match numbers.collect() {
            Ok(numbers) => Ok(Scaled::whole(Expr::Spelled(Box::new(value), numbers))),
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
            (
                Function::Len | Function::Bars,
                [Term { kind: TermKind::Collection(name), place }],
            ) => self.held(name, *place).map(Scaled::whole),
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
            (Function::Gcd, _) => {
                let start = self.integer(first, site)?;
                let gcd = arguments[1..]
                    .iter()
                    .try_fold(start, |all, term| Ok(all.with(Op::Gcd, self.integer(term, site)?)));
                gcd.map(Scaled::whole)
            }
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
            self.demand_elements(&expr, home, place);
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
