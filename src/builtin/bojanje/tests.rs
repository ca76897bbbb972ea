//! Expected counts come from separate exhaustive searches and from OEIS A048163.

use super::*;
use crate::basics::verdict::Verdict;
use crate::grid::{Answer as _, Position, Shape, enumerate};

/// Rows between slashes.
fn canvas(rows: &str) -> Canvas {
    parse(format!("{}\n{}", rows.split('/').count(), rows.replace('/', "\n")).as_bytes()).unwrap()
}

fn strokes(canvas: &Canvas, solver: Solver) -> Option<usize> {
    solve(canvas, solver).unwrap().steps()
}

fn cases(family: &str, size: usize) -> impl Iterator<Item = Canvas> {
    (0..12).map(move |seed| generate(&format!("{family}-{size}-{seed}")).unwrap())
}

/// Every paintable canvas, by closing the blank one under single strokes.
fn paintable(side: usize) -> Vec<Canvas> {
    let mut found = vec![Canvas::filled(Shape::square(side), Colour::White)];
    let mut seen: std::collections::HashSet<Canvas> = found.iter().cloned().collect();
    let mut next = 0;
    while let Some(canvas) = found.get(next).cloned() {
        for (line, colour) in (0..side).flat_map(|line| [(line, Colour::Red), (line, Colour::Blue)])
        {
            for (rows, columns) in [(line..line + 1, 0..side), (0..side, line..line + 1)] {
                let mut painted = canvas.clone();
                painted.fill(rows, columns, colour);
                found.extend(seen.insert(painted.clone()).then_some(painted));
            }
        }
        next += 1;
    }
    found
}

#[test]
fn every_solver_and_the_witness_count_the_known_paintable_canvases() {
    for (side, expected) in [(1, 3), (2, 47), (3, 1347)] {
        let count = |is_paintable: &dyn Fn(&Canvas) -> bool| {
            enumerate::all(Shape::square(side)).filter(is_paintable).count()
        };
        for solver in [Solver::Fast, Solver::Naive, Solver::Exhaustive] {
            assert_eq!(count(&|canvas| strokes(canvas, solver).is_some()), expected, "{solver}");
        }
        assert_eq!(count(&|canvas| witness::find(canvas).is_none()), expected);
    }
}

#[test]
fn paintable_4x4_canvases_by_fewest_strokes_match_the_ground_truth() {
    let canvases = paintable(4);
    assert_eq!(canvases.len(), 58_799);
    for solver in [Solver::Fast, Solver::Exhaustive] {
        let mut counts = [0; 8];
        canvases.iter().for_each(|canvas| counts[strokes(canvas, solver).unwrap()] += 1);
        assert_eq!(counts, [1, 16, 144, 928, 4566, 16736, 35256, 1152], "{solver}");
    }
    assert!(canvases.iter().all(|canvas| witness::find(canvas).is_none()));
}

#[test]
fn canvases_without_white_are_the_lonesum_matrices() {
    for (side, expected) in [(1, 2), (2, 14), (3, 230), (4, 6902)] {
        let canvases = (0..1 << (side * side)).map(|bits| {
            let cells = (0..side * side).map(|cell| [Colour::Red, Colour::Blue][bits >> cell & 1]);
            Canvas::from_cells(Shape::square(side), cells.collect())
        });
        assert_eq!(
            canvases.filter(|canvas| strokes(canvas, Solver::Fast).is_some()).count(),
            expected
        );
    }
}

#[test]
fn every_witness_is_an_unpaintable_crossing() {
    let paintable = paintable(2);
    let large = ["near-miss", "late-conflict", "mid-conflict", "ragged-white"]
        .map(|family| cases(family, 40));
    for canvas in enumerate::all(Shape::square(3)).chain(large.into_iter().flatten()) {
        let witness = witness::find(&canvas);
        assert_eq!(witness.is_some(), strokes(&canvas, Solver::Naive).is_none());
        if let Some(cells) = witness.map(|witness| witness.cells()) {
            assert_eq!(cells[3], Position::new(cells[2].row, cells[1].column));
            assert!(!paintable.contains(&Canvas::from_cells(
                Shape::square(2),
                cells.map(|at| canvas[at]).into()
            )));
        }
    }
}

#[test]
fn solvers_refuse_what_is_past_their_size() {
    let refusal = |size, solver| {
        solve(&cases("plain", size).next().unwrap(), solver).err().map(|e| e.to_string())
    };
    assert_eq!([refusal(4, Solver::Exhaustive), refusal(512, Solver::Naive)], [None, None]);
    assert_eq!(
        refusal(5, Solver::Exhaustive).unwrap(),
        "the exhaustive solver's limit is 4 rows, and this input has 5"
    );
    assert_eq!(
        refusal(513, Solver::Naive).unwrap(),
        "the naive solver's limit is 512 rows, and this input has 513"
    );
}

