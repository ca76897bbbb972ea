//! Starting a server of the fast path.

use std::io;
use std::time::{Duration, Instant};

use super::launch::{self, Service};
use super::runner::{Run, TICK, WORTH_A_RESTART};
use super::scratch::Scratch;
use crate::process::os::{self, Follower, Link, ProcessId};
use crate::process::{Limits, Program};

/// How long a server may take to start, heavy Python modules and all, on a busy machine.
const HANDSHAKE_TIME: Duration = Duration::from_secs(20);

/// A server that has answered the handshake.
pub struct Server {
    pub link: Link,
    pub pid: ProcessId,
    /// How many each of its runs has.
    pub arguments: usize,
    pub follower: Follower,
}

impl Server {
    /// One for runs like `run`. `None` if the wait is cancelled.
    pub fn start(
        program: &Program,
        service: Service,
        limits: Limits,
        run: Run<'_>,
        scratch: &mut Scratch,
    ) -> io::Result<Option<Self>> {
        if !os::is_visible() {
            return Err(io::Error::other("without /proc, nothing can watch what it starts"));
        }
        let arguments = run.arguments.len();
        scratch.lay_out(b"", None)?;
        let mut link = launch::server(program, service, arguments, limits, scratch)?;
        let started = Instant::now();
        while !link.poll(TICK, &mut Vec::new())? {
            if started.elapsed() > WORTH_A_RESTART && (run.cancelled)() {
                return Ok(None);
            } else if started.elapsed() > HANDSHAKE_TIME {
                return Err(io::Error::other("it does not answer"));
            }
        }
        let pid = link.read_process_id().map_err(|_| io::Error::other("it does not start"))?;
        Ok(Some(Self { link, pid, arguments, follower: Follower::new(pid) }))
    }
}
