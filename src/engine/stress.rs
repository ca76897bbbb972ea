//! A stress run: search until a case fails, make sure that it does, and shrink it.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::checked::{Checks, Inspector};
use super::confirm::{Reruns, explain};
use super::pool::Pool;
use super::search::guide::{Focus, Guide};
use super::search::scheduler::{Budget, Clock, Scheduler};
use super::search::tally::Tally;
use super::shrink::Shrink;
use super::tester::{Manner, Streams, Subject, Tester};
use super::turns::{CheckedSearch, Lead, Searches};
use super::{Failure, Observer, Progress, Repeats};
use crate::basics::stop::Stop;
use crate::basics::trouble::{JuryFault, Trouble};
use crate::basics::verdict::Verdict;
use crate::problem::{Batch, Fixed, Hidden, Pace, Plan, Problem, Schedule, Stored};
use crate::process::{Program, Sanitized};

/// How long to look for a clearer failure after one that is just over a limit.
const SEARCH_AFTER_MARGINAL: Duration = Duration::from_secs(4);

/// How long a timed run shrinks the input of a warning. It has yet to go on.
const WARNING_SHRINK_TIME: Duration = Duration::from_millis(1500);

/// How long the inputs round a shrunk one are run. Longer gets to more values of a slow program's
/// input, and makes everyone wait. A run of so many cases should say the same on a busy machine.
const PROBING_TIME: Duration = Duration::from_secs(1);
const PATIENT_PROBING_TIME: Duration = Duration::from_secs(5);

/// A solution's checked build, and how a run uses it.
pub struct Checking<'a, P: Problem> {
    pub build: &'a Sanitized,
    /// It gets these first, in place of the run's own.
    pub stored: &'a [Stored<P>],
    /// Whether even a bad access is only a warning.
    pub only_warns: bool,
}

pub struct Stress<'a, P: Problem> {
    pub problem: &'a P,
    pub subject: &'a Subject<'a, P::Input>,
    pub stored: &'a [Stored<P>],
    pub budget: Budget,
    pub focus: Focus,
    pub jobs: usize,
    pub checking: Option<&'a Checking<'a, P>>,
    /// How long to shrink. Zero leaves a failure as it was found.
    pub shrink_time: Duration,
    pub stop: &'a Stop,
    pub clock: Clock<'a>,
}

pub struct StressResult<P: Problem> {
    pub tally: Tally,
    /// How long it took to find the failure, or to use up the budget.
    pub search_time: Duration,
    pub ending: Ending<P>,
    /// Suspicions that did not hold up.
    pub false_alarms: Vec<String>,
    /// What the checked build showed that is only a warning.
    pub warnings: Vec<Failure<P>>,
    /// The input of the tally's slowest case.
    pub slowest: Option<Arc<P::Input>>,
    /// Set if a program was run on one stored input and nothing else.
    pub streams: Option<Streams>,
}

pub enum Ending<P: Problem> {
    NoFailure,
    Failure(Box<Failure<P>>),
    JuryFault(Box<JuryFault>),
}

impl<P: Problem> StressResult<P> {
    pub fn failure(&self) -> Option<&Failure<P>> {
        if let Ending::Failure(failure) = &self.ending { Some(failure) } else { None }
    }
}

/// What decides the cases of a run.
struct Courses<'s, 'a, P: Problem> {
    plain: &'s mut dyn Schedule<P::Recipe>,
    /// For the checked build.
    checked: Option<&'s mut dyn Schedule<P::Recipe>>,
    guide: Option<Guide<'a, P>>,
}

/// What becomes of a case that failed once.
enum Review {
    /// It stands, and a rerun has or has not failed too.
    Upheld {
        has_repeated: bool,
    },
    /// A time or memory that was not to be had again.
    Noise(Repeats),
    FastPathsFault,
    /// It came where earlier runs had been, and in no fresh process.
    RewindingsFault,
    /// The checked build showed it once, and not every time.
    Chance,
}

impl<'a, P: Problem> Stress<'a, P> {
    /// A run on one thread, without stored inputs, and with no end to searching or shrinking.
    pub fn new(problem: &'a P, subject: &'a Subject<'a, P::Input>, stop: &'a Stop) -> Self {
        Self {
            problem,
            subject,
            stored: &[],
            budget: Budget::UNLIMITED,
            focus: Focus::AnyFailure,
            jobs: 1,
            checking: None,
            shrink_time: Duration::MAX,
            stop,
            clock: &Instant::now,
        }
    }

    /// Runs just the stored inputs.
    pub fn run_stored(&self, observer: Observer<'_>) -> Result<StressResult<P>, Trouble> {
        let recorder = OnceLock::new();
        let [mut schedule, mut checked] =
            [(); 2].map(|()| Fixed([Batch::Stored(0..=usize::MAX)].into_iter()));
        let is_single = self.stored.len() == 1;
        let result = self.run_recording(
            Courses { plain: &mut schedule, checked: Some(&mut checked), guide: None },
            is_single.then_some(&recorder),
            observer,
        )?;
        Ok(StressResult { streams: recorder.into_inner(), ..result })
    }

