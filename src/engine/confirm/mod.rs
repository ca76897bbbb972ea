//! Running a failure again, alone, before anyone is told of it.

pub mod explain;

use std::thread;
use std::time::{Duration, SystemTime};

use super::tester::{Manner, Tester};
use super::{Failure, Remark, Repeats};
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::basics::verdict::Verdict;
use crate::problem::{Fault, Problem};

/// How many different seconds the reruns of a program that follows the clock are spread over.
/// Each costs a second's wait, and at least halves the odds of taking chance for certainty.
const CLOCK_TICKS: usize = 4;

/// The runs of one input.
pub(super) struct Confirmation {
    /// This counts the run that first failed.
    pub repeats: Repeats,
    /// The fault that was counted, if a rerun had it.
    pub fault: Option<Box<Fault>>,
    /// How many reruns failed in another way.
    otherwise: u32,
    /// Whether runs with that fault printed different things.
    varies: bool,
    /// The longest CPU time of a rerun that passed.
    slowest_pass: Duration,
}

/// The runs that a confirmation takes, the first one included.
#[derive(Clone, Copy)]
pub(super) struct Reruns {
    pub manner: Manner,
    /// While every run fails alike, and once one has not.
    pub if_steady: usize,
    pub if_flaky: usize,
    pub across_seconds: bool,
}

impl Reruns {
    pub fn after(first: &Fault) -> Self {
        let (if_steady, if_flaky) = match first.verdict().is_measured() {
            // Each of these runs takes seconds.
            true if first.marginal => (4, 5),
            true => (2, 5),
            false => (5, 20),
        };
        // What the checked build shows only now and then is no failure, so its rate is of no use.
        let if_flaky = if first.hidden.is_some() { 0 } else { if_flaky };
        Self { manner: Manner::showing(first), if_steady, if_flaky, across_seconds: true }
    }

    /// Runs `input` again: a few times if it keeps failing as `first` did, and more often to
    /// measure how flaky it is if it does not.
    pub fn run<P: Problem>(
        self,
        tester: &mut Tester<'_, P>,
        input: &P::Input,
        first: &Fault,
        stop: &Stop,
    ) -> Result<Confirmation, Trouble> {
        let follows_clock = self.across_seconds
            && !first.verdict().is_measured()
            && tester.subject.program().is_some_and(|program| program.may_follow_the_clock());
        let mut faults = Vec::<Box<Fault>>::new();
        let mut slowest_pass = Duration::ZERO;
        let mut reruns = 0;
        loop {
            let result = Confirmation::of(first, &faults, reruns, slowest_pass);
            let wanted = if result.repeats.is_flaky() { self.if_flaky } else { self.if_steady };
            if result.repeats.runs as usize >= wanted {
                return Ok(result);
            } else if follows_clock && (reruns as usize) < CLOCK_TICKS {
                await_next_second(stop);
            }
            if stop.is_requested() {
                return Err(Trouble::Cancelled);
            }
            reruns += 1;
            match tester.judge(input, self.manner, &|| stop.is_requested())? {
                Ok(accepted) => {
                    slowest_pass = slowest_pass.max(accepted.usage.unwrap_or_default().cpu)
                }
                Err(fault) => faults.push(fault),
            }
        }
    }
}

impl Confirmation {
    /// `faults` are those of the reruns.
    fn of(first: &Fault, faults: &[Box<Fault>], reruns: u32, slowest_pass: Duration) -> Self {
        // If no rerun fails as the first run did, their own fault is the one to report.
        let counted = faults.iter().rfind(|fault| fault.is_like(first)).or(faults.last());
        let alike =
            || faults.iter().filter(|fault| counted.is_some_and(|counted| fault.is_like(counted)));
        let first_counts = counted.is_none_or(|counted| counted.is_like(first));
        let varies = counted.is_some_and(|counted| {
            let mut outputs = alike().map(|fault| &fault.output).chain([&first.output]);
            counted.verdict().is_about_output() && outputs.any(|output| *output != counted.output)
        });
        let failed = alike().count() as u32;
        Self {
            repeats: Repeats {
                failed: failed + u32::from(first_counts),
                // What only the fast path does is no judge's concern.
                runs: reruns + u32::from(first_counts || !first.on_fast_path),
            },
            fault: counted.cloned(),
            otherwise: faults.len() as u32 - failed,
            varies,
            slowest_pass,
        }
    }

    /// Whether `first` was a time or a memory that a busy machine could explain.
    pub fn shows_noise(&self, first: &Fault) -> bool {
        /// No load makes a program this many times slower; a loop that rarely ends does.
        const BEYOND_LOAD: u32 = 8;
        let first_is_clear = !first.marginal
            && match first.verdict() {
                Verdict::TimeLimit => first.usage.is_some_and(|usage| {
                    usage.cpu > BEYOND_LOAD * self.slowest_pass.max(Duration::from_millis(10))
                }),
                _ => true,
            };
        let rerun_is_clear =
            self.otherwise > 0 || self.fault.as_ref().is_some_and(|fault| !fault.marginal);
        let is_seldom = 2 * self.repeats.failed <= self.repeats.runs;
        is_seldom && !first_is_clear && !rerun_is_clear
    }

    /// Takes these runs, which are of the input that `failure` now has, as the truth about it.
    pub fn apply_to<P: Problem>(self, failure: &mut Failure<P>) {
        // Luck on one input does not make a flaky program steady.
        if self.repeats.is_flaky() || !failure.is_flaky() {
            failure.repeats = Some(self.repeats);
        }
        failure.is_smallest &= !failure.is_flaky();
        if let Some(fault) = self.fault {
            failure.fault = fault;
        }
        if self.otherwise > 0 {
            failure.doubt(Remark::FailedOtherwise(self.otherwise));
        }
        if self.varies {
            failure.doubt(Remark::OutputVaries);
        }
    }
}

fn await_next_second(stop: &Stop) {
    let second = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
    let this_second = second();
    while second() == this_second && !stop.is_requested() {
        thread::sleep(Duration::from_millis(20));
    }
    // `time` reads a coarser clock, which ticks a little later.
    thread::sleep(Duration::from_millis(15));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::verdict::Rejection;

    #[test]
    fn a_time_just_over_the_limit_is_noise_only_if_half_the_runs_pass() {
        let mut slow = Fault::new(Rejection::new(Verdict::TimeLimit, "time", String::new()), "");
        slow.marginal = true;
        let is_noise = |failing_reruns| {
            let faults = vec![slow.clone(); failing_reruns];
            Confirmation::of(&slow, &faults, 4, Duration::from_secs(1)).shows_noise(&slow)
        };
        assert_eq!([0, 1, 2, 3, 4].map(is_noise), [true, true, false, false, false]);
    }
}
