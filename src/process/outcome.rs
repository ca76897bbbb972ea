//! From how a run ended to its verdict.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use super::Limits;
use crate::basics::verdict::{Rejection, Verdict};

/// What a run used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

impl Usage {
    pub(super) fn max(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), memory: self.memory.max(other.memory) }
    }
}

/// All that is known of a finished run, but for what it printed.
pub struct Outcome {
    pub usage: Usage,
    pub(super) limits: Limits,
    pub(super) status: ExitStatus,
    /// Whether the harness ended it.
    pub(super) stopped: bool,
    pub(super) overslept: Option<Duration>,
    pub(super) output_bytes: u64,
    pub(super) heap_exhausted: bool,
}

impl Outcome {
    /// Whether its only fault is a time or a memory that is just over the limit.
    pub fn is_marginal(&self) -> bool {
        let Usage { cpu, memory } = self.usage;
        let doubt = self.limits.beyond_doubt();
        self.fault().is_some_and(|fault| fault.verdict().is_measured())
            && self.status.success()
            && cpu <= doubt.time
            && memory <= doubt.memory
    }

    /// What a judge would say without reading the output. A broken limit comes before a crash,
    /// which it often causes.
    pub fn fault(&self) -> Option<Rejection> {
        let (Usage { cpu, memory }, limits) = (self.usage, self.limits);
        let signal = self.status.signal().filter(|_| !self.stopped);
        let used = if self.stopped { "was stopped at" } else { "used" };
        let (verdict, rule, message) = if self.output_bytes > limits.output
            || signal == Some(libc::SIGXFSZ)
        {
            (Verdict::OutputLimit, "output", format!("wrote more than {}", in_mib(limits.output)))
        } else if self.heap_exhausted {
            let message =
                "filled a heap as large as the memory limit (OutOfMemoryError)".to_owned();
            (Verdict::MemoryLimit, "memory", message)
        } else if memory > limits.memory {
            let crash = match signal {
                Some(libc::SIGSEGV) => ", then died of SIGSEGV, as endless recursion does",
                _ => "",
            };
            let (memory, limit) = (in_mib(memory), in_mib(limits.memory));
            (
                Verdict::MemoryLimit,
                "memory",
                format!("{used} {memory}{crash}; the limit is {limit}"),
            )
        } else if cpu > limits.time {
            let message = format!("{used} {cpu:.2?} of CPU time; the limit is {:?}", limits.time);
            (Verdict::TimeLimit, "cpu", message)
        } else if let Some(asleep) = self.overslept {
            let message =
                format!("slept or waited for {asleep:.1?}; the limit is {:?}", limits.time);
            (Verdict::TimeLimit, "asleep", message)
        } else if let Some(signal) = signal {
            let name = signal_hook::low_level::signal_name(signal).unwrap_or("a signal");
            (Verdict::RuntimeError, name, format!("killed by {name} ({})", meaning(signal)))
        } else {
            let code = self.status.code().filter(|&code| code != 0)?;
            (Verdict::RuntimeError, "exit-code", format!("ended with exit code {code}"))
        };
        Some(Rejection::new(verdict, rule, message))
    }
}

fn meaning(signal: i32) -> String {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => "a bad memory access".to_owned(),
        libc::SIGABRT => "a failed assert, an uncaught exception or a damaged heap".to_owned(),
        libc::SIGFPE => "a division by zero".to_owned(),
        libc::SIGILL | libc::SIGTRAP => "a trap, as from a missing return".to_owned(),
        _ => format!("number {signal}"),
    }
}

/// `bytes` for a person.
pub fn in_mib(bytes: u64) -> String {
    let mib = format!("{:.1}", bytes as f64 / f64::from(1 << 20));
    format!("{} MiB", mib.trim_end_matches(".0"))
}
