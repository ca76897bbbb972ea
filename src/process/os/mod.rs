//! All that differs from one operating system to another. A system's module gives the names that
//! are listed here, and no other code asks which system it is on.

#[cfg(unix)]
mod unix;

use std::ffi::OsString;
use std::fs::File;
use std::process::Command;

#[cfg(unix)]
use unix as system;

pub use system::files::{FileStamp, forbids_executing, is_executable, is_full, make_executable};
pub use system::files::{anonymous_file, os_string, overwrite, read_start, symlink};
pub use system::launcher::serve_if_asked;
pub use system::link::Link;
pub use system::pipes::{NamedPipe, await_pipes};
pub use system::protocol::{Reply, Request};
pub use system::resources::{Ceilings, lower_priority, memory, user_name};
pub use system::signals::{end_with_parent, interrupt, own_command, stop_on_signals};
pub use system::tree::{ProcessId, Sample, descendants, kill_descendants, kill_group};
pub use system::tree::{is_visible, memory_together};
pub use system::{Follower, HAS_FAST_PATH};

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Exited(i32),
    Crashed(Crash),
}

/// An end that the system gave a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash {
    /// The system's word for it, such as `SIGSEGV`.
    pub name: &'static str,
    pub cause: CrashCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrashCause {
    BadMemoryAccess,
    Abort,
    DivisionByZero,
    Trap,
    FileTooLarge,
    /// With the system's number for it.
    Other(i32),
}

/// What a [`Link`] is to start, and under which limits.
pub struct Launch<'a> {
    pub command: Vec<OsString>,
    /// Whether `command` is started once and serves all runs, and not started for each.
    pub is_server: bool,
    /// In bytes. `None` leaves the stack as it is.
    pub stack: Option<u64>,
    pub output: u64,
    pub stdin: &'a File,
    pub stdout: &'a File,
    /// Sets the environment and the working folder.
    pub prepare: &'a dyn Fn(&mut Command),
}
