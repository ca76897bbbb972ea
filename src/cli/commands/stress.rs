//! `paintfuzz stress`.

use std::time::Duration;

use anyhow::ensure;

use super::fresh_seed;
use crate::basics::shard::Shard;
use crate::basics::shell::shell_line;
use crate::basics::stop::Stop;
use crate::basics::text::counted;
use crate::builtin::Task;
use crate::cli::args::{COMMON, CorpusArgs, OutputArgs, TargetArgs, WorkArgs, values};
use crate::cli::console::Stream;
use crate::cli::package::Test;
use crate::cli::package::audit::Audit;
use crate::cli::publish::Results;
use crate::cli::session::Session;
use crate::cli::watch::{WatchArgs, watch};
use crate::cli::{Exit, console};
use crate::custom::Custom;
use crate::engine::search::schedule::Share;
use crate::engine::{Ending, Stress, Subject};
use crate::grid::{Answer, GridProblem};
use crate::problem::{Problem, Stored};
use crate::report::schema::Report;
use crate::report::summary::Conclusion;
use crate::store::runs;

const BUILT_IN_TIME: Duration = Duration::from_secs(10);
const PROGRAM_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz stress sol.cpp --ref brute.cpp --format 'n:1..2e5; a[n]:-1e9..1e9'
  paintfuzz stress sol.cpp --ref brute.cpp --gen gen.py
  paintfuzz stress sol.cpp --ref accepted.cpp --sample 1.in
  paintfuzz stress sol.cpp --watch    # with brute.* and input.fmt beside it
  paintfuzz stress problems/hello sol.cpp
  paintfuzz stress bojanje sol.cpp
  paintfuzz stress floors --time 2m -- ruby sol.rb
  paintfuzz stress bojanje --mutant byte-counters
  paintfuzz stress --seed 7 --cases 100000")]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The search", mut_arg("shard", |shard| shard.requires("seed")))]
struct SearchArgs {
    /// Search for this long; building and shrinking come on top [default without --cases: 30s for a solution, else 10s]
    #[arg(long, value_parser = values::duration, help_heading = COMMON)]
    time: Option<Duration>,

    /// Decides the cases [default: a new one]
    #[arg(long, value_name = "S", help_heading = COMMON)]
    seed: Option<u64>,

    #[command(flatten)]
    watch: WatchArgs,

    /// Stop after this many cases, counted over all shards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,

    /// The highest count in an input, or the longest side of a grid [default: the problem's limit]
    #[arg(long, value_name = "N", value_parser = values::size())]
    max_size: Option<usize>,

    #[command(flatten)]
    work: WorkArgs,

    /// Skip the corpus and your earlier failures
    #[arg(long, conflicts_with = "corpus")]
    no_corpus: bool,

    #[command(flatten)]
    corpus: CorpusArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let (target, mut search) = (self.target.resolve(false)?, self.search);
        target.package().into_iter().for_each(|package| search.output.keep_out_of(package));
        if let Some(own) = target.own() {
            own.has_inputs().then_some(()).ok_or_else(|| target.lacks_inputs())?;
            ensure!(
                search.max_size.is_none() || own.format.is_some() || own.jury.generator.is_none(),
                "--max-size cannot steer your generator; use --gen-args"
            );
        }
        if search.watch.watch {
            return watch(&target);
        }
        let (seed, problems) = (search.seed.unwrap_or_else(fresh_seed), target.built_in());
        let name = match problems[..] {
            [] => crate::custom::NAME,
            [only] => only.name(),
            _ => "all",
        };
        let part = search.work.shard.map(|shard| format!("-shard-{shard}").replace('/', "-of-"));
        let folder =
            search.output.new_folder(&format!("{name}-{seed}{}", part.unwrap_or_default()))?;

        let is_audit = target.package().is_some() && target.solution.is_none();
        let usual_time = if target.own().is_some() || target.solution.is_some() {
            PROGRAM_TIME
        } else {
            BUILT_IN_TIME
        };
        let (mut session, mut results) =
            Session::start(target, true, Stream::of_text(search.output.json))?;
        session.jobs = search.work.jobs;
        if let Some(custom) = &mut session.custom {
            custom.max_size = search.max_size.unwrap_or(usize::MAX);
            custom.is_timed = search.cases.is_none();
        }
        let report = &mut results.report;
        (report.seed, report.shard) = (seed.to_string(), search.work.shard.unwrap_or(Shard::WHOLE));
        (report.setup.max_cases, report.setup.max_size) = (search.cases, search.max_size);
        console::note(format!("testing {} with seed {seed}", report.setup.subject));

        let time = search.time.or(search.cases.is_none().then_some(usual_time));
        if is_audit {
            let share = Share { cases: search.cases, shard: results.report.shard };
            Audit { seed, time, share, folder: folder.path() }.run(&mut session, &mut results)?;
        } else if passes_tests(&session, &mut results)? {
            session.adopt_samples(&mut results)?;
        }
        if let Some(custom) = &session.custom
            && let Some(subject) = session.solution(custom)
            && !session.is_over(&results)
            && !is_audit
        {
            let names = session.target.own().into_iter().flat_map(|own| &own.jury.samples);
            let samples = names
                .zip(&custom.samples)
                .map(|(name, sample)| Stored::input(custom, name.to_string(), sample.clone()));
            let mut corpus: Vec<_> = samples.collect();
            if !search.no_corpus {
                corpus.extend(search.corpus.load_own(custom)?);
            }
            results.report.setup.stored_cases += corpus.len();
            let turn = Turn {
                search: &search,
                session: &session,
                results: &mut results,
                seed,
                cases: search.cases,
                time,
            };
            turn.stress(custom, &subject, &corpus, |text| custom.earlier_failure(&text))?;
            results.report.notes.extend(coverage_notes(custom, &results.report, &session.stop));
        }
        // The problems share the budget.
        let shares = problems.len() as u64;
        for (share, problem) in (0..).zip(problems) {
            let cases =
                search.cases.map(|cases| cases / shares + u64::from(share < cases % shares));
            let time = time.map(|time| time / shares as u32);
            problem.run(Turn {
                search: &search,
                session: &session,
                results: &mut results,
                seed,
                cases,
                time,
            })?;
        }
        session.close(results, Ok(Some(folder)), &search.output)
    }
}

