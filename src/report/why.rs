//! Putting a failure's cause into words. Each sentence says only what was run or compared.

use super::schema::{FailureRecord, Why};
use crate::basics::compare::Likeness;
use crate::basics::insight::{Insight, NearestPass};

impl Why {
    pub fn new(insight: Insight, outputs: Option<Likeness>) -> Self {
        let sentences =
            [insight.nearest_pass.as_ref().map(of_nearest_pass), outputs.map(of_outputs)];
        Self { insight, outputs, sentences: sentences.into_iter().flatten().collect() }
    }

    /// Adds the values that do not matter to the `labels` of the input's lines.
    pub fn mark(&self, labels: &mut [String]) {
        for values in self.insight.free_values.chunk_by(|a, b| a.line == b.line) {
            let names: Vec<_> = values.iter().map(|value| value.name.as_str()).collect();
            if let Some(label) = values[0].line.checked_sub(1).and_then(|line| labels.get_mut(line))
            {
                *label += &format!("; fails with any {} tried", names.join(" "));
            }
        }
    }
}

impl FailureRecord {
    /// Its cause and its notes. What the outputs have in common is among both, and is said once.
    pub(super) fn remarks(&self) -> impl Iterator<Item = &String> {
        let sentences = &self.why.sentences;
        sentences.iter().chain(self.notes.iter().filter(|note| !sentences.contains(note)))
    }
}

fn of_nearest_pass(pass: &NearestPass) -> String {
    let NearestPass { name, passes_at, fails_at, threshold, shorter, .. } = pass;
    match (threshold, shorter) {
        (true, false) => format!("It passes at {name} = {passes_at}, and fails at {fails_at}."),
        (true, true) => format!(
            "It passes at {name} = {passes_at}, without the last item, and fails at {fails_at}."
        ),
        (false, false) => format!(
            "The nearest input that passes has {name} = {passes_at}; with {fails_at} it fails."
        ),
        (false, true) => format!(
            "The nearest input that passes lacks the last item, and has {name} = {passes_at}."
        ),
    }
}

pub fn of_outputs(likeness: Likeness) -> String {
    let allow = |how: &str, flag: &str| {
        format!("The outputs differ only {how}. If the problem allows that, pass `{flag}`.")
    };
    match likeness {
        Likeness::Case => allow("in upper and lower case", "--ignore-case"),
        Likeness::Rounding => allow("in rounding", "--eps 1e-6"),
        Likeness::OrderOfLines => allow("in the order of their lines", "--unordered"),
        Likeness::OrderOfTokens => allow("in the order of their tokens", "--checker"),
        Likeness::FewerDigits => {
            "The output is the expected value rounded to fewer digits: too few are printed, or a float has lost them."
                .to_owned()
        }
        Likeness::DoublePrecision => {
            "The outputs differ only beyond the 53 bits that a double holds.".to_owned()
        }
        Likeness::Construction => {
            "The outputs agree on each YES and NO, and differ only in what is built. \
             If several answers are right, this needs a `--checker` to tell whether yours is one."
                .to_owned()
        }
        Likeness::Wrapping { bits } => {
            format!("The outputs differ by a multiple of 2^{bits}, as when {bits} bits overflow.")
        }
        Likeness::Modulus { modulus } => {
            format!(
                "The outputs differ by a multiple of {modulus}, as when a remainder is not taken or is negative."
            )
        }
    }
}
