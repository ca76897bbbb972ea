//! The table of a hunt for planted bugs. Its columns are fixed, so that rows can come one by one.

use super::style::{BAD, GOOD, HEADING, styled};
use crate::basics::text::grouped;
use crate::engine::stress::Findings;
use crate::problem::Mutant;

pub fn heading(problem: &str, with_baseline: bool) -> String {
    let baseline = if with_baseline { "uniform generator" } else { "" };
    styled(HEADING, columns([problem, "gets", "cases", "time", "caught by", "shrunk to", baseline]))
        + "\n"
}

pub fn row<C: Copy>(
    mutant: &Mutant<C>,
    ours: &Findings<C>,
    baseline: Option<&Findings<C>>,
) -> String {
    let effort = |findings: &Findings<C>| {
        (grouped(findings.tally.cases), format!("{:.2} s", findings.search_time.as_secs_f64()))
    };
    let baseline = baseline.map(|baseline| {
        let (cases, time) = effort(baseline);
        format!(
            "{} {cases}, {time}",
            if baseline.failure.is_some() { "caught at" } else { "missed in" }
        )
    });
    let (cases, time) = effort(ours);
    let [verdict, family, shape] = match &ours.failure {
        None => ["", "SURVIVED", ""].map(str::to_owned),
        Some(failure) => {
            let proof = if failure.shrunk.is_smallest { " *" } else { "" };
            let verdict = failure.shrunk.fault.rejection.verdict();
            [
                verdict.to_string(),
                failure.family.to_owned(),
                format!("{}{proof}", failure.shrunk.grid.shape()),
            ]
        }
    };
    columns([mutant.name, &verdict, &cases, &time, &family, &shape, &baseline.unwrap_or_default()])
        + "\n"
}

fn columns([name, verdict, cases, time, family, shape, baseline]: [&str; 7]) -> String {
    let line =
        format!("{name:18} {verdict:4} {cases:>9} {time:>7}  {family:19} {shape:10} {baseline}");
    line.trim_end().to_owned()
}

/// How a hunt went in all.
#[derive(Default)]
pub struct Score {
    hunted: usize,
    caught_by_baseline: usize,
    /// Those that survived, or did not get the verdict that they declare.
    escapes: Vec<String>,
}

impl Score {
    pub fn add<C>(
        &mut self,
        mutant: &Mutant<C>,
        ours: &Findings<C>,
        baseline: Option<&Findings<C>>,
    ) {
        self.hunted += 1;
        self.caught_by_baseline +=
            usize::from(baseline.is_some_and(|baseline| baseline.failure.is_some()));
        let Mutant { name, verdict, mistake, .. } = mutant;
        match ours.failure.as_ref().map(|failure| failure.shrunk.fault.rejection.verdict()) {
            Some(got) if got == *verdict => {}
            Some(got) => self.escapes.push(format!("{name} got {got}, but declares {verdict}")),
            None => self.escapes.push(format!("{name} survived: it {mistake}")),
        }
    }

    pub fn is_perfect(&self) -> bool {
        self.escapes.is_empty()
    }

    pub fn closing(&self, with_baseline: bool) -> String {
        let caught = format!("Caught {} of {}", self.hunted - self.escapes.len(), self.hunted);
        let mut text = "* smallest possible\n".to_owned();
        text.extend(self.escapes.iter().map(|escape| format!("{escape}\n")));
        text += &styled(if self.is_perfect() { GOOD } else { BAD }, caught);
        if with_baseline {
            text += &format!("; the uniform generator caught {}", self.caught_by_baseline);
        }
        text + "\n"
    }
}
