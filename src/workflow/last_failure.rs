//! Which saved failure a solution's name means, in a folder that may hold several problems.

use std::path::Path;

use anyhow::{Context, bail};

use super::beside::Beside;
use crate::basics::shell::shell_line;
use crate::package::folder::{belongs_to, problem_name};
use crate::report::schema::NO_SEED;
use crate::store::runs::{self, LastFailure};

/// The `solution`'s own last failure. One that has none gets the last of all, unless that looks
/// like another problem's.
pub fn last_failure(out: &Path, solution: Option<&Path>) -> anyhow::Result<LastFailure> {
    let runs: Vec<_> = runs::recent_reports(out).collect();
    let own: Vec<_> = runs
        .iter()
        .filter(|run| solution.is_some_and(|it| runs::is_same_file(it, &run.report.setup.subject)))
        .collect();
    if let Some(failure) = own.iter().copied().find_map(LastFailure::of) {
        return Ok(failure);
    }
    let last = runs.iter().find_map(LastFailure::of);
    let last = last.with_context(|| {
        format!("no run in {} has found a failure; --out names another folder", out.display())
    })?;
    let Some(solution) = solution else { return Ok(last) };
    let [ours, theirs] = [solution, Path::new(&last.setup.subject)].map(problem_name);
    let search = own.iter().find(|run| run.report.seed != NO_SEED);
    let has_another_jury =
        search.is_some_and(|run| run.report.setup.jury_sha256 != last.setup.jury_sha256);
    let is_apart = has_another_jury
        || Beside::of(solution).has_own_files()
        || (is_label(&ours) && is_label(&theirs));
    if is_apart && !belongs_to(&ours, &theirs) {
        bail!(
            "{} has no failure in {}. The last is that of {}, which looks like another problem; to run that input even so:\n  {}",
            solution.display(),
            out.display(),
            last.setup.subject,
            shell_line([
                "paintfuzz".as_ref(),
                "replay".as_ref(),
                solution,
                "--input".as_ref(),
                &last.input
            ]),
        );
    }
    Ok(last)
}

/// Whether it is what a contest calls a problem, such as `A` or `E2`.
fn is_label(name: &str) -> bool {
    matches!(name.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z'] | [b'A'..=b'Z' | b'a'..=b'z', b'0'..=b'9'])
}
