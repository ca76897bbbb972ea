//! Any bytes as an input under a format: the readers, and guessing.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| paintfuzz::fuzz::formatted_input(bytes));
