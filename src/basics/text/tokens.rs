//! Reads an answer as a judge's checker does: plain integers between any white space.

use super::quoted;
use crate::basics::verdict::Rejection;

/// The integers of an answer. A token that is no plain integer is a format error.
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a [u8],
    line: usize,
}

/// A plain integer of any length.
#[derive(Clone, Copy)]
pub struct Integer<'a> {
    /// Held at the ends of `i64` if it is beyond them.
    pub value: i64,
    pub line: usize,
    pub text: &'a [u8],
}

impl<'a> Tokens<'a> {
    pub fn new(output: &'a [u8]) -> Self {
        // These checkers forgive a solution for printing a byte order mark.
        Self { rest: output.strip_prefix(b"\xef\xbb\xbf").unwrap_or(output), line: 1 }
    }

    /// How many integers are left, provided that nothing else is.
    pub fn count_left(&self) -> Result<usize, Rejection> {
        self.clone().try_fold(0, |count, token| token.map(|_| count + 1))
    }

    /// The next integer, which must be there. `what` says what it stands for.
    pub fn expect(&mut self, what: &str) -> Result<Integer<'a>, Rejection> {
        self.next().unwrap_or_else(|| {
            Err(Rejection::malformed(format!("the output ends where {what} should be")))
        })
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Integer<'a>, Rejection>;

    fn next(&mut self) -> Option<Self::Item> {
        let (gap, rest) = self.rest.split_at(self.rest.iter().position(|&b| !is_space(b))?);
        let (text, rest) =
            rest.split_at(rest.iter().position(|&b| is_space(b)).unwrap_or(rest.len()));
        self.line += gap.iter().filter(|&&byte| byte == b'\n').count();
        self.rest = rest;
        let line = self.line;
        Some(plain_integer(text).map(|value| Integer { value, line, text }).ok_or_else(|| {
            Rejection::malformed(format!("line {line}: {} is not a plain integer", quoted(text)))
        }))
    }
}

impl Integer<'_> {
    /// This number counted from 0, if it is in `1..=max`. `what` names it for the error.
    pub fn index(self, what: &str, max: usize) -> Result<usize, Rejection> {
        match usize::try_from(self.value) {
            Ok(value) if (1..=max).contains(&value) => Ok(value - 1),
            _ => {
                let line = self.line;
                let text = quoted(self.text);
                let message = format!("line {line}: {what} is {text}, but must be from 1 to {max}");
                Err(Rejection::wrong("out-of-range", message))
            }
        }
    }
}

/// Unlike `u8::is_ascii_whitespace`, and like C's `isspace`, this includes the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn plain_integer(text: &[u8]) -> Option<i64> {
    let (sign, digits) = match text {
        b"0" => return Some(0),
        [b'-', digits @ ..] => (-1, digits),
        digits => (1, digits),
    };
    if matches!(digits, [] | [b'0', ..]) {
        return None;
    }
    digits.iter().try_fold(0_i64, |value, &digit| {
        let digit = i64::from(char::from(digit).to_digit(10)?);
        Some(value.saturating_mul(10).saturating_add(sign * digit))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_ascii_space_splits_and_lines_are_counted() {
        let tokens = Tokens::new(b"\xef\xbb\xbf0\x0b-12\r\n\n\x0c99999999999999999999\t7");
        let read: Vec<_> = tokens.map(|t| t.map(|t| (t.value, t.line)).unwrap()).collect();
        assert_eq!(read, [(0, 1), (-12, 1), (i64::MAX, 3), (7, 3)]);
    }

    #[test]
    fn only_plain_integers_are_tokens() {
        for token in ["+1", "01", "-0", "-", "1.0", "1\0", "1,1", "1e3", "--1", "1\u{a0}1"] {
            let message = Tokens::new(token.as_bytes()).count_left().unwrap_err().message;
            assert!(message.ends_with("is not a plain integer"), "{token:?}: {message}");
        }
    }
}
