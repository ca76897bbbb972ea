//! Cutting a format into tokens. It takes the signs that statements use for their ASCII twins.

use super::tree::Relation;
use super::{Mistake, Place};
use crate::basics::text::quoted;
use crate::format::span::{Int, Span};
use crate::format::spelling::MAX_DECIMALS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Name(String),
    Number {
        digits: Int,
        decimals: u32,
    },
    /// An integer of over 37 digits, as `digits` and so many `zeros` after them.
    Long {
        digits: String,
        zeros: u32,
    },
    /// `@s`.
    Collection(String),
    Text(String),
    /// `[a-z]`, after a colon.
    Letters(Vec<char>),
    /// `{add,del}`, after a colon.
    Words(Vec<String>),
    Relation(Relation),
    /// A sign, in its ASCII spelling. A line break is `;`.
    Sign(&'static str),
    End,
}

pub struct Lexeme {
    pub token: Token,
    pub place: Place,
}

/// Longer spellings come before their own beginnings.
const RELATIONS: [(Relation, &[&str]); 6] = [
    (Relation::AtMost, &["<=", "≤", "≦", "⩽", "\\leq", "\\le"]),
    (Relation::AtLeast, &[">=", "≥", "≧", "⩾", "\\geq", "\\ge"]),
    (Relation::Unequal, &["!=", "≠", "\\neq", "\\ne"]),
    (Relation::Equal, &["==", "="]),
    (Relation::Less, &["<"]),
    (Relation::Greater, &[">"]),
];

const SIGNS: [(&str, &[&str]); 21] = [
    ("..", &["...", "..", "…"]),
    ("^", &["^", "**"]),
    ("*", &["*", "×", "·", "⋅", "∗", "\\times", "\\cdot"]),
    ("-", &["-", "−", "–", "—"]),
    ("or", &["||"]),
    ("and", &["&&"]),
    (";", &[";", "\n"]),
    ("+", &["+"]),
    ("~", &["~"]),
    ("/", &["/"]),
    ("%", &["%"]),
    (":", &[":"]),
    (",", &[","]),
    ("|", &["|", "∣"]),
    ("(", &["("]),
    (")", &[")"]),
    ("[", &["["]),
    ("]", &["]"]),
    ("{", &["{"]),
    ("}", &["}"]),
    (".", &["."]),
];

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub fn tokens(source: &str) -> Result<Vec<Lexeme>, Mistake> {
    let mut lexer = Lexer { source, start: 0, at: 0, lexemes: Vec::new() };
    while let Some(next) = lexer.rest().chars().next() {
        lexer.start = lexer.at;
        lexer.lex(next)?;
    }
    let end = source.trim_end().len();
    lexer.lexemes.push(Lexeme { token: Token::End, place: Place { start: end, end } });
    Ok(lexer.lexemes)
}

