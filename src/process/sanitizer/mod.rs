//! The checked build: C and C++ under the sanitizers, and Rust with its overflow checks.

mod finding;

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{Code, Limits, NamedFiles, ProcessError, Program, Purpose, Run, Runner, Toolchain};
use crate::basics::stop::Stop;
pub use finding::{Finding, Harm};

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

/// What a checked build reports and goes on from, since it leaves memory alone. Right programs
/// do these on purpose, or to no effect.
pub const RECOVER: &str = "-fsanitize-recover=signed-integer-overflow,shift,alignment,vla-bound,\
                           bool,enum,nonnull-attribute,pointer-overflow,builtin";

/// Gives a variable that is never set a value that it would not have by luck. Older compilers
/// lack it.
pub const FILL_LOCALS: &str = "-ftrivial-auto-var-init=pattern";

/// With these, unset memory holds zeros instead.
const ZERO_LOCALS: &str = "-ftrivial-auto-var-init=zero";
pub const ZERO_HEAP: &str = ":malloc_fill_byte=0";

/// No judge minds a leak or a mismatched `delete`. A failed assertion aborts or traps, and
/// handling that gives its stack.
pub const ASAN_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
                                handle_abort=1:handle_sigill=1:handle_sigtrap=1:color=never:\
                                max_malloc_fill_size=1073741824";
pub const UBSAN_OPTIONS: &str = "print_stacktrace=1:color=never";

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

/// A program's checked build. It is made in the background, so that no verdict waits for it;
/// dropping it abandons that.
pub struct Sanitized {
    source: PathBuf,
    toolchain: Toolchain,
    files: Option<NamedFiles>,
    abandon: Stop,
    building: Mutex<Option<JoinHandle<Result<Program, ProcessError>>>>,
    built: OnceLock<Result<Program, String>>,
    /// Why it cannot run on this machine, once that has been found.
    obstacle: OnceLock<String>,
    /// Made only when an output is suspected of coming from unset memory.
    zeroed: OnceLock<Option<Program>>,
}

impl Sanitized {
    /// `None` for a language that has no such build.
    pub fn start(code: &Code, toolchain: &Toolchain, files: Option<NamedFiles>) -> Option<Self> {
        let source = code.checkable_source()?.to_owned();
        let abandon = Stop::default();
        let build = {
            let code = code.clone();
            let toolchain = toolchain.clone();
            let named_files = files.clone();
            let stop = abandon.clone();
            move || {
                // The verdict comes first.
                super::os::lower_priority();
                let program = code.prepare(&toolchain, Purpose::Diagnosis, &stop)?;
                Ok(Program { named_files, ..program })
            }
        };
        Some(Self {
            source,
            toolchain: toolchain.clone(),
            files,
            abandon,
            building: Mutex::new(Some(thread::Builder::new().spawn(build).ok()?)),
            built: OnceLock::new(),
            obstacle: OnceLock::new(),
            zeroed: OnceLock::new(),
        })
    }

    /// Whether it finds more than overflows.
    pub fn checks_memory(&self) -> bool {
        Code::File(self.source.clone()).sanitizable_source().is_some()
    }

    /// Whether [`Self::program`] would have to wait.
    pub fn is_building(&self) -> bool {
        self.building.lock().is_ok_and(|it| it.as_ref().is_some_and(|it| !it.is_finished()))
    }

    /// The build, or why there is none.
    pub fn program(&self, stop: &Stop) -> Result<&Program, &str> {
        match self.obstacle.get() {
            Some(cause) => Err(cause),
            None => {
                self.built.get_or_init(|| self.await_build(stop)).as_ref().map_err(String::as_str)
            }
        }
    }

    pub fn give_up(&self, cause: String) {
        self.obstacle.get_or_init(|| cause);
    }

    /// Why there is no build, if that has been found.
    pub fn trouble(&self) -> Option<&str> {
        if self.abandon.is_requested() {
            return None;
        }
        self.obstacle.get().or(self.built.get()?.as_ref().err()).map(String::as_str)
    }

    /// The same build, but that its unset memory holds zeros.
    pub fn zeroed(&self, stop: &Stop) -> Option<&Program> {
        let build = || {
            let code = Code::File(self.source.clone());

            let mut toolchain = Toolchain { skips_header: true, ..self.toolchain.clone() };
            toolchain.flags.push(ZERO_LOCALS.to_owned());
            let program = code.prepare(&toolchain, Purpose::Diagnosis, stop).ok()?;
            Some(Program { named_files: self.files.clone(), zeroes_heap: true, ..program })
        };
        if self.checks_memory() { self.zeroed.get_or_init(build).as_ref() } else { None }
    }

    /// What the checks objected to, in a run that wrote `stderr`.
    pub fn findings(&self, stderr: &[u8]) -> Vec<Finding> {
        finding::all_in(stderr, &self.source)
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
        let program = match self.program(stop) {
            _ if stop.is_requested() => return Diagnosis::Unclear,
            Ok(program) => program,
            Err(cause) => return Diagnosis::Unavailable(cause.to_owned()),
        };
        let mut runner = Runner::new(program, limits);
        let cancelled = || stop.is_requested();
        let Ok(outcome) =
            runner.run(Run { cutoff: Some(patience), ..Run::plain(input, &cancelled) })
        else {
            return Diagnosis::Unclear;
        };
        let finding = self.findings(runner.stderr()).into_iter().find(|it| it.line > 0);
        if outcome.fault().is_none() {
            return finding
                .map_or_else(|| Diagnosis::Clean(runner.output().to_vec()), Diagnosis::Found);
        }
        match runner.clear_the_machine(&outcome) {
            Err(trouble) => Diagnosis::Unavailable(trouble.to_string()),
            Ok(()) => finding.map_or(Diagnosis::Unclear, Diagnosis::Found),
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
