//! Being another judge's checker or input validator.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use clap::ValueEnum;

use super::source::Source;
use super::{Exit, console};
use crate::basics::text::{InputError, printable};
use crate::basics::verdict::{Rejection, Verdict};
use crate::problem::Problem;
use crate::report::answer::{Judged, judged, verdict_line};

/// testlib's code for it. To Kattis and CMS, any unexpected code says the same.
pub const JUDGES_FAULT: Exit = Exit(3);

const KATTIS_YES: Exit = Exit(42);
const KATTIS_NO: Exit = Exit(43);

#[derive(Clone, Copy, ValueEnum)]
pub enum Checker {
    /// INPUT OUTPUT ANSWER, and optionally REPORT; exit 0, 1 or 2
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, with the output on standard input; exit 42 or 43
    Kattis,
    /// INPUT ANSWER OUTPUT; the score on standard output
    Cms,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Validator {
    /// Exit 0 if valid, 3 if not
    Testlib,
    /// Exit 42 if valid, 43 if not
    Kattis,
}

/// Whether the arguments ask for a protocol, even if they cannot be parsed.
pub fn is_requested(arguments: &[OsString]) -> bool {
    let mut own = arguments.iter().take_while(|&argument| argument != "--");
    own.any(|argument| argument.as_encoded_bytes().starts_with(b"--protocol"))
}

impl Validator {
    pub fn exit(self, is_valid: bool) -> Exit {
        match (self, is_valid) {
            (Self::Testlib, true) => Exit::WELL,
            (Self::Testlib, false) => JUDGES_FAULT,
            (Self::Kattis, true) => KATTIS_YES,
            (Self::Kattis, false) => KATTIS_NO,
        }
    }
}

impl Checker {
    /// Any error is the judge's fault.
    pub fn check<P: Problem>(self, problem: &P, arguments: &[OsString]) -> anyhow::Result<Exit> {
        let file = |argument: &OsString| Source::File(argument.into());
        match (self, arguments) {
            (Self::Testlib, [input, output, jury, report @ ..]) if report.len() <= 1 => {
                let judged = judge(problem, &file(input), &file(jury), &file(output));
                let (exit, message) = match &judged {
                    Ok(Ok(accepted)) => (Exit(0), format!("ok {accepted}")),
                    Ok(Err(fault)) if fault.verdict() == Verdict::FormatError => {
                        (Exit(2), format!("wrong output format {fault}"))
                    }
                    Ok(Err(fault)) => (Exit(1), format!("wrong answer {fault}")),
                    Err(error) => (JUDGES_FAULT, format!("FAIL {error:#}")),
                };
                console::note(&message);
                report.iter().try_for_each(|report| write_message(report.as_ref(), &message))?;
                Ok(exit)
            }
            (Self::Kattis, [input, jury, feedback, ..]) => {
                let judged = judge(problem, &file(input), &file(jury), &Source::Stdin)?;
                write_message(
                    &Path::new(feedback).join("judgemessage.txt"),
                    &verdict_line(&judged),
                )?;
                Ok(if judged.is_ok() { KATTIS_YES } else { KATTIS_NO })
            }
            (Self::Cms, [input, jury, output]) => {
                let judged = judge(problem, &file(input), &file(jury), &file(output))?;
                console::note(verdict_line(&judged));
                console::print(if judged.is_ok() { "1.0\n" } else { "0.0\n" })?;
                Ok(Exit::WELL)
            }
            (Self::Testlib, _) => bail!("a testlib checker takes INPUT OUTPUT ANSWER [REPORT]"),
            (Self::Kattis, _) => {
                bail!("a Kattis checker takes INPUT ANSWER FEEDBACK_DIR [ARGS] < OUTPUT")
            }
            (Self::Cms, _) => bail!("a CMS checker takes INPUT ANSWER OUTPUT"),
        }
    }
}

/// Judges `output`, once the jury's own answer has been found right.
fn judge<P: Problem>(
    problem: &P,
    input: &Source,
    jury: &Source,
    output: &Source,
) -> anyhow::Result<Judged> {
    let grid = input.grid(problem)?;
    problem
        .judge(&grid, &jury.text()?)
        .map_err(|fault| anyhow!("{jury}: the jury's answer is not accepted: {fault}"))?;
    Ok(match output.bytes_if_bounded()? {
        Some(output) => judged(problem, &grid, &output),
        None => {
            Err(Rejection::malformed(format!("the output is refused: {}", InputError::TooLong)))
        }
    })
}

fn write_message(file: &Path, message: &str) -> anyhow::Result<()> {
    fs::write(file, printable(message) + "\n")
        .with_context(|| format!("cannot write {}", file.display()))
}
