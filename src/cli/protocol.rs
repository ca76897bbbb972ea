//! Being another judge's checker or input validator.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use clap::ValueEnum;

use super::{Exit, console};
use crate::basics::source::Source;
use crate::basics::text::{InputError, printable};
use crate::basics::verdict::{Rejection, Verdict};
use crate::grid::{Answer, GridProblem, Variable};
use crate::problem::Problem as _;
use crate::report::answer::{AnswerVerdict, verdict_line};

/// testlib's code for it. To Kattis and CMS, any unexpected code says the same.
pub const JUDGES_FAULT: Exit = Exit(3);

const KATTIS_YES: Exit = Exit(42);
const KATTIS_NO: Exit = Exit(43);

#[derive(Clone, Copy, ValueEnum)]
pub enum CheckerProtocol {
    /// INPUT OUTPUT ANSWER, and optionally REPORT and -appes; exit 0, 1 or 2
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, with the output on standard input; exit 42 or 43
    Kattis,
    /// INPUT ANSWER OUTPUT; the score on standard output
    Cms,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ValidatorProtocol {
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

impl ValidatorProtocol {
    /// The input among a judge's `arguments`: a first one that is no flag, or else standard input.
    /// Kattis passes on whatever words a package has, so there only a file that exists counts.
    pub fn input(self, arguments: &[OsString]) -> Source {
        let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
        let named = match self {
            // Each of testlib's flags has a value.
            Self::Testlib => arguments.chunks(2).map(|pair| &pair[0]).find(|word| !is_flag(word)),
            Self::Kattis => arguments.first().filter(|word| {
                let path = Path::new(word);
                !is_flag(word)
                    && (path.is_file()
                        || path.extension().is_some_and(|end| end == "in" || end == "txt"))
            }),
        };
        named.map_or(Source::Stdin, |file| Source::File(file.into()))
    }

    /// Polygon asks for a log of the bounds that each valid test reaches.
    pub fn write_overview(arguments: &[OsString], variables: &[Variable]) -> anyhow::Result<()> {
        let Some([_, file]) =
            arguments.windows(2).find(|pair| pair[0] == "--testOverviewLogFileName")
        else {
            return Ok(());
        };
        let line = |Variable { name, value, range }: &Variable| {
            let hit = |bound: &usize, word: &'static str| if value == bound { word } else { "" };
            format!(
                "\"{name}\":{}{}\n",
                hit(range.start(), " min-value-hit"),
                hit(range.end(), " max-value-hit")
            )
        };
        write(file.as_ref(), &variables.iter().map(line).collect::<String>())
    }

    pub fn exit(self, is_valid: bool) -> Exit {
        match (self, is_valid) {
            (Self::Testlib, true) => Exit::WELL,
            (Self::Testlib, false) => JUDGES_FAULT,
            (Self::Kattis, true) => KATTIS_YES,
            (Self::Kattis, false) => KATTIS_NO,
        }
    }
}

impl CheckerProtocol {
    /// Any error is the judge's fault.
    pub fn check<A: Answer>(
        self,
        problem: &GridProblem<A>,
        arguments: &[OsString],
    ) -> anyhow::Result<Exit> {
        let file = |argument: &OsString| Source::File(argument.into());
        let arguments = if matches!(self, Self::Testlib) {
            without_test_labels(arguments)
        } else {
            arguments.to_vec()
        };
        match (self, &arguments[..]) {
            (Self::Testlib, [input, output, jury, report @ ..]) if is_report(report) => {
                // A solution that never made its output file has given no readable answer.
                let is_missing = Path::new(output).try_exists().is_ok_and(|exists| !exists);
                let judged = match is_missing {
                    true => judge(problem, &file(input), &file(jury), &file(jury)).map(|_| {
                        Err(Rejection::malformed("the output file was not found".to_owned()))
                    }),
                    false => judge(problem, &file(input), &file(jury), &file(output)),
                };
                answer_as_testlib(judged, report)
            }
            (Self::Kattis, [input, jury, feedback, ..]) => {
                let judged = judge(problem, &file(input), &file(jury), &Source::Stdin)?;
                write(
                    &Path::new(feedback).join("judgemessage.txt"),
                    &(printable(verdict_line(&judged)) + "\n"),
                )?;
                Ok(if judged.is_ok() { KATTIS_YES } else { KATTIS_NO })
            }
            // CMS may add the name of the output file, which the contestant chose.
            (Self::Cms, [input, jury, output] | [input, jury, output, _]) => {
                let judged = judge(problem, &file(input), &file(jury), &file(output))?;
                console::note(in_ascii(&verdict_line(&judged)));
                console::print(if judged.is_ok() { "1.0\n" } else { "0.0\n" })?;
                Ok(Exit::WELL)
            }
            (Self::Testlib, _) => {
                bail!("a testlib checker takes INPUT OUTPUT ANSWER [REPORT [-appes]]")
            }
            (Self::Kattis, _) => {
                bail!("a Kattis checker takes INPUT ANSWER FEEDBACK_DIR [ARGS] < OUTPUT")
            }
            (Self::Cms, _) => bail!("a CMS checker takes INPUT ANSWER OUTPUT"),
        }
    }
}

/// Judges `output`, once the jury's own answer has been found right.
fn judge<A: Answer>(
    problem: &GridProblem<A>,
    input: &Source,
    jury: &Source,
    output: &Source,
) -> anyhow::Result<AnswerVerdict> {
    let grid = input.stream(|text| problem.read(text))?;
    problem
        .check(&grid, &jury.text()?)
        .map_err(|fault| anyhow!("{jury}: the jury's answer is not accepted: {fault}"))?;
    Ok(match output.bytes_if_bounded()? {
        Some(output) => problem.check_in_words(&grid, &output),
        None => {
            Err(Rejection::malformed(format!("the output is refused: {}", InputError::TooLong)))
        }
    })
}

/// `arguments` without `--testset NAME` and `--group NAME`, which may stand anywhere.
fn without_test_labels(arguments: &[OsString]) -> Vec<OsString> {
    let mut words = arguments.iter();
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        if word == "--testset" || word == "--group" {
            words.next();
        } else {
            kept.push(word.clone());
        }
    }
    kept
}

fn is_report(arguments: &[OsString]) -> bool {
    matches!(arguments, [] | [_])
        || matches!(arguments, [_, mode] if mode.eq_ignore_ascii_case("-appes"))
}

/// Only standard error has the verdict in words. The report file has the message alone, or in
/// XML if `-appes` follows its name.
fn answer_as_testlib(
    judged: anyhow::Result<AnswerVerdict>,
    report: &[OsString],
) -> anyhow::Result<Exit> {
    let (exit, words, outcome, message) = match judged {
        Ok(Ok(accepted)) => (Exit(0), "ok", "accepted", accepted),
        Ok(Err(fault)) if fault.verdict() == Verdict::FormatError => {
            (Exit(2), "wrong output format", "presentation-error", fault.to_string())
        }
        Ok(Err(fault)) => (Exit(1), "wrong answer", "wrong-answer", fault.to_string()),
        Err(error) => (JUDGES_FAULT, "FAIL", "fail", format!("{error:#}")),
    };
    console::note(format!("{words} {message}"));
    match report {
        [] => {}
        [file] => write(file.as_ref(), &printable(message))?,
        [file, ..] => {
            let text =
                in_ascii(&message).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let declaration = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
            write(
                file.as_ref(),
                &format!("{declaration}<result outcome = \"{outcome}\">{text}</result>\n"),
            )?;
        }
    }
    Ok(exit)
}

/// CMS refuses a message with a character from U+007F to U+00BF, and `-appes` is not in UTF-8.
fn in_ascii(message: &str) -> String {
    let escaped =
        |c: char| if c.is_ascii() { c.to_string() } else { c.escape_default().to_string() };
    printable(message).replace('…', "...").chars().map(escaped).collect()
}

fn write(file: &Path, text: &str) -> anyhow::Result<()> {
    fs::write(file, text).with_context(|| format!("cannot write {}", file.display()))
}
