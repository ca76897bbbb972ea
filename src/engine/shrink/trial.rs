//! Trying candidates on all threads, with the result that one thread would get.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::trail::{Milestone, Trail};
use crate::basics::shrinking::{Candidate, Trial};
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::engine::pool::Pool;
use crate::engine::tester::{Manner, Tester};
use crate::problem::{Cancelled, Comparison, Context, Fault, Pace, Problem};

/// Inputs up to this weight are remembered, so that none is run twice. A heavier one costs about
/// as much to remember as to run, and seldom comes again.
const REMEMBERED_WEIGHT: usize = 4096;

/// A pass gives up once it has spent this many runs, and [`Allowance::stall_weight`], since the input
/// last got lighter. More would polish inputs that are too large for anyone to read.
const STALL_RUNS: u64 = 40;

/// The same for probes of a time-out on a large input, and since it got clearly lighter.
const STALL_PROBES: u64 = 12;

/// The most light candidates that a worker takes at once. Handing over one can cost more than
/// running it.
const MAX_CHUNK: usize = 32;

/// How candidates are run.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    Judged(Manner),
    /// As a plain process, and a failure counts only if it comes twice.
    Repeated,
    /// A time-out counts long before the limit: at `floor`, and `per_weight` on top.
    Probed {
        floor: Duration,
        per_weight: Duration,
    },
}

impl Method {
    pub fn manner(self, weight: usize) -> Manner {
        match self {
            Self::Judged(manner) => manner,
            Self::Repeated => Manner::Plain,
            Self::Probed { floor, per_weight } => {
                Manner::Probe(floor + per_weight.mul_f64(weight as f64))
            }
        }
    }
}

pub struct Trials<'p, 'a, P: Problem> {
    pub pool: &'p Pool<'a, Tester<'a, P>>,
    pub problem: &'a P,
    pub method: Method,
    pub origin: Option<P::Recipe>,
    pub trail: Trail<P>,
    pub is_smallest: bool,
    /// Whether a candidate went unjudged, so that nothing can be proved.
    pub has_gap: bool,
    pub budget: Allowance<'a>,
    pub tried: HashSet<Arc<P::Input>>,
}

/// What shrinking may spend, and what it has spent.
pub struct Allowance<'a> {
    pub runs: u64,
    pub max_runs: u64,
    pub pace: Pace,
    pub deadline: Option<Instant>,
    pub stop: &'a Stop,
    /// Why no more candidates can be run, if that is so.
    pub breakdown: Option<Trouble>,
    /// What the pass at work has spent since the input last got lighter.
    pub stall: Stall,
}

#[derive(Clone, Copy, Default)]
pub struct Stall {
    runs: u64,
    weight: usize,
}

impl Allowance<'_> {
    pub fn is_spent(&self) -> bool {
        self.breakdown.is_some()
            || self.runs >= self.max_runs
            || self.stop.is_requested()
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    fn is_over(&self) -> bool {
        self.is_spent()
            || (self.stall.runs >= STALL_RUNS && self.stall.weight >= self.stall_weight())
    }

    /// About what the subject reads in a second. For machine code, that is enough to try every
    /// family of 2000×2000 grids at all the smaller sizes.
    fn stall_weight(&self) -> usize {
        if matches!(self.pace, Pace::Served | Pace::SlowStart) { 10_000_000 } else { 120_000_000 }
    }

    fn charge(&mut self, weight: usize) {
        self.runs += 1;
        self.stall = Stall { runs: self.stall.runs + 1, weight: self.stall.weight + weight };
    }
}

/// A candidate on its way to a worker.
enum Pending<P: Problem> {
    Input(Arc<P::Input>),
    Recipe(P::Recipe),
}

impl<P: Problem> Trials<'_, '_, P> {
    /// Whether only large gains count.
    pub fn is_rough(&self) -> bool {
        matches!(self.method, Method::Probed { .. }) && self.trail.best().weight > REMEMBERED_WEIGHT
    }

    fn weight(&self, entry: &Pending<P>) -> usize {
        match entry {
            Pending::Input(input) => self.problem.extent(input).weight(),
            Pending::Recipe(_) => 0,
        }
    }
}

impl<P: Problem> Trial<P::Input, P::Recipe> for Trials<'_, '_, P> {
    fn best(&self) -> Arc<P::Input> {
        Arc::clone(&self.trail.best().input)
    }

    fn origin(&self) -> Option<&P::Recipe> {
        self.origin.as_ref()
    }

