//! The user's reference solution, which is often a slow brute force.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Text;
use super::member::{Member, Question, ended_well, mishap};
use super::stamina::Stamina;
use crate::basics::limits::Limits;
use crate::basics::text::counted;
use crate::basics::trouble::Role;
use crate::basics::trouble::{JuryFault, Trouble};
use crate::problem::Cancelled;
use crate::process::{Outcome, Program, Sanitized, Start};

/// A reference that times out this often before its first answer is given up on. More would
/// forgive a generator of mostly large inputs, and waste minutes on an endless loop.
const HOPELESS_TIME_OUTS: u32 = 12;

/// This many empty answers and no other make a reference suspect. Fewer would blame one whose
/// problem often has nothing to print.
pub const SUSPECT_EMPTY_ANSWERS: u32 = 30;

pub struct Reference {
    pub program: Program,
    pub sanitized: Option<Sanitized>,
    /// How long it may take over one input.
    time: Duration,
    pub stamina: Stamina,
    time_outs: AtomicU32,
    first_unanswered: OnceLock<Text>,
    has_printed: AtomicBool,
    empty_answers: AtomicU32,
    first_left_empty: OnceLock<Text>,
}

impl Reference {
    pub fn new(program: Program, sanitized: Option<Sanitized>, time: Duration) -> Self {
        let (time_outs, first_unanswered) = Default::default();
        let (has_printed, empty_answers, first_left_empty) = Default::default();
        Self {
            program,
            sanitized,
            time,
            stamina: Stamina::new(time),
            time_outs,
            first_unanswered,
            has_printed,
            empty_answers,
            first_left_empty,
        }
    }

    pub fn has_printed(&self) -> bool {
        self.has_printed.load(Relaxed)
    }

    /// Its fault, if it has been asked and has never answered.
    pub fn silence(&self) -> Option<Box<JuryFault>> {
        let has_answered = self.has_printed() || self.empty_answers.load(Relaxed) > 0;
        let input = self.first_unanswered.get().filter(|_| !has_answered)?;
        let what = format!(
            "never answered within {:?}, so no output was compared; it may need smaller inputs",
            self.time
        );
        Some(self.fault(what, input))
    }

    /// Its fault, if it has given many answers and all were empty.
    pub fn emptiness(&self) -> Option<Box<JuryFault>> {
        let answers = self.empty_answers.load(Relaxed);
        let is_suspect = !self.has_printed() && answers >= SUSPECT_EMPTY_ANSWERS;
        let input = self.first_left_empty.get().filter(|_| is_suspect)?;
        let what = format!(
            "printed nothing in {}; does it flush its output?",
            counted(answers as usize, "run")
        );
        Some(self.fault(what, input))
    }

    /// Says so if it broke on large inputs, or its answers were all empty but too few to blame it.
    pub fn warning(&self) -> Option<String> {
        let is_doubtful = (1..SUSPECT_EMPTY_ANSWERS).contains(&self.empty_answers.load(Relaxed));
        let what = match self.stamina.first_fault() {
            Some((facts, what)) => format!(
                "was not asked from size {} with numbers of {} on, since there it {what}",
                facts.size,
                counted(facts.digits.max(1) as usize, "digit")
            ),
            None => {
                (is_doubtful && !self.has_printed()).then(|| "never printed anything".to_owned())?
            }
        };
        Some(format!("the reference {} {what}", self.program.name))
    }

    fn fault(&self, what: String, input: &Text) -> Box<JuryFault> {
        JuryFault::new(Role::Reference, &self.program.name, what, input.bytes())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asking {
    /// Not if the input seems beyond it, and not for longer than it should need, to judge by
    /// the time that the solution took.
    IfWorthIt {
        solution: Duration,
    },
    Surely,
}

/// One thread's use of the reference.
pub struct Answering<'a> {
    pub reference: &'a Reference,
    pub member: Member<'a>,
    /// A failing input is judged several times over, and is answered once.
    last: Option<(Text, Option<Vec<u8>>)>,
}

impl Asking {
    /// For an input on which the solution was not timed.
    pub const BRIEFLY: Self = Self::IfWorthIt { solution: Duration::ZERO };
}

impl<'a> Answering<'a> {
    pub fn new(reference: &'a Reference, limits: Limits) -> Self {
        let member = Member::new(
            Role::Reference,
            &reference.program,
            Limits { time: reference.time, ..limits },
        );
        Self { reference, member, last: None }
    }

    /// The answer to `input`, or `None` if the reference is too slow or too hungry for it.
    pub fn answer(
        &mut self,
        input: &Text,
        asking: Asking,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Vec<u8>>, Trouble> {
        if let Some((_, answer)) = self.last.as_ref().filter(|(last, _)| last == input) {
            return Ok(answer.clone());
        }
        let (Reference { stamina, time, .. }, started) = (self.reference, Instant::now());
        let patience = match (input.facts, asking) {
            (Some(facts), Asking::IfWorthIt { solution }) => stamina.patience(facts, solution),
            _ => Some(*time),
        };
        let Some(patience) = patience else { return Ok(None) };
        self.member.time = patience;
        let answer = self.answer_anew(input, Start::Fast, cancelled);
        self.member.time = *time;
        let answer = answer?;
        match (input.facts, &answer) {
            (Some(facts), Some(_)) => stamina.note_answer(facts, started.elapsed()),
            (Some(facts), None) => stamina.note_time_out(facts, started.elapsed()),
            (None, _) => {}
        }
        if answer.is_some() || patience == *time {
            self.last = Some((input.clone(), answer.clone()));
        }
        Ok(answer)
    }

    pub fn answer_anew(
        &mut self,
        input: &Text,
        start: Start,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Vec<u8>>, Trouble> {
        let question = Question { stdin: input.bytes(), arguments: &[], start, cancelled };
        let outcome =
            self.member.ask(question, |outcome| ended_well(outcome) || is_too_heavy(outcome))?;
        if ended_well(&outcome) {
            return self.take_answer(input).map(Some);
        } else if !is_too_heavy(&outcome) {
            return Err(self.member.fault(mishap(&outcome), input.bytes()));
        }
        self.reference.first_unanswered.get_or_init(|| input.clone());
        let is_hopeless = self.reference.time_outs.fetch_add(1, Relaxed) + 1 >= HOPELESS_TIME_OUTS;
        self.reference.silence().filter(|_| is_hopeless).map_or(Ok(None), |fault| Err(fault.into()))
    }

    /// The output of a run that ended well.
    fn take_answer(&self, input: &Text) -> Result<Vec<u8>, Trouble> {
        let (reference, answer) = (self.reference, self.member.output());

        if !answer.trim_ascii().is_empty() {
            reference.has_printed.store(true, Relaxed);
        } else if !reference.has_printed() && !self.member.stray_files().is_empty() {
            return Err(self.member.fault("printed nothing", input.bytes()));
        } else {
            reference.empty_answers.fetch_add(1, Relaxed);
            reference.first_left_empty.get_or_init(|| input.clone());
        }
        Ok(answer.to_vec())
    }
}

/// Endless recursion also fills the memory, but ends in a crash.
fn is_too_heavy(outcome: &Outcome) -> bool {
    outcome.crash().is_none() && outcome.fault().is_some_and(|fault| fault.verdict().is_measured())
}
