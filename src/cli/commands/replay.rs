//! `paintfuzz replay`.

use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Args as _, FromArgMatches};

use crate::basics::source::Source;
use crate::builtin::Task;
use crate::cli::args::{COMMON, CorpusArgs, OutputArgs, Problems, TargetArgs};
use crate::cli::console::Stream;
use crate::cli::publish::Results;
use crate::cli::session::{Session, UserFile};
use crate::cli::watch::{WatchArgs, watch};
use crate::cli::{Exit, console};
use crate::custom::{Custom, Text};
use crate::engine::Subject;
use crate::grid::{Answer, GridProblem};
use crate::problem::{Problem, Stored};
use crate::report::failure::Detail;
use crate::store::runs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz replay --last
  paintfuzz replay --last --sanitize --watch
  paintfuzz replay
  paintfuzz replay floors sol.py
  paintfuzz replay bojanje sol.cpp --case longest-2000-1
  paintfuzz replay sol.cpp --ref brute.cpp --input 1.in")]
pub struct Args {
    /// Run the last failure again, and show all that the solution prints
    #[arg(long, conflicts_with_all = ["input", "case", "corpus"], help_heading = COMMON)]
    last: bool,

    #[command(flatten)]
    target: TargetArgs,

    #[command(flatten)]
    cases: CaseArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The cases")]
struct CaseArgs {
    /// Run this input, instead of the corpus or your earlier failures
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, help_heading = COMMON)]
    #[arg(conflicts_with_all = ["case", "corpus"])]
    input: Option<Source>,

    #[command(flatten)]
    watch: WatchArgs,

    /// For your own problem: keep the input's line ends and encoding as they are
    #[arg(long, requires = "input")]
    raw: bool,

    /// Run this generated case instead
    #[arg(long, value_name = "CASE_ID", conflicts_with = "corpus")]
    case: Option<String>,

    #[command(flatten)]
    corpus: CorpusArgs,

    /// Show a failure as it is
    #[arg(long)]
    no_shrink: bool,

    #[command(flatten)]
    output: OutputArgs,
}

/// What a replay runs.
enum Cases<P: Problem> {
    File(UserFile<P>),
    Stored(Vec<Stored<P>>),
}

/// One built-in problem's cases, ready to be run.
type Replay = Box<dyn FnOnce(&Session, &mut Results) -> anyhow::Result<()>>;

impl Args {
    /// The arguments that `--last` stands for: those that the failure's report gives, and then
    /// the user's solution and flags. A user who names a problem gets only the failure's input.
    fn of_last_failure(self) -> anyhow::Result<Self> {
        let last = runs::last_failure(&self.cases.output.out)?;
        console::note(format!("replaying {}", last.input.display()));
        let input = Some(Source::File(last.input.clone()));
        if self.target.names_a_problem() {
            return Ok(Self { cases: CaseArgs { input, no_shrink: true, ..self.cases }, ..self });
        }
        let unreadable = || format!("{}: its replay command cannot be read", last.report.display());
        let invocation = last.invocation.with_context(unreadable)?;
        let flags = [invocation.replay_flags(), self.target.flag_words()].concat();
        let words = invocation.words("replay", flags, &last.input).split_off(1);
        let parser = Self::augment_args(clap::Command::new("replay")).args_override_self(true);
        let parsed = parser.try_get_matches_from(words).and_then(|it| Self::from_arg_matches(&it));
        let mut recorded = parsed.with_context(unreadable)?;
        recorded.target.take_subject_of(self.target);
        let CaseArgs { output, watch, .. } = self.cases;
        Ok(Self { cases: CaseArgs { input, output, watch, ..recorded.cases }, ..recorded })
    }

