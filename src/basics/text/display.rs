//! Putting numbers and other people's text into messages.

/// `text` with everything that could steer a terminal written as an escape. Line ends and
/// tabs stay.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    let mut safe = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            if is_hidden(c) && !matches!(c, '\n' | '\t') {
                safe.extend(c.escape_default());
            } else {
                safe.push(c);
            }
        }
        safe.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    safe
}

/// Control characters, invisible spaces, and the marks that reorder text.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{a0}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202f}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// The start of `text` in backticks, on one line and safe to print.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    const SHOWN_BYTES: usize = 40;
    let text = text.as_ref();
    let shown = printable(&text[..text.len().min(SHOWN_BYTES)]);
    let more = if text.len() > SHOWN_BYTES { "…" } else { "" };
    format!("`{}{more}`", shown.replace('\n', "\\n").replace('\t', "\\t"))
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `bytes` for a person.
pub fn in_mib(bytes: u64) -> String {
    let mib = format!("{:.1}", bytes as f64 / f64::from(1 << 20));
    format!("{} MiB", mib.trim_end_matches(".0"))
}

/// `1 pour`, `2 pours`.
pub fn counted(count: usize, noun: &str) -> String {
    // Four digits are easy to read, and the limits of the problems are written so.
    let number = if count < 10_000 { count.to_string() } else { grouped(count as u64) };
    format!("{number} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few `names`, and how many more there are.
pub fn listed_briefly(names: &[String]) -> String {
    const SHOWN: usize = 5;
    match names.split_at_checked(SHOWN) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// A text's tokens, and its bytes too where long strings make the tokens say little.
pub fn text_length(tokens: usize, bytes: usize) -> String {
    const LONG_TOKEN: usize = 30;
    match bytes > LONG_TOKEN * tokens.max(1) {
        true => format!("{} in {}", counted(tokens, "token"), counted(bytes, "byte")),
        false => counted(tokens, "token"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_steers_a_terminal_survives() {
        assert_eq!(printable(b"\x1b[2J\r\x9b\xff ok\n"), "\\u{1b}[2J\\r\\x9b\\xff ok\n");
        assert_eq!(printable("\u{9b}\u{202e}č"), "\\u{9b}\\u{202e}č");
    }

    #[test]
    fn long_quotes_are_cut() {
        assert_eq!(quoted("a".repeat(41)), format!("`{}…`", "a".repeat(40)));
    }

    #[test]
    fn digits_are_grouped() {
        assert_eq!([0, 999, 1000, 43_046_021].map(grouped), ["0", "999", "1,000", "43,046,021"]);
    }
}
