//! The folder that a run leaves behind, and reading such folders back.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use anyhow::{Context, anyhow, ensure};

use super::source::Source;
use crate::basics::files::create_whole;
use crate::engine::corpus::Entry;
use crate::problem::Problem;
use crate::report::evidence::Evidence;
use crate::report::html;
use crate::report::model::{FailureRecord, Report};

pub const REPORT: &str = "report.json";

/// A folder that belongs to one run alone. It is removed again if nothing is saved in it.
pub struct RunFolder(PathBuf);

impl RunFolder {
    /// Makes a new folder in `out`, named for the time and `label`.
    pub fn create(out: &Path, label: &str) -> anyhow::Result<Self> {
        ensure!(
            out.to_str().is_some(),
            "--out {} is not UTF-8, so a report could not name it",
            out.display()
        );
        let time = humantime::format_rfc3339_seconds(SystemTime::now())
            .to_string()
            .replace(['-', ':', 'Z'], "");
        let create = || {
            fs::create_dir_all(out)?;
            let mut attempt = 1;
            loop {
                let suffix = if attempt == 1 { String::new() } else { format!("-{attempt}") };
                let path = out.join(format!("{time}-{label}{suffix}"));
                // Creating a folder is atomic, so runs that share `out` never share one.
                match fs::create_dir(&path) {
                    Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                    result => return result.map(|()| Self(path)),
                }
            }
        };
        create().with_context(|| {
            format!("cannot make a folder in {}; choose another with --out", out.display())
        })
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes each failure's files where its record says, then the report and its page. One
    /// file that does not fit keeps none of the others from being tried.
    pub fn save(&self, report: &Report, evidence: &mut [Evidence]) -> anyhow::Result<()> {
        let mut results = Vec::new();
        for (failure, evidence) in report.failures.iter().zip(&mut *evidence) {
            // A merged failure whose files were not to be found still points at its old place.
            if failure.input.starts_with(&self.0) {
                results.extend(
                    evidence
                        .files()
                        .map(|(name, text)| write(&failure.input.with_file_name(name), text)),
                );
            }
        }
        results.push(write(&self.0.join(REPORT), report.to_json()?.as_bytes()));
        results.push(write(&self.0.join("report.html"), html::page(report, evidence)?.as_bytes()));
        results.into_iter().collect()
    }
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        // This fails, as it should, unless the folder is empty.
        let _ = fs::remove_dir(&self.0);
    }
}

fn write(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| create_whole(path, content));
    written.with_context(|| format!("cannot write {}", path.display()))
}

pub fn read_report(file: &Path) -> anyhow::Result<Report> {
    let json = Source::File(file.to_owned()).text()?;
    Report::from_json(&json).map_err(|cause| anyhow!("{}: {cause}", file.display()))
}

/// The folder with the files of `failure`, which the report `file` lists. They may have moved
/// along with the report, as when they come from another machine.
pub fn failure_folder(file: &Path, failure: &FailureRecord) -> Option<PathBuf> {
    let (beside, recorded) = (file.parent()?, failure.input.parent()?);
    let places = [beside.join(recorded.file_name()?), beside.to_owned(), recorded.to_owned()];
    places.into_iter().find(|place| place.join(Evidence::INPUT).is_file())
}

/// The inputs on which programs failed in the latest runs in `out`, those of `subject` first.
/// They are only a head start, so whatever cannot be read is passed over.
pub fn earlier_failures<P: Problem>(problem: &P, out: &Path, subject: &str) -> Vec<Entry<P::Cell>> {
    const RUNS: usize = 200;
    const FAILURES: usize = 4;
    let mut files: Vec<_> = fs::read_dir(out)
        .into_iter()
        .flatten()
        .flatten()
        .map(|run| run.path().join(REPORT))
        .collect();
    files.sort_by_cached_key(|file| {
        std::cmp::Reverse(file.metadata().and_then(|file| file.modified()).ok())
    });
    let mut reports: Vec<_> =
        files.iter().take(RUNS).filter_map(|file| Some((file, read_report(file).ok()?))).collect();
    reports.retain(|(_, report)| report.problems.iter().any(|run| run.byte_limit.is_some()));
    reports.sort_by_key(|(_, report)| report.setup.subject != subject);

    let folders = reports.iter().flat_map(|(file, report)| {
        let failures =
            report.failures.iter().filter(|failure| failure.problem == problem.spec().name);
        failures.filter_map(|failure| failure_folder(file, failure))
    });
    let folders: Vec<_> = folders.take(FAILURES).collect();
    let inputs = [Evidence::INPUT, Evidence::ORIGINAL]
        .into_iter()
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    let entry = |input: PathBuf| {
        let label = format!("the earlier failure {}", input.display());
        Some(Entry::loose(label, Source::File(input).grid(problem).ok()?))
    };
    inputs.filter_map(entry).collect()
}
