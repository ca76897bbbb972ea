use super::random_formats::random_format;
use super::{generable, inputs, text_of};
use crate::basics::choices::Choices;
use crate::basics::digest::sha256;
use crate::engine::tests::format_shrinking::shrink;
use crate::format::generate::family;
use crate::format::mutate::mutate;
use crate::format::{Format, Guess, Recipe, Rigour};
use crate::problem::Pace;

fn guess(examples: &[impl AsRef<str>]) -> Guess {
    let bytes: Vec<_> = examples.iter().map(|example| example.as_ref().as_bytes()).collect();
    Guess::new(&bytes).unwrap_or_else(|error| panic!("{error}: {:?}", examples[0].as_ref()))
}

#[test]
fn a_single_sample_shows_its_structure() {
    for (sample, format) in [
        ("5\n3 1 4 1 90\n", "n:3..5; a[n]:1..90"),
        ("4 2\n-7 8 8 0\n1 3\n2 2\n", "n:3..4 m:1..2; a[n]:-7..8; m*(l<=r:1..n)"),
        ("4\n2 4 1 3\n", "n:3..4; a[n]:perm"),
        ("6\nabacab\n", "n:3..6; s:[a-c]{n}"),
        ("4\n0110\n", "n:3..4; s:[01]{n}"),
        (
            "3 4\nS..#\n.#..\n....\n",
            "n:3..3 m:3..4; n*(s:[#.S]{m}) where count(s,\"S\")==1, last(s)==\".\"",
        ),
        ("4\n2 1 70\n2 3 5\n4 2 70\n", "n:3..4; tree(n) x:1..70"),
        ("3 3\n1 9 9\n9 2 40\n7 7 7\n", "n:3..3 m:3..3; n*(a[m]:1..40)"),
        ("3 3\n1 2\n2 3\n3 1\n", "n:3..3 m:1..3; graph(n,m) simple connected"),
        ("5\n1 1 3 2\n", "n:3..5; parents(n)"),
        ("2\n3\n7 9 7\n1\n40\n", "t:1..2; t*(n:1..3; a[n]:1..40)"),
        ("3\npush 50\npop\npush 70\n", "n:3..3; n*(\"pop\" pop @s | \"push\" x:1..70 into @s)"),
        ("4\n1 2\n3 1 3 4\n1 2\n1 2\n", "n:3..4; tree(n) lists"),
        ("4 3\n70 5 70 9\n2 1\n3 1\n2 3\n", "n:3..4 m:1..3; a[n]:1..70; graph(n,m) simple dag"),
        ("3\n7\n9\n7\n514\n738\n514\n", "n:3..3; n*(x:1..9); n*(y:1..738)"),
        ("4\n5 7 5\n8 8\n6\n", "n:3..4; (n-1)*(a[n-i]:1..8)"),
        ("3\n7\n8 8\n9 1 9\n", "n:3..3; n*(a[i]:1..9)"),
        ("3\n50 1 50\n2\n8 4\n0\n", "(1..2)*(n:2..3; a[n]:1..50); 0"),
        ("3\n11:23\n21:47\n11:08\n", "n:3..3; n*(x:11..21 pad(2) ~ \":\" ~ y:8..47 pad(2))"),
        ("4\n1 70\n2 3 4\n1 9\n2 2 2\n", "n:3..4; n*(1 x:1..70 | 2 l<=r:1..n)"),
        ("3\n40 7 40 0\n5 0\n9 9 0\n", "n:3..3; n*(a[1..3]:1..40 \"0\")"),
        ("4\n9 70 9 3 up\n", "n:3..4; a[n]:1..70 s:[pu]{1..2}"),
        ("3\n0 5 9\n5 0 5\n9 5 0\n", "n:3..3; n*(a[n]:1..9) symmetric hollow"),
        ("4\n1 1\n4 1\n4 4\n1 4\n", "n:3..4; polygon(n):1..4 convex"),
        (
            "4\n1 2\n2 3\n2 4\n5\n1 2\n1 3\n3 4\n3 5\n",
            "n:3..4; tree(n) ordered; m:1..5; tree(m) ordered",
        ),
        ("3\n010\n001\n100\n", "n:3..3; n*(s:[01]{n}) tournament"),
        ("5\n0 0\n40 0\n50 30\n20 50\n-10 30\n", "n:3..5; polygon(n):-10..50 convex"),
        ("5\n1 70\n1 15\n2 70\n1 33\n2 15\n", "n:3..5; n*(1 x:1..70 new into @s | 2 y from @s)"),
        (
            "3\n10 3 5 2\n7 1 9 100\n50 2 2 8\n",
            "n:3..3; n*(x:1..50 distinct y:1..n z:1..9 w:1..100) distinct",
        ),
    ] {
        assert_eq!(guess(&[sample]).format.source(), format);
    }
}

