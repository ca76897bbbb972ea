//! Running several solutions on a fixed set of tests.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::pool::Pool;
use super::tester::{Manner, Subject, Tester};
use super::{Event, Observer};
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

impl<P: Problem> Suite<'_, P> {
    /// A card for each of `entrants`. Small tests are run first.
    pub fn run(
        &self,
        entrants: &[Entrant<'_, P::Input>],
        observer: Observer<'_>,
    ) -> Result<Vec<Card>, Trouble> {
        let mut order: Vec<_> = (0..self.tests.len()).collect();
        order.sort_by_key(|&test| self.problem.extent(self.tests[test]).weight());
        // A job is every so many-th test of one solution, and starts that solution's helpers once.
        let lanes = (4 * self.jobs).div_ceil(entrants.len().max(1)).min(self.jobs);
        let time_outs: Vec<_> = entrants.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        let (order, time_outs, runs) = (&order, &time_outs, &AtomicU64::new(0));
        let lane = move |(): &mut (), (entrant, lane): (usize, usize)| {
            let (Entrant { subject, stops_at_time_out }, time_out) =
                (&entrants[entrant], &time_outs[entrant]);
            let (mut tester, mut marks) = (Tester::new(self.problem, subject), Vec::new());
            for rank in (lane..order.len()).step_by(lanes) {
                let cancelled = || time_out.load(Relaxed) < rank || self.stop.is_requested();
                match if cancelled() {
                    Err(Trouble::Cancelled)
                } else {
                    self.mark(&mut tester, order[rank], &marks, &cancelled)
                } {
                    Ok(mark) => {
                        if *stops_at_time_out
                            && mark
                                .rejection
                                .as_ref()
                                .is_some_and(|it| it.verdict() == Verdict::TimeLimit)
                        {
                            time_out.fetch_min(rank, Relaxed);
                        }
                        marks.push((rank, mark));
                    }
                    Err(Trouble::Cancelled) => break,
                    Err(Trouble::Unable(cause)) => return Ok((entrant, Err(Halt::Unable(cause)))),
                    Err(Trouble::Jury(fault)) => {
                        return Ok((entrant, Err(Halt::Jury { test: order[rank], fault })));
                    }
                    Err(trouble) => return Err(trouble),
                }
                runs.fetch_add(1, Relaxed);
            }
            Ok((entrant, Ok(marks)))
        };
        let mut cards: Vec<Card> = vec![Ok(vec![None; order.len()]); entrants.len()];
        let jobs =
            (0..entrants.len()).flat_map(|entrant| (0..lanes).map(move |lane| (entrant, lane)));
        Pool::with(
            self.jobs,
            || (),
            |pool| {
                pool.map_in_order(jobs, lane, |(entrant, marks)| {
                    match (&mut cards[entrant], marks) {
                        (Ok(card), Ok(marks)) => marks
                            .into_iter()
                            .for_each(|(rank, mark)| card[order[rank]] = Some(mark)),
                        (card, Err(cause)) => *card = Err(cause),
                        (Err(_), Ok(_)) => {}
                    }
                    observer(Event::Judged(runs.load(Relaxed)));
                    true
                })
            },
        )?;
        // What another lane had run beyond a time-out is dropped, so the number of jobs changes nothing.
        for (card, time_out) in cards.iter_mut().zip(time_outs) {
            let later = order.iter().skip(time_out.load(Relaxed).saturating_add(1));
            card.iter_mut().for_each(|card| later.clone().for_each(|&test| card[test] = None));
        }
        if self.stop.is_requested() { Err(Trouble::Cancelled) } else { Ok(cards) }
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
