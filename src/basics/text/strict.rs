//! Reads an input byte by byte, as a judge's validator does.

use super::{Dimension, InputError, quoted};

/// A cursor over a text that must be exactly as the statement has it.
pub struct Strict<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Strict<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0 }
    }

    /// A number in range, without a sign or leading zeros.
    pub fn dimension(&mut self, dimension: Dimension) -> Result<usize, InputError> {
        let length = self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        let value = match &self.rest()[..length] {
            [] => Err(self.expected(dimension.name)),
            [b'0', _, ..] => Err(self.error(format!("{} has a leading zero", dimension.name))),
            digits => dimension.value(digits).map_err(|cause| self.error(cause)),
        }?;
        self.offset += length;
        Ok(value)
    }

    /// One byte that `read` accepts. `what` describes those, for the error.
    pub fn byte<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(u8) -> Option<T>,
    ) -> Result<T, InputError> {
        let value = self.rest().first().copied().and_then(read);
        let value = value.ok_or_else(|| self.expected(what))?;
        self.offset += 1;
        Ok(value)
    }

    /// Takes `length` bytes at once if `read` accepts them all.
    pub fn take_if(&mut self, length: usize, read: impl FnOnce(&[u8]) -> bool) -> bool {
        let taken = self.rest().get(..length).is_some_and(read);
        self.offset += if taken { length } else { 0 };
        taken
    }

    pub fn space(&mut self) -> Result<(), InputError> {
        self.byte("a space", |byte| (byte == b' ').then_some(()))
    }

    pub fn line_end(&mut self) -> Result<(), InputError> {
        self.byte("the end of the line", |byte| (byte == b'\n').then_some(()))
    }

    pub fn end(&self) -> Result<(), InputError> {
        if self.rest().is_empty() { Ok(()) } else { Err(self.expected("the end of the file")) }
    }

    /// An error at the byte that was read last.
    pub fn error_behind(&self, cause: String) -> InputError {
        Self { offset: self.offset - 1, ..*self }.error(cause)
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    #[cold]
    fn error(&self, cause: String) -> InputError {
        let before = &self.text[..self.offset];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        InputError::Malformed { line, column: self.offset - line_start + 1, cause }
    }

    #[cold]
    fn expected(&self, what: &str) -> InputError {
        let found = match self.rest() {
            [] if self.text.last().is_some_and(|&last| last != b'\n') => {
                "the end of the file, with no final newline"
            }
            [] => "the end of the file",
            [b'\n', ..] if self.text[..self.offset].last().is_none_or(|&last| last == b'\n') => {
                "an empty line"
            }
            [b'\n', ..] => "the end of the line",
            [b'\r', ..] => "a carriage return (lines must end in LF, not CRLF)",
            [b' ', ..] => "a space",
            [b'\t', ..] => "a tab",
            [0xef, 0xbb, 0xbf, ..] => "a byte order mark",
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "a UTF-16 byte order mark",
            rest => {
                let start = &rest[..rest.len().min(4)];
                let character = start.utf8_chunks().next().and_then(|c| c.valid().chars().next());
                &quoted(&rest[..character.map_or(1, char::len_utf8)])
            }
        };
        self.error(format!("expected {what}, found {found}"))
    }
}