    /// Runs the problem's own schedule.
    pub fn search(
        &self,
        seed: u64,
        max_size: usize,
        observer: Observer<'_>,
    ) -> Result<StressResult<P>, Trouble> {
        let plan = Plan {
            seed,
            max_size,
            pace: self.subject.pace(),
            is_timed: self.budget.is_timed(),
            is_brief: false,
            shard: self.budget.shard,
        };
        let mut checked = self
            .checking
            .map(|_| self.problem.schedule(Plan { pace: Pace::SlowStart, is_brief: true, ..plan }));
        let checked = checked.as_mut().map(|schedule| schedule as _);
        let guide = self
            .subject
            .program()
            .map(|program| Guide::new(self.problem, program, plan, self.focus));
        self.run_recording(
            Courses { plain: &mut self.problem.schedule(plan), checked, guide },
            None,
            observer,
        )
    }

    pub fn run(
        &self,
        schedule: &mut dyn Schedule<P::Recipe>,
        observer: Observer<'_>,
    ) -> Result<StressResult<P>, Trouble> {
        self.run_recording(Courses { plain: schedule, checked: None, guide: None }, None, observer)
    }

    fn run_recording(
        &self,
        courses: Courses<'_, 'a, P>,
        recorder: Option<&'a OnceLock<Streams>>,
        observer: Observer<'_>,
    ) -> Result<StressResult<P>, Trouble> {
        let mut result = StressResult {
            tally: Tally::default(),
            search_time: Duration::ZERO,
            ending: Ending::NoFailure,
            false_alarms: Vec::new(),
            warnings: Vec::new(),
            slowest: None,
            streams: None,
        };
        let hire = || {
            let mut tester = Tester::new(self.problem, self.subject);
            tester.recorder = recorder;
            if let (Some(checking), &Subject::Program { limits, .. }) =
                (self.checking, self.subject)
            {
                tester.inspector = Some(Inspector::new(checking.build, limits, self.stop));
            }
            tester
        };
        let found = Pool::with(self.jobs, hire, |pool| {
            let mut tester = hire();
            let mut searches = self.searches(courses);
            let found = self.find(pool, &mut tester, &mut searches, &mut result, observer);
            result.slowest = searches.plain.slowest;
            if let Some(CheckedSearch { tally, .. }) = searches.checked {
                result.tally.checked = tally.checked;
                result.tally.too_heavy_to_check = tally.cases.saturating_sub(tally.checked);
            }
            let Some((mut failure, is_shrinkable)) = found? else { return Ok(None) };
            if is_shrinkable && !self.shrink_time.is_zero() {
                let time = self.shrink_time;
                let stop = self.stop;
                let start_up = result.tally.quickest.unwrap_or_default();
                Shrink { pool, tester: &mut tester, time, start_up, stop }
                    .run(&mut failure, observer);
                explain::time_halves(&mut tester, &failure, &mut result.tally, self.stop);
            }
            explain::look_closer(&mut tester, &mut failure, self.stop);
            match tester.jury.uphold(&failure.input, &failure.fault, self.stop) {
                Ok(answer) => failure.answer = answer,
                Err(Trouble::Cancelled) => failure.repeats = None,
                Err(trouble) => return Err(trouble),
            }
            if is_shrinkable && !self.shrink_time.is_zero() {
                let time = if self.budget.is_timed() { PROBING_TIME } else { PATIENT_PROBING_TIME };
                explain::probe(&mut tester, &mut failure, time, self.stop);
            }
            Ok(Some(Box::new(failure)))
        });
        result.ending = match found {
            Ok(failure) => failure.map_or(Ending::NoFailure, Ending::Failure),
            Err(Trouble::Jury(fault)) => Ending::JuryFault(fault),
            Err(trouble) => return Err(trouble),
        };
        Ok(result)
    }

