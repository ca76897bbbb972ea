//! `paintfuzz merge`.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::cli::Exit;
use crate::cli::args::OutputArgs;
use crate::cli::console::Stream;
use crate::cli::illustrate::illustrate;
use crate::cli::publish::Results;
use crate::report::failure::{self, Detail};
use crate::report::merge::{self, Part};
use crate::store::runs;

#[derive(clap::Args)]
#[command(after_help = "Example:
  parallel paintfuzz stress --seed 7 --time 1m --shard {}/4 --out shards ::: 1 2 3 4
  paintfuzz merge shards")]
pub struct Args {
    /// Each shard's report.json, or folders that hold them
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut parts = Vec::new();
        // `reports/*` names the newest run twice.
        for path in
            self.reports.iter().filter(|path| self.reports.len() == 1 || !runs::is_latest(path))
        {
            parts.extend(runs::reports_at(path)?);
        }
        let complaints = merge::complaints(&parts);
        ensure!(
            complaints.is_empty(),
            "these are not the shards of one run:\n  {}",
            complaints.join("\n  ")
        );
        parts.sort_by_key(|part| part.report.shard);

        let folder = self.output.new_folder(runs::MERGED)?;
        let (mut all_evidence, mut text) = (Vec::new(), String::new());
        for Part { file, report } in &mut parts {
            for record in &mut report.failures {
                let home = folder.path().join(format!("failure-{}", all_evidence.len() + 1));
                let mut evidence = runs::take_along(file, record, &home)?.unwrap_or_else(|| {
                    let input = record.input.display();
                    report
                        .warnings
                        .push(format!("{input} was not found, so its failure is not drawn"));
                    Default::default()
                });
                illustrate(record, &mut evidence);
                text += &format!(
                    "\n{}\n{}",
                    failure::exhibit(record, &evidence, Detail::Brief),
                    failure::background(record, &evidence)
                );
                all_evidence.push(evidence);
            }
        }
        let report = parts
            .into_iter()
            .map(|part| part.report)
            .reduce(merge::join)
            .context("there are no reports")?;
        Stream::of_text(self.output.json).print(&text)?;
        Results { evidence: all_evidence, ..Results::new(report) }
            .publish(Ok(Some(folder)), &self.output)
    }
}
