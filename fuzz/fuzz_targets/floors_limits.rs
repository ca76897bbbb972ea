//! The adversarial families, steered up to the size limit: validity and the limit on steps.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| paintfuzz::fuzz::limits("floors", bytes));
