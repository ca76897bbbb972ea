//! One thread's share of a search: judging the cases of a unit, or taking the steps of a climb.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::Suspect;
use super::climb::{Foothold, Summits};
use super::scheduler::{Clock, Unit, Work};
use super::tally::{Measure, Tally};
use crate::basics::choices::Choices;
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::engine::Failure;
use crate::engine::case::Case;
use crate::engine::checked::Checks;
use crate::engine::tester::{Manner, Tester};
use crate::problem::{Accepted, Context, Extent, Observation, Problem};

/// Undefined behaviour can differ between two builds, so one case in this many is a plain
/// process. More often would cost the fast path its speed; a prime meets every kind of case.
const PLAIN_EVERY: u64 = 127;

/// A warm JVM shows nothing of a run's memory and hides much of its time, so a heavier input
/// than this, which could come near a limit, is a plain process.
const WARM_JVM_WEIGHT: usize = 32 << 10;

/// What tells workers to cut their work short.
pub struct Signals<'a> {
    /// The lowest number of a case that has failed. Later cases no longer matter.
    pub first_failure: AtomicU64,
    /// The most microseconds that a case has taken.
    pub slowest: AtomicU64,
    /// Set when no more cases may start.
    pub closing: AtomicBool,
    pub stop: &'a Stop,
    /// `None` if nothing may depend on how long a case takes.
    pub clock: Option<Clock<'a>>,
    /// Set if the cases are for the checked build.
    pub checks: Option<Checks>,
}

pub struct Done<'a, P: Problem> {
    pub unit: Unit<'a, P>,
    pub findings: Findings<'a, P>,
}

/// The result of a unit, or of as much of it as was run.
pub struct Findings<'a, P: Problem> {
    pub tally: Tally,
    pub observations: Vec<Observation>,
    pub summits: Summits<'a, P>,
    pub(super) ending: Option<Result<Suspect<P>, Trouble>>,
}

/// Runs `unit`. If it is a climb, it begins at `start`.
pub fn run<'a, P: Problem>(
    tester: &mut Tester<'a, P>,
    unit: Unit<'a, P>,
    start: Option<Foothold<'a, P>>,
    signals: &Signals<'_>,
) -> Done<'a, P> {
    let findings = Findings {
        tally: Tally::default(),
        observations: Vec::with_capacity(unit.work.len()),
        summits: Summits::new(),
        ending: None,
    };
    let lap = signals.clock.map(|clock| clock());
    let mut walk = Walk { tester, signals, number: unit.first, lap, findings };
    let result = match &unit.work {
        Work::Cases(cases) => walk.judge_all(cases),
        Work::Climb { steps: 0, .. } => Ok(()),
        Work::Climb { steps, seed, fallback } => {
            let fallback = Foothold { case: Case::Scheduled(fallback.clone()), height: 0 };
            walk.climb(start.unwrap_or(fallback), *steps, *seed)
        }
    };
    match result {
        // A climb whose start is unfit is left out.
        Ok(()) | Err(Trouble::Cancelled | Trouble::Unfit) => {}
        Err(trouble) => walk.findings.ending = Some(Err(trouble)),
    }
    if walk.findings.ending.is_some() {
        signals.first_failure.fetch_min(walk.number, Relaxed);
    }
    Done { unit, findings: walk.findings }
}

/// A unit while it is being run.
struct Walk<'w, 'a, P: Problem> {
    tester: &'w mut Tester<'a, P>,
    signals: &'w Signals<'w>,
    /// The number of the case at hand.
    number: u64,
    /// When the last case ended.
    lap: Option<Instant>,
    findings: Findings<'a, P>,
}

