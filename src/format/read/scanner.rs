//! Taking the tokens and line ends of an input, strictly or as people type them.

use crate::basics::text::{InputError, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rigour {
    /// As a judge's validator: one space between tokens, and one LF after each line.
    Strict,
    /// Any white space separates tokens.
    Lenient,
}

#[derive(Clone)]
pub struct Scanner<'t> {
    text: &'t [u8],
    at: usize,
    pub rigour: Rigour,
    is_mid_line: bool,
    /// Whether the next token follows with no space.
    is_joined: bool,
    /// The most bytes that it has.
    longest: usize,
}

/// Whether the first line of `text` starts with these `words`.
pub fn starts_line(text: &[u8], words: &[String]) -> bool {
    let line = &text[..memchr::memchr(b'\n', text).unwrap_or(text.len())];
    let tokens = line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
    tokens.take(words.len()).eq(words.iter().map(String::as_bytes))
}

/// A token, and the byte at which it starts.
#[derive(Clone, Copy)]
pub struct Scanned<'t> {
    pub text: &'t [u8],
    pub at: usize,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t [u8], rigour: Rigour) -> Self {
        Self { text, at: 0, rigour, is_mid_line: false, is_joined: false, longest: usize::MAX }
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn bytes_left(&self) -> usize {
        self.text.len() - self.at
    }

    fn after(&self, from: usize, belongs: impl Fn(u8) -> bool) -> usize {
        from + self.text[from..].iter().take_while(|&&byte| belongs(byte)).count()
    }

    fn after_blanks(&self) -> usize {
        self.after(self.at, |byte| byte != b'\n' && byte.is_ascii_whitespace())
    }

    pub fn is_at_line_end(&self) -> bool {
        matches!(self.text.get(self.after_blanks()), None | Some(b'\n'))
    }

    pub fn tokens_left_in_line(&self) -> usize {
        let line = &self.text[self.at..self.after(self.at, |byte| byte != b'\n')];
        line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).count()
    }

    /// Blank lines count unless the reading is lenient and none `may_be_blank`.
    pub fn lines_left(&self, may_be_blank: bool) -> usize {
        let rest = &self.text[self.at..];
        let rest = if self.rigour == Rigour::Lenient { rest.trim_ascii_end() } else { rest };
        let counts_blanks = may_be_blank || self.rigour == Rigour::Strict;
        let lines = rest.split_inclusive(|&byte| byte == b'\n');
        lines.filter(|line| counts_blanks || !line.trim_ascii().is_empty()).count()
    }

    /// The next token, which stays to be taken. `what` names it for an error.
    #[inline]
    pub fn peek(&self, what: impl FnOnce() -> String) -> Result<Scanned<'t>, InputError> {
        let at = match self.rigour {
            _ if self.is_joined => self.at,
            Rigour::Lenient => self.after(self.at, |byte| byte.is_ascii_whitespace()),
            Rigour::Strict if !self.is_mid_line => self.at,
            Rigour::Strict if self.text.get(self.at) == Some(&b' ') => self.at + 1,
            Rigour::Strict => return Err(self.unexpected(self.at, &what())),
        };
        match &self.text[at..self.after(at, |byte| !byte.is_ascii_whitespace())] {
            [] => Err(self.unexpected(at, &what())),
            text => Ok(Scanned { text: &text[..text.len().min(self.longest)], at }),
        }
    }

    #[inline]
    pub fn take(&mut self, what: impl FnOnce() -> String) -> Result<Scanned<'t>, InputError> {
        let token = self.peek(what)?;
        (self.at, self.is_mid_line) = (token.at + token.text.len(), true);
        self.is_joined = false;
        self.longest = usize::MAX;
        Ok(token)
    }

    pub fn join(&mut self) {
        self.is_joined = true;
    }

    /// The next token ends after so many bytes.
    pub fn cut(&mut self, bytes: usize) {
        self.longest = bytes;
    }

    /// Whether the next line starts with `words`, or there is none.
    pub fn is_at(&self, words: &[String]) -> bool {
        let rest = &self.text[self.at..];
        let rest = if self.rigour == Rigour::Lenient { rest.trim_ascii_start() } else { rest };
        rest.is_empty() || starts_line(rest, words)
    }

    pub fn end_line(&mut self) -> Result<(), InputError> {
        let at = if self.rigour == Rigour::Strict { self.at } else { self.after_blanks() };
        match (self.text.get(at), self.rigour) {
            (Some(b'\n'), _) => self.at = at + 1,
            (_, Rigour::Lenient) => {}
            (None, _) => return Err(self.error(at, "the last line has no line end".to_owned())),
            (Some(_), _) if self.is_at_line_end() => {
                return Err(self.unexpected(at, "the end of the line"));
            }
            (Some(_), _) => return Err(self.unexpected(self.after_blanks(), "the end of the line")),
        }
        self.is_mid_line = false;
        Ok(())
    }

    pub fn finish(&self) -> Result<(), InputError> {
        let at = match self.rigour {
            Rigour::Strict => self.at,
            Rigour::Lenient => self.after(self.at, |byte| byte.is_ascii_whitespace()),
        };
        if at == self.text.len() {
            Ok(())
        } else {
            Err(self.unexpected(at, "the end of the input"))
        }
    }

    fn unexpected(&self, at: usize, what: &str) -> InputError {
        let found = match self.text.get(at) {
            None => "the input ends".to_owned(),
            Some(b'\n') if at == 0 || self.text[at - 1] == b'\n' => "the line is empty".to_owned(),
            Some(b'\n') => "the line ends".to_owned(),
            Some(b'\r') => "found a CR, as in Windows line ends".to_owned(),
            Some(b' ') => "found an extra space".to_owned(),
            Some(b'\t') => "found a tab".to_owned(),
            Some(_) => {
                let end = self.after(at + 1, |byte| !byte.is_ascii_whitespace());
                format!("found {}", quoted(&self.text[at..end]))
            }
        };
        self.error(at, format!("expected {what}, but {found}"))
    }

    pub fn error(&self, at: usize, cause: String) -> InputError {
        let before = &self.text[..at];
        let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        InputError::Malformed {
            line: memchr::memchr_iter(b'\n', before).count() + 1,
            column: String::from_utf8_lossy(&before[start..]).chars().count() + 1,
            cause,
        }
    }
}
