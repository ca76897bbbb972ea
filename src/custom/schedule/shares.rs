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
    Packed,
    Grown,
}

/// The time that each class has taken. Until it is told of any, it holds nothing back.
#[derive(Default)]
pub struct TimeShares {
    spent: HashMap<CostClass, Duration>,
    /// Set if small cases are to keep half of the time.
    pub balance: Option<Balance>,
}

/// Keeps large cases from taking more time than the others. Most wrong answers show on small
/// inputs, and a reference can answer few large ones.
#[derive(Default)]
pub struct Balance {
    small: Duration,
    large: Duration,
    longest: Option<Duration>,
    /// The large cases that are under way, and how many small ones have ended since the last began.
    expected: usize,
    small_since: usize,
}

impl Balance {
    /// Whether another large case may start.
    pub fn has_room(&self) -> bool {
        /// Until one has ended, each is thought to take this long. It is the others' head start.
        const GUESS: Duration = Duration::from_millis(100);
        self.large + self.longest.unwrap_or(GUESS) * self.expected as u32 + GUESS <= self.small
            && (self.longest.is_some() || self.expected == 0)
    }

    pub fn expect(&mut self, cases: usize) {
        self.expected += cases;
        self.small_since = 0;
    }

    pub fn charge(&mut self, is_large: bool, time: Duration) {
        /// Cases are told in order, so by then the expected ones were left out, as in a shard.
        const OVERDUE: usize = 2000;
        if is_large {
            self.large += time;
            self.longest = self.longest.max(Some(time));
            self.expected = self.expected.saturating_sub(1);
        } else {
            self.small += time;
            self.small_since += 1;
            if self.small_since > OVERDUE {
                self.expected = 0;
            }
        }
    }
}

impl TimeShares {
    pub fn charge(&mut self, class: CostClass, time: Duration) {
        *self.spent.entry(class).or_default() += time;
    }

    /// Whether `class` is within its `share` of all the time so far.
    pub fn allows(&self, class: CostClass, share: f64) -> bool {
        let own = self.spent.get(&class).copied().unwrap_or_default();
        let is_due = own < GRACE || own < self.spent.values().sum::<Duration>().mul_f64(share);
        if !is_due {
            tracing::trace!(?class, ?own, share, "held back");
        }
        is_due
    }
}
