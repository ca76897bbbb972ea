//! Comparing a solution with itself: on several tests together, and on them apart. That finds
//! what one test leaves behind for the next, with no reference.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::basics::compare::Comparer;
use crate::basics::trouble::Trouble;
use crate::basics::verdict::Rejection;
use crate::custom::Text;
use crate::custom::inputs::text::TextMaker;
use crate::format;
use crate::problem::{Fault, Rerun};

/// More parts would find a little more in each case, and leave time for fewer cases.
const PARTS: usize = 4;

/// This many agreements show that the tests are independent.
const PROOF: u32 = 6;

/// What the run has shown about the tests of one input being independent.
#[derive(Default)]
pub struct Independence {
    agreements: AtomicU32,
    is_refuted: AtomicBool,
}

impl Independence {
    /// The fault of `output`, which is the solution's for `input`. If it `is_right`, a
    /// difference shows instead that the tests depend on each other.
    pub fn check(
        &self,
        maker: TextMaker<'_>,
        comparer: Comparer,
        input: &Text,
        output: &[u8],
        is_right: bool,
        rerun: Rerun<'_, Text>,
    ) -> Result<Option<Box<Fault>>, Trouble> {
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

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}
