//! The fuzz targets of the format language.

use crate::basics::choices::Choices;
use crate::basics::operands::Operands;
use crate::basics::text::printable;
use crate::format::{self, Format, Guess, MIXED, Recipe, Rigour, Table};

/// A format whose least input is larger is only parsed. Building that input would take seconds.
const MAX_BYTES: usize = 20_000;

/// Between them, they have every part of the language.
const FORMATS: [&str; 13] = [
    "n:0..2e5; a[n]:-2^63..2^63-1 sorted; p[n]:perm0 where sum(a)!=1",
    "t:1..1e4; t*(n:1..2e5; s:[()é]{n} balanced) where sum(n)<=2e5",
    "n:2..2e5 q:1..2e5; tree(n) w:0.0..1e9; q*(1 v:1..n x:{add,del} | 2 u!=v:1..n)",
    "h,w:1..500; h*(g:[.#S]{w}) distinct where count(g,\"S\")==1",
    "n:1..1e9 m:0..1e5; graph(n,m) from0 simple dag; k:1..9; parents(k)",
    "s:[ab]{0..9}; (0..99)*(l<=r:1..9 b[0..9]:i..9 distinct)",
    "n:1..99; l[n]:1..1e9 prime; d[n]:1..l[i]; e:shuffle(d) where d[1]==1, (l[i],d[i])!=(2,2)",
    "q:1..2e5; q*(1 x:1..9 new into @s | 2 y from @s | 3 k:1..len(@s) | 4 shift @s | 5 t:[ab]{1..3} into @t | 6 a!=b in @t)",
    "n:3..99; polygon(n):-2e18..2e18; polygon(3):0..9 convex clockwise; points(n):0..99 general",
    "n:1..99 m:0..99; graph(n,m) cactus unordered into @e; u,v from @e; graph(9,2) forest; graph(9,2) bipartite; tree(n) lists",
    "n:1..9; n*(a[n]:1..9) symmetric hollow; n*(t:[01]{n}) tournament",
    "h,w:3..9; h*(g:[.#S]{w}) walled(\"#\") connected(\".S\")",
    "(0..9)*(h:0..23 pad(2) ~ \":\" ~ m:0..59 pad(2) a:-10^30..10^30; b[0..3]:1..9 0); 0",
];

/// Tests the parser of formats on any bytes, and what is generated and mutated if they are one.
///
/// # Panics
/// If an input that is made from the format does not read back as itself.
pub fn format(bytes: &[u8]) {
    let Ok(format) = Format::parse_bytes(bytes) else { return };
    let size = format.sizes().start().saturating_add(3);
    let Some(Ok(format)) = (format.bytes_at(size) <= MAX_BYTES).then(|| format.generable()) else {
        return;
    };
    let seed = bytes.iter().map(|&byte| u64::from(byte)).sum();
    let mut choices = Choices::seeded(seed, 0);
    for family in [MIXED, choices.pick(&format::families(&format))] {
        let input = format.generate(&Recipe::new(family, size, seed));
        assert_reads_back(&format, &input);
        let other = format::mutate(&format, &input, size, &mut choices);
        assert_reads_back(&format, &other);
        let operands = [Operands {
            left: choices.below(9) as i64,
            right: choices.below_wide(u64::MAX) as i64,
        }];
        let breeder = format::Breeder::new(&format, &input, Some(&other), &operands, size);
        assert_reads_back(&format, &breeder.child(&mut choices));
    }
}

/// Tests the reader of inputs, and the guessing of formats. The first of `bytes` picks a format,
/// and the rest are the input.
///
/// # Panics
/// If the strict and the lenient reader disagree, or a guess does not accept its example.
pub fn formatted_input(bytes: &[u8]) {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let format =
        Format::parse(FORMATS[usize::from(choice) % FORMATS.len()]).expect("it is a format");
    let [strict, lenient] =
        [Rigour::Strict, Rigour::Lenient].map(|rigour| format.read(text, rigour).ok());
    assert!(strict.is_none() || strict == lenient, "the readers differ on:\n{}", printable(text));
    lenient.iter().for_each(|input| assert_reads_back(&format, input));
    if Guess::text_of(text).is_ok() && choice % 8 == 0 {
        Guess::new(&[text])
            .map(drop)
            .unwrap_or_else(|error| panic!("{error}:\n{}", printable(text)));
    }
}

fn assert_reads_back(format: &Format, input: &Table) {
    let text = format.print(input);
    let read = format.read(&text, Rigour::Strict).map_err(|error| error.to_string());
    assert!(
        read.as_ref() == Ok(input),
        "{:?}\nformat: {}\n{}",
        read.err(),
        format.source(),
        printable(text)
    );
}
