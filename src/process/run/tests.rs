//! Functions that stand in for programs, so that what is built on them can be tested in process.

use super::{Outcome, Run, Start};
use crate::process::os::Termination;
use crate::process::{Limits, Program, Runtime, Usage};

/// Takes the standard input, or the first argument if there is one. Gives the output, or else the
/// exit code.
pub type Fake = fn(&str) -> Result<String, i32>;

impl Program {
    pub fn fake(name: &str, fake: Fake) -> Self {
        Self { fake: Some(fake), ..Self::new(vec![name.into()], Runtime::Native) }
    }
}

pub(super) fn run(fake: Fake, run: Run<'_>, limits: Limits, output: &mut Vec<u8>) -> Outcome {
    let input = run.arguments.first().map_or(run.input, |word| word.as_encoded_bytes());
    let result = fake(str::from_utf8(input).unwrap());
    *output = result.clone().unwrap_or_default().into_bytes();
    Outcome {
        usage: Usage::default(),
        start: Start::Plain,
        is_rewound: false,
        exception: None,
        has_lost_thread: false,
        limits,
        termination: Some(Termination::Exited(result.err().unwrap_or(0))),
        stopped: false,
        overslept: None,
        output_bytes: output.len() as u64,
        filled_disk: false,
    }
}
