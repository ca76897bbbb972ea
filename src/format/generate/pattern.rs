//! The shapes of a sequence: an array, a string, or one value down repeated lines.

use super::hacks::Hack;
use super::numbers::{self, any_scale, of_any_scale, special};
use super::sequences;
use crate::basics::choices::Choices;
use crate::format::span::{Int, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Uniform,
    AnyScale,
    Special,
    /// Drawn from other values of the input.
    Echo,
    Lowest,
    Highest,
    Ends,
    Equal,
    Few,
    Skewed,
    Outlier,
    Rising,
    Falling,
    Consecutive,
    Mountain,
    Zigzag,
    Runs,
    Periodic,
    Palindrome,
    Fibonacci,
    ThueMorse,
    Multiples,
    Growing,
    /// Each value points at the next item of a cycle.
    Cycles,
    /// It takes after an earlier sequence.
    Related,
    Against(Hack),
}

/// What a sequence is drawn from.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    pub span: Span,
    /// Values for the patterns that use only some. The first two differ, if any do.
    pub palette: &'a [Int],
    /// Other values of the input.
    pub others: &'a [Int],
    /// The latest sequence that this one could take after.
    pub earlier: &'a [Int],
    /// How many sequences of this variable came before, so that a grid's rows can alternate.
    pub number: usize,
    /// How many variables come before it in its row.
    pub place: usize,
    /// A choice that all the variables of the case share.
    pub variant: usize,
    pub landmark: Option<Int>,
}

impl Pattern {
    /// Plain randomness finds most bugs, so it has several shares.
    pub fn draw(choices: &mut Choices<'_>) -> Self {
        use Pattern::*;
        const OTHERS: [Pattern; 31] = [
            AnyScale,
            AnyScale,
            Special,
            Special,
            Echo,
            Echo,
            Lowest,
            Highest,
            Ends,
            Equal,
            Few,
            Few,
            Skewed,
            Skewed,
            Outlier,
            Rising,
            Falling,
            Consecutive,
            Mountain,
            Zigzag,
            Runs,
            Periodic,
            Palindrome,
            Fibonacci,
            ThueMorse,
            Multiples,
            Growing,
            Cycles,
            Related,
            Related,
            Related,
        ];
        if choices.below(5) < 2 { Uniform } else { choices.pick(&OTHERS) }
    }

    pub fn uses_palette(self) -> bool {
        use Pattern::*;
        matches!(self, Equal | Few | Skewed | Outlier | Runs | Fibonacci | ThueMorse | Zigzag)
    }

