//! Setting aside a failure on an input that the jury is not sound on. Each check fails as unfit.

use super::Text;
use super::jury::Panel;
use super::member::{Member, Question, ended_well, mishap};
use super::reference::Asking;
use crate::basics::stop::Stop;
use crate::basics::trouble::Role;
use crate::basics::trouble::Trouble;
use crate::problem::{Cancelled, Fault, Jury};
use crate::process::{Diagnosis, Start};

impl Panel<'_> {
    /// A made-up input may be invalid in a way that neither a guess nor a validator knows of. It
    /// shows when the right solutions fail on it, or part.
    pub(super) fn ensure_agreement(
        &mut self,
        input: &Text,
        fault: &Fault,
        cancelled: Cancelled<'_>,
    ) -> Result<(), Trouble> {
        let (is_package, is_interactive) = (self.problem.is_package, self.interactor.is_some());
        let is_slow = fault.verdict().is_measured() && !is_interactive;
        let asking = if is_slow { Asking::BRIEFLY } else { Asking::Surely };
        let dissent = match self.answer(input, asking, cancelled) {
            Err(Trouble::Jury(fault)) => Some(fault.to_string()),
            Err(trouble) => return Err(trouble),
            Ok(None) if is_package && !is_slow => return Err(Trouble::Unfit),
            Ok(_) if !is_package || is_interactive => None,
            Ok(_) if is_slow => self.slowness_of_reference(input, cancelled)?,
            Ok(answer) => self.dissent(input, answer, cancelled)?,
        };
        dissent.map_or(Ok(()), |how| {
            self.problem.hole.note_dissent(input, how);
            Err(Trouble::Unfit)
        })
    }

    /// Says so if the reference breaks the limits too, as where a validator forgets to bound a sum.
    fn slowness_of_reference(
        &self,
        input: &Text,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<String>, Trouble> {
        let Some(reference) = &self.problem.reference else { return Ok(None) };
        let outcome = Member::new(Role::Solution, &reference.program, self.problem.limits)
            .ask(question(input, cancelled), ended_well)?;
        let how = || format!("the accepted {} {}", reference.program.name, mishap(&outcome));
        Ok((!ended_well(&outcome)).then(how))
    }

    /// How the second accepted solution parts from the first, which gave `answer`. If there is no
    /// second, the first must at least satisfy the checker.
    fn dissent(
        &mut self,
        input: &Text,
        answer: Option<Vec<u8>>,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<String>, Trouble> {
        let (who, output) = match &mut self.second_opinion {
            Some(member) => {
                let outcome = member.ask(question(input, cancelled), |_| true)?;
                let name = &member.program().name;
                match outcome.fault() {
                    Some(fault) if fault.verdict().is_measured() => return Ok(None),
                    _ if !ended_well(&outcome) => {
                        return Ok(Some(format!("the accepted {name} {}", mishap(&outcome))));
                    }
                    _ => (
                        format!("the accepted {name} differs from the main solution"),
                        member.output().to_vec(),
                    ),
                }
            }
            None => {
                ("the checker refuses the main solution".to_owned(), answer.unwrap_or_default())
            }
        };
        let judgement = self.check(input, &output, cancelled)?;
        Ok(judgement.err().map(|fault| format!("{who} ({})", fault.rejection)))
    }

    /// Undefined behaviour in the reference suggests that a guessed input is invalid.
    pub(super) fn ensure_reference_is_clean(
        &self,
        input: &Text,
        stop: &Stop,
    ) -> Result<(), Trouble> {
        match self.sanitize_reference(input, stop) {
            Some(Diagnosis::Found(_)) => Err(Trouble::Unfit),
            _ => Ok(()),
        }
    }

    /// A brute force with small arrays gives wrong answers to large inputs, and does not crash.
    pub(super) fn ensure_reference_has_room(
        &mut self,
        input: &Text,
        fault: &Fault,
        stop: &Stop,
    ) -> Result<(), Trouble> {
        let is_doubtful = self.reference.is_some() && fault.is_compared() && self.is_large(input);
        if let Some(facts) = input.facts.filter(|it| is_doubtful && !it.is_within(self.audited)) {
            self.trusted_answer(input, Asking::Surely, stop)?.ok_or(Trouble::Unfit)?;
            self.audited = facts;
        }
        Ok(())
    }
}

fn question<'a>(input: &'a Text, cancelled: Cancelled<'a>) -> Question<'a> {
    Question { stdin: input.bytes(), arguments: &[], start: Start::Fast, cancelled }
}
