//! Why work could not go on. None of it is the fault of what is under test.

use serde::{Deserialize, Serialize};

#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("interrupted")]
    Cancelled,
    #[error(transparent)]
    Jury(#[from] Box<JuryFault>),
    /// An input that paintfuzz made is no use, and the next is to be tried.
    #[error("the jury cannot use this input")]
    Unfit,
    /// A file or the machine is not as it must be.
    #[error("{0}")]
    Unable(String),
    #[error("paintfuzz itself is at fault: {0}")]
    Internal(String),
}

/// What a program does for the jury.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Generator,
    Validator,
    Reference,
    Checker,
    Interactor,
    /// An accepted solution that is asked for a second opinion.
    Solution,
}

/// A fault of the generator, the validator, the reference or the checker.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the {role} {program} {what}")]
pub struct JuryFault {
    pub role: Role,
    /// As the user named it.
    pub program: String,
    /// The rest of the sentence, such as `ended with exit code 1`.
    pub what: String,
    /// The input at hand, or as much of one as the generator printed.
    pub input: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Files that it wrote unasked, in which its output may have ended up.
    pub stray_files: Vec<String>,
}

impl JuryFault {
    pub fn new(role: Role, program: &str, what: String, input: &[u8]) -> Box<Self> {
        let program = program.to_owned();
        let input = input.to_vec();
        Box::new(Self { role, program, what, input, stderr: Vec::new(), stray_files: Vec::new() })
    }
}
