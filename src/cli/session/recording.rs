//! Putting what came of a run into its report, and showing it.

use std::path::Path;

use super::Session;
use crate::basics::text::{in_mib, printable, tidied};
use crate::basics::trouble::{JuryFault, Role};
use crate::basics::verdict::Verdict;
use crate::cli::Exit;
use crate::cli::args::OutputArgs;
use crate::cli::illustrate::illustrate;
use crate::cli::programs::Solution;
use crate::cli::publish::Results;
use crate::custom::Custom;
use crate::engine::confirm::explain;
use crate::engine::{Ending, Failure, StressResult};
use crate::problem::Problem;
use crate::process::Code;
use crate::report::evidence::Evidence;
use crate::report::failure::{self, Detail};
use crate::report::schema::{FailureRecord, JuryRecord, ProblemRun, Report};
use crate::store::runs::{self, RunFolder};

/// A larger input suggests that its format lacks a condition.
const USUAL_INPUT_BYTES: usize = 24 << 20;

impl Session {
    /// Adds one problem's result to the report, and shows its failure. `corpus_cases` were to be run.
    pub fn record<P: Problem>(
        &self,
        problem: &P,
        result: StressResult<P>,
        corpus_cases: usize,
        results: &mut Results,
    ) {
        let report = &mut results.report;
        report.set_time(self.started.elapsed());
        report.warnings.extend(result.false_alarms);
        let limits = self.program().map(|program| program.allowance(self.limits(problem)));
        report.add(ProblemRun::new(problem.spec(), limits, corpus_cases, result.tally));
        let silence =
            || self.custom.as_ref()?.closing_fault().filter(|_| !self.stop.is_requested());
        match result.ending {
            Ending::Failure(failure) => self.show_failure(problem, *failure, results),
            Ending::JuryFault(fault) => self.show_jury_fault(*fault, results),
            Ending::NoFailure => {
                if let Some(streams) = result.streams.filter(|_| self.detail == Detail::Full) {
                    self.say(&format!(
                        "\n{}",
                        failure::passing_exhibit(&streams, problem.is_interactive())
                    ));
                }
                silence().into_iter().for_each(|fault| self.show_jury_fault(*fault, results))
            }
        }
    }

    /// The verdict comes first, and what takes further runs to learn comes after it.
    fn show_failure<P: Problem>(
        &self,
        problem: &P,
        mut failure: Failure<P>,
        results: &mut Results,
    ) {
        let format = self
            .custom
            .as_ref()
            .and_then(|custom| Some(custom.known_format()?.source().to_owned()));
        let record_of = |failure: &Failure<P>| FailureRecord {
            format: format.clone(),
            ..FailureRecord::new(problem, failure)
        };
        let (record, mut evidence) = (record_of(&failure), Evidence::new(problem, &failure));
        let waste = illustrate(&record, &mut evidence);
        self.say(&format!("\n{}\n", failure::exhibit(&record, &evidence, self.detail)));
        if let Some(Solution { program, sanitized }) = &self.solution {
            let limits = self.limits(problem);
            let is_at_baekjoon = self.custom.is_none() && !self.target.flags.sets_limits();
            if let Some(leeway) = program.leeway_at_baekjoon(limits).filter(|_| is_at_baekjoon) {
                explain::try_with_leeway(problem, program, leeway, &mut failure, &self.stop);
            }
            sanitized.iter().for_each(|build| {
                explain::sanitize(problem, build, limits, &mut failure, &self.stop)
            });
        }
        let mut record = record_of(&failure);
        record.notes.extend(waste.map(|waste| format!("The waste: {waste}")));
        if self.custom.as_ref().is_some_and(|custom| custom.format.is_some())
            && evidence.original.len() > USUAL_INPUT_BYTES
        {
            let size = in_mib(evidence.original.len() as u64);
            record.notes.push(format!(
                "That case has {size}, more than most judges' tests. Does the statement bound a sum, as in `where sum(n)<=2e5`?"
            ));
        }
        let is_command = matches!(self.target.solution, Some(Code::Command(_)));
        if is_command
            && record.verdict == Verdict::RuntimeError
            && record.shape.rows * record.shape.columns == 1
        {
            let hint = "commands run in a scratch folder; a file may need its absolute path";
            results.report.warnings.push(hint.to_owned());
        }
        self.say(&failure::background(&record, &evidence));
        results.report.failures.push(record);
        results.evidence.push(evidence);
    }

