//! Small grids, every cell steered: the fast solver against the naive and the exhaustive one.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| paintfuzz::fuzz::differential("floors", bytes));
