//! The end of a run: saving it, and printing what has yet to be said.

use anyhow::anyhow;

use super::Exit;
use super::args::{OutputArgs, own_name};
use super::console;
use crate::basics::shell::shell_line;
use crate::basics::text::printable;
use crate::report::evidence::Evidence;
use crate::report::schema::Report;
use crate::report::summary::{self, Conclusion};
use crate::report::{coverage, failure};
use crate::store::runs::RunFolder;

/// A run's report, with the texts behind it.
pub struct Results {
    pub report: Report,
    /// For each failure in the report.
    pub evidence: Vec<Evidence>,
    pub jury_evidence: Option<Evidence>,
}

impl Results {
    pub fn new(report: Report) -> Self {
        Self { report, evidence: Vec::new(), jury_evidence: None }
    }

    /// Saves the run in `folder`, if there is one, and closes with the summary. The verdict comes
    /// again last, where it stays on the screen. A failure that cannot be saved is printed whole.
    pub fn publish(
        mut self,
        folder: anyhow::Result<Option<RunFolder>>,
        output: &OutputArgs,
    ) -> anyhow::Result<Exit> {
        self.report.warnings.extend(coverage::warnings(&self.report));
        let Self { report, evidence, jury_evidence } = &self;
        let jury_input = jury_evidence.as_ref().map(|evidence| &evidence.input[..]);
        let saved = folder.and_then(|folder| {
            folder
                .map(|folder| folder.save(report, evidence, jury_input).map(|()| folder))
                .transpose()
        });
        let mut text = format!("\n{}", summary::summary(report));
        if let Ok(Some(folder)) = &saved {
            text += &format!("Saved in {}\n", printable(folder.path().display().to_string()));
        }
        let last = report.failures.len() == 1 && saved.is_ok();
        let last = last.then(|| {
            let words = [own_name(), "replay".into(), "--last".into()];
            shell_line(words.into_iter().chain(output.words()))
        });
        for (record, evidence) in report.failures.iter().zip(evidence) {
            text += "\n";
            text += &match record.input.is_file() {
                true => failure::closing(record, evidence, last.as_deref()),
                false => failure::unsaved_closing(record, evidence),
            };
        }
        console::conclude(&text, report, output.json)?;
        saved.and_then(|_| self.exit())
    }

    pub fn exit(&self) -> anyhow::Result<Exit> {
        let report = &self.report;
        match (Conclusion::of(report), &report.jury_fault) {
            (Conclusion::JuryFailed, Some(fault)) if fault.input.is_file() => {
                Err(anyhow!("{}\nThe input is saved as {}", fault.message, fault.input.display()))
            }
            (Conclusion::JuryFailed, Some(fault)) => Err(anyhow!("{}", fault.message)),
            // One shard of many may well be empty.
            (Conclusion::NothingJudged, _) if report.shard.count() == 1 => {
                Err(anyhow!("no case was judged, so nothing has passed; give the run more --time"))
            }
            _ => Ok(Exit::of_run(report.interrupted, report.has_failed())),
        }
    }
}
