//! Single numbers that programs get wrong, and the scales on which values are drawn.

use crate::basics::choices::Choices;
use crate::format::rules::prime_up_to;
use crate::format::span::{Int, Span};

/// The limits of the usual types and their square roots, and the usual moduli.
const FAMOUS: [Int; 16] = [
    1 << 7,
    1 << 8,
    1 << 15,
    1 << 16,
    1 << 24,
    1 << 31,
    1 << 32,
    1 << 53,
    1 << 63,
    46_341,
    3_037_000_500,
    0x3f3f_3f3f,
    998_244_353,
    1_000_000_007,
    1_000_000_009,
    1_000_003,
];

/// Two Carmichael numbers, and then the least composites that pass the Miller–Rabin test for
/// the first one, two, three and more primes as bases, and for the bases 2, 7 and 61.
const PSEUDOPRIMES: [Int; 11] = [
    561,
    75_361,
    2047,
    1_373_653,
    25_326_001,
    3_215_031_751,
    2_152_302_898_747,
    3_474_749_660_383,
    341_550_071_728_321,
    3_825_123_056_546_413_051,
    4_759_123_141,
];

/// The number with the most divisors below each power of ten.
const HIGHLY_COMPOSITE: [Int; 18] = [
    6,
    60,
    840,
    7560,
    83_160,
    720_720,
    8_648_640,
    73_513_440,
    735_134_400,
    6_983_776_800,
    97_772_875_200,
    963_761_198_400,
    9_316_358_251_200,
    97_821_761_637_600,
    866_421_317_361_600,
    8_086_598_962_041_600,
    74_801_040_398_884_800,
    897_612_484_786_617_600,
];

/// How large the numbers of a case may be. A brute force is often slow in that too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Magnitude {
    Small,
    Medium,
    Any,
}

/// The part of a span that one variable keeps to in one case.
#[derive(Clone, Copy)]
pub struct Window {
    /// It stands for the nearest member of the span.
    centre: Int,
    radius: Int,
}

impl Window {
    pub const WHOLE: Self = Self { centre: 0, radius: 1 << 65 };

    /// `size` is the case's, since values about as large as that collide now and then.
    pub fn draw(magnitude: Magnitude, span: Span, size: usize, choices: &mut Choices<'_>) -> Self {
        let size = size as Int;
        let origin = span.nearest(0);
        let small = choices.pick(&[1, 2, 3, 4, 6, 9, size.clamp(5, 20), 20]);
        let medium = choices.pick(&[30, 50, 100, 300, 1000, size.clamp(30, 1000)]);
        let near_zero = |radius: Int, choices: &mut Choices<'_>| match choices.below(8) {
            0 => Self { centre: -radius - 1, radius },
            1 if origin == 0 => Self { centre: radius + 1, radius },
            _ => Self { centre: 0, radius },
        };
        match (magnitude, choices.below(12)) {
            (Magnitude::Small, _) | (_, 0) => near_zero(small, choices),
            (Magnitude::Medium, _) => near_zero(medium, choices),
            (_, 1) => near_zero(choices.pick(&[medium, size, 2 * size]), choices),
            (_, 2 | 3) => near_zero(any_scale(span.len(), choices), choices),
            (_, 4) => Self { centre: span.high, radius: small },
            (_, 5) => Self {
                centre: choices.pick(&[span.low, span.high]),
                radius: any_scale(span.len(), choices),
            },
            (_, 6) => Self { centre: special(span, choices), radius: small },
            _ => Self::WHOLE,
        }
    }

    pub fn around(centre: Int, radius: Int) -> Self {
        Self { centre, radius }
    }

    /// It has at least `values` members, if `span` has.
    pub fn of(self, span: Span, values: Int) -> Span {
        Span::around(span.nearest(self.centre), self.radius.max(values - 1)).intersect(span)
    }
}

