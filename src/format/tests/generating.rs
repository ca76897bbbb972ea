use std::collections::BTreeSet;

use super::{generable, inputs, numbers, text_of};
use crate::format::facts::{describe, facts};
use crate::format::generate::recipe;
use crate::format::{Horizon, Recipe, enumerate};

fn texts(source: &str, size: usize, count: usize) -> Vec<String> {
    let format = generable(source);
    inputs(&format, size, count).map(|input| text_of(&format, &input)).collect()
}

#[test]
fn each_variable_has_a_scale_of_its_own() {
    let arrays = |size| {
        texts("n:1..2e5; a[n]:-1e9..1e9", size, 300)
            .into_iter()
            .map(|text| numbers(&text).remove(1))
    };
    assert!(arrays(3).any(|a| a.iter().all(|value| value.abs() > 900_000_000)));
    assert!(arrays(3).any(|a| a.iter().all(|value| (-9..0).contains(value))));
    assert!(arrays(2000).all(|a| a.len() == 2000));
    assert!(arrays(2000).any(|a| BTreeSet::from_iter(a).len() == 2));
    let pairs: Vec<_> =
        texts("x,y:1..1e18", 0, 500).iter().map(|text| numbers(text).remove(0)).collect();
    assert!(pairs.iter().any(|pair| pair[0] < 10 && pair[1] > 1 << 55));
    assert!(pairs.iter().any(|pair| pair[0] == pair[1] && pair[0] > 1000 && pair[0] < 1 << 59));
}

#[test]
fn special_numbers_come_with_their_neighbours() {
    let largest_prime = 999_999_999_999_999_989;
    for (format, specials) in [
        ("x:0..1e18", [1, 1 << 31, 1 << 53, 1_000_000_007, largest_prime]),
        ("x:0..1e9", [1000, 31_622 * 31_622, 998_244_353, 735_134_400, 999_999_937]),
    ] {
        let seen: BTreeSet<_> =
            texts(format, 0, 60_000).iter().map(|text| numbers(text)[0][0]).collect();
        for special in specials {
            assert!((special - 1..=special + 1).all(|number| seen.contains(&number)), "{special}");
        }
    }
}

#[test]
fn a_landmark_is_met_as_a_value() {
    let format = generable("x:1..1e9");
    let near = |seed| Recipe {
        landmark: Some(73_412),
        ..recipe(&format, &format!("mixed-0-{seed}")).unwrap()
    };
    assert!((0..20).any(|seed| format.print(&format.generate(&near(seed))) == b"73412\n"));
    assert_eq!(recipe(&format, &near(3).to_string()).unwrap().landmark, Some(73_412));
}

#[test]
fn strings_and_trees_take_their_shapes() {
    let strings = texts("s:[ab]{1..1e5}", 13, 200);
    for expected in ["aaaaaaaaaaaaa\n", "abaababaabaab\n", "abbabaabbaabab"] {
        assert!(strings.iter().any(|text| text[..13] == expected[..13]), "{expected}");
    }
    let format = generable("n:2..2e5; tree(n)");
    for (id, words) in [("star-500-1", "a star, n = 500"), ("path-500-2", "a path, n = 500")] {
        assert_eq!(describe(&format, &format.generate(&recipe(&format, id).unwrap())), words);
    }
}

#[test]
fn loose_bounds_are_kept_to_what_a_graph_allows_and_reach_both_ends() {
    let headers: BTreeSet<_> = texts("n:2..9 m:0..1e5; graph(n,m) simple connected", 100, 600)
        .iter()
        .map(|text| numbers(text).remove(0))
        .collect();
    assert!(headers.iter().all(|nm| nm[0] - 1 <= nm[1] && 2 * nm[1] <= nm[0] * (nm[0] - 1)));
    assert!([[2, 1], [9, 8], [9, 36]].iter().all(|nm| headers.iter().any(|header| header == nm)));
}

