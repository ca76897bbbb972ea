//! Any bytes as an input and as an answer: the readers and the checker.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| paintfuzz::fuzz::text("bojanje", bytes));
