//! The user's validator. It checks the generator's inputs, and filters the format's.

use std::ffi::OsString;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::runner::{JuryRunner, Question, mishap};
use crate::basics::conventions::Rules;
use crate::basics::limits::Limits;
use crate::basics::trouble::{JuryFault, Role, Trouble};
use crate::custom::Text;
use crate::custom::trust::Trust;
use crate::problem::{Cancelled, Context};
use crate::process::{Outcome, Program, Start};

pub struct Validator {
    /// All must accept. A package's may be missing, if they could not be built.
    programs: Vec<Option<Program>>,
    /// Whether only Kattis's exit code 42 means valid, and not testlib's 0 too.
    demands_42: bool,
}

#[derive(Default)]
pub struct ValidatorRecord {
    accepted: AtomicU64,
    filtered: AtomicU64,
    /// The first input that it filtered out, and why.
    first_filtered: OnceLock<(Text, String)>,
}

impl Validator {
    pub fn new(program: Program) -> Self {
        Self { programs: vec![Some(program)], demands_42: false }
    }

    pub fn of_package(programs: Vec<Option<Program>>, demands_42: bool) -> Option<Self> {
        programs.iter().any(Option::is_some).then_some(Self { programs, demands_42 })
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.programs.iter().flatten()
    }

    fn name(&self) -> String {
        self.programs().map(|program| program.name.as_str()).collect::<Vec<_>>().join(" and ")
    }

    /// Says so if it has left little to test.
    pub fn warning(&self, record: &ValidatorRecord) -> Option<String> {
        let [accepted, filtered] =
            [&record.accepted, &record.filtered].map(|count| count.load(Relaxed));
        if accepted == 0 || filtered <= 20 * accepted {
            return None;
        }
        let (_, why) = record.first_filtered.get()?;
        Some(format!(
            "the validator {} let only {accepted} of {} inputs through; a tighter format would test more ({why})",
            self.name(),
            accepted + filtered
        ))
    }

    /// Its fault, if it has filtered out every input.
    pub fn refusal_of_all(&self, record: &ValidatorRecord) -> Option<Box<JuryFault>> {
        if record.accepted.load(Relaxed) > 0 {
            return None;
        }
        let (input, why) = record.first_filtered.get()?;
        let what =
            format!("refused every input that the format gave, so nothing was tested: {why}");
        Some(JuryFault::new(Role::Validator, &self.name(), what, input.bytes()))
    }
}

/// One thread's use of the validator.
pub struct ValidatorRunner<'a> {
    validator: &'a Validator,
    record: &'a ValidatorRecord,
    runners: Vec<Option<JuryRunner<'a>>>,
}

/// A program's refusal, and the reason.
struct Refusal<'m, 'a> {
    runner: &'m JuryRunner<'a>,
    why: String,
}

impl<'a> ValidatorRunner<'a> {
    pub fn new(validator: &'a Validator, record: &'a ValidatorRecord, limits: Limits) -> Self {
        let runner = |program| JuryRunner::new(Role::Validator, program, limits);
        let runners =
            validator.programs.iter().map(|program| program.as_ref().map(runner)).collect();
        Self { validator, record, runners }
    }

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
        for (index, runner) in self.runners.iter_mut().enumerate() {
            let Some(runner) = runner else { continue };
            let arguments: Vec<_> = rules
                .validator_arguments
                .get(index)
                .into_iter()
                .flatten()
                .map(OsString::from)
                .collect();
            let question =
                Question { stdin: text, arguments: &arguments, start: Start::Fast, cancelled };
            let outcome = runner.ask(question, |outcome| is_expected || is_valid(outcome))?;
            let why = match runner.message() {
                _ if is_valid(&outcome) => continue,
                _ if outcome.exit_code() == Some(0) && outcome.exception.is_none() => {
                    "it exits with 0, where valid is 42".to_owned()
                }
                message if message.is_empty() || outcome.exception.is_some() => {
                    format!("it {}", mishap(&outcome))
                }
                message => message,
            };
            return Ok(Some(Refusal { runner, why }));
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

    /// Fails unless `input` is valid.
    pub fn admit(
        &mut self,
        input: &Text,
        trust: Trust,
        rules: &Rules,
        context: Context<'_>,
    ) -> Result<(), Trouble> {
        let record = self.record;
        // Refusals are everyday work for a filter, and not worth a second run each.
        let is_expected = trust.is_made_up && record.accepted.load(Relaxed) > 0;
        match self.refusal(input.bytes(), rules, is_expected, context.cancelled)? {
            None => {
                record.accepted.fetch_add(1, Relaxed);
                Ok(())
            }
            Some(Refusal { why, .. }) if trust.is_made_up => {
                record.filtered.fetch_add(1, Relaxed);
                record.first_filtered.get_or_init(|| (input.clone(), why));
                Err(Trouble::Unfit)
            }
            Some(Refusal { runner, why }) => {
                let source =
                    context.recipe.map(|recipe| format!(" from {recipe}")).unwrap_or_default();
                Err(runner.fault(format!("refuses the input{source}: {why}"), input.bytes()))
            }
        }
    }
}