#[test]
fn what_has_no_explanation_is_accepted_and_named() {
    let guess =
        guess(&["7 a\nx\n9 9 9 b c\n1\n2 2\nq\n1 z 1\n5\n5 5 5 5\nw\ne e\n8\n1 1\n2\n", "b\n"]);
    assert_eq!(
        guess.unexplained,
        ["how many lines there are from line 1 on", "how many tokens there are on line 1"]
    );
}

#[test]
fn a_guess_refuses_what_breaks_the_structure_of_its_sample() {
    for (sample, broken) in [
        ("3\n1 5\n2 6\n2 3\n2\n2 4\n6 8\n", "3\n1 5\n2 6\n2 3\n1\n2\n6\n7\n"),
        ("5\n+ 3\n+ 4\n- 3\n? 1\n- 4\n", "3\n+ 3\n- 4\n? 1\n"),
        ("3 2\n1 2\n2 3\n4 3\n1 2\n1 3\n3 4\n0 0\n", "1 2\n0 0\n"),
        ("5 2\n0 0\n4 -1\n6 3\n3 6\n-1 4\n2 2\n7 7\n", "3 2\n0 0\n0 0\n0 0\n0 0\n7 7\n"),
        (
            "5 3\n0 0\n4 -1\n6 3\n3 6\n-1 4\n2 2\n7 7\n1 5\n",
            "0 0\n0 0\n4 -1\n6 3\n3 6\n-1 4\n2 2\n7 7\n1 5\n",
        ),
        ("4\n1 2 2 4\n2 1 4\n3 0\n4 1 3\n", "3\n1 0\n1 0\n1 0\n"),
    ] {
        let format = guess(&[sample]).format;
        assert!(format.read(broken.as_bytes(), Rigour::Lenient).is_err(), "{}", format.source());
    }
    for lists in ["5\n2 2 3\n2 4 5\n0\n0\n0\n", "5\n2 3 0\n1 4 5 0\n1 0\n2 0\n2 0\n"] {
        assert_eq!(guess(&[lists]).unexplained, ["how the lists from line 2 on are linked"]);
    }
}

#[test]
fn a_fixed_last_value_and_named_vertices_are_kept() {
    let lists = guess(&["4\n7 30 7 1\n", "3\n50 8 1\n", "5\n2 9 2 44 1\n"]);
    assert_eq!(lists.format.source(), "n:3..5; a[n]:1..50 where a[len(a)]==1");
    let named = guess(&["3 3\nann\nbo\ncy\nann bo\ncy bo\nann cy\n"]).format;
    let is_read = |edges: &str| {
        named.read(format!("3 2\nan\nb\nc\n{edges}").as_bytes(), Rigour::Strict).is_ok()
    };
    assert_eq!(
        ["an b\nc b\n", "an b\nc bo\n", "an b\nc c\n"].map(is_read),
        [true, false, false],
        "{}",
        named.source()
    );
}

#[test]
fn what_has_no_explanation_is_left_as_it_is() {
    let sample = "5\n40 7 40 2 9\n8 1 6 6 3 2 2 2 7 1 1\n3 4\n9 9 9 1 2 3 4 5 6 7 8 8 1 1\n";
    let other = "3\n4 70 4\n8 1 6 6 3 2 2 2 7 5 5 1 1\n3 4 4 1 1 1 1 1 1 9\n9\n7 7\n";
    let examples = [sample, other].map(str::as_bytes);
    let format = Guess::new(&examples).unwrap().with_room().cautious(&examples).format;
    let rest = |text: &str| text.lines().skip(2).collect::<Vec<_>>().join("\n");
    let start = format.read(examples[0], Rigour::Strict).unwrap();
    let mut choices = Choices::seeded(1, 0);
    let mut texts: Vec<_> = inputs(&format, 50, 50).map(|input| text_of(&format, &input)).collect();
    texts.extend((0..50).map(|_| text_of(&format, &mutate(&format, &start, 50, &mut choices))));
    texts.push(shrink(&format, &start, Pace::SlowStart, &|_| true).best);
    assert!(
        texts.iter().all(|text| [rest(sample), rest(other)].contains(&rest(text))),
        "{}",
        format.source()
    );
    assert!(texts.iter().filter(|text| ![sample, other].contains(&text.as_str())).count() > 50);
}

