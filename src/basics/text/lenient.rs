//! Reads a built-in problem's input line by line, as people save and type it, in bounded memory.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::encoding::decoder;
use super::{Dimension, InputError, MAX_FILE_BYTES, counted, quoted};

/// Far longer than any row, however it is spaced.
const MAX_LINE_BYTES: usize = 1 << 20;

/// Lets `read` take the lines of `source`, whatever its encoding and line ends.
pub fn read_lines<T>(
    source: &mut dyn BufRead,
    read: impl FnOnce(&mut Lines<'_>) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let mut source = source.take(MAX_FILE_BYTES + 1);
    // A pipe may deliver a single byte, which is too little to tell the encoding by.
    let (first, encoding) = match *source.fill_buf()? {
        [first] => {
            source.consume(1);
            let second = source.fill_buf()?.first().copied();
            (Some(first), second.and_then(|second| utf16(&[first, second])))
        }
        ref head => (None, utf16(head)),
    };
    let mut whole = first.as_slice().chain(&mut source);
    // UTF-8 is read in place, since a copy would be a good part of the time that solving takes.
    let result = match encoding {
        None => read(&mut Lines::new(&mut whole)),
        Some(_) => read(&mut Lines::new(&mut BufReader::new(decoder(whole, encoding)))),
    };
    if source.limit() == 0 { Err(InputError::TooLong) } else { result }
}

/// The kind of UTF-16 that a text starting with `head` is in, if any. These inputs start with a
/// digit, so even without a byte order mark, the NUL beside that gives it away.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The lines of an input that hold more than separators.
pub struct Lines<'a> {
    source: &'a mut dyn BufRead,
    /// The current line, if it did not fit in the source's buffer.
    spill: Vec<u8>,
    /// How much of the source's buffer has been read, up to the current line's end.
    lent: usize,
    number: usize,
    after_return: bool,
}

impl<'a> Lines<'a> {
    fn new(source: &'a mut dyn BufRead) -> Self {
        Self { source, spill: Vec::new(), lent: 0, number: 0, after_return: false }
    }

    /// The first line, which must be just these numbers.
    pub fn header<const N: usize>(
        &mut self,
        dimensions: [Dimension; N],
    ) -> Result<[usize; N], InputError> {
        if !self.skip_to_text()? {
            return Err(self.ended(format!("the input is empty; expected {}", dimensions[0].name)));
        }
        let line = self.current()?;
        let text = line.text();
        let mut words = words(&text);
        let mut values = [0; N];
        for (value, dimension) in values.iter_mut().zip(dimensions) {
            let expected = |found: &str| format!("expected {}, found {found}", dimension.name);
            *value = match words.next() {
                None => Err(line.error(text.chars().count() + 1, expected("the end of the line"))),
                Some((column, word)) if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                    dimension.value(word.as_bytes()).map_err(|cause| line.error(column, cause))
                }
                Some((column, word)) => Err(line.error(column, expected(&quoted(word)))),
            }?;
        }
        match words.next() {
            None => Ok(values),
            Some((column, word)) => {
                let cause = format!("unexpected {} after {}", quoted(word), dimensions[N - 1].name);
                Err(line.error(column, cause))
            }
        }
    }

    /// Row `index` of `count`, unless `read_clean` takes it. That is the quick way for a row of
    /// `length` bytes, just as the statement has it; it must refuse any that hold a line end.
    pub fn row(
        &mut self,
        index: usize,
        count: usize,
        length: usize,
        mut read_clean: impl FnMut(&[u8]) -> bool,
    ) -> Result<Option<TextLine<'_>>, InputError> {
        // Most rows end where they should, which saves looking for their end.
        let lent = self.lent;
        if let Some([row @ .., b'\n']) = self.source.fill_buf()?.get(lent..=lent + length)
            && read_clean(row)
        {
            (self.lent, self.number, self.after_return) =
                (lent + length + 1, self.number + 1, false);
            return Ok(None);
        }
        if !self.skip_to_text()? {
            return Err(
                self.ended(format!("the input ends after {index} of {}", counted(count, "row")))
            );
        }
        Ok(Some(self.current()?).filter(|line| !read_clean(line.bytes.trim_ascii_end())))
    }

    /// Makes sure that nothing follows the `count` rows.
    pub fn end(&mut self, count: usize) -> Result<(), InputError> {
        if !self.skip_to_text()? {
            return Ok(());
        }
        let line = self.current()?;
        let found = quoted(line.bytes);
        let expected = counted(count, "row");
        Err(line.error(1, format!("extra row {found}; the first line gives {expected}")))
    }

    fn ended(&self, cause: String) -> InputError {
        InputError::Malformed { line: self.number + 1, column: 1, cause }
    }

    /// Moves to the next line that is not blank, if there is one.
    fn skip_to_text(&mut self) -> Result<bool, InputError> {
        while self.advance()? {
            if !self.current()?.is_blank() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn current(&mut self) -> Result<TextLine<'_>, InputError> {
        let bytes = match self.lent {
            0 => &self.spill,
            lent => &self.source.fill_buf()?[..lent - 1],
        };
        Ok(TextLine { number: self.number, bytes })
    }

    /// Moves to the next line, which ends in LF, CRLF, CR or the end of the input.
    fn advance(&mut self) -> Result<bool, InputError> {
        self.source.consume(std::mem::take(&mut self.lent));
        self.spill.clear();
        if std::mem::take(&mut self.after_return) && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        loop {
            let buffer = self.source.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            let at_end = buffer.is_empty();
            if self.spill.len() + length > MAX_LINE_BYTES {
                return Err(self.ended("the line is longer than 1 MiB".to_owned()));
            }
            self.after_return = buffer.get(length) == Some(&b'\r');
            if end.is_some() && self.spill.is_empty() {
                self.lent = length + 1;
                break;
            }
            self.spill.extend_from_slice(&buffer[..length]);
            self.source.consume(length + usize::from(end.is_some()));
            if at_end && self.spill.is_empty() {
                return Ok(false);
            }
            if at_end || end.is_some() {
                break;
            }
        }
        self.number += 1;
        Ok(true)
    }
}