    fn searches<'s>(&self, courses: Courses<'s, 'a, P>) -> Searches<'s, 'a, P> {
        /// Of a run of so many cases. It takes in the smallest, the bounds and the full size.
        const CHECKED_CASES: u64 = 100;
        let Self { budget, clock, stop, .. } = *self;
        let cases = budget.cases.map(|cases| cases.min(CHECKED_CASES));
        let checked =
            self.checking.zip(courses.checked).map(|(checking, schedule)| CheckedSearch {
                build: checking.build,
                scheduler: Scheduler::new(
                    schedule,
                    checking.stored,
                    Budget { cases, time: None, ..budget },
                    clock,
                ),
                checks: Some(Checks::MemoryAndOverflow),
                tally: Tally::default(),
                is_finishing: budget.time.is_none(),
                time: Duration::ZERO,
            });
        let mut plain = Scheduler::new(courses.plain, self.stored, budget, clock);
        plain.guide = courses.guide;
        Searches { plain, checked, plain_time: Duration::ZERO, clock, stop }
    }

    /// The first failure that stands, and whether it is clear and steady enough to shrink.
    fn find(
        &self,
        pool: &Pool<'a, Tester<'a, P>>,
        tester: &mut Tester<'a, P>,
        searches: &mut Searches<'_, 'a, P>,
        result: &mut StressResult<P>,
        observer: Observer<'_>,
    ) -> Result<Option<(Failure<P>, bool)>, Trouble> {
        let started = (self.clock)();

        let mut marginal = None;
        while !self.stop.is_requested() {
            let suspect = searches.next_lead(pool, &mut result.tally, observer);
            result.search_time = (self.clock)() - started;
            let Lead { mut failure, is_checked } = match suspect {
                Ok(Some(suspect)) => suspect,
                Ok(None) => break,
                // The search for a clearer failure must not cost the one at hand.
                Err(Trouble::Unable(_)) if marginal.is_some() => break,
                Err(trouble) => return Err(trouble),
            };

            if failure.fault.marginal && marginal.is_some() {
                continue;
            }
            let verdict = failure.fault.verdict();
            if verdict == Verdict::TimeLimit
                && let Some(tracer) = &mut tester.tracer
            {
                // That starts the build which shrinking will count with.
                tracer.prepare(None);
            }
            let case = failure.case.label.clone();
            let is_overflow = matches!(failure.fault.hidden, Some(Hidden::Overflow(_)));
            let is_warning = is_overflow
                || (failure.fault.hidden.is_some()
                    && self.checking.is_some_and(|it| it.only_warns));
            let review =
                tester.jury.screen(&failure.input, &failure.fault, self.stop).and_then(|()| {
                    if !is_warning {
                        observer(Progress::Suspect { verdict, case: &failure.case });
                    }
                    self.review(tester, &mut failure)
                });
            match review {
                Ok(Review::Upheld { .. }) if is_warning => {
                    let most =
                        if self.budget.is_timed() { WARNING_SHRINK_TIME } else { Duration::MAX };
                    let time = self.shrink_time.min(most);
                    if !time.is_zero() {
                        Shrink { pool, tester, time, start_up: Duration::ZERO, stop: self.stop }
                            .run(&mut failure, observer);
                    }
                    explain::locate(tester, &mut failure);
                    result.warnings.push(failure);
                    if let Some(search) = &mut searches.checked {
                        search.checks =
                            (is_overflow && search.build.checks_memory()).then_some(Checks::Memory);
                    }
                }
                Err(Trouble::Cancelled) if is_warning => break,
                Ok(Review::Chance) => {}
                Ok(Review::Upheld { .. }) if failure.fault.marginal => {
                    searches.plain.end_within(SEARCH_AFTER_MARGINAL);
                    marginal = marginal.or(Some(failure));
                }
                Ok(Review::Upheld { has_repeated }) => return Ok(Some((failure, has_repeated))),
                Ok(Review::Noise(Repeats { failed, runs })) => result.false_alarms.push(format!(
                    "flaky {verdict} on {case}, in {failed} of {runs} runs, is not a failure: {}",
                    failure.fault.rejection
                )),
                Ok(Review::RewindingsFault) => {
                    if let Some(program) = self.subject.program() {
                        program.stop_rewinding(format!("{case} failed only when it was rewound"));
                    }
                }
                Ok(Review::FastPathsFault) => {
                    if let Some(program) = self.subject.program() {
                        program.drop_fast_path(format!(
                            "{case} fails only there, as undefined behaviour can"
                        ));
                    }
                }
                Err(Trouble::Unfit) if is_checked => {}
                Err(Trouble::Unfit) => result.tally.withdraw(&failure.fault),
                Err(Trouble::Cancelled) => return Ok(Some((failure, false))),
                Err(trouble) => return Err(trouble),
            }
        }
        Ok(marginal.map(|failure| (failure, false)))
    }

    fn review(
        &self,
        tester: &mut Tester<'a, P>,
        failure: &mut Failure<P>,
    ) -> Result<Review, Trouble> {
        let input = &*failure.input;
        let first = &*failure.fault;
        let plain = Reruns::after(first).run(tester, input, first, self.stop)?;
        if first.hidden.is_some() && plain.repeats.is_flaky() {
            return Ok(Review::Chance);
        } else if plain.shows_noise(first) {
            return Ok(Review::Noise(plain.repeats));
        }
        let has_repeated = plain.fault.is_some();
        // A program that goes by chance is flaky by itself, however rarely.
        let is_by_chance = self.subject.program().is_some_and(Program::may_go_by_chance);
        if !has_repeated && first.is_rewound && !is_by_chance {
            return Ok(Review::RewindingsFault);
        } else if !has_repeated && first.on_fast_path {
            let fast = Reruns {
                manner: Manner::Fast,
                if_flaky: 0,
                across_seconds: false,
                ..Reruns::after(first)
            };
            // A warm JVM may fail once for what earlier cases left in it.
            if !fast.run(tester, input, first, self.stop)?.repeats.is_flaky()
                || self.subject.shares_a_process()
            {
                return Ok(Review::FastPathsFault);
            }
        }
        plain.apply_to(failure);
        Ok(Review::Upheld { has_repeated })
    }
}
