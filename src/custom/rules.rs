//! How one input is validated and its outputs are judged. In a package, that differs by test.

use crate::basics::conventions::Rules;

/// What comes with an input that is one of a problem's tests.
#[derive(Debug)]
pub struct TestData {
    pub answer: Option<Vec<u8>>,
    pub rules: Rules,
}
