//! Telling from two small inputs of one shape how long a large one will take.

use std::time::Duration;

use crate::engine::tracer::Workload;

/// Each size that is measured is this many times the one before.
pub const STEP: usize = 4;

/// Growth is taken for cubic at most. Anything steeper soon shows without a forecast.
const STEEPEST: f64 = (STEP * STEP * STEP) as f64;

/// Below this, a time is mostly noise.
const NOTICEABLE: Duration = Duration::from_millis(2);

/// Two runs, the `larger` at `size`, and how many more steps it is to the full size.
pub struct Growth<'a> {
    /// `None` if there is only one size.
    pub smaller: Option<&'a Workload>,
    pub larger: &'a Workload,
    pub size: usize,
    pub steps_left: usize,
}

impl Growth<'_> {
    /// The visits at the full size. Each block grows at its own rate, so that a quadratic loop
    /// shows beside a sieve that costs a thousand times more.
    pub fn visits(&self) -> f64 {
        let Some(trace) = &self.larger.trace else { return 0.0 };
        let smaller = self.smaller.and_then(|smaller| smaller.trace.as_ref());
        // What runs less than once for each item varies by chance, and is taken for linear.
        let items = self.size as f64;
        let forecasts = trace.visits.iter().map(|visits| {
            let before = smaller.map_or(visits.count, |trace| trace.count_of(visits.block));
            let rate = (visits.count as f64 + items) / (before as f64 + items / STEP as f64);
            self.extended(visits.count as f64, rate)
        });
        forecasts.sum()
    }

    /// The seconds at the full size, by the clock. Only that sees the work within a library.
    pub fn seconds(&self) -> f64 {
        let larger = self.larger.cpu;
        if larger < NOTICEABLE {
            return 0.0;
        }
        let smaller =
            self.smaller.map_or(larger, |smaller| smaller.cpu.max(larger / (STEP * STEP) as u32));
        self.extended(larger.as_secs_f64(), larger.div_duration_f64(smaller))
    }

    fn extended(&self, amount: f64, rate: f64) -> f64 {
        amount * rate.clamp(1.0, STEEPEST).powi(self.steps_left as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::{Trace, Visits};

    #[test]
    fn a_quadratic_loop_shows_at_size_200_beside_a_large_constant() {
        let run = |n: u64, inner: u64| {
            let counts = [10_000_000, n, inner].into_iter().zip(0..);
            let visits = counts.map(|(count, block)| Visits { block, count }).collect();
            Workload { trace: Some(Trace { visits, near_misses: Vec::new() }), cpu: Duration::ZERO }
        };
        let forecast = |inner: fn(u64) -> u64| {
            let [smaller, larger] = [50, 200].map(|n| run(n, inner(n)));
            Growth { smaller: Some(&smaller), larger: &larger, size: 200, steps_left: 5 }.visits()
        };
        let n = 200.0 * 1024.0;
        assert!((forecast(|n| 3 * n) / (1e7 + 4.0 * n) - 1.0).abs() < 0.01);
        assert!((0.8..=1.0).contains(&(forecast(|n| n * n / 2) / (n * n / 2.0))));
    }
}
