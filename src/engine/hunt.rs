//! Hunting a planted bug with the corpus switched off, since the corpus holds the answers.

use std::time::Duration;

use super::EngineError;
use super::judge::Subject;
use super::schedule::{self, Pace, Plan};
use super::stress::{Findings, Stress};
use crate::basics::stop::Stop;
use crate::problem::{Mutant, Problem};

/// Where a hunt's cases come from.
#[derive(Clone, Copy)]
pub enum Generator {
    /// The schedule of a stress run.
    Adversarial,
    /// The baseline. What it catches is not shrunk.
    Uniform,
}

pub struct Hunt<'a> {
    pub plan: Plan,
    pub time: Option<Duration>,
    pub jobs: usize,
    pub stop: &'a Stop,
}

impl Hunt<'_> {
    pub fn run<P: Problem>(
        &self,
        problem: &P,
        mutant: &Mutant<P::Cell>,
        generator: Generator,
    ) -> Result<Findings<P::Cell>, EngineError> {
        let Self { plan, time, jobs, stop } = *self;
        let subject = Subject::Mutant(mutant);
        let stress = |shrink_time| Stress { problem, subject, jobs, time, shrink_time, stop };
        match generator {
            Generator::Adversarial => stress(Duration::MAX)
                .run(|| schedule::adversarial(problem, plan, Pace::of(&subject), &[]), &mut |_| {}),
            Generator::Uniform => {
                stress(Duration::ZERO).run(|| schedule::uniform(problem, plan), &mut |_| {})
            }
        }
    }
}
