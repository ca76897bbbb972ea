//! The user's programs, as one thread's jury.

use std::time::{Duration, Instant};

use super::checker::{Checking, Texts};
use super::generator::Generating;
use super::interactor::{Brief, Interacting, Talk};
use super::member::Member;
use super::pacer::Kind;
use super::reference::{Answering, Asking};
use super::validator::Validating;
use super::{Custom, Recipe, Text, schedule};
use crate::basics::choices::Choices;
use crate::basics::stop::Stop;
use crate::basics::trouble::Role;
use crate::basics::trouble::Trouble;
use crate::format::{Facts, Rigour};
use crate::problem::{
    Accepted, Cancelled, Comparison, Fault, Interaction, Judgement, Jury, Problem, Rerun,
};
use crate::process::{Runner, Start};

/// More take a sample further, until nothing is left of what made it valid.
const MAX_CHANGES: usize = 8;

pub struct Panel<'a> {
    pub(super) problem: &'a Custom,
    pub(super) generator: Option<Generating<'a>>,
    validator: Option<Validating<'a>>,
    pub(super) reference: Option<Answering<'a>>,
    pub(super) checker: Option<Checking<'a>>,
    pub(super) interactor: Option<Interacting<'a>>,
    pub(super) second_opinion: Option<Member<'a>>,
    /// The input that was made last, and how.
    made: Option<(Text, Recipe)>,
    /// The kind of the case at hand, and since when it has been worked on.
    timing: Option<(Kind, Instant)>,
    /// Set from when an input is admitted until it is first checked. Later checks are reruns.
    admitted: Option<Instant>,
    /// The reference has passed an audit on an input this large.
    pub(super) audited: Facts,
}

impl<'a> Panel<'a> {
    pub fn new(problem: &'a Custom) -> Self {
        let limits = Member::limits(problem.limits);
        Self {
            problem,
            generator: problem.generator.as_ref().map(|it| Generating::new(it, limits)),
            validator: problem.validator.as_ref().map(|it| it.for_thread(problem.limits)),
            reference: problem.reference.as_ref().map(|it| Answering::new(it, limits)),
            checker: problem.checker.as_ref().map(|it| Checking::new(it, limits)),
            interactor: problem.interactor.as_ref().map(|it| Interacting::new(it, limits)),
            second_opinion: problem
                .second_opinion
                .as_ref()
                .filter(|_| problem.asks_second_opinion)
                .map(|it| Member::new(Role::Solution, it, problem.limits)),
            made: None,
            timing: None,
            admitted: None,
            audited: Facts::default(),
        }
    }

    /// Whether the reference may break on `input` merely because that is too large for it.
    pub(super) fn is_large(&self, input: &Text) -> bool {
        /// Any brute force has room for this much.
        const SMALL: Facts = Facts { size: 5, digits: 2 };
        let least = self.problem.format.as_ref().map(|format| format.least_facts());
        input.facts.zip(least).is_some_and(|(facts, least)| {
            facts.size > SMALL.size.max(least.size) || facts.digits > SMALL.digits.max(least.digits)
        })
    }

    /// `None` in place of the reference's fault, if that only shows that `input` is too large.
    fn excusing<T>(&self, input: &Text, result: Result<T, Trouble>) -> Result<Option<T>, Trouble> {
        match (result, &self.problem.reference, input.facts) {
            (Err(Trouble::Jury(fault)), Some(reference), Some(facts)) if self.is_large(input) => {
                reference.stamina.note_fault(facts, fault.what);
                Ok(None)
            }
            (result, ..) => result.map(Some),
        }
    }

