//! Any bytes as a format: the parser, and what is generated from it.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| paintfuzz::fuzz::format(bytes));
