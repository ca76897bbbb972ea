//! The order in which a problem's passes get their turns.

use super::trial::{Stall, Trials};
use crate::basics::guard;
use crate::basics::shrinking::{BoxedPass, Stage, Trial};
use crate::basics::trouble::Trouble;
use crate::engine::{Observer, Progress};
use crate::problem::Problem;

/// Up to this weight an input can be read, so a change that makes it no lighter is still worth
/// another round.
const READABLE_WEIGHT: usize = 4096;

/// A pass, and how it has done so far.
struct ScoredPass<'a, P: Problem> {
    pass: BoxedPass<'a, P::Input, P::Recipe>,
    runs: u64,
    /// The logarithm of how many times lighter it has made the input.
    gain: f64,
}

impl<P: Problem> ScoredPass<'_, P> {
    fn pay(&self) -> f64 {
        self.gain / (self.runs + 1) as f64
    }

    /// Says whether it is worth going on from what the pass did.
    fn run(&mut self, trials: &mut Trials<'_, '_, P>, observer: Observer<'_>) -> bool {
        let before = trials.best();
        let weight = trials.trail.best().weight;
        let runs = trials.budget.runs;
        observer(Progress::Shrinking {
            extent: trials.problem.extent(&before),
            pass: self.pass.name,
        });
        trials.budget.stall = Stall::default();
        // A fault of a pass must not cost the failure that has been found.
        if let Err(panic) = guard::catch(|| (self.pass.run)(trials)) {
            trials.budget.breakdown = Some(Trouble::Internal(panic));
        }
        let best = trials.trail.best();
        self.runs += trials.budget.runs - runs;
        self.gain += ((weight + 1) as f64 / (best.weight + 1) as f64).ln();
        tracing::debug!(
            pass = self.pass.name,
            runs = trials.budget.runs - runs,
            from = weight,
            to = best.weight,
            "shrinking"
        );
        let least_gain = if trials.is_rough() { weight / 16 } else { 0 };
        best.weight + least_gain < weight || (weight <= READABLE_WEIGHT && best.input != before)
    }
}

/// Runs the passes through their stages, and says whether a budget cut them short.
pub fn run<P: Problem>(trials: &mut Trials<'_, '_, P>, observer: Observer<'_>) -> bool {
    let passes = trials.problem.passes().into_iter();
    let mut records: Vec<_> = passes.map(|pass| ScoredPass { pass, runs: 0, gain: 0.0 }).collect();
    let mut run_stage = |stage: Stage, trials: &mut Trials<'_, '_, P>| {
        if stage == Stage::Reducing {
            let rank = |record: &ScoredPass<'_, P>| {
                if record.pass.stage == stage { record.pay() } else { 0.0 }
            };
            records.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        }
        let mut has_gained = false;
        for record in records.iter_mut().filter(|record| record.pass.stage == stage) {
            // One escape is enough to let the cheaper passes go on.
            if !(trials.is_smallest
                || trials.budget.is_spent()
                || has_gained && stage == Stage::Escaping)
            {
                has_gained |= record.run(trials, observer);
            }
        }
        has_gained
    };
    run_stage(Stage::Opening, trials);
    while run_stage(Stage::Reducing, trials) || run_stage(Stage::Escaping, trials) {}
    let is_cut_short = trials.budget.is_spent() && !trials.is_smallest;
    trials.budget.max_runs = u64::MAX;
    // What went unjudged must be tried again, since a proof cannot pass over it.
    if std::mem::take(&mut trials.has_gap) {
        trials.tried.clear();
    }
    run_stage(Stage::Proving, trials);
    is_cut_short && !trials.is_smallest
}
