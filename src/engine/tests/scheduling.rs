//! The scheduler, on a format, under a clock that only the cases move.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::basics::choices::Choices;
use crate::basics::limits::Usage;
use crate::basics::stop::Stop;
use crate::basics::verdict::{Rejection, Verdict};
use crate::custom::{Custom, Text};
use crate::engine::{Budget, Stress, Subject};
use crate::format::tests::generable;
use crate::format::tests::random_formats::random_format;
use crate::problem::{Accepted, Fault, Pace, Problem};

const MILLISECOND: Duration = Duration::from_millis(1);

/// The inputs that a run has, in order. Each takes as long as `cost` says for its size, and the
/// one with the number `false_alarm` breaks the time limit just once.
fn run(budget: Budget, cost: fn(usize) -> Duration, false_alarm: Option<usize>) -> Vec<Text> {
    let problem = &Custom::of_format(generable("n:1..1000; a[n]:1..1e9"));
    let now = Mutex::new(Instant::now());
    let seen = Mutex::new(Vec::new());
    let judge = |input: &Text, _: &mut Vec<u8>| {
        let cpu = cost(size(input));
        *now.lock().unwrap() += cpu;
        let mut seen = seen.lock().unwrap();
        seen.push(input.clone());
        if Some(seen.len()) != false_alarm {
            return Ok(Accepted { usage: Some(Usage { cpu, memory: 0 }), ..Accepted::default() });
        }
        let mut fault = Fault::new(Rejection::new(Verdict::TimeLimit, "time", String::new()), "");
        fault.marginal = true;
        Err(fault)
    };
    let subject = Subject::InProcess { judge: Box::new(judge), pace: Pace::Native };
    let stop = &Stop::default();
    let clock = &|| *now.lock().unwrap();
    let stress = Stress { budget, clock, ..Stress::new(problem, &subject, stop) };
    let result = stress.search(1, usize::MAX, &mut |_| {}).unwrap();
    assert!(result.failure().is_none());
    assert_eq!(result.false_alarms.len(), usize::from(false_alarm.is_some()));
    let seen = seen.lock().unwrap().clone();
    if let Some(cases) = budget.cases {
        assert_eq!(result.tally.cases, cases);
    }
    seen
}

fn size(input: &Text) -> usize {
    input.facts.unwrap().size
}

fn cases(cases: u64) -> Budget {
    Budget { cases: Some(cases), ..Budget::UNLIMITED }
}

fn seconds(seconds: u64) -> Budget {
    Budget { time: Some(Duration::from_secs(seconds)), ..Budget::UNLIMITED }
}

fn slow_at_the_limit(size: usize) -> Duration {
    if size > 200 { 100 * MILLISECOND } else { MILLISECOND }
}

#[test]
fn a_run_of_so_many_cases_is_the_same_however_long_they_take() {
    let slow_when_small = |size| if size < 9 { 500 * MILLISECOND } else { MILLISECOND };
    assert!(run(cases(1500), slow_at_the_limit, None) == run(cases(1500), slow_when_small, None));
}

#[test]
fn no_case_starts_long_after_the_time_is_up() {
    // Workers hear of the deadline between two results, so the units that they hold may be ended.
    let run = run(seconds(2), |_| MILLISECOND, None);
    assert!((2000..2100).contains(&run.len()), "{}", run.len());
}

#[test]
fn a_timed_run_holds_back_what_is_over_its_share() {
    let small_time = |inputs: &[Text]| {
        let time = |inputs: &mut dyn Iterator<Item = &Text>| {
            inputs.map(|it| slow_at_the_limit(size(it))).sum::<Duration>()
        };
        time(&mut inputs.iter().filter(|input| size(input) <= 200))
            .div_duration_f64(time(&mut inputs.iter()))
    };
    let timed = run(seconds(60), slow_at_the_limit, None);
    let counted = run(cases(timed.len() as u64), slow_at_the_limit, None);
    assert!(small_time(&counted) < 0.1, "{}", small_time(&counted));
    assert!(small_time(&timed) > 0.4, "{}", small_time(&timed));
    assert!(timed.iter().filter(|input| size(input) == 1000).count() > 50);
}

#[test]
fn a_false_alarm_neither_skips_nor_repeats_a_case() {
    let plain = run(cases(400), |_| MILLISECOND, None);
    for alarm in [1, 37, 150] {
        let seen = run(cases(400), |_| MILLISECOND, Some(alarm));
        // Between the two are the reruns, and whatever was run ahead and is not counted.
        assert!(seen.starts_with(&plain[..alarm]) && seen.ends_with(&plain[alarm..]), "{alarm}");
    }
}

#[test]
fn each_bound_that_a_random_format_can_reach_is_reached_early() {
    let mut choices = Choices::seeded(6, 0);
    let mut late = Vec::new();
    for _ in 0..100 {
        let source = random_format(&mut choices, true);
        let problem = &Custom::of_format(generable(&source));
        let judge = Box::new(|_: &Text, _: &mut Vec<u8>| Ok(Accepted::default()));
        let subject = Subject::InProcess { judge, pace: Pace::Native };
        let stop = &Stop::default();
        let missed = |seed, count| {
            let stress = Stress { budget: cases(count), ..Stress::new(problem, &subject, stop) };
            let tally = stress.search(seed, 1000, &mut |_| {}).unwrap().tally;
            tally.bounds.missing_from(problem.bounds())
        };
        // Whatever any case has is known to be within reach.
        let mut early = missed(1, 300);
        if !early.is_empty() {
            let unknown = missed(2, 1500);
            early.retain(|bound| !unknown.contains(bound));
        }
        late.extend(early.into_iter().map(|bound| format!("{bound} in {source}")));
    }
    assert!(late.is_empty(), "{late:#?}");
}
