//! Learning which inputs a reference can answer.
//!
//! A brute force may take a day at n = 40, or have arrays of 20. Each input on which it times out
//! or crashes marks a *wall*, and inputs that are at least as large are not put to it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::format::Facts;

/// The least that the reference is given. More wastes more on finding a wall; less puts the wall
/// at smaller inputs.
const LEAST_PATIENCE: Duration = Duration::from_millis(250);

/// On top of that, this many times what the solution took. A reference that is itself an
/// efficient solution seldom needs more.
const PATIENCE_PER_SOLUTION: u32 = 4;

/// Patience grows to the run's age divided by this, so a longer run compares larger inputs.
const AGE_PER_PATIENCE: u32 = 8;

/// Time-outs may take the run's age divided by this.
const AGE_PER_WASTE: u32 = 4;

pub struct Stamina {
    /// The most that the reference is ever given.
    limit: Duration,
    /// Whether it is always given that much.
    pub is_patient: bool,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    /// When the first answer came, and how long it took.
    first: Option<(Instant, Duration)>,
    /// The answered inputs that no other answered one is larger than.
    answered: Vec<Facts>,
    walls: Vec<Wall>,
    wasted: Duration,
}

struct Wall {
    facts: Facts,
    cause: Cause,
}

enum Cause {
    /// With the patience, apart from that for the solution's time, that did not suffice.
    Slow(Duration),
    /// The rest of a sentence about the reference.
    Broken(String),
}

impl Stamina {
    pub fn new(limit: Duration) -> Self {
        Self { limit, is_patient: false, record: Mutex::default() }
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn base_patience(&self, record: &Record) -> Duration {
        match record.first.filter(|_| !self.is_patient) {
            Some((since, took)) => {
                LEAST_PATIENCE.max(2 * took).max(since.elapsed() / AGE_PER_PATIENCE).min(self.limit)
            }
            None => self.limit,
        }
    }

    /// How long to wait for an answer to an input that took the `solution` so long, if it is
    /// worth asking.
    pub fn patience(&self, facts: Facts, solution: Duration) -> Option<Duration> {
        let record = self.record();
        let Some((since, _)) = record.first else { return Some(self.limit) };
        let base = self.base_patience(&record);
        let walls = || record.walls.iter().filter(|wall| wall.facts.is_within(facts));
        let is_known = record.answered.iter().any(|&answered| facts.is_within(answered));
        // It may be slow on only some inputs of a size, and it may do with twice the time.
        let stands = |wall: &Wall| match wall.cause {
            Cause::Slow(given) => !is_known && base < 2 * given,
            Cause::Broken(_) => true,
        };
        let is_risky = !is_known || walls().next().is_some();
        let can_risk = self.is_patient || record.wasted <= since.elapsed() / AGE_PER_WASTE;
        let patience = (base + PATIENCE_PER_SOLUTION * solution).min(self.limit);
        (!walls().any(stands) && (can_risk || !is_risky)).then_some(patience)
    }

    pub fn note_answer(&self, facts: Facts, took: Duration) {
        let mut record = self.record();
        record.first.get_or_insert((Instant::now(), took));
        if !record.answered.iter().any(|&answered| facts.is_within(answered)) {
            record.answered.retain(|answered| !answered.is_within(facts));
            record.answered.push(facts);
        }
    }

    pub fn note_time_out(&self, facts: Facts, took: Duration) {
        let mut record = self.record();
        let cause = Cause::Slow(self.base_patience(&record));
        record.wasted += took;
        record.walls.push(Wall { facts, cause });
    }

    pub fn note_fault(&self, facts: Facts, what: String) {
        self.record().walls.push(Wall { facts, cause: Cause::Broken(what) });
    }

    /// The smallest input on which the reference broke, and what it did.
    pub fn first_fault(&self) -> Option<(Facts, String)> {
        let record = self.record();
        let faults = record.walls.iter().filter_map(|wall| match &wall.cause {
            Cause::Broken(what) => Some((wall.facts, what.clone())),
            Cause::Slow(_) => None,
        });
        faults.min_by_key(|(facts, _)| (facts.size, facts.digits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_stops_only_what_is_at_least_as_large_in_every_way() {
        let facts = |size, digits| Facts { size, digits };
        let mut stamina = Stamina::new(Duration::from_secs(4));
        stamina.is_patient = true;
        stamina.note_answer(facts(10, 9), Duration::ZERO);
        stamina.note_time_out(facts(30, 9), Duration::from_secs(4));
        stamina.note_fault(facts(100, 1), "crashed".to_owned());
        let asks = |size, digits| stamina.patience(facts(size, digits), Duration::ZERO).is_some();
        assert_eq!(
            [asks(29, 18), asks(30, 9), asks(99, 8), asks(100, 1)],
            [true, false, true, false]
        );
    }
}
