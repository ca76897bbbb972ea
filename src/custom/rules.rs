//! How one input is validated and its outputs are judged. In a package, that differs by test.

use super::Comparer;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// For each of the validator's programs. One that has no entry gets none.
    pub validator_arguments: Vec<Vec<String>>,
    /// For the checker or the interactor, after their files.
    pub checker_arguments: Vec<String>,
    /// Used if there is no checker.
    pub comparer: Comparer,
}

/// What comes with an input that is one of a problem's tests.
#[derive(Debug)]
pub struct TestData {
    pub answer: Option<Vec<u8>>,
    pub rules: Rules,
}
