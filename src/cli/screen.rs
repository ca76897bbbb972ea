//! Showing a workflow's events on the terminal.

use std::cell::RefCell;

use super::console::{self, Stream};
use super::progress::ProgressLine;
use crate::process::os::stop_on_signals;
use crate::report::failure::{self, Detail};
use crate::report::mutants;
use crate::workflow::{Caller, Event};

pub struct Screen {
    /// Where text for a person goes.
    stream: Stream,
    detail: Detail,
    progress: RefCell<Option<ProgressLine>>,
}

impl Screen {
    pub fn new(stream: Stream, detail: Detail) -> Self {
        Self { stream, detail, progress: RefCell::new(None) }
    }

    /// For a command whose standard output is taken if it prints `json`.
    pub fn brief(json: bool) -> Self {
        Self::new(Stream::of_text(json), Detail::Brief)
    }

    /// Runs `workflow`, which Ctrl-C asks to stop from now on.
    pub fn show<T>(
        &self,
        workflow: impl FnOnce(Caller<'_>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        workflow(Caller { stop: &stop_on_signals()?, on_event: &|event| self.on(event) })
    }

    fn on(&self, event: Event<'_>) {
        match event {
            Event::Preparing(what) => console::note(format!("preparing {what}")),
            Event::Warning(warning) => console::note(format!("warning: {warning}")),
            Event::Testing { subject, seed } => {
                console::note(format!("testing {subject} with seed {seed}"))
            }
            Event::Sweeping(scope) => console::note(scope),
            Event::Started { name, time, cases } => {
                drop(self.progress.replace(Some(ProgressLine::new(name.to_owned(), time, cases))))
            }
            Event::Progress(event) => {
                if let Some(progress) = &mut *self.progress.borrow_mut() {
                    progress.show(event);
                }
            }
            Event::Ended => drop(self.progress.take()),
            Event::Failed(record, evidence) => {
                self.say(&format!("\n{}", failure::exhibit(record, evidence, self.detail)))
            }
            Event::Explained { record, told } => self.say(&failure::background(record, told)),
            Event::Taking(what) => console::note(format!("taking {what}")),
            Event::Tested(test) => self.say(&failure::test_line(test)),
            Event::Unjudged { test, output } => {
                self.say(&format!("\n{}", failure::unjudged_output(test, output)))
            }
            Event::JuryFailed(record, evidence) => {
                self.say(&format!("\n{}", failure::jury_exhibit(record, evidence)))
            }
            Event::Passed { streams, is_interactive } => {
                if self.detail == Detail::Full {
                    self.say(&format!("\n{}", failure::passing_exhibit(streams, is_interactive)));
                }
            }
            Event::Hunting { problem, has_baseline } => {
                self.say(&mutants::heading(problem, has_baseline))
            }
            Event::HuntOver => self.say("\n"),
            Event::Hunted(hunt) => self.say(&hunt.row()),
        }
    }

    /// A full stream must not keep a failure from being saved. The summary goes to the same
    /// stream afterwards, and meets its error again.
    fn say(&self, text: &str) {
        let _ = self.stream.print(text);
    }
}
