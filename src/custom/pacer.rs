//! Sharing a run's time among the kinds of case.
//!
//! The schedule guesses a case's cost from its size. A slow language or a brute force can make
//! that wrong by a factor of thousands, so the time that each kind takes is measured, and a kind
//! that is over its share waits.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use crate::format::Magnitude;

/// Until a kind has taken this long it is never held back, so a failure that comes within
/// seconds comes on the same case in every run.
const GRACE: Duration = Duration::from_millis(300);

/// Cases that cost about the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// `level` is a step of the schedule's ladder of sizes.
    Generated {
        level: usize,
        magnitude: Magnitude,
    },
    Invoked,
    Mutated,
    Climbed,
}

#[derive(Default)]
pub struct Pacer(Mutex<HashMap<Kind, Duration>>);

impl Pacer {
    pub fn charge(&self, kind: Kind, time: Duration) {
        self.0.lock().into_iter().for_each(|mut spent| *spent.entry(kind).or_default() += time);
    }

    /// Whether `kind` is within its `share` of all the time so far.
    pub fn allows(&self, kind: Kind, share: f64) -> bool {
        let Ok(spent) = self.0.lock() else { return true };
        let all: Duration = spent.values().sum();
        spent.get(&kind).is_none_or(|&own| own < GRACE || own < all.mul_f64(share))
    }
}