#[test]
fn any_text_gets_a_format_that_accepts_it() {
    const WORDS: [&str; 16] = [
        "0", "1", "2", "3", "-1", "007", "2.50", "ab", "[", "\"", "\\", "-", "é#", "\n", "\n", "\n",
    ];
    let mut choices = Choices::seeded(1, 0);
    for _ in 0..1500 {
        let count = choices.between(1, 3);
        let mut text = || {
            (0..choices.between(1, 14))
                .fold("1".to_owned(), |text, _| format!("{text} {}", choices.pick(&WORDS)))
        };
        let examples: Vec<_> = (0..count).map(|_| text()).collect();
        let format = Format::parse(guess(&examples).format.source()).unwrap();
        assert!(
            examples.iter().all(|example| format.read(example.as_bytes(), Rigour::Lenient).is_ok())
        );
    }
}

#[test]
fn a_guess_accepts_the_examples_of_any_format() {
    let mut choices = Choices::seeded(2, 0);
    for format in (0..300).flat_map(|_| {
        Format::parse(&random_format(&mut choices, false)).and_then(Format::generable)
    }) {
        let examples: Vec<_> =
            inputs(&format, 9, 5).map(|input| text_of(&format, &input)).collect();
        let guessed = guess(&examples).format;
        assert!(
            examples
                .iter()
                .all(|example| guessed.read(example.as_bytes(), Rigour::Lenient).is_ok())
        );
    }
}

#[test]
fn what_is_mutated_or_shrunk_under_a_guess_is_nearly_always_truly_valid() {
    let (mut choices, mut mutated, mut shrunk) = (Choices::seeded(3, 0), [0, 0], [0, 0]);
    let mut wrong = Vec::new();
    for truth in (0..200)
        .map(|_| random_format(&mut choices, true))
        .collect::<Vec<_>>()
        .iter()
        .map(|source| generable(source))
    {
        let family = family(&truth, "mixed").unwrap();
        let examples = (0..20).map(|seed| {
            text_of(&truth, &truth.generate(&Recipe::new(family, 10 + seed as usize, seed)))
        });
        let examples: Vec<_> = examples.collect();
        let format = guess(&examples).format;
        let is_valid = |text: &str| truth.read(text.as_bytes(), Rigour::Strict).is_ok();
        let start = format.read(examples[0].as_bytes(), Rigour::Lenient).unwrap();
        for _ in 0..20 {
            mutated[usize::from(is_valid(&text_of(
                &format,
                &mutate(&format, &start, 30, &mut choices),
            )))] += 1;
        }
        // The start fails, and so does every other input, for no reason that a pass can learn.
        let first = text_of(&format, &start);
        let fails =
            |text: &str| text == first || sha256(text.as_bytes()).as_bytes()[0].is_multiple_of(2);
        let is_kept = is_valid(&shrink(&format, &start, Pace::SlowStart, &fails).best);
        shrunk[usize::from(is_kept)] += 1;
        wrong.extend((!is_kept).then(|| format!("{}\n  {}", truth.source(), format.source())));
    }
    println!("invalid and valid: mutated {mutated:?}, shrunk {shrunk:?}");
    assert!(mutated[1] >= 9 * mutated[0] && shrunk[1] >= 9 * shrunk[0], "{}", wrong.join("\n"));
}

#[test]
fn a_validator_teaches_the_bounds_and_which_properties_are_chance() {
    for (truth, sample, learnt) in [
        ("n:2..2e5; a[n]:-1e9..1e9", "4\n1 5 7 9\n", "n:2..2e5; a[n]:-1e9..1e9"),
        (
            "n:1..777; a[n]:0..2^31-1 distinct",
            "4\n9 5 7 20\n",
            "n:1..777; a[n]:0..2147483647 distinct",
        ),
        (
            "n:2..300 m:1..9000; graph(n,m) simple connected",
            "3 3\n1 2\n3 2\n3 1\n",
            "n:2..300 m:1..9000; graph(n,m) simple connected",
        ),
        (
            "n:3..900; polygon(n):-1e6..1e6 convex",
            "5\n0 0\n40 0\n50 30\n20 50\n-10 30\n",
            "n:3..900; polygon(n):-1e6..1e6 convex",
        ),
        (
            "q:1..900; q*(1 x:1..1e9 into @s | 2 y from @s)",
            "5\n1 70\n1 15\n2 70\n1 33\n2 15\n",
            "n:1..900; n*(1 x:1..1e9 into @s | 2 y from @s)",
        ),
        ("n:1..5000; s:[a-z]{n}", "5\nabaca\n", "n:1..5000; s:[a-z]{n}"),
        (
            "n,m:1..1000; graph(n,m) simple",
            "4 4\n1 2\n2 3\n4 3\n1 3\n",
            "n:2..1000 m:1..1000; graph(n,m) simple",
        ),
    ] {
        let truth = generable(truth);
        let guess = guess(&[sample])
            .learn(true, &mut |text| Ok::<_, ()>(truth.read(text, Rigour::Strict).is_ok()));
        assert_eq!(guess.unwrap().format.source(), learnt);
    }
}