struct Lexer<'a> {
    source: &'a str,
    /// Where the token at hand starts, and how far it has been read.
    start: usize,
    at: usize,
    lexemes: Vec<Lexeme>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn place(&self) -> Place {
        Place { start: self.start, end: self.at }
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn take_any(&mut self, spellings: &[&str]) -> bool {
        let found = spellings.iter().find(|spelling| self.rest().starts_with(**spelling));
        found.inspect(|spelling| self.at += spelling.len()).is_some()
    }

    /// The next character, unless the line has ended.
    fn take_in_line(&mut self) -> Option<char> {
        self.rest().chars().next().filter(|&c| c != '\n').inspect(|c| self.at += c.len_utf8())
    }

    fn push(&mut self, token: Token) {
        self.lexemes.push(Lexeme { token, place: self.place() });
    }

    fn lex(&mut self, next: char) -> Result<(), Mistake> {
        let follows_colon = self.lexemes.last().is_some_and(|last| last.token == Token::Sign(":"));
        let is_blank = |c: char| c != '\n' && (c.is_whitespace() || matches!(c, '\u{200b}' | '$'));
        let token = match next {
            '#' => return Ok(_ = self.take_while(|c| c != '\n')),
            _ if is_blank(next) => return Ok(_ = self.take_while(is_blank)),
            '[' if follows_colon => self.letters()?,
            '{' if follows_colon => self.words()?,
            '"' | '\'' | '“' | '‘' => self.text()?,
            '0'..='9' => self.number()?,
            '@' => self.collection()?,
            _ if SUPERSCRIPTS.contains(&next) => {
                self.push(Token::Sign("^"));
                let raised = self.take_while(|c| SUPERSCRIPTS.contains(&c)).chars();
                let digits = raised.filter_map(|c| SUPERSCRIPTS.iter().position(|&d| d == c));
                let digits = digits.fold(0, |number, digit| (number * 10 + digit).min(1000));
                Token::Number { digits: digits as Int, decimals: 0 }
            }
            _ if next.is_alphabetic() || next == '_' => match self.take_while(is_in_name) {
                "or" => Token::Sign("or"),
                "and" => Token::Sign("and"),
                name => Token::Name(name.to_owned()),
            },
            _ => self.sign(next)?,
        };
        self.push(token);
        Ok(())
    }

    fn sign(&mut self, next: char) -> Result<Token, Mistake> {
        if let Some(&(relation, _)) = RELATIONS.iter().find(|(_, ways)| self.take_any(ways)) {
            return Ok(Token::Relation(relation));
        } else if let Some(&(sign, _)) = SIGNS.iter().find(|(_, ways)| self.take_any(ways)) {
            return Ok(Token::Sign(sign));
        }
        self.at += next.len_utf8();
        let cause = format!("{} means nothing here", quoted(next.to_string()));
        Err(self.place().mistake(cause).advising("if the input has it as it is, put it in quotes"))
    }

    fn collection(&mut self) -> Result<Token, Mistake> {
        self.at += 1;
        match self.take_while(is_in_name) {
            "" => Err(self
                .place()
                .mistake("a collection needs a name")
                .advising("write `@s`, or `\"@\"` if the input has this sign")),
            name => Ok(Token::Collection(name.to_owned())),
        }
    }

    fn number(&mut self) -> Result<Token, Mistake> {
        let is_digit_after = |rest: &str, signs: &[&str]| {
            let mut afters = signs.iter().filter_map(|sign| rest.strip_prefix(sign));
            afters.any(|after| after.starts_with(|c: char| c.is_ascii_digit()))
        };
        let mut digits = self.take_while(|c| c.is_ascii_digit() || c == '_').replace('_', "");
        digits += &self.thousands(&digits)?;
        let mut exponent = 0;
        if is_digit_after(self.rest(), &["."]) {
            self.at += 1;
            let fraction = self.take_while(|c| c.is_ascii_digit());
            (digits, exponent) = (digits + fraction, -(fraction.len() as i64));
        }
        if is_digit_after(self.rest(), &["e", "E", "e+", "E+", "e-", "E-"]) {
            self.at += 1;
            let sign = if self.take_while(|c| c == '+' || c == '-') == "-" { -1 } else { 1 };
            exponent += sign
                * self
                    .take_while(|c| c.is_ascii_digit())
                    .parse()
                    .unwrap_or(1_i64 << 20)
                    .min(1 << 20);
        }
        let decimals = exponent.min(0).unsigned_abs() as u32;
        if decimals > MAX_DECIMALS {
            return Err(self.place().mistake(format!("at most {MAX_DECIMALS} decimals are kept")));
        }
        let zeros = exponent.max(0) as u32;
        let scale = (10 as Int).checked_pow(zeros);
        let value = digits.parse::<Int>().ok().zip(scale).and_then(|(a, b)| a.checked_mul(b));
        match value.filter(|&value| Span::ALL.contains(value)) {
            Some(digits) => Ok(Token::Number { digits, decimals }),
            None if decimals == 0 => Ok(Token::Long { digits, zeros }),
            None => Err(too_large(self.place())),
        }
    }

    /// Statements write 200 000 with a space, where a format could also mean two items.
    fn thousands(&mut self, digits: &str) -> Result<String, Mistake> {
        let mut groups = String::new();
        while let Some(space @ (' ' | '\u{a0}' | '\u{2009}' | '\u{202f}')) =
            self.rest().chars().next()
        {
            let group: String =
                self.rest().chars().skip(1).take_while(char::is_ascii_digit).collect();
            if group.len() != 3 {
                break;
            }
            self.at += space.len_utf8() + group.len();
            groups += &group;
        }
        if groups.len() == 3 && !groups.starts_with('0') {
            let advice =
                format!("write `{digits}{groups}`, or `{digits} \"{groups}\"` for two items");
            return Err(self.place().mistake("is this one number or two?").advising(advice));
        }
        Ok(groups)
    }

    fn text(&mut self) -> Result<Token, Mistake> {
        let closer = match self.take_in_line() {
            Some('“') => '”',
            Some('‘') => '’',
            opener => opener.unwrap_or('"'),
        };
        let text = self.take_while(|c| c != closer && c != '\n');
        if self.take_in_line().is_none() {
            return Err(self.unclosed(closer));
        }
        self.word(text).map(Token::Text)
    }

    fn word(&self, word: &str) -> Result<String, Mistake> {
        if word.is_empty() {
            Err(self.place().mistake("a word cannot be empty"))
        } else if word.contains(|c: char| c.is_whitespace() || c.is_control()) {
            let mistake = self.place().mistake(format!("{} holds a space", quoted(word)));
            Err(mistake.advising("an item holds none; write each word as an item of its own"))
        } else {
            Ok(word.to_owned())
        }
    }

    fn words(&mut self) -> Result<Token, Mistake> {
        self.at += 1;
        let list = self.take_while(|c| c != '}' && c != '\n');
        if self.take_in_line().is_none() {
            return Err(self.unclosed('}'));
        }
        let mut words = Vec::new();
        for word in list.split(',').map(str::trim) {
            let bare = word.trim_matches(['"', '\'', '“', '”']);
            let word = self.word(&if bare.is_empty() { word } else { bare }.replace('−', "-"))?;
            if !words.contains(&word) {
                words.push(word);
            }
        }
        Ok(Token::Words(words))
    }

    /// A `]` that closes a `[` of the class itself is a letter, so `[()[]]` needs no escapes.
    fn letters(&mut self) -> Result<Token, Mistake> {
        /// Ample for any script's alphabet, and it keeps a careless range from being a million.
        const MAX_LETTERS: usize = 1000;
        self.at += 1;
        if self.rest().starts_with('^') && !self.rest().starts_with("^]") {
            self.at += 1;
            let advice = "list the letters that there are, or write `\\^` for this letter";
            return Err(self.place().mistake("a class cannot be negated").advising(advice));
        }
        let mut letters = Vec::new();
        let mut open = 0;
        loop {
            let first = match self.take_in_line().ok_or_else(|| self.unclosed(']'))? {
                ']' if open == 0 => break,
                '\\' => self.take_in_line().ok_or_else(|| self.unclosed(']'))?,
                letter => {
                    open += i32::from(letter == '[') - i32::from(letter == ']');
                    letter
                }
            };
            let last = match self.rest().chars().take(2).collect::<Vec<_>>()[..] {
                ['-' | '–', last] if last != ']' && is_range(first, last) => {
                    _ = (self.take_in_line(), self.take_in_line());
                    last
                }
                _ => first,
            };
            if last < first {
                let mistake = self.place().mistake(format!("`{first}-{last}` runs backwards"));
                return Err(mistake.advising(format!("write `{last}-{first}`")));
            }
            letters.extend((first..=last).take(MAX_LETTERS + 1));
            letters.sort_unstable();
            letters.dedup();
            if letters.len() > MAX_LETTERS {
                return Err(self.place().mistake(format!("these are over {MAX_LETTERS} letters")));
            }
        }
        self.word(&letters.iter().collect::<String>()).map(|_| Token::Letters(letters))
    }

    fn unclosed(&self, closer: char) -> Mistake {
        self.place().mistake("this is never closed").advising(format!("add `{closer}`"))
    }
}

fn is_in_name(c: char) -> bool {
    (c.is_alphanumeric() || c == '_') && !SUPERSCRIPTS.contains(&c)
}

/// Between two operators, as in `[+-*]`, a dash is one more of them. `!-~` is all of ASCII.
fn is_range(first: char, last: char) -> bool {
    (first.is_alphanumeric() && last.is_alphanumeric()) || (first, last) == ('!', '~')
}

pub fn too_large(place: Place) -> Mistake {
    let advice = "numbers have 64 bits, or up to a million digits between plain bounds, as in `a:1..10^2000`";
    place.mistake("this number is too large").advising(advice)
}
