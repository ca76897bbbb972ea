//! The harness's end of a launcher or a fork server.

#![allow(unsafe_code)]

use std::io::{self, PipeReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};

use super::launcher::{CONTROL, Reply, die_with_parent};
use super::{Limits, tree};

/// How much of the end of standard error is kept: enough for a sanitizer's report.
const STDERR_BYTES: usize = 64 << 10;

/// Each thread reserves a stack this large too, so it must stay within any machine's means.
const MAX_STACK_BYTES: u64 = 2 << 30;

/// A process that runs a solution on request. Dropping it ends all that it started.
pub struct Server {
    process: Child,
    control: UnixStream,
    /// `None` once every writer has gone.
    stderr: Option<PipeReader>,
}

impl Server {
    /// Starts `command` under the `limits` that the kernel enforces. Its children inherit them.
    pub fn start(mut command: Command, limits: Limits) -> io::Result<Self> {
        let (control, theirs) = UnixStream::pair()?;
        let (stderr, stderr_writer) = io::pipe()?;
        let socket = theirs.as_raw_fd();
        // In a group of its own, the terminal's Ctrl-C does not pass for a crash.
        command.stderr(stderr_writer).process_group(0);
        // SAFETY: `confine` only makes system calls, which are safe between fork and exec.
        unsafe { command.pre_exec(move || confine(socket, limits)) };
        Ok(Self { process: command.spawn()?, control, stderr: Some(stderr) })
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    pub fn request_run(&mut self) -> io::Result<()> {
        self.control.write_all(&[0])
    }

    /// Waits up to `timeout` for the run to end, or for more of its standard error.
    pub fn poll(&mut self, timeout: Duration, stderr: &mut Vec<u8>) -> io::Result<Option<Reply>> {
        let control = PollFd::new(&self.control, PollFlags::IN);
        let noise = self.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let watched = 1 + usize::from(noise.is_some());
        let mut sources = [control.clone(), noise.unwrap_or(control)];
        match poll(&mut sources[..watched], timeout.try_into().ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [has_reply, has_noise] = sources.map(|source| !source.revents().is_empty());
        if has_noise {
            self.read_stderr(stderr)?;
        }
        has_reply.then(|| Reply::read(&self.control)).transpose()
    }

    /// Moves what the pipe holds to the end of `tail`, and forgets the start of a long one.
    fn read_stderr(&mut self, tail: &mut Vec<u8>) -> io::Result<()> {
        let Some(pipe) = &self.stderr else { return Ok(()) };
        match rustix::io::ioctl_fionread(pipe)? {
            0 => self.stderr = None,
            waiting => drop(pipe.take(waiting).read_to_end(tail)?),
        }
        if tail.len() > 2 * STDERR_BYTES {
            tail.drain(..tail.len() - STDERR_BYTES);
        }
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // There is nothing to do about an error here but to go on to the next measure.
        tree::kill_descendants(self.pid());
        // Hanging up makes the server reap what was just killed, and then exit.
        let _ = self.control.shutdown(Shutdown::Write);
        let _ = self.control.set_read_timeout(Some(Duration::from_secs(1)));
        let _ = io::copy(&mut &self.control, &mut io::sink());
        let _ = kill_process_group(self.pid(), Signal::KILL);
        let _ = self.process.wait();
    }
}

/// Prepares the forked server, just before it executes.
fn confine(socket: RawFd, limits: Limits) -> io::Result<()> {
    // SAFETY: these calls take plain integers, and `socket` is open until the fork is done.
    if unsafe { libc::dup2(socket, CONTROL) < 0 || libc::fcntl(CONTROL, libc::F_SETFD, 0) < 0 } {
        return Err(io::Error::last_os_error());
    }
    // Memory is judged by what is resident: a limit on address space stops ASan and the JVM
    // from starting, and makes an overrun look like a crash.
    for (resource, wanted) in [
        (Resource::Stack, limits.memory.min(MAX_STACK_BYTES)),
        (Resource::Fsize, limits.output + 1),
        (Resource::Core, 0),
    ] {
        let maximum = getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |maximum| wanted.min(maximum)));
        setrlimit(resource, Rlimit { current, maximum })?;
    }
    // Orphans then stay in the server's tree, even those that start a session of their own.
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    die_with_parent()
}
