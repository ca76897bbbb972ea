//! Further runs that find the real reason behind a confirmed failure.
//!
//! They only add to a failure that is already known, so whatever goes wrong here adds nothing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::basics::insight::Reaction;
use crate::basics::limits::Limits;
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::basics::verdict::Verdict;
use crate::engine::search::tally::{Tally, Timing};
use crate::engine::tester::{Manner, Tester};
use crate::engine::{Failure, Remark, Subject};
use crate::problem::{Comparison, Context, Fault, Patience, Problem};
use crate::process::{Diagnosis, Program, Run, Sanitized};

/// Notes the compiler's warnings, and files that are used in place of the standard streams.
pub(in crate::engine) fn look_closer<P: Problem>(
    tester: &mut Tester<'_, P>,
    failure: &mut Failure<P>,
    stop: &Stop,
) {
    let Some(program) = tester.subject.program() else { return };
    if !program.warnings.is_empty() {
        failure.doubt(Remark::CompilerWarnings(program.warnings.clone()));
    }
    let text = tester.problem.print(&failure.input);
    locate(tester, failure);
    let cancelled = || stop.is_requested();
    // A program that finds no input may well read rubbish for ever, but need not be waited for.
    let run = Run { cutoff: Some(Duration::from_millis(300)), ..Run::plain(&text, &cancelled) };
    if tester.problem.is_interactive() || failure.fault.hidden.is_some() {
        return;
    }
    let Some(runner) = tester.runner() else { return };
    let written = runner.files_written().to_vec();
    match &program.named_files {
        Some(files) => {
            let missing = files.output.clone().filter(|name| !written.contains(name));
            failure.remarks.extend(missing.map(Remark::NoOutputFile));
        }
        None => {
            let mut read = runner.files_read(run);
            // It does the same with the file as without, so it falls back to standard input.
            if !failure.fault.output.is_empty() && runner.output() == failure.fault.output {
                read.clear();
            }
            if !read.is_empty() || (!written.is_empty() && failure.fault.output.is_empty()) {
                failure.doubt(Remark::NamedFiles { read, written });
            }
        }
    }
}

/// Runs the inputs round a shrunk one, to learn what it is about that one that matters.
pub(in crate::engine) fn probe<P: Problem>(
    tester: &mut Tester<'_, P>,
    failure: &mut Failure<P>,
    time: Duration,
    stop: &Stop,
) {
    let fault = &*failure.fault;
    let is_steady =
        !failure.is_flaky() && !failure.remarks.iter().any(|it| matches!(it, Remark::OutputVaries));
    if fault.verdict().is_measured() || !is_steady || tester.subject.program().is_none() {
        return;
    }
    let started = Instant::now();
    let cancelled = || stop.is_requested() || started.elapsed() > time;
    let context = Context { patience: Patience::BRIEF, ..Context::decisive(&cancelled) };
    let faithful = Manner::showing(fault);
    let problem = tester.problem;
    let mut react = |input: P::Input| {
        let input = tester.jury.admit(Arc::new(input), context)?;
        let quick = if faithful == Manner::Plain { Manner::Fast } else { faithful };
        let mut judgement = tester.judge_in(context, &input, quick)?;
        // No pass rests on the fast path.
        if judgement.is_ok() && quick != faithful {
            judgement = tester.judge_in(context, &input, faithful)?;
        }
        Ok::<_, Trouble>(match judgement {
            Ok(run) if fault.hidden.is_some() && !run.is_checked => Reaction::Unknown,
            Ok(run) if run.comparison == Comparison::Unanswered => Reaction::Unknown,
            Ok(run) if fault.is_compared() && run.comparison != Comparison::Made => {
                Reaction::Unknown
            }
            Ok(_) => Reaction::Passes,
            Err(other) if other.is_like(fault) => Reaction::FailsAlike,
            Err(_) => Reaction::FailsOtherwise,
        })
    };
    let insight = problem.probe(&failure.input, &mut |input| match react(input) {
        _ if cancelled() => Reaction::TooLate,
        reaction => reaction.unwrap_or(Reaction::Unknown),
    });
    failure.insight = insight;
}

