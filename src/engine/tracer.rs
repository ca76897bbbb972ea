//! Observing how a program runs on an input, apart from whether it is right.

use std::time::Duration;

use crate::basics::limits::Limits;
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::problem::Cancelled;
use crate::process::{Program, Run, Runner, Runtime, Start, Trace};

/// More would measure larger inputs, and waste more on one that is about to be run in full anyway.
const PATIENCE: Duration = Duration::from_millis(300);

pub enum Sighting {
    Ended(Workload),
    TooSlow,
    Crashed,
}

/// What one run cost.
pub struct Workload {
    /// `None` without a traced build.
    pub trace: Option<Trace>,
    /// Beyond that of the quickest run, and roughly as a judge's build would take it.
    pub cpu: Duration,
}

/// One thread's use of a program's traced build, or until there is one, of the program's clock.
pub struct Tracer<'a> {
    program: &'a Program,
    limits: Limits,
    runner: Runner<'a>,
    is_traced: bool,
    quickest: Duration,
}

impl<'a> Tracer<'a> {
    pub fn new(program: &'a Program, limits: Limits) -> Self {
        let runner = Runner::new(program, limits);
        Self { program, limits, runner, is_traced: false, quickest: Duration::MAX }
    }

    /// Takes up the traced build if that is ready, or with a `stop`, once it is.
    pub fn prepare(&mut self, stop: Option<&Stop>) {
        if self.is_traced {
            return;
        }
        let program = self.program;
        if let Some(traced) =
            stop.map_or_else(|| program.traced_if_ready(), |stop| program.traced(stop))
        {
            *self = Self { program, is_traced: true, ..Self::new(traced, self.limits) };
        }
    }

    pub fn is_traced(&self) -> bool {
        self.is_traced
    }

    pub fn time_limit(&self) -> Duration {
        self.limits.time
    }

    /// About how long a judge's build takes for each visit that a trace counts.
    pub fn seconds_per_visit(&self) -> f64 {
        match self.program.runtime {
            Runtime::Python => 1e-7,
            Runtime::PyPy => 1e-8,
            _ => 1e-9,
        }
    }

    pub fn run_ahead(&mut self, texts: &[&[u8]]) {
        self.runner.run_ahead(texts);
    }

    /// In a run that must repeat, the clock stops only what is far too slow.
    pub fn observe(
        &mut self,
        text: &[u8],
        is_timed: bool,
        cancelled: Cancelled<'_>,
    ) -> Result<Sighting, Trouble> {
        /// How many times slower the counters make a program, and its weaker optimisation.
        const SLOWDOWN: u32 = 2;
        let patience = if is_timed { PATIENCE } else { SLOWDOWN * self.limits.time };
        let run = Run { start: Start::Fast, cutoff: Some(patience), ..Run::plain(text, cancelled) };
        let outcome = self.runner.run(run)?;
        match outcome.fault() {
            Some(fault) if fault.verdict().is_measured() => return Ok(Sighting::TooSlow),
            Some(_) => return Ok(Sighting::Crashed),
            None => {}
        }
        self.quickest = self.quickest.min(outcome.usage.cpu);
        let cpu = outcome.usage.cpu - self.quickest;
        Ok(Sighting::Ended(if self.is_traced {
            Workload { trace: Trace::at_end_of(self.runner.output()), cpu: cpu / SLOWDOWN }
        } else {
            Workload { trace: None, cpu }
        }))
    }
}
