use std::collections::BTreeSet;

use super::{generable, inputs, numbers, text_of, texts};
use crate::format::facts::{describe, facts};
use crate::format::generate::recipe;
use crate::format::{Horizon, Recipe, enumerate};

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
        ("l[2]:1..3; d[2]:1..l[i]", 6 * 6),
        ("a[3]:0..2 where a[1]==1, a[3]!=0", 3 * 2),
        ("a[4]:1..3 where a[i]!=a[i+1]", 3 * 2 * 2 * 2),
        ("x,y,u,v:1..2 where (x,y)!=(u,v)", 4 * 3),
        ("x,y,u,v:1..3 where (x,y)<(u,v)", 9 * 8 / 2),
        ("s:[ab]{3}; t:shuffle(s)", 1 + 9 + 9 + 1),
        ("p:1..30 prime", 10),
        ("t:2..2; t*(s:[ab]{2} new into @s)", 4 * 3),
        ("tree(2) into @e w:0..len(@e)", 2),
        ("x,y:1..4 where gcd(x,y)==1", 11),
        // The ways of a stack that is never popped empty.
        ("6*(1 x:0..0 into @s | 2 pop @s)", 20),
        ("3*(x:1..4 new into @s)", 4 * 3 * 2),
        ("a[3]:1..3 new into @s; 3*(x from @s)", 6 * 6),
        ("u!=v:1..3 unordered into @e; 2*(a,b in @e)", 6 * 2 * 2),
        ("2*(1 x:1..2 into @s | 2 k:1..len(@s))", 2 * 3),
        // Four triangles and one square, from each of their corners.
        ("n:3..4; polygon(n):0..1", 4 * 3 + 4),
        ("points(3):0..2 general", (84 - 8) * 6),
        ("graph(4,3) forest ordered", 16 * 6),
        ("graph(4,4) bipartite simple ordered", 3 * 24),
        // All graphs of four edges on four vertices are connected, and have one cycle.
        ("graph(4,4) cactus ordered", 15 * 24),
        ("3*(a[3]:0..1) symmetric", 64),
        ("3*(a[3]:1..2) symmetric hollow", 8),
        ("4*(g:[01]{4}) tournament", 64),
        ("4*(g:[.#]{4}) walled(\"#\") connected(\".\")", 15 - 2),
        ("h:0..23 pad(2) ~ m:0..59 pad(2)", 24 * 60),
        ("(0..2)*(x:0..2); 0", 1 + 2 + 4),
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
fn an_exact_sum_is_built_at_any_size() {
    for rules in ["", "sorted", "distinct", "decreasing distinct"] {
        let source = format!("n:1..1e5 k:1e9..1e12; a[n]:1..1e9 {rules} where sum(a)==k");
        let inputs: Vec<_> = texts(&source, 3000, 60).iter().map(|text| numbers(text)).collect();
        assert!(inputs.iter().all(|lines| lines[1].iter().sum::<i64>() == lines[0][1]));
        assert!(inputs.iter().filter(|lines| lines[1].len() == 3000).count() > 50, "{rules}");
    }
}

#[test]
fn two_strings_are_often_related() {
    let pairs = texts("s:[a-z]{1..1e5}; t:[a-z]{1..1e5}", 30, 2000);
    let pairs: Vec<_> = pairs
        .iter()
        .filter_map(|text| text.trim_end().split_once('\n'))
        .filter(|(s, _)| BTreeSet::from_iter(s.bytes()).len() > 5)
        .collect();
    let sorted = |text: &str| {
        let mut letters = Vec::from(text);
        letters.sort_unstable();
        letters
    };
    let count =
        |holds: &dyn Fn(&str, &str) -> bool| pairs.iter().filter(|(s, t)| holds(s, t)).count();
    assert!(count(&|s, t| s == t) > 2);
    assert!(count(&|s, t| s != t && sorted(s) == sorted(t)) > 20);
    assert!(count(&|s, t| s != t && s.len() == t.len() && s.repeat(2).contains(t)) > 2);
    assert!(
        count(&|s, t| s.len() == t.len()
            && s.bytes().zip(t.bytes()).filter(|(a, b)| a != b).count() == 1)
            > 2
    );
}

#[test]
fn arrays_grow_like_fibonacci_numbers_and_cycles_have_prime_lengths() {
    let of_family = |source: &str, id: &str| {
        let format = generable(source);
        let case = |seed| format.generate(&recipe(&format, &format!("{id}-{seed}")).unwrap());
        (0..200).map(|seed| numbers(&text_of(&format, &case(seed))).remove(1)).collect::<Vec<_>>()
    };
    let arrays = of_family("n:1..1e5; a[n]:1..1e9", "growing-6");
    assert!(arrays.contains(&vec![1, 1, 2, 3, 5, 8]) && arrays.contains(&vec![1, 2, 4, 8, 16, 32]));
    assert!(arrays.iter().any(|array| array[4..] == [433_494_437, 701_408_733]));
    let lengths = |p: &Vec<i64>| {
        let length = |start: i64| {
            std::iter::successors(Some(p[start as usize - 1]), |&at| {
                (at != start).then(|| p[at as usize - 1])
            })
            .count()
        };
        BTreeSet::from_iter((1..=28).map(length))
    };
    assert!(
        of_family("n:1..1e5; p[n]:perm", "orbits-28")
            .iter()
            .any(|p| lengths(p) == [2, 3, 5, 7, 11].into())
    );
}

#[test]
fn long_integers_keep_their_bounds_and_reach_them() {
    for (source, low, high) in [
        ("a:-10^20+7..2^70", 7 - 10_i128.pow(20), 1 << 70),
        ("1e19<a<=3e19", 10_i128.pow(19) + 1, 3 * 10_i128.pow(19)),
    ] {
        let cases = [2, 30].map(|size| texts(source, size, 1500)).concat();
        let values: BTreeSet<i128> =
            cases.iter().map(|text| text.trim().parse().unwrap()).collect();
        assert!(
            cases
                .iter()
                .all(|text| text.trim().parse::<i128>().unwrap().to_string() == text.trim())
        );
        assert_eq!((values.first(), values.last()), (Some(&low), Some(&high)));
    }
    assert!(texts("a:1..10^2000", 3000, 99).iter().any(|text| text.trim() == "9".repeat(2000)));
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
