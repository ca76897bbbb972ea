//! The vector code against its portable fallback.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| paintfuzz::fuzz::vector(bytes));
