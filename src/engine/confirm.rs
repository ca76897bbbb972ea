//! Running a failure again, alone, before anyone is told of it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::EngineError;
use super::judge::{Judge, Subject};
use super::oracle::Fault;
use crate::basics::stop::Stop;
use crate::basics::verdict::Verdict;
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
    /// The longest CPU time of a rerun that passed.
    slowest_pass: Duration,
}

impl Confirmation {
    /// Whether `first` was a time or a memory that a busy machine could explain.
    pub fn shows_noise(&self, first: &Fault) -> bool {
        /// No load makes a program this many times slower; a loop that rarely ends does.
        const BEYOND_LOAD: u32 = 8;
        let first_is_clear = !first.marginal
            && match first.rejection.verdict() {
                Verdict::TimeLimit => first.usage.is_some_and(|usage| {
                    usage.cpu > BEYOND_LOAD * self.slowest_pass.max(Duration::from_millis(10))
                }),
                _ => true,
            };
        let rerun_is_clear = self.fault.as_ref().is_some_and(|fault| !fault.marginal);
        self.repeats.is_flaky() && !first_is_clear && !rerun_is_clear
    }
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
    let mut result = Confirmation {
        repeats: Repeats { failed: 1, runs: 1 },
        fault: None,
        slowest_pass: Duration::ZERO,
    };
    while result.repeats.runs < if result.repeats.is_flaky() { if_flaky } else { if_steady } {
        if stop.is_requested() {
            return Err(ProcessError::Cancelled.into());
        }
        result.repeats.runs += 1;
        match judge.judge(grid, &|| stop.is_requested())? {
            Ok(pass) => {
                result.slowest_pass = result.slowest_pass.max(pass.usage.unwrap_or_default().cpu)
            }
            Err(fault) => {
                result.repeats.failed += 1;
                result.fault = Some(fault);
            }
        }
    }
    Ok(result)
}
