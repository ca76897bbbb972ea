//! Runs one program on input after input.
//!
//! Standard input and output are files, as at most judges. So no amount of either can
//! deadlock, and a solution may read as little as it likes, seek, or map its input.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use tempfile::TempDir;

#[cfg(target_os = "linux")]
use super::affinity::Pairing;
use super::outcome::{Outcome, Usage};
use super::server::Server;
use super::watch::Watch;
use super::{Limits, ProcessError, Program, Runtime, launcher, sanitizer, tree, while_trying};

/// How often a running solution is looked at. Most runs end long before the first look.
const TICK: Duration = Duration::from_millis(25);

/// How each run comes into being.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The ordinary build is executed, as a judge would.
    Plain,
    /// The fork server forks, if the program has one.
    Forked,
}

/// It must be dropped by the thread that made it, with whose end its processes die.
pub struct Runner<'a> {
    // Fields are dropped in order: the processes end before their folder is removed.
    #[cfg(target_os = "linux")]
    pairing: Option<Pairing>,
    server: Server,
    scratch: TempDir,
    program: &'a Program,
    limits: Limits,
    start: Start,
    stdin: File,
    stdout: File,
    output: Vec<u8>,
    stderr: Vec<u8>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, limits: Limits, start: Start) -> Result<Self, ProcessError> {
        let set_up = || {
            let scratch = tempfile::Builder::new().prefix("paintfuzz-").tempdir()?;
            let (stdin, stdout) = (anonymous_file()?, anonymous_file()?);
            let mut command = server_command(program, limits, start)?;
            command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?);
            command.current_dir(&scratch).env("TMPDIR", scratch.path());
            let server = Server::start(command, program.allowance(limits))?;
            Ok(Self {
                #[cfg(target_os = "linux")]
                pairing: (start == Start::Forked).then(|| Pairing::new(server.pid())).flatten(),
                server,
                scratch,
                program,
                limits,
                start,
                stdin,
                stdout,
                output: Vec::new(),
                stderr: Vec::new(),
            })
        };
        set_up().map_err(while_trying::<io::Error>(
            "set up a scratch folder and a process for the solution",
        ))
    }

    /// Runs the program on `input`, unless `cancelled` comes true first.
    pub fn run(
        &mut self,
        input: &[u8],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Outcome, ProcessError> {
        match self.try_run(input, cancelled) {
            Ok(outcome) => outcome.ok_or(ProcessError::Cancelled),
            // A solution can break the server that is linked into it, by a global named `fork`.
            Err(_) if self.start == Start::Forked => {
                #[cfg(target_os = "linux")]
                drop(self.pairing.take());
                *self = Self::new(self.program, self.limits, Start::Plain)?;
                self.run(input, cancelled)
            }
            Err(error) => {
                Err(while_trying(format!("run {}", self.program.command[0].display()))(error))
            }
        }
    }

    /// What the last run printed.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// The end of the last run's standard error.
    pub fn stderr(&self) -> &[u8] {
        &self.stderr
    }

    fn try_run(
        &mut self,
        input: &[u8],
        cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Option<Outcome>> {
        self.stdin.write_all_at(input, 0)?;
        self.stdin.set_len(input.len() as u64)?;
        self.stdin.rewind()?;
        self.stdout.set_len(0)?;
        self.stdout.rewind()?;
        self.stderr.clear();

        let limits = self.program.allowance(self.limits);
        #[cfg(target_os = "linux")]
        self.pairing.iter_mut().for_each(Pairing::before_run);
        self.server.request_run()?;
        let (mut watch, mut last_look) = (Watch::default(), Instant::now());
        let (mut stopped, mut abandoned) = (false, false);
        let reply = loop {
            if let Some(reply) = self.server.poll(TICK, &mut self.stderr)? {
                break reply;
            }
            if last_look.elapsed() >= TICK {
                let elapsed = std::mem::replace(&mut last_look, Instant::now()).elapsed();
                watch.observe(&tree::descendants(self.server.pid()), elapsed);
                // Python and Java ignore the signal for a full file, and may print on.
                stopped |= watch.must_stop(limits) || self.output_bytes()? > limits.output;
                abandoned |= cancelled();
                if stopped || abandoned {
                    tree::kill_descendants(self.server.pid());
                }
            }
        };
        if reply.status < 0 {
            return Err(io::Error::from_raw_os_error(-reply.status as i32));
        }
        if reply.has_strays {
            tree::kill_descendants(self.server.pid());
        }
        // What it wrote last may have come after the poll that brought the reply.
        self.server.poll(Duration::ZERO, &mut self.stderr)?;
        empty(self.scratch.path())?;

        let output_bytes = self.output_bytes()?;
        self.output.resize(output_bytes.min(limits.output) as usize, 0);
        self.stdout.read_exact_at(&mut self.output, 0)?;
        let cpu = Duration::from_micros(reply.cpu_microseconds as u64);
        Ok((!abandoned).then(|| Outcome {
            usage: watch.usage.max(Usage { cpu, memory: reply.peak_bytes as u64 }),
            limits,
            status: ExitStatus::from_raw(reply.status as i32),
            stopped,
            overslept: watch.overslept(limits),
            output_bytes,
            heap_exhausted: self.program.runtime == Runtime::Jvm
                && memchr::memmem::find(&self.stderr, b"java.lang.OutOfMemoryError").is_some(),
        }))
    }

    fn output_bytes(&self) -> io::Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }
}

fn server_command(program: &Program, limits: Limits, start: Start) -> io::Result<Command> {
    let mut command = match &program.fork_server {
        Some(server) if start == Start::Forked => Command::new(server),
        _ => {
            let mut command = Command::new(own_executable()?);
            command.arg(launcher::ARGUMENT).arg(&program.command[0]);
            if program.runtime == Runtime::Jvm {
                // Java sizes its own heap and stack, and refuses stacks over 1 GiB.
                let kib = (limits.memory >> 10).max(8 << 10);
                command.args([format!("-Xmx{kib}k"), format!("-Xss{}k", kib.min(1 << 20))]);
            }
            command.args(&program.command[1..]);
            command
        }
    };
    if program.runtime == Runtime::Sanitizers {
        command.envs(sanitizer::ENVIRONMENT);
    }
    // A judge sets neither, and a backtrace would push the panic's message out of sight.
    command.env_remove("RUST_BACKTRACE").env_remove("RUSTC_BOOTSTRAP");
    Ok(command)
}

fn own_executable() -> io::Result<PathBuf> {
    // This link holds even if the file is replaced during a long run.
    let link = Path::new("/proc/self/exe");
    if link.exists() { Ok(link.to_owned()) } else { std::env::current_exe() }
}

/// A file without a name, so that nothing is left of it however the harness ends.
fn anonymous_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(memory) = rustix::fs::memfd_create("paintfuzz", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(memory.into());
    }
    tempfile::tempfile()
}

/// Removes what a run left in `folder`, so that the next one cannot depend on it.
fn empty(folder: &Path) -> io::Result<()> {
    fs::read_dir(folder)?.try_for_each(|entry| {
        let entry = entry?;
        let remove = if entry.file_type()?.is_dir() { fs::remove_dir_all } else { fs::remove_file };
        remove(entry.path())
    })
}
