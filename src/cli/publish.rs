//! The end of a run: printing what has yet to be said, and its exit code.

use anyhow::bail;

use super::Exit;
use super::args::OutputArgs;
use super::console;
use crate::basics::shell::{own_name, shell_line};
use crate::basics::text::printable;
use crate::report::failure;
use crate::report::schema::Report;
use crate::report::summary::{self, Conclusion};
use crate::workflow::{Finished, Results};

/// Closes with the summary. The verdict comes again last, where it stays on the screen. A failure
/// that could not be saved is printed whole.
pub fn publish(Finished { results, saved }: Finished, output: &OutputArgs) -> anyhow::Result<Exit> {
    let Results { report, evidence, .. } = &results;
    let mut text = format!("\n{}", summary::summary(report));
    if let Ok(Some(folder)) = &saved {
        text += &format!("Saved in {}\n", printable(folder.display().to_string()));
    }
    let last = (report.failures.len() == 1 && saved.is_ok()).then(|| {
        let words = [own_name(), "replay".into(), "--last".into()];
        shell_line(words.into_iter().chain(output.words()))
    });
    for (record, evidence) in report.failures.iter().zip(evidence) {
        text += "\n";
        text += &if record.input.is_file() {
            failure::closing(record, evidence, last.as_deref())
        } else {
            failure::unsaved_closing(record, evidence)
        };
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
