//! What the engine tells a jury about the case at hand.

use std::fmt;
use std::time::Duration;

/// Says whether the work at hand no longer matters.
pub type Cancelled<'a> = &'a dyn Fn() -> bool;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// What made the input, for a complaint about it.
    pub recipe: Option<&'a dyn fmt::Display>,
    pub patience: Patience,
    /// Whether the case is one of so many that it need be validated only if it fails.
    pub is_survey: bool,
    pub cancelled: Cancelled<'a>,
}

/// How long a jury should wait for a slow reference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// The case is one of many, and may go unanswered. The solution took this long on it.
    Brief { solution: Duration },
    /// A verdict hangs on the answer.
    Full,
}

impl Patience {
    /// For an input on which the solution was not timed.
    pub const BRIEF: Self = Self::Brief { solution: Duration::ZERO };
}

impl<'a> Context<'a> {
    /// For the first run on an input.
    pub fn first_run<R: fmt::Display>(recipe: Option<&'a R>, cancelled: Cancelled<'a>) -> Self {
        Self {
            recipe: recipe.map(|recipe| recipe as _),
            patience: Patience::BRIEF,
            is_survey: false,
            cancelled,
        }
    }

    /// For a test, or an input that has failed before.
    pub fn decisive(cancelled: Cancelled<'a>) -> Self {
        Self { recipe: None, patience: Patience::Full, is_survey: false, cancelled }
    }

    /// The same, once the `solution` has taken this long.
    pub fn after(self, solution: Duration) -> Self {
        match self.patience {
            Patience::Brief { .. } => Self { patience: Patience::Brief { solution }, ..self },
            Patience::Full => self,
        }
    }
}