    pub fn sequence(
        self,
        len: usize,
        material: Material<'_>,
        choices: &mut Choices<'_>,
    ) -> Vec<Int> {
        let Material { span, palette, others, number, .. } = material;
        let mut each = |value: &mut dyn FnMut(usize, &mut Choices<'_>) -> Int| -> Vec<Int> {
            (0..len).map(|index| value(index, choices)).collect()
        };
        let of_two = |is_second: bool| palette[usize::from(is_second)];
        match self {
            Self::Uniform => (0..len).map(|_| span.random(choices)).collect(),
            Self::AnyScale => each(&mut |_, choices| of_any_scale(span, choices)),
            Self::Special => {
                // Finding primes is slow, so a long sequence repeats them.
                let numbers: Vec<_> = (0..len.min(32)).map(|_| special(span, choices)).collect();
                (0..len)
                    .map(|index| {
                        numbers.get(index).copied().unwrap_or_else(|| choices.pick(&numbers))
                    })
                    .collect()
            }
            Self::Echo => each(&mut |_, choices| {
                let echo = numbers::echo(others, choices).filter(|&value| span.contains(value));
                echo.unwrap_or_else(|| span.random(choices))
            }),
            Self::Lowest => vec![span.low; len],
            Self::Highest => vec![span.high; len],
            Self::Ends => each(&mut |_, choices| choices.pick(&[span.low, span.high])),
            Self::Equal => vec![palette[0]; len],
            Self::Few => each(&mut |_, choices| choices.pick(palette)),
            Self::Skewed => {
                let odds = choices.pick(&[3, 5, 10, len / 3 + 2]);
                (0..len)
                    .map(|_| if choices.one_in(odds) { span.random(choices) } else { palette[0] })
                    .collect()
            }
            Self::Outlier => {
                let anywhere = choices.below(len);
                let place = choices.pick(&[0, len - 1, len / 2, anywhere]);
                if choices.coin() {
                    return (0..len).map(|index| of_two(index == place)).collect();
                }
                // It stretches the range that the others are packed in.
                let far = choices.pick(&[span.low, span.high]);
                let others =
                    Span::around(palette[0], choices.pick(&[0, len as Int])).intersect(span);
                (0..len)
                    .map(|index| if index == place { far } else { others.random(choices) })
                    .collect()
            }
            Self::Rising | Self::Falling | Self::Mountain => {
                let mut values = Self::Uniform.sequence(len, material, choices);
                values.sort_unstable();
                match self {
                    Self::Rising => values,
                    Self::Falling => values.into_iter().rev().collect(),
                    _ => {
                        choices.coin().then(|| values.reverse());
                        let up = values.iter().step_by(2);
                        let down = values.iter().skip(1).step_by(2);
                        up.chain(down.rev()).copied().collect()
                    }
                }
            }
            Self::Consecutive => {
                let step = choices.pick(&[1, 1, 1, 2, (span.len() / len as Int).max(1)]);
                let offsets = (0..len as Int).map(|index| index * step % span.len());
                match choices.coin() {
                    true => offsets.map(|offset| span.low + offset).collect(),
                    false => offsets.map(|offset| span.high - offset).collect(),
                }
            }
            Self::Zigzag => {
                let step = choices.pick(&[0, 1]).min(span.len() / len as Int);
                let [low, high] = choices.pick(&[[span.low, span.high], [palette[0], palette[1]]]);
                let inwards = |index: usize| step * (index / 2) as Int;
                let value = |index| {
                    if (index + number) % 2 == 0 {
                        low + inwards(index)
                    } else {
                        high - inwards(index)
                    }
                };
                (0..len).map(|index| span.nearest(value(index))).collect()
            }
            Self::Runs => {
                let odds = any_scale(len as Int, choices) as usize + 1;
                let mut value = palette[0];
                let mut next = || {
                    choices.one_in(odds).then(|| value = choices.pick(palette));
                    value
                };
                (0..len).map(|_| next()).collect()
            }
            Self::Periodic => {
                let period =
                    any_scale((len / 2).max(1) as Int, choices).min(choices.pick(&[3, 7, 1 << 20]))
                        as usize
                        + 1;
                let unit = Self::Uniform.sequence(period, material, choices);
                flawed(unit.into_iter().cycle().take(len).collect(), span, choices)
            }
            Self::Palindrome => {
                let half = Self::Uniform.sequence(len, material, choices);
                flawed(
                    (0..len).map(|index| half[index.min(len - 1 - index)]).collect(),
                    span,
                    choices,
                )
            }
            Self::Fibonacci => {
                let mut word = vec![false, true];
                let mut shorter = 1;
                while word.len() < len {
                    let length = word.len();
                    word.extend_from_within(..shorter);
                    shorter = length;
                }
                word[..len].iter().copied().map(of_two).collect()
            }
            Self::ThueMorse => (0..len)
                .map(|index| of_two((index.count_ones() as usize + number) % 2 == 1))
                .collect(),
            Self::Multiples => {
                let factor = any_scale(span.magnitude().isqrt(), choices) + 1;
                let multiple = |value: Int| {
                    Some(value / factor * factor).filter(|&m| span.contains(m)).unwrap_or(value)
                };
                (0..len).map(|_| multiple(span.random(choices))).collect()
            }
            Self::Growing => sequences::growing(len, span, choices),
            Self::Cycles => sequences::cycles(len, choices)
                .into_iter()
                .map(|next| span.low + next as Int % span.len())
                .collect(),
            Self::Related if material.earlier.is_empty() => {
                Self::Uniform.sequence(len, material, choices)
            }
            Self::Related => sequences::related(material.earlier, len, false, span, choices),
            Self::Against(hack) => hack.sequence(len, material, choices),
        }
    }
}

/// Now and then changes one value, since what is nearly regular is a case of its own.
fn flawed(mut values: Vec<Int>, span: Span, choices: &mut Choices<'_>) -> Vec<Int> {
    if choices.one_in(3) {
        let place = choices.edgy_index(values.len());
        values[place] = span.random(choices);
    }
    values
}
