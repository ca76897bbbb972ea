//! Polygons, points, graphs and grids, held to checks that share no code with the format's.

use std::collections::BTreeSet;

use super::{generable, numbers, text_of, texts};
use crate::basics::choices::Choices;
use crate::format::generate::{Recipe, families, recipe};
use crate::format::{Format, Magnitude, Rigour};

fn cross(a: &[i64], b: &[i64], c: &[i64]) -> i128 {
    let from_a = |point: &[i64], axis: usize| i128::from(point[axis] - a[axis]);
    from_a(b, 0) * from_a(c, 1) - from_a(b, 1) * from_a(c, 0)
}

/// By every pair of sides.
fn is_polygon(corners: &[Vec<i64>], must_be_convex: bool) -> bool {
    let n = corners.len();
    let at = |index: usize| &corners[index % n][..];
    let is_on =
        |p: &[i64], a: &[i64], b: &[i64]| cross(a, b, p) == 0 && a.min(b) <= p && p <= a.max(b);
    let straddles = |i: usize, j: usize| {
        cross(at(i), at(i + 1), at(j)).signum() * cross(at(i), at(i + 1), at(j + 1)).signum() < 0
    };
    let clashes = |i: usize, j: usize| {
        (straddles(i, j) && straddles(j, i))
            || (j != i && j != (i + 1) % n && is_on(at(j), at(i), at(i + 1)))
    };
    let turns_well = |i: usize| {
        cross(at(i), at(i + 1), at(i + 2)) > 0
            || (!must_be_convex && cross(at(i), at(i + 1), at(i + 2)) < 0)
    };
    let area: i128 = (0..n).map(|i| cross(at(0), at(i), at(i + 1))).sum();
    area > 0 && (0..n).all(|i| turns_well(i) && (0..n).all(|j| !clashes(i, j)))
}

#[test]
fn the_sweep_agrees_with_trying_every_pair_of_sides() {
    let mut choices = Choices::seeded(1, 0);
    let mut accepted = [0, 0];
    let formats = ["", "convex"]
        .map(|word| Format::parse(&format!("n:3..9; polygon(n):0..9 {word}")).unwrap());
    for _ in 0..60_000 {
        let [n, side] = [choices.between(3, 7), choices.between(3, 6)];
        let text = (0..n).fold(format!("{n}\n"), |text, _| {
            format!("{text}{} {}\n", choices.below(side), choices.below(side))
        });
        for (is_convex, format) in [false, true].into_iter().zip(&formats) {
            let is_read = format.read(text.as_bytes(), Rigour::Strict).is_ok();
            assert_eq!(is_read, is_polygon(&numbers(&text)[1..], is_convex), "{text}");
            accepted[usize::from(is_convex)] += usize::from(is_read && n > 4);
        }
    }
    assert!(accepted[0] > 500 && accepted[1] > 10, "{accepted:?}");
}

#[test]
fn polygons_are_valid_and_as_large_as_their_room_allows() {
    for (range, word, sizes) in [
        ("-1e18..1e18", "", &[3, 4, 7, 25, 26, 27, 120][..]),
        ("0..20", "", &[5, 13, 41, 100, 101, 102, 190]),
        ("-1e18..1e18", "convex", &[3, 4, 5, 50]),
        ("0..27", "convex", &[3, 9, 31, 32]),
    ] {
        for &size in sizes {
            for text in texts(&format!("n:3..1e5; polygon(n):{range} {word}"), size, 80) {
                let corners = &numbers(&text)[1..];
                assert!(
                    corners.len() == size && is_polygon(corners, word == "convex"),
                    "{size}: {text}"
                );
            }
        }
    }
}

#[test]
fn every_family_of_polygons_reaches_the_limit() {
    for word in ["", "convex clockwise"] {
        let format = generable(&format!("n:3..1e5; polygon(n):-1e9..1e9 {word}"));
        for family in families(&format).into_iter().rev().take(6) {
            let text = format.print(
                &format.generate(&Recipe::new(family, 20_000, 1).with_magnitude(Magnitude::Any)),
            );
            assert!(
                text.starts_with(b"20000\n") && format.read(&text, Rigour::Strict).is_ok(),
                "{}",
                family.name
            );
        }
    }
}

#[test]
fn polygons_fill_the_bounds_and_lie_nearly_on_a_line() {
    let format = generable("n:3..1e5; polygon(n):-1e9..1e9 convex");
    let corners = |id| {
        numbers(&text_of(&format, &format.generate(&recipe(&format, id).unwrap()))).split_off(1)
    };
    assert!(corners("cornered-4-0").concat().iter().all(|it| it.abs() == 1_000_000_000));
    let flat = corners("flat-3-0");
    assert!(
        cross(&flat[0], &flat[1], &flat[2]) < 100
            && flat[0][0].abs_diff(flat[1][0]).max(flat[0][0].abs_diff(flat[2][0])) > 1_000_000
    );
}

