//! Standard output for results, standard error for the rest. A closed pipe is no error.

use std::io::{self, IsTerminal, Write};

use anyhow::Context;
use terminal_size::{Height, Width, terminal_size_of};
use textwrap::WordSplitter;

use crate::basics::text::printable;
use crate::report::style::{BAD, styled};

/// Where text for a person goes.
#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    /// Standard output is taken by data for another program.
    Stderr,
}

impl Stream {
    pub fn of_text(stdout_is_taken: bool) -> Self {
        if stdout_is_taken { Self::Stderr } else { Self::Stdout }
    }

    pub fn is_terminal(self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Stderr => io::stderr().is_terminal(),
        }
    }

    pub fn print(self, text: &str) -> anyhow::Result<()> {
        match self {
            Self::Stdout => print(text)?,
            Self::Stderr => aside(text),
        }
        Ok(())
    }
}

/// Prints styled text, without the styles unless a terminal wants them.
pub fn print(text: &str) -> anyhow::Result<()> {
    written(anstream::stdout().write_all(fitted(text, terminal_size_of(io::stdout())).as_bytes()))
}

/// `text` with its sentences broken between words, if it goes to a `terminal`. Indented lines are
/// data or commands to be copied, and stay whole.
fn fitted(text: &str, terminal: Option<(Width, Height)>) -> String {
    let Some((Width(width), _)) = terminal else { return text.to_owned() };
    let options = textwrap::Options::new(width.into())
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    let fit = |line: &str| {
        if line.starts_with(' ') { line.to_owned() } else { textwrap::fill(line, &options) }
    };
    text.split('\n').map(fit).collect::<Vec<_>>().join("\n")
}

/// Lets `write` produce data for another program.
pub fn emit(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    written(write(&mut stdout).and_then(|()| stdout.flush()))
}

/// Prints `text` for a person. If `json` is wanted, that goes to standard error and `data` out.
pub fn conclude(text: &str, data: &impl serde::Serialize, json: bool) -> anyhow::Result<()> {
    Stream::of_text(json).print(text)?;
    if json {
        let data = serde_json::to_string_pretty(data)?;
        emit(|stdout| writeln!(stdout, "{data}"))?;
    }
    Ok(())
}

fn written(result: io::Result<()>) -> anyhow::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints styled text on standard error, where a failure has nowhere to be reported.
fn aside(text: &str) {
    let _ = anstream::stderr().write_all(fitted(text, terminal_size_of(io::stderr())).as_bytes());
}

/// Prints a line on standard error that may hold a user's text.
pub fn note(line: impl AsRef<str>) {
    aside(&(printable(line.as_ref()) + "\n"));
}

pub fn error(error: &anyhow::Error) {
    aside(&format!("{} {}\n", styled(BAD, "error:"), printable(format!("{error:#}"))));
}