    /// Only the candidates up to the first that fails are charged and remembered, so what was
    /// tried ahead of them leaves no trace.
    fn first(
        &mut self,
        candidates: &mut dyn Iterator<Item = Candidate<P::Input, P::Recipe>>,
    ) -> bool {
        let goal = Arc::new(Goal {
            best: self.best(),
            fault: Fault::new(self.trail.best().fault.rejection.clone(), ""),
            method: self.method,
            overtaken: Stop::default(),
            has_gap: AtomicBool::new(false),
        });
        let mut queue = self.pool.queue();
        let mut pending = VecDeque::new();
        let mut drawn = 0;
        let mut winner = None;
        while winner.is_none() && !self.is_over() {
            while queue.has_room() {
                // Most searches end on one of their first candidates, so chunks start small.
                let mut chunk = Vec::new();
                let mut weight = 0;
                while chunk.len() < (1 + drawn / 8).min(MAX_CHUNK)
                    && weight <= REMEMBERED_WEIGHT
                    && !self.is_over()
                {
                    let entry = match candidates.next() {
                        None => break,
                        Some(Candidate::Recipe(recipe)) => Pending::Recipe(recipe),
                        Some(Candidate::Input(input))
                            if self.problem.is_simpler(&input, &goal.best) =>
                        {
                            Pending::Input(Arc::new(input))
                        }
                        Some(Candidate::Input(_)) => continue,
                    };
                    let own_weight = self.weight(&entry);
                    let remembered = match &entry {
                        Pending::Input(input) if own_weight <= REMEMBERED_WEIGHT => {
                            Some(Arc::clone(input))
                        }
                        _ => None,
                    };
                    if remembered.as_ref().is_none_or(|input| self.tried.insert(Arc::clone(input)))
                    {
                        pending.push_back((own_weight, remembered));
                        chunk.push(entry);
                        (drawn, weight) = (drawn + 1, weight + own_weight);
                    }
                }
                if chunk.is_empty() {
                    break;
                }
                let place = queue.reserve();
                let goal = Arc::clone(&goal);
                let stop = self.budget.stop;
                queue.submit(place, move |tester| goal.try_in_turn(tester, chunk, stop));
            }
            if queue.is_idle() {
                break;
            }
            let results = match queue.next().unwrap_or(Ok(Vec::new())) {
                Ok(results) => results,
                Err(trouble) => {
                    self.budget.breakdown = Some(trouble);
                    break;
                }
            };
            for result in results {
                if !self.is_over()
                    && let Some((weight, _)) = pending.pop_front()
                {
                    self.budget.charge(weight);
                    winner = result;
                }
            }
        }
        goal.overtaken.request();
        self.has_gap |= goal.has_gap.load(Relaxed);
        for input in pending.into_iter().filter_map(|(_, remembered)| remembered) {
            self.tried.remove(&input);
        }
        let Some(winner) = winner else { return false };
        let weight = self.trail.best().weight;
        if winner.weight < if self.is_rough() { weight - weight / 16 } else { weight } {
            self.budget.stall = Stall::default();
        }
        self.trail.push(winner);
        true
    }

    fn is_over(&self) -> bool {
        // What probes find is only a guide, so a large input is not worth polishing with them.
        let is_polishing = self.is_rough() && self.budget.stall.runs >= STALL_PROBES;
        self.budget.is_over() || is_polishing
    }

    fn spare_runs(&self) -> usize {
        self.budget.pace.spare_runs()
    }

    fn declare_smallest(&mut self) {
        self.is_smallest = !self.has_gap;
    }
}

/// What a candidate must do: be simpler than `best`, and clearly have a fault like `fault`.
struct Goal<P: Problem> {
    best: Arc<P::Input>,
    fault: Box<Fault>,
    method: Method,
    /// Raised once the candidates that are still out no longer matter.
    overtaken: Stop,
    /// Set once the jury could not judge a candidate.
    has_gap: AtomicBool,
}

impl<P: Problem> Goal<P> {
    /// A result for each entry, up to the first that meets the goal.
    fn try_in_turn(
        &self,
        tester: &mut Tester<'_, P>,
        chunk: Vec<Pending<P>>,
        stop: &Stop,
    ) -> Result<Vec<Option<Milestone<P>>>, Trouble> {
        let cancelled = || self.overtaken.is_requested() || stop.is_requested();
        let mut results = Vec::new();
        for entry in chunk {
            if cancelled() {
                return Err(Trouble::Cancelled);
            }
            results.push(match self.try_one(tester, entry, stop, &cancelled) {
                Err(Trouble::Unfit) => None,
                // An input that the jury refuses or cannot answer proves nothing.
                Err(Trouble::Jury(_)) => {
                    self.has_gap.store(true, Relaxed);
                    None
                }
                result => result?,
            });
            if results.last().is_some_and(Option::is_some) {
                break;
            }
        }
        Ok(results)
    }

    fn try_one(
        &self,
        tester: &mut Tester<'_, P>,
        entry: Pending<P>,
        stop: &Stop,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Milestone<P>>, Trouble> {
        let (input, recipe) = match entry {
            Pending::Input(input) => (input, None),
            Pending::Recipe(recipe) => match tester.jury.make(&recipe, cancelled)? {
                input if tester.problem.is_simpler(&input, &self.best) => {
                    (Arc::new(input), Some(recipe))
                }
                _ => return Ok(None),
            },
        };
        let context = Context::first_run(recipe.as_ref(), cancelled);
        let input = tester.jury.admit(input, context)?;
        let weight = tester.problem.extent(&input).weight();
        let mut like_fault = |context| {
            let judgement = tester.judge_in(context, &input, self.method.manner(weight))?;
            let is_open =
                judgement.as_ref().is_ok_and(|pass| pass.comparison == Comparison::Unanswered);
            self.has_gap.fetch_or(is_open, Relaxed);
            let fault = judgement.err();
            Ok::<_, Trouble>(fault.filter(|fault| fault.is_like(&self.fault) && !fault.marginal))
        };
        let mut fault = like_fault(context)?;
        if fault.is_some() && matches!(self.method, Method::Repeated) {
            fault = like_fault(Context::decisive(cancelled))?;
        }
        let Some(fault) = fault else { return Ok(None) };
        tester.jury.screen(&input, &fault, stop)?;
        Ok(Some(Milestone { input, weight, fault, recipe }))
    }
}
