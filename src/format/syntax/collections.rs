//! Parsing what a line does to a collection.

use super::Mistake;
use super::cursor::Cursor;
use super::lexer::Token;
use super::tree::{Addition, CollectionName, Domain, Item};
use crate::format::store::Age;

impl Cursor<'_> {
    /// The collection in `word @s`, if that comes next.
    fn collection_after(&mut self, word: &str) -> Option<CollectionName> {
        let (Some(keyword), Token::Collection(name)) = (self.keyword(), self.ahead(1)) else {
            return None;
        };
        if keyword != word {
            return None;
        }
        let name = name.clone();
        let start = self.advance();
        Some(CollectionName { name, place: start.to(self.advance()) })
    }

    /// `pop @s` or `shift @s`.
    pub fn dropping(&mut self) -> Option<Item> {
        match self.collection_after("pop") {
            Some(collection) => Some(Item::Drop(Age::Newest, collection)),
            None => Some(Item::Drop(Age::Oldest, self.collection_after("shift")?)),
        }
    }

    /// `in @s` or `from @s`.
    pub fn entry(&mut self) -> Option<Domain> {
        let is_taken = self.keyword() == Some("from");
        let collection = self.collection_after(if is_taken { "from" } else { "in" })?;
        Some(Domain::Entry { collection, is_taken })
    }

    /// `into @s`, perhaps after `unordered` and `new`.
    pub fn addition(&mut self) -> Result<Option<Addition>, Mistake> {
        let start = self.at;
        let mut is_unordered = self.eat_keyword("unordered");
        let is_new = self.eat_keyword("new");
        is_unordered |= self.eat_keyword("unordered");
        if let Some(collection) = self.collection_after("into") {
            return Ok(Some(Addition { collection, is_new, is_unordered }));
        }
        if self.eat_keyword("into") {
            return Err(self
                .expected("a collection")
                .advising("its name starts with `@`, as in `into @s`"));
        }
        if self.at > start {
            return Err(self.expected("`into`").advising("write `x:1..9 new into @s`"));
        }
        Ok(None)
    }
}
