//! Making a failing input as simple as it will go, while it fails in the same way.
//!
//! Candidates are first tried in the cheapest way there is: on the fast path, and for a time-out
//! against a small share of the limit. What that finds is then run as a judge would run it. If
//! it does not hold up, the smallest earlier input that does takes its place, and shrinking goes
//! on from there without the short cuts.

mod passes;
mod scale;
mod trail;
mod trial;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::confirm::{Confirmation, Reruns};
use super::pool::Pool;
use super::tester::{Manner, Tester};
use super::{Failure, Observer, Remark, Subject};
use crate::basics::stop::Stop;
use crate::basics::trouble::Trouble;
use crate::problem::{Pace, Problem};
use crate::process::OUT_OF_CPU_TIME;
use trail::{Milestone, Trail};
use trial::{Allowance, Method, Stall, Trials};

/// How many runs the passes get. It ends a crawl of tiny gains where time alone would not.
const MAX_RUNS: u64 = 6000;

/// Far above what any small input needs, and above the noise in measuring it.
const NOTICEABLY_SLOW: Duration = Duration::from_millis(20);

pub(super) struct Shrink<'p, 'a, P: Problem> {
    pub pool: &'p Pool<'a, Tester<'a, P>>,
    /// For the runs that must be alone.
    pub tester: &'p mut Tester<'a, P>,
    pub time: Duration,
    /// What the program takes to do next to nothing.
    pub start_up: Duration,
    pub stop: &'a Stop,
}

impl<P: Problem> Shrink<'_, '_, P> {
    /// Whatever stops it, `failure` is left with the best input so far.
    pub fn run(&mut self, failure: &mut Failure<P>, observer: Observer<'_>) {
        let problem = self.tester.problem;
        if self.scale_down(failure) {
            return;
        }
        let mut deadline = Instant::now().checked_add(self.time);
        // A flaky failure seldom comes twice in a row, and a broken limit is too slow to ask twice.
        let can_repeat = !failure.is_flaky() && !failure.fault.verdict().is_measured();
        let faithful = match Manner::showing(&failure.fault) {
            Manner::Plain if can_repeat => Method::Repeated,
            manner => Method::Judged(manner),
        };
        for method in [self.cheapest_method(failure), faithful] {
            let input = Arc::clone(&failure.input);
            let fault = failure.fault.clone();
            tracing::debug!(?method, "running candidates");
            let start =
                Milestone { weight: problem.extent(&input).weight(), input, fault, recipe: None };
            let mut trials = Trials {
                pool: self.pool,
                problem,
                method,
                origin: failure.recipe.clone(),
                trail: Trail::new(start),
                is_smallest: false,
                has_gap: false,
                tried: HashSet::new(),
                budget: Allowance {
                    runs: failure.shrink_runs,
                    max_runs: failure.shrink_runs + MAX_RUNS,
                    // The checked build has no fast path.
                    pace: if failure.fault.hidden.is_some() {
                        Pace::SlowStart
                    } else {
                        self.tester.subject.pace()
                    },
                    deadline,
                    stop: self.stop,
                    breakdown: None,
                    stall: Stall::default(),
                },
            };
            failure.cut_short = passes::run(&mut trials, observer);
            (failure.shrink_runs, failure.is_smallest) = (trials.budget.runs, trials.is_smallest);
            if let Some(trouble) = &trials.budget.breakdown {
                note_stop(failure, trouble);
            }
            if self.settle(trials.trail, method, failure) {
                break;
            }
            // The short cuts may have used all the time, and left a far larger input standing.
            deadline = deadline.map(|end| end.max(Instant::now() + self.time / 4));
        }
        let is_doubted = |remark: &Remark| {
            matches!(
                remark,
                Remark::OutputVaries | Remark::FailedOtherwise(_) | Remark::SmallerDidNotRepeat(_)
            )
        };
        failure.is_smallest &= !failure.is_flaky() && !failure.remarks.iter().any(is_doubted);
    }

    /// Says whether `failure` is a time-out that only a size explains, which no pass can help.
    fn scale_down(&mut self, failure: &mut Failure<P>) -> bool {
        if failure.fault.rejection.kind.rule != OUT_OF_CPU_TIME || failure.is_flaky() {
            return false;
        }
        let Some(scaled) = scale::scale_down(self.tester, failure, self.stop) else { return false };
        let Some(input) = scaled.input else { return true };
        if self.tester.jury.screen(&input, &failure.fault, self.stop).is_err() {
            return false;
        }
        let problem = self.tester.problem;
        let milestone = |input: Arc<P::Input>| Milestone {
            weight: problem.extent(&input).weight(),
            input,
            fault: failure.fault.clone(),
            recipe: None,
        };
        let mut trail = Trail::new(milestone(Arc::clone(&failure.input)));
        trail.push(milestone(input));
        failure.shrink_runs += 1;
        self.settle(
            trail,
            Method::Probed { floor: scaled.time, per_weight: Duration::ZERO },
            failure,
        )
    }

