//! Parsing expressions and conditions.

use super::Mistake;
use super::cursor::Cursor;
use super::lexer::Token;
use super::tree::{Function, Term, TermKind};
use crate::basics::names;
use crate::format::expr::Op;

/// An expression is evaluated by recursion, and for every value of an input.
const MAX_TERM_TOKENS: usize = 300;

/// Each with the least and the most arguments that it takes.
pub const FUNCTIONS: [(&str, Function, [usize; 2]); 9] = [
    ("min", Function::Min, [2, usize::MAX]),
    ("max", Function::Max, [2, usize::MAX]),
    ("gcd", Function::Gcd, [2, usize::MAX]),
    ("abs", Function::Abs, [1, 1]),
    ("len", Function::Len, [1, 1]),
    ("first", Function::First, [1, 1]),
    ("last", Function::Last, [1, 1]),
    ("sum", Function::Sum, [1, 1]),
    ("count", Function::Count, [1, 2]),
];

impl Cursor<'_> {
    /// An expression, or comparisons joined by `and` and `or`.
    pub fn condition(&mut self) -> Result<Term, Mistake> {
        self.chain(Self::conjunction, |cursor| cursor.eat("or").then_some(Op::Max), Term::logic)
    }

    fn conjunction(&mut self) -> Result<Term, Mistake> {
        self.chain(Self::comparisons, |cursor| cursor.eat("and").then_some(Op::Min), Term::logic)
    }

    /// `a<b<c` means `a<b and b<c`.
    fn comparisons(&mut self) -> Result<Term, Mistake> {
        if self.is_at_tuple() {
            return self.compared_tuples();
        }
        let start = self.at;
        let mut left = self.term()?;
        let mut all = None::<Term>;
        while let &Token::Relation(relation) = self.peek() {
            self.advance();
            let right = self.term()?;
            let comparison = left.comparison(relation, right.clone());
            all = Some(match all {
                Some(earlier) => earlier.logic(Op::Min, comparison),
                None => comparison,
            });
            left = right;
            self.ensure_short(start)?;
        }
        Ok(all.unwrap_or(left))
    }

    pub fn term(&mut self) -> Result<Term, Mistake> {
        let operator = |cursor: &mut Self| match cursor.peek() {
            // In `x:1..9 -1`, the last item is a literal.
            Token::Sign("-") if cursor.touches(0) || !cursor.touches(1) => {
                cursor.eat("-").then_some(Op::Subtract)
            }
            _ => cursor.eat("+").then_some(Op::Add),
        };
        self.chain(Self::product, operator, Term::arithmetic)
    }

    fn product(&mut self) -> Result<Term, Mistake> {
        let operator = |cursor: &mut Self| {
            let signs = [("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)];
            signs.into_iter().find(|(sign, _)| cursor.eat(sign)).map(|(_, op)| op)
        };
        self.chain(Self::power, operator, Term::arithmetic)
    }

    fn chain(
        &mut self,
        operand: fn(&mut Self) -> Result<Term, Mistake>,
        operator: fn(&mut Self) -> Option<Op>,
        join: fn(Term, Op, Term) -> Term,
    ) -> Result<Term, Mistake> {
        let start = self.at;
        let mut term = operand(self)?;
        while let Some(op) = operator(self) {
            term = join(term, op, operand(self)?);
            self.ensure_short(start)?;
        }
        Ok(term)
    }

    fn ensure_short(&self, start: usize) -> Result<(), Mistake> {
        let cause = format!("an expression may have at most {MAX_TERM_TOKENS} parts");
        if self.at - start > MAX_TERM_TOKENS { Err(self.place().mistake(cause)) } else { Ok(()) }
    }

    fn power(&mut self) -> Result<Term, Mistake> {
        let start = self.place();
        if self.eat("-") {
            return Ok(Term::integer(0, start).arithmetic(Op::Subtract, self.nested(Self::power)?));
        }
        let base = self.atom()?;
        // As in `2n`.
        let is_factor = matches!(
            (&base.kind, self.peek()),
            (TermKind::Number { .. }, Token::Name(_) | Token::Sign("("))
        );
        let (op, other) = if is_factor && self.touches(0) {
            (Op::Multiply, self.nested(Self::power)?)
        } else if !self.eat("^") {
            return Ok(base);
        } else if self.is("{") {
            (Op::Power, self.bracketed("}", Self::term)?)
        } else {
            (Op::Power, self.nested(Self::power)?)
        };
        Ok(Term { place: self.since(start), ..base.arithmetic(op, other) })
    }

    fn atom(&mut self) -> Result<Term, Mistake> {
        let start = self.place();
        let is_call = *self.ahead(1) == Token::Sign("(") && self.touches(1);
        let kind = match self.peek().clone() {
            Token::Name(name) if is_call => self.call(&name)?,
            Token::Name(name) if *self.ahead(1) == Token::Sign("[") && self.touches(1) => {
                self.advance();
                let index = self.bracketed("]", Self::term)?;
                if self.is("[") {
                    return Err(self
                        .place()
                        .mistake("an element has one index")
                        .advising("leave this to a validator"));
                }
                TermKind::Element(name, Box::new(index))
            }
            Token::Sign("(") => self.bracketed(")", Self::condition)?.kind,
            Token::Sign("|") => {
                TermKind::Call(Function::Bars, vec![self.bracketed("|", Self::term)?])
            }
            token => {
                let kind = match token {
                    Token::Number { digits, decimals } => TermKind::Number { digits, decimals },
                    Token::Long { digits, zeros } => TermKind::Long { digits, zeros },
                    Token::Name(name) => TermKind::Name(name),
                    Token::Collection(name) => TermKind::Collection(name),
                    Token::Text(text) => TermKind::Text(text),
                    _ => return Err(self.expected("a number or a name")),
                };
                self.advance();
                kind
            }
        };
        Ok(Term { kind, place: self.since(start) })
    }

    fn call(&mut self, name: &str) -> Result<TermKind, Mistake> {
        let start = self.advance();
        let &(_, function, [least, most]) = names::find("function", name, &FUNCTIONS, |f| f.0)
            .map_err(|unknown| {
                start
                    .mistake(unknown.to_string())
                    .advising(format!("to multiply or repeat, write `{name}*(…)`"))
            })?;
        let first = self.at;
        let arguments = self.bracketed(")", |cursor| {
            let mut arguments = vec![cursor.condition()?];
            while cursor.eat(",") {
                arguments.push(cursor.condition()?);
                cursor.ensure_short(first)?;
            }
            Ok(arguments)
        })?;
        if (least..=most).contains(&arguments.len()) {
            return Ok(TermKind::Call(function, arguments));
        }
        let advice = match function {
            Function::Min | Function::Max => "write `min(n,20)`; `where a<=9` bounds each element",
            Function::Gcd => "write `gcd(a,b)`",
            Function::Count => "write `count(g,\"S\")`",
            _ => "it takes one",
        };
        let cause = format!("`{name}` has the wrong number of arguments");
        Err(self.since(start).mistake(cause).advising(advice))
    }
}
