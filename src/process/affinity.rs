//! Keeping a thread and its fork server on one processor.
//!
//! They only ever take turns, and waking each other across processors costs a third of a small
//! case. The solution is not bound: the server gives each child all processors back.

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// Once in this many runs the two are let go, so that the scheduler can find them a freer place.
const RUNS_PER_STAY: u32 = 64;

/// Binds the thread that made it, until it is dropped.
pub struct Pairing {
    server: Pid,
    allowed: CpuSet,
    runs: u32,
}

impl Pairing {
    pub fn new(server: Pid) -> Option<Self> {
        Some(Self { server, allowed: sched_getaffinity(None).ok()?, runs: 0 })
    }

    /// The first run is free, by which time the server has noted what its children may use.
    pub fn before_run(&mut self) {
        match self.runs % RUNS_PER_STAY {
            0 => self.bind(&self.allowed),
            1 if sched_getcpu() < CpuSet::MAX_CPU => {
                let mut here = CpuSet::new();
                here.set(sched_getcpu());
                self.bind(&here);
            }
            _ => {}
        }
        self.runs = self.runs.wrapping_add(1);
    }

    fn bind(&self, processors: &CpuSet) {
        // A refusal costs only speed.
        let _ = sched_setaffinity(None, processors)
            .and(sched_setaffinity(Some(self.server), processors));
    }
}

impl Drop for Pairing {
    fn drop(&mut self) {
        self.bind(&self.allowed);
    }
}