    fn cheapest_method(&mut self, failure: &Failure<P>) -> Method {
        let manner = Manner::showing(&failure.fault);
        let (&Subject::Program { program, limits }, Manner::Plain) = (self.tester.subject, manner)
        else {
            return Method::Judged(manner);
        };
        let limit = program.allowance(limits).time;
        let floor = NOTICEABLY_SLOW + 2 * self.start_up;
        if failure.fault.rejection.kind.rule == OUT_OF_CPU_TIME && floor < limit / 2 {
            // An input is slow for its size if a straight line through it would reach a quarter
            // of the limit at the size that failed.
            let weight = self.tester.problem.extent(&failure.input).weight().max(1);
            return Method::Probed { floor, per_weight: (limit / 4).div_f64(weight as f64) };
        }
        let mut fails_alike = || {
            let judgement =
                self.tester.judge(&failure.input, Manner::Fast, &|| self.stop.is_requested());
            matches!(judgement, Ok(Err(fault)) if fault.is_like(&failure.fault))
        };
        // Beside a run that breaks a limit, starting a process costs nothing.
        let is_fast = program.has_fast_path()
            && !failure.fault.verdict().is_measured()
            && (failure.fault.on_fast_path || fails_alike());
        Method::Judged(if is_fast { Manner::Fast } else { Manner::Plain })
    }

    /// Gives `failure` the simplest input of `trail` that fails again as a plain process, and
    /// says whether that is the best of the trail.
    fn settle(&mut self, trail: Trail<P>, method: Method, failure: &mut Failure<P>) -> bool {
        let deadline = Instant::now().checked_add(self.time);
        let mut is_best = true;
        for step in trail.into_steps() {
            let confirmation = match self.confirm(&step, method, failure) {
                Ok(Some(confirmation)) => Some(confirmation),
                // A full run can stand without being repeated; on the fast path, as unconfirmed.
                Err(Trouble::Cancelled) if !matches!(method, Method::Probed { .. }) => {
                    if step.fault.on_fast_path {
                        failure.repeats = None;
                    }
                    None
                }
                Err(trouble @ (Trouble::Unable(_) | Trouble::Internal(_))) => {
                    note_stop(failure, &trouble);
                    failure.is_smallest = false;
                    break;
                }
                Ok(None) | Err(_) => {
                    if std::mem::take(&mut is_best) {
                        let extent = self.tester.problem.extent(&step.input);
                        failure.doubt(match method.manner(step.weight) {
                            Manner::Probe(time) => Remark::AlreadySlow(extent, time),
                            _ => Remark::SmallerDidNotRepeat(extent),
                        });
                    }
                    if self.stop.is_requested() || deadline.is_some_and(|end| Instant::now() >= end)
                    {
                        break;
                    }
                    continue;
                }
            };
            (failure.input, failure.fault) = (step.input, step.fault);
            failure.remarks.retain(|remark| !matches!(remark, Remark::Regenerated(_)));
            failure
                .remarks
                .extend(step.recipe.map(|recipe| Remark::Regenerated(recipe.to_string())));
            if let Some(confirmation) = confirmation {
                confirmation.apply_to(failure);
            }
            break;
        }
        is_best
    }

    /// The reruns of `step`, if it fails in them as reliably as `failure` does.
    fn confirm(
        &mut self,
        step: &Milestone<P>,
        method: Method,
        failure: &Failure<P>,
    ) -> Result<Option<Confirmation>, Trouble> {
        let mut reruns =
            Reruns { across_seconds: failure.is_flaky(), ..Reruns::after(&step.fault) };
        if !failure.is_flaky() || matches!(method, Method::Probed { .. }) {
            reruns.if_flaky = 0;
        }
        let confirmation = reruns.run(self.tester, &step.input, &step.fault, self.stop)?;
        let is_clear = confirmation
            .fault
            .as_ref()
            .is_some_and(|fault| fault.is_like(&step.fault) && !fault.marginal);
        Ok((is_clear && (failure.is_flaky() || !confirmation.repeats.is_flaky()))
            .then_some(confirmation))
    }
}

fn note_stop<P: Problem>(failure: &mut Failure<P>, trouble: &Trouble) {
    if !matches!(trouble, Trouble::Cancelled) {
        failure.remarks.retain(|remark| !matches!(remark, Remark::ShrinkingStopped(_)));
        failure.remarks.push(Remark::ShrinkingStopped(trouble.to_string()));
    }
}
