//! The user's generator, and the seeds that it is given.

use std::ffi::OsString;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Text;
use super::member::{Member, Question, ended_well, mishap};
use crate::basics::choices::Choices;
use crate::basics::limits::Limits;
use crate::basics::shell::shell_line;
use crate::basics::text::quoted;
use crate::basics::trouble::Trouble;
use crate::problem::Cancelled;
use crate::process::{Program, Start};

/// Seeds are from 1 to this, so that any language can read one as an `int`.
const MAX_SEED: u32 = i32::MAX as u32;

pub struct Generator {
    pub program: Program,
    /// Its name, then its arguments, in which `{seed}` stands for the seed.
    command: Arc<[String]>,
    /// How many inputs followed another on the same thread, and how many of those equalled it.
    followers: AtomicU64,
    repeats: AtomicU64,
}

/// One run of the generator. It displays as its command.
#[derive(Clone)]
pub struct Invocation {
    command: Arc<[String]>,
    pub seed: u32,
}

impl Generator {
    pub fn new(program: Program, arguments: Vec<String>) -> Self {
        let command = [program.name.clone()].into_iter().chain(arguments).collect();
        Self { program, command, followers: AtomicU64::new(0), repeats: AtomicU64::new(0) }
    }

    /// Consecutive seeds from a random start, so that none comes twice.
    pub fn invocations(
        &self,
        mut choices: Choices<'_>,
    ) -> impl Iterator<Item = Invocation> + use<'_> {
        let start = choices.below_wide(MAX_SEED.into());
        (start..).map(|number| self.with_seed((number % u64::from(MAX_SEED)) as u32 + 1))
    }

    pub fn invocation(&self, id: &str) -> Result<Invocation, String> {
        let seed = id
            .strip_prefix("gen-")
            .unwrap_or(id)
            .parse()
            .ok()
            .filter(|seed| (1..=MAX_SEED).contains(seed));
        let malformed =
            || format!("{} is not a case id of a generator, which looks like `gen-42`", quoted(id));
        seed.map(|seed| self.with_seed(seed)).ok_or_else(malformed)
    }

    fn with_seed(&self, seed: u32) -> Invocation {
        Invocation { command: Arc::clone(&self.command), seed }
    }

    /// A generator of few inputs repeats some by chance, so only a large share of repeats counts.
    pub fn warning(&self) -> Option<String> {
        let [followers, repeats] =
            [&self.followers, &self.repeats].map(|count| count.load(Relaxed));
        (repeats >= 3 && 4 * repeats >= 3 * followers).then(|| {
            format!(
                "the generator {} prints the same input again and again, so little was tested; \
                 seed it with the number in its arguments, not with a constant or the clock",
                self.program.name
            )
        })
    }
}

impl Invocation {
    pub fn id(&self) -> String {
        format!("gen-{}", self.seed)
    }

    fn words(&self) -> impl Iterator<Item = OsString> {
        let seed = self.seed.to_string();
        self.command.iter().map(move |word| word.replace("{seed}", &seed).into())
    }
}

impl fmt::Display for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", shell_line(self.words()))
    }
}

/// One thread's use of the generator.
pub struct Generating<'a> {
    generator: &'a Generator,
    member: Member<'a>,
    last: Option<Text>,
    /// How many inputs in a row have equalled the one before.
    streak: u32,
}

impl<'a> Generating<'a> {
    pub fn new(generator: &'a Generator, limits: Limits) -> Self {
        Self {
            generator,
            member: Member::new("generator", &generator.program, limits),
            last: None,
            streak: 0,
        }
    }

    pub fn make(
        &mut self,
        invocation: &Invocation,
        cancelled: Cancelled<'_>,
    ) -> Result<Text, Trouble> {
        /// After this many repeats, the fast path is suspected of them.
        const LONG_STREAK: u32 = 8;
        let text = self.run(invocation, Start::Fast, cancelled)?;
        if let Some(last) = self.last.replace(text.clone()) {
            self.streak = if last == text { self.streak + 1 } else { 0 };
            self.generator.followers.fetch_add(1, Relaxed);
            self.generator.repeats.fetch_add(u64::from(last == text), Relaxed);
        }
        // Forks share their addresses, which some generators take for a seed.
        if self.streak == LONG_STREAK
            && self.generator.program.has_fast_path()
            && self.run(invocation, Start::Plain, cancelled)?
                != self.run(invocation, Start::Plain, cancelled)?
        {
            self.generator.program.drop_fast_path("it varies only as a plain process".to_owned());
        }
        Ok(text)
    }

    /// The fault of having done `what` in its last run.
    pub fn fault(&self, what: String) -> Trouble {
        self.member.fault(what, self.member.output())
    }

    fn run(
        &mut self,
        invocation: &Invocation,
        start: Start,
        cancelled: Cancelled<'_>,
    ) -> Result<Text, Trouble> {
        let arguments: Vec<_> = invocation.words().skip(1).collect();
        let outcome = self
            .member
            .ask(Question { stdin: b"", arguments: &arguments, start, cancelled }, ended_well)?;
        let output = self.member.output();
        let what = match ended_well(&outcome) {
            true if !output.is_empty() => return Ok(Text::new(output)),
            true => "printed nothing".to_owned(),
            false => mishap(&outcome),
        };
        Err(self.fault(format!("{what}, when run as {invocation}")))
    }
}