#[test]
fn each_kind_of_wrong_answer_is_rejected_and_explained() {
    use Verdict::{FormatError, WrongAnswer};
    let cross = canvas("0 0 1/1 1 1/0 0 1");
    for (output, verdict, message) in [
        ("-1", WrongAnswer, "the answer -1 is false: this canvas can be painted"),
        ("1\n2 3 1", WrongAnswer, "cell (2, 1) should be red, but no stroke paints it"),
        (
            "2\n2 3 1\n1 2 2",
            WrongAnswer,
            "cell (2, 1) should be red, but stroke 2 (row 2 blue) leaves it blue",
        ),
        (
            "3\n2 2 1\n2 3 1\n1 2 1",
            WrongAnswer,
            "cell (1, 2) should be white, but stroke 1 (column 2 red) leaves it red",
        ),
        ("1\n3 1 1", WrongAnswer, "line 2: the kind is `3`, but must be from 1 to 2"),
        ("1\n1 4 1", WrongAnswer, "line 2: the index is `4`, but must be from 1 to 3"),
        ("1\n1 1 0", WrongAnswer, "line 2: the colour is `0`, but must be from 1 to 2"),
        ("-2", WrongAnswer, "the number of strokes is `-2`"),
        ("", FormatError, "the output ends where the number of strokes or -1 should be"),
        ("-1 0", FormatError, "the output goes on after -1"),
        (
            "2\n2 3 1",
            FormatError,
            "the output announces 2 strokes, so 6 numbers should follow, not 3",
        ),
        ("0\n1", FormatError, "the output announces 0 strokes, so 0 numbers should follow, not 1"),
        ("1\n1 01 1", FormatError, "line 2: `01` is not a plain integer"),
    ] {
        let rejection = check(&cross, output.as_bytes()).unwrap_err();
        assert_eq!((rejection.verdict(), &*rejection.to_string()), (verdict, message));
    }
    assert!(check(&cross, b"2\n2 3 1\n1 2 1").is_ok());
    assert_eq!(
        check(&cross, b"2\n2 3 1\n1 2 2").map_err(|fault| (fault.cells, fault.step)),
        Err((vec![Position::new(1, 0)], Some(1)))
    );
}

#[test]
fn an_answer_prints_as_it_is_read() {
    for (rows, output) in [("0 0 2/1 1 1/0 0 2", "2\n2 3 2\n1 2 1\n"), ("1 2/2 1", "-1\n")] {
        assert_eq!(check(&canvas(rows), output.as_bytes()).unwrap().to_string(), output);
    }
}

#[test]
fn strokes_for_an_impossible_canvas_are_answered_with_its_four_cells() {
    let impossible = canvas("1 1 2/2 1 1/2 1 1");
    assert_eq!(check(&impossible, b"-1\r\n"), Ok(Answer::Impossible));
    assert_eq!(
        check(&impossible, b"0").unwrap_err().to_string(),
        "the answer should be -1: no order of strokes gives the four cells (1, 1), (1, 3), (2, 1) and (2, 3) their colours"
    );
}

#[test]
fn exactly_4000_strokes_are_accepted_and_4001_are_not() {
    let red = canvas("1");
    let output = |count: usize| format!("{count}\n{}1 1 1", "2 1 2\n".repeat(count - 1));
    let Ok(Answer::Strokes(mut strokes)) = check(&red, output(4000).as_bytes()) else {
        panic!("4000 are refused")
    };
    let rejection = check(&red, output(4001).as_bytes()).unwrap_err();
    assert_eq!(rejection.to_string(), "4001 strokes, but the limit is 4000");
    assert!(naive::replay(&red, &Answer::Strokes(strokes.clone())));
    strokes.push(strokes[3999]);
    assert_eq!(check::check(&red, &Answer::Strokes(strokes.clone())), Err(rejection));
    assert!(!naive::replay(&red, &Answer::Strokes(strokes)));
}