    pub(super) fn show_jury_fault(&self, fault: JuryFault, results: &mut Results) {
        let mut record = JuryRecord::from(&fault);
        if let Some(file) = fault.stray_files.first().filter(|_| fault.role == Role::Reference) {
            record.message += &format!(
                ". It wrote {}; --files names the files of a solution and its reference",
                printable(file.as_bytes())
            );
        }
        if fault.role == Role::Reference
            && results.report.compared == 0
            && self.custom.as_ref().is_some_and(|it| it.given_format().is_some())
        {
            record.message +=
                ". If it does not expect this input, check the format: `;` ends a line";
        }
        let evidence = Evidence { input: fault.input, stderr: fault.stderr, ..Evidence::default() };
        self.say(&format!("\n{}", failure::jury_exhibit(&record, &evidence)));
        (results.report.jury_fault, results.jury_evidence) = (Some(record), Some(evidence));
    }

    /// A full stream must not keep a failure from being saved. The summary goes to the same
    /// stream afterwards, and meets its error again.
    fn say(&self, text: &str) {
        let _ = self.stream.print(text);
    }

    /// Adds what the programs have shown about themselves in the course of the run.
    pub fn wind_up(&self, report: &mut Report) {
        report.interrupted = self.stop.is_requested();
        let programs =
            self.program().into_iter().chain(self.custom.iter().flat_map(Custom::programs));
        report.warnings.extend(programs.filter_map(|program| {
            Some(format!(
                "the fast path was switched off for {}: {}",
                program.name,
                program.fast_path_trouble()?
            ))
        }));
        report.warnings.extend(self.custom.iter().flat_map(Custom::warnings));
        let is_lax = self
            .custom
            .iter()
            .flat_map(|it| &it.checker)
            .any(|checker| checker.warning().is_some());
        report.caveats.extend(is_lax.then(|| "the checker may accept anything".to_owned()));
        report.warnings.extend(self.custom.iter().flat_map(Custom::dissent).map(|it| it.warning()));
        if let Some(code) = &self.target.solution
            && code.runs_in_place()
            && report.setup.solution_sha256.is_some()
            && code.digest() != report.setup.solution_sha256
        {
            report.warnings.push(format!(
                "{} changed during the run, so its cases may have met two programs",
                code.name()
            ));
        }
    }

    /// Points the last failure at `folder`, and gives it the replay command of the solution at hand.
    pub fn point_last_at(&self, folder: &Path, results: &mut Results) {
        let Some((failure, evidence)) =
            results.report.failures.last_mut().zip(results.evidence.last())
        else {
            return;
        };

        let is_raw = tidied(&evidence.input) != evidence.input;
        failure.invocation = Some(self.target.invocation(&failure.problem, is_raw));
        failure.point_at(folder.join(runs::INPUT));
    }

    /// Ends the run: saves it in `folder`, if there is one, and prints how it came out.
    pub fn close(
        &self,
        mut results: Results,
        folder: anyhow::Result<Option<RunFolder>>,
        output: &OutputArgs,
    ) -> anyhow::Result<Exit> {
        self.wind_up(&mut results.report);
        if let Ok(Some(folder)) = &folder {
            if results.report.failures.last().is_some_and(|failure| failure.replay.is_empty()) {
                self.point_last_at(folder.path(), &mut results);
            }
            let report = &mut results.report;
            report
                .jury_fault
                .iter_mut()
                .for_each(|it| it.input = folder.path().join(runs::JURY_INPUT));
            if let Some(dissent) = self.custom.as_ref().and_then(Custom::dissent) {
                report.warnings.push(
                    match folder.save_input(runs::HOLE_INPUT, dissent.input.bytes()) {
                        Ok(path) => {
                            format!("the input of that hole is saved as {}", path.display())
                        }
                        Err(error) => format!("{error:#}"),
                    },
                );
            }
        }
        results.publish(folder, output)
    }
}
