//! Reading the verdict of a checker or an interactor.

use super::files::JuryFiles;
use super::runner::JuryRunner;
use crate::basics::conventions::Protocol;
use crate::basics::trouble::Role;
use crate::basics::verdict::{Rejection, Verdict};
use crate::process::Outcome;

impl Protocol {
    /// `None` if the program has failed, and `Some(None)` if it accepts.
    pub(super) fn verdict(self, outcome: &Outcome) -> Option<Option<Verdict>> {
        // Python and Java exit with 1 on an exception, and Go with 2, as if they had judged.
        if outcome.exception.is_some() {
            return None;
        }
        match (self, outcome.exit_code()?) {
            (Self::Testlib, 0) | (Self::Kattis, 42) => Some(None),
            (Self::Testlib, 1) | (Self::Kattis, 43) => Some(Some(Verdict::WrongAnswer)),
            (Self::Testlib, 2) => Some(Some(Verdict::FormatError)),
            _ => None,
        }
    }

    /// `verdict`, with the reason that `runner` has just given for it.
    pub(super) fn rejection(
        self,
        verdict: Verdict,
        role: Role,
        runner: &JuryRunner<'_>,
        files: &JuryFiles,
    ) -> Rejection {
        let said = files.judge_message().unwrap_or_else(|| runner.message());
        let reason = ["wrong answer ", "wrong output format "]
            .iter()
            .find_map(|prefix| said.strip_prefix(prefix));
        let message = match reason.unwrap_or(&said) {
            "" => format!("the {role} refuses the output, and does not say why"),
            reason => reason.to_owned(),
        };
        Rejection::new(verdict, <&str>::from(role), message)
    }
}
