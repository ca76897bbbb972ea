//! The user's validator. It checks the generator's inputs, and filters the format's.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Text;
use super::member::{Member, Question, mishap};
use crate::basics::limits::Limits;
use crate::basics::trouble::{JuryFault, Trouble};
use crate::problem::Cancelled;
use crate::process::{Outcome, Program, Start};

const ROLE: &str = "validator";

pub struct Validator {
    pub program: Program,
    accepted: AtomicU64,
    filtered: AtomicU64,
    /// The first input that it filtered out, and why.
    first_filtered: OnceLock<(Text, String)>,
}

impl Validator {
    pub fn new(program: Program) -> Self {
        let (accepted, filtered, first_filtered) = Default::default();
        Self { program, accepted, filtered, first_filtered }
    }

    /// `limits` are the solution's.
    pub fn for_thread(&self, limits: Limits) -> Validating<'_> {
        Validating {
            validator: self,
            member: Member::new(ROLE, &self.program, Member::limits(limits)),
        }
    }

    /// Says so if it has left little to test.
    pub fn warning(&self) -> Option<String> {
        let [accepted, filtered] =
            [&self.accepted, &self.filtered].map(|count| count.load(Relaxed));
        let (_, why) =
            self.first_filtered.get().filter(|_| accepted > 0 && filtered > 20 * accepted)?;
        Some(format!(
            "the validator {} let only {accepted} of {} inputs through; a tighter format would test more ({why})",
            self.program.name,
            accepted + filtered
        ))
    }

    /// Its fault, if it has filtered out every input.
    pub fn refusal_of_all(&self) -> Option<Box<JuryFault>> {
        let (input, why) =
            self.first_filtered.get().filter(|_| self.accepted.load(Relaxed) == 0)?;
        let what =
            format!("refused every input that the format gave, so nothing was tested: {why}");
        Some(JuryFault::new(ROLE, &self.program.name, what, input.bytes()))
    }
}

/// One thread's use of the validator.
pub struct Validating<'a> {
    validator: &'a Validator,
    member: Member<'a>,
}

impl Validating<'_> {
    /// Asks about a text that is no case of the run.
    pub fn accepts(&mut self, text: &[u8], cancelled: Cancelled<'_>) -> Result<bool, Trouble> {
        let question = Question { stdin: text, arguments: &[], start: Start::Fast, cancelled };
        Ok(is_valid(&self.member.ask(question, |_| true)?))
    }

    /// Fails unless `input` is valid. `which` names it for the validator's complaint.
    pub fn admit(
        &mut self,
        input: &Text,
        which: impl FnOnce() -> String,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Trouble> {
        // Refusals are everyday work for a filter, and not worth a second run each.
        let is_usual = |outcome: &Outcome| {
            is_valid(outcome) || (input.is_derived && self.validator.accepted.load(Relaxed) > 0)
        };
        let question =
            Question { stdin: input.bytes(), arguments: &[], start: Start::Fast, cancelled };
        let outcome = self.member.ask(question, is_usual)?;
        if is_valid(&outcome) {
            self.validator.accepted.fetch_add(1, Relaxed);
            return Ok(());
        }
        let why = match self.member.message() {
            message if message.is_empty() || outcome.exception.is_some() => {
                format!("it {}", mishap(&outcome))
            }
            message => message,
        };
        if !input.is_derived {
            return Err(self.member.fault(format!("refuses {}: {why}", which()), input.bytes()));
        }
        self.validator.filtered.fetch_add(1, Relaxed);
        self.validator.first_filtered.get_or_init(|| (input.clone(), why));
        Err(Trouble::Unfit)
    }
}

/// testlib's validators exit with 0, and Kattis's with 42.
fn is_valid(outcome: &Outcome) -> bool {
    matches!(outcome.exit_code(), Some(0 | 42)) && outcome.exception.is_none()
}
