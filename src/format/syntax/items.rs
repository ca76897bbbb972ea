//! Parsing the items of a line.

use super::Mistake;
use super::cursor::Cursor;
use super::lexer::Token;
use super::tree::{Count, Domain, Group, Item, Member, Relation, Term};
use crate::basics::names;
use crate::format::rules::{self, RuleSet};

/// Every word of the language but the rules, for suggestions, with where it belongs.
const KEYWORDS: [(&str, &str); 11] = [
    ("simple", "after `graph(n,m)`"),
    ("loopless", "after `graph(n,m)`"),
    ("connected", "after `graph(n,m)`"),
    ("directed", "after `graph(n,m)`"),
    ("dag", "after `graph(n,m)`"),
    ("ordered", "after `tree(n)` or `graph(n,m)`"),
    ("from0", "after `tree(n)`, `graph(n,m)` or `parents(n)`"),
    ("where", "before conditions"),
    ("tree", "at the start of a line, as in `n:2..9; tree(n)`"),
    ("graph", "at the start of a line, as in `n,m:1..9; graph(n,m)`"),
    ("parents", "at the start of a line, as in `n:2..9; parents(n)`"),
];

impl Cursor<'_> {
    pub fn item(&mut self) -> Result<Item, Mistake> {
        let start = self.place();
        if self.repeat_ahead().is_some() {
            let mistake = start.mistake("repeated lines cannot start inside a line");
            return Err(mistake.advising("put `;` before this, or write an array as `a[n]:1..9`"));
        }
        let (members, domain) = match (self.peek().clone(), self.keyword()) {
            (Token::Text(text), _) => {
                self.advance();
                return Ok(Item::Literal(text));
            }
            (Token::Number { .. } | Token::Sign("-"), _) => {
                let at = self.at;
                let low = self.term()?;
                if !matches!(self.peek(), Token::Relation(_)) {
                    self.at = at;
                    return self.literal_number();
                }
                self.inequality(low)?
            }
            (_, Some(word)) => return Err(self.stray(word)),
            (Token::Name(_), None) => {
                let members = self.members(|_| true)?;
                if !self.eat(":") {
                    let advice =
                        format!("give the values, as in `{}:1..100`", self.text(self.since(start)));
                    return Err(self.expected("`:`").advising(advice));
                }
                (members, self.domain()?)
            }
            (Token::Sign(","), _) => {
                let advice = "spaces separate items, and a number has no commas: write `2e5`";
                return Err(self.expected("an item").advising(advice));
            }
            _ => return Err(self.expected("an item, such as `n:1..100`")),
        };
        let rules = self.rules();
        Ok(Item::Group(Group { members, domain, rules, place: self.since(start) }))
    }

    fn literal_number(&mut self) -> Result<Item, Mistake> {
        let start = self.place();
        let sign = if self.eat("-") { "-" } else { "" };
        if !matches!(self.peek(), Token::Number { .. }) {
            return Err(self.expected("a number"));
        }
        let digits = self.advance();
        if self.is("..") {
            let advice = format!("write `x:{}..`", self.text(self.since(start)));
            return Err(self.since(start).mistake("this range has no name").advising(advice));
        }
        Ok(Item::Literal(format!("{sign}{}", self.text(digits))))
    }

    /// The rest of `1 ≤ l ≤ r ≤ n`, as a statement has it.
    fn inequality(&mut self, low: Term) -> Result<(Vec<Member>, Domain), Mistake> {
        let is_open = |cursor: &mut Self| match cursor.peek() {
            &Token::Relation(relation @ (Relation::AtMost | Relation::Less)) => {
                cursor.advance();
                Ok(relation == Relation::Less)
            }
            _ => Err(cursor.expected("`<=`").advising("write `1<=n<=100`, or `n:1..100`")),
        };
        let is_low_open = is_open(self)?;
        let members = self.members(|cursor| {
            matches!(cursor.peek(), Token::Sign(","))
                || matches!(
                    (cursor.ahead(1), cursor.ahead(2)),
                    (Token::Name(_), Token::Relation(_) | Token::Sign("," | "["))
                )
        })?;
        let are_open = [is_low_open, is_open(self)?];
        Ok((members, Domain::Range { ends: [low, self.term()?], are_open }))
    }

    /// Names, for as long as a comma or a relation follows of which `goes_on` approves.
    fn members(&mut self, goes_on: fn(&Self) -> bool) -> Result<Vec<Member>, Mistake> {
        let mut members = Vec::new();
        let mut relation = None;
        loop {
            let Token::Name(name) = self.peek().clone() else {
                return Err(self.expected("a name"));
            };
            let start = self.advance();
            let length = self.is("[").then(|| self.bracketed("]", Self::count)).transpose()?;
            if self.is("[") {
                let advice = format!("write a matrix as its rows: `n*({name}[m]:1..9)`");
                return Err(self.place().mistake("an array has one length").advising(advice));
            }
            members.push(Member { name, length, relation, place: self.since(start) });
            relation = match *self.peek() {
                Token::Sign(",") if goes_on(self) => None,
                Token::Relation(relation) if goes_on(self) => Some(relation),
                _ => return Ok(members),
            };
            self.advance();
        }
    }

    fn domain(&mut self) -> Result<Domain, Mistake> {
        let domain = match self.peek().clone() {
            Token::Words(words) => Domain::Words(words),
            Token::Name(name) if name == "perm" => Domain::Permutation { first: 1 },
            Token::Name(name) if name == "perm0" => Domain::Permutation { first: 0 },
            Token::Letters(alphabet) => {
                self.advance();
                return Ok(Domain::Letters { alphabet, length: self.length()? });
            }
            _ => return self.range(),
        };
        self.advance();
        Ok(domain)
    }

    fn range(&mut self) -> Result<Domain, Mistake> {
        let low = self.term()?;
        if self.eat("..") {
            return Ok(Domain::Range { ends: [low, self.term()?], are_open: [false; 2] });
        }
        let advice = match self.text(low.place) {
            text if text.starts_with("perm") => {
                "write `perm`, or `perm0` to count from 0".to_owned()
            }
            text if text.contains('-') && !text.starts_with('-') => {
                format!("write `{}`", text.replacen('-', "..", 1))
            }
            _ => {
                "write a range as `1..100`, words as `{add,del}`, a string as `[a-z]{n}`".to_owned()
            }
        };
        Err(self.expected("`..`").advising(advice))
    }

    fn length(&mut self) -> Result<Option<Count>, Mistake> {
        if self.is("+") || self.is("*") {
            return Err(self.expected("a length").advising("write `{n}` or `{1..100}`"));
        }
        self.is("{").then(|| self.bracketed("}", Self::count)).transpose()
    }

    /// `n`, or `1..100`.
    pub fn count(&mut self) -> Result<Count, Mistake> {
        let low = self.term()?;
        Ok(match self.eat("..") {
            true => Count::Between(low, self.term()?),
            false => Count::Exactly(low),
        })
    }

    fn rules(&mut self) -> RuleSet {
        let mut rules = RuleSet::default();
        while let Some(rule) = rules::ALL.into_iter().find(|rule| self.eat_keyword(rule.word())) {
            rules.add(rule);
        }
        rules
    }

    /// The mistake of a `word` that defines nothing, and is no keyword in this place.
    fn stray(&self, word: &str) -> Mistake {
        let mut keywords = rules::ALL.map(|rule| (rule.word(), rule.home())).to_vec();
        keywords.extend(KEYWORDS);
        let nearest = names::nearest(word, keywords.iter().map(|&(keyword, _)| keyword));
        let known = keywords.iter().find(|(keyword, _)| *keyword == word);
        let (cause, advice) = match (known, nearest) {
            (Some((_, home)), _) => ("does not belong here", format!("it goes {home}")),
            (None, Some(keyword)) if word.len() > 2 => {
                ("is not known", format!("did you mean `{keyword}`?"))
            }
            _ if *self.ahead(1) == Token::Sign("(") => {
                ("is followed by a bracket", format!("to repeat lines, write `{word}*(…)`"))
            }
            _ => (
                "has no values",
                format!("write `{word}:1..100`, or `\"{word}\"` if the input has this very word"),
            ),
        };
        self.place().mistake(format!("`{word}` {cause}")).advising(advice)
    }
}
