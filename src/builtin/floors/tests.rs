//! Expected counts come from separate exhaustive searches and from OEIS A287274.

use std::collections::BTreeSet;

use super::*;
use crate::basics::verdict::Verdict;
use crate::grid::{Shape, enumerate};

fn room(rows: &[&str]) -> Room {
    parse(format!("{} {}\n{}", rows.len(), rows[0].len(), rows.join("\n")).as_bytes()).unwrap()
}

fn full_size(family: &str) -> impl Iterator<Item = Room> {
    (0..24).map(move |seed| generate(&format!("{family}-500-{seed}")).unwrap())
}

/// The first cell of each row segment, straight from the definition.
fn segment_starts(room: &Room) -> Vec<Pour> {
    let starts = |&at: &Position| {
        room[at] == Tile::Free
            && (at.column == 0 || room.row(at.row)[at.column - 1] == Tile::Furniture)
    };
    room.shape().positions().filter(starts).map(|at| Pour { at }).collect()
}

/// Pours on each cell that is still bare, in reading order, a cell at a time.
fn pours_on_bare_cells(room: &Room) -> Vec<Pour> {
    let (mut pours, mut is_wet_column, mut is_wet_row) =
        (Vec::new(), vec![false; room.columns()], false);
    for at in room.shape().positions() {
        is_wet_row &= at.column > 0;
        if room[at] == Tile::Furniture {
            (is_wet_row, is_wet_column[at.column]) = (false, false);
        } else if !is_wet_row && !is_wet_column[at.column] {
            (is_wet_row, is_wet_column[at.column]) = (true, true);
            pours.push(Pour { at });
        }
    }
    pours
}

#[test]
fn the_naive_solver_finds_the_most_pours_that_share_no_segment() {
    let shape = Shape { rows: 3, columns: 3 };
    for room in enumerate::all::<Tile>(shape) {
        let is_open = |a: Position, b: Position| {
            let mut between = shape
                .positions()
                .filter(|at| (a..=b).contains(at) && (at.column == a.column || a.row == b.row));
            (a.row == b.row || a.column == b.column) && between.all(|at| room[at] == Tile::Free)
        };
        let sets = enumerate::all::<Tile>(shape).map(|set| segments::furniture(&set));
        let apart = sets.filter(|set| {
            set.iter()
                .all(|&a| room[a] == Tile::Free && set.iter().all(|&b| b <= a || !is_open(a, b)))
        });
        assert_eq!(Some(naive::solve(&room).pours.len()), apart.map(|set| set.len()).max());
    }
}

#[test]
fn rooms_by_fewest_pours_match_the_ground_truth() {
    let expected: [&[usize]; 2] =
        [&[1, 76, 313, 115, 6, 1], &[1, 320, 9069, 30104, 20363, 4994, 651, 32, 2]];
    for (side, expected) in [3, 4].into_iter().zip(expected) {
        let mut counts = vec![0; expected.len()];
        for room in enumerate::all(Shape::square(side)) {
            counts[solve(&room, Solver::Exhaustive).unwrap().pours.len()] += 1;
        }
        assert_eq!(counts, expected);
    }
}

#[test]
fn the_checker_and_the_replay_accept_exactly_the_known_sets_of_pours() {
    for (side, expected) in [(1, 1), (2, 11), (3, 421), (4, 59_747)] {
        let room = Room::filled(Shape::square(side), Tile::Free);
        let accepted = (0..1 << (side * side)).filter(|set| {
            let cells = room.shape().positions().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
            let answer = Answer { pours: cells.map(|(_, at)| Pour { at }).collect() };
            let accepted = check::check(&room, &answer).is_ok();
            assert_eq!(accepted, naive::replay(&room, &answer));
            accepted
        });
        assert_eq!(accepted.count(), expected);
    }
}

#[test]
fn the_checker_matches_the_replay_on_every_3x3_room_and_set_of_pours() {
    for room in enumerate::all(Shape::square(3)) {
        for set in enumerate::all::<Tile>(Shape::square(3)) {
            let answer = Answer {
                pours: segments::furniture(&set).into_iter().map(|at| Pour { at }).collect(),
            };
            assert_eq!(check::check(&room, &answer).is_ok(), naive::replay(&room, &answer));
        }
    }
}

