//! Looking for a fault of the jury's own, before a solution is blamed.

use super::CustomJury;
use crate::basics::choices::Choices;
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::custom::programs::checker::CheckerInput;
use crate::custom::programs::reference::{ReferenceKind, SUSPECT_EMPTY_ANSWERS};
use crate::custom::programs::runner::JuryRunner;
use crate::custom::{Recipe, Text};
use crate::format::{self, MIXED};
use crate::problem::{Cancelled, Context, Jury, Patience};
use crate::process::{Diagnosis, Start};

impl CustomJury<'_> {
    /// `None` unless the reference is a C or C++ source.
    pub(super) fn sanitize_reference(&self, input: &Text, stop: &Stop) -> Option<Diagnosis> {
        let build = self.problem.judges().reference.as_ref()?.sanitized.as_ref()?;
        let limits = JuryRunner::limits(self.problem.options.limits);
        Some(build.diagnose(input.bytes(), limits, limits.time, stop))
    }

    /// Fails unless the reference's `answer` is steady, and comes from no undefined behaviour.
    pub(super) fn audit_reference(
        &mut self,
        input: &Text,
        answer: &[u8],
        stop: &Stop,
    ) -> Result<(), Trouble> {
        let diagnosis = self.sanitize_reference(input, stop);
        let Some(reference) = &mut self.reference else { return Ok(()) };
        let again = reference.answer_anew(input, Start::Plain, &|| stop.is_requested())?;
        // With a checker, there may be many right answers.
        let differs = |other: &[u8]| {
            self.checker.is_none()
                && self.problem.judges().rules_for(input).comparer.compare(other, answer).is_some()
        };
        let what = match diagnosis {
            Some(Diagnosis::Found(found)) => format!(
                "is at fault, so its answer cannot be trusted: the sanitizers found {} at {}:{}: {}",
                found.what, found.file, found.line, found.code
            ),
            Some(Diagnosis::Clean(output)) if differs(&output) => {
                "gives another answer under the sanitizers, so it is random or reads memory that it never set".to_owned()
            }
            _ if again.is_some_and(|again| differs(&again)) => "gives different answers to the same input".to_owned(),
            _ => return Ok(()),
        };
        Err(reference.runner.fault(what, input.bytes()))
    }

    /// Fails if `input` came with an answer, and a reference of the user's gives a wrong one.
    pub fn hold_reference_to(
        &mut self,
        input: &Text,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Trouble> {
        let (Some(_), Some(reference)) = (input.answer(), &mut self.reference) else {
            return Ok(());
        };
        if reference.reference.kind == ReferenceKind::Accepted {
            return Ok(());
        }
        // A sample may be too large for a brute force, in time or in its arrays.
        let output = match reference.answer(input, Patience::BRIEF, cancelled) {
            Ok(Some(output)) => output,
            Ok(None) | Err(Trouble::Jury(_)) => return Ok(()),
            Err(trouble) => return Err(trouble),
        };
        let Err(fault) = self.check(input, &output, Context::decisive(cancelled))? else {
            return Ok(());
        };
        let advice = if self.checker.is_none() {
            "; if several answers are right, pass --checker"
        } else {
            ""
        };
        let what = format!(
            "does not give the answer that lies beside the input: {}{advice}",
            fault.rejection
        );
        self.reference.as_ref().map_or(Ok(()), |it| Err(it.runner.fault(what, input.bytes())))
    }

    /// Fails if the reference prints nothing for any input, which would make every output wrong.
    pub(super) fn ensure_reference_prints(
        &mut self,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Trouble> {
        let problem = self.problem;
        let Some(reference) = &problem.judges().reference else { return Ok(()) };
        let record = &problem.records.reference;
        let generators = problem.sources().generator.iter();
        let mut invocations =
            generators.flat_map(|generator| generator.invocations(Choices::seeded(0, 0)));
        for seed in 0..SUSPECT_EMPTY_ANSWERS {
            let recipe = match (invocations.next(), problem.generating_format()) {
                _ if record.has_printed() => break,
                (Some(invocation), _) => Recipe::Invoked(invocation),
                (None, Some(_)) => Recipe::Generated(format::Recipe::new(MIXED, 5, seed.into())),
                (None, None) => break,
            };
            let input = self.make(&recipe, cancelled)?;
            let Some(runner) = &mut self.reference else { break };
            match runner.answer_anew(&input, Start::Fast, cancelled) {
                Ok(Some(_)) => {}
                Ok(None) => break,
                // No validator has seen this input.
                Err(Trouble::Jury(_)) if problem.trust(&input).is_made_up => {}
                Err(trouble) => return Err(trouble),
            }
        }
        reference.emptiness(record).map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// Fails unless the checker, as a plain process, refuses the output and for a good reason.
    pub(super) fn audit_checker(
        &mut self,
        texts: CheckerInput<'_>,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Trouble> {
        let Some(checker) = &mut self.checker else { return Ok(()) };
        checker.ensure_accepts_answer(texts, cancelled)?;
        let what = if checker.check(texts, Start::Plain, cancelled)?.is_none() {
            "both accepts and refuses the same output"
        } else if texts.answer.is_none()
            && matches!(
                checker.check(
                    CheckerInput { answer: Some(texts.output), ..texts },
                    Start::Plain,
                    cancelled
                ),
                Ok(None)
            )
        {
            "reads its ANSWER file, so it needs a reference"
        } else {
            return Ok(());
        };
        Err(checker.runner.fault(what, texts.input))
    }
}
