//! From solutions and tests to a scoreboard, for any kind of problem.

use std::path::Path;

use anyhow::Context;

use super::package::NO_TIME_LIMIT;
use super::progress::Progress;
use crate::basics::limits::Limits;
use crate::basics::shard::Shard;
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::custom::package::{Expectation, Grade, TimeLimit};
use crate::engine::Subject;
use crate::engine::pool::in_parallel;
use crate::engine::suite::{Card, Entrant, Halt, Mark, Suite, slowest_pass};
use crate::problem::{Jury, Problem};
use crate::process::{Program, machine};
use crate::report::scoreboard::{self, PASSED, Scoreboard, Standing};

pub struct Judging {
    /// The problem's, as the user gave it.
    pub name: String,
    /// Whether a time-out leaves out no test.
    pub runs_all: bool,
    pub jobs: Option<usize>,
    pub shard: Shard,
    pub stop: Stop,
}

/// A test as a package or a folder lists it, which may be unreadable or invalid.
pub struct ListedTest<I> {
    pub name: String,
    /// `None` if it cannot be read at all.
    pub input: Option<I>,
    /// The index of the first test that is the same, whose runs stand for this one's.
    pub twin: Option<usize>,
    /// What makes it invalid, as far as that is known without the jury.
    pub flaw: Option<String>,
}

pub struct Contestant {
    pub path: String,
    pub expectation: Expectation,
    /// Or why it does not compile.
    pub program: Result<Program, String>,
    /// Whether it is on this shard's scoreboard.
    pub is_shown: bool,
    /// Whether the time limit is derived from it, which every shard must do.
    pub sets_limit: bool,
}

impl Judging {
    /// If there is a `rule`, the time limit comes by it from the contestants that set it.
    pub fn run<P: Problem>(
        &self,
        problem: &P,
        listed: &[ListedTest<P::Input>],
        contestants: &[Contestant],
        mut limits: Limits,
        rule: Option<TimeLimit>,
    ) -> anyhow::Result<Scoreboard> {
        let jobs = self.jobs.unwrap_or_else(|| machine::affordable_jobs(limits));
        let invalid_tests = self.flaws(problem, listed, jobs)?;
        let readable: Vec<_> =
            listed.iter().enumerate().filter(|(_, test)| test.input.is_some()).collect();
        let originals: Vec<_> = readable
            .iter()
            .filter(|(index, test)| test.twin.is_none_or(|twin| twin == *index))
            .collect();
        let tests: Vec<_> = originals.iter().flat_map(|(_, test)| &test.input).collect();
        let suite = Suite { problem, tests: &tests, jobs, stop: &self.stop };
        let mut progress = Progress::new(self.name.clone(), None, None);
        let mut cards: Vec<Option<Card>> = vec![None; contestants.len()];
        for is_first_round in [true, false] {
            let due = contestants.iter().enumerate().filter(|(_, it)| {
                it.sets_limit == is_first_round && (it.sets_limit || it.is_shown)
            });
            let due = due.filter_map(|(index, contestant)| {
                let subject =
                    Subject::Program { program: contestant.program.as_ref().ok()?, limits };
                let stops_at_time_out =
                    !self.runs_all && contestant.expectation.is_settled_by_time_out();
                Some((index, Entrant { subject, stops_at_time_out }))
            });
            let (indices, entrants): (Vec<_>, Vec<_>) = due.unzip();
            indices
                .into_iter()
                .zip(suite.run(&entrants, &mut |event| progress.show(event))?)
                .for_each(|(index, card)| cards[index] = Some(card));
            if let Some(rule) = rule.filter(|_| is_first_round) {
                limits.time =
                    rule.given(slowest_pass(cards.iter().flatten()).context(NO_TIME_LIMIT)?);
            }
        }

        let mut board = Scoreboard {
            format: 1,
            problem: self.name.clone(),
            shard: self.shard,
            seconds: 0.0,
            time_limit_seconds: limits.time.as_secs_f64(),
            time_limit_is_derived: rule.is_some(),
            tests: readable.iter().map(|(_, test)| test.name.clone()).collect(),
            invalid_tests,
            solutions: Vec::new(),
            jury_faults: Vec::new(),
            jury_input: None,
            skipped: Vec::new(),
            warnings: Vec::new(),
        };
        let place_of = |&(index, test): &(usize, &ListedTest<_>)| {
            originals.partition_point(|(original, _)| *original < test.twin.unwrap_or(index))
        };
        let mut is_all_compared = true;
        for (contestant, card) in
            contestants.iter().zip(cards).filter(|(contestant, _)| contestant.is_shown)
        {
            match card.transpose() {
                Err(Halt::Unable(cause)) => board.skipped.push(cause),
                Err(Halt::Jury { test, fault }) => {
                    board.jury_faults.push(format!(
                        "{} on {}: {fault}",
                        contestant.path, originals[test].1.name
                    ));
                    board.jury_input.get_or_insert(fault.input);
                }
                Ok(card) => {
                    let marks: Vec<_> = card
                        .iter()
                        .flat_map(|card| readable.iter().map(|test| card[place_of(test)].as_ref()))
                        .collect();
                    is_all_compared &= marks.iter().flatten().all(|mark| !mark.is_unjudged);
                    board.solutions.push(contestant.standing(&board.tests, &marks));
                }
            }
        }
        board.warnings.extend((!is_all_compared).then(|| {
            "some tests have no answer, so only crashes and limits were judged on them".to_owned()
        }));
        Ok(board)
    }