    pub(super) fn answer(
        &mut self,
        input: &Text,
        asking: Asking,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Vec<u8>>, Trouble> {
        if let Some(answer) = input.test.as_ref().and_then(|test| test.answer.clone()) {
            return Ok(Some(answer));
        }
        let Some(reference) = &mut self.reference else { return Ok(None) };
        let answer = match &mut self.interactor {
            Some(interactor) => {
                let brief = Brief {
                    input: input.bytes(),
                    answer: b"",
                    arguments: &self.problem.rules_for(input).checker_arguments,
                };
                let talk = interactor.talk(&mut reference.member.runner, brief, None, cancelled)?;
                let failed = |rejection| {
                    Err(reference
                        .member
                        .fault(format!("fails the interactor: {rejection}"), input.bytes()))
                };
                talk.rejection.map_or(Ok(Some(talk.protocol_file)), failed)
            }
            None => reference.answer(input, asking, cancelled),
        };
        self.excusing(input, answer).map(Option::flatten)
    }

    /// The reference's answer to a test, however long it takes.
    pub fn certain_answer(
        &mut self,
        input: &Text,
        cancelled: Cancelled<'_>,
    ) -> Result<Vec<u8>, Trouble> {
        let silence =
            || Trouble::Unable("the main solution is too slow to give its answer".to_owned());
        self.answer(input, Asking::Surely, cancelled)?.ok_or_else(silence)
    }

    /// The reference's answer, if it has one that passes an audit.
    pub(super) fn trusted_answer(
        &mut self,
        input: &Text,
        asking: Asking,
        stop: &Stop,
    ) -> Result<Option<Vec<u8>>, Trouble> {
        let Some(answer) = self.answer(input, asking, &|| stop.is_requested())? else {
            return Ok(None);
        };
        let audit = self.audit_reference(input, &answer, stop);
        Ok(self.excusing(input, audit)?.map(|()| answer))
    }

    /// Where only a guess speaks for `input`, the reference stands in for a validator. One that
    /// is too slow says nothing against a failure that is being shrunk, but in a search it
    /// suggests that the input has grown beyond the statement's limits.
    fn vet(&mut self, input: &Text, cancelled: Cancelled<'_>) -> Result<(), Trouble> {
        let Some(reference) = self
            .reference
            .as_mut()
            .filter(|_| self.problem.rests_on_guess(input) && self.interactor.is_none())
        else {
            return Ok(());
        };
        match reference.answer(input, Asking::BRIEFLY, cancelled) {
            Err(Trouble::Jury(_)) => Err(Trouble::Unfit),
            Ok(None) if self.problem.format.is_some() => Err(Trouble::Unfit),
            answer => answer.map(drop),
        }
    }

    /// Counts the time since the last call towards the case at hand.
    fn charge(&mut self, comparison: Comparison) {
        if let Some((kind, since)) = &mut self.timing {
            // Counting double holds back the sizes at which outputs cannot be compared.
            let weight = if comparison == Comparison::Unanswered { 2 } else { 1 };
            self.problem.pacer.charge(*kind, weight * since.elapsed());
            *since = Instant::now();
        }
    }
}

impl Jury<Custom> for Panel<'_> {
    fn make(&mut self, recipe: &Recipe, cancelled: Cancelled<'_>) -> Result<Text, Trouble> {
        let (started, problem) = (Instant::now(), self.problem);
        let (input, kind) = match (recipe, &problem.format, &mut self.generator) {
            (Recipe::Listed { text, .. }, ..) => (text.clone(), None),
            (Recipe::Generated(recipe), Some(format), _) => {
                (Text::derived(format, &format.generate(recipe)), Some(schedule::kind_of(recipe)))
            }
            (&Recipe::Mutated { sample, seed }, Some(_), _) => {
                let mut choices = Choices::seeded(seed, 0);
                let changes = 0..choices.any_scale(MAX_CHANGES);
                let sample = problem.samples[sample].clone();
                (
                    changes.fold(sample, |input, _| problem.mutate(&input, &mut choices)),
                    Some(Kind::Mutated),
                )
            }
            (Recipe::Invoked(invocation), _, Some(generator)) => {
                let printed = generator.make(invocation, cancelled)?;
                let mut input = problem.text(printed.bytes()).map_err(|error| {
                    generator.fault(format!("breaks the format, when run as {invocation}: {error}"))
                })?;
                input.is_derived = printed.is_derived;
                (input, Some(Kind::Invoked))
            }
            _ => return Err(Trouble::Internal(format!("nothing can make {recipe}"))),
        };
        self.made = Some((input.clone(), recipe.clone()));
        self.timing = kind.map(|kind| (kind, started));
        Ok(input)
    }

    fn admit(&mut self, input: &Text, cancelled: Cancelled<'_>) -> Result<(), Trouble> {
        let made = self.made.take().filter(|(made, _)| made == input);
        if made.is_none() {
            self.timing = input.is_derived.then(|| (Kind::Climbed, Instant::now()));
        }
        let which = || {
            made.map_or("the input".to_owned(), |(_, recipe)| format!("the input from {recipe}"))
        };
        let admitted = self.validator.as_mut().map_or(Ok(()), |validator| {
            validator.admit(input, self.problem.rules_for(input), which, cancelled)
        });
        let admitted = admitted.and_then(|()| self.vet(input, cancelled));
        self.admitted = Some(Instant::now());
        admitted.inspect_err(|_| self.charge(Comparison::Unanswered))
    }

