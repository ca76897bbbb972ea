//! Standard output for results, standard error for the rest. A closed pipe is no error.

use std::io::{self, Write};

use anyhow::Context;

use crate::basics::text::printable;
use crate::report::style::{BAD, styled};

/// Prints styled text, without the styles unless a terminal wants them.
pub fn print(text: &str) -> anyhow::Result<()> {
    written(anstream::stdout().write_all(text.as_bytes()))
}

/// Lets `write` produce data for another program.
pub fn emit(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    written(write(&mut stdout).and_then(|()| stdout.flush()))
}

fn written(result: io::Result<()>) -> anyhow::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints styled text on standard error, where a failure has nowhere to be reported.
pub fn aside(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// Prints a line on standard error that may hold a user's text.
pub fn note(line: impl AsRef<str>) {
    aside(&(printable(line.as_ref()) + "\n"));
}

pub fn error(error: &anyhow::Error) {
    aside(&format!("{} {}\n", styled(BAD, "error:"), printable(format!("{error:#}"))));
}
