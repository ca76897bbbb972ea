//! What a program's comparisons tell of the input that it is waiting for.

/// Two numbers that a program compared, and found different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operands {
    pub left: i64,
    pub right: i64,
}
