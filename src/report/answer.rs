//! The verdict on one answer, in a line.

use crate::basics::verdict::Rejection;

/// What an accepted answer says, or why it is not accepted.
pub type AnswerVerdict = Result<String, Rejection>;

pub fn verdict_line(judged: &AnswerVerdict) -> String {
    match judged {
        Ok(answer) => format!("OK (accepted): {answer}"),
        Err(fault) => format!("{} ({}): {fault}", fault.verdict(), fault.verdict().in_words()),
    }
}
