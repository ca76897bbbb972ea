//! Building, running and limiting someone's program. Nothing here knows a problem.

#[cfg(target_os = "linux")]
mod affinity;
mod build;
pub mod launcher;
mod outcome;
mod runner;
mod sanitizer;
mod server;
mod tree;
mod watch;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

pub use build::{Solution, Toolchain};
pub use outcome::{Usage, in_mib};
pub use runner::{Runner, Start};
pub use sanitizer::{Finding, diagnose};

/// A solution that is ready to run.
#[derive(Clone, Debug)]
pub struct Program {
    /// The executable and its arguments.
    command: Vec<OsString>,
    /// A static build with the fork server linked in, which starts several times faster.
    fork_server: Option<PathBuf>,
    runtime: Runtime,
    /// The build, if the cache could not take it. It is removed with the last clone.
    _folder: Option<Arc<TempDir>>,
}

/// What stands between the kernel and a solution's own code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Runtime {
    Native,
    Sanitizers,
    Jvm,
    /// An interpreter, or a command that could be anything.
    Other,
}

impl Program {
    fn new(command: Vec<OsString>, runtime: Runtime) -> Self {
        Self { command, fork_server: None, runtime, _folder: None }
    }

    /// Whether a run may cost tens of milliseconds however small its input is.
    pub fn starts_slowly(&self) -> bool {
        self.runtime != Runtime::Native
    }

    /// The quickest way to start this program.
    pub fn quickest_start(&self) -> Start {
        if self.fork_server.is_some() { Start::Forked } else { Start::Plain }
    }

    /// The limits to hold this build to, if the judge's are `limits`.
    pub fn allowance(&self, limits: Limits) -> Limits {
        match self.runtime {
            // Checks and shadow memory are not the solution's own cost.
            Runtime::Sanitizers => {
                Limits { time: limits.time * 10, memory: limits.memory * 2 + (1 << 30), ..limits }
            }
            // Garbage may fill a heap of the whole limit, and the JVM itself comes on top.
            Runtime::Jvm => Limits { memory: limits.memory + (96 << 20), ..limits },
            Runtime::Native | Runtime::Other => limits,
        }
    }
}

/// What one run may use. Amounts of memory and output are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory.
    pub memory: u64,
    pub output: u64,
}

impl Limits {
    /// How many runs could go past the memory limit at once and leave the machine a quarter of
    /// its memory, where the system tells how much that is.
    pub fn runs_that_fit(self) -> Option<usize> {
        #[cfg(target_os = "linux")]
        let total = Some(rustix::system::sysinfo())
            .map(|system| system.totalram as f64 * f64::from(system.mem_unit));
        #[cfg(not(target_os = "linux"))]
        let total: Option<f64> = None;
        total.map(|total| ((0.75 * total / self.beyond_doubt().memory as f64) as usize).max(1))
    }

    /// Limits so much wider that no noise in measuring could explain a run beyond them.
    fn beyond_doubt(self) -> Self {
        Self { time: self.time * 3 / 2, memory: self.memory / 4 * 5, ..self }
    }
}

/// Why a program could not be built or run. None of these is a verdict.
#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    #[error("{0}")]
    Unusable(String),
    #[error("{} does not compile:\n{words}", file.display())]
    Compile { file: PathBuf, words: String },
    #[error("cannot {action}: {cause}")]
    Io { action: String, cause: io::Error },
    #[error("interrupted")]
    Cancelled,
}

/// Turns an I/O error into one that says what was being done.
fn while_trying<E: Into<io::Error>>(action: impl ToString) -> impl FnOnce(E) -> ProcessError {
    move |cause| ProcessError::Io { action: action.to_string(), cause: cause.into() }
}