#[test]
fn general_points_have_no_three_on_a_line() {
    for (range, size) in [("0..1e6", 8), ("0..1e6", 50), ("0..52", 50)] {
        for text in texts(&format!("n:1..2000; points(n):{range} general"), size, 40) {
            let p = numbers(&text).split_off(1);
            assert_eq!(p.len(), size);
            assert!(
                (0..size).all(|i| (0..i).all(|j| (0..j).all(|k| cross(&p[i], &p[j], &p[k]) != 0)))
            );
        }
    }
}

/// The edges of each simple cycle, as bits.
fn cycles(edges: &[Vec<i64>]) -> Vec<u32> {
    let is_even = |set: &u32| {
        let ends = || {
            (0..edges.len()).filter(|index| set >> index & 1 == 1).flat_map(|index| &edges[index])
        };
        ends().all(|end| ends().filter(|&other| other == end).count() % 2 == 0)
    };
    let even: Vec<_> = (1..1 << edges.len()).filter(is_even).collect();
    even.iter()
        .copied()
        .filter(|&set| even.iter().all(|&other| other == set || other & set != other))
        .collect()
}

#[test]
fn graphs_have_only_the_cycles_that_their_rules_allow() {
    type Test = fn(&[u32]) -> bool;
    let rules: [(&str, Test); 3] = [
        ("forest", <[_]>::is_empty),
        ("bipartite", |cycles| cycles.iter().all(|cycle| cycle.count_ones() % 2 == 0)),
        ("cactus", |cycles| {
            cycles.iter().all(|a| a.count_ones() > 2 && cycles.iter().all(|b| a == b || a & b == 0))
        }),
    ];
    for (word, holds) in rules {
        let source = format!("n:1..1e5 m:0..2e5; graph(n,m) {word}");
        let format = generable(&source);
        assert!(
            texts(&source, 9, 150).iter().all(|text| holds(&cycles(&numbers(text)[1..]))),
            "{word}"
        );
        for text in texts("n:2..6 m:1..8; graph(n,m) connected simple", 7, 150) {
            assert_eq!(
                format.read(text.as_bytes(), Rigour::Strict).is_ok(),
                holds(&cycles(&numbers(&text)[1..])),
                "{word}\n{text}"
            );
        }
        let large = texts(&source, 3000, 40);
        assert!(large.iter().filter(|text| text.lines().count() > 1500).count() > 20, "{word}");
    }
}

#[test]
fn a_maze_keeps_its_wall_its_start_and_its_one_region() {
    let source =
        "h,w:3..500; h*(g:[.#S]{w}) walled(\"#\") connected(\".S\") where count(g,\"S\")==1";
    let mut longest = 0;
    let mut full = 0;
    for text in texts(source, 21, 300) {
        let rows: Vec<_> = text.lines().skip(1).collect();
        let width = rows[0].len();
        let cells = rows.concat().into_bytes();
        let is_inside = |at: usize| {
            (width..cells.len() - width).contains(&at) && (1..width - 1).contains(&(at % width))
        };
        assert!(
            (0..cells.len()).all(|at| is_inside(at) || cells[at] == b'#')
                && text.matches('S').count() == 1
        );
        let mut front = BTreeSet::from_iter(cells.iter().position(|&cell| cell == b'S'));
        let mut seen = BTreeSet::new();
        let mut steps = 0;
        while !front.is_empty() {
            seen.extend(front.clone());
            front = front
                .iter()
                .flat_map(|at| [at - 1, at + 1, at - width, at + width])
                .filter(|at| cells[*at] != b'#' && !seen.contains(at))
                .collect();
            steps += 1;
        }
        assert_eq!(seen.len(), cells.iter().filter(|&&cell| cell != b'#').count());
        longest = longest.max(steps);
        full += usize::from(rows.len().max(width) == 21);
    }
    assert!(longest > 120 && full > 280, "{longest} {full}");
}

#[test]
fn a_regular_tournament_is_among_the_families() {
    let format = generable("n:1..500; n*(g:[01]{n}) tournament");
    for seed in 0..9 {
        let text = text_of(
            &format,
            &format.generate(&recipe(&format, &format!("regular-9-{seed}")).unwrap()),
        );
        assert!(text.lines().skip(1).all(|row| row.matches('1').count() == 4), "{text}");
    }
}
