//! The harness's end of `servers/rewinder.h`, which runs a program many times in one process.
//!
//! Both sides send batches: a length in bytes, and then entries. An entry is some 64-bit words and
//! two texts, filled up to a whole word.
//!
//! | Entry | Words | Texts |
//! |---|---|---|
//! | Order | The lengths of its texts | The input; the arguments, each ended by a NUL |
//! | Result | The exit code, or -1 if the run was declined; CPU microseconds; peak bytes; the lengths of its texts | Standard output; standard error |

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use super::launch::Service;
use super::runner::Run;
use super::scratch::Scratch;
use super::server::Server;
use crate::process::{Limits, Program, Usage};

/// Beside a larger input, a fork costs little, and shows the run's memory as it really is.
const MAX_INPUT_BYTES: usize = 32 << 10;

/// A longer batch saves little more, and keeps an interrupt waiting.
const MAX_BATCH: usize = 64;

/// A rewinder takes as long to start as this many forks, so a program gets those first.
const FIRST_PAUSE: u32 = 12;
const LONGEST_PAUSE: u32 = 2048;

/// It declines a long run by itself, so one that takes this long over a batch is broken.
const PATIENCE: Duration = Duration::from_secs(10);

/// The first runs are compared with forks often, and the later ones once in this many.
const COMPARED_EVERY: u64 = 2048;

const WORD: usize = 8;

/// A run that ended by itself.
pub struct Rewound {
    pub exit_code: i32,
    pub usage: Usage,
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// A run that was made before it was asked for.
struct Foreseen {
    input: Vec<u8>,
    /// `None` if it was declined.
    result: Option<Rewound>,
}

pub struct Rewinder<'a> {
    program: &'a Program,
    limits: Limits,
    // Fields are dropped in order: the process ends before its folder is removed.
    server: Option<Server>,
    scratch: Option<Scratch>,
    ahead: VecDeque<Foreseen>,
    /// How long a batch may be. It grows while no run is declined, since those cost time.
    width: usize,
    /// How many runs are still to be left to forks, and how many will be after the next decline.
    pause: u32,
    next_pause: u32,
    runs: u64,
    /// A batch, kept for its allocation.
    message: Vec<u8>,
}

impl<'a> Rewinder<'a> {
    pub fn new(program: &'a Program, limits: Limits) -> Self {
        Self {
            program,
            limits,
            server: None,
            scratch: None,
            ahead: VecDeque::new(),
            width: 1,
            pause: FIRST_PAUSE,
            next_pause: 0,
            runs: 0,
            message: Vec::new(),
        }
    }

    /// `None` if the run needs a process of its own.
    pub fn run(&mut self, run: Run<'_>) -> Option<Rewound> {
        if !self.program.can_rewind() || run.input.len() > MAX_INPUT_BYTES {
            return None;
        }
        let place = self.ahead.iter().position(|foreseen| foreseen.input == run.input);
        let result = match place {
            Some(place) if run.arguments.is_empty() => self.ahead.remove(place)?.result,
            _ if self.pause > 0 => {
                self.pause -= 1;
                None
            }
            _ => self.run_all(&[run.input], run).pop()?,
        };
        self.runs += u64::from(result.is_some());
        result
    }

    /// Whether the last run is one of those that are made both ways.
    pub fn is_sampled(&self) -> bool {
        self.runs.is_power_of_two() || self.runs.is_multiple_of(COMPARED_EVERY)
    }

    /// Runs as many of `inputs` in one batch as is wise, and keeps the results for [`Self::run`].
    pub fn run_ahead(&mut self, inputs: &[&[u8]]) {
        self.ahead.clear();
        if !self.program.can_rewind() || self.pause > 0 {
            return;
        }
        let light = inputs.iter().copied().filter(|input| input.len() <= MAX_INPUT_BYTES);
        let inputs: Vec<_> = light.take(self.width).collect();
        if !inputs.is_empty() {
            let results = self.run_all(&inputs, Run::plain(b"", &|| false));
            let foreseen =
                |(input, result): (&&[u8], _)| Foreseen { input: input.to_vec(), result };
            self.ahead.extend(inputs.iter().zip(results).map(foreseen));
        }
    }

    /// The results for `inputs`, with the arguments of `run`. A rewinder that breaks gives none.
    fn run_all(&mut self, inputs: &[&[u8]], run: Run<'_>) -> Vec<Option<Rewound>> {
        let results = self.exchange(inputs, run).unwrap_or_else(|error| {
            tracing::debug!(program = self.program.name, %error, "the rewinder has broken down");
            self.server = None;
            self.pause = LONGEST_PAUSE;
            Vec::new()
        });
        for result in &results {
            if result.is_some() {
                self.width = (self.width + 1).min(MAX_BATCH);
                self.next_pause /= 2;
            } else {
                self.width = self.width.div_ceil(2);
                self.pause = self.next_pause;
                self.next_pause = (2 * self.next_pause + 1).min(LONGEST_PAUSE);
            }
        }
        results
    }

    fn exchange(&mut self, inputs: &[&[u8]], run: Run<'_>) -> io::Result<Vec<Option<Rewound>>> {
        if self.server.as_ref().is_none_or(|server| server.arguments != run.arguments.len()) {
            self.server = None;
            let scratch = self.scratch.insert(Scratch::new()?);
            self.server =
                Server::start(self.program, Service::Rewinding, self.limits, run, scratch)?;
        }
        let Some(server) = &mut self.server else { return Ok(Vec::new()) };
        write_orders(&mut self.message, inputs, run);
        server.follower.before_run();
        let mut rest = server.link.exchange(&mut self.message, PATIENCE)?;
        let results = inputs.iter().map(|_| read_result(&mut rest)).collect::<Option<Vec<_>>>();
        let results = results.ok_or(io::ErrorKind::InvalidData)?.into_iter();
        Ok(results.map(|result| (result.exit_code >= 0).then_some(result)).collect())
    }
}

fn write_orders(message: &mut Vec<u8>, inputs: &[&[u8]], run: Run<'_>) {
    let words = run.arguments.iter().flat_map(|word| [word.as_encoded_bytes(), b"\0"]);
    let arguments: Vec<u8> = words.flatten().copied().collect();
    message.clear();
    message.resize(WORD, 0);
    for input in inputs {
        let lengths = [input.len(), arguments.len()].map(|length| (length as u64).to_ne_bytes());
        for part in [lengths.as_flattened(), input, &arguments] {
            message.extend_from_slice(part);
        }
        message.resize(message.len().next_multiple_of(WORD), 0);
    }
    let length = (message.len() - WORD) as u64;
    message[..WORD].copy_from_slice(&length.to_ne_bytes());
}

fn read_result(rest: &mut &[u8]) -> Option<Rewound> {
    let mut word = || Some(i64::from_ne_bytes(rest.split_off(..WORD)?.try_into().ok()?));
    let [exit_code, microseconds, bytes, output, stderr] =
        [word()?, word()?, word()?, word()?, word()?];
    let output = rest.split_off(..output as usize)?.to_vec();
    let stderr = rest.split_off(..stderr as usize)?.to_vec();
    let length = output.len() + stderr.len();
    rest.split_off(..length.next_multiple_of(WORD) - length)?;
    let usage = Usage { cpu: Duration::from_micros(microseconds as u64), memory: bytes as u64 };
    Some(Rewound { exit_code: exit_code as i32, usage, output, stderr })
}
