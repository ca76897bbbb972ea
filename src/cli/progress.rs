//! Showing a run's events: a bar on a terminal, and now and then a plain line elsewhere.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::console;
use crate::basics::text::{counted, printable};
use crate::engine::Progress;
use crate::report::failure::case_in_words;

const BAR_STEPS: u64 = 1000;
const FIRST_LINE_AFTER: Duration = Duration::from_secs(2);

pub struct ProgressLine {
    bar: ProgressBar,
    name: String,
    time: Option<Duration>,
    cases: Option<u64>,
    started: Instant,
    /// When the next plain line is due. They thin out, so a long run's log stays short.
    next_line: Duration,
}

impl ProgressLine {
    /// The run is complete when it has used up its `time` or its `cases`.
    pub fn new(name: String, time: Option<Duration>, cases: Option<u64>) -> Self {
        let style = ProgressStyle::with_template("{prefix} {bar:24} {elapsed:>3}  {wide_msg}");
        let bar = ProgressBar::new(BAR_STEPS)
            .with_style(style.expect("the template is valid"))
            .with_prefix(printable(&name));
        Self { bar, name, time, cases, started: Instant::now(), next_line: FIRST_LINE_AFTER }
    }

    pub fn show(&mut self, event: Progress<'_>) {
        match event {
            Progress::Judged(judged) => {
                let of_time = self.time.map(|time| self.started.elapsed().div_duration_f64(time));
                let of_cases = self.cases.map(|cases| judged as f64 / cases as f64);
                let done = of_time.into_iter().chain(of_cases).fold(0.0, f64::max);
                self.bar.set_position((done * BAR_STEPS as f64) as u64);
                self.status(counted(judged as usize, "case"));
            }
            Progress::Suspect { verdict, case } => {
                let line = format!(
                    "{}: {verdict} on {}; running it again",
                    self.name,
                    case_in_words(case)
                );
                self.bar.suspend(|| console::note(line));
            }
            Progress::Shrinking { extent, pass } => {
                self.status(format!("shrinking by {pass} (best so far: {extent})"))
            }
        }
    }

    /// Says what the run is busy with.
    fn status(&mut self, status: String) {
        let elapsed = self.started.elapsed();
        if !self.bar.is_hidden() {
            self.bar.set_message(printable(status));
        } else if elapsed >= self.next_line {
            console::note(format!("{}: {} s, {status}", self.name, elapsed.as_secs()));
            self.next_line = elapsed + FIRST_LINE_AFTER.max(elapsed / 4);
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
