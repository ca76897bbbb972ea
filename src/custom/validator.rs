//! The user's validator. It checks the generator's inputs, and filters the format's.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::member::{Member, Question, mishap};
use super::{Rules, Text};
use crate::basics::limits::Limits;
use crate::basics::trouble::Role;
use crate::basics::trouble::{JuryFault, Trouble};
use crate::problem::Cancelled;
use crate::process::{Outcome, Program, Start};
use std::ffi::OsString;

#[derive(Default)]
pub struct Validator {
    /// All must accept. A package's may be missing, if they could not be built.
    programs: Vec<Option<Program>>,
    /// Whether only Kattis's exit code 42 means valid, and not testlib's 0 too.
    demands_42: bool,
    accepted: AtomicU64,
    filtered: AtomicU64,
    /// The first input that it filtered out, and why.
    first_filtered: OnceLock<(Text, String)>,
}

impl Validator {
    pub fn new(program: Program) -> Self {
        Self { programs: vec![Some(program)], ..Self::default() }
    }

    pub fn of_package(programs: Vec<Option<Program>>, demands_42: bool) -> Option<Self> {
        programs.iter().any(Option::is_some).then(|| Self {
            programs,
            demands_42,
            ..Self::default()
        })
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.programs.iter().flatten()
    }

    fn name(&self) -> String {
        self.programs().map(|program| program.name.as_str()).collect::<Vec<_>>().join(" and ")
    }

    /// `limits` are the solution's.
    pub fn for_thread(&self, limits: Limits) -> Validating<'_> {
        let member = |program| Member::new(Role::Validator, program, Member::limits(limits));
        Validating {
            validator: self,
            members: self.programs.iter().map(|program| program.as_ref().map(member)).collect(),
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
            self.name(),
            accepted + filtered
        ))
    }

    /// Its fault, if it has filtered out every input.
    pub fn refusal_of_all(&self) -> Option<Box<JuryFault>> {
        let (input, why) =
            self.first_filtered.get().filter(|_| self.accepted.load(Relaxed) == 0)?;
        let what =
            format!("refused every input that the format gave, so nothing was tested: {why}");
        Some(JuryFault::new(Role::Validator, &self.name(), what, input.bytes()))
    }
}

/// One thread's use of the validator.
pub struct Validating<'a> {
    validator: &'a Validator,
    members: Vec<Option<Member<'a>>>,
}

/// A program's refusal, and the reason.
struct Refusal<'m, 'a> {
    member: &'m Member<'a>,
    why: String,
}

impl<'a> Validating<'a> {
    /// Unless a refusal `is_expected`, it counts only from a plain process.
    fn refusal(
        &mut self,
        text: &[u8],
        rules: &Rules,
        is_expected: bool,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Refusal<'_, 'a>>, Trouble> {
        let valid_codes: &[i32] = if self.validator.demands_42 { &[42] } else { &[0, 42] };
        let is_valid = |outcome: &Outcome| {
            outcome.exit_code().is_some_and(|code| valid_codes.contains(&code))
                && outcome.exception.is_none()
        };
        for (index, member) in self.members.iter_mut().enumerate() {
            let Some(member) = member else { continue };
            let arguments: Vec<_> = rules
                .validator_arguments
                .get(index)
                .into_iter()
                .flatten()
                .map(OsString::from)
                .collect();
            let question =
                Question { stdin: text, arguments: &arguments, start: Start::Fast, cancelled };
            let outcome = member.ask(question, |outcome| is_expected || is_valid(outcome))?;
            let why = match member.message() {
                _ if is_valid(&outcome) => continue,
                _ if outcome.exit_code() == Some(0) && outcome.exception.is_none() => {
                    "it exits with 0, where valid is 42".to_owned()
                }
                message if message.is_empty() || outcome.exception.is_some() => {
                    format!("it {}", mishap(&outcome))
                }
                message => message,
            };
            return Ok(Some(Refusal { member, why }));
        }
        Ok(None)
    }

    /// Asks about a text that is no case of the run.
    pub fn accepts(
        &mut self,
        text: &[u8],
        rules: &Rules,
        cancelled: Cancelled<'_>,
    ) -> Result<bool, Trouble> {
        self.refusal(text, rules, true, cancelled).map(|refusal| refusal.is_none())
    }

    /// Fails unless `input` is valid. `which` names it for the validator's complaint.
    pub fn admit(
        &mut self,
        input: &Text,
        rules: &Rules,
        which: impl FnOnce() -> String,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Trouble> {
        let validator = self.validator;
        // Refusals are everyday work for a filter, and not worth a second run each.
        let is_expected = input.is_derived && validator.accepted.load(Relaxed) > 0;
        match self.refusal(input.bytes(), rules, is_expected, cancelled)? {
            None => {
                validator.accepted.fetch_add(1, Relaxed);
                Ok(())
            }
            Some(Refusal { why, .. }) if input.is_derived => {
                validator.filtered.fetch_add(1, Relaxed);
                validator.first_filtered.get_or_init(|| (input.clone(), why));
                Err(Trouble::Unfit)
            }
            Some(Refusal { member, why }) => {
                Err(member.fault(format!("refuses {}: {why}", which()), input.bytes()))
            }
        }
    }
}