    pub fn run(mut self) -> anyhow::Result<Exit> {
        if self.last {
            self = self.of_last_failure()?;
        }
        let (target, mut cases) = (self.target.resolve(self.cases.input.is_some())?, self.cases);
        target.package().into_iter().for_each(|package| cases.output.keep_out_of(package));
        ensure!(
            target.package().is_none() || target.solution.is_some(),
            "name the solution after the package"
        );
        let is_one_case = cases.input.is_some() || cases.case.is_some();
        ensure!(
            !(is_one_case && matches!(target.problems, Problems::AllBuiltIn)),
            "name the problem that the case is of"
        );
        ensure!(!cases.raw || target.own().is_some(), "--raw is for your own problems");
        if cases.watch.watch {
            return watch(&target);
        }
        // Every input is read before the solution is built, so that a bad one fails at once.
        let text = cases.input.as_ref().map(Source::bytes).transpose()?;
        let replays = target
            .built_in()
            .into_iter()
            .map(|problem| problem.run(Load { args: &cases, text: text.clone() }));
        let replays = replays.collect::<anyhow::Result<Vec<Replay>>>()?;

        let (mut session, mut results) = Session::start(
            target,
            cases.case.is_some() || !cases.no_shrink,
            Stream::of_text(cases.output.json),
        )?;
        if cases.case.is_some() {
            session.adopt_samples(&mut results)?;
        }
        session.custom.iter_mut().for_each(Custom::be_patient);
        if is_one_case {
            session.detail = Detail::Full;
        }
        if cases.no_shrink {
            session.shrink_time = Duration::ZERO;
        }
        if let Some(custom) = &session.custom
            && let Some(subject) = session.solution(custom)
            && !session.is_over(&results)
        {
            cases.of_custom(custom, text, &results)?.run(
                custom,
                &subject,
                &session,
                &mut results,
            )?;
        }
        for replay in replays {
            if !session.is_over(&results) {
                replay(&session, &mut results)?;
            }
        }
        // A replay that passes has nothing worth keeping.
        let has_failed = !results.report.failures.is_empty() || results.report.jury_fault.is_some();
        let folder = has_failed.then(|| cases.output.new_folder("replay")).transpose();
        session.close(results, folder, &cases.output)
    }
}

impl CaseArgs {
    /// The one case that is asked for, if one is. `text` is that of the input file.
    fn chosen<P: Problem>(
        &self,
        problem: &P,
        text: Option<Vec<u8>>,
    ) -> anyhow::Result<Option<Cases<P>>> {
        if let Some((file, text)) = self.input.as_ref().zip(text) {
            return Ok(Some(Cases::File(UserFile::read(problem, file, text)?)));
        }
        let recipe = self
            .case
            .as_ref()
            .map(|id| problem.recipe(id))
            .transpose()
            .map_err(anyhow::Error::msg)?;
        Ok(recipe.map(|recipe| Cases::Stored(vec![Stored::generated(recipe)])))
    }

    fn of_custom(
        &self,
        problem: &Custom,
        text: Option<Vec<u8>>,
        results: &Results,
    ) -> anyhow::Result<Cases<Custom>> {
        match self.chosen(problem, text)? {
            Some(Cases::File(file)) if self.raw => {
                Ok(Cases::File(UserFile { input: Text::new(&file.text), ..file }))
            }
            Some(chosen) => Ok(chosen),
            None => {
                let read = |text: Vec<u8>| problem.earlier_failure(&text);
                let mut earlier =
                    runs::earlier_failures(problem, &self.output.out, &results.report.setup, read);
                earlier.extend(self.corpus.load_own(problem)?);
                (!earlier.is_empty()).then_some(Cases::Stored(earlier)).with_context(|| {
                    format!(
                        "{} holds no earlier failure with this jury; name an input with --input",
                        self.output.out.display()
                    )
                })
            }
        }
    }
}

impl<P: Problem> Cases<P> {
    fn run(
        self,
        problem: &P,
        subject: &Subject<'_, P::Input>,
        session: &Session,
        results: &mut Results,
    ) -> anyhow::Result<()> {
        match self {
            Self::File(file) => session.run_file(problem, subject, file, results)?,
            Self::Stored(stored) => {
                session.record(problem, session.run_stored(problem, subject, &stored)?, 0, results)
            }
        }
        Ok(())
    }
}

struct Load<'a> {
    args: &'a CaseArgs,
    text: Option<Vec<u8>>,
}

impl Task for Load<'_> {
    type Output = anyhow::Result<Replay>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let corpus = || self.args.corpus.load(problem).map(Cases::Stored);
        let cases = self.args.chosen(problem, self.text)?.map_or_else(corpus, Ok)?;
        Ok(Box::new(move |session, results| {
            cases.run(problem, &session.subject(problem)?, session, results)
        }))
    }
}
