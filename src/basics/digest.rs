//! SHA-256, for golden hashes, the corpus and the build cache.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};

/// The digest of `bytes`, as `sha256sum` prints it.
pub fn sha256(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

/// The same for a file of any size.
pub fn sha256_of(file: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(64 << 10, File::open(file)?);
    let mut digest = Sha256::new();
    while let block @ [_, ..] = file.fill_buf()? {
        let length = block.len();
        digest.update(block);
        file.consume(length);
    }
    Ok(hex(&digest.finalize()))
}

fn hex(digest: &[u8]) -> String {
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn matches_the_standard_vector() {
        let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(super::sha256(b"abc"), abc);
    }
}
