//! Building under the sanitizers, and reading their reports.

use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Limits, Runner, Solution, Start, Toolchain};
use crate::basics::stop::Stop;
use crate::basics::text::printable;

pub const FLAGS: [&str; 7] = [
    "-O1",
    "-g",
    "-fno-omit-frame-pointer",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
];

/// No judge minds a leak or a mismatched `delete`. A failed assertion aborts, and handling
/// that gives its stack.
pub const ENVIRONMENT: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:color=never"),
    ("UBSAN_OPTIONS", "print_stacktrace=1:color=never"),
];

/// What a sanitizer caught, and where in the solution's source.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub what: String,
    pub file: String,
    pub line: usize,
    pub code: String,
}

/// Runs a C or C++ solution on `input` once under the sanitizers. This only adds to a failure
/// that is already known, so whatever goes wrong on the way just means no finding.
pub fn diagnose(
    solution: &Solution,
    toolchain: &Toolchain,
    limits: Limits,
    input: &[u8],
    stop: &Stop,
) -> Option<Finding> {
    const PATIENCE: Duration = Duration::from_secs(4);
    let source = solution.sanitizable_source()?;
    let program =
        solution.prepare(&Toolchain { sanitize: true, ..toolchain.clone() }, stop).ok()?;
    let mut runner = Runner::new(&program, limits, Start::Plain).ok()?;
    let started = Instant::now();
    runner.run(input, &|| stop.is_requested() || started.elapsed() > PATIENCE).ok()?;
    Finding::parse(runner.stderr(), source)
}

impl Finding {
    /// The first finding in `stderr` whose stack passes through `source`.
    fn parse(stderr: &[u8], source: &Path) -> Option<Self> {
        const HEADLINES: [&str; 3] = ["runtime error: ", "Assertion ", "ERROR: AddressSanitizer: "];
        let stderr = String::from_utf8_lossy(stderr);
        let (start, headline) =
            HEADLINES.iter().filter_map(|&h| Some((stderr.find(h)?, h))).min()?;
        let what = stderr[start..].lines().next()?;
        let what = if headline == HEADLINES[1] { what } else { &what[headline.len()..] };
        let what = what.split(" on address ").next()?.split(" on unknown address ").next()?;

        let file = source.file_name()?.to_string_lossy();
        let report = &stderr[stderr[..start].rfind('\n').unwrap_or(0)..];
        let line: usize = report
            .split(&format!("/{file}:"))
            .skip(1)
            .find_map(|place| place.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())?;
        let text = std::fs::read(source).ok()?;
        let code = text.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?)?.trim_ascii();
        Some(Self { what: printable(what), file: printable(&*file), line, code: printable(code) })
    }
}
