//! `paintfuzz judge`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, bail, ensure};

use crate::basics::shard::Shard;
use crate::basics::source::Source;
use crate::basics::stop::Stop;
use crate::basics::text::{printable, tidied};
use crate::basics::threads::side_by_side;
use crate::builtin::{BuiltIn, Task};
use crate::cli::advice::Next;
use crate::cli::args::{
    COMMON, JuryArgs, OutputArgs, OwnProblem, SubjectArgs, WorkArgs, as_argument,
};
use crate::cli::judging::{Contestant, Judging, ListedTest};
use crate::cli::package::{Outfit, build_all, excuse, reason, time_rule};
use crate::cli::programs::{self, Order, Solution};
use crate::cli::{Exit, console};
use crate::custom::package::{Expectation, Package};
use crate::custom::{Custom, TestData, Text};
use crate::format::Rigour;
use crate::grid::{Answer, GridProblem};
use crate::problem::Problem;
use crate::process::os::stop_on_signals;
use crate::process::{Code, ProcessError, Purpose};
use crate::report::scoreboard::Scoreboard;
use crate::store::{corpus, runs, test_folder};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz judge problems/hello
  paintfuzz judge hello.zip mine.cpp
  paintfuzz judge sol.cpp other.py --tests data --checker check.cpp
  paintfuzz judge floors sol.cpp --tests data")]
pub struct Args {
    /// A package, as a folder or a zip; floors or bojanje; or else the first solution
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    problem: PathBuf,

    /// Your solutions, which should pass [default: the package's submissions]
    #[arg(value_name = "SOLUTION", value_hint = clap::ValueHint::FilePath)]
    solutions: Vec<PathBuf>,

    /// A folder of inputs and their answers, such as 1.in and 1.ans
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, help_heading = COMMON)]
    tests: Option<PathBuf>,

    #[command(flatten)]
    jury: JuryArgs,

    #[command(flatten)]
    flags: SubjectArgs,

    /// Go on with a solution's larger tests after it has timed out
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    output: OutputArgs,
}

/// The arguments, but for those of the jury.
struct Request {
    solutions: Vec<Code>,
    tests: Option<PathBuf>,
    flags: SubjectArgs,
    judging: Judging,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let Self { problem, solutions, tests, all, work, mut output, mut jury, flags } = self;
        let (started, built_in) =
            (Instant::now(), problem.to_string_lossy().parse::<BuiltIn>().ok());
        let package = (built_in.is_none() && Package::is_at(&problem))
            .then(|| Package::open(&problem))
            .transpose()?;
        package.iter().for_each(|package| output.keep_out_of(package));
        let (folder, is_own) =
            (output.new_folder("judge")?, built_in.is_none() && package.is_none());
        ensure!(is_own || !jury.is_given(), "{} has a jury of its own", problem.display());
        if is_own && !jury.is_given() {
            jury.take_from_beside(&problem);
        }
        let solutions = is_own
            .then(|| problem.clone())
            .into_iter()
            .chain(solutions)
            .map(|file| Code::File(package.as_ref().map_or(file.clone(), |it| it.locate(file))))
            .collect();
        let judging = Judging {
            name: problem.display().to_string(),
            runs_all: all,
            jobs: work.jobs,
            shard: work.shard.unwrap_or(Shard::WHOLE),
            stop: stop_on_signals()?,
        };
        let flag_words = [jury.words(), flags.words()].concat();
        let (named, tests_folder) = ((!is_own).then(|| as_argument(&problem)), tests.clone());
        let request = Request { solutions, tests, flags, judging };
        let mut board = match (built_in, &package) {
            (Some(problem), _) => problem.run(request),
            (_, Some(package)) => request.of_package(package),
            (None, None) => request.of_flags(jury),
        }?;
        board.seconds = started.elapsed().as_millis() as f64 / 1000.0;

        let saved = folder.save_scoreboard(&board);
        let place = saved
            .iter()
            .map(|()| format!("Saved in {}\n", printable(folder.path().display().to_string())));
        let next = Next { problem: named, tests: tests_folder, flags: flag_words };
        let text =
            board.text() + &place.collect::<String>() + &next.advice(&board).unwrap_or_default();
        console::conclude(&text, &board, output.json)?;
        if let Some(fault) = board.jury_faults.first() {
            let input =
                board.jury_input.as_ref().map(|input| folder.save_input(runs::JURY_INPUT, input));
            let place = input
                .transpose()?
                .map(|path| format!("\nThe input is saved as {}", path.display()));
            bail!("{fault}{}", place.unwrap_or_default());
        }
        // One shard of many may well be empty.
        ensure!(
            !board.solutions.is_empty() || board.shard.count() > 1 || board.has_failed(),
            "no solution was judged, so nothing has passed"
        );
        saved.map(|()| Exit::of_run(false, board.has_failed()))
    }
}

impl Request {
    fn stop(&self) -> &Stop {
        &self.judging.stop
    }

    /// Builds the user's solutions, and the jury of `problem`.
    fn build(
        &self,
        problem: Option<&OwnProblem>,
        package: Option<&Package>,
    ) -> anyhow::Result<(Vec<Contestant>, Option<Custom>)> {
        let order = Order {
            solutions: &self.solutions,
            flags: &self.flags,
            problem,
            package,
            generating: false,
            diagnoses: false,
        };
        let (solutions, custom) = programs::build(order, self.stop())?;
        let contestant = |(number, Solution { program, .. })| Contestant {
            path: program.name.clone(),
            expectation: Expectation::accepted(),
            program: Ok(program),
            is_shown: self.judging.shard.owns(number),
            sets_limit: false,
        };
        Ok(((0..).zip(solutions).map(contestant).collect(), custom))
    }

