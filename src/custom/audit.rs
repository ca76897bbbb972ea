//! Looking for a fault of the jury's own, before a solution is blamed.

use super::Text;
use super::checker::Texts;
use super::jury::Panel;
use super::member::Member;
use super::reference::SUSPECT_EMPTY_ANSWERS;
use crate::basics::choices::Choices;
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::format::{MIXED, Recipe};
use crate::problem::Cancelled;
use crate::process::{Diagnosis, Start};

impl Panel<'_> {
    /// `None` unless the reference is a C or C++ source.
    pub(super) fn sanitize_reference(&self, input: &Text, stop: &Stop) -> Option<Diagnosis> {
        let (build, limits) = (
            self.problem.reference.as_ref()?.sanitized.as_ref()?,
            Member::limits(self.problem.limits),
        );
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
        let Some(answering) = &mut self.reference else { return Ok(()) };
        let again = answering.answer_anew(input, Start::Plain, &|| stop.is_requested())?;
        // With a checker, there may be many right answers.
        let differs = |other: &[u8]| {
            self.checker.is_none()
                && self.problem.rules_for(input).comparer.compare(other, answer).is_some()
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
        Err(answering.member.fault(what, input.bytes()))
    }

    /// Fails if the reference prints nothing for any input, which would make every output wrong.
    pub(super) fn ensure_reference_prints(
        &mut self,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Trouble> {
        let Some(answering) = &mut self.reference else { return Ok(()) };
        let generators = self.problem.generator.iter();
        let mut invocations =
            generators.flat_map(|generator| generator.invocations(Choices::seeded(0, 0)));
        for seed in 0..SUSPECT_EMPTY_ANSWERS {
            let input =
                match (self.generator.as_mut().zip(invocations.next()), &self.problem.format) {
                    _ if answering.reference.has_printed() => break,
                    (Some((generating, invocation)), _) => {
                        generating.make(&invocation, cancelled)?
                    }
                    (None, Some(format)) => {
                        Text::derived(format, &format.generate(&Recipe::new(MIXED, 5, seed.into())))
                    }
                    (None, None) => break,
                };
            match answering.answer_anew(&input, Start::Fast, cancelled) {
                Ok(Some(_)) => {}
                Ok(None) => break,
                // No validator has seen this input.
                Err(Trouble::Jury(_)) if input.is_derived => {}
                Err(trouble) => return Err(trouble),
            }
        }
        answering.reference.emptiness().map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// Fails unless the checker, as a plain process, refuses the output and for a good reason.
    pub(super) fn audit_checker(
        &mut self,
        texts: Texts<'_>,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Trouble> {
        let Some(checker) = &mut self.checker else { return Ok(()) };
        checker.ensure_accepts_answer(texts, cancelled)?;
        let what = if checker.check(texts, Start::Plain, cancelled)?.is_none() {
            "both accepts and refuses the same output"
        } else if texts.answer.is_none()
            && matches!(
                checker.check(
                    Texts { answer: Some(texts.output), ..texts },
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
        Err(checker.member.fault(what, texts.input))
    }
}