    fn check(
        &mut self,
        input: &Text,
        output: &[u8],
        cancelled: Cancelled<'_>,
    ) -> Result<Judgement, Trouble> {
        let accepted = |comparison| Ok(Accepted { comparison, ..Accepted::default() });
        let asking = self
            .admitted
            .take()
            .map_or(Asking::Surely, |since| Asking::IfWorthIt { solution: since.elapsed() });
        let answer = match self.answer(input, asking, cancelled) {
            Err(Trouble::Jury(fault)) if self.problem.is_package && input.is_derived => {
                self.problem.hole.note_dissent(input, fault.to_string());
                None
            }
            answer => answer?,
        };
        let fault = match (&mut self.checker, answer.as_deref()) {
            (_, None) if self.reference.is_some() => return Ok(accepted(Comparison::Unanswered)),
            (Some(checker), answer) => {
                let arguments = &self.problem.rules_for(input).checker_arguments;
                let texts = Texts { input: input.bytes(), output, answer, arguments };
                checker
                    .check(texts, Start::Fast, cancelled)?
                    .map(|rejection| Fault::new(rejection, output))
            }
            (None, Some(answer)) => self
                .problem
                .rules_for(input)
                .comparer
                .mismatch(output, answer)
                .map(|it| Fault::of_mismatch(it, output)),
            (None, None) => return Ok(accepted(Comparison::NotAsked)),
        };
        Ok(fault.map_or(accepted(Comparison::Made), Err))
    }

    fn interact(
        &mut self,
        input: &Text,
        solution: &mut Runner<'_>,
        cutoff: Option<Duration>,
        cancelled: Cancelled<'_>,
    ) -> Option<Result<Interaction, Trouble>> {
        let answer =
            input.test.as_ref().and_then(|test| test.answer.as_deref()).unwrap_or_default();
        let brief = Brief {
            input: input.bytes(),
            answer,
            arguments: &self.problem.rules_for(input).checker_arguments,
        };
        let talk = self.interactor.as_mut()?.talk(solution, brief, cutoff, cancelled);
        Some(talk.and_then(|Talk { outcome, rejection, transcript, protocol_file }| {
            let judgement = match rejection {
                Some(rejection) => Err(Fault::new(rejection, "")),
                None if self.checker.is_some() => self.check(input, &protocol_file, cancelled)?,
                None => Ok(Accepted::default()),
            };
            self.charge(Comparison::Made);
            Ok(Interaction { outcome, judgement, transcript })
        }))
    }

    /// With a checker there may be many right answers, so two that differ prove nothing.
    fn cross_check(
        &mut self,
        input: &Text,
        output: &[u8],
        comparison: Comparison,
        rerun: Rerun<'_, Text>,
    ) -> Result<Option<Box<Fault>>, Trouble> {
        let Custom { independence, rules, checker, .. } = self.problem;
        let is_right = comparison == Comparison::Made;
        let fault = match self.problem.given_format().filter(|_| checker.is_none()) {
            Some(format) => {
                independence.check(format, rules.comparer, (input, output), is_right, rerun)?
            }
            None => None,
        };
        self.charge(comparison);
        Ok(fault)
    }

    fn screen(&mut self, input: &Text, fault: &Fault, stop: &Stop) -> Result<(), Trouble> {
        if input.is_derived && (self.problem.is_package || self.problem.guess().is_some()) {
            self.ensure_agreement(input, fault, &|| stop.is_requested())?;
        }
        if self.problem.rests_on_guess(input) {
            self.ensure_reference_is_clean(input, stop)
        } else {
            self.ensure_reference_has_room(input, fault, stop)
        }
    }

    /// The reference is asked after a crash too: if it also crashes, the input may be invalid.
    fn uphold(
        &mut self,
        input: &Text,
        fault: &Fault,
        stop: &Stop,
    ) -> Result<Option<Vec<u8>>, Trouble> {
        let cancelled = || stop.is_requested();
        if let Some(format) =
            self.problem.given_format().filter(|_| input.is_derived && input.facts.is_some())
        {
            let invalid = |error| {
                Trouble::Internal(format!("it made an input that breaks the format: {error}"))
            };
            format.read(input.bytes(), Rigour::Strict).map_err(invalid)?;
        }
        if self.interactor.is_some() {
            return self.answer(input, Asking::Surely, &cancelled).map(|_| None);
        }
        let is_compared = fault.is_compared();
        let answer = self.answer(
            input,
            if is_compared { Asking::Surely } else { Asking::BRIEFLY },
            &cancelled,
        )?;
        // A test's own answer is taken as it is.
        if is_compared && input.test.as_ref().is_none_or(|test| test.answer.is_none()) {
            self.ensure_reference_prints(&cancelled)?;
            answer.as_ref().map_or(Ok(()), |answer| self.audit_reference(input, answer, stop))?;
            if answer.is_some() || self.reference.is_none() {
                let texts = Texts {
                    input: input.bytes(),
                    output: &fault.output,
                    answer: answer.as_deref(),
                    arguments: &self.problem.rules_for(input).checker_arguments,
                };
                self.audit_checker(texts, &cancelled)?;
            }
        }
        if cancelled() { Err(Trouble::Cancelled) } else { Ok(fault.own_answer.clone().or(answer)) }
    }
}