#[test]
fn the_exhaustive_solver_takes_32_free_cells_and_no_more() {
    let fewest = |room: &Room| solve(room, Solver::Exhaustive).map(|answer| answer.pours.len());
    assert_eq!(fewest(&room(&["........"; 4])), Ok(4));
    assert_eq!(fewest(&room(&[&"..x".repeat(16)])), Ok(16));
    assert_eq!(fewest(&room(&[&".x".repeat(32)])), Ok(32));
    let refusal = fewest(&room(&["..........."; 3])).unwrap_err().to_string();
    assert_eq!(refusal, "the exhaustive solver's limit is 32 free cells, and this input has 33");
}

#[test]
fn the_word_parallel_solver_pours_where_the_plain_one_does() {
    for (family, size, seed) in
        generate::FAMILIES.iter().flat_map(|f| [(f, 64, 1), (f, 129, 2), (f, 500, 3)])
    {
        let room = CaseId { family, size, seed }.build();
        assert_eq!(fast::solve(&room).pours, pours_on_bare_cells(&room), "{}", family.name);
    }
}

#[test]
fn each_kind_of_wrong_answer_is_rejected_and_explained() {
    use Verdict::{FormatError, WrongAnswer};
    let room = room(&[".x.", "..."]);
    for (output, verdict, message) in [
        ("", WrongAnswer, "cell (1, 1) is left bare: no pour reaches it (and 4 more bare cells)"),
        ("2 1", WrongAnswer, "cell (1, 3) is left bare: no pour reaches it"),
        ("2 1\n1 2", WrongAnswer, "pour 2 is on furniture, at (1, 2)"),
        ("2 1\n3 1", WrongAnswer, "line 2: the row is `3`, but must be from 1 to 2"),
        ("1 0", WrongAnswer, "line 1: the column is `0`, but must be from 1 to 3"),
        ("-1 1", WrongAnswer, "line 1: the row is `-1`, but must be from 1 to 2"),
        (
            "2\n2 1\n1 3",
            FormatError,
            "the output has 5 numbers, but a pour takes two and there is no count line",
        ),
        (&"9 9\n".repeat(1001), WrongAnswer, "1001 pours, but the limit is 1000"),
        ("2 1\n1 +3", FormatError, "line 2: `+3` is not a plain integer"),
    ] {
        let rejection = check(&room, output.as_bytes()).unwrap_err();
        assert_eq!((rejection.verdict(), &*rejection.to_string()), (verdict, message));
    }
    assert_eq!(check(&room, b"\xef\xbb\xbf\r\n2\t1 1\r\n\r\n3").unwrap().pours.len(), 2);
}

#[test]
fn paint_stops_at_furniture_in_every_direction() {
    let cross = room(&["xx.xx", "xxxxx", ".x.x.", "xxxxx", "xx.xx"]);
    assert!(check(&cross, b"3 3").unwrap_err().to_string().ends_with("(and 3 more bare cells)"));
    // Furniture that a pour's row runs up to must still stop a column.
    assert_eq!(
        check(&room(&[".x", "x.", ".x"]), b"2 2 1 1").unwrap_err().cells,
        [Position::new(2, 0)]
    );
    assert!(check(&room(&["...", ".xx"]), b"1 3 2 1").is_ok());
    assert!(check(&room(&["..x", "x.."]), b"1 1 2 3").is_ok());
}

#[test]
fn an_answer_prints_as_it_is_read() {
    assert_eq!(check(&room(&[".x.", "..."]), b"2 1 1 3").unwrap().to_string(), "2 1\n1 3\n");
}

#[test]
fn exactly_1000_pours_are_accepted_and_1001_are_not() {
    let room = room(&["."]);
    let mut answer = check(&room, "1 1\n".repeat(1000).as_bytes()).unwrap();
    let rejection = check(&room, "1 1\n".repeat(1001).as_bytes()).unwrap_err();
    assert_eq!(rejection.to_string(), "1001 pours, but the limit is 1000");
    assert!(naive::replay(&room, &answer));
    answer.pours.push(answer.pours[0]);
    assert_eq!(check::check(&room, &answer), Err(rejection));
    assert!(!naive::replay(&room, &answer));
}

