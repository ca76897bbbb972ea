//! What comes of judging one run.

use super::AnswerSketch;
use crate::basics::compare::{Difference, Mismatch};
use crate::basics::limits::Usage;
use crate::basics::verdict::{Rejection, Verdict};
use crate::process::Finding;

pub type Judgement = Result<Accepted, Box<Fault>>;

/// What is learnt from a run that is not at fault.
#[derive(Clone, Copy, Debug, Default)]
pub struct Accepted {
    pub comparison: Comparison,
    /// The length of the answer, if it is a list of steps. Climbs make it grow.
    pub steps: Option<usize>,
    /// Whether a naive solver, and an exhaustive one, agreed with it.
    pub met_naive: bool,
    pub met_exhaustive: bool,
    /// The true fewest steps, where the exhaustive solver found a solution.
    pub fewest: Option<usize>,
    /// Whether the checked build ran it to its end too.
    pub is_checked: bool,
    pub usage: Option<Usage>,
    pub answer: AnswerSketch,
}

/// Whether an output was really judged. "Cannot judge this case" is neither a pass nor a failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Comparison {
    #[default]
    Made,
    /// There is no reference and no checker, or the run did not end with an output to judge.
    NotAsked,
    /// The input is too large for the reference.
    Unanswered,
}

/// A run that is at fault.
#[derive(Clone, Debug)]
pub struct Fault {
    pub rejection: Rejection,
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Where the output parts from the reference's, if that is the fault.
    pub difference: Option<Difference>,
    /// What it printed for the same tests when they were run apart, if that is the fault.
    pub own_answer: Option<Vec<u8>>,
    /// Set if only the checked build shows it.
    pub hidden: Option<Hidden>,
    /// Whether it is only just over the time or memory limit.
    pub marginal: bool,
    /// Whether it was started on the fast path, and not as a judge would.
    pub on_fast_path: bool,
    /// Whether it shared its process with earlier runs there.
    pub is_rewound: bool,
    pub usage: Option<Usage>,
}

/// What the checked build shows of a run that a judge's build passes.
#[derive(Clone, Debug)]
pub enum Hidden {
    BadAccess(Finding),
    /// The output changes with what unset memory holds.
    UnsetMemory,
    /// This is only ever a warning.
    Overflow(Finding),
}

impl Hidden {
    pub fn finding(&self) -> Option<&Finding> {
        match self {
            Self::BadAccess(finding) | Self::Overflow(finding) => Some(finding),
            Self::UnsetMemory => None,
        }
    }
}

impl Fault {
    pub fn of_hidden(hidden: Hidden, output: &[u8]) -> Box<Self> {
        let rejection = match &hidden {
            Hidden::BadAccess(it) => {
                Rejection::new(Verdict::RuntimeError, "bad-access", it.meaning.clone())
            }
            Hidden::Overflow(it) => {
                Rejection::new(Verdict::RuntimeError, "overflow", it.meaning.clone())
            }
            Hidden::UnsetMemory => Rejection::wrong(
                "unset-memory",
                "what it does depends on a variable or an element that it reads before setting it"
                    .to_owned(),
            ),
        };
        Box::new(Self { hidden: Some(hidden), ..*Self::new(rejection, output) })
    }

    pub fn new(rejection: Rejection, output: impl Into<Vec<u8>>) -> Box<Self> {
        Box::new(Self {
            rejection,
            output: output.into(),
            stderr: Vec::new(),
            difference: None,
            own_answer: None,
            hidden: None,
            marginal: false,
            on_fast_path: false,
            is_rewound: false,
            usage: None,
        })
    }

    pub fn of_mismatch(Mismatch { rejection, difference }: Mismatch, output: &[u8]) -> Box<Self> {
        Box::new(Self { difference, ..*Self::new(rejection, output) })
    }

    pub fn of_panic(message: String) -> Box<Self> {
        Self::new(Rejection::new(Verdict::RuntimeError, "panic", message), "")
    }

    pub fn verdict(&self) -> Verdict {
        self.rejection.verdict()
    }

    /// Whether the jury found it in the output, and the solution did not just differ from itself.
    pub fn is_compared(&self) -> bool {
        self.verdict().is_about_output() && self.own_answer.is_none() && self.hidden.is_none()
    }

    /// Whether `other` breaks the same rule.
    pub fn is_like(&self, other: &Self) -> bool {
        self.rejection.kind == other.rejection.kind
    }
}
