//! What must hold for any format.

use super::random_formats::random_format;
use super::{generable, inputs, text_of};
use crate::basics::choices::Choices;
use crate::basics::digest::sha256;
use crate::basics::operands::Operands;
use crate::engine::tests::format_shrinking::shrink;
use crate::format::build::fit;
use crate::format::diagram::diagrams;
use crate::format::facts::describe;
use crate::format::mutate::mutate;
use crate::format::parts::parts;
use crate::format::print::labels;
use crate::format::{
    Breeder, Format, Generable, Grower, Horizon, MIXED, Pack, Recipe, Rigour, Table, enumerate,
    syntax,
};
use crate::problem::Pace;

/// Nearly all of `count` random formats have inputs.
fn formats(seed: u64, count: usize) -> Vec<Generable> {
    let mut choices = Choices::seeded(seed, 0);
    let sources = (0..count).map(|_| random_format(&mut choices, false));
    let usable =
        sources.filter_map(|source| match Format::parse(&source).and_then(Format::generable) {
            Ok(format) => Some(format),
            Err(error) => {
                let error = error.to_string();
                assert!(error.contains("no input fits") || error.contains("impossible"), "{error}");
                None
            }
        });
    let usable: Vec<_> = usable.collect();
    assert!(usable.len() * 10 >= count * 9, "{} of {count}", usable.len());
    usable
}

#[track_caller]
fn assert_reads_back(format: &Format, input: &Table) {
    let text = text_of(format, input);
    for rigour in [Rigour::Strict, Rigour::Lenient] {
        match format.read(text.as_bytes(), rigour) {
            Ok(read) => assert_eq!(read, *input, "{}\n{text}", format.source()),
            Err(error) => panic!("{error}\n{}\n{text}", format.source()),
        }
    }
    assert_eq!(labels(format, input).len(), text.lines().count(), "{}\n{text}", format.source());
}

#[test]
fn whatever_is_generated_is_valid_and_reads_back_as_itself() {
    for format in formats(1, 500) {
        for input in [2, 7, 40].into_iter().flat_map(|size| inputs(&format, size, 25)) {
            assert_reads_back(&format, &input);
            assert_eq!(
                fit(&format, &input).as_ref(),
                Some(&input),
                "{}\n{}",
                format.source(),
                text_of(&format, &input)
            );
        }
    }
}

#[test]
fn whatever_is_mutated_bred_packed_split_grown_or_enumerated_is_valid() {
    let mut choices = Choices::seeded(2, 0);
    for format in formats(2, 300) {
        for mut input in inputs(&format, 6, 4) {
            for _ in 0..10 {
                input = mutate(&format, &input, 20, &mut choices);
                assert_reads_back(&format, &input);
                let operands =
                    [Operands { left: 1, right: choices.pick(&[0, 7, i64::MIN, i64::MAX]) }];
                let partner = format.generate(&Recipe::new(MIXED, 9, choices.seed()));
                assert_reads_back(
                    &format,
                    &Breeder::new(&format, &input, Some(&partner), &operands, 20)
                        .child(&mut choices),
                );
            }
            assert_reads_back(
                &format,
                &Pack { tests: 8, size: 3, seed: choices.seed() }.generate(&format).0,
            );
            parts(&format, &input, 3)
                .iter()
                .for_each(|part| assert_reads_back(&format, &part.input));
            assert!(diagrams(&format, &input).len() <= 4 && !describe(&format, &input).is_empty());
        }
        let mut grower = Grower::new(&format, None, 20, choices.seed());
        for _ in 0..30 {
            let Ok(()) = grower.step(|input| {
                assert_reads_back(&format, input);
                Ok::<_, std::convert::Infallible>(true)
            });
        }
        let horizon = Horizon { size: Some(3), values: Some(2), ..Horizon::default() };
        enumerate(&format, horizon, 3000)
            .take(40)
            .for_each(|input| assert_reads_back(&format, &input));
    }
}

#[test]
fn whatever_is_shrunk_is_valid() {
    // Each candidate is validated. A third of them fail, for no reason that a pass can learn.
    for format in formats(3, 150) {
        let input = inputs(&format, 12, 1).next().unwrap();
        let start = text_of(&format, &input);
        let fails =
            |text: &str| text == start || sha256(text.as_bytes()).as_bytes()[0].is_multiple_of(3);
        let best = shrink(&format, &input, Pace::SlowStart, &fails).best;
        assert!(best.split_whitespace().count() <= start.split_whitespace().count());
    }
}

#[test]
fn a_damaged_input_is_refused_or_else_is_one_that_could_be_built() {
    let mut choices = Choices::seeded(4, 0);
    for format in formats(4, 200) {
        for input in inputs(&format, 4, 30) {
            let mut text = format.print(&input);
            let at = choices.below(text.len());
            text[at] = choices.pick(b"0123456789-. \nab#S(");
            if let Ok(read) = format.read(&text, Rigour::Strict) {
                assert_eq!(
                    fit(&format, &read),
                    Some(read),
                    "{}\n{}",
                    format.source(),
                    String::from_utf8_lossy(&text)
                );
            }
        }
    }
}

#[test]
fn a_printed_tree_means_what_its_source_does() {
    let by_hand = [
        "0<x<9 -5<=y<=5; z:-(x-(y-1))..2^(1+2)*(3-1)^2 \"7\" 'a\"b' where (x>2 or y>2) and |y|!=3",
        "n:2..9; (n-1)*(s:[\\^a-c\\]-]{1..3} p[n]:perm0); graph(n,n/2) from0 dag w:0.50..2e5",
    ];
    for format in by_hand.map(generable).into_iter().chain(formats(5, 200)) {
        let printed = generable(&syntax::parse(format.source()).unwrap().to_string());
        let texts = |format| inputs(format, 6, 5).map(|input| text_of(format, &input));
        assert!(texts(&format).eq(texts(&printed)), "{}\n{}", format.source(), printed.source());
    }
}
