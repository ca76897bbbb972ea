use std::collections::BTreeMap;

use super::{Setting, mutant, plan, stress};
use crate::basics::shard::Shard;
use crate::basics::stop::Stop;
use crate::builtin::{bojanje, floors};
use crate::engine::search::scheduler::{Scheduler, Work};
use crate::engine::{Budget, Stress, Subject};
use crate::problem::{Pace, Plan, Problem};
use crate::store::corpus;

/// The number and the description of every case that `shard` of a run has.
fn scheduled(seed: u64, cases: u64, shard: Shard) -> Vec<(u64, String)> {
    let problem = &floors::PROBLEM;
    let corpus: Vec<_> =
        corpus::load(problem, None).unwrap().into_iter().map(|entry| entry.stored).collect();
    let mut schedule = problem.schedule(Plan {
        seed,
        max_size: usize::MAX,
        pace: Pace::Oracle,
        is_timed: false,
        is_brief: false,
        shard: crate::basics::shard::Shard::WHOLE,
    });
    let budget = Budget { cases: Some(cases), time: None, shard };
    let mut scheduler = Scheduler::new(&mut schedule, &corpus, budget, &std::time::Instant::now);
    let units = std::iter::from_fn(|| scheduler.next());
    let cases = units.flat_map(|unit| {
        let names = match unit.work {
            Work::Cases(cases) => cases.iter().map(|case| case.name().label).collect(),
            Work::Climb { steps, seed, .. } => vec![format!("climb {seed}"); steps],
            Work::Breed { .. } | Work::Grow { .. } => panic!("it has no guide"),
        };
        (unit.first..).zip(names)
    });
    cases.collect()
}

#[test]
fn shards_together_cover_exactly_the_unsharded_schedule() {
    let whole = scheduled(7, 20_001, Shard::WHOLE);
    assert!(whole.iter().map(|&(number, _)| number).eq(0..20_001));
    for count in [2, 3, 7] {
        let shards = format!("1/{count}").parse::<Shard>().unwrap().siblings();
        let parts: Vec<_> = shards.map(|shard| scheduled(7, 20_001, shard)).collect();
        assert!(parts.iter().all(|part| part.len() > whole.len() / count / 2));
        let mut together = parts.concat();
        together.sort();
        assert_eq!(together, whole);
    }
}

#[test]
fn the_schedule_follows_the_seed_and_a_budget_only_cuts_it_short() {
    assert_eq!(scheduled(1, 500, Shard::WHOLE), scheduled(1, 900, Shard::WHOLE)[..500]);
    assert_ne!(scheduled(1, 500, Shard::WHOLE), scheduled(2, 500, Shard::WHOLE));
}

#[test]
fn the_first_failure_and_the_tally_are_the_same_at_any_number_of_jobs() {
    let (problem, mutant) = (&floors::PROBLEM, mutant(&floors::PROBLEM, "enclosed-cell"));
    for seed in 0..6 {
        let run = |jobs| {
            let result =
                stress(problem, mutant, Setting { max_size: 5, ..plan(seed, 100_000, jobs) });
            let failure = result.failure().unwrap();
            (
                result.tally.clone(),
                failure.case.clone(),
                failure.original.clone(),
                failure.shrink_runs,
            )
        };
        assert!([2, 5, 16].into_iter().all(|jobs| run(jobs) == run(1)), "seed {seed}");
    }
}

#[test]
fn the_shards_of_a_sweep_add_up_to_the_ground_truth() {
    let problem = &bojanje::PROBLEM;
    let mut totals = BTreeMap::new();
    let (subject, stop) = (
        Subject::InProcess {
            judge: Box::new(|grid, text| crate::grid::oracle::judge(problem, grid, text)),
            pace: Pace::Oracle,
        },
        Stop::default(),
    );
    for shard in "1/3".parse::<Shard>().unwrap().siblings() {
        let mut sweep = problem.inputs.sweep(Some(3), shard).unwrap();
        let result = Stress::new(problem, &subject, &stop).run(&mut sweep, &mut |_| {}).unwrap();
        assert!(result.failure().is_none());
        for (shape, census) in sweep.censuses {
            let (grids, paintable) = totals.entry(shape.size()).or_insert((0, 0));
            *grids += census.passed;
            *paintable += census.solvable;
        }
    }
    assert_eq!(totals, BTreeMap::from([(1, (3, 3)), (2, (81, 47)), (3, (19_683, 1347))]));
}
