//! Running a compiler so that it can be interrupted and leaves nothing behind.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::basics::stop::Stop;
use crate::basics::text::printable;
use crate::process::{ProcessError, while_trying};

const TIME_LIMIT: Duration = Duration::from_secs(120);

/// Of a flood of errors, the first ones matter.
const SHOWN_BYTES: usize = 16 << 10;

/// A compiler or an interpreter.
pub struct Tool<'a> {
    pub path: PathBuf,
    /// The file that it works for, as the user named it.
    file: &'a Path,
    stop: &'a Stop,
}

impl<'a> Tool<'a> {
    pub fn find(name: &OsStr, file: &'a Path, stop: &'a Stop) -> Result<Self, ProcessError> {
        let path = which::which(name).map_err(|_| {
            let (file, name) = (file.display(), name.display());
            ProcessError::Unusable(format!(
                "{file} needs `{name}`, which was not found; --compiler names another"
            ))
        })?;
        Ok(Self { path, file, stop })
    }

    /// The tool called `name` that is installed beside this one, or else the one on the path.
    pub fn sibling(&self, name: &str) -> Result<Self, ProcessError> {
        let beside = fs::canonicalize(&self.path).map(|path| path.with_file_name(name));
        let beside = beside.ok().filter(|path| path.exists());
        Self::find(beside.as_deref().map_or(name.as_ref(), Path::as_os_str), self.file, self.stop)
    }

    /// Bytes that change when the tool does, be it the real thing or a wrapper.
    pub fn identity(&self, version_flag: &str) -> Result<Vec<u8>, ProcessError> {
        let file = self.path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
        let version =
            self.attempt(|tool| tool.arg(version_flag))?.unwrap_or_else(String::into_bytes);
        Ok([format!("{:?} {file:?}", self.path).into_bytes(), version].concat())
    }

    /// The tool's standard output. Its failure is the solution's compile error.
    pub fn run(
        &self,
        arguments: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<Vec<u8>, ProcessError> {
        self.attempt(arguments)?.map_err(|words| self.refusal(words))
    }

    pub fn refusal(&self, words: String) -> ProcessError {
        ProcessError::Compile { file: self.file.to_owned(), words }
    }

    /// The tool's standard output, or its words if it fails.
    pub fn attempt(
        &self,
        arguments: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<Result<Vec<u8>, String>, ProcessError> {
        let mut command = Command::new(&self.path);
        // `cargo run` in this repository sets it, and it would let nightly Rust through.
        arguments(command.env_remove("RUSTC_BOOTSTRAP"));
        let result =
            self.supervise(command).map_err(while_trying(format!("run {}", self.path.display())));
        if self.stop.is_requested() { Err(ProcessError::Cancelled) } else { result }
    }

    fn supervise(&self, mut command: Command) -> io::Result<Result<Vec<u8>, String>> {
        let folder = tempfile::Builder::new().prefix("paintfuzz-").tempdir()?;
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| folder.path().join(name));
        command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        let mut child = command.env("TMPDIR", folder.path()).process_group(0).spawn()?;
        let started = Instant::now();
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            }
            if self.stop.is_requested() || started.elapsed() > TIME_LIMIT {
                kill_process_group(Pid::from_child(&child), Signal::KILL)?;
                child.wait()?;
                return Ok(Err(format!(
                    "the compiler was stopped after {:.0?}",
                    started.elapsed()
                )));
            }
            thread::sleep(Duration::from_millis(1));
        };
        if status.success() {
            return fs::read(stdout).map(Ok);
        }
        let mut words = fs::read(stderr)?;
        if words.is_empty() {
            words = format!("{} failed: {status}", self.path.display()).into_bytes();
        }
        words.truncate(SHOWN_BYTES);
        Ok(Err(printable(words.trim_ascii_end())))
    }
}
