//! The parser's place in the tokens. Its rules are in `statements`, `items` and `terms`.

use super::lexer::{Lexeme, Token};
use super::{MAX_NESTING, Mistake, Place};
use crate::basics::text::quoted;

pub struct Cursor<'a> {
    source: &'a str,
    /// The last is [`Token::End`], which is never passed.
    lexemes: Vec<Lexeme>,
    pub at: usize,
    /// The tokens from here on are hidden, while a repeat's count is read.
    pub fence: usize,
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str, lexemes: Vec<Lexeme>) -> Self {
        Self { source, lexemes, at: 0, fence: usize::MAX, depth: 0 }
    }

    pub fn ahead(&self, steps: usize) -> &Token {
        match self.lexemes.get(self.at + steps) {
            Some(lexeme) if self.at + steps < self.fence => &lexeme.token,
            _ => &Token::End,
        }
    }

    pub fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub fn place(&self) -> Place {
        self.lexemes[self.at].place
    }

    /// From `start` to the last token that was taken.
    pub fn since(&self, start: Place) -> Place {
        start.to(self.lexemes[self.at.saturating_sub(1)].place)
    }

    pub fn text(&self, place: Place) -> &'a str {
        &self.source[place.start..place.end]
    }

    /// Whether no space comes before the token that is `steps` ahead.
    pub fn touches(&self, steps: usize) -> bool {
        let pair = (self.at + steps).checked_sub(1).and_then(|at| self.lexemes.get(at..at + 2));
        pair.is_some_and(|pair| pair[0].place.end >= pair[1].place.start)
    }

    pub fn advance(&mut self) -> Place {
        let place = self.place();
        self.at += usize::from(*self.peek() != Token::End);
        place
    }

    pub fn is(&self, sign: &'static str) -> bool {
        *self.peek() == Token::Sign(sign)
    }

    pub fn eat(&mut self, sign: &'static str) -> bool {
        self.is(sign).then(|| self.advance()).is_some()
    }

    /// The name at hand, unless it is being defined.
    pub fn keyword(&self) -> Option<&str> {
        match (self.peek(), self.ahead(1)) {
            (_, Token::Sign(":" | "[" | ",") | Token::Relation(_)) => None,
            (Token::Name(name), _) => Some(name),
            _ => None,
        }
    }

    pub fn eat_keyword(&mut self, word: &str) -> bool {
        (self.keyword() == Some(word)).then(|| self.advance()).is_some()
    }

    pub fn expect(&mut self, sign: &'static str) -> Result<(), Mistake> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    pub fn expected(&self, what: &str) -> Mistake {
        let found = match self.text(self.place()) {
            "" => "the format ends".to_owned(),
            "\n" => "the line ends".to_owned(),
            text => format!("found {}", quoted(text)),
        };
        self.place().mistake(format!("expected {what}, but {found}"))
    }

    /// Runs `rule` one level deeper.
    pub fn nested<T>(
        &mut self,
        rule: impl FnOnce(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        if self.depth == MAX_NESTING {
            let cause = format!("this nests deeper than the limit of {MAX_NESTING} levels");
            return Err(self.place().mistake(cause));
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    /// Runs `rule` between the bracket at hand and its `closer`.
    pub fn bracketed<T>(
        &mut self,
        closer: &'static str,
        rule: impl FnOnce(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        let opener = self.advance();
        let inner = self.nested(rule)?;
        match self.peek() {
            Token::End | Token::Sign(";") => {
                Err(opener.mistake("this is never closed").advising(format!("add `{closer}`")))
            }
            _ => self.expect(closer).map(|()| inner),
        }
    }
}
