//! `paintfuzz replay`.

use std::path::Path;

use anyhow::{Context, ensure};
use clap::{Args as _, FromArgMatches};

use crate::basics::source::Source;
use crate::cli::args::{AnswerArgs, COMMON, CorpusArgs, Inputs, JobsArgs, OutputArgs, TargetArgs};
use crate::cli::console::Stream;
use crate::cli::publish::publish;
use crate::cli::screen::Screen;
use crate::cli::watch::WatchArgs;
use crate::cli::{Exit, console};
use crate::package::folder::tests_of;
use crate::report::failure::Detail;
use crate::workflow::last_failure::{last_failure, staleness};
use crate::workflow::replay::{Cases, replay};
use crate::workflow::target::{Problems, reports_home};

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
    #[command(flatten)]
    answer: AnswerArgs,
    #[command(flatten)]
    jobs: JobsArgs,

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

impl Args {
    /// The arguments that `--last` stands for: those that the failure's report gives, and then
    /// the user's solution and flags. A user who names a problem gets only the failure's input.
    fn of_last_failure(self) -> anyhow::Result<Self> {
        let last = last_failure(&self.cases.output.out, self.target.lone_solution())?;
        console::note(format!("replaying {}", last.input.display()));
        let tests = tests_of(Path::new(&last.setup.subject)).ok().flatten();
        if let Some(cause) = staleness(&last.setup, tests.as_ref()) {
            console::note(format!("warning: that may be no failure, as {cause}"));
        }
        let input = Some(Source::File(last.input.clone()));
        if self.target.names_a_problem() {
            return Ok(Self { cases: CaseArgs { input, no_shrink: true, ..self.cases }, ..self });
        }
        let unreadable = || format!("{}: its replay command cannot be read", last.report.display());
        let invocation = last.record.invocation.with_context(unreadable)?;
        let flags = [invocation.replay_flags(), self.target.flag_words()].concat();
        let words = invocation.words("replay", flags, &last.input).split_off(1);
        let parser = Self::augment_args(clap::Command::new("replay")).args_override_self(true);
        let parsed = parser.try_get_matches_from(words).and_then(|it| Self::from_arg_matches(&it));
        let mut recorded = parsed.with_context(unreadable)?;
        recorded.target.take_subject_of(self.target);
        let CaseArgs { output, watch, jobs, .. } = self.cases;
        Ok(Self { cases: CaseArgs { input, output, watch, jobs, ..recorded.cases }, ..recorded })
    }

    pub fn run(mut self) -> anyhow::Result<Exit> {
        if self.last {
            self = self.of_last_failure()?;
        }
        let mut args = self.cases;
        let mut target =
            self.target.resolve(if args.input.is_some() { Inputs::One } else { Inputs::Made })?;
        ensure!(
            target.package().is_none() || target.solution.is_some(),
            "name the solution after the package"
        );
        let is_one_case = args.input.is_some() || args.case.is_some();
        ensure!(
            !(is_one_case && matches!(target.problems, Problems::AllBuiltIn)),
            "name the problem that the case is of"
        );
        ensure!(!args.raw || target.own().is_some(), "--raw is for your own problems");
        if let Some(exit) = args.watch.take_over(&mut target)? {
            return Ok(exit);
        }
        args.output.out = reports_home(&args.output.out, target.package());
        let out = &args.output.out;
        let file = args.input.map(|input| args.answer.read_with(input)).transpose()?;
        let cases = match (&file, &args.case) {
            (Some(file), _) => Cases::File { file, is_raw: args.raw },
            (None, Some(id)) => Cases::Id(id),
            (None, None) => Cases::Stored { corpus: args.corpus.corpus.as_deref(), out },
        };
        let detail = if is_one_case { Detail::Full } else { Detail::Brief };
        let screen = Screen::new(Stream::of_text(args.output.json), detail);
        publish(
            screen.show(|caller| {
                replay(&target, cases, !args.no_shrink, args.jobs.jobs, out, caller)
            })?,
            &args.output,
        )
    }
}