/// Runs the solution on a package's own tests, the smallest first, and says whether it passes.
fn passes_tests(session: &Session, results: &mut Results) -> anyhow::Result<bool> {
    let Some((custom, subject)) =
        session.custom.as_ref().and_then(|custom| Some((custom, session.solution(custom)?)))
    else {
        return Ok(true);
    };
    let mut tests: Vec<_> = Test::originals(&session.tests).collect();
    if tests.is_empty() {
        return Ok(true);
    }
    tests.sort_by_key(|test| test.input.bytes().len());
    let stored: Vec<_> = tests
        .iter()
        .map(|test| Stored::input(custom, format!("the test {}", test.name), test.input.clone()))
        .collect();
    let result = session.run_stored(custom, &subject, &stored)?;
    let has_passed = matches!(result.ending, Ending::NoFailure);
    session.record(custom, result, 0, results);
    Ok(has_passed)
}

/// What is to be said about the inputs that a run of a user's problem had.
fn coverage_notes(custom: &Custom, report: &Report, stop: &Stop) -> Vec<String> {
    let has_passed = Conclusion::of(report) == Conclusion::Passed && !stop.is_requested();
    if let Some(all) =
        custom.every_input().filter(|all| has_passed && report.cases >= all.len() as u64)
    {
        return vec![format!(
            "The format has only {}, and all were run.",
            counted(all.len(), "input")
        )];
    }
    if custom.is_package {
        return Vec::new();
    }
    let cancelled = || stop.is_requested();
    let is_needed = has_passed && custom.format.is_none();
    let examples = is_needed.then(|| custom.examples(&cancelled).ok()).flatten();
    let late = examples.and_then(|examples| custom.guess_from(&examples, false, &cancelled).ok());
    let Some(guess) = custom.guess().or(late.as_ref()) else { return Vec::new() };
    let advice = match custom.format.is_some() && custom.validator.is_some() {
        true => "The inputs came from this guess, with the validator's bounds:",
        false => {
            "To test up to the real limits, put the statement's bounds in this guess, and pass it:"
        }
    };
    let flag = format!("{advice}\n  {}", shell_line(["--format", guess.format.source()]));
    [flag]
        .into_iter()
        .chain(guess.unexplained.iter().map(|what| format!("The guess does not explain {what}.")))
        .collect()
}

/// One problem's part of the run.
struct Turn<'a> {
    search: &'a SearchArgs,
    session: &'a Session,
    results: &'a mut Results,
    seed: u64,
    cases: Option<u64>,
    time: Option<Duration>,
}

impl Task for Turn<'_> {
    type Output = anyhow::Result<()>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        // The corpus holds a killer of each mutant, which would leave nothing to watch.
        let has_corpus = !self.search.no_corpus && self.session.target.mutant.is_none();
        let corpus = if has_corpus { self.search.corpus.load(problem)? } else { Vec::new() };
        self.results.report.setup.stored_cases += corpus.len();
        if self.session.is_over(self.results) {
            return Ok(());
        }
        let subject = self.session.subject(problem)?;
        self.stress(problem, &subject, &corpus, |text| problem.read(&mut &text[..]).ok())
    }
}

impl Turn<'_> {
    /// `read_saved` makes an input of the file that an earlier run saved.
    fn stress<P: Problem>(
        self,
        problem: &P,
        subject: &Subject<'_, P::Input>,
        corpus: &[Stored<P>],
        read_saved: impl Fn(Vec<u8>) -> Option<P::Input>,
    ) -> anyhow::Result<()> {
        let Self { search, session, results, seed, cases, time } = self;
        let max_size = search.max_size.unwrap_or(usize::MAX);
        // Earlier failures differ from folder to folder, so they stay outside the numbered cases.
        if !search.no_corpus && subject.program().is_some() && search.work.shard.is_none() {
            let mut earlier = runs::earlier_failures(
                problem,
                &search.output.out,
                &results.report.setup,
                read_saved,
            );
            earlier.retain(|entry| entry.size <= max_size);
            let result = session.run_stored(problem, subject, &earlier)?;
            if !matches!(result.ending, Ending::NoFailure) {
                session.record(problem, result, 0, results);
                return Ok(());
            }
            results.report.warnings.extend(result.false_alarms);
        }
        let share = Share { cases, shard: results.report.shard };
        let mut progress =
            session.progress(problem, time, cases.map(|cases| cases / share.shard.count()));
        let stress = Stress { share, time, ..session.plan(problem, subject, corpus) };
        let result = stress
            .run(|| problem.schedule(seed, max_size, subject.pace()), &mut |event| {
                progress.show(event)
            })?;
        drop(progress);
        session.record(
            problem,
            result,
            corpus.iter().filter(|entry| entry.size <= max_size).count(),
            results,
        );
        Ok(())
    }
}
