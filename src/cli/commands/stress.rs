//! `paintfuzz stress`.

use std::time::Duration;

use anyhow::ensure;

use super::fresh_seed;
use crate::cli::Exit;
use crate::cli::args::{
    COMMON, CorpusArgs, Inputs, OutputArgs, TargetArgs, TestsArgs, WorkArgs, lacks_inputs, values,
};
use crate::cli::publish::publish;
use crate::cli::screen::Screen;
use crate::cli::watch::WatchArgs;
use crate::engine::Focus;
use crate::workflow::stress::StressRequest;
use crate::workflow::target::reports_home;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  paintfuzz stress sol.cpp --ref brute.cpp --format 'n:1..2e5; a[n]:-1e9..1e9'
  paintfuzz stress sol.cpp --ref brute.cpp --gen gen.py
  paintfuzz stress sol.cpp --ref accepted.cpp --sample 1.in
  paintfuzz stress sol.cpp --watch    # with brute.* and input.fmt beside it
  paintfuzz stress sol.cpp --format input.fmt --slowest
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
    #[command(flatten)]
    tests: TestsArgs,

    /// Stop after this many cases, counted over all shards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,

    /// The highest count in an input, or the longest side of a grid [default: the problem's limit]
    #[arg(long, value_name = "N", value_parser = values::size())]
    max_size: Option<usize>,

    /// Spend the whole run on finding the slowest case
    #[arg(long)]
    slowest: bool,

    #[command(flatten)]
    work: WorkArgs,

    /// Skip the corpus, your tests and your earlier failures
    #[arg(long, conflicts_with = "corpus")]
    no_corpus: bool,

    #[command(flatten)]
    corpus: CorpusArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut search = self.search;
        let tests = search.tests.tests.as_deref();
        let runs_tests = !search.no_corpus && search.work.shard.is_none();
        let mut target = self.target.resolve(if runs_tests {
            Inputs::TestsThenMade(tests)
        } else {
            Inputs::MadeElseTests(tests)
        })?;
        if let Some(own) = target.own() {
            if !own.has_inputs() {
                return Err(lacks_inputs(&target));
            }
            ensure!(
                search.max_size.is_none() || own.format.is_some() || own.generator.is_none(),
                "--max-size cannot steer your generator; use --gen-args"
            );
            ensure!(
                !search.slowest || own.format.is_some() || own.generator.is_none(),
                "--slowest cannot steer your generator; give it a --format too"
            );
        } else {
            ensure!(
                !search.slowest || (target.solution.is_some() && search.cases.is_none()),
                "on a built-in problem, --slowest needs a solution, and goes by --time and not --cases"
            );
        }
        if let Some(exit) = search.watch.take_over(&mut target)? {
            return Ok(exit);
        }
        search.output.out = reports_home(&search.output.out, target.package());
        let request = StressRequest {
            target: &target,
            seed: search.seed.unwrap_or_else(fresh_seed),
            time: search.time,
            cases: search.cases,
            max_size: search.max_size,
            focus: if search.slowest { Focus::Slowest } else { Focus::AnyFailure },
            jobs: search.work.jobs.jobs,
            shard: search.work.shard,
            has_corpus: !search.no_corpus,
            corpus: search.corpus.corpus.as_deref(),
            out: &search.output.out,
        };
        publish(
            Screen::brief(search.output.json).show(|caller| request.run(caller))?,
            &search.output,
        )
    }
}
