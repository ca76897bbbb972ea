//! Comparing a solution with itself: on several tests together, and on them apart. That finds
//! what one test leaves behind for the next, with no reference.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::basics::trouble::Trouble;
use crate::basics::verdict::Rejection;
use crate::custom::inputs::text::TextMaker;
use crate::custom::{Custom, Text};
use crate::format;
use crate::problem::{Comparison, Fault, Rerun};

/// More parts would find a little more in each case, and leave time for fewer cases.
const PARTS: usize = 4;

/// This many agreements show that the tests are independent.
const PROOF: u32 = 6;

/// What the run has shown about the tests of one input being independent.
#[derive(Default)]
pub struct Independence {
    agreements: AtomicU32,
    is_refuted: AtomicBool,
    /// Whether answers have differed where both may be right.
    is_in_doubt: AtomicBool,
}

impl Independence {
    pub fn gap(&self) -> Option<String> {
        self.is_in_doubt.load(Relaxed).then(|| {
            "its answers change when the tests are run apart, which is a fault unless several are \
             right; --ref or --checker would tell"
                .to_owned()
        })
    }

    /// The fault of `output`, which is the solution's for `input`. If that has been found right, a
    /// difference shows instead that the tests depend on each other.
    pub fn check(
        &self,
        problem: &Custom,
        maker: TextMaker<'_>,
        input: &Text,
        output: &[u8],
        comparison: Comparison,
        rerun: Rerun<'_, Text>,
    ) -> Result<Option<Box<Fault>>, Trouble> {
        let comparer = problem.judges().rules.comparer;
        let is_right = comparison == Comparison::Made;
        if self.is_in_doubt.load(Relaxed) && problem.options.may_be_random {
            return Ok(None);
        }
        let is_proved = self.agreements.load(Relaxed) >= PROOF;
        if self.is_refuted.load(Relaxed) || (is_right && is_proved) || !maker.format.has_tests() {
            return Ok(None);
        }
        let table = maker.table(input).unwrap_or_default();
        let parts = format::parts(maker.format, &table, PARTS);
        let mut apart = Vec::new();
        for part in &parts {
            let Some(answer) = rerun(&maker.text(&part.input))? else { return Ok(None) };
            apart.extend(
                lines(&answer).map(|line| PartLine { text: line.to_vec(), skipped: part.skipped }),
            );
        }
        let together: Vec<_> = lines(output).collect();
        // With other numbers of lines, this may be one answer for all, and no list of tests.
        if parts.is_empty() || (apart.len() != together.len() && !is_proved && !is_right) {
            return Ok(None);
        }
        let renumbered = apart
            .iter()
            .enumerate()
            .map(|(row, line)| line.numbered_like(together.get(row).copied()));
        let expected: Vec<u8> =
            renumbered.flat_map(|line| line.into_iter().chain([b'\n'])).collect();
        let Some(mismatch) = comparer.mismatch(output, &expected) else {
            self.agreements.fetch_add(1, Relaxed);
            return Ok(None);
        };
        self.is_refuted.fetch_or(is_right, Relaxed);
        // A solution that answers at random differs from itself for a reason of its own.
        if is_right || rerun(input)?.is_none_or(|again| again != output) {
            return Ok(None);
        }
        // A reference shows that only one answer is right. Without one, random numbers or a list
        // for an answer suggest that the solution constructs one of several.
        if comparison == Comparison::NotAsked
            && (problem.options.may_be_random || together.iter().any(|line| is_list(line)))
        {
            self.is_in_doubt.store(true, Relaxed);
            return Ok(None);
        }
        let fault = Fault::of_mismatch(mismatch, output);
        let message = format!(
            "its answers change when the tests are run apart, so one test leaves something behind; {}",
            fault.rejection
        );
        let rejection = Rejection { message, ..fault.rejection };
        Ok(Some(Box::new(Fault { rejection, own_answer: Some(expected), ..*fault })))
    }
}

/// A line of the output for a part, before which so many tests were `skipped`.
struct PartLine {
    text: Vec<u8>,
    skipped: usize,
}

impl PartLine {
    /// This line, with the test's number that `model` has if it starts like `Case #2:` or `2 ans`.
    fn numbered_like(&self, model: Option<&[u8]>) -> Vec<u8> {
        let text = &self.text;
        if model == Some(text) {
            return text.clone();
        }
        let start = text.iter().take_while(|byte| !byte.is_ascii_digit()).count();
        let end = start + text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let number = std::str::from_utf8(&text[start..end])
            .ok()
            .and_then(|digits| digits.parse::<usize>().ok());
        let is_bare = start == 0 && end == text.len();
        if !is_bare
            && !text.starts_with(b"-")
            && let Some(number) = number.and_then(|it| it.checked_add(self.skipped))
        {
            let head =
                [&text[..start], format!("{number:0width$}", width = end - start).as_bytes()]
                    .concat();
            if model.is_some_and(|model| model.starts_with(&head)) {
                return [&head, &text[end..]].concat();
            }
        }
        text.clone()
    }
}

/// Whether it has several words, apart from a label such as `Case #2:`.
fn is_list(line: &[u8]) -> bool {
    let answer = line.rsplit(|&byte| byte == b':').next().unwrap_or(line);
    answer.trim_ascii().contains(&b' ')
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}
