//! Deciding, from looks at a running solution, when it must be stopped.

use std::time::Duration;

use super::Limits;
use super::outcome::Usage;
use super::tree::Sample;

/// What has been seen of one run so far.
#[derive(Default)]
pub struct Watch {
    pub usage: Usage,
    /// Wall-clock time in which it neither ran nor wanted to. A busy machine adds none, so
    /// this catches a sleeper without raising false alarms.
    asleep: Duration,
    /// How long ago its memory last grew.
    since_growth: Duration,
}

impl Watch {
    /// Takes in the run's `processes`, `elapsed` after the last look.
    pub fn observe(&mut self, processes: &[Sample], elapsed: Duration) {
        let cpu = processes.iter().map(|process| process.cpu).sum();
        let memory = processes.iter().map(|process| process.resident_bytes).max().unwrap_or(0);
        if cpu <= self.usage.cpu && !processes.iter().any(Sample::is_runnable) {
            // A long gap means that the harness itself was suspended.
            self.asleep += elapsed.min(Duration::from_millis(200));
        }
        self.since_growth =
            if memory > self.usage.memory { Duration::ZERO } else { self.since_growth + elapsed };
        self.usage = self.usage.max(Usage { cpu, memory });
    }

    /// How long the run slept, if that was too long.
    pub fn overslept(&self, limits: Limits) -> Option<Duration> {
        (self.asleep > limits.time + Duration::from_secs(1)).then_some(self.asleep)
    }

    /// A run is left until it is well past a limit, to tell a near miss from a clear one.
    pub fn must_stop(&self, limits: Limits) -> bool {
        let Limits { time, memory, .. } = limits.beyond_doubt();
        // Touching gigabytes takes seconds. A run that is on its way there gets the time to
        // arrive, since MLE names its fault better than TLE.
        let is_swelling = self.since_growth < Duration::from_millis(100)
            && self.usage.memory > limits.memory / 16;
        let time = if is_swelling { time * 3 } else { time };
        self.usage.cpu > time || self.usage.memory > memory || self.overslept(limits).is_some()
    }
}
