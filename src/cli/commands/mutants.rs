//! `paintfuzz mutants`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;

use super::fresh_seed;
use crate::basics::shard::Shard;
use crate::basics::source::Source;
use crate::basics::stop::Stop;
use crate::basics::text::{InputError, decode};
use crate::builtin::{BuiltIn, Task};
use crate::cli::args::values;
use crate::cli::console::Stream;
use crate::cli::session::mutant_subject;
use crate::cli::{Exit, console};
use crate::engine::Stress;
use crate::engine::search::schedule::Share;
use crate::grid::test_set::Grade;
use crate::grid::{Answer, GridProblem};
use crate::problem::Problem;
use crate::process::machine::cores;
use crate::process::os::stop_on_signals;
use crate::report::mutants::{self, Bug, Hunt, Score, Search};
use crate::report::table::{row, table};
use crate::report::test_set::Gaps;
use crate::store::test_folder::{TestFiles, tests_in};
use strum::VariantArray;

const TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz mutants
  paintfuzz mutants floors --seed 7 --no-baseline
  paintfuzz mutants bojanje --tests data/secret")]
pub struct Args {
    /// Without one, every problem; with --tests, the one that most of the files belong to
    problem: Option<BuiltIn>,

    /// Grade these tests: invalid inputs, wrong answers, surviving bugs, and bounds never reached
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, conflicts_with = "search")]
    tests: Option<PathBuf>,

    /// Only name the bugs
    #[arg(long, conflicts_with_all = ["tests", "search"])]
    list: bool,

    /// Print the results as JSON on standard output, and the rest on standard error
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(clap::Args)]
#[group(id = "search")]
#[command(next_help_heading = "The search")]
struct SearchArgs {
    /// Decides the cases [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Time for each bug [default without --cases: 10s]
    #[arg(long, value_parser = values::duration)]
    time: Option<Duration>,

    /// Cases for each bug
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,

    /// How many runs go on at once [default: one for each core]
    #[arg(long, value_name = "J", value_parser = values::jobs())]
    jobs: Option<usize>,

    /// Skip the uniform generator, which uses up the budget on each bug that it misses
    #[arg(long)]
    no_baseline: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let problems =
            if self.problem.is_some() { self.problem.as_slice() } else { BuiltIn::VARIANTS };
        match &self.tests {
            Some(folder) => grade(self.problem, folder, self.json),
            None if self.list => {
                let mut rows = vec![row!["problem", "mutant", "verdict", "mistake"]];
                let bugs: Vec<_> = problems.iter().flat_map(|problem| problem.run(List)).collect();
                rows.extend(
                    bugs.iter().map(|bug| row![bug.problem, bug.name, bug.verdict, bug.mistake]),
                );
                let data = serde_json::json!({ "mutants": bugs });
                console::conclude(&table(&rows), &data, self.json).map(|()| Exit::WELL)
            }
            None => self.search.run(problems, self.json),
        }
    }
}

struct List;

impl Task for List {
    type Output = Vec<Bug>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        problem.mutants.iter().map(|bug| Bug::new(problem.name, bug)).collect()
    }
}

impl SearchArgs {
    fn run(&self, problems: &[BuiltIn], json: bool) -> anyhow::Result<Exit> {
        let (seed, stop) = (self.seed.unwrap_or_else(fresh_seed), &stop_on_signals()?);
        console::note(format!("searching with seed {seed}, without the corpus"));
        let mut score = Score { seed: seed.to_string(), interrupted: false, mutants: Vec::new() };
        let stream = Stream::of_text(json);
        problems.iter().try_for_each(|problem| {
            problem.run(StressEach { args: self, seed, stop, stream, score: &mut score })
        })?;
        score.interrupted = stop.is_requested();
        console::conclude(&score.closing(), &score, json)?;
        Ok(Exit::of_run(stop.is_requested(), !score.is_perfect()))
    }
}

/// A stress run on each mutant. It prints each row as it comes, since the table can take a minute.
struct StressEach<'a> {
    args: &'a SearchArgs,
    seed: u64,
    stop: &'a Stop,
    stream: Stream,
    score: &'a mut Score,
}

impl Task for StressEach<'_> {
    type Output = anyhow::Result<()>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let Self { args, seed, stop, stream, score } = self;
        let (share, jobs) =
            (Share { cases: args.cases, shard: Shard::WHOLE }, args.jobs.unwrap_or_else(cores));
        let time = args.time.or(args.cases.is_none().then_some(TIME));
        stream.print(&mutants::heading(problem.name, !args.no_baseline))?;
        for mutant in problem.mutants {
            let subject = &mutant_subject(problem, mutant);
            let stress = |shrink_time| Stress {
                problem,
                subject,
                stored: &[],
                share,
                jobs,
                time,
                shrink_time,
                stop,
            };
            let ours = stress(Duration::MAX)
                .run(|| problem.schedule(seed, usize::MAX, subject.pace()), &mut |_| {})?;
            let baseline = || {
                stress(Duration::ZERO).run(|| problem.inputs.uniform_schedule(seed), &mut |_| {})
            };
            let baseline = (!args.no_baseline).then(baseline).transpose()?;
            if stop.is_requested() {
                break;
            }
            let hunt = Hunt {
                bug: Bug::new(problem.name, mutant),
                search: Search::new(problem, &ours),
                baseline: baseline.map(|result| Search::new(problem, &result)),
            };
            stream.print(&hunt.row())?;
            score.mutants.push(hunt);
        }
        stream.print("\n")
    }
}

fn grade(named: Option<BuiltIn>, folder: &Path, json: bool) -> anyhow::Result<Exit> {
    let tests = &tests_in(folder)?;
    let likeliest = || {
        let counts =
            BuiltIn::VARIANTS.iter().map(|&problem| (problem.run(CountReadable(tests)), problem));
        counts
            .filter(|&(count, _)| count > 0)
            .max_by_key(|&(count, _)| count)
            .map(|(_, problem)| problem)
    };
    let unknown =
        || format!("no file in {} is an input of any problem; name one", folder.display());
    named.or_else(likeliest).with_context(unknown)?.run(GradeAll { tests, json })
}

struct CountReadable<'a>(&'a [TestFiles]);

impl Task for CountReadable<'_> {
    type Output = usize;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        self.0
            .iter()
            .filter(|test| {
                Source::File(test.input.clone()).stream(|text| problem.read(text)).is_ok()
            })
            .count()
    }
}

struct GradeAll<'a> {
    tests: &'a [TestFiles],
    json: bool,
}

impl Task for GradeAll<'_> {
    type Output = anyhow::Result<Exit>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let text = |file: &Path| {
            anyhow::Ok(Source::File(file.to_owned()).bytes_if_bounded()?.ok_or(InputError::TooLong))
        };
        let mut grade = Grade::new(problem);
        for TestFiles { input, answer } in self.tests {
            let grid = grade.add_file(&input.display().to_string(), text(input)?);
            if let Some((grid, answer)) = grid.zip(answer.as_ref()) {
                grade.add_answer(
                    &answer.display().to_string(),
                    &grid,
                    text(answer)?.map(|text| decode(&text)),
                );
            }
        }
        let (exit, gaps) = (Exit::of_run(false, grade.is_failing()), Gaps::new(grade));
        console::conclude(&gaps.text(), &gaps, self.json).map(|()| exit)
    }
}
