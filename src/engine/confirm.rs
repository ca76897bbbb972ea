//! Running a failure again, alone, before anyone is told of it.

use serde::{Deserialize, Serialize};

use super::EngineError;
use super::judge::{Judge, Subject};
use super::oracle::Fault;
use crate::basics::stop::Stop;
use crate::problem::{Input, Problem};
use crate::process::ProcessError;

/// How often one input failed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Repeats {
    pub failed: u32,
    pub runs: u32,
}

impl Repeats {
    pub fn is_flaky(self) -> bool {
        self.failed < self.runs
    }
}

pub struct Confirmation {
    /// This counts the run that first failed.
    pub repeats: Repeats,
    /// The fault of the last rerun that failed.
    pub fault: Option<Box<Fault>>,
}

/// Runs `grid` again in a fresh process and folder: a few times if it keeps failing as `first`
/// did, and more often to measure how flaky it is if it does not.
pub fn confirm<P: Problem>(
    problem: &P,
    subject: Subject<'_, P::Cell>,
    grid: &Input<P>,
    first: &Fault,
    stop: &Stop,
) -> Result<Confirmation, EngineError> {
    let (if_steady, if_flaky) = match first.rejection.verdict().is_measured() {
        // Each of these runs takes seconds.
        true if first.marginal => (4, 5),
        true => (2, 5),
        false => (5, 20),
    };
    let mut judge = Judge::new(problem, subject)?;
    let mut result = Confirmation { repeats: Repeats { failed: 1, runs: 1 }, fault: None };
    while result.repeats.runs < if result.repeats.is_flaky() { if_flaky } else { if_steady } {
        if stop.is_requested() {
            return Err(ProcessError::Cancelled.into());
        }
        result.repeats.runs += 1;
        if let Err(fault) = judge.judge(grid, &|| stop.is_requested())? {
            result.repeats.failed += 1;
            result.fault = Some(fault);
        }
    }
    Ok(result)
}
