//! The passes of the format language, under the engine's own driver.

use crate::basics::stop::Stop;
use crate::basics::verdict::Rejection;
use crate::custom::{Custom, Text};
use crate::engine::{Ending, Stress, Subject};
use crate::format::tests::{generable, inputs, numbers, text_of};
use crate::format::{Generable, Rigour, Table};
use crate::problem::{Accepted, Fault, Pace, Problem, Stored};

pub struct Shrunk {
    pub best: String,
    runs: u64,
    is_smallest: bool,
}

/// Shrinks `input`, which `fails`. Every candidate must be valid.
pub fn shrink(
    format: &Generable,
    input: &Table,
    pace: Pace,
    fails: &(dyn Fn(&str) -> bool + Sync),
) -> Shrunk {
    let problem = &Custom::of_format(format.clone());
    let judge = |text: &Text, _: &mut Vec<u8>| {
        format.read(text.bytes(), Rigour::Strict).unwrap();
        match fails(str::from_utf8(text.bytes()).unwrap()) {
            true => Err(Fault::new(Rejection::wrong("planted", String::new()), "")),
            false => Ok(Accepted::default()),
        }
    };
    let subject = &Subject::InProcess { judge: Box::new(judge), pace };
    let stored = &[Stored::input(
        problem,
        String::new(),
        problem.read(&mut &format.print(input)[..]).unwrap(),
    )];
    let stop = &Stop::default();
    let stress = Stress { stored, ..Stress::new(problem, subject, stop) };
    let Ending::Failure(failure) = stress.run_stored(&mut |_| {}).unwrap().ending else {
        panic!("it passes")
    };
    assert!(failure.remarks.is_empty(), "{:?}\n{}", failure.remarks, format.source());
    let best = String::from_utf8(failure.input.bytes().to_vec()).unwrap();
    Shrunk { best, runs: failure.shrink_runs, is_smallest: failure.is_smallest }
}

/// Shrinks the first few generated inputs that fail, and expects each to end as `least`.
#[track_caller]
fn assert_shrinks(source: &str, size: usize, least: &str, fails: impl Fn(&str) -> bool + Sync) {
    const RUNS: u64 = 2500;
    let format = generable(source);
    let failing: Vec<_> = inputs(&format, size, 400)
        .filter(|input| fails(&text_of(&format, input)))
        .take(4)
        .collect();
    assert_eq!(failing.len(), 4);
    for input in failing {
        let shrunk = shrink(&format, &input, Pace::SlowStart, &fails);
        assert_eq!((&*shrunk.best, shrunk.runs <= RUNS), (least, true));
    }
}

#[test]
fn items_go_with_their_count_and_values_go_down() {
    let has_descent = |text: &str| numbers(text)[1].windows(2).any(|pair| pair[0] > pair[1] + 100);
    assert_shrinks("n:1..2e5; a[n]:1..1e9", 500, "2\n102 1\n", has_descent);
}

#[test]
fn one_test_is_found_among_many() {
    let format = "t:1..1e4; t*(n:1..2e5; s:[a-z]{n}) where sum(n)<=2e5";
    assert_shrinks(format, 300, "1\n2\nzb\n", |text| text.contains("zb"));
}

#[test]
fn indices_follow_the_items_that_they_point_at() {
    let fails = |text: &str| {
        let lines = numbers(text);
        lines[2..].iter().any(|query| query[0] < query[1] && lines[1][query[1] as usize - 1] > 500)
    };
    assert_shrinks("n,q:1..2e5; a[n]:1..1e9; q*(l<=r:1..n)", 200, "2 1\n1 501\n1 2\n", fails);
}

#[test]
fn trees_are_contracted() {
    let has_degree_3 = |text: &str| {
        let ends = numbers(text)[1..].concat();
        ends.iter().any(|end| ends.iter().filter(|&other| other == end).count() >= 3)
    };
    assert_shrinks("n:2..2e5; tree(n)", 100, "4\n1 2\n1 3\n1 4\n", has_degree_3);
    let is_deep = |text: &str| {
        numbers(text)[1]
            .iter()
            .any(|&parent| parent > 1 && numbers(text)[1][parent as usize - 2] > 1)
    };
    assert_shrinks("n:2..2e5; parents(n)", 100, "4\n1 2 3\n", is_deep);
}

#[test]
fn a_grid_loses_rows_and_columns_and_keeps_its_start() {
    let format = "h,w:1..500; h*(g:[.#S]{w}) where count(g,\"S\")==1";
    assert_shrinks(format, 30, "1 2\nS#\n", |text| text.contains("S#"));
}

#[test]
fn an_addition_goes_with_the_lines_that_depend_on_it() {
    let is_put_back = |text: &str| {
        let lines = numbers(text);
        (1..lines.len()).any(|at| lines[at][0] == 2 && lines[at..].contains(&vec![1, lines[at][1]]))
    };
    assert_shrinks(
        "q:1..2e5; q*(1 x:1..1e9 new into @s | 2 y from @s)",
        300,
        "3\n1 1\n2 1\n1 1\n",
        is_put_back,
    );
}

#[test]
fn a_polygon_loses_corners_and_a_cactus_cycles() {
    let shrunk = |source: &str, fails: &(dyn Fn(&str) -> bool + Sync)| {
        let format = generable(source);
        let input = inputs(&format, 200, 99).find(|input| fails(&text_of(&format, input))).unwrap();
        numbers(&shrink(&format, &input, Pace::SlowStart, fails).best)
    };
    let pentagon = shrunk("n:3..1e5; polygon(n):-1e9..1e9 convex", &|text| numbers(text).len() > 5);
    assert!(
        pentagon.len() == 6 && pentagon.concat().iter().all(|it| it.abs() < 10),
        "{pentagon:?}"
    );
    let has_two_cycles = |text: &str| numbers(text)[0][1] > numbers(text)[0][0];
    assert_eq!(shrunk("n,m:1..1e5; graph(n,m) cactus", &has_two_cycles)[0], [5, 6]);
}

#[test]
fn values_are_raised_so_that_fewer_overflow() {
    let overflows = |text: &str| numbers(text)[1].iter().sum::<i64>() > 1_999_999_999;
    assert_shrinks("n:1..2e5; a[n]:1..1e9", 300, "2\n1000000000 1000000000\n", overflows);
}

#[test]
fn the_smallest_is_claimed_only_when_all_shorter_inputs_were_run() {
    let claim = |source: &str, start: &str, fails: &(dyn Fn(&str) -> bool + Sync)| {
        let format = generable(source);
        let shrunk = shrink(
            &format,
            &format.read(start.as_bytes(), Rigour::Strict).unwrap(),
            Pace::Native,
            fails,
        );
        (shrunk.best, shrunk.is_smallest)
    };
    let array = "n:1..2e5; a[n]:-1e9..1e9";
    assert_eq!(
        claim(array, "2\n-5 -7\n", &|text| text.contains('-')),
        ("1\n-1\n".to_owned(), true)
    );
    // Two billion inputs have one element.
    assert_eq!(
        claim(array, "2\n5 7\n", &|text| text.starts_with('2')),
        ("2\n0 0\n".to_owned(), false)
    );
    let is_magic = |text: &str| ["683\n", "77\n"].contains(&text);
    assert_eq!(claim("n:1..1e18", "683\n", &is_magic), ("77\n".to_owned(), true));
}