#[test]
fn the_validator_names_the_place_and_the_cause() {
    let most = format!("2 251\n{}\n{}..\n", "x".repeat(251), "x".repeat(249));
    assert!((PROBLEM.notation.validate)(most.as_bytes()).is_ok());
    let one_then_most = format!("2 500\nx{}\n{}\n", ".".repeat(499), "x".repeat(500));
    for (text, error) in [
        ("", "line 1, column 1: expected the number of rows, found the end of the file"),
        ("01 1\n.\n", "line 1, column 1: the number of rows has a leading zero"),
        ("0 1\n", "line 1, column 1: the number of rows is `0`, but must be from 1 to 500"),
        ("1 501\n", "line 1, column 3: the number of columns is `501`, but must be from 1 to 500"),
        ("1  1\n.\n", "line 1, column 3: expected the number of columns, found a space"),
        ("1\t1\n.\n", "line 1, column 2: expected a space, found a tab"),
        (
            "\u{feff}1 1\n.\n",
            "line 1, column 1: expected the number of rows, found a byte order mark",
        ),
        (
            "1 1\n.\r\n",
            "line 2, column 2: expected the end of the line, found a carriage return (lines must end in LF, not CRLF)",
        ),
        ("1 1\nX\n", "line 2, column 1: expected `.` or `x`, found `X`"),
        (&one_then_most, "line 3, column 500: this is `x` number 501, but the limit is 500"),
        ("1 2\n.X\n", "line 2, column 2: expected `.` or `x`, found `X`"),
        ("1 2\n.č\n", "line 2, column 2: expected `.` or `x`, found `č`"),
        ("1 2\n.\n", "line 2, column 2: expected `.` or `x`, found the end of the line"),
        ("1 1\n..\n", "line 2, column 2: expected the end of the line, found `.`"),
        ("2 1\n.\n", "line 3, column 1: expected `.` or `x`, found the end of the file"),
        (
            "1 1\n.",
            "line 2, column 2: expected the end of the line, found the end of the file, with no final newline",
        ),
        ("1 1\n.\n\n", "line 3, column 1: expected the end of the file, found an empty line"),
        (
            &most.replace("x..", "xx."),
            "line 3, column 250: this is `x` number 501, but the limit is 500",
        ),
    ] {
        assert_eq!((PROBLEM.notation.validate)(text.as_bytes()).unwrap_err().to_string(), error);
    }
}

#[test]
fn the_reader_takes_a_room_as_people_save_it() {
    let clean = "2 3\n.x.\n..x\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    for text in [
        b"\xef\xbb\xbf2 3\r\n.X.\r\n..x".to_vec(),
        b"2\xa03\r.x.\r..x\r\x1a".to_vec(),
        "\n 2,\t3 \n\n. x\u{a0}.\t\n,,\n.;\".\";x\n\n".into(),
        utf16(u16::to_le_bytes, "\u{feff}2 3\r\n.x.\r\n..x\r\n"),
        utf16(u16::to_be_bytes, "\u{feff}2 3\n.x.\n..x\n"),
        utf16(u16::to_le_bytes, clean),
    ] {
        assert_eq!(print(&parse(&text).unwrap()), clean.as_bytes());
    }
}

#[test]
fn the_reader_names_the_place_and_the_cause() {
    let too_many = format!("2 251\n{}\n{}.\n", "x".repeat(251), "X".repeat(250));
    for (text, error) in [
        ("\n", "line 2, column 1: the input is empty; expected the number of rows"),
        ("My room\n1 1\n.", "line 1, column 1: expected the number of rows, found `My`"),
        ("1\n.", "line 1, column 2: expected the number of columns, found the end of the line"),
        ("1 1 1\n.", "line 1, column 5: unexpected `1` after the number of columns"),
        ("501 1", "line 1, column 1: the number of rows is `501`, but must be from 1 to 500"),
        ("2 2\r\n..\r\n.\r\n", "line 3, column 2: the row is too short: 1 of 2 cells"),
        ("1 2\n...", "line 2, column 3: the row is too long; expected 2 cells"),
        ("1 2\n.\x1b", "line 2, column 2: expected `.` or `x`, found `\\u{1b}`"),
        ("2 1\n.\n", "line 3, column 1: the input ends after 1 of 2 rows"),
        ("1 1\n.\n\nx", "line 4, column 1: extra row `x`; the first line gives 1 row"),
        (&too_many, "line 3, column 250: this is `x` number 501, but the limit is 500"),
    ] {
        assert_eq!(parse(text.as_bytes()).unwrap_err().to_string(), error);
    }
}

