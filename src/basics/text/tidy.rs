//! What editors and Windows do to a text: undoing it, and naming it.

use super::decode;

/// `text` as a judge would have it: UTF-8 without a byte order mark, with plain spaces, and with
/// every line ended by LF. Nothing else changes, since any of it may matter to the problem.
pub fn tidied(text: &[u8]) -> Vec<u8> {
    let text = decode(text);
    let mut rest = &text[..];
    let mut tidy = Vec::with_capacity(rest.len() + 1);
    loop {
        let (byte, after) = match rest {
            [] | [0x1a] => break,
            [b'\r', b'\n', after @ ..] | [b'\r', after @ ..] => (b'\n', after),
            [0xc2, 0xa0, after @ ..] => (b' ', after),
            [byte, after @ ..] => (*byte, after),
        };
        tidy.push(byte);
        rest = after;
    }
    if tidy.last().is_some_and(|&last| last != b'\n') {
        tidy.push(b'\n');
    }
    tidy
}

/// How `text` differs from the `clean` spelling of the same input.
pub fn untidiness(text: &[u8], clean: &[u8]) -> String {
    if memchr::memchr(0, text).is_some() {
        return "UTF-16".to_owned();
    }
    let gained = |sign: &[u8]| {
        memchr::memmem::find(text, sign).is_some() && memchr::memmem::find(clean, sign).is_none()
    };
    let causes = [
        (gained(b"\xef\xbb\xbf"), "a byte order mark"),
        (gained(b"\r\n"), "CRLF line ends"),
        (gained(b"\r") && !gained(b"\r\n"), "CR line ends"),
        (gained(b"\t"), "tabs"),
        (gained(b"\xa0"), "no-break spaces"),
        (gained(b",") || gained(b";") || gained(b"\""), "punctuation between cells"),
        (gained(b" \n") || gained(b"  ") || gained(b"\n "), "extra spaces"),
        (gained(b"\n\n") || gained(b"\n\r\n"), "empty lines"),
        (gained(b"X"), "`X` for `x`"),
        (!text.ends_with(b"\n") && !text.ends_with(b"\r"), "no final newline"),
    ];
    let causes: Vec<_> =
        causes.into_iter().filter(|&(applies, _)| applies).map(|(_, cause)| cause).collect();
    if causes.is_empty() {
        "other spacing than the statement's".to_owned()
    } else {
        causes.join(" and ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_an_editor_adds_is_undone_and_named() {
        let text = "\u{feff}1\u{a0}2 \r\n\r\na,b".as_bytes();
        assert_eq!(tidied(text), b"1 2 \n\na,b\n");
        assert_eq!(
            untidiness(b"1\t2\r\n3", b"1 2\n3\n"),
            "CRLF line ends and tabs and no final newline"
        );
    }
}
