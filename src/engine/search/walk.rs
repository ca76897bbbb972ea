//! One thread's share of a search: judging the cases of a unit, and keeping what they show.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Suspect;
use super::breed::breed;
use super::climb::{Foothold, Summits};
use super::feature::features;
use super::grow::{Champion, grow};
use super::scheduler::{Briefing, Clock, Unit, Work};
use super::seeds::{MAX_SEED_WEIGHT, Seed, SeedPool};
use super::tally::{Measure, Tally};
use crate::basics::choices::Choices;
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::engine::Failure;
use crate::engine::case::{Case, Mutator};
use crate::engine::checked::Checks;
use crate::engine::tester::{Manner, Tester};
use crate::engine::tracer::{Sighting, Workload};
use crate::problem::{Accepted, Context, Extent, Observation, Problem};
use crate::process::Trace;

/// Undefined behaviour can differ between two builds, so one case in this many is a plain
/// process: at first, and after `EARLY_CASES`. More often would cost the fast path its speed; a
/// prime meets every kind of case.
const PLAIN_EVERY: [u64; 2] = [127, 1021];
const EARLY_CASES: u64 = 4000;

/// A warm JVM shows nothing of a run's memory and hides much of its time, so a heavier input
/// than this, which could come near a limit, is a plain process.
const WARM_JVM_WEIGHT: usize = 32 << 10;

/// Inputs are made ahead, to be handed over together, until they are this many or this heavy.
const BATCH: usize = 32;
const BATCH_WEIGHT: usize = 32 << 10;

/// What the workers of one search share.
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
    /// The size that breeding and growing may reach.
    pub max_size: usize,
    pub keeps_seeds: bool,
}

pub struct Done<'a, P: Problem> {
    pub unit: Unit<'a, P>,
    pub findings: Findings<'a, P>,
}

/// The result of a unit, or of as much of it as was run.
pub struct Findings<'a, P: Problem> {
    pub tally: Tally,
    pub observations: Vec<Observation>,
    /// Zero unless the run is timed.
    pub took: Duration,
    pub summits: Summits<'a, P>,
    pub seeds: SeedPool<P::Input>,
    pub champion: Option<Champion<P::Recipe>>,
    /// The input of the tally's slowest case.
    pub slowest: Option<Arc<P::Input>>,
    pub(super) ending: Option<Result<Suspect<P>, Trouble>>,
}

/// It breaks once a case has failed, or the rest no longer matter.
pub type Flow<T = ()> = Result<ControlFlow<(), T>, Trouble>;

pub fn run<'a, P: Problem>(
    tester: &mut Tester<'a, P>,
    unit: Unit<'a, P>,
    briefing: Briefing<'a, P>,
    signals: &Signals<'_>,
) -> Done<'a, P> {
    let findings = Findings {
        tally: Tally::default(),
        observations: Vec::with_capacity(unit.work.len()),
        took: Duration::ZERO,
        summits: Summits::new(),
        seeds: SeedPool::new(),
        champion: None,
        slowest: None,
        ending: None,
    };
    let is_guided = matches!(unit.work, Work::Breed { .. } | Work::Grow { .. });
    if is_guided && let Some(tracer) = &mut tester.tracer {
        // A run that must repeat cannot let the compiler's speed decide.
        tracer.prepare(signals.clock.is_none().then_some(signals.stop));
    }
    let traces = matches!(unit.work, Work::Breed { .. })
        && tester.tracer.as_ref().is_some_and(|it| it.is_traced());
    let started = signals.clock.map(|clock| clock());
    let mut walk = Walk {
        tester,
        signals,
        number: unit.first,
        traces,
        time: Duration::MAX,
        started,
        lap: started,
        findings,
    };
    let result = match (&unit.work, briefing) {
        (Work::Cases(cases), _) => walk.judge_all(cases),
        (&Work::Climb { steps, seed, .. }, Briefing::Start(start)) => {
            walk.climb(start, steps, seed)
        }
        (&Work::Breed { steps, seed }, Briefing::Parents(parents)) => {
            breed(&mut walk, &parents, steps, &mut Choices::seeded(seed, 0))
        }
        (&Work::Grow { seed }, Briefing::Growth(order)) => {
            grow(&mut walk, &order, &mut Choices::seeded(seed, 0))
        }
        _ => Err(Trouble::Internal("a unit has another's briefing".to_owned())),
    };
    match result {
        // A climb whose start is unfit is left out.
        Ok(_) | Err(Trouble::Cancelled | Trouble::Unfit) => {}
        Err(trouble) => walk.findings.ending = Some(Err(trouble)),
    }
    if walk.findings.ending.is_some() {
        signals.first_failure.fetch_min(walk.number, Relaxed);
    }
    walk.findings.took = walk.elapsed().unwrap_or_default();
    Done { unit, findings: walk.findings }
}