/// A number in `1..=max` in which every order of magnitude is as likely as any other.
pub fn any_scale(max: Int, choices: &mut Choices<'_>) -> Int {
    let low = 1 << choices.below(max.max(1).ilog2() as usize + 1);
    Span::new(low, max.clamp(low, 2 * low - 1)).random(choices)
}

/// A member of `span` whose distance from zero is of any order of magnitude.
pub fn of_any_scale(span: Span, choices: &mut Choices<'_>) -> Int {
    let origin = span.nearest(0);
    let goes_down = span.low < origin && (span.high == origin || choices.coin());
    match goes_down {
        true => origin - any_scale(origin - span.low, choices),
        false => origin + any_scale(span.high - origin + 1, choices) - 1,
    }
}

/// A special member of `span`, or a neighbour of one.
pub fn special(span: Span, choices: &mut Choices<'_>) -> Int {
    let anywhere = of_any_scale(span, choices);
    let uniform = span.random(choices);
    let near = choices.pick(&[span.low, span.high, span.high, uniform, anywhere, anywhere]);
    let sign = if near < 0 { -1 } else { 1 };
    let limit = near.abs().max(2);
    let power_of = |base: Int| base.pow(limit.ilog(base));
    let one_of = |numbers: &[Int], choices: &mut Choices<'_>| {
        let fitting: Vec<_> =
            numbers.iter().copied().filter(|&number| number <= span.magnitude() + 1).collect();
        if fitting.is_empty() { 0 } else { choices.pick(&fitting) }
    };
    let number = match choices.below(20) {
        0 => return span.nearest(span.low + choices.pick(&[0, 0, 1])),
        1 => return span.nearest(span.high - choices.pick(&[0, 0, 1])),
        2 => 0,
        3 | 4 => power_of(2),
        5 => power_of(10),
        6 => power_of(choices.pick(&[3, 5, 6, 7, 11])),
        7 => limit.isqrt().pow(2),
        8 => prime_up_to(limit),
        9 => prime_up_to(limit.isqrt()).pow(2),
        10 => {
            let factor = prime_up_to(any_scale(limit.isqrt(), choices));
            factor * prime_up_to(limit / factor)
        }
        11 => HIGHLY_COMPOSITE.into_iter().rfind(|&number| number <= limit).unwrap_or(4),
        12 => one_of(&FAMOUS, choices),
        18 => one_of(&PSEUDOPRIMES, choices),
        19 => one_of(&FAMOUS[12..], choices),
        13 => {
            let modulus = one_of(&FAMOUS[12..], choices).max(1);
            limit / modulus * modulus
        }
        14 => {
            // Such as 7000, 7500 and 7499, where rounding and carrying go wrong.
            let unit = power_of(10).min((10 as Int).pow(choices.between(1, 18) as u32));
            limit / unit * unit - choices.pick(&[0, unit / 2])
        }
        15 => (power_of(10) - 1) / 9 * choices.between(1, 9) as Int,
        16 => {
            let pairs =
                std::iter::successors(Some((1, 1)), |&(a, b): &(Int, Int)| Some((b, a + b)));
            pairs
                .map(|(fibonacci, _)| fibonacci)
                .take_while(|&number| number <= limit)
                .last()
                .unwrap_or(1)
        }
        _ => {
            let root = (2 * limit).isqrt() - 1;
            root * (root + 1) / 2
        }
    };
    span.nearest(sign * number + choices.pick(&[-1, 0, 0, 0, 1]))
}

/// A number that is tied to one or two `others` of the same input, or a neighbour of one.
pub fn echo(others: &[Int], choices: &mut Choices<'_>) -> Option<Int> {
    let (a, b) = (!others.is_empty()).then(|| (choices.pick(others), choices.pick(others)))?;
    let number = match choices.below(12) {
        0 => a + b,
        1 => (a - b).abs(),
        2 => a * b,
        3 => a * choices.pick(&[2, 2, 3, 10]),
        4 => a / 2,
        5 => -a,
        _ => a,
    };
    Some(number + choices.pick(&[-1, 0, 0, 0, 1]))
}
