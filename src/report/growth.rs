//! How a program's time grows with the size of its input.

use super::schema::ProblemRun;
use crate::engine::search::tally::Timing;

/// Below this much on top of its start, a time is mostly noise.
const NOTICEABLE_MICROSECONDS: u64 = 2000;

/// Sizes closer than this factor give a slope that is mostly noise.
const LEAST_RATIO: usize = 4;

/// A line goes through any two points, such as two that a busy machine made.
const LEAST_POINTS: usize = 3;

/// Such as `time grows about as size², from 9 ms at size 3000 to 900 ms at size 30000`.
pub fn growth(run: &ProblemRun) -> Option<String> {
    let timings = &run.tally.microseconds_by_size;
    let limit = run.microsecond_limit?;
    let start = timings.iter().map(|timing| timing.microseconds).min()?;
    let work = |timing: &Timing| timing.microseconds - start;
    // A run that was cut off shows only a part of its time.
    let is_noticeable = |timing: &&Timing| work(timing) >= NOTICEABLE_MICROSECONDS.max(2 * start);
    if timings.iter().filter(is_noticeable).count() < LEAST_POINTS {
        return None;
    }
    let slowest = |within: usize, below: u64| {
        let smaller =
            timings.iter().filter(|timing| timing.size <= within && timing.microseconds < below);
        smaller.max_by_key(|timing| timing.microseconds).filter(is_noticeable)
    };
    let pair = |below: u64| {
        let high = slowest(usize::MAX, below)?;
        Some((slowest(high.size / LEAST_RATIO, below)?, high))
    };
    let slope = |(low, high): (&Timing, &Timing)| {
        (work(high) as f64 / work(low) as f64).ln() / (high.size as f64 / low.size as f64).ln()
    };
    let (low, high) = [pair(limit), pair(u64::MAX)]
        .into_iter()
        .flatten()
        .max_by(|a, b| slope(*a).total_cmp(&slope(*b)))?;
    let law = match slope((low, high)) {
        ..0.7 => return None,
        ..1.3 => "size".to_owned(),
        1.75..2.3 => "size²".to_owned(),
        2.7..3.3 => "size³".to_owned(),
        slope => format!("size^{slope:.1}"),
    };
    let at = |timing: &Timing| format!("{} ms at size {}", timing.microseconds / 1000, timing.size);
    let how = if high.microseconds < limit { "about" } else { "at least" };
    Some(format!("time grows {how} as {law}, from {} to {}", at(low), at(high)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::search::tally::Tally;

    #[test]
    fn the_exponent_is_that_of_the_work_beyond_the_start() {
        let law = |work: fn(u64) -> u64| {
            let timing = |size: u64| Timing { size: size as usize, microseconds: 700 + work(size) };
            let microseconds_by_size = [1, 100, 5000, 10_000, 50_000].map(timing).to_vec();
            growth(&ProblemRun {
                tally: Tally { microseconds_by_size, ..Tally::default() },
                microsecond_limit: Some(9_000_000),
                ..Default::default()
            })
        };
        let quadratic =
            "time grows about as size², from 100 ms at size 10000 to 2500 ms at size 50000";
        assert_eq!(law(|size| size * size / 1000).unwrap(), quadratic);
        assert!(law(|size| size).unwrap().contains("as size, "));
        assert_eq!(law(|_| 5), None);
        assert_eq!(law(|size| if size < 10_000 { 0 } else { size }), None);
    }
}
