//! Parsing `(x,y)!=(u,v)`, which stands for comparisons of single values.

use super::Mistake;
use super::cursor::Cursor;
use super::lexer::Token;
use super::tree::{Relation, Term};
use crate::format::expr::Op;

/// Each place makes the condition deeper.
const MAX_PLACES: usize = 16;

impl Cursor<'_> {
    pub fn is_at_tuple(&self) -> bool {
        let mut depth = 0;
        for steps in 0.. {
            match self.ahead(steps) {
                Token::Sign("(") => depth += 1,
                Token::Sign(")") => depth -= 1,
                Token::Sign(",") if depth == 1 => return true,
                Token::End => break,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        false
    }

    /// Tuples are ordered as words are in a dictionary.
    pub fn compared_tuples(&mut self) -> Result<Term, Mistake> {
        const ADVICE: &str = "write `(x,y)!=(u,v)`";
        let start = self.place();
        let left = self.tuple()?;
        let &Token::Relation(relation) = self.peek() else {
            return Err(self.expected("a comparison").advising(ADVICE));
        };
        self.advance();
        let right = if self.is("(") { self.tuple()? } else { Vec::new() };
        let place = self.since(start);
        if left.len() != right.len() {
            return Err(place.mistake("both sides must have as many values").advising(ADVICE));
        }
        let at_place = |term: Term| Term { place, ..term };
        let mut later: Option<Term> = None;
        for (a, b) in left.into_iter().zip(right).rev() {
            let compared = |relation| at_place(a.clone().comparison(relation, b.clone()));
            let Some(rest) = later else {
                later = Some(compared(relation));
                continue;
            };
            let tied = |rest| compared(Relation::Equal).logic(Op::Min, rest);
            later = Some(match relation {
                Relation::Equal => tied(rest),
                Relation::Unequal => compared(relation).logic(Op::Max, rest),
                Relation::Less | Relation::AtMost => {
                    compared(Relation::Less).logic(Op::Max, tied(rest))
                }
                Relation::Greater | Relation::AtLeast => {
                    compared(Relation::Greater).logic(Op::Max, tied(rest))
                }
            });
        }
        Ok(later.expect("a tuple has a value"))
    }

    fn tuple(&mut self) -> Result<Vec<Term>, Mistake> {
        self.bracketed(")", |cursor| {
            let mut terms = vec![cursor.term()?];
            while terms.len() < MAX_PLACES && cursor.eat(",") {
                terms.push(cursor.term()?);
            }
            Ok(terms)
        })
    }
}
