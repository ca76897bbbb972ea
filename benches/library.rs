//! Parsing, solving, checking and generating, in cells a second at a small and at the full size.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use paintfuzz::Solver;

/// Both problems have the same functions, but share no public trait.
macro_rules! benches {
    ($problem:ident, $family:literal, $sizes:expr) => {
        fn $problem(criterion: &mut Criterion) {
            use paintfuzz::$problem::{check, generate, parse, print, solve};
            let mut group = criterion.benchmark_group(stringify!($problem));
            group.warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
            for size in $sizes {
                let id = format!("{}-{size}-1", $family);
                let grid = generate(&id).expect("the id is valid");
                let text = print(&grid);
                let output = solve(&grid, Solver::Fast).expect("any size is taken").to_string();
                let named = |name: &str| BenchmarkId::new(name, size);
                group.throughput(Throughput::Elements(size * size));
                group.bench_function(named("generate"), |b| b.iter(|| generate(&id)));
                group.bench_function(named("parse"), |b| b.iter(|| parse(&text)));
                group.bench_function(named("solve"), |b| b.iter(|| solve(&grid, Solver::Fast)));
                group
                    .bench_function(named("check"), |b| b.iter(|| check(&grid, output.as_bytes())));
            }
            group.finish();
        }
    };
}

benches!(floors, "both-segments", [200, 500]);
benches!(bojanje, "shuffled-staircase", [200, 2000]);

criterion_group!(library, floors, bojanje);
criterion_main!(library);
