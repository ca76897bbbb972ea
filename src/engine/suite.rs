//! Running several solutions on a fixed set of tests.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::pool::Pool;
use super::tester::{Manner, Subject, Tester};
use super::{Observer, Progress};
use crate::basics::limits::Usage;
use crate::basics::stop::Stop;
use crate::basics::trouble::{JuryFault, Trouble};
use crate::basics::verdict::{Rejection, Verdict};
use crate::problem::{Cancelled, Comparison, Problem};
use crate::process::Runtime;

/// On an input up to this weight, an interpreter's start is most of a run, and worth saving.
const LIGHT_WEIGHT: usize = 16 << 10;

pub struct Suite<'a, P: Problem> {
    pub problem: &'a P,
    pub tests: &'a [&'a P::Input],
    pub jobs: usize,
    pub stop: &'a Stop,
}

pub struct Entrant<'a, I> {
    pub subject: Subject<'a, I>,
    /// Whether its larger tests are left out after a time-out, each of which would cost as much.
    pub stops_at_time_out: bool,
}

/// What came of one run.
#[derive(Clone)]
pub struct Mark {
    pub rejection: Option<Rejection>,
    pub usage: Usage,
    /// Whether it passed only because nothing could judge its output.
    pub is_unjudged: bool,
}

/// A mark for each test that was run.
pub type Card = Result<Vec<Option<Mark>>, Halt>;

/// Why a solution has no marks.
#[derive(Clone)]
pub enum Halt {
    /// The machine cannot run it.
    Unable(String),
    Jury {
        test: usize,
        fault: Box<JuryFault>,
    },
}

/// The longest CPU time of a run that passed.
pub fn slowest_pass<'c>(cards: impl IntoIterator<Item = &'c Card>) -> Option<Duration> {
    let marks = cards.into_iter().flatten().flatten().flatten();
    marks.filter(|mark| mark.rejection.is_none()).map(|mark| mark.usage.cpu).max()
}

/// How far an entrant has come, by the ranks of the tests from the smallest on.
struct Headway<'a, I> {
    entrant: &'a Entrant<'a, I>,
    next: AtomicUsize,
    /// No test beyond this one counts.
    last: AtomicUsize,
}

impl<'a, I> Headway<'a, I> {
    fn new(entrant: &'a Entrant<'a, I>) -> Self {
        Self { entrant, next: AtomicUsize::new(0), last: AtomicUsize::new(usize::MAX) }
    }
}

