//! Named pipes, through which two programs talk.

#![allow(unsafe_code)]

use std::ffi::CString;
use std::fs::{File, OpenOptions};
use std::io::{self, PipeReader};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};

/// Both ends of a named pipe, neither of which blocks. Holding both spares each program a SIGPIPE.
pub struct NamedPipe {
    pub reader: File,
    pub writer: File,
}

impl NamedPipe {
    pub fn new(path: &Path) -> io::Result<Self> {
        let name = CString::new(path.as_os_str().as_bytes())?;
        // SAFETY: `name` is a string that ends with a NUL, and outlives the call.
        if unsafe { libc::mkfifo(name.as_ptr(), 0o600) } != 0 {
            return Err(io::Error::last_os_error());
        }
        let open = |writes: bool| {
            OpenOptions::new().read(!writes).write(writes).custom_flags(libc::O_NONBLOCK).open(path)
        };
        Ok(Self { reader: open(false)?, writer: open(true)? })
    }
}

/// Waits up to `timeout` until `bell` or one of `sources` can be read, or one of `sinks` can be
/// written. Says whether the bell can.
pub fn await_pipes(
    bell: &PipeReader,
    sources: &[&File],
    sinks: &[&File],
    timeout: Duration,
) -> bool {
    let mut pipes = vec![PollFd::new(bell, PollFlags::IN)];
    pipes.extend(sources.iter().map(|source| PollFd::new(source, PollFlags::IN)));
    pipes.extend(sinks.iter().map(|sink| PollFd::new(sink, PollFlags::OUT)));
    poll(&mut pipes, timeout.try_into().ok().as_ref()).is_ok() && !pipes[0].revents().is_empty()
}
