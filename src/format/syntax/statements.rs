//! Parsing blocks and their lines.

use super::Mistake;
use super::cursor::Cursor;
use super::lexer::Token;
use super::tree::{Alternative, Block, Count, Repeat, Statement, Term};

impl Cursor<'_> {
    pub fn whole_format(mut self) -> Result<Block, Mistake> {
        let block = self.block()?;
        match self.peek() {
            Token::End => Ok(block),
            _ => Err(self.place().mistake("this closes nothing").advising("remove it")),
        }
    }

    fn block(&mut self) -> Result<Block, Mistake> {
        let mut alternatives = vec![self.alternative()?];
        while self.eat("|") {
            alternatives.push(self.alternative()?);
        }
        Ok(Block { alternatives })
    }

    fn alternative(&mut self) -> Result<Alternative, Mistake> {
        while self.eat(";") {}
        let start = self.place();
        let mut statements = Vec::new();
        while !matches!(self.peek(), Token::End | Token::Sign("|" | ")")) {
            statements.push(self.statement()?);
            if !self.is_at_line_end() {
                return Err(match self.keyword() {
                    Some(word)
                        if self.repeat_ahead().is_none() && *self.ahead(1) != Token::Sign("(") =>
                    {
                        self.stray(word)
                    }
                    _ => self.expected("the end of the line").advising("put `;` before this"),
                });
            }
            while self.eat(";") {}
        }
        if statements.iter().all(|statement| matches!(statement, Statement::Where(_))) {
            return Err(self.expected("a line of the input, such as `n:1..100`"));
        }
        Ok(Alternative { statements, place: self.since(start) })
    }

    pub fn is_at_line_end(&self) -> bool {
        matches!(self.peek(), Token::End | Token::Sign(";" | "|" | ")"))
            || self.keyword() == Some("where")
    }

    fn statement(&mut self) -> Result<Statement, Mistake> {
        let is_call = *self.ahead(1) == Token::Sign("(");
        match (self.keyword(), self.repeat_ahead()) {
            (Some("where"), _) => self.conditions(),
            (Some("tree" | "graph"), _) if is_call => self.edges(),
            (Some("polygon" | "points"), _) if is_call => self.points(),
            (Some("parents"), _) if is_call => {
                let start = self.advance();
                let vertices = self.bracketed(")", Self::term)?;
                let first = (!self.eat_keyword("from0")).into();
                Ok(Statement::Parents { vertices, first, place: self.since(start) })
            }
            (_, Some(star)) => self.repeat(star),
            _ => self.items().map(Statement::Line),
        }
    }

    /// Where the `*` is, if a repeat starts here. In `n*(n-1)/2*(…)` that is the last one: the
    /// brackets of the others are followed by more arithmetic.
    pub fn repeat_ahead(&self) -> Option<usize> {
        let mut depth = 0;
        let mut star = None;
        for steps in 0.. {
            let is_operand = |token: &Token| matches!(token, Token::Name(_) | Token::Number { .. });
            match (self.ahead(steps), self.ahead(steps + 1)) {
                (Token::End, _) => return star,
                (Token::Sign("*"), Token::Sign("(")) if depth == 0 => star = Some(self.at + steps),
                (Token::Sign("(" | "["), _) => depth += 1,
                (Token::Sign("]"), _) if depth > 0 => depth -= 1,
                (Token::Sign(")"), after) if depth > 0 => {
                    depth -= 1;
                    let goes_on = matches!(after, Token::Sign("*" | "/" | "%" | "+" | "-" | "^"));
                    match star {
                        Some(_) if depth == 0 && goes_on => star = None,
                        Some(_) if depth == 0 => return star,
                        _ => {}
                    }
                }
                _ if depth > 0 => {}
                (this, next)
                    if is_operand(this) && is_operand(next) && !self.touches(steps + 1) =>
                {
                    break;
                }
                (Token::Sign("*" | "/" | "%" | "+" | "-" | "^"), _) => {}
                (this, _) if is_operand(this) => {}
                _ => break,
            }
        }
        None
    }

    fn repeat(&mut self, star: usize) -> Result<Statement, Mistake> {
        let start = self.place();
        self.fence = star;
        let has_range = (0..star - self.at).any(|steps| *self.ahead(steps) == Token::Sign(".."));
        let count = match has_range && self.is("(") {
            true => self.bracketed(")", Self::count)?,
            false => Count::Exactly(self.term()?),
        };
        self.fence = usize::MAX;
        self.expect("*")?;
        let block = self.bracketed(")", Self::block)?;
        let mut is_distinct = self.eat_keyword("distinct");
        let mut properties = Vec::new();
        while let Some(property) = self.grid_property()? {
            properties.push(property);
            is_distinct |= self.eat_keyword("distinct");
        }
        let place = self.since(start);
        Ok(Statement::Repeat(Repeat { count, block, is_distinct, properties, place }))
    }

    fn conditions(&mut self) -> Result<Statement, Mistake> {
        let mut conditions: Vec<Term> = Vec::new();
        while conditions.is_empty() || self.is(",") {
            self.advance();
            while self.text(self.place()) == "\n" {
                self.advance();
            }
            conditions.push(self.condition()?);
        }
        match conditions.iter().find(|term| !term.is_condition()) {
            Some(term) => Err(term
                .place
                .mistake("a condition must compare two things")
                .advising("write it as `sum(n)<=2e5`; a number has no commas")),
            None => Ok(Statement::Where(conditions)),
        }
    }
}