impl<P: Problem> Suite<'_, P> {
    /// A card for each of `entrants`. Small tests are run first.
    pub fn run(
        &self,
        entrants: &[Entrant<'_, P::Input>],
        observer: Observer<'_>,
    ) -> Result<Vec<Card>, Trouble> {
        let mut order: Vec<_> = (0..self.tests.len()).collect();
        order.sort_by_key(|&test| self.problem.extent(self.tests[test]).weight());
        let headways: Vec<_> = entrants.iter().map(Headway::new).collect();
        let mut cards: Vec<Card> = vec![Ok(vec![None; order.len()]); entrants.len()];
        Pool::with(
            self.jobs,
            || (),
            |pool| {
                // Each solution first gets a thread to itself, so that a time-out is paid for once.
                // Threads that are left over then join those that still have tests.
                let mut queue = pool.queue();
                for (entrant, headway) in (0..self.jobs).flat_map(|_| headways.iter().enumerate()) {
                    let place = queue.reserve();
                    let order = &order;
                    queue.submit(place, move |()| Ok((entrant, self.take_tests(headway, order)?)));
                }
                while !queue.is_idle() {
                    if let Some((entrant, marks)) = queue.next().transpose()? {
                        match (&mut cards[entrant], marks) {
                            (Ok(card), Ok(marks)) => {
                                marks.into_iter().for_each(|(test, mark)| card[test] = Some(mark))
                            }
                            (card @ Ok(_), Err(halt)) => *card = Err(halt),
                            (Err(_), _) => {}
                        }
                    }
                    let taken =
                        headways.iter().map(|headway| headway.next.load(Relaxed).min(order.len()));
                    observer(Progress::Judged(taken.sum::<usize>() as u64));
                }
                Ok(())
            },
        )?;
        // What another thread had run beyond a time-out is dropped, so the number of jobs changes nothing.
        for (card, headway) in cards.iter_mut().zip(headways) {
            let later = order.iter().skip(headway.last.load(Relaxed).saturating_add(1));
            if let Ok(marks) = card {
                later.for_each(|&test| marks[test] = None);
            }
        }
        if self.stop.is_requested() { Err(Trouble::Cancelled) } else { Ok(cards) }
    }

    /// Runs one solution on the tests of `order` that no other thread takes first.
    fn take_tests(
        &self,
        headway: &Headway<'_, P::Input>,
        order: &[usize],
    ) -> Result<Result<Vec<(usize, Mark)>, Halt>, Trouble> {
        let Entrant { subject, stops_at_time_out } = headway.entrant;
        let mut tester = Tester::new(self.problem, subject);
        let mut marks = Vec::new();
        loop {
            let rank = headway.next.fetch_add(1, Relaxed);
            let cancelled = || headway.last.load(Relaxed) < rank || self.stop.is_requested();
            if rank >= order.len() || cancelled() {
                return Ok(Ok(marks));
            }
            let test = order[rank];
            let halt = match self.mark(&mut tester, test, &marks, &cancelled) {
                Ok(mark) => {
                    let verdict = mark.rejection.as_ref().map(Rejection::verdict);
                    if *stops_at_time_out && verdict == Some(Verdict::TimeLimit) {
                        headway.last.fetch_min(rank, Relaxed);
                    }
                    marks.push((test, mark));
                    continue;
                }
                Err(Trouble::Cancelled) => return Ok(Ok(marks)),
                Err(Trouble::Unable(cause)) => Halt::Unable(cause),
                Err(Trouble::Jury(fault)) => Halt::Jury { test, fault },
                Err(trouble) => return Err(trouble),
            };
            headway.last.fetch_min(rank, Relaxed);
            return Ok(Err(halt));
        }
    }

    /// A failure on the fast path, or one that is only just over a limit, must come twice. The
    /// jury must uphold it too, unless it is like an `earlier` one.
    fn mark(
        &self,
        tester: &mut Tester<'_, P>,
        test: usize,
        earlier: &[(usize, Mark)],
        cancelled: Cancelled<'_>,
    ) -> Result<Mark, Trouble> {
        let input = self.tests[test];
        let is_interpreted = tester
            .subject
            .program()
            .is_some_and(|program| matches!(program.runtime, Runtime::Python | Runtime::PyPy));
        let manner = if is_interpreted && self.problem.extent(input).weight() <= LIGHT_WEIGHT {
            Manner::Fast
        } else {
            Manner::Plain
        };
        let is_known = |new: &Rejection| {
            earlier.iter().flat_map(|(_, mark)| &mark.rejection).any(|old| old.kind == new.kind)
        };
        let judgement = match tester.judge(input, manner, cancelled)? {
            Err(fault) if fault.on_fast_path || fault.marginal => {
                tester.judge(input, Manner::Plain, cancelled)?
            }
            judgement => judgement,
        };
        if let Err(fault) = &judgement
            && fault.is_compared()
            && !is_known(&fault.rejection)
        {
            tester.jury.uphold(input, fault, self.stop)?;
        }
        Ok(match judgement {
            Ok(accepted) => Mark {
                rejection: None,
                usage: accepted.usage.unwrap_or_default(),
                is_unjudged: accepted.comparison != Comparison::Made,
            },
            Err(fault) => Mark {
                usage: fault.usage.unwrap_or_default(),
                rejection: Some(fault.rejection),
                is_unjudged: false,
            },
        })
    }
}
