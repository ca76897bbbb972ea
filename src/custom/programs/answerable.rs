//! Learning which inputs a reference can answer.
//!
//! A brute force may take a day at n = 40, or have arrays of 20. Each input on which it times out
//! or crashes marks a limit, and inputs that are at least as large are not put to it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::format::Facts;

/// The least that the reference is given. More wastes more on finding a limit; less puts the limit
/// at smaller inputs.
const LEAST_PATIENCE: Duration = Duration::from_millis(250);

/// On top of that, this many times what the solution took. A reference that is itself an
/// efficient solution seldom needs more.
const PATIENCE_PER_SOLUTION: u32 = 4;

/// Patience grows to the run's age divided by this, so a longer run compares larger inputs.
const AGE_PER_PATIENCE: u32 = 8;

/// Time-outs may take the run's age divided by this.
const AGE_PER_WASTE: u32 = 4;

#[derive(Default)]
pub struct AnswerableSizes(Mutex<SizeHistory>);

/// How long the reference is waited for.
#[derive(Clone, Copy)]
pub struct Waiting {
    /// The most that it is ever given.
    pub limit: Duration,
    /// Whether it is always given that much.
    pub is_patient: bool,
}

#[derive(Default)]
struct SizeHistory {
    /// When the first answer came, and how long it took.
    first: Option<(Instant, Duration)>,
    /// The answered inputs that no other answered one is larger than.
    answered: Vec<Facts>,
    limits: Vec<SizeLimit>,
    wasted: Duration,
}

struct SizeLimit {
    facts: Facts,
    cause: LimitCause,
}

enum LimitCause {
    /// With the patience, apart from that for the solution's time, that did not suffice.
    Slow(Duration),
    /// The rest of a sentence about the reference.
    Broken(String),
}

impl SizeHistory {
    fn base_patience(&self, waiting: Waiting) -> Duration {
        match self.first {
            Some((since, took)) if !waiting.is_patient => LEAST_PATIENCE
                .max(2 * took)
                .max(since.elapsed() / AGE_PER_PATIENCE)
                .min(waiting.limit),
            _ => waiting.limit,
        }
    }
}

impl AnswerableSizes {
    fn record(&self) -> MutexGuard<'_, SizeHistory> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How long to wait for an answer to an input that took the `solution` so long, if it is
    /// worth asking.
    pub fn worth_waiting(
        &self,
        waiting: Waiting,
        facts: Facts,
        solution: Duration,
    ) -> Option<Duration> {
        let record = self.record();
        let Some((since, _)) = record.first else { return Some(waiting.limit) };
        let base = record.base_patience(waiting);
        let limits = || record.limits.iter().filter(|limit| limit.facts.is_within(facts));
        let is_known = record.answered.iter().any(|&answered| facts.is_within(answered));
        // It may be slow on only some inputs of a size, and it may do with twice the time.
        let stands = |limit: &SizeLimit| match limit.cause {
            LimitCause::Slow(given) => !is_known && base < 2 * given,
            LimitCause::Broken(_) => true,
        };
        let is_risky = !is_known || limits().next().is_some();
        let can_risk = waiting.is_patient || record.wasted <= since.elapsed() / AGE_PER_WASTE;
        let patience = (base + PATIENCE_PER_SOLUTION * solution).min(waiting.limit);
        (!limits().any(stands) && (can_risk || !is_risky)).then_some(patience)
    }

    pub fn note_answer(&self, facts: Facts, took: Duration) {
        let mut record = self.record();
        record.first.get_or_insert((Instant::now(), took));
        if !record.answered.iter().any(|&answered| facts.is_within(answered)) {
            record.answered.retain(|answered| !answered.is_within(facts));
            record.answered.push(facts);
        }
    }

    pub fn note_time_out(&self, waiting: Waiting, facts: Facts, took: Duration) {
        let mut record = self.record();
        let cause = LimitCause::Slow(record.base_patience(waiting));
        record.wasted += took;
        record.limits.push(SizeLimit { facts, cause });
    }

    pub fn note_fault(&self, facts: Facts, what: String) {
        self.record().limits.push(SizeLimit { facts, cause: LimitCause::Broken(what) });
    }

    /// The smallest input on which the reference broke, and what it did.
    pub fn first_fault(&self) -> Option<(Facts, String)> {
        let record = self.record();
        let faults = record.limits.iter().filter_map(|limit| match &limit.cause {
            LimitCause::Broken(what) => Some((limit.facts, what.clone())),
            LimitCause::Slow(_) => None,
        });
        faults.min_by_key(|(facts, _)| (facts.size, facts.digits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_stops_only_what_is_at_least_as_large_in_every_way() {
        let facts = |size, digits| Facts { size, digits };
        let sizes = AnswerableSizes::default();
        let waiting = Waiting { limit: Duration::from_secs(4), is_patient: true };
        sizes.note_answer(facts(10, 9), Duration::ZERO);
        sizes.note_time_out(waiting, facts(30, 9), Duration::from_secs(4));
        sizes.note_fault(facts(100, 1), "crashed".to_owned());
        let asks = |size, digits| {
            sizes.worth_waiting(waiting, facts(size, digits), Duration::ZERO).is_some()
        };
        assert_eq!(
            [asks(29, 18), asks(30, 9), asks(99, 8), asks(100, 1)],
            [true, false, true, false]
        );
    }
}