/// A unit while it is being run.
pub struct Walk<'w, 'a, P: Problem> {
    pub tester: &'w mut Tester<'a, P>,
    pub signals: &'w Signals<'w>,
    pub findings: Findings<'a, P>,
    /// The number of the case at hand.
    number: u64,
    /// Whether each case that passes is run on the traced build too.
    traces: bool,
    /// How long a timed unit may go on.
    pub time: Duration,
    /// When the unit began, and when its last case ended.
    started: Option<Instant>,
    lap: Option<Instant>,
}

impl Signals<'_> {
    fn cancels(&self, number: u64) -> bool {
        self.first_failure.load(Relaxed) < number || self.stop.is_requested()
    }
}

impl<'a, P: Problem> Walk<'_, 'a, P> {
    /// `None` unless the run is timed.
    pub fn elapsed(&self) -> Option<Duration> {
        Some(self.signals.clock?() - self.started?)
    }

    pub fn is_over(&self) -> bool {
        self.signals.cancels(self.number)
            || self.signals.closing.load(Relaxed)
            || (self.time < Duration::MAX && self.elapsed() > Some(self.time))
    }

    pub fn judge_all(&mut self, mut cases: &[Case<'a, P>]) -> Flow {
        while !cases.is_empty() {
            if self.is_over() {
                return Ok(ControlFlow::Break(()));
            }
            for (input, case) in self.make_batch(cases).into_iter().zip(cases) {
                cases = &cases[1..];
                let ControlFlow::Continue(height) = self.judge(case, input)? else {
                    return Ok(ControlFlow::Break(()));
                };
                if let Some(height) = height {
                    self.findings.summits.offer(case, height);
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// What the program does on `text`. It is no case, since nothing is judged.
    pub fn trace(&mut self, text: &[u8]) -> Result<Sighting, Trouble> {
        let Self { number, signals, .. } = *self;
        let tracer = self.tester.tracer.as_mut().ok_or(Trouble::Cancelled)?;
        let sighting =
            tracer.observe(text, signals.clock.is_some(), &|| signals.cancels(number))?;
        if let Sighting::Ended(Workload { trace: Some(trace), .. }) = &sighting {
            self.findings.tally.record_trace(trace);
        }
        Ok(sighting)
    }

    /// The inputs of the first few `cases`.
    fn make_batch(&mut self, cases: &[Case<'a, P>]) -> Vec<Result<Arc<P::Input>, Trouble>> {
        let Self { number, signals, .. } = *self;
        let most = if self.tester.takes_batches() && signals.checks.is_none() { BATCH } else { 1 };
        let mut made = Vec::new();
        let mut weight = 0;
        for case in cases.iter().take(most) {
            let input = self.tester.make(case, &|| signals.cancels(number));
            weight += input
                .as_ref()
                .map_or(BATCH_WEIGHT, |input| self.tester.problem.extent(input).weight());
            made.push(input);
            if weight >= BATCH_WEIGHT {
                break;
            }
        }
        if made.len() > 1 {
            let inputs = made.iter().flatten().map(|input| &**input);
            let is_light =
                |input: &&P::Input| self.tester.problem.extent(input).weight() < BATCH_WEIGHT;
            let light: Vec<_> = inputs.filter(is_light).collect();
            self.tester.run_ahead(&light, self.traces);
        }
        made
    }

    /// Takes every step that leads no lower.
    fn climb(&mut self, start: Foothold<'a, P>, steps: usize, seed: u64) -> Flow {
        tracing::debug!(from = start.case.name().label, height = start.height, steps, "climbing");
        let mut choices = Choices::seeded(seed, 0);
        let lineage = start.case.lineage();
        let case = |input| Case::Mutated { input, lineage, by: Mutator::Climb };
        let mut best = self.tester.make(&start.case, &|| false)?;
        let mut height = start.height;
        for _ in 0..steps {
            let input = Arc::new(self.tester.problem.mutate(&best, usize::MAX, &mut choices));
            match self.judge(&case(Arc::clone(&input)), Ok(Arc::clone(&input)))? {
                ControlFlow::Continue(Some(reached)) if reached >= height => {
                    (best, height) = (input, reached)
                }
                ControlFlow::Continue(_) => {}
                ControlFlow::Break(()) => break,
            }
        }
        self.findings.summits.offer(&case(best), height);
        Ok(ControlFlow::Continue(()))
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

    fn manner(&self, case: &Case<'a, P>, extent: Extent) -> Manner {
        let is_plain = matches!(case, Case::Stored(_))
            || self.number.is_multiple_of(PLAIN_EVERY[usize::from(self.number > EARLY_CASES)])
            || (extent.weight() > WARM_JVM_WEIGHT && self.tester.subject.shares_a_process());
        match self.signals.checks {
            Some(checks) => Manner::Checked(checks),
            None if is_plain => Manner::Plain,
            None => Manner::Fast,
        }
    }

    /// Goes on with the height of the case, if it has one.
    fn judge(
        &mut self,
        case: &Case<'a, P>,
        input: Result<Arc<P::Input>, Trouble>,
    ) -> Flow<Option<usize>> {
        if self.is_over() {
            return Ok(ControlFlow::Break(()));
        }
        let Self { number, signals, .. } = *self;
        let cancelled = || signals.cancels(number);
        let problem = self.tester.problem;
        let context = Context {
            // Which cases are asked about may then go by the clock.
            is_survey: signals.clock.is_some() && !matches!(case, Case::Stored(_)),
            ..Context::first_run(case.recipe(), &cancelled)
        };
        let input = match input.and_then(|input| self.tester.jury.admit(input, context)) {
            Err(Trouble::Unfit) => return Ok(self.refuse()),
            input => input?,
        };
        let extent = problem.extent(&input);
        let manner = self.manner(case, extent);
        let judgement = match self.tester.judge_in(context, &input, manner) {
            Err(Trouble::Unfit) => return Ok(self.refuse()),
            judgement => judgement?,
        };
        self.observe(Some(extent), judgement.as_ref().ok().copied());
        tracing::trace!(number, case = case.name().label, ?manner, passed = judgement.is_ok());
        let spec = problem.spec();
        let usage = judgement.as_ref().map_or_else(|fault| fault.usage, |accepted| accepted.usage);
        // Describing an input means reading it again, so only a new record is described.
        let microseconds = usage.unwrap_or_default().cpu.as_micros() as u64;
        let is_slowest = signals.slowest.fetch_max(microseconds, Relaxed) <= microseconds;
        let measure = Measure {
            size: problem.size(&input),
            max_size: spec.max_size,
            words: is_slowest.then(|| problem.describe(&input)).flatten(),
            bounds: problem.bounds_reached(&input),
        };
        if usage.is_some() && self.findings.tally.slowest_microseconds() < Some(microseconds) {
            self.findings.slowest = Some(Arc::clone(&input));
        }
        self.findings.tally.record(case, measure, &judgement);
        match judgement {
            Ok(accepted) => {
                if signals.keeps_seeds && extent.weight() <= MAX_SEED_WEIGHT {
                    self.offer_as_seed(case, input, accepted)?;
                }
                self.number += 1;
                Ok(ControlFlow::Continue(spec.steps.map(|_| accepted.steps.unwrap_or(0))))
            }
            Err(fault) => {
                let failure = Failure::on(case, input, fault);
                self.findings.ending = Some(Ok(Suspect { number, failure }));
                Ok(ControlFlow::Break(()))
            }
        }
    }

    fn offer_as_seed(
        &mut self,
        case: &Case<'a, P>,
        input: Arc<P::Input>,
        accepted: Accepted,
    ) -> Result<(), Trouble> {
        let problem = self.tester.problem;
        let mut trace = Trace::default();
        if self.traces
            && let Sighting::Ended(workload) = self.trace(&problem.print(&input))?
        {
            trace = workload.trace.unwrap_or_default();
        }
        let seed = Seed {
            lineage: case.lineage(),
            size: problem.size(&input),
            weight: problem.extent(&input).weight(),
            near_misses: trace.near_misses.clone(),
            input,
        };
        self.findings.seeds.offer(seed, features(accepted.answer, &trace));
        Ok(())
    }
}