#[test]
fn the_limit_families_are_exactly_at_their_limits_in_varied_layouts() {
    let counts = |room: &Room| [room, &room.transposed()].map(|room| segment_starts(room).len());
    assert!(
        full_size("crowded").all(|room| print(&room).iter().filter(|&&c| c == b'x').count() == 500)
    );
    assert!(full_size("row-segments").all(|room| counts(&room)[0] == 1000));
    assert!(full_size("column-segments").all(|room| counts(&room)[1] == 1000));
    assert!(
        full_size("both-segments").chain(full_size("tight")).all(|room| counts(&room) == [1000; 2])
    );
    assert!(full_size("greedy-trap").any(|room| pours_on_bare_cells(&room).len() >= 997));
    assert!(
        full_size("both-segments").map(|room| print(&room)).collect::<BTreeSet<_>>().len() >= 20
    );
}

#[test]
fn a_tight_room_needs_every_one_of_its_1000_pours() {
    for room in full_size("tight").take(2).flat_map(|room| [room.transposed(), room]) {
        let pours = segment_starts(&room);
        assert!(naive::replay(&room, &Answer { pours: pours.clone() }));
        for dropped in 0..1000 {
            let pours = [&pours[..dropped], &pours[dropped + 1..]].concat();
            assert!(check::check(&room, &Answer { pours }).is_err(), "pour {dropped} is spare");
        }
    }
}

#[test]
fn answers_outside_the_known_relations_are_refused() {
    assert_eq!(
        [2, 3, 6, 7].map(|fast| (PROBLEM.checks.agrees)(fast, Solver::Exhaustive, 3)),
        [false, true, true, false]
    );
    assert_eq!(
        [1, 2, 4, 5].map(|fast| (PROBLEM.checks.agrees)(fast, Solver::Naive, 4)),
        [false, true, true, false]
    );
    let room = room(&["."]);
    let padded = |count| Answer { pours: vec![Pour { at: Position::new(0, 0) }; count] };
    assert_eq!((PROBLEM.checks.symmetries)(&room, &padded(2)), Ok(()));
    assert_eq!(
        (PROBLEM.checks.symmetries)(&room, &padded(3)).unwrap_err(),
        "3 pours, but 1 when transposed"
    );
}

#[test]
fn an_answer_that_is_too_long_is_told_which_stretch_it_paints_twice() {
    let output = |count: usize| format!("1 1\n1 3\n2 1\n{}", "1 4\n".repeat(count - 3));
    let waste = |count| waste::waste(&room(&[".x..", "...."]), output(count).as_bytes());
    assert_eq!(waste(1000), None);
    assert_eq!(
        waste(1001).unwrap(),
        "pours 2 and 4, at (1, 3) and (1, 4), paint the same stretch of row 1. One for each stretch would do, so 998 pours could go."
    );
}

#[test]
fn needles_are_walled_in_cells_from_one_to_hundreds() {
    let walled_in = |room: Room| {
        let is_wall = |row, column| {
            let at = Position::new(row, column);
            !room.shape().contains(at) || room[at] == Tile::Furniture
        };
        let is_needle = |&Position { row, column }: &Position| {
            !is_wall(row, column)
                && [row.wrapping_sub(1), row + 1].iter().all(|&row| is_wall(row, column))
                && [column.wrapping_sub(1), column + 1].iter().all(|&column| is_wall(row, column))
        };
        room.shape().positions().filter(is_needle).count()
    };
    let counts: BTreeSet<_> = full_size("needles").map(walled_in).collect();
    assert!(counts.first() == Some(&1) && counts.last() > Some(&300), "{counts:?}");
}

#[test]
fn a_honeycomb_has_441_cells_with_furniture_on_all_sides() {
    for room in (0..4).map(|seed| generate(&format!("honeycomb-500-{seed}")).unwrap()) {
        let is_piece =
            |row, column| room[crate::grid::Position::new(row, column)] == Tile::Furniture;
        let is_walled = |row: usize, column: usize| {
            [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
                .iter()
                .all(|&(row, column)| is_piece(row, column))
        };
        let rows = (1..499).map(|row| {
            (1..499).filter(|&column| !is_piece(row, column) && is_walled(row, column)).count()
        });
        assert_eq!(rows.sum::<usize>(), 441);
    }
}