    /// Each test of `--tests`, as `read` makes it of its input and its answer.
    fn folder_tests<I>(
        &self,
        read: impl Fn(&str, Vec<u8>, Option<Vec<u8>>) -> ListedTest<I>,
    ) -> anyhow::Result<Vec<ListedTest<I>>> {
        let Some(folder) = &self.tests else { return Ok(Vec::new()) };
        let test = |files: test_folder::TestFiles| {
            let name =
                files.input.strip_prefix(folder).unwrap_or(&files.input).display().to_string();
            let answer = files.answer.map(|file| Source::File(file).text()).transpose()?;
            Ok(read(&name, Source::File(files.input).bytes()?, answer))
        };
        test_folder::tests_in(folder)?.into_iter().map(test).collect()
    }

    fn own_tests(&self, custom: &Custom) -> anyhow::Result<Vec<ListedTest<Text>>> {
        self.folder_tests(|name, bytes, answer| {
            let flaw =
                custom.format.as_ref().and_then(|format| format.read(&bytes, Rigour::Strict).err());
            let mut input = Text::new(&tidied(&bytes));
            input.test = Some(Arc::new(TestData { answer, rules: custom.rules.clone() }));
            ListedTest {
                name: name.to_owned(),
                input: Some(input),
                twin: None,
                flaw: flaw.map(|error| error.to_string()),
            }
        })
    }

    fn of_flags(self, jury: JuryArgs) -> anyhow::Result<Scoreboard> {
        ensure!(
            self.tests.is_some(),
            "{} is no package, so name the tests with --tests DIR",
            self.judging.name
        );
        let (contestants, custom) = self.build(Some(&jury.load()?), None)?;
        let custom = custom.context("there is no problem")?;
        self.judging.run(&custom, &self.own_tests(&custom)?, &contestants, custom.limits, None)
    }

    fn of_package(self, package: &Package) -> anyhow::Result<Scoreboard> {
        if self.solutions.is_empty() {
            self.flags.ensure_no_build_flags()?;
        }
        console::note(format!("preparing {}", package.path.display()));
        let rule = time_rule(package, &self.flags);
        let roles = (0..).zip(&package.submissions).map(|(number, submission)| {
            let is_shown = self.solutions.is_empty() && self.judging.shard.owns(number);
            (submission, is_shown, rule.is_some_and(|rule| rule.rests_on(submission)))
        });
        let roles: Vec<_> =
            roles.filter(|&(_, is_shown, sets_limit)| is_shown || sets_limit).collect();
        let files: Vec<_> = roles.iter().map(|(submission, ..)| &submission.program).collect();
        // Building the jury and making the tests seldom fill the cores.
        let (outfit, programs) = side_by_side(
            || Outfit::new(package, &self.flags, false, self.stop()),
            || build_all(package, &files, Purpose::Solution, self.stop()),
        );
        let Outfit { custom, tests, mut gaps } = outfit?;
        let listed = tests.into_iter().map(|test| ListedTest {
            name: test.name,
            input: Some(test.input),
            twin: Some(test.twin),
            flaw: None,
        });
        let listed = if self.tests.is_some() { self.own_tests(&custom)? } else { listed.collect() };
        let mut contestants = self.build(None, Some(package))?.0;
        for program in contestants.iter_mut().flat_map(|contestant| &mut contestant.program) {
            program.named_files = program.named_files.take().or(package.files.clone());
        }
        for ((submission, is_shown, sets_limit), program) in roles.into_iter().zip(programs?) {
            let (file, expectation) = (&submission.program, submission.expectation.clone());
            match program {
                Ok(_) | Err(ProcessError::Compile { .. }) => {
                    let program = program.map_err(|error| reason(&error));
                    contestants.push(Contestant {
                        path: package.relative_name(&file.path),
                        expectation,
                        program,
                        is_shown,
                        sets_limit,
                    });
                }
                Err(error) => gaps.skipped.extend(is_shown.then(|| excuse(package, file, &error))),
            }
        }
        let mut board = self.judging.run(&custom, &listed, &contestants, custom.limits, rule)?;
        board.skipped.splice(..0, gaps.skipped);
        board.jury_faults.extend(gaps.faults);
        board.warnings.extend(custom.validator.is_none().then(|| {
            "there is no input validator that can be run, so the tests were not validated"
                .to_owned()
        }));
        Ok(board)
    }
}

impl Task for Request {
    type Output = anyhow::Result<Scoreboard>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        ensure!(!self.solutions.is_empty(), "name the solutions to judge after the problem");
        let mut listed = self.folder_tests(|name, bytes, _| ListedTest {
            name: name.to_owned(),
            input: problem.read(&mut &bytes[..]).ok(),
            twin: None,
            flaw: (problem.notation.validate)(&bytes).err().map(|error| error.to_string()),
        })?;
        for entry in corpus::load(problem, None)?.into_iter().filter(|_| self.tests.is_none()) {
            listed.push(ListedTest {
                input: Some(entry.stored.make_alone(problem)?),
                name: entry.name,
                twin: None,
                flaw: None,
            });
        }
        self.judging.run(
            problem,
            &listed,
            &self.build(None, None)?.0,
            self.flags.limits(problem.spec().limits),
            None,
        )
    }
}
