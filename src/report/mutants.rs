//! Stress runs on the planted bugs: their JSON, which is only ever added to, and their table. Its
//! columns are fixed, so that rows can come one by one.

use serde::Serialize;

use super::schema::Dimensions;
use super::style::{BAD, GOOD, HEADING, styled};
use crate::basics::text::grouped;
use crate::basics::verdict::Verdict;
use crate::engine::StressResult;
use crate::grid::Mutant;
use crate::problem::Problem;

#[derive(Serialize)]
pub struct Bug {
    pub problem: &'static str,
    pub name: &'static str,
    /// The one that it must get.
    pub verdict: Verdict,
    pub mistake: &'static str,
}

/// The searches for one bug.
#[derive(Serialize)]
pub struct Hunt {
    #[serde(flatten)]
    pub bug: Bug,
    pub search: Search,
    /// By the uniform generator.
    pub baseline: Option<Search>,
}

#[derive(Serialize)]
pub struct Search {
    cases: u64,
    seconds: f64,
    caught: Option<Catch>,
}

#[derive(Serialize)]
struct Catch {
    verdict: Verdict,
    family: &'static str,
    shape: Dimensions,
    smallest: bool,
}

/// How they went in all.
#[derive(Serialize)]
pub struct Score {
    pub seed: String,
    pub interrupted: bool,
    pub mutants: Vec<Hunt>,
}

impl Bug {
    pub fn new<C>(problem: &'static str, mutant: &Mutant<C>) -> Self {
        Self { problem, name: mutant.name, verdict: mutant.verdict, mistake: mutant.mistake }
    }
}

impl Search {
    pub fn new<P: Problem>(problem: &P, result: &StressResult<P>) -> Self {
        let caught = result.failure().map(|failure| Catch {
            verdict: failure.fault.verdict(),
            family: failure.family,
            shape: problem.extent(&failure.input).into(),
            smallest: failure.is_smallest,
        });
        Self { cases: result.tally.cases, seconds: result.search_time.as_secs_f64(), caught }
    }

    fn effort(&self) -> [String; 2] {
        [grouped(self.cases), format!("{:.2} s", self.seconds)]
    }
}

pub fn heading(problem: &str, with_baseline: bool) -> String {
    let baseline = if with_baseline { "uniform" } else { "" };
    styled(HEADING, columns([problem, "gets", "cases", "time", "caught by", "shrunk to", baseline]))
        + "\n"
}

fn columns([name, verdict, cases, time, family, shape, baseline]: [&str; 7]) -> String {
    let line =
        format!("{name:18} {verdict:4} {cases:>7} {time:>7} {family:18} {shape:10} {baseline:>9}");
    line.trim_end().to_owned()
}

impl Hunt {
    pub fn row(&self) -> String {
        let baseline = match &self.baseline {
            Some(Search { caught: Some(_), cases, .. }) => grouped(*cases),
            Some(_) => "missed".to_owned(),
            None => String::new(),
        };
        let [cases, time] = self.search.effort();
        let [verdict, family, shape] = match &self.search.caught {
            None => ["", "SURVIVED", ""].map(str::to_owned),
            Some(Catch { verdict, family, shape, smallest }) => {
                let proof = if *smallest { " *" } else { "" };
                [verdict.to_string(), (*family).to_owned(), format!("{shape}{proof}")]
            }
        };
        columns([self.bug.name, &verdict, &cases, &time, &family, &shape, &baseline]) + "\n"
    }

    /// Says so if it survived, or did not get the verdict that it declares.
    fn escape(&self) -> Option<String> {
        let Bug { name, verdict, mistake, .. } = &self.bug;
        match self.search.caught.as_ref().map(|catch| catch.verdict) {
            Some(got) if got == *verdict => None,
            Some(got) => Some(format!("{name} got {got}, but declares {verdict}")),
            None => Some(format!("{name} survived: it {mistake}")),
        }
    }
}

impl Score {
    pub fn is_perfect(&self) -> bool {
        self.mutants.iter().all(|hunt| hunt.escape().is_none())
    }

    pub fn closing(&self) -> String {
        let escapes: Vec<_> = self.mutants.iter().filter_map(Hunt::escape).collect();
        let baselines: Vec<_> = self.mutants.iter().flat_map(|hunt| &hunt.baseline).collect();
        let mut text = "* smallest possible".to_owned();
        if !baselines.is_empty() {
            text += "; uniform: the cases that a uniform generator needs";
        }
        text.extend(escapes.iter().map(|escape| format!("\n{escape}")));
        let all = self.mutants.len();
        let caught = format!("Caught {} of {all}", all - escapes.len());
        text += &format!("\n{}", styled(if self.is_perfect() { GOOD } else { BAD }, caught));
        if !baselines.is_empty() {
            let caught = baselines.iter().filter(|search| search.caught.is_some()).count();
            text += &format!("; the uniform generator caught {caught}");
        }
        text + "\n"
    }
}