/// One line of an input, without its end.
pub struct TextLine<'a> {
    number: usize,
    bytes: &'a [u8],
}

impl TextLine<'_> {
    fn error(&self, column: usize, cause: String) -> InputError {
        InputError::Malformed { line: self.number, column, cause }
    }

    /// Fills `row` with a cell for each word. `cell` gives the cause if it refuses one.
    pub fn read_words<C>(
        &self,
        row: &mut [C],
        cell: impl FnMut(&str) -> Result<C, String>,
    ) -> Result<(), InputError> {
        self.fill(row, words(&self.text()), cell)
    }

    /// Fills `row` with a cell for each character that is no separator.
    pub fn read_characters<C>(
        &self,
        row: &mut [C],
        cell: impl FnMut(char) -> Result<C, String>,
    ) -> Result<(), InputError> {
        let text = self.text();
        self.fill(row, (1..).zip(text.chars()).filter(|&(_, c)| !is_separator(c)), cell)
    }

    fn fill<T, C>(
        &self,
        row: &mut [C],
        items: impl Iterator<Item = (usize, T)>,
        mut cell: impl FnMut(T) -> Result<C, String>,
    ) -> Result<(), InputError> {
        let width = row.len();
        let mut filled = 0;
        for (column, item) in items {
            let value = cell(item).map_err(|cause| self.error(column, cause))?;
            let too_long = || format!("the row is too long; expected {}", counted(width, "cell"));
            *row.get_mut(filled).ok_or_else(|| self.error(column, too_long()))? = value;
            filled += 1;
        }
        if filled < width {
            let cause = format!("the row is too short: {filled} of {width} cells");
            return Err(self.error(self.text().chars().count() + 1, cause));
        }
        Ok(())
    }

    /// What is not UTF-8 is taken as Latin-1, where old Windows editors put the no-break space.
    fn text(&self) -> Cow<'_, str> {
        match str::from_utf8(self.bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => self.bytes.iter().map(|&byte| char::from(byte)).collect(),
        }
    }

    fn is_blank(&self) -> bool {
        match self.bytes.first() {
            None => true,
            Some(&first) if first.is_ascii() && !is_separator(first.into()) => false,
            Some(_) => self.text().chars().all(is_separator),
        }
    }
}

/// White space, what spreadsheets put around cells, a byte order mark, a zero-width space,
/// and the end-of-file mark of DOS.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The words of `text`, each with the column at which it starts.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next_column = 1;
    text.split(is_separator).filter_map(move |word| {
        let column = next_column;
        next_column += word.chars().count() + 1;
        (!word.is_empty()).then_some((column, word))
    })
}
