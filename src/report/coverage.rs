//! What a run that found no failure did not get to, or only just passed.

use super::failure::case_in_words;
use super::schema::{NO_SEED, ProblemRun, Report};
use crate::basics::text::{counted, in_mib};
use crate::engine::STORED;

/// Warnings for `report`. One shard is not meant to reach everything, so the gaps of a sharded
/// run are told when it is merged.
pub fn warnings(report: &Report) -> Vec<String> {
    if report.has_failed() || report.jury_fault.is_some() {
        Vec::new()
    } else if report.shard.count() > 1 {
        if report.cases == 0 {
            vec![format!("shard {} judged no case", report.shard)]
        } else {
            Vec::new()
        }
    } else {
        let gaps = report.problems.iter().flat_map(|run| gaps(report, run));
        gaps.chain(report.problems.iter().flat_map(near_limits)).collect()
    }
}

fn gaps(report: &Report, run: &ProblemRun) -> Vec<String> {
    let name = &run.problem;
    let mut gaps = Vec::new();
    let stored = run
        .tally
        .families
        .get(STORED)
        .map_or(0, |stored| stored.cases_by_size.into_iter().fold(0, u64::saturating_add));
    if stored < run.corpus_cases {
        gaps.push(format!(
            "only {stored} of the {} cases in the corpus of {name} were run",
            run.corpus_cases
        ));
    }
    let of = if !run.is_built_in() { String::new() } else { format!(" of {name}") };
    let full_size = report.setup.max_size.unwrap_or(usize::MAX).min(run.size_limit().unwrap_or(0));
    if report.seed != NO_SEED && run.tally.largest_size < full_size {
        gaps.push(format!(
            "no case{of} reached the full size of {full_size}; the largest had size {}",
            run.tally.largest_size
        ));
    }
    if !report.interrupted
        && let Some(gap) = gaps.last_mut()
    {
        *gap += "; a larger --time or --cases would get further";
    }
    if run.tally.unanswered > 0 {
        let cases = counted(run.tally.unanswered as usize, "case");
        let reach = match run.size_limit() {
            None => String::new(),
            Some(_) => format!("outputs were compared up to size {}: ", run.tally.largest_compared),
        };
        gaps.push(format!(
            "{reach}the reference could not answer {cases}, where only crashes and limits were tested; \
             --ref-time-limit gives it longer"
        ));
    }
    gaps
}

fn near_limits(run: &ProblemRun) -> Vec<String> {
    // Judges' processors differ far more than their ways of counting memory.
    let time = run
        .tally
        .slowest
        .as_ref()
        .zip(run.microsecond_limit)
        .filter(|(peak, limit)| peak.amount > limit / 5 * 3);
    let memory = run
        .tally
        .hungriest
        .as_ref()
        .zip(run.byte_limit)
        .filter(|(peak, limit)| peak.amount > limit / 4 * 3);
    let time = time.map(|(peak, limit)| {
        format!(
            "it came near the time limit, with {} of {} ms on {}; a slower judge may refuse it",
            peak.amount / 1000,
            limit / 1000,
            case_in_words(&peak.case)
        )
    });
    let memory = memory.map(|(peak, limit)| {
        format!(
            "it came near the memory limit, with {} of {} on {}",
            in_mib(peak.amount),
            in_mib(limit),
            case_in_words(&peak.case)
        )
    });
    time.into_iter().chain(memory).collect()
}
