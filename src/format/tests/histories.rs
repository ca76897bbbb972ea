//! Inputs with collections, held to plain lists.

use std::collections::BTreeSet;

use super::{generable, numbers, text_of, texts};
use crate::format::generate::recipe;

const MULTISET: &str = "q:1..2e5; q*(1 x:1..1e9 into @s | 2 y from @s | 3 k:1..len(@s))";

/// The list before a query, and that query.
type State = (Vec<i64>, Vec<i64>);
type Choice = fn(&[i64]) -> Option<&i64>;

/// Those of an input of [`MULTISET`]. It panics on an invalid one.
fn states(text: &str) -> Vec<State> {
    let mut list = Vec::new();
    let mut states = Vec::new();
    for query in numbers(text).into_iter().skip(1) {
        states.push((list.clone(), query.clone()));
        match query[..] {
            [1, x] => list.push(x),
            [2, y] => _ = list.remove(list.iter().position(|&x| x == y).unwrap()),
            _ => assert!((1..=list.len() as i64).contains(&query[1])),
        }
    }
    states
}

#[test]
fn every_history_is_valid_and_as_long_as_was_asked() {
    for size in [1, 5, 300] {
        assert!(texts(MULTISET, size, 200).iter().all(|text| states(text).len() == size));
    }
    let links = "n:2..5 q:1..1e5; q*(1 u!=v:1..n unordered new into @e | 2 a,b from @e)";
    for text in texts(links, 200, 200) {
        let mut edges = BTreeSet::new();
        for query in &numbers(&text)[1..] {
            let edge = [query[1].min(query[2]), query[1].max(query[2])];
            assert!(
                edge[0] != edge[1]
                    && if query[0] == 1 { edges.insert(edge) } else { edges.remove(&edge) }
            );
        }
    }
}

#[test]
fn each_family_has_its_history() {
    let format = generable(MULTISET);
    let any = |family: &str, holds: &dyn Fn(&[State]) -> bool| {
        let case =
            |seed| format.generate(&recipe(&format, &format!("{family}-400-{seed}")).unwrap());
        assert!((0..30).any(|seed| holds(&states(&text_of(&format, &case(seed))))), "{family}");
    };
    any("waves", &|states| {
        states.iter().skip_while(|(list, _)| list.len() < 100).any(|(list, _)| list.is_empty())
    });
    any("hover", &|states| {
        states.windows(2).filter(|pair| (pair[0].0.len(), pair[1].0.len()) == (64, 65)).count() > 20
    });
    any("one-key", &|states| {
        states.iter().any(|(list, _)| list.len() > 50 && list.iter().all(|&x| x == list[0]))
    });
    any("put-back", &|states| {
        let is_put_back = |pair: &&[State]| {
            pair[0].1[0] == 2
                && pair[1].1 == [1, pair[0].1[1]]
                && !pair[1].0.contains(&pair[0].1[1])
        };
        states.windows(2).filter(is_put_back).count() > 10
    });
    let choices: [(&str, Choice); 4] = [
        ("newest", <[_]>::last),
        ("oldest", <[_]>::first),
        ("least", |list| list.iter().min()),
        ("greatest", |list| list.iter().max()),
    ];
    for (family, chosen) in choices {
        any(family, &|states| {
            let removals = || {
                states
                    .iter()
                    .filter(|(list, query)| query[0] == 2 && BTreeSet::from_iter(list).len() > 9)
            };
            removals().count() > 20
                && removals().all(|(list, query)| chosen(list) == Some(&query[1]))
        });
    }
}

#[test]
fn a_small_domain_fills_up_and_a_stack_ends_empty() {
    let full = texts("n:1..300; n*(x:1..n new into @s)", 300, 40);
    assert!(full.iter().all(|text| BTreeSet::from_iter(text.lines().skip(1)).len() == 300));
    let stacks = texts("n:1..50; 2*n*(1 x:1..9 into @s | 2 pop @s) where len(@s)==0", 40, 40);
    let pops = |text: &str| text.lines().skip(1).filter(|&line| line == "2").count();
    assert!(stacks.iter().all(|text| pops(text) as i64 == numbers(text)[0][0]));
    assert!(stacks.iter().filter(|text| pops(text) == 20).count() > 10);
}