#[test]
fn a_sum_is_shared_among_tests_in_every_way() {
    let cases = texts("t:1..100; t*(n:1..1000; s:[a]{n}) where sum(n)<=1000", 1000, 1200);
    let sizes: Vec<Vec<usize>> =
        cases.iter().map(|text| text.lines().skip(2).step_by(2).map(str::len).collect()).collect();
    assert!(sizes.iter().any(|sizes| sizes[..] == [1000]));
    assert!(sizes.iter().any(|sizes| sizes.len() == 100));
    assert!(sizes.iter().any(|sizes| matches!(sizes[..], [800..1000, 1..5])));
    assert!(sizes.iter().any(|sizes| matches!(sizes[..], [1..5, 800..1000])));
}

#[test]
fn what_is_counted_can_be_anywhere() {
    let mazes = texts("3*(g:[.#S]{3}) where count(g,\"S\")==1", 3, 900);
    for cell in [0, 5, 10] {
        let share = mazes.iter().filter(|maze| maze.find('S') == Some(cell)).count();
        assert!((60..140).contains(&share), "{share}");
    }
}

#[test]
fn every_possible_row_can_be_asked_for() {
    for text in texts("n:30..30; (n*(n-1)/2)*(u<v:1..n) distinct", 435, 20) {
        assert_eq!(BTreeSet::from_iter(text.lines().skip(1)).len(), 435);
    }
}

#[test]
fn enumeration_finds_as_many_inputs_as_combinatorics_does() {
    for (source, count) in [
        ("n:1..3; a[n]:-1..1", 3 + 9 + 27),
        ("p[5]:perm", 120),
        ("s:[()]{10} balanced", 42),
        ("a[3]:1..5 sorted", 35),
        ("a[3]:0..9 where sum(a)==4", 15),
        ("l<r:1..6", 15),
        ("parents(5)", 24),
        ("2*(g:[.#]{3}) where first(g)==\".\", last(g)!=\".\"", 16),
        // Cayley's 16 trees, each with 3! orders of its edges and 2³ ways to turn them.
        ("tree(4)", 16 * 6 * 8),
        ("graph(3,2) dag simple", (15 - 3) * 2),
        ("2*(1 x:1..2 | 2) distinct", 6),
    ] {
        let format = generable(source);
        let mut all = enumerate(&format, Horizon::default(), 1 << 20);
        let texts: Vec<_> = all.by_ref().map(|input| format.print(&input)).collect();
        assert!(all.is_everything());
        assert_eq!((texts.len(), BTreeSet::from_iter(texts).len()), (count, count), "{source}");
    }
}

#[test]
fn rules_and_conditions_together_still_reach_the_size() {
    for rules in ["distinct", "sorted distinct", "decreasing distinct"] {
        let source = format!("n:1..1e5; a[n]:1..1e6 {rules} where a%2==0");
        for text in texts(&source, 20_000, 30) {
            let array = numbers(&text).remove(1);
            assert!(array.iter().all(|value| value % 2 == 0), "{rules}");
            assert_eq!(BTreeSet::from_iter(array).len(), 20_000, "{rules}");
        }
    }
}

#[test]
fn a_row_that_is_built_again_gives_its_values_back() {
    let format = generable("n:1..8; n*(x:1..2 sorted y:1..8) distinct");
    assert!(inputs(&format, 8, 60).all(|input| facts(&format, &input).size == 8));
}

#[test]
fn the_corners_of_a_condition_are_reached() {
    let has = |source: &str, size, start: &str| {
        texts(source, size, 300).iter().any(|it| it.starts_with(start))
    };
    assert!(has("l<=r:1..1e18 where r-l<=1e6", 0, "999999999999000000 1000000000000000000\n"));
    assert!(has("n,m:1..200; a[n]:0..1; b[m]:0..1 where n+m<=200", 200, "100 100\n"));
    let words = texts("n:1..1000; n*(s:[a-z]{1..1000}) where sum(len(s))<=1000", 1000, 100);
    assert!(words.iter().any(|text| text.lines().any(|word| word.len() == 1000)));
    let maze = generable("9*(g:[.S]{9}) where count(g,\"S\")==1");
    let start = |seed| {
        let input = maze.generate(&recipe(&maze, &format!("corners-9-{seed}")).unwrap());
        text_of(&maze, &input).find('S').unwrap()
    };
    assert!(BTreeSet::from_iter((0..30).map(start)).is_superset(&[0, 8, 80, 88].into()));
}