/// Leads what the checked build found back to a line of the source.
pub(in crate::engine) fn locate<P: Problem>(tester: &Tester<'_, P>, failure: &mut Failure<P>) {
    if let (Some(inspector), Some(hidden)) = (&tester.inspector, &failure.fault.hidden) {
        let located = inspector.locate(hidden.clone(), &tester.problem.print(&failure.input));
        failure.fault = Fault::of_hidden(located, &failure.fault.output);
    }
}

/// Times ever smaller halves of an input that is too slow, which shows how the time grows.
pub(in crate::engine) fn time_halves<P: Problem>(
    tester: &mut Tester<'_, P>,
    failure: &Failure<P>,
    tally: &mut Tally,
    stop: &Stop,
) {
    /// Enough to span a factor of four, after the first that may still be too slow.
    const HALVINGS: usize = 4;
    let (problem, &Subject::Program { limits, .. }) = (tester.problem, tester.subject) else {
        return;
    };
    if failure.fault.verdict() != Verdict::TimeLimit {
        return;
    }
    let first = problem.halve(&failure.input);
    for input in std::iter::successors(first, |input| problem.halve(input)).take(HALVINGS) {
        // If half is too slow as well, this is an endless loop rather than a matter of size.
        let Ok(Ok(run)) = tester.judge(&input, Manner::Probe(limits.time), &|| stop.is_requested())
        else {
            return;
        };
        let microseconds = run.usage.unwrap_or_default().cpu.as_micros() as u64;
        tally.time(Timing { size: problem.size(&input), microseconds });
    }
}

/// Notes whether a time or a memory is within the wider `limits` that a judge gives the language.
pub fn try_with_leeway<P: Problem>(
    problem: &P,
    program: &Program,
    limits: Limits,
    failure: &mut Failure<P>,
    stop: &Stop,
) {
    if !failure.fault.verdict().is_measured() {
        return;
    }
    // The shrunk input is only just too hard, so it would say nothing of the judge's tests.
    let subject = Subject::Program { program, limits };
    let mut tester = Tester::new(problem, &subject);
    let is_within =
        tester.judge(&failure.original, Manner::Probe(limits.time), &|| stop.is_requested());
    if let Ok(Ok(accepted)) = is_within {
        failure
            .remarks
            .push(Remark::WithinLeeway { limits, usage: accepted.usage.unwrap_or_default() });
    }
}

/// How the program fails on `text`, if it does. That is `input` as a user's file has it.
pub fn fault_on_spelling<P: Problem>(
    problem: &P,
    subject: &Subject<'_, P::Input>,
    input: &P::Input,
    text: &[u8],
    stop: &Stop,
) -> Option<Box<Fault>> {
    subject.program()?;
    Tester::new(problem, subject).judge_spelled(input, text, &|| stop.is_requested()).ok()?.err()
}

/// Runs the failing input once under the sanitizers.
pub fn sanitize<P: Problem>(
    problem: &P,
    sanitized: &Sanitized,
    limits: Limits,
    failure: &mut Failure<P>,
    stop: &Stop,
) {
    let verdict = failure.fault.verdict();
    let text = problem.print(&failure.input);
    // A large case that is over a limit would only be slower still.
    if problem.is_interactive()
        || failure.fault.hidden.is_some()
        || (verdict.is_measured() && text.len() > 1000)
    {
        return;
    }
    // The user is waiting. Where undefined behaviour makes a program run away, it does so early.
    let patience = Duration::from_millis(if verdict.is_measured() { 500 } else { 4000 });
    match sanitized.diagnose(&text, limits, patience, stop) {
        Diagnosis::Found(finding) => failure.finding = Some(finding),
        // That build fills unset memory with other bytes, and nothing else about it should show.
        Diagnosis::Clean(output)
            if verdict == Verdict::RuntimeError
                || (verdict.is_about_output() && output != failure.fault.output) =>
        {
            failure.doubt(Remark::OutputVaries);
        }
        Diagnosis::Clean(_) | Diagnosis::Unclear => {}
        Diagnosis::Unavailable(cause) => failure.remarks.push(Remark::NoSanitizers(cause)),
    }
}