#[test]
fn both_readers_name_the_place_and_the_cause() {
    for (text, strict, lenient) in [
        (
            "2\n0 1\n0 3\n",
            "line 3, column 3: expected 0, 1 or 2, found `3`",
            "line 3, column 3: expected 0, 1 or 2, found `3`",
        ),
        (
            "2\n01\n0 1\n",
            "line 2, column 2: expected a space, found `1`",
            "line 2, column 1: expected 0, 1 or 2, found `01`",
        ),
        (
            "2\n0\n0 1\n",
            "line 2, column 2: expected a space, found the end of the line",
            "line 2, column 2: the row is too short: 1 of 2 cells",
        ),
        (
            "1\n0 1\n",
            "line 2, column 2: expected the end of the line, found a space",
            "line 2, column 3: the row is too long; expected 1 cell",
        ),
        (
            "1\n0\n0\n",
            "line 3, column 1: expected the end of the file, found `0`",
            "line 3, column 1: extra row `0`; the first line gives 1 row",
        ),
        (
            "2001\n",
            "line 1, column 1: the size is `2001`, but must be from 1 to 2000",
            "line 1, column 1: the size is `2001`, but must be from 1 to 2000",
        ),
    ] {
        assert_eq!((PROBLEM.notation.validate)(text.as_bytes()).unwrap_err().to_string(), strict);
        assert_eq!(parse(text.as_bytes()).unwrap_err().to_string(), lenient);
    }
    assert_eq!(print(&parse("2\r\n0,\t1 \r\n\r\n2\u{a0}1".as_bytes()).unwrap()), b"2\n0 1\n2 1\n");
}

#[test]
fn the_families_keep_their_promises() {
    for size in [1, 2, 3, 4] {
        assert!(
            cases("longest", size)
                .all(|canvas| strokes(&canvas, Solver::Exhaustive) == Some(2 * size - 1))
        );
    }
    assert!(cases("longest", 2000).all(|canvas| strokes(&canvas, Solver::Fast) == Some(3999)));
    for size in [3, 4, 9, 64] {
        for family in
            ["strokes", "overpainted", "stripes", "white-block", "staircase", "blocks", "counters"]
        {
            assert!(
                cases(family, size).all(|canvas| strokes(&canvas, Solver::Naive).is_some()),
                "{family}"
            );
        }
        for family in ["late-conflict", "mid-conflict", "wide-conflict", "thue-morse"] {
            assert!(
                cases(family, size).all(|canvas| strokes(&canvas, Solver::Naive).is_none()),
                "{family}"
            );
        }
    }
}

#[test]
fn answers_outside_the_known_relations_are_refused() {
    assert_eq!(
        [2, 3, 4].map(|fast| (PROBLEM.checks.agrees)(fast, Solver::Exhaustive, 3)),
        [false, true, false]
    );
    assert_eq!(
        [2, 3, 4].map(|fast| (PROBLEM.checks.agrees)(fast, Solver::Naive, 3)),
        [true, true, false]
    );
    let fault = (PROBLEM.checks.symmetries)(&canvas("1"), &Answer::Impossible).unwrap_err();
    assert_eq!(fault, "the answer starts with -1, but with 1 when transposed");
}

#[test]
fn an_answer_that_is_too_long_is_told_which_line_it_paints_twice() {
    let output = |count: usize| format!("{count}\n2 1 1\n1 2 1\n{}", "1 1 1\n".repeat(count - 2));
    let waste = |count| waste::waste(&canvas("1 1/1 1"), output(count).as_bytes());
    assert_eq!(waste(4000), None);
    assert_eq!(
        waste(4001).unwrap(),
        "row 1 is painted twice, by strokes 3 and 4. Only a line's last stroke shows, so 3998 strokes could go."
    );
}

#[test]
fn a_collision_of_two_lines_is_unpaintable_and_one_of_three_colours_is_paintable() {
    for canvas in hashes::every_short_collision() {
        let mixed_rows = |canvas: &Canvas| {
            canvas.each_row().filter(|row| row.iter().any(|&cell| cell != Colour::Red)).count()
        };
        let is_one_line = mixed_rows(&canvas).min(mixed_rows(&canvas.transposed())) == 1;
        assert_eq!(strokes(&canvas, Solver::Naive).is_some(), is_one_line);
    }
}

#[test]
fn an_exact_count_comes_in_a_canvas_that_can_be_painted() {
    let has_256 = |canvas: &Canvas| {
        let count = |row: &[Colour], colour| row.iter().filter(|&&cell| cell == colour).count();
        canvas
            .each_row()
            .any(|row| [Colour::Red, Colour::Blue].map(|c| count(row, c)).contains(&256))
    };
    let exact = cases("exact-count", 300).filter(|c| has_256(c) || has_256(&c.transposed()));
    let paintable: Vec<_> = exact.map(|canvas| strokes(&canvas, Solver::Naive).is_some()).collect();
    assert!(paintable.contains(&true), "{paintable:?}");
}

#[test]
fn every_power_of_two_is_the_count_of_a_colour_in_a_line_of_a_paintable_canvas() {
    let mut counts = std::collections::BTreeSet::new();
    for canvas in
        cases("power-count", 1100).take(6).filter(|it| strokes(it, Solver::Fast).is_some())
    {
        for colour in [Colour::Red, Colour::Blue] {
            counts.extend(
                canvas.each_row().map(|row| row.iter().filter(|&&cell| cell == colour).count()),
            );
        }
    }
    assert!((0..=10).all(|exponent| counts.contains(&(1 << exponent))), "{counts:?}");
}
