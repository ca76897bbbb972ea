//! Running inputs that are already there, and shrinking one.

use std::path::Path;
use std::time::Duration;

use anyhow::{anyhow, ensure};

use super::Caller;
use super::programs::Needs;
use super::session::{Finished, ProblemTask, Results, SHRINK_TIME, Session, Settings};
use super::target::{InputFile, Target};
use crate::basics::text::{tidied, untidiness};
use crate::builtin::Task;
use crate::engine::confirm::explain;
use crate::engine::{Ending, Subject};
use crate::grid::{Answer, GridProblem};
use crate::problem::{Problem, Stored};
use crate::store::runs::{self, RunFolder};

/// What a replay runs.
#[derive(Clone, Copy)]
pub enum Cases<'a> {
    /// If it `is_raw`, the solution gets its very bytes.
    File {
        file: &'a InputFile,
        is_raw: bool,
    },
    Id(&'a str),
    /// The corpus, and for a user's problem the earlier failures in `out`.
    Stored {
        corpus: Option<&'a Path>,
        out: &'a Path,
    },
}

/// A replay that passes leaves no folder in `out`.
pub fn replay(
    target: &Target,
    cases: Cases<'_>,
    shrinks: bool,
    jobs: Option<usize>,
    out: &Path,
    caller: Caller<'_>,
) -> anyhow::Result<Finished> {
    let needs = match cases {
        Cases::Id(_) => Needs::All,
        _ if shrinks => Needs::All,
        Cases::File { file, .. } if file.is_test => Needs::Tests { answer: false },
        _ => Needs::Judges,
    };
    let settings = Settings {
        needs,
        jobs,
        is_patient: true,
        shrink_time: if shrinks { SHRINK_TIME } else { Duration::ZERO },
        ..Settings::USUAL
    };
    let (session, results) = run(target, cases, settings, caller)?;
    let folder = results.has_stopped().then(|| RunFolder::create(out, "replay")).transpose();
    Ok(session.close(results, folder))
}

/// Shrinks `file` for so much `time`, and saves nothing.
pub fn shrink(
    target: &Target,
    file: &InputFile,
    time: Duration,
    jobs: Option<usize>,
    caller: Caller<'_>,
) -> anyhow::Result<Results> {
    let settings = Settings { shrink_time: time, jobs, ..Settings::USUAL };
    let (session, mut results) =
        run(target, Cases::File { file, is_raw: false }, settings, caller)?;
    session.wind_up(&mut results.report);
    Ok(results)
}

fn run<'a>(
    target: &'a Target,
    cases: Cases<'_>,
    settings: Settings,
    caller: Caller<'a>,
) -> anyhow::Result<(Session<'a>, Results)> {
    for problem in target.built_in() {
        problem.run(Check(cases))?;
    }
    if let (Cases::File { file, .. }, Some(own)) = (cases, target.own()) {
        // Only a format, an answer or an interactor can say that a problem has no input.
        let may_be_empty = own.reference.is_none()
            || own.format.is_some()
            || file.answer.is_some()
            || own.interactor.is_some();
        ensure!(
            may_be_empty || !tidied(&file.bytes).trim_ascii().is_empty(),
            "{} is empty",
            file.name
        );
    }
    let (mut session, mut results) = Session::start(target, settings, caller)?;
    if matches!(cases, Cases::Id(_)) {
        session.guess_from_samples(&mut results)?;
    }
    if let (Cases::File { file, .. }, Some(custom)) = (cases, &session.custom) {
        results.report.notes.extend(file.note());
        session.hold_reference_to(&[file.as_input(custom)?], &mut results)?;
    }
    session.for_each_problem(&mut Replay { session: &session, cases }, &mut results)?;
    Ok((session, results))
}

/// Reads the case before the solution is built, so that a bad one fails at once.
struct Check<'a>(Cases<'a>);

impl Task for Check<'_> {
    type Output = anyhow::Result<()>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        match self.0 {
            Cases::File { file, .. } => file.as_input(problem).map(drop),
            Cases::Id(id) => of_id(problem, id).map(drop),
            Cases::Stored { corpus, .. } => super::corpus::load(problem, corpus).map(drop),
        }
    }
}

struct Replay<'a> {
    session: &'a Session<'a>,
    cases: Cases<'a>,
}

impl ProblemTask for Replay<'_> {
    fn on<P: Problem>(
        &mut self,
        problem: &P,
        subject: &Subject<'_, P::Input>,
        results: &mut Results,
    ) -> anyhow::Result<()> {
        let session = self.session;
        let stored = match self.cases {
            Cases::File { file, is_raw } => {
                let clean = file.as_input(problem)?;
                let verbatim = if is_raw { problem.verbatim(&file.bytes) } else { None };
                return self.run_file(problem, subject, file, verbatim.unwrap_or(clean), results);
            }
            Cases::Id(id) => vec![of_id(problem, id)?],
            Cases::Stored { corpus, out } => {
                let mut stored = Vec::new();
                if session.custom.is_some() {
                    stored = runs::earlier_failures(problem, out, &results.report.setup);
                }
                stored.extend(session.corpus(problem, corpus)?);
                ensure!(
                    !stored.is_empty(),
                    "{} holds no earlier failure with this jury; name an input with --input",
                    out.display()
                );
                stored
            }
        };
        // A built-in corpus has inputs that would take the checked build minutes.
        let is_corpus = session.custom.is_none() && matches!(self.cases, Cases::Stored { .. });
        let to_check = if is_corpus { &[] } else { &stored[..] };
        session.record(
            problem,
            session.run_stored(problem, subject, &stored, to_check)?,
            0,
            results,
        );
        Ok(())
    }
}

impl Replay<'_> {
    /// The verdict is that on `input`, which may be a clean spelling of `file`.
    fn run_file<P: Problem>(
        &self,
        problem: &P,
        subject: &Subject<'_, P::Input>,
        file: &InputFile,
        input: P::Input,
        results: &mut Results,
    ) -> anyhow::Result<()> {
        let InputFile { source, bytes, .. } = file;
        let stored = &[Stored::input(problem, source.to_string(), input.clone())];
        let result = self.session.run_stored(problem, subject, stored, stored)?;
        let clean = problem.print(&input);
        if matches!(result.ending, Ending::NoFailure)
            && *bytes != clean
            && let Some(fault) = explain::fault_on_spelling(
                problem,
                subject,
                &input,
                bytes,
                self.session.caller.stop,
            )
        {
            results.report.warnings.push(format!(
                "it passes the input as a judge would write it, but on the bytes of {source} itself, which has {}, it gets {}: {}",
                untidiness(bytes, &clean),
                fault.verdict(),
                fault.rejection
            ));
        }
        self.session.record(problem, result, 0, results);
        Ok(())
    }
}

pub fn of_id<P: Problem>(problem: &P, id: &str) -> anyhow::Result<Stored<P>> {
    problem.recipe(id).map(Stored::generated).map_err(|cause| anyhow!(cause))
}
