//! What a wrong output has in common with the right one.

use serde::{Deserialize, Serialize};

use super::{Comparer, Tolerance, digits, number, words};

/// Those that statements use. With smaller ones, two numbers would agree by chance.
const MODULI: [i128; 9] = [
    1_000_000_007,
    998_244_353,
    1_000_000_009,
    1_000_000_000,
    100_000_007,
    1_000_003,
    1_000_007,
    100_003,
    10_007,
];
const AFFIRMATIONS: [&str; 2] = ["yes", "possible"];
const DENIALS: [&str; 2] = ["no", "impossible"];

/// Of a token and the expected one. `None` means that it does not apply to them.
type PairTest<'a> = &'a dyn Fn(&[u8], &[u8]) -> Option<bool>;

/// Each is true of all the tokens that differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Likeness {
    Case,
    /// They are within 1e-6.
    Rounding,
    /// The output has fewer digits than the answer, and is otherwise the same.
    FewerDigits,
    /// Integers beyond 2^53 that agree in their first 15 digits.
    DoublePrecision,
    /// Each YES and NO agrees, and only what follows a YES differs.
    Construction,
    OrderOfLines,
    OrderOfTokens,
    Wrapping {
        bits: u32,
    },
    Modulus {
        modulus: u64,
    },
}

impl Likeness {
    /// `output` must differ from `answer` under `comparer`.
    pub fn of(comparer: Comparer, output: &[u8], answer: &[u8]) -> Option<Self> {
        let passes = |looser: Comparer| looser.compare(output, answer).is_none();
        let [got, expected] =
            [output, answer].map(|text| Vec::from_iter(words(text).map(|word| word.text)));
        let mut pairs: Vec<_> = got.iter().copied().zip(expected.iter().copied()).collect();
        pairs.retain(|(got, expected)| !comparer.accepts(got, expected));
        let all = |holds: PairTest<'_>| {
            got.len() == expected.len()
                && pairs.iter().all(|(got, expected)| holds(got, expected) == Some(true))
        };
        let are_congruent = |modulus: i128| {
            all(&|got, expected| {
                let gap = integer(got)?.checked_sub(integer(expected)?)?;
                Some(gap != 0 && gap % modulus == 0)
            })
        };
        let is_modulus = |&modulus: &i128| {
            are_congruent(modulus)
                && all(&|_, expected| Some((0..modulus).contains(&integer(expected)?)))
        };
        // Large integers that are nearly equal are not a matter of rounding.
        let has_fractions =
            pairs.iter().all(|(got, expected)| got.contains(&b'.') || expected.contains(&b'.'));
        let tolerance = comparer.tolerance.or(Some(Tolerance::either(1e-6)));
        if passes(Comparer { ignores_case: true, ..comparer }) {
            Some(Self::Case)
        } else if has_fractions && passes(Comparer { tolerance, ..comparer }) {
            Some(Self::Rounding)
        } else if all(&is_cut_short) {
            Some(Self::FewerDigits)
        } else if differs_only_after_a_yes(&got, &expected) {
            Some(Self::Construction)
        } else if passes(Comparer { unordered: true, ..comparer }) {
            Some(Self::OrderOfLines)
        } else if sorted(&got) == sorted(&expected) {
            Some(Self::OrderOfTokens)
        } else if let Some(bits) = [64, 32].into_iter().find(|&bits| are_congruent(1 << bits)) {
            Some(Self::Wrapping { bits })
        } else if let Some(modulus) = MODULI.into_iter().find(is_modulus) {
            Some(Self::Modulus { modulus: modulus as u64 })
        } else {
            all(&is_lost_in_a_double).then_some(Self::DoublePrecision)
        }
    }
}

fn integer(text: &[u8]) -> Option<i128> {
    str::from_utf8(text).ok()?.parse().ok()
}

fn sorted<'t>(tokens: &[&'t [u8]]) -> Vec<&'t [u8]> {
    let mut tokens = tokens.to_vec();
    tokens.sort_unstable();
    tokens
}

/// Whether `got` is `expected` to as many digits as it has, as `1.23457e+06` and `0.33` may be.
fn is_cut_short(got: &[u8], expected: &[u8]) -> Option<bool> {
    let last_place = |text: &[u8]| {
        let text = str::from_utf8(text).ok()?;
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        exponent.parse::<i32>().ok()?.checked_sub(decimals.try_into().ok()?)
    };
    let gap = (number(got)? - number(expected)?).abs();
    // A short number such as 1.5 is within a last place of too many others.
    let is_telling =
        got.iter().filter(|byte| byte.is_ascii_digit()).count() > 2 && digits(got).is_none();
    Some(
        is_telling
            && last_place(got)? > last_place(expected)?
            && gap <= 0.5001 * 10_f64.powi(last_place(got)?),
    )
}

fn is_lost_in_a_double(got: &[u8], expected: &[u8]) -> Option<bool> {
    let [got, expected] = [integer(got)?, integer(expected)?];
    let is_a_double = got as f64 as i128 == got;
    Some(
        is_a_double
            && expected.unsigned_abs() > 1 << 53
            && got.abs_diff(expected) <= expected.unsigned_abs() >> 50,
    )
}

fn differs_only_after_a_yes(got: &[&[u8]], expected: &[&[u8]]) -> bool {
    let is_any = |token: &[u8], words: [&str; 2]| {
        words.iter().any(|word| token.eq_ignore_ascii_case(word.as_bytes()))
    };
    let is_verdict = |token: &[u8]| is_any(token, AFFIRMATIONS) || is_any(token, DENIALS);
    let [got, expected] =
        [got, expected].map(|tokens| Vec::from_iter(tokens.chunk_by(|_, next| !is_verdict(next))));
    let is_alike = |(got, expected): (&&[&[u8]], &&[&[u8]])| {
        got == expected
            || (got[0] == expected[0]
                && is_any(got[0], AFFIRMATIONS)
                && got.len().min(expected.len()) > 1)
    };
    got.len() == expected.len() && got.iter().zip(&expected).all(is_alike)
}

#[cfg(test)]
mod tests {
    use super::Likeness::*;
    use super::*;

    #[test]
    fn only_what_holds_for_every_difference_is_named() {
        for (output, answer, likeness) in [
            ("Yes", "YES", Some(Case)),
            ("0.50", "0.5", Some(Rounding)),
            ("1.23457e+06", "1234567", Some(FewerDigits)),
            ("0.33", "0.333333", Some(FewerDigits)),
            ("0.32", "0.333333", None),
            ("YES\n1 2\nNO", "YES\n2 1\nNO", Some(Construction)),
            ("YES\n1 2\nYES\n3", "YES\n2 1\nNO", None),
            ("YES", "YES\n2 1", None),
            ("1\n2", "2\n1", Some(OrderOfLines)),
            ("1 2", "2 1", Some(OrderOfTokens)),
            ("7 -2147479015", "7 2147488281", Some(Wrapping { bits: 32 })),
            ("-1", "18446744073709551615", Some(Wrapping { bits: 64 })),
            ("-3 998244353", "998244350 0", Some(Modulus { modulus: 998_244_353 })),
            ("-3 5", "998244350 0", None),
            ("9007199254740992", "9007199254740993", Some(DoublePrecision)),
            ("1000000001", "1000000000", None),
            ("0.5 1000000001", "0.5 1000000000", None),
            ("07", "7", None),
            ("", "0", None),
        ] {
            assert_eq!(
                Likeness::of(Comparer::default(), output.as_bytes(), answer.as_bytes()),
                likeness,
                "{output}"
            );
        }
    }
}
