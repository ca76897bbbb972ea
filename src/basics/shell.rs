//! Commands for a person to paste into a shell.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::text::printable;

/// `words`, quoted so that a shell reads them back byte for byte, and a terminal shows them as
/// they are.
pub fn shell_line(words: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    words.into_iter().map(|word| shell_word(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// What the user calls this program.
pub fn own_name() -> OsString {
    std::env::args_os().next().unwrap_or_else(|| "paintfuzz".into())
}

/// `path`, so that it cannot be taken for a flag.
pub fn as_argument(path: &Path) -> OsString {
    let is_like_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    if is_like_flag { Path::new(".").join(path).into() } else { path.into() }
}

/// What stands around a word that is given as octal escapes.
pub const OPENING: &str = "$(printf %b '";
pub const CLOSING: &str = "')";

fn shell_word(word: &OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    let is_plain = |text: &&str| printable(text) == *text && !text.contains(['\n', '\t']);
    if let Some(Ok(quoted)) = word.to_str().filter(is_plain).map(shlex::try_quote) {
        return quoted.into_owned();
    }
    // Not every shell knows `$'…'`, but all have `printf`. Its `%b` takes a leading dash too.
    let octal = |&byte: &u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'.' | b'-' | b'_' => char::from(byte).to_string(),
        _ => format!("\\0{byte:03o}"),
    };
    format!("\"{OPENING}{}{CLOSING}\"", bytes.iter().map(octal).collect::<String>())
}

#[cfg(test)]
mod tests {
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn a_shell_reads_any_name_back() {
        for name in [&b"a b'$(x)!"[..], b"-\xff1\x1b\n.py", "no\u{a0}break%s\\".as_bytes(), b""] {
            let word = shell_line([OsStr::from_bytes(name)]);
            let echo = std::process::Command::new("sh")
                .arg("-c")
                .arg(format!("printf %s {word}"))
                .output();
            assert_eq!((&*echo.unwrap().stdout, printable(&word)), (name, word));
        }
    }
}
