//! `paintfuzz merge`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use walkdir::{DirEntry, WalkDir};

use super::OutputArgs;
use crate::cli::Exit;
use crate::cli::folder::{REPORT, RunFolder, failure_folder, read_report};
use crate::cli::session::publish;
use crate::cli::source::Source;
use crate::cli::subject::shell_line;
use crate::report::evidence::Evidence;
use crate::report::merge::{self, Part};
use crate::report::model::FailureRecord;

/// What the folder of a merged run is called, after its time.
const LABEL: &str = "merged";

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
        for path in &self.reports {
            for file in report_files(path)? {
                parts.push(Part { report: read_report(&file)?, file });
            }
        }
        let complaints = merge::complaints(&parts);
        ensure!(
            complaints.is_empty(),
            "these are not the shards of one run:\n  {}",
            complaints.join("\n  ")
        );
        parts.sort_by_key(|part| part.report.shard);

        let folder = RunFolder::create(&self.output.out, LABEL)?;
        let mut evidence = Vec::new();
        for Part { file, report } in &mut parts {
            for failure in &mut report.failures {
                let home = folder.path().join(format!("failure-{}", evidence.len() + 1));
                let moved = failure_folder(file, failure)
                    .map(|old| take_along(failure, &old, &home))
                    .transpose()?;
                if moved.is_none() {
                    report.warnings.push(format!(
                        "{} was not found, so its failure is not drawn",
                        failure.input.display()
                    ));
                }
                evidence.push(moved.unwrap_or_default());
            }
        }
        let report = parts
            .into_iter()
            .map(|part| part.report)
            .reduce(merge::join)
            .context("there are no reports")?;
        publish(&report, &mut evidence, Ok(Some(folder)), self.output.json)
    }
}

fn report_files(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    // The result of an earlier merge into the same folder is no shard.
    let is_merged = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_name().to_string_lossy().split('-').nth(1) == Some(LABEL)
    };
    let entries =
        WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| !is_merged(entry));
    let entries = entries.collect::<Result<Vec<_>, _>>()?;
    let files: Vec<_> = entries
        .into_iter()
        .filter(|entry| entry.file_name() == REPORT)
        .map(|entry| entry.into_path())
        .collect();
    ensure!(!files.is_empty(), "{} holds no {REPORT}", path.display());
    Ok(files)
}

/// Reads the files of `failure` from `old`, and points it at its `new` folder.
fn take_along(failure: &mut FailureRecord, old: &Path, new: &Path) -> anyhow::Result<Evidence> {
    let mut evidence = Evidence::default();
    for (name, text) in evidence.files() {
        // The original is large, and may have been left behind.
        if old.join(name).exists() {
            *text = Source::File(old.join(name)).bytes()?;
        }
    }
    let input = new.join(Evidence::INPUT);
    let [from, to] = [&failure.input, &input].map(|path| shell_line([path.display().to_string()]));
    (failure.replay, failure.input) = (failure.replay.replace(&from, &to), input);
    Ok(evidence)
}
