//! Finding the lengths that an input does not state, and the ends of joined items.

use super::scanner::Scanned;
use super::{InputReader, letters_of};
use crate::basics::text::InputError;
use crate::format::env::Env;
use crate::format::model::{Cut, Kind, Node, ScopeId, VariableId};
use crate::format::span::Int;
use crate::format::table::Table;

impl InputReader<'_> {
    /// How many rows the text has for `scope`, which comes next, and before the `later` nodes.
    pub(super) fn length(
        &mut self,
        id: VariableId,
        scope: ScopeId,
        later: &[Node],
    ) -> Result<i64, InputError> {
        let here = Scanned { text: b"", at: self.scanner.at() };
        let may_be_empty = || self.env.bounds(id).is_some_and(|bounds| bounds.contains(0));
        let length = match &self.format[scope].kind {
            Kind::Array => {
                self.scanner.tokens_left_in_line().saturating_sub(self.tokens_in_line(later))
            }
            Kind::Letters if self.scanner.is_at_line_end() && may_be_empty() => 0,
            Kind::Letters => {
                let token =
                    self.scanner.peek(|| self.format[id].name.trim_matches('|').to_owned())?;
                return self.accept(id, letters_of(token).count() as Int, token);
            }
            Kind::Edges(graph) => self.clone().listed_edges(graph)?.len(),
            _ if self.format[scope].closing_line.is_empty() => self.rows_to_the_end(scope),
            _ => {
                let scanner = self.scanner.clone();
                let bookmark = self.env.bookmark();
                let rows = self.rows_to_closing_line(id, scope);
                self.scanner = scanner;
                self.env.return_to(bookmark, scope);
                rows
            }
        };
        self.accept(id, length as Int, here)
    }

    /// How many tokens `nodes` have before their line ends, if they are single values.
    fn tokens_in_line(&self, nodes: &[Node]) -> usize {
        let tokens = nodes.iter().map_while(|node| match *node {
            Node::LineEnd => None,
            Node::Value(id) => Some(self.format[id].spelling.is_written().into()),
            Node::Literal(_) | Node::Nested(_) => Some(1),
            Node::Join => Some(-1),
            _ => Some(0_isize),
        });
        tokens.sum::<isize>() as usize
    }

    fn rows_to_the_end(&self, scope: ScopeId) -> usize {
        let scope = &self.format[scope];
        let height =
            scope.branches[0].nodes.iter().filter(|node| matches!(node, Node::LineEnd)).count();
        let may_be_blank = scope
            .children
            .iter()
            .any(|&inner| Env::new(self.format).outlook().count(inner).low < 1);
        self.scanner.lines_left(may_be_blank).div_ceil(height)
    }

    /// Reads the rows to count them. One that has a fault is the last, and is reported when it is
    /// read in earnest.
    fn rows_to_closing_line(&mut self, length: VariableId, id: ScopeId) -> usize {
        let scope = &self.format[id];
        let bounds = self.format[length].span;
        self.env.set(length, bounds.high);
        let mut table = Table::blank(scope, 1);
        let mut rows = 0;
        while !self.scanner.is_at(&scope.closing_line) {
            self.env.begin_row(id, rows, usize::MAX);
            rows += 1;
            if self.row(id, &mut table, 0).is_err() {
                return rows.max(bounds.low as usize);
            }
            // Only the values that later rows may need matter here, and no condition.
            _ = self.env.end_row(id);
        }
        rows
    }

    /// Lets the next token end by `cut`. If nothing fits, it stays whole, to be refused.
    pub(super) fn cut(&mut self, cut: &Cut) {
        let Ok(token) = self.scanner.peek(String::new) else { return };
        let text = token.text;
        let bytes = match cut {
            Cut::Letters(count) => {
                let count = self.env.evaluate(count).unwrap_or(0).max(0) as usize;
                letters_of(token).take(count).map(|letter| letter.text.len()).sum()
            }
            &Cut::Number { has_point } => {
                let belongs = |&(at, &byte): &(usize, &u8)| {
                    byte.is_ascii_digit()
                        || (byte == b'.' && has_point)
                        || (byte == b'-' && at == 0)
                };
                text.iter().enumerate().take_while(belongs).count()
            }
            Cut::Word(words) => words
                .iter()
                .filter(|word| text.starts_with(word.as_bytes()))
                .map(String::len)
                .max()
                .unwrap_or(0),
            Cut::Run(letters) => {
                let belongs = |letter: &&[u8]| {
                    str::from_utf8(letter).is_ok_and(|letter| letter.starts_with(&letters[..]))
                };
                letters_of(token)
                    .map(|letter| letter.text)
                    .take_while(belongs)
                    .map(<[u8]>::len)
                    .sum()
            }
        };
        if bytes > 0 {
            self.scanner.cut(bytes);
        }
    }
}
