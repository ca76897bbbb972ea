//! Getting bounded UTF-8 out of whatever a file holds.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{InputError, MAX_FILE_BYTES};

/// The kind of UTF-16 that a text starting with `head` is in, if any. Without a byte order
/// mark, the NUL beside the first character gives it away.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Lets `read` stream `source` as UTF-8, up to the limit on a file's length.
pub(super) fn decoded<T>(
    source: &mut dyn BufRead,
    read: impl FnOnce(&mut dyn BufRead) -> Result<T, InputError>,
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
    let result = match encoding {
        None => read(&mut whole),
        Some(_) => {
            let decoder = DecodeReaderBytesBuilder::new().encoding(encoding).build(whole);
            read(&mut BufReader::new(decoder))
        }
    };
    if source.limit() == 0 { Err(InputError::TooLong) } else { result }
}

/// All of `source`, unchanged, unless it is longer than the limit.
pub fn read_bounded(source: impl Read) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(InputError::TooLong) } else { Ok(bytes) }
}

/// `bytes` as UTF-8 if a byte order mark says that they are UTF-16, as PowerShell's `>`
/// writes. Without the mark, a NUL is a fault of whoever printed it.
pub fn to_utf8(bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some((encoding, 2)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        _ => bytes,
    }
}
