//! Keeping a thread and its fork servers on one processor.
//!
//! They only ever take turns, and waking each other across processors costs a third of a small
//! case. The program is not bound: a server gives each child all processors back.

use std::cell::Cell;
use std::sync::LazyLock;

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// Once in this many runs a thread is let go, so that the scheduler can find it a freer place.
const RUNS_PER_STAY: u32 = 64;

/// What the process may use. It is read before anything is bound.
static ALLOWED: LazyLock<Option<CpuSet>> = LazyLock::new(|| sched_getaffinity(None).ok());

thread_local! {
    static RUNS: Cell<u32> = const { Cell::new(0) };
    /// The processor that this thread is bound to.
    static HOME: Cell<Option<usize>> = const { Cell::new(None) };
}

/// A server that follows the thread that uses it.
pub struct Follower {
    server: Pid,
    home: Option<usize>,
}

impl Follower {
    pub fn new(server: Pid) -> Self {
        Self { server, home: None }
    }

    pub fn before_run(&mut self) {
        if RUNS.replace(RUNS.get().wrapping_add(1)).is_multiple_of(RUNS_PER_STAY) {
            release_thread();
        } else if HOME.get().is_none() {
            HOME.set(Some(sched_getcpu()).filter(|&processor| processor < CpuSet::MAX_CPU));
            bind(None, HOME.get());
        }
        if self.home != HOME.get() {
            self.home = HOME.get();
            bind(Some(self.server), self.home);
        }
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        release_thread();
    }
}

/// Lets this thread go, as it must before it starts anything, which would inherit its bond.
pub fn release_thread() {
    if HOME.take().is_some() {
        bind(None, None);
    }
}

fn bind(who: Option<Pid>, home: Option<usize>) {
    let Some(mut processors) = *ALLOWED else { return };
    if let Some(home) = home {
        processors = CpuSet::new();
        processors.set(home);
    }
    // A refusal costs only speed.
    let _ = sched_setaffinity(who, &processors);
}
