//! The end of a run: printing what has yet to be said, and its exit code.

use std::path::Path;

use anyhow::bail;

use super::Exit;
use super::args::OutputArgs;
use super::console::{self, Stream};
use crate::basics::shell::{as_argument, own_name, shell_line};
use crate::basics::text::printable;
use crate::report::failure;
use crate::report::schema::Report;
use crate::report::summary::{self, Conclusion};
use crate::workflow::{Finished, Results};

/// Closes with the summary, briefly enough that a failure stays on the screen. One that could not
/// be saved is printed whole.
pub fn publish(Finished { results, saved }: Finished, output: &OutputArgs) -> anyhow::Result<Exit> {
    let Results { report, evidence, .. } = &results;
    let mut text = format!("\n{}", summary::summary(report));
    if let Ok(Some(folder)) = &saved {
        text += &format!("Saved in {}\n", printable(folder.display().to_string()));
    }
    let is_one_solution = report.failures.len() == 1 || !report.tests.is_empty();
    let shortcuts =
        if is_one_solution && saved.is_ok() { shortcuts(report, output) } else { Vec::new() };
    // A log outlives the last failure, and a screen has no room for a command that wraps.
    let shows_whole_command = shortcuts.is_empty() || !Stream::of_text(output.json).is_terminal();
    for (index, (record, evidence)) in report.failures.iter().zip(evidence).enumerate() {
        if !record.input.is_file() {
            text += &failure::unsaved_closing(evidence);
        } else if index == 0 || !is_one_solution {
            text += &failure::closing(record, shows_whole_command, &shortcuts);
        }
    }
    console::conclude(&text, report, output.json)?;
    saved?;
    let caveats = summary::caveats(report);
    if output.strict && Conclusion::of(report) == Conclusion::Passed && !caveats.is_empty() {
        console::note(format!("--strict fails this run: {}", caveats.join("; ")));
        return Ok(Exit::FAULT);
    }
    exit_of(report)
}

/// The short commands that act on the run's first failure.
fn shortcuts(report: &Report, output: &OutputArgs) -> Vec<String> {
    let solution = Path::new(&report.setup.subject);
    let invocation = report.failures.first().and_then(|failure| failure.invocation.as_ref());
    let first = invocation.and_then(|it| it.arguments.first());
    // With a package or a built-in problem, the solution does not come first.
    let named = (solution.is_file() && first.is_some_and(|first| first.as_ref() == solution))
        .then(|| as_argument(solution));
    let line = |command: &str, flag: Option<&str>| {
        let words = [own_name(), command.into()]
            .into_iter()
            .chain(named.clone())
            .chain(flag.map(Into::into));
        shell_line(words.chain(output.words()))
    };
    let mut lines = vec![line("replay", Some("--last"))];
    if named.is_some() && report.tests.is_empty() && invocation.is_some_and(|it| !it.answered) {
        lines.push(line("keep", None) + "   # adds it to your tests");
    }
    lines
}

pub fn exit_of(report: &Report) -> anyhow::Result<Exit> {
    match (Conclusion::of(report), &report.jury_fault) {
        (Conclusion::JuryFailed, Some(fault)) if fault.input.is_file() => {
            bail!("{}\nThe input is saved as {}", fault.message, fault.input.display())
        }
        (Conclusion::JuryFailed, Some(fault)) => bail!("{}", fault.message),
        // One shard of many may well be empty.
        (Conclusion::NothingJudged, _) if report.shard.count() == 1 => {
            bail!("no case was judged, so nothing has passed; give the run more --time")
        }
        _ => Ok(Exit::of_run(report.interrupted, report.has_failed())),
    }
}
