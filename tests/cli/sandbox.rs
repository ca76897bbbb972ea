//! An empty folder to run the binary in, with a cache and a temporary folder of its own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_paintfuzz");

/// No test waits longer for anything, even on a machine that is busy with all the others.
const DEADLINE: Duration = Duration::from_secs(300);

pub struct Sandbox(TempDir);

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox
    }

    /// Holds the files of one of the example problems.
    pub fn with_example(problem: &str) -> Self {
        let (sandbox, folder) = (Self::new(), format!("examples/{problem}"));
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(&folder)).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            sandbox.copy(&format!("{folder}/{name}"), &name);
        }
        sandbox
    }

    /// Holds `tests/programs/oddity.cpp` as `sol.cpp`, if that can be compiled.
    pub fn with_oddity() -> Option<Self> {
        (!lacks("g++"))
            .then(Self::new)
            .inspect(|sandbox| sandbox.copy("tests/programs/oddity.cpp", "sol.cpp"))
    }

    /// Holds these Python programs, if they can be run.
    pub fn with_scripts(scripts: &[(&str, &str)]) -> Option<Self> {
        let sandbox = (!lacks("python3")).then(Self::new)?;
        scripts.iter().for_each(|(name, text)| sandbox.write(name, text));
        Some(sandbox)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a file of the repository in, under `name`.
    pub fn copy(&self, source: &str, name: &str) {
        self.write(name, fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(source)).unwrap());
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.0)
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env("TMPDIR", self.path("tmp"));
        command.env("ODDITY_LOG", self.path("log")).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts the binary with the words of `line`, split as a shell would.
    pub fn start(&self, line: &str) -> Child {
        self.command(BINARY).args(shlex::split(line).unwrap()).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    pub fn feed(&self, line: &str, input: &str) -> Ran {
        let mut child = self.start(line);
        // It may end without reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Ran::from(child)
    }

    pub fn shell(&self, script: &str) -> Ran {
        Ran::from(self.command("sh").args(["-c", script, BINARY]).spawn().unwrap())
    }
}

/// Waits for `child`, and kills it at the deadline.
pub fn output_of(child: Child) -> Output {
    let pid = Pid::from_child(&child);
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait_with_output()));
    let Ok(output) = receiver.recv_timeout(DEADLINE) else {
        let _ = kill_process(pid, Signal::KILL);
        panic!("a process has not ended, or holds its output open, after {DEADLINE:?}");
    };
    output.unwrap()
}

impl From<Child> for Ran {
    fn from(child: Child) -> Self {
        let output = output_of(child);
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that `text` is on standard output.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no `{text}` in:\n{}\nbeside:\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Asserts that `text` is on standard error.
    #[track_caller]
    pub fn notes(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "no `{text}` in:\n{}\nbeside:\n{}",
            self.stderr,
            self.stdout
        );
        self
    }

    pub fn report(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// A text field of the report's first failure.
    pub fn failure(&self, field: &str) -> String {
        self.report()["failures"][0][field].as_str().unwrap().to_owned()
    }
}

/// Whether `tool` is missing, in which case the test says so and ends. In CI it fails instead.
pub fn lacks(tool: &str) -> bool {
    let is_missing = which::which(tool).is_err();
    if is_missing {
        assert!(
            std::env::var_os("CI").is_none(),
            "`{tool}` is not installed, and CI must run every test"
        );
        skip(&format!("`{tool}` is not installed"));
    }
    is_missing
}

/// Says why a test ends early, past the harness that hides a passing test's output.
pub fn skip(reason: &str) {
    std::io::stderr().write_all(format!("skipping a test: {reason}\n").as_bytes()).unwrap();
}

pub fn wait_until(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < DEADLINE, "the condition never came true");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}
