//! A canary for each of the oracle's checks: Bojanje with one part broken on purpose.

use super::{Answer, Canvas, PROBLEM, fast, format};
use crate::basics::text::InputError;
use crate::basics::verdict::Verdict;
use crate::builtin::bojanje;
use crate::grid::GridProblem;
use crate::grid::oracle::judge;
use crate::problem::Judgement;

/// Breaks one part of the problem.
type Damage = fn(&mut GridProblem<Answer>);

fn one_red_row(damage: Damage) -> Judgement {
    let mut problem = PROBLEM;
    damage(&mut problem);
    judge(&problem, &bojanje::parse(b"2\n1 1\n0 0").unwrap(), &mut Vec::new())
}

fn wasteful(canvas: &Canvas) -> Answer {
    match fast::solve(canvas) {
        Answer::Strokes(strokes) => Answer::Strokes(strokes.repeat(2)),
        Answer::Impossible => Answer::Impossible,
    }
}

#[test]
fn each_broken_part_is_caught_and_named() {
    let canaries: [(Damage, &str); 8] = [
        (
            |p| p.notation.read = |text| Ok(format::read(text)?.transposed()),
            "the reader makes another grid of the printed input",
        ),
        (
            |p| p.notation.validate = |_| Err(InputError::TooLong),
            "the validator refuses the printed input",
        ),
        (|p| p.solvers.fast = |_| Answer::Impossible, "the fast solver: the answer -1 is false"),
        (
            |p| p.solvers.naive = |_| Ok(Answer::Impossible),
            "the naive solver: the answer -1 is false",
        ),
        (
            |p| p.solvers.exhaustive = |_| Ok(Answer::Impossible),
            "the exhaustive solver: the answer -1 is false",
        ),
        (
            |p| p.solvers.fast = wasteful,
            "the fast solver finds 2 strokes, but the naive one 1 stroke",
        ),
        (
            |p| {
                p.checks.check = |_, _| Ok(());
                p.solvers.naive = |_| Ok(Answer::Impossible);
            },
            "the fast solver finds 1 stroke, but the naive one no solution",
        ),
        (|p| p.checks.symmetries = |_, _| Err("lopsided".to_owned()), "lopsided"),
    ];
    for (damage, message) in canaries {
        let rejection = one_red_row(damage).unwrap_err().rejection;
        assert!(rejection.message.starts_with(message), "{rejection}");
    }
}

#[test]
fn a_panic_is_a_failure_of_its_case() {
    let rejection =
        one_red_row(|p| p.solvers.fast = |_| panic!("on purpose")).unwrap_err().rejection;
    assert_eq!(rejection.verdict(), Verdict::RuntimeError);
    assert!(rejection.message.ends_with("on purpose"), "{rejection}");
}

#[test]
fn a_pass_says_which_references_it_met() {
    let small = one_red_row(|_| {}).unwrap();
    assert_eq!(
        (small.steps, small.fewest, small.met_naive, small.met_exhaustive),
        (Some(1), Some(1), true, true)
    );
    for (id, steps, met_naive) in [("longest-5-1", 9, true), ("longest-600-1", 1199, false)] {
        let pass = judge(&PROBLEM, &bojanje::generate(id).unwrap(), &mut Vec::new()).unwrap();
        assert_eq!(
            (pass.steps, pass.fewest, pass.met_naive, pass.met_exhaustive),
            (Some(steps), None, met_naive, false)
        );
    }
}
