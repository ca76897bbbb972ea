//! Building under the sanitizers, and reading their reports.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Code, Limits, NamedFiles, ProcessError, Program, Purpose, Run, Runner, Toolchain};
use crate::basics::stop::Stop;
use crate::basics::text::printable;

/// Of libc++'s modes, only this one says what it caught. The others just trap.
pub const FLAGS: [&str; 7] = [
    "-O1",
    "-g1",
    "-fno-omit-frame-pointer",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

/// Gives a variable that is never set a value that it would not have by luck. Older compilers
/// lack it.
pub const FILL_LOCALS: &str = "-ftrivial-auto-var-init=pattern";

/// No judge minds a leak or a mismatched `delete`. A failed assertion aborts or traps, and
/// handling that gives its stack.
pub const ENVIRONMENT: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:color=never",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1:color=never"),
];

/// What a sanitizer caught, and where in the program's source.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub what: String,
    pub file: String,
    pub line: usize,
    pub code: String,
}

/// What one run under the sanitizers showed.
pub enum Diagnosis {
    Found(Finding),
    /// It ended well, with this output.
    Clean(Vec<u8>),
    /// It crashed or was too slow, with nothing to point at.
    Unclear,
    /// The sanitizers do not work here, for this reason.
    Unavailable(String),
}

/// A C or C++ program's build under the sanitizers. It is made in the background, so that it is
/// ready when a failure is; dropping it abandons that.
pub struct Sanitized {
    source: PathBuf,
    abandon: Stop,
    building: Mutex<Option<JoinHandle<Result<Program, ProcessError>>>>,
    built: OnceLock<Result<Program, String>>,
}

impl Sanitized {
    pub fn start(code: &Code, toolchain: &Toolchain, files: Option<NamedFiles>) -> Option<Self> {
        let source = code.sanitizable_source()?.to_owned();
        let abandon = Stop::default();
        let code = code.clone();
        let toolchain = toolchain.clone();
        let stop = abandon.clone();
        let build = move || {
            // The verdict comes first.
            super::os::lower_priority();
            let program = code.prepare(&toolchain, Purpose::Diagnosis, &stop)?;
            Ok(Program { named_files: files, ..program })
        };
        let building = Mutex::new(Some(thread::Builder::new().spawn(build).ok()?));
        Some(Self { source, abandon, building, built: OnceLock::new() })
    }

    /// Runs the program on `input` once, for up to `patience`. This only adds to a failure that is already known, so
    /// nothing that goes wrong on the way is an error.
    pub fn diagnose(
        &self,
        input: &[u8],
        limits: Limits,
        patience: Duration,
        stop: &Stop,
    ) -> Diagnosis {
        let program = match self.built.get_or_init(|| self.await_build(stop)) {
            _ if stop.is_requested() => return Diagnosis::Unclear,
            Ok(program) => program,
            Err(cause) => return Diagnosis::Unavailable(cause.clone()),
        };
        let mut runner = Runner::new(program, limits);
        let cancelled = || stop.is_requested();
        let Ok(outcome) =
            runner.run(Run { cutoff: Some(patience), ..Run::plain(input, &cancelled) })
        else {
            return Diagnosis::Unclear;
        };
        if outcome.fault().is_none() {
            return Diagnosis::Clean(runner.output().to_vec());
        }
        match runner.clear_the_machine(&outcome) {
            Err(trouble) => Diagnosis::Unavailable(trouble.to_string()),
            Ok(()) => Finding::parse(runner.stderr(), &self.source)
                .map_or(Diagnosis::Unclear, Diagnosis::Found),
        }
    }

    fn await_build(&self, stop: &Stop) -> Result<Program, String> {
        let building = self.building.lock().ok().and_then(|mut building| building.take());
        while building.as_ref().is_some_and(|building| !building.is_finished()) {
            if stop.is_requested() {
                self.abandon.request();
            }
            thread::sleep(Duration::from_millis(2));
        }
        let built =
            building.and_then(|building| building.join().ok()).ok_or("the build was lost")?;
        built.map_err(|error| error.to_string().lines().take(2).collect::<Vec<_>>().join(" "))
    }
}

impl Drop for Sanitized {
    fn drop(&mut self) {
        self.abandon.request();
        if let Ok(Some(building)) = self.building.get_mut().map(Option::take) {
            // Waiting lets it remove its files. Its result is of no use now.
            let _ = building.join();
        }
    }
}

impl Finding {
    /// The first finding in `stderr` whose stack passes through `source`.
    fn parse(stderr: &[u8], source: &Path) -> Option<Self> {
        let file = source.file_name()?.to_string_lossy();
        let stderr = String::from_utf8_lossy(stderr);
        let (what, line) = locate(&stderr, &file)?;
        let text = std::fs::read(source).ok()?;
        let code = text.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?)?.trim_ascii();
        Some(Self { what: printable(what), file: printable(&*file), line, code: printable(code) })
    }
}

/// What the first report in `stderr` says, and its first line number in `file`.
fn locate<'a>(stderr: &'a str, file: &str) -> Option<(&'a str, usize)> {
    const LABELS: [&str; 2] = ["runtime error: ", "ERROR: AddressSanitizer: "];
    const FIRST_WORDS: [&str; 2] = ["Assertion ", "assertion "];
    let after_label = LABELS.iter().filter_map(|label| Some(stderr.find(label)? + label.len()));
    let start = after_label.chain(FIRST_WORDS.iter().filter_map(|word| stderr.find(word))).min()?;
    let what = stderr[start..].lines().next()?;
    let what = what.split(" on address ").next()?.split(" on unknown address ").next()?;

    let report = &stderr[stderr[..start].rfind('\n').unwrap_or(0)..];
    let place = format!("{file}:");
    let line = report.match_indices(&place).find_map(|(at, _)| {
        // A frame has the whole path on Linux, and only the name on macOS.
        report[..at]
            .chars()
            .next_back()
            .is_none_or(|before| "/ \n".contains(before))
            .then_some(())?;
        report[at + place.len()..].split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    })?;
    Some((what, line))
}

#[cfg(test)]
mod tests {
    use super::locate;

    #[test]
    fn libcxx_reports_and_frames_without_a_path_are_read() {
        let assertion = "vector:1411: assertion __n < size() failed: out of bounds\n\
                         ==7==ERROR: AddressSanitizer: ABRT on unknown address 0x0\n\
                         #1 0x10 in f mysol.cpp:3\n#2 0x20 in main sol.cpp:12\n";
        assert_eq!(
            locate(assertion, "sol.cpp"),
            Some(("assertion __n < size() failed: out of bounds", 12))
        );
        let trap =
            "==7==ERROR: AddressSanitizer: ILL on unknown address 0x1\n#0 in main /a/sol.cpp:5:9";
        assert_eq!(locate(trap, "sol.cpp"), Some(("ILL", 5)));
    }
}
