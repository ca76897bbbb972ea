//! `paintfuzz check`.

use std::ffi::OsString;

use anyhow::bail;

use crate::basics::source::Source;
use crate::builtin::{BuiltIn, Task};
use crate::cli::protocol::CheckerProtocol;
use crate::cli::{Exit, console};
use crate::grid::{Answer, GridProblem};
use crate::problem::Problem as _;
use crate::report::answer::verdict_line;

#[derive(clap::Args)]
#[command(
    override_usage = "paintfuzz check <PROBLEM> <INPUT> <OUTPUT>
       paintfuzz check <PROBLEM> --protocol <PROTOCOL> <ITS ARGUMENTS>...",
    after_help = "Examples:
  paintfuzz check floors room.in mine.out
  paintfuzz check bojanje --protocol testlib 1.in mine.out 1.ans"
)]
pub struct Args {
    problem: BuiltIn,

    /// A file, or - for standard input
    input: OsString,

    /// The answer to judge, likewise
    output: OsString,

    // These are single, and not part of `rest`, so that `--protocol` may follow them.
    #[arg(hide = true)]
    third: Option<OsString>,
    #[arg(hide = true, allow_hyphen_values = true)]
    fourth: Option<OsString>,
    #[arg(hide = true, allow_hyphen_values = true)]
    rest: Vec<OsString>,

    // testlib's checkers take these anywhere. Every test is judged alike, so they change nothing.
    #[arg(long, hide = true)]
    testset: Option<OsString>,
    #[arg(long, hide = true)]
    group: Option<OsString>,

    /// Be the checker of another judge; its own faults exit with 3
    #[arg(long)]
    protocol: Option<CheckerProtocol>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        self.problem.run(self)
    }
}

impl Task for Args {
    type Output = anyhow::Result<Exit>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let Self { input, output, third, fourth, rest, protocol, testset, group, .. } = self;
        if let Some(protocol) = protocol {
            let arguments: Vec<_> =
                [input, output].into_iter().chain(third).chain(fourth).chain(rest).collect();
            return protocol.check(problem, &arguments);
        }
        if let Some(extra) = third.or(fourth).or(testset).or(group) {
            bail!(
                "unexpected argument `{}`; only a --protocol takes a jury's answer",
                extra.display()
            );
        }
        let input = Source::from(input);
        let output = Source::from(output);
        input.ensure_apart_from(&output)?;
        let judged =
            problem.check_in_words(&input.stream(|text| problem.read(text))?, &output.text()?);
        console::print(&(verdict_line(&judged) + "\n"))?;
        Ok(Exit::of_run(false, judged.is_err()))
    }
}
