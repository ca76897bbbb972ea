//! Running an input that a user brought.

use anyhow::Context;

use super::Session;
use crate::basics::source::Source;
use crate::basics::text::untidiness;
use crate::cli::publish::Results;
use crate::engine::confirm::explain;
use crate::engine::{Ending, Subject};
use crate::problem::{Problem, Stored};

pub struct UserFile<P: Problem> {
    pub name: String,
    /// As it is in the file.
    pub text: Vec<u8>,
    pub input: P::Input,
}

impl<P: Problem> UserFile<P> {
    pub fn read(problem: &P, file: &Source, text: Vec<u8>) -> anyhow::Result<Self> {
        let input = problem.read(&mut &text[..]).with_context(|| file.to_string())?;
        Ok(Self { name: file.to_string(), text, input })
    }
}

impl Session {
    /// Runs the subject on a user's file. The verdict is that of the clean input.
    pub fn run_file<P: Problem>(
        &self,
        problem: &P,
        subject: &Subject<'_, P::Input>,
        file: UserFile<P>,
        results: &mut Results,
    ) -> anyhow::Result<()> {
        let UserFile { name, text, input } = file;
        let result = self.run_stored(
            problem,
            subject,
            &[Stored::input(problem, name.clone(), input.clone())],
        )?;
        let clean = problem.print(&input);
        if matches!(result.ending, Ending::NoFailure)
            && text != clean
            && let Some(fault) =
                explain::fault_on_spelling(problem, subject, &input, &text, &self.stop)
        {
            results.report.warnings.push(format!(
                "it passes the input as a judge would write it, but on the bytes of {name} itself, which has {}, it gets {}: {}",
                untidiness(&text, &clean),
                fault.verdict(),
                fault.rejection
            ));
        }
        self.record(problem, result, 0, results);
        Ok(())
    }
}