impl<'a, P: Problem> Walk<'_, 'a, P> {
    fn judge_all(&mut self, cases: &[Case<'a, P>]) -> Result<(), Trouble> {
        for case in cases {
            let ControlFlow::Continue(height) = self.judge(case)? else { break };
            if let Some(height) = height {
                self.findings.summits.offer(case, height);
            }
        }
        Ok(())
    }

    /// Takes every step that leads no lower.
    fn climb(&mut self, start: Foothold<'a, P>, steps: usize, seed: u64) -> Result<(), Trouble> {
        tracing::debug!(from = start.case.name().label, height = start.height, steps, "climbing");
        let mut choices = Choices::seeded(seed, 0);
        let lineage = start.case.lineage();
        let mut best =
            self.tester.make(&start.case, Context::first_run(start.case.recipe(), &|| false))?;
        let mut height = start.height;
        for _ in 0..steps {
            let input = Arc::new(self.tester.problem.mutate(&best, &mut choices));
            match self.judge(&Case::Climbed { input: Arc::clone(&input), lineage })? {
                ControlFlow::Continue(Some(reached)) if reached >= height => {
                    (best, height) = (input, reached)
                }
                ControlFlow::Continue(_) => {}
                ControlFlow::Break(()) => break,
            }
        }
        self.findings.summits.offer(&Case::Climbed { input: best, lineage }, height);
        Ok(())
    }

    fn observe(&mut self, extent: Option<Extent>, accepted: Option<Accepted>) {
        let now = self.signals.clock.map(|clock| clock());
        let took = now.zip(self.lap).map(|(now, lap)| now - lap);
        self.lap = now;
        self.findings.observations.push(Observation { extent, accepted, took });
    }

    /// Counts an input that is invalid.
    fn refuse(&mut self) -> ControlFlow<(), Option<usize>> {
        self.findings.tally.refused += 1;
        self.observe(None, None);
        self.number += 1;
        ControlFlow::Continue(None)
    }

    /// Goes on with the height of the case if it was run, unless it fails or no longer matters.
    fn judge(&mut self, case: &Case<'a, P>) -> Result<ControlFlow<(), Option<usize>>, Trouble> {
        let Self { number, signals, .. } = *self;
        let cancelled =
            || signals.first_failure.load(Relaxed) < number || signals.stop.is_requested();
        if cancelled() || signals.closing.load(Relaxed) {
            return Ok(ControlFlow::Break(()));
        }
        let problem = self.tester.problem;
        let context = Context {
            // Which cases are asked about may then go by the clock.
            is_survey: signals.clock.is_some() && !matches!(case, Case::Stored(_)),
            ..Context::first_run(case.recipe(), &cancelled)
        };
        let input = match self.tester.make(case, context) {
            Err(Trouble::Unfit) => return Ok(self.refuse()),
            input => input?,
        };
        let extent = problem.extent(&input);
        let is_plain = matches!(case, Case::Stored(_))
            || number.is_multiple_of(PLAIN_EVERY)
            || (extent.weight() > WARM_JVM_WEIGHT && self.tester.subject.shares_a_process());
        let manner = match signals.checks {
            Some(checks) => Manner::Checked(checks),
            None if is_plain => Manner::Plain,
            None => Manner::Fast,
        };
        let judgement = match self.tester.judge_in(context, &input, manner) {
            Err(Trouble::Unfit) => return Ok(self.refuse()),
            judgement => judgement?,
        };
        self.observe(Some(extent), judgement.as_ref().ok().copied());
        tracing::trace!(number, case = case.name().label, ?manner, passed = judgement.is_ok());
        let spec = problem.spec();
        let usage = judgement.as_ref().map_or_else(|fault| fault.usage, |accepted| accepted.usage);
        let cpu = usage.unwrap_or_default().cpu;
        // Describing an input means reading it again, so only a new record is described.
        let microseconds = cpu.as_micros() as u64;
        let is_slowest = signals.slowest.fetch_max(microseconds, Relaxed) <= microseconds;
        let words = is_slowest.then(|| problem.describe(&input)).flatten();
        let measure = Measure {
            size: problem.size(&input),
            max_size: spec.max_size,
            words,
            bounds: problem.bounds_reached(&input),
        };
        self.findings.tally.record(case, measure, &judgement);
        Ok(match judgement {
            Ok(accepted) => {
                self.number += 1;
                let height = match (spec.steps, signals.clock) {
                    (Some(_), _) => accepted.steps.unwrap_or(0),
                    (None, Some(_)) => cpu.as_millis() as usize,
                    (None, None) => extent.weight(),
                };
                ControlFlow::Continue(Some(height))
            }
            Err(fault) => {
                self.findings.ending =
                    Some(Ok(Suspect { number, failure: Failure::on(case, input, fault) }));
                ControlFlow::Break(())
            }
        })
    }
}
