//! `stress PACKAGE` without a solution: looking for the tests that the package lacks.

use std::path::Path;
use std::time::Duration;

use anyhow::Context;

use super::{Test, build_all, excuse};
use crate::cli::programs::Solution;
use crate::cli::publish::Results;
use crate::cli::session::Session;
use crate::custom::package::{Package, Submission};
use crate::engine::search::schedule::Share;
use crate::engine::suite::{Entrant, Suite};
use crate::engine::{Stress, Subject};
use crate::problem::Problem;
use crate::process::{Code, Program, Purpose, machine};
use crate::store::runs;

/// The budget of the search, which the submissions share.
pub struct Audit<'a> {
    pub seed: u64,
    pub time: Option<Duration>,
    pub share: Share,
    pub folder: &'a Path,
}

impl Audit<'_> {
    /// Searches against each accepted submission but the reference, and each that should fail
    /// and passes every test.
    pub fn run(&self, session: &mut Session, results: &mut Results) -> anyhow::Result<()> {
        let suspects = suspects(session, results)?;
        session.adopt_samples(results)?;
        let count = suspects.len().max(1) as u32;
        let time = self.time.map(|time| (time / count).max(Duration::from_secs(2)));
        for suspect in suspects {
            if results.report.jury_fault.is_some() || session.stop.is_requested() {
                break;
            }
            self.search(suspect, time, session, results)?;
        }
        Ok(())
    }

    fn search(
        &self,
        suspect: Suspect,
        time: Option<Duration>,
        session: &mut Session,
        results: &mut Results,
    ) -> anyhow::Result<()> {
        let Suspect { code, program, must_fail } = suspect;
        let name = program.name.clone();
        session.test_instead(code, Solution { program, sanitized: None });
        // Between accepted submissions, to differ is the very finding.
        session.custom.iter_mut().for_each(|custom| custom.asks_second_opinion = must_fail);
        let custom = session.custom.as_ref().context("there is no problem")?;
        let subject = session.solution(custom).context("there is no solution")?;
        let mut progress = session.progress(custom, time, self.share.cases);
        let stress = Stress { time, share: self.share, ..session.plan(custom, &subject, &[]) };
        let result = stress
            .run(|| custom.schedule(self.seed, custom.max_size, subject.pace()), &mut |event| {
                progress.show(event)
            })?;
        drop(progress);
        let found = result.failure().map(|it| (it.fault.verdict(), it.answer.is_some()));
        session.record(custom, result, 0, results);

        let survival = format!("{name} should fail, but passes every test.");
        let Some((verdict, has_answer)) = found else {
            if must_fail && !session.stop.is_requested() {
                results
                    .report
                    .warnings
                    .push(format!("{survival} No test that it fails was found."));
                results.report.survivors.push(name);
            }
            return Ok(());
        };
        let finding = match custom.reference.as_ref().map(|it| &it.program.name) {
            _ if must_fail => survival,
            Some(reference) if verdict.is_about_output() && *reference != name => format!(
                "The accepted {name} and {reference} disagree: one is wrong, or the validator has a hole."
            ),
            _ => format!(
                "The accepted {name} gets {verdict}: it is wrong, or the validator has a hole."
            ),
        };
        let folder = self.folder.join(format!("failure-{}", results.report.failures.len()));
        session.point_last_at(&folder, results);
        let answer = if has_answer { " and its .ans" } else { "" };
        let advice =
            format!("{finding} Add this test{answer}:\n  {}", folder.join(runs::INPUT).display());
        results
            .report
            .failures
            .last_mut()
            .into_iter()
            .for_each(|it| it.audit = Some(advice.clone()));
        Ok(())
    }
}

struct Suspect {
    code: Code,
    program: Program,
    must_fail: bool,
}

fn suspects(session: &Session, results: &mut Results) -> anyhow::Result<Vec<Suspect>> {
    let package: &Package = session.target.package().context("there is no package")?;
    let custom = session.custom.as_ref().context("there is no problem")?;
    let is_of_interest = |submission: &&Submission| {
        submission.expectation.is_accepted() || submission.expectation.must_fail()
    };
    let submissions: Vec<_> = package.submissions.iter().filter(is_of_interest).collect();
    let files: Vec<_> = submissions.iter().map(|submission| &submission.program).collect();
    let tests: Vec<_> = Test::originals(&session.tests).map(|test| &test.input).collect();
    let suite = Suite {
        problem: custom,
        tests: &tests,
        jobs: session.jobs.unwrap_or_else(|| machine::affordable_jobs(custom.limits)),
        stop: &session.stop,
    };
    let mut suspects = Vec::new();
    for (submission, program) in
        submissions.into_iter().zip(build_all(package, &files, Purpose::Solution, &session.stop)?)
    {
        let (file, must_fail) = (&submission.program, submission.expectation.must_fail());
        let Ok(program) = program.map_err(|error| {
            results.report.warnings.push(format!("skipped {}", excuse(package, file, &error)))
        }) else {
            continue;
        };
        let entrant = Entrant {
            subject: Subject::Program { program: &program, limits: custom.limits },
            stops_at_time_out: true,
        };
        let passes_all = || {
            let card = suite.run(std::slice::from_ref(&entrant), &mut |_| {})?.pop();
            anyhow::Ok(card.is_some_and(|card| {
                card.is_ok_and(|marks| marks.iter().flatten().all(|mark| mark.rejection.is_none()))
            }))
        };
        // A lone accepted submission is still tested, against itself, for crashes and limits.
        let is_reference =
            custom.reference.as_ref().is_some_and(|it| it.program.name == program.name);
        let is_suspect = if must_fail {
            passes_all()?
        } else {
            !is_reference || custom.second_opinion.is_none()
        };
        drop(entrant);
        suspects.extend(is_suspect.then(|| Suspect {
            code: Code::File(file.path.clone()),
            program,
            must_fail,
        }));
    }
    suspects.sort_by_key(|suspect| !suspect.must_fail);
    Ok(suspects)
}
