//! The interactor, which talks to the solution and judges what it says.

use std::time::Duration;

use super::files::JuryFiles;
use super::runner::{JuryRunner, mishap};
use crate::basics::conventions::Protocol;
use crate::basics::limits::Limits;
use crate::basics::trouble::{Role, Trouble};
use crate::basics::verdict::{Rejection, Verdict};
use crate::problem::Cancelled;
use crate::process::{Dialogue, Outcome, Program, Runner, Speaker, converse};

pub struct Interactor {
    pub program: Program,
    pub protocol: Protocol,
}

/// One thread's use of the interactor.
pub struct InteractorRunner<'a> {
    protocol: Protocol,
    runner: JuryRunner<'a>,
    files: JuryFiles,
}

/// What an interactor is given.
#[derive(Clone, Copy)]
pub struct InteractorInput<'a> {
    pub input: &'a [u8],
    pub answer: &'a [u8],
    pub arguments: &'a [String],
}

/// What has come of a dialogue.
pub struct Conversation {
    pub outcome: Outcome,
    pub rejection: Option<Rejection>,
    pub transcript: Vec<u8>,
    /// What a testlib interactor wrote for the checker.
    pub protocol_file: Vec<u8>,
}

impl<'a> InteractorRunner<'a> {
    pub fn new(interactor: &'a Interactor, limits: Limits) -> Self {
        let runner = JuryRunner::new(Role::Interactor, &interactor.program, limits);
        Self { protocol: interactor.protocol, runner, files: JuryFiles::default() }
    }

    /// The side that failed first is blamed: a solution may well crash once it has been refused,
    /// and an interactor once its solution has crashed.
    pub fn talk(
        &mut self,
        solution: &mut Runner<'_>,
        given: InteractorInput<'_>,
        cutoff: Option<Duration>,
        cancelled: Cancelled<'_>,
    ) -> Result<Conversation, Trouble> {
        let arguments =
            self.files.lay_out(self.protocol, [given.input, b"", given.answer], given.arguments)?;
        let partner = Speaker {
            cutoff: Some(self.runner.time),
            runner: &mut self.runner.process,
            arguments: &arguments,
        };
        let is_final = |outcome: &Outcome| !matches!(outcome.exit_code(), Some(0 | 42));
        let dialogue = converse(
            Speaker { runner: solution, arguments: &[], cutoff },
            partner,
            is_final,
            cancelled,
        )?;
        let Dialogue {
            solution: outcome,
            partner,
            transcript,
            partner_ended_first,
            is_stuck,
            is_overlong,
            is_clogged,
        } = dialogue;
        let own_fault = outcome.fault().or_else(|| outcome.thread_crash());
        let waiting =
            |message: &str| Some(Rejection::new(Verdict::TimeLimit, "waiting", message.to_owned()));
        let rejection = match self.protocol.verdict(&partner) {
            Some(Some(verdict)) if partner_ended_first || own_fault.is_none() => {
                Some(self.protocol.rejection(verdict, Role::Interactor, &self.runner, &self.files))
            }
            _ if own_fault.is_some() && !(partner_ended_first && is_final(&partner)) => own_fault,
            _ if is_overlong && is_stuck => waiting("the dialogue has not ended after two minutes"),
            Some(None) if is_stuck => waiting("it still waits after the interactor has ended"),
            Some(None) => None,
            _ if is_stuck && is_clogged => waiting(
                "it does not read the replies, so the pipe is full and the interactor cannot go on",
            ),
            _ if is_stuck && outcome.exit_code().is_none() => waiting(
                "the solution and the interactor wait for each other; flush the output after each line, \
                 with `endl`, `fflush(stdout)` or `print(…, flush=True)`",
            ),
            _ if is_stuck => {
                return Err(self
                    .runner
                    .fault("still waits after the solution has ended", given.input));
            }
            _ => return Err(self.runner.fault(mishap(&partner), given.input)),
        };
        Ok(Conversation { outcome, rejection, transcript, protocol_file: self.files.output() })
    }
}
