//! `paintfuzz mutants`.

use std::path::PathBuf;
use std::time::Duration;

use strum::VariantArray;

use super::fresh_seed;
use crate::builtin::BuiltIn;
use crate::cli::args::values;
use crate::cli::screen::Screen;
use crate::cli::{Exit, console};
use crate::report::table::{row, table};
use crate::workflow::mutants::{HuntRequest, ListBugs, grade};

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
        if let Some(folder) = &self.tests {
            let gaps = grade(self.problem, folder)?;
            console::conclude(&gaps.text(), &gaps, self.json)?;
            return Ok(Exit::of_run(false, gaps.is_failing()));
        }
        if self.list {
            let bugs: Vec<_> = problems.iter().flat_map(|problem| problem.run(ListBugs)).collect();
            let mut rows = vec![row!["problem", "mutant", "verdict", "mistake"]];
            rows.extend(
                bugs.iter().map(|bug| row![bug.problem, bug.name, bug.verdict, bug.mistake]),
            );
            console::conclude(&table(&rows), &serde_json::json!({ "mutants": bugs }), self.json)?;
            return Ok(Exit::WELL);
        }
        let SearchArgs { seed, time, cases, jobs, no_baseline } = self.search;
        let seed = seed.unwrap_or_else(fresh_seed);
        console::note(format!("searching with seed {seed}, without the corpus"));
        let score = Screen::brief(self.json).show(|caller| {
            HuntRequest { seed, time, cases, jobs, has_baseline: !no_baseline, caller }
                .run(problems)
        })?;
        console::conclude(&score.closing(), &score, self.json)?;
        Ok(Exit::of_run(score.interrupted, !score.is_perfect()))
    }
}
