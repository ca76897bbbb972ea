//! How a judge calls a problem's programs.

use super::compare::Comparer;

/// The two ways in which checkers and interactors give their verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// `INPUT OUTPUT ANSWER`; exit 0, 1 or 2.
    #[default]
    Testlib,
    /// `INPUT ANSWER FEEDBACK_DIR`, with the output on standard input; exit 42 or 43.
    Kattis,
}

/// How one input is validated and its outputs are judged. In a package, that differs by test.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// For each of the validator's programs. One that has no entry gets none.
    pub validator_arguments: Vec<Vec<String>>,
    /// For the checker or the interactor, after their files.
    pub checker_arguments: Vec<String>,
    /// Used if there is no checker.
    pub comparer: Comparer,
}

/// The files that a program uses in place of its standard streams, as some judges have it.
#[derive(Clone, Debug)]
pub struct NamedFiles {
    /// `None` stands for the stream.
    pub input: Option<String>,
    pub output: Option<String>,
    /// Whether the streams work too. A reference may well be written without the files.
    pub or_streams: bool,
}
