use std::sync::LazyLock;

use super::{mutant, subject};
use crate::basics::stop::Stop;
use crate::basics::verdict::Verdict;
use crate::builtin::{bojanje, floors};
use crate::engine::{Ending, Failure, Observer, Progress, Stress};
use crate::grid::family::CaseId;
use crate::grid::{Answer, GridProblem, Input, Mutant, Solver};
use crate::problem::{Pace, Problem, Stored};

/// Shrinks `grid` as if a user had brought it, with the runs that `pace` affords.
fn shrunk<A: Answer>(
    problem: &GridProblem<A>,
    mutant: &Mutant<A::Cell>,
    grid: Input<A>,
    pace: Pace,
) -> Failure<GridProblem<A>> {
    shrunk_while(problem, mutant, grid, pace, &Stop::default(), &mut |_| {})
}

fn shrunk_while<A: Answer>(
    problem: &GridProblem<A>,
    mutant: &Mutant<A::Cell>,
    grid: Input<A>,
    pace: Pace,
    stop: &Stop,
    observer: Observer<'_>,
) -> Failure<GridProblem<A>> {
    let (subject, stored) =
        (&subject(problem, mutant, pace), &[Stored::input(problem, String::new(), grid)]);
    let stress = Stress { stored, jobs: 2, ..Stress::new(problem, subject, stop) };
    let Ending::Failure(failure) = stress.run_stored(observer).unwrap().ending else {
        panic!("it passes")
    };
    *failure
}

fn case<A: Answer>(problem: &GridProblem<A>, id: &str) -> Input<A> {
    CaseId::parse(&problem.inputs, id).unwrap().build()
}

#[test]
fn a_conflict_hidden_in_four_million_cells_comes_down_to_its_four_in_few_runs() {
    let problem = &bojanje::PROBLEM;
    // It paints what it can, and prints nothing at all for the rest.
    let run = |canvas: &bojanje::Canvas| {
        bojanje::solve(canvas, Solver::Fast).unwrap().to_string().replace("-1", "")
    };
    let never_impossible = Mutant { name: "", mistake: "", verdict: Verdict::FormatError, run };
    for id in [
        "late-conflict-2000-1",
        "late-conflict-2000-2",
        "mid-conflict-2000-1",
        "mid-conflict-2000-2",
    ] {
        let shrunk = shrunk(problem, &never_impossible, case(problem, id), Pace::SlowStart);
        assert_eq!(
            (&*problem.print(&shrunk.input), shrunk.is_smallest),
            (&b"2\n0 0\n0 1\n"[..], true)
        );
        assert!(shrunk.shrink_runs < 250, "{id} took {} runs", shrunk.shrink_runs);
    }
}

#[test]
fn a_failure_at_a_threshold_stops_exactly_there() {
    let problem = &bojanje::PROBLEM;
    let result = shrunk(
        problem,
        mutant(problem, "packed-index"),
        case(problem, "longest-2000-1"),
        Pace::SlowStart,
    );
    assert_eq!((result.input.rows(), result.is_smallest), (1025, false));
    assert!(result.shrink_runs <= 1200, "{} runs", result.shrink_runs);

    let problem = &floors::PROBLEM;
    let result = shrunk(
        problem,
        mutant(problem, "word-carry"),
        case(problem, "word-edges-500-3"),
        Pace::SlowStart,
    );
    assert_eq!(problem.print(&result.input), format!("1 65\n{}x.\n", ".".repeat(63)).as_bytes());
    assert!(result.shrink_runs <= 500, "{} runs", result.shrink_runs);
}

#[test]
fn a_fault_that_no_edit_keeps_is_sought_in_every_family_up_to_the_largest_size() {
    static LAST_TRIED: LazyLock<bojanje::Canvas> = LazyLock::new(|| {
        let family = bojanje::PROBLEM.inputs.families.last().unwrap();
        CaseId { family, size: 1599, seed: 0 }.build()
    });
    let run = |canvas: &bojanje::Canvas| match canvas.rows() == 2000 || *canvas == *LAST_TRIED {
        true => String::new(),
        false => bojanje::solve(canvas, Solver::Fast).unwrap().to_string(),
    };
    let two_canvases = Mutant { name: "", mistake: "", verdict: Verdict::FormatError, run };
    let problem = &bojanje::PROBLEM;
    let result = shrunk(problem, &two_canvases, case(problem, "longest-2000-1"), Pace::Native);
    assert_eq!(result.input.rows(), 1599);
}

#[test]
fn smallest_possible_is_claimed_only_when_every_smaller_grid_was_run() {
    let (problem, mutant) = (&floors::PROBLEM, mutant(&floors::PROBLEM, "enclosed-cell"));
    let enclosed = floors::parse(b"4 5\n..x..\n.x.x.\n..x..\nx....").unwrap();
    // There are 1674 rooms with fewer than nine cells, and these paces afford 200 and 2000 runs.
    for (pace, is_smallest) in [(Pace::SlowStart, false), (Pace::Native, true)] {
        let result = shrunk(problem, mutant, enclosed.clone(), pace);
        assert_eq!(
            (&*problem.print(&result.input), result.is_smallest),
            (&b"3 3\n.x.\nx.x\n.x.\n"[..], is_smallest)
        );
    }
}

#[test]
fn the_kind_of_failure_is_kept() {
    let problem = &floors::PROBLEM;
    let run = |room: &floors::Room| if room.rows() < 5 { "9 9".to_owned() } else { String::new() };
    let two_bugs = Mutant { name: "", mistake: "", verdict: Verdict::WrongAnswer, run };
    let result = shrunk(problem, &two_bugs, case(problem, "both-segments-500-1"), Pace::Native);
    assert_eq!(problem.print(&result.input), b"5 1\n.\n.\n.\n.\n.\n");
}

#[test]
fn an_interrupt_keeps_the_best_so_far() {
    let (problem, mutant) = (&floors::PROBLEM, mutant(&floors::PROBLEM, "both-directions"));
    let (grid, stop) = (case(problem, "tight-500-1"), Stop::default());
    let mut stop_once_smaller = |event: Progress<'_>| {
        if matches!(event, Progress::Shrinking { extent, .. } if extent != problem.extent(&grid)) {
            stop.request();
        }
    };
    let result =
        shrunk_while(problem, mutant, grid.clone(), Pace::SlowStart, &stop, &mut stop_once_smaller);
    assert!(result.cut_short && result.input.cells().len() < grid.cells().len());
    assert!(problem.judge_mutant(mutant, &result.input).is_err());
}
