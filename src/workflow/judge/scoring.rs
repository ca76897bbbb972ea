//! From solutions and tests to a scoreboard, for any kind of problem.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::JudgeRequest;
use crate::basics::limits::Limits;
use crate::basics::text::listed_briefly;
use crate::basics::trouble::Trouble;
use crate::engine::Subject;
use crate::engine::pool::in_parallel;
use crate::engine::suite::{Card, Entrant, Halt, Mark, Suite};
use crate::package::{Expectation, TestVerdict, TimeLimit};
use crate::problem::{Context, Jury, Problem};
use crate::process::{Program, machine};
use crate::report::scoreboard::{PASSED, Scoreboard, Standing, TestResult};
use crate::workflow::package::time_limit;

/// A test as a package or a folder lists it, which may be unreadable or invalid.
pub struct ListedTest<I> {
    pub name: String,
    /// `None` if it cannot be read at all.
    pub input: Option<I>,
    /// One run stands for all the tests that share this.
    pub identity: usize,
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

impl JudgeRequest<'_> {
    /// If there is a `rule`, the time limit comes by it from the contestants that set it.
    pub(super) fn score<P: Problem>(
        &self,
        problem: &P,
        listed: &[ListedTest<P::Input>],
        contestants: &[Contestant],
        rule: Option<TimeLimit>,
    ) -> anyhow::Result<Scoreboard> {
        let mut limits = self.options.limits(problem.spec().limits);
        let jobs = self.jobs.unwrap_or_else(|| machine::affordable_jobs(limits));
        let invalid_tests = self.flaws(problem, listed, jobs)?;
        let readable: Vec<_> = listed.iter().filter(|test| test.input.is_some()).collect();
        let mut distinct = Vec::new();
        let mut places = HashMap::new();
        for &test in &readable {
            places.entry(test.identity).or_insert_with(|| {
                distinct.push(test);
                distinct.len() - 1
            });
        }
        let tests: Vec<_> = distinct.iter().filter_map(|test| test.input.as_ref()).collect();
        let suite = Suite { problem, tests: &tests, jobs, stop: self.caller.stop };
        let mut cards: Vec<Option<Card>> = vec![None; contestants.len()];
        self.caller.tracking(self.name, None, None, |observer| {
            let mut runs = Vec::new();
            if let Some(rule) = rule {
                let (indices, entrants) = self.entrants(contestants, limits, |it| it.sets_limit);
                let (time, cards) = time_limit::derive(rule, &suite, &entrants, observer)?;
                limits.time = time;
                runs.extend(indices.into_iter().zip(cards));
            }
            let (indices, entrants) =
                self.entrants(contestants, limits, |it| it.is_shown && !it.sets_limit);
            runs.extend(indices.into_iter().zip(suite.run(&entrants, observer)?));
            for (index, card) in runs {
                cards[index] = Some(card);
            }
            anyhow::Ok(())
        })?;

        let mut board = Scoreboard {
            format: 1,
            problem: self.name.to_owned(),
            shard: self.shard,
            seconds: 0.0,
            time_limit_seconds: limits.time.as_secs_f64(),
            time_limit_is_derived: rule.is_some(),
            tests: readable.iter().map(|test| test.name.clone()).collect(),
            invalid_tests,
            solutions: Vec::new(),
            jury_faults: Vec::new(),
            jury_input: None,
            skipped: Vec::new(),
            warnings: Vec::new(),
            notes: Vec::new(),
        };

        let mut unjudged = BTreeSet::new();
        for (contestant, card) in
            contestants.iter().zip(cards).filter(|(contestant, _)| contestant.is_shown)
        {
            match card.transpose() {
                Err(Halt::Unable(cause)) => board.skipped.push(cause),
                Err(Halt::Jury { test, fault }) => {
                    board
                        .jury_faults
                        .push(format!("{} on {}: {fault}", contestant.path, distinct[test].name));
                    board.jury_input.get_or_insert(fault.input);
                }
                Ok(card) => {
                    let marks: Vec<_> = card
                        .iter()
                        .flat_map(|card| {
                            readable.iter().map(|test| card[places[&test.identity]].as_ref())
                        })
                        .collect();
                    unjudged.extend(
                        (0..marks.len())
                            .filter(|&test| marks[test].is_some_and(|mark| mark.is_unjudged)),
                    );
                    board.solutions.push(contestant.standing(&board.tests, &marks));
                }
            }
        }
        if !unjudged.is_empty() {
            let names: Vec<_> =
                unjudged.into_iter().map(|test| board.tests[test].clone()).collect();
            board.warnings.push(format!(
                "some tests have no answer, so only crashes and limits were judged on them: {}",
                listed_briefly(&names)
            ));
        }
        Ok(board)
    }

    /// The `contestants` that compile and are due, and the index of each.
    fn entrants<'c, I>(
        &self,
        contestants: &'c [Contestant],
        limits: Limits,
        is_due: fn(&Contestant) -> bool,
    ) -> (Vec<usize>, Vec<Entrant<'c, I>>) {
        let due = contestants.iter().enumerate().filter(|(_, contestant)| is_due(contestant));
        let entrants = due.filter_map(|(index, contestant)| {
            let subject = Subject::Program { program: contestant.program.as_ref().ok()?, limits };
            let stops_at_time_out =
                !self.runs_all && contestant.expectation.is_settled_by_time_out();
            Some((index, Entrant { subject, stops_at_time_out }))
        });
        entrants.unzip()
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
        let stop = self.caller.stop;
        let flaws = in_parallel(
            jobs,
            &own,
            || problem.jury(),
            |jury, test| {
                let cancelled = || stop.is_requested();
                let admitted = match test.input.clone() {
                    Some(input) => {
                        jury.admit(Arc::new(input), Context::decisive(&cancelled)).map(drop)
                    }
                    None => Ok(()),
                };
                let flaw = match admitted {
                    _ if cancelled() => return Err(Trouble::Cancelled),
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
        let grade = |mark: &Mark| -> TestVerdict {
            mark.rejection.as_ref().map(|rejection| rejection.verdict())
        };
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
        let result =
            |mark: &Mark| TestResult { verdict: word(mark), seconds: mark.usage.cpu.as_secs_f64() };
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
