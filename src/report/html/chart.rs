//! A program's time against the size of its input, in the coordinates of the page's SVG.

use crate::engine::search::tally::Timing;
use crate::report::schema::ProblemRun;

// The plot's edges within the 640 by 240 view box of `page.html`.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 620.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = 200.0;

/// Nothing starts faster, so the logarithmic time axis begins here.
const FLOOR_MICROSECONDS: u64 = 100;

pub struct Chart {
    pub dots: Vec<Dot>,
    pub sizes: Vec<Tick>,
    pub times: Vec<Tick>,
    pub limit: Tick,
}

pub struct Dot {
    pub x: i32,
    pub y: i32,
    pub label: String,
}

pub struct Tick {
    pub at: i32,
    pub label: String,
}

impl Chart {
    /// Both axes are logarithmic, so that a solution's exponent shows as a slope.
    pub fn new(run: &ProblemRun) -> Option<Self> {
        let limit = run.microsecond_limit?;
        let timings = &run.tally.microseconds_by_size;
        let ceiling =
            timings.iter().map(|timing| timing.microseconds).max()?.max(limit).saturating_mul(2);
        let along = |value: u64, low: u64, high: u64| {
            (value.max(low) as f64 / low as f64).ln() / (high as f64 / low as f64).ln()
        };
        let widest = run.size_limit().unwrap_or(0).max(run.tally.largest_size).max(2);
        let x = |size: usize| (LEFT + (RIGHT - LEFT) * along(size as u64, 1, widest as u64)) as i32;
        let y =
            |time: u64| (BOTTOM - (BOTTOM - TOP) * along(time, FLOOR_MICROSECONDS, ceiling)) as i32;

        let dot = |&Timing { size, microseconds }| Dot {
            x: x(size),
            y: y(microseconds),
            label: format!("size {size}: {}", duration(microseconds)),
        };
        let powers = std::iter::successors(Some(1_usize), |size| size.checked_mul(10));
        let sizes = powers.take_while(|&size| size <= widest / 3).chain([widest]);
        let times = std::iter::successors(Some(FLOOR_MICROSECONDS), |time| time.checked_mul(10));
        let time_tick = |time| Tick { at: y(time), label: duration(time) };
        Some(Self {
            dots: timings.iter().map(dot).collect(),
            sizes: sizes.map(|size| Tick { at: x(size), label: size.to_string() }).collect(),
            times: times.take_while(|&time| time <= ceiling).map(time_tick).collect(),
            limit: time_tick(limit),
        })
    }
}

fn duration(microseconds: u64) -> String {
    match microseconds {
        ..1_000_000 => format!("{} ms", microseconds as f64 / 1e3),
        _ => format!("{} s", microseconds as f64 / 1e6),
    }
}
