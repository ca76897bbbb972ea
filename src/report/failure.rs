//! One failure, explained for the terminal.

use super::evidence::{Evidence, head, tail};
use super::model::FailureRecord;
use super::picture::{self, picture};
use super::style::{BAD, HEADING, styled};
use crate::basics::text::{grouped, printable};
use crate::basics::verdict::Verdict;
use crate::engine::Repeats;

const SHOWN_LINES: usize = 12;
/// An input of up to this many lines is shown whole, to be copied.
const WHOLE_INPUT_LINES: usize = 33;

/// The verdict, the picture, the texts, and how the case came about.
pub fn explanation(failure: &FailureRecord, evidence: &Evidence) -> String {
    let mut sections =
        vec![format!("{}\n{}\n", styled(BAD, headline(failure)), printable(&failure.message))];
    if let Some(finding) = &failure.sanitizer {
        let place = format!("{}:{}: {}", finding.file, finding.line, finding.what);
        sections.push(section(
            "The sanitizers found",
            &[printable(place), format!("    {}", printable(&finding.code))],
        ));
    }
    let figure = evidence.figure(&failure.problem, failure.verdict, picture::WINDOW);
    sections.extend(figure.as_ref().map(picture));

    let is_short = failure.shape.rows < WHOLE_INPUT_LINES;
    let input = head(&evidence.input, if is_short { WHOLE_INPUT_LINES } else { 4 }, 76);
    sections.push(section("Input", &input));
    sections.push(section("Output", &head(&evidence.output, SHOWN_LINES, 76)));
    if failure.verdict == Verdict::RuntimeError && !evidence.stderr.is_empty() {
        sections.push(section("End of standard error", &tail(&evidence.stderr, SHOWN_LINES, 200)));
    }
    sections.push(section("One right answer", &head(&evidence.answer, SHOWN_LINES, 76)));
    sections.push(history(failure).into_iter().map(|line| printable(line) + "\n").collect());
    sections.join("\n")
}

pub fn headline(failure: &FailureRecord) -> String {
    let FailureRecord { verdict, problem, shape, .. } = failure;
    let flaky = if failure.flaky { "flaky " } else { "" };
    format!("{verdict}: {flaky}{} on a {shape} {} input", verdict.in_words(), printable(problem))
}

/// How the case was found, shrunk and confirmed, a sentence for each.
pub fn history(failure: &FailureRecord) -> Vec<String> {
    let FailureRecord { case, original_shape, shape, .. } = failure;
    let mut lines = vec![format!("Found on {case}.")];
    if shape != original_shape {
        lines.push(format!(
            "Shrunk from {original_shape} to {shape} in {} runs.",
            grouped(failure.shrink_runs)
        ));
    }
    let notes = [
        (
            failure.smallest,
            "This is the smallest possible: no grid with fewer cells fails in this way.",
        ),
        (
            failure.shrink_cut_short,
            "Shrinking was cut short; `paintfuzz shrink` can take it further.",
        ),
        (failure.marginal, "It is only just over the limit, and a faster judge may accept it."),
        (
            failure.repeats.is_none(),
            "The run was interrupted before this failure could be confirmed.",
        ),
    ];
    lines
        .extend(notes.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note.to_owned()));
    if let Some(Repeats { failed, runs }) = failure.repeats.filter(|_| failure.flaky) {
        lines.push(format!("It is flaky: it failed in {failed} of {runs} runs on the same input."));
    }
    lines
}

fn section(title: &str, lines: &[String]) -> String {
    let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    format!("{}\n{}", styled(HEADING, title), if body.is_empty() { "  (nothing)\n" } else { &body })
}
