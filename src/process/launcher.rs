//! A small helper process that starts a solution on request and reports how it ended.
//!
//! A child's peak memory starts from its parent's, so the harness, which holds large grids,
//! must not be the parent. The helper is this same executable under a hidden first argument.
//! A request is one byte on the control socket, and the answer is a [`Reply`].

#![allow(unsafe_code)]

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::os::fd::{FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{WaitOptions, wait};

/// The first argument that makes the executable a launcher. The command follows it.
pub const ARGUMENT: &str = "--internal-launcher";

/// Where a server finds its control socket.
pub(super) const CONTROL: RawFd = 198;

/// How a run ended, as four native words. `fork_server.c` writes the same.
pub(super) struct Reply {
    /// A wait status, or minus the error number if the program could not be started.
    pub status: i64,
    pub cpu_microseconds: i64,
    pub peak_bytes: i64,
    /// Whether the program left processes behind.
    pub has_strays: bool,
}

impl Reply {
    pub fn read(mut control: impl Read) -> io::Result<Self> {
        let mut words = [[0; 8]; 4];
        control.read_exact(words.as_flattened_mut())?;
        let [status, cpu_microseconds, peak_bytes, strays] = words.map(i64::from_ne_bytes);
        Ok(Self { status, cpu_microseconds, peak_bytes, has_strays: strays != 0 })
    }

    fn write(&self, mut control: impl Write) -> io::Result<()> {
        let words = [self.status, self.cpu_microseconds, self.peak_bytes, self.has_strays.into()];
        control.write_all(words.map(i64::to_ne_bytes).as_flattened())
    }
}

/// Runs `program` once for each request, until the harness hangs up.
pub fn serve(program: &OsStr, arguments: &[OsString]) -> io::Result<()> {
    // SAFETY: the harness opens this descriptor for the launcher, and nothing else here uses it.
    let mut control = unsafe { UnixStream::from_raw_fd(CONTROL) };
    fcntl_setfd(&control, FdFlags::CLOEXEC)?;
    let mut command = Command::new(program);
    command.args(arguments);
    // Then `kill 0` in a wrapper spares the launcher. Elsewhere, only the group finds orphans.
    #[cfg(target_os = "linux")]
    command.process_group(0);
    // SAFETY: the hook makes one system call, which is safe between fork and exec.
    unsafe { command.pre_exec(die_with_parent) };

    while control.read(&mut [0])? == 1 {
        let reply = run(&mut command).unwrap_or_else(|error| Reply {
            status: -i64::from(error.raw_os_error().unwrap_or(libc::EINVAL)),
            cpu_microseconds: 0,
            peak_bytes: 0,
            has_strays: false,
        });
        reply.write(&control)?;
    }
    has_strays();
    Ok(())
}

fn run(command: &mut Command) -> io::Result<Reply> {
    const RSS_UNIT: i64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let child = command.spawn()?.id() as libc::pid_t;
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the types that `wait4` writes.
    if unsafe { libc::wait4(child, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    #[allow(clippy::unnecessary_cast, reason = "these fields are narrower on some systems")]
    let (microseconds, peak) = (
        |time: libc::timeval| time.tv_sec as i64 * 1_000_000 + time.tv_usec as i64,
        usage.ru_maxrss as i64,
    );
    Ok(Reply {
        status: status.into(),
        cpu_microseconds: microseconds(usage.ru_utime) + microseconds(usage.ru_stime),
        peak_bytes: peak * RSS_UNIT,
        has_strays: has_strays(),
    })
}

/// Reaps what has ended, and says whether anything still runs.
fn has_strays() -> bool {
    loop {
        match wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            Ok(None) => return true,
            Err(_) => return false,
        }
    }
}

/// Makes sure, where the system can, that not even SIGKILL leaves this process orphaned.
pub(super) fn die_with_parent() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    Ok(())
}
