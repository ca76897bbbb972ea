//! The part of a long text that is worth showing.

use crate::basics::compare::LocatedWord;
use crate::basics::text::{counted, printable};

/// The first `lines` lines of `text`, safe to print, each cut to `width` characters.
pub fn head(text: &[u8], lines: usize, width: usize) -> Vec<String> {
    let mut shown: Vec<String> = split(text).take(lines).map(|line| cut(line, width)).collect();
    match split(text).count() - shown.len() {
        0 => {}
        more => shown.push(format!("… {}", counted(more, "more line"))),
    }
    shown
}

/// [`head`], with each line's label in a column beside it. A label is not repeated down a run
/// of lines, and is left out where the line is too long for it.
pub fn labelled_head(
    text: &[u8],
    labels: &[String],
    lines: usize,
    width: usize,
) -> Vec<LabelledLine> {
    let shown = head(text, lines, width);
    let length = |line: &String| line.chars().count();
    let column = shown
        .iter()
        .take(lines)
        .map(length)
        .filter(|&length| 3 * length <= 2 * width)
        .max()
        .unwrap_or(0);
    let labelled = shown.into_iter().enumerate().map(|(index, text)| {
        let is_new = index == 0 || labels.get(index - 1) != labels.get(index);
        let has_room = index < lines && length(&text) <= column;
        let label = if is_new && has_room { labels.get(index) } else { None };
        let label = label.map(|label| {
            format!(
                "{}   # {}",
                " ".repeat(column - length(&text)),
                cut(label.as_bytes(), width.saturating_sub(column + 5))
            )
        });
        LabelledLine { text, label: label.unwrap_or_default() }
    });
    labelled.collect()
}

pub struct LabelledLine {
    pub text: String,
    /// With the spaces before it.
    pub label: String,
}

/// The last `lines` lines likewise. Repeats count once, or a stack overflow would hide its name.
pub fn tail(text: &[u8], lines: usize, width: usize) -> Vec<String> {
    let mut all: Vec<&[u8]> = split(text).collect();
    all.dedup();
    let hidden = all.len().saturating_sub(lines);
    let gap = (hidden > 0).then(|| "…".to_owned());
    gap.into_iter().chain(all[hidden..].iter().map(|line| cut(line, width))).collect()
}

/// A line of an output, in three parts. The middle one is empty unless it is the place to look at.
pub struct MarkedLine {
    pub before: String,
    pub marked: String,
    pub after: String,
    /// What is said about the line, and is no part of it.
    pub label: String,
}

impl MarkedLine {
    pub fn plain(text: String) -> Self {
        Self { before: text, marked: String::new(), after: String::new(), label: String::new() }
    }
}

/// Up to `lines` numbered lines of `text` around `token`, or around its end if there is none.
pub fn around(
    text: &[u8],
    token: Option<&LocatedWord>,
    lines: usize,
    width: usize,
) -> Vec<MarkedLine> {
    let plain = MarkedLine::plain;
    let count = split(text).count();
    let focus = token.map_or(count, |token| token.line);
    let skipped = focus.saturating_sub(lines / 2 + 1).min(count.saturating_sub(lines));
    let digits = count.min(skipped + lines).to_string().len();
    let mut shown: Vec<_> = (skipped > 0).then(|| plain("…".to_owned())).into_iter().collect();
    for (number, line) in (1..).zip(split(text)).skip(skipped).take(lines) {
        let label = format!("{number:digits$} | ");
        let room = width - digits - 3;
        shown.push(match token.filter(|token| token.line == number) {
            None => plain(label + &cut(line, room)),
            Some(token) => {
                let (before, rest) = line.split_at(token.column.saturating_sub(1).min(line.len()));
                let (marked, after) = rest
                    .split_at(rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len()));
                let before = last_characters(before, room / 2);
                let marked = cut(marked, room / 3);
                let after = cut(
                    after,
                    room.saturating_sub(before.chars().count() + marked.chars().count() + 1),
                );
                MarkedLine { before: label + &before, marked, after, label: String::new() }
            }
        });
    }
    let hidden = count.saturating_sub(skipped + lines);
    shown.extend((hidden > 0).then(|| plain(format!("… {}", counted(hidden, "more line")))));
    if token.is_none() {
        shown.push(MarkedLine { marked: "(it ends here)".to_owned(), ..plain(String::new()) });
    }
    shown
}

fn last_characters(text: &[u8], width: usize) -> String {
    let shown = cut(&text[text.len().saturating_sub(width)..], 8 * width);
    if text.len() > width { format!("…{shown}") } else { shown }
}

fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
        .map(|line| line.strip_suffix(b"\r\n").or_else(|| line.strip_suffix(b"\n")).unwrap_or(line))
}

fn cut(line: &[u8], width: usize) -> String {
    // No character takes more than four bytes.
    let text = printable(&line[..line.len().min(4 * width + 4)]).replace('\t', "    ");
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
