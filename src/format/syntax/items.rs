//! Parsing the items of a line.

use super::Mistake;
use super::cursor::Cursor;
use super::lexer::Token;
use super::tree::{Count, Domain, Group, Item, Member, Relation, Term};
use crate::basics::names;
use crate::format::rules::{self, RuleSet};

/// Every word of the language but the rules, for suggestions, with where it belongs.
const KEYWORDS: [(&str, &str); 30] = [
    ("simple", "after `graph(n,m)`"),
    ("loopless", "after `graph(n,m)`"),
    ("connected", "after `graph(n,m)`, or with letters after a grid: `connected(\".S\")`"),
    ("forest", "after `graph(n,m)`"),
    ("bipartite", "after `graph(n,m)`"),
    ("cactus", "after `graph(n,m)`"),
    ("lists", "after `tree(n)` or `graph(n,m)`"),
    ("convex", "after `polygon(n):0..9`"),
    ("clockwise", "after `polygon(n):0..9`"),
    ("general", "after `points(n):0..9`"),
    ("symmetric", "after the rows of a matrix: `n*(a[n]:0..9) symmetric`"),
    ("hollow", "after the rows of a matrix: `n*(a[n]:0..9) hollow`"),
    ("tournament", "after the rows of a matrix: `n*(g:[01]{n}) tournament`"),
    ("walled", "after the rows of a grid: `h*(g:[.#]{w}) walled(\"#\")`"),
    ("pad", "after a range: `h:0..23 pad(2)`"),
    ("into", "after a range: `x:1..9 into @s`"),
    ("in", "between a name and a collection, with no range: `x in @s`"),
    ("from", "between a name and a collection: `x from @s`"),
    ("pop", "before a collection: `pop @s`; a word of the input goes in quotes"),
    ("shift", "before a collection: `shift @s`; a word of the input goes in quotes"),
    ("polygon", "at the start of a line, as in `n:3..9; polygon(n):0..100`"),
    ("points", "at the start of a line, as in `n:1..9; points(n):0..100`"),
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
    /// The rest of a line.
    pub fn items(&mut self) -> Result<Vec<Item>, Mistake> {
        let mut items = Vec::new();
        while !self.is_at_line_end() {
            self.push_item(&mut items)?;
        }
        Ok(items)
    }

    /// The next item, and those that are joined to it.
    pub fn push_item(&mut self, items: &mut Vec<Item>) -> Result<(), Mistake> {
        if let Some(dropping) = self.dropping() {
            items.push(dropping);
            return Ok(());
        }
        items.push(self.item()?);
        while self.is("~") {
            items.push(Item::Join(self.advance()));
            items.push(self.item()?);
        }
        Ok(())
    }

    fn item(&mut self) -> Result<Item, Mistake> {
        let start = self.place();
        let is_picked = matches!((self.ahead(1), self.ahead(2)), (Token::Name(word), Token::Collection(_)) if word == "in" || word == "from");
        if is_picked && self.keyword() == Some("not") {
            let advice =
                "`new into @s` adds a value that is not there; leave any other to a validator";
            return Err(start.mistake("there is no `not in`").advising(advice));
        }
        if self.repeat_ahead().is_some() {
            let mistake = start.mistake("repeated lines cannot start inside a line");
            return Err(mistake.advising("put `;` before this, or write an array as `a[n]:1..9`"));
        }
        let (members, domain) = match (self.peek().clone(), self.keyword()) {
            (Token::Text(text), _) => {
                self.advance();
                return Ok(Item::Literal(text));
            }
            (Token::Number { .. } | Token::Long { .. } | Token::Sign("-"), _) => {
                let at = self.at;
                let low = self.term()?;
                if !matches!(self.peek(), Token::Relation(_)) {
                    self.at = at;
                    return self.literal_number();
                }
                self.inequality(low)?
            }
            (_, Some(word)) if !is_picked => return Err(self.stray(word)),
            (Token::Name(_), _) => {
                let members = self.members(|_| true)?;
                if let Some(entry) = self.entry() {
                    (members, entry)
                } else if self.eat(":") {
                    (members, self.domain()?)
                } else {
                    let advice =
                        format!("give the values, as in `{}:1..100`", self.text(self.since(start)));
                    return Err(self.expected("`:`").advising(advice));
                }
            }
            (Token::Collection(name), _) => {
                let advice =
                    format!("write `x:1..9 into @{name}`, `x in @{name}` or `x from @{name}`");
                return Err(self.expected("an item").advising(advice));
            }
            (Token::Sign(","), _) => {
                let advice = "spaces separate items, and a number has no commas: write `2e5`";
                return Err(self.expected("an item").advising(advice));
            }
            (Token::Sign("("), _) => {
                let advice = "a condition goes after `where`, and repeated lines after `n*`";
                return Err(self.expected("an item, such as `n:1..100`").advising(advice));
            }
            _ => return Err(self.expected("an item, such as `n:1..100`")),
        };
        let rules = RuleSet::default();
        let mut group = Group { members, domain, rules, padding: 0, addition: None, place: start };
        while self.modifier(&mut group)? {}
        Ok(Item::from(Group { place: self.since(start), ..group }))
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
                    (Token::Name(_), Token::Relation(_) | Token::Sign(","))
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
            Token::Name(name) if name == "shuffle" && *self.ahead(1) == Token::Sign("(") => {
                self.advance();
                let original = self.bracketed(")", Self::term)?;
                let mistake =
                    original.place.mistake("`shuffle` takes the name of a string or an array");
                return Ok(Domain::Shuffle(original.name().ok_or(mistake)?.to_owned()));
            }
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

    /// Takes one of the words that may follow a domain, if one does.
    fn modifier(&mut self, group: &mut Group) -> Result<bool, Mistake> {
        if let Some(rule) = rules::written().find(|rule| self.eat_keyword(rule.word())) {
            group.rules.add(rule);
        } else if *self.ahead(1) == Token::Sign("(") && self.eat_keyword("pad") {
            group.padding = self.bracketed(")", Self::padding)?;
        } else if group.addition.is_none()
            && let Some(addition) = self.addition()?
        {
            group.addition = Some(addition);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn padding(&mut self) -> Result<usize, Mistake> {
        let &Token::Number { digits: digits @ 1..=100, decimals: 0 } = self.peek() else {
            return Err(self.expected("a number of digits from 1 to 100"));
        };
        self.advance();
        Ok(digits as usize)
    }

    /// The mistake of a `word` that defines nothing, and is no keyword in this place.
    pub fn stray(&self, word: &str) -> Mistake {
        let mut keywords: Vec<_> =
            rules::written().map(|rule| (rule.word(), rule.home())).collect();
        keywords.extend(KEYWORDS);
        let nearest = names::nearest(word, keywords.iter().map(|&(keyword, _)| keyword));
        let known = keywords.iter().find(|(keyword, _)| *keyword == word);
        let (cause, advice) = match (known, nearest) {
            (Some((_, home)), _) => ("does not belong here", format!("it goes {home}")),
            _ if matches!(self.ahead(1), Token::Name(next) if next == "in" || next == "from") => (
                "has no values",
                format!("a collection's name starts with `@`, as in `{word} in @s`"),
            ),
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
