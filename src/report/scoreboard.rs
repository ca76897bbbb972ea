//! What `judge` finds: its JSON, which is only ever added to, and its text and page.

use askama::Template;
use serde::Serialize;

use super::style::{BAD, GOOD, styled};
use super::summary::Conclusion;
use super::table::{row, table};
use crate::basics::shard::Shard;
use crate::basics::text::{counted, printable};

pub const PASSED: &str = "AC";

#[derive(Serialize, Template)]
#[template(path = "scoreboard.html")]
pub struct Scoreboard {
    pub format: u32,
    pub problem: String,
    pub shard: Shard,
    pub seconds: f64,
    pub time_limit_seconds: f64,
    pub time_limit_is_derived: bool,
    pub tests: Vec<String>,
    /// Each names a test, and says what is wrong with it.
    pub invalid_tests: Vec<String>,
    pub solutions: Vec<Standing>,
    /// The faults of a checker, an interactor, a generator or the main solution.
    pub jury_faults: Vec<String>,
    /// The input of the first of those that came in judging a solution.
    #[serde(skip)]
    pub jury_input: Option<Vec<u8>>,
    /// What was not run or checked, each with the reason.
    pub skipped: Vec<String>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Standing {
    /// Its file's name.
    pub name: String,
    pub path: String,
    pub expected: String,
    /// `AC`, a failure's verdict, or `CE` if it does not compile.
    pub verdict: String,
    pub as_expected: bool,
    /// The test that the verdict comes from, and the reason.
    pub test: Option<String>,
    pub message: Option<String>,
    pub slowest_seconds: f64,
    /// For each test, or `null` if it was left out after a time-out.
    pub results: Vec<Option<TestResult>>,
}

#[derive(Serialize)]
pub struct TestResult {
    pub verdict: String,
    pub seconds: f64,
}

impl Standing {
    fn passed(&self) -> String {
        let passed =
            self.results.iter().flatten().filter(|result| result.verdict == PASSED).count();
        let more = if self.results.iter().any(Option::is_none) { "+" } else { "" };
        format!("{passed}{more}/{}", self.results.len())
    }

    fn reason(&self) -> String {
        match (&self.test, &self.message) {
            (Some(test), Some(message)) => format!("{} on {test}: {message}", self.verdict),
            (None, Some(message)) => message.clone(),
            _ => "it passes every test".to_owned(),
        }
    }
}

impl Scoreboard {
    pub fn ensure_something_was_judged(&self) -> anyhow::Result<()> {
        // One shard of many may well be empty.
        anyhow::ensure!(
            !self.solutions.is_empty() || self.shard.count() > 1 || self.has_failed(),
            "no solution was judged, so nothing has passed"
        );
        Ok(())
    }

    pub fn has_failed(&self) -> bool {
        !self.invalid_tests.is_empty()
            || self.solutions.iter().any(|solution| !solution.as_expected)
    }

    fn outcome(&self) -> Conclusion {
        match self {
            _ if !self.jury_faults.is_empty() => Conclusion::JuryFailed,
            _ if self.has_failed() => Conclusion::Failed,
            _ if self.solutions.is_empty() => Conclusion::NothingJudged,
            _ => Conclusion::Passed,
        }
    }

    fn limit(&self) -> String {
        let how = if self.time_limit_is_derived {
            ", derived from the accepted solutions since none is stated"
        } else {
            ""
        };
        format!("The time limit is {} s{how}.", self.time_limit_seconds)
    }

    fn verdict(&self) -> String {
        let all = self.solutions.len();
        let met = self.solutions.iter().filter(|it| it.as_expected).count();
        let also = [(self.invalid_tests.len(), "invalid"), (self.skipped.len(), "skipped")]
            .into_iter()
            .filter(|&(count, _)| count > 0);
        let also: String = also.map(|(count, what)| format!("; {count} {what}")).collect();
        let (count, how) = if met == all {
            (met, "as expected")
        } else {
            (all - met, "got an unexpected verdict")
        };
        format!(
            "{count} of {} {how}, on {}{also}",
            counted(all, "solution"),
            counted(self.tests.len(), "test")
        )
    }

    pub fn text(&self) -> String {
        /// A validator that refuses every test would otherwise fill the screen.
        const SHOWN: usize = 8;
        let mut rows = vec![row!["solution", "expected", "got", "passed", "slowest", ""]];
        for solution in &self.solutions {
            let namesakes = self
                .solutions
                .iter()
                .filter(|other| other.name == solution.name && other.expected == solution.expected);
            let name =
                printable(if namesakes.count() == 1 { &solution.name } else { &solution.path });
            let flag = if solution.as_expected { "" } else { "< differs" };
            let slowest = format!("{:.2} s", solution.slowest_seconds);
            rows.push(row![
                name,
                printable(&solution.expected),
                solution.verdict,
                solution.passed(),
                slowest,
                flag
            ]);
        }
        let mut text = format!("{}\n{}\n", table(&rows), self.limit());
        text.extend(self.notes.iter().map(|note| printable(note) + "\n"));
        let differing = self
            .solutions
            .iter()
            .filter(|it| !it.as_expected)
            .map(|it| format!("{}: {}", it.path, it.reason()))
            .collect();
        for (title, lines) in [
            ("skipped", &self.skipped),
            ("warning", &self.warnings),
            ("invalid", &self.invalid_tests),
            ("differs", &differing),
            ("jury", &self.jury_faults),
        ] {
            let more =
                lines.len().checked_sub(SHOWN + 1).map(|more| format!("and {} more", more + 1));
            lines.iter().take(SHOWN).chain(&more).for_each(|line| {
                text += &format!("{} {}\n", styled(BAD, format!("{title}:")), printable(line))
            });
        }
        let style = if self.outcome() == Conclusion::Passed { GOOD } else { BAD };
        let outcome = styled(style, format!("{}:", self.outcome().in_words()));
        text + &format!("\n{outcome} {}, in {:.1} s\n", self.verdict(), self.seconds)
    }
}
