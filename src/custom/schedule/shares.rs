//! Sharing a run's time among the kinds of case.
//!
//! The schedule guesses a case's cost from its size. A slow language or a brute force can make
//! that wrong by a factor of thousands, so the time that each kind takes is measured, and a kind
//! that is over its share waits.

use std::collections::HashMap;
use std::time::Duration;

use crate::format::Magnitude;

/// Until a kind has taken this long it is never held back, so a failure that comes within
/// seconds comes on the same case in every run.
const GRACE: Duration = Duration::from_millis(300);

/// Cases that cost about the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CostClass {
    /// `level` is a rung of the schedule's ladder of sizes.
    Generated {
        level: usize,
        magnitude: Magnitude,
    },
    Invoked,
    Mutated,
    Climbed,
}

/// The time that each class has taken. Until it is told of any, it holds nothing back.
#[derive(Default)]
pub struct TimeShares(HashMap<CostClass, Duration>);

impl TimeShares {
    pub fn charge(&mut self, class: CostClass, time: Duration) {
        *self.0.entry(class).or_default() += time;
    }

    /// Whether `class` is within its `share` of all the time so far.
    pub fn allows(&self, class: CostClass, share: f64) -> bool {
        let own = self.0.get(&class).copied().unwrap_or_default();
        let is_due = own < GRACE || own < self.0.values().sum::<Duration>().mul_f64(share);
        if !is_due {
            tracing::trace!(?class, ?own, share, "held back");
        }
        is_due
    }
}
