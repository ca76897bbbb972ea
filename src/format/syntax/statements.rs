//! Parsing blocks and their lines.

use super::Mistake;
use super::cursor::Cursor;
use super::lexer::Token;
use super::tree::{Alternative, Block, Count, Edges, Statement, Term};
use crate::format::model::GraphRules;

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
                return Err(self.expected("the end of the line").advising("put `;` before this"));
            }
            while self.eat(";") {}
        }
        if statements.iter().all(|statement| matches!(statement, Statement::Where(_))) {
            return Err(self.expected("a line of the input, such as `n:1..100`"));
        }
        Ok(Alternative { statements, place: self.since(start) })
    }

    fn is_at_line_end(&self) -> bool {
        matches!(self.peek(), Token::End | Token::Sign(";" | "|" | ")"))
            || self.keyword() == Some("where")
    }

    fn statement(&mut self) -> Result<Statement, Mistake> {
        let is_call = *self.ahead(1) == Token::Sign("(");
        match (self.keyword(), self.repeat_ahead()) {
            (Some("where"), _) => self.conditions(),
            (Some("tree" | "graph"), _) if is_call => self.edges(),
            (Some("parents"), _) if is_call => {
                let start = self.advance();
                let vertices = self.bracketed(")", Self::term)?;
                let first = (!self.eat_keyword("from0")).into();
                Ok(Statement::Parents { vertices, first, place: self.since(start) })
            }
            (_, Some(star)) => self.repeat(star),
            _ => {
                let mut items = Vec::new();
                while !self.is_at_line_end() {
                    items.push(self.item()?);
                }
                Ok(Statement::Line(items))
            }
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
                (Token::Sign("("), _) => depth += 1,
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
        let is_distinct = self.eat_keyword("distinct");
        Ok(Statement::Repeat { count, block, is_distinct, place: self.since(start) })
    }

    fn edges(&mut self) -> Result<Statement, Mistake> {
        let tree = self.keyword() == Some("tree");
        let start = self.advance();
        let (vertices, count) = self.bracketed(")", |cursor| {
            let vertices = cursor.term()?;
            match (tree, cursor.eat(",")) {
                (true, false) => Ok((vertices, None)),
                (false, true) => Ok((vertices, Some(cursor.term()?))),
                _ => Err(start
                    .mistake("this has the wrong number of arguments")
                    .advising("write `tree(n)`, or `graph(n,m)` for n vertices and m edges")),
            }
        })?;
        let rules = GraphRules { tree, simple: tree, connected: tree, ..GraphRules::default() };
        let place = self.since(start);
        let mut edges = Edges { vertices, count, first: 1, rules, items: Vec::new(), place };
        while !self.is_at_line_end() {
            let rules = &mut edges.rules;
            match self.keyword() {
                Some("from0") => edges.first = 0,
                Some("simple") => rules.simple = true,
                Some("loopless") => rules.loopless = true,
                Some("connected") => rules.connected = true,
                Some("ordered") => rules.ordered = true,
                Some("directed") if !tree => rules.directed = true,
                Some("dag") if !tree => (rules.directed, rules.acyclic) = (true, true),
                _ => {
                    edges.items.push(self.item()?);
                    continue;
                }
            }
            edges.place = start.to(self.advance());
        }
        Ok(Statement::Edges(edges))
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
