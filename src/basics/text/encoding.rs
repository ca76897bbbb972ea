//! Getting a bounded text in UTF-8 out of whatever a file holds.

use std::io::Read;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{InputError, MAX_FILE_BYTES};

/// All of `source`, unchanged, unless it is longer than the limit.
pub fn read_bounded(source: impl Read) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(InputError::TooLong) } else { Ok(bytes) }
}

/// A saved file without its byte order mark, and as UTF-8 if that mark says UTF-16, as
/// PowerShell's `>` writes. A file without a mark stays as it is.
pub fn decode(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(bytes.len());
    decoder(bytes, None).read_to_end(&mut text).expect("reading from memory cannot fail");
    text
}

/// [`decode`], as a string in which what is not UTF-8 has become U+FFFD.
pub fn decode_lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&decode(bytes)).into_owned()
}

/// The same for a stream, which is in the encoding `known` if the caller has found that out.
pub(super) fn decoder(source: impl Read, known: Option<&'static Encoding>) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(known)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn a_mark_decides_the_encoding_and_is_dropped() {
        for saved in
            [&b"\xef\xbb\xbf7\xc4\x8d"[..], b"\xff\xfe7\0\x0d\x01", b"\xfe\xff\x007\x01\x0d"]
        {
            assert_eq!(decode(saved), "7č".as_bytes());
        }
        for unmarked in [&b""[..], b"7", b"7\0\n\0", b"\xff 7"] {
            assert_eq!(decode(unmarked), unmarked);
        }
    }
}