    /// A line for each of this shard's tests that is invalid.
    fn flaws<P: Problem>(
        &self,
        problem: &P,
        listed: &[ListedTest<P::Input>],
        jobs: usize,
    ) -> Result<Vec<String>, Trouble> {
        let own: Vec<_> = (0..)
            .zip(listed)
            .filter(|&(number, _)| self.shard.owns(number))
            .map(|(_, test)| test)
            .collect();
        let flaws = in_parallel(
            jobs,
            &own,
            || problem.jury(),
            |jury, test| {
                let admitted = test
                    .input
                    .iter()
                    .try_for_each(|input| jury.admit(input, &|| self.stop.is_requested()));
                let flaw = match admitted {
                    _ if self.stop.is_requested() => return Err(Trouble::Cancelled),
                    Err(Trouble::Jury(fault)) => Some(fault.to_string()),
                    admitted => admitted.map(|()| test.flaw.clone())?,
                };
                Ok(flaw.map(|flaw| format!("{}: {flaw}", test.name)))
            },
        )?;
        Ok(flaws.into_iter().flatten().collect())
    }
}

impl Contestant {
    /// Its verdict is that of the first test that it should not fail so, or else of the first
    /// that it fails.
    fn standing(&self, tests: &[String], marks: &[Option<&Mark>]) -> Standing {
        let grade =
            |mark: &Mark| -> Grade { mark.rejection.as_ref().map(|rejection| rejection.verdict()) };
        let word =
            |mark: &Mark| grade(mark).map_or(PASSED.to_owned(), |verdict| verdict.to_string());
        let run: Vec<_> = tests
            .iter()
            .zip(marks)
            .filter_map(|(test, mark)| Some((test.as_str(), (*mark)?)))
            .collect();
        let grades: Vec<_> = run.iter().map(|&(test, mark)| (test, grade(mark))).collect();
        let telling = self
            .expectation
            .first_breach(&grades)
            .or(self.expectation.first_telling(&grades))
            .map(|index| run[index]);
        let result = |mark: &Mark| scoreboard::Result {
            verdict: word(mark),
            seconds: mark.usage.cpu.as_secs_f64(),
        };
        Standing {
            name: Path::new(&self.path)
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            path: self.path.clone(),
            expected: self.expectation.label.clone(),
            verdict: if self.program.is_err() {
                "CE".to_owned()
            } else {
                telling.map_or(PASSED.to_owned(), |(_, mark)| word(mark))
            },
            as_expected: self.program.is_ok() && self.expectation.is_met_by(&grades),
            test: telling.map(|(test, _)| test.to_owned()),
            message: telling
                .and_then(|(_, mark)| Some(mark.rejection.as_ref()?.to_string()))
                .or(self.program.as_ref().err().cloned()),
            slowest_seconds: run
                .iter()
                .map(|(_, mark)| mark.usage.cpu)
                .max()
                .unwrap_or_default()
                .as_secs_f64(),
            results: marks.iter().map(|mark| mark.map(result)).collect(),
        }
    }
}
