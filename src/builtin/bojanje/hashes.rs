//! Canvases that fool a polynomial hash of their lines.
//!
//! Such a hash is the sum of each cell times a power of a base, under some modulus. Two lines
//! collide if their *difference*, cell by cell, has the hash 0.

use super::Colour::{Blue, Red, White};
use super::{Canvas, Colour};
use crate::basics::choices::Choices;
use crate::grid::Shape;

/// For one base, a short difference under each of the moduli 2^32, 10^9 + 7 and 998,244,353.
/// They come from a meet-in-the-middle search, and a test works their hashes out again.
struct Collisions {
    #[cfg_attr(not(test), expect(dead_code, reason = "it says what the test must check"))]
    base: u64,
    by_modulus: [&'static str; 3],
}

/// The bases that solutions usually take.
#[rustfmt::skip]
const COLLISIONS: &[Collisions] = &[
    Collisions { base: 3, by_modulus: ["++-----00-+-00+-+0-++", "-0+0+0+-+00-+0-+--0+", "-+0++--+0+0+0--+--0+"] },
    Collisions { base: 5, by_modulus: ["+0--+--0--00-00-++", "--+--+-0-++-+0+0-+++0+", "--+0+0+0----00-0-00+"] },
    Collisions { base: 7, by_modulus: ["+0+++00+0000+-++-+-0++", "+0+++-+000++0+-00-+", "+++-+0++-0000---++++"] },
    Collisions { base: 13, by_modulus: ["++0-+-+-0+0-----00--+", "++0-+-+-0+0+00---+0+", "+0-++-++0+--++000++++"] },
    Collisions { base: 31, by_modulus: ["++-+0000--++-++-+-0++", "-+++-++0000-+-0++++++", "++-+0+--00+0-0+----0+"] },
    Collisions { base: 37, by_modulus: ["--+-0++-+--0-0-+-+--0+", "-0+0+0+--+-+0-+000-+", "--00+--++0--0-0+00+"] },
    Collisions { base: 131, by_modulus: ["--++--+00+00--00-0--+", "-+000+++0+0---+0--0+", "-+000-0-0+++--++-0+"] },
    Collisions { base: 137, by_modulus: ["++-++0++--+++--0+++0+", "+-++00++-00++++00+", "+-++-+-0+0-000+0++"] },
    Collisions { base: 233, by_modulus: ["-+-0++--+00+---++00-0+", "-00+-00+0-0000-0000+", "+0-0+++--+--+0+-00+0+"] },
    Collisions { base: 257, by_modulus: ["+--0+00+0--+", "++-00+++-00--+000+", "+-00--++0-00++0--0++"] },
    Collisions { base: 1009, by_modulus: ["-0+-00+-00-00+-0--++++", "----00++0+-0--0--00+", "++00---0000+++-0-++"] },
    Collisions { base: 10_007, by_modulus: ["-00--0--00++0-+--+", "-0++-+--+++++++-+00+", "-++--++00+0-----+"] },
    Collisions { base: 13_331, by_modulus: ["-0+-000000-+-+0+-++000+", "++00+--+--+-0++0-000+", "-+++0--+++0-0-+0-+00+"] },
    Collisions { base: 1_000_003, by_modulus: ["-0+++0+0++-++0-0+0++", "--000-+0--00-0-+0+", "---000+-0--0-0+-++0+"] },
    Collisions { base: 911_382_323, by_modulus: ["++-+-0--0--0+00+000-+0+", "-+++++0--0++-0+-0+-++", "--+0------000--0-00++"] },
];

/// For one base, two differences under the modulus 2^64. They come from lattice reduction. In the
/// shorter, `#` and `=` stand for 2 and -2, which only white beside blue gives.
struct WideCollisions {
    #[cfg_attr(not(test), expect(dead_code, reason = "it says what the test must check"))]
    base: u64,
    of_two_steps: &'static str,
    of_one_step: &'static str,
}

#[rustfmt::skip]
const WIDE_COLLISIONS: &[WideCollisions] = &[
    WideCollisions { base: 5, of_two_steps: "#+-+0==0=-+-#0=0-=#+++-0--00+", of_one_step: "+-0++0+0-00+---+00+-+-00-000-00-0-+0+-0000--" },
    WideCollisions { base: 7, of_two_steps: "#+#0+==-+#=--+-+#--++00+####", of_one_step: "++++000+++--00+-0--00000+0-+000+0-0-0+00-0+" },
    WideCollisions { base: 13, of_two_steps: "=+#=-0=-++#0#+#-#==0+=0-#+#", of_one_step: "+-+0--000--++++0-000+0+-+0--0--00-0--0-++" },
    WideCollisions { base: 31, of_two_steps: "-#-0=0+00=#0-==-+==#0-=++-#", of_one_step: "-000+000-+0+00-+-000+++-+-00+00+-0+-+0-0+" },
    WideCollisions { base: 37, of_two_steps: "-0++-=0#+-00+--+-0+-+0##=-+=", of_one_step: "-00000+-++0-00--00++0-0+00-0++0000-0-0000++-" },
    WideCollisions { base: 131, of_two_steps: "+#=+--#=#--+-00-=--#+++000--#", of_one_step: "-00--000--+00-+00-+00+00-0-++00++00+--0-+0+-" },
    WideCollisions { base: 137, of_two_steps: "=#+--++#+00++-0#+##00+#0-++#=", of_one_step: "+0+00-000+0+---0-00++0+0+-+0---00--+0+0-0+" },
    WideCollisions { base: 233, of_two_steps: "#--==#+#+#-=00-+==-=0-0++=--+", of_one_step: "+000+0+0+0++++--0+000+--++00+++00+---+-0-" },
    WideCollisions { base: 257, of_two_steps: "-#00=-+++00-+=+-00+++-=00#-", of_one_step: "--0-000+0++0+000--000++++--+0-0-0+0+0--" },
    WideCollisions { base: 1009, of_two_steps: "-0=0+=0=-0+=0-=----=-==++##-+", of_one_step: "--0-+000--0+0+000+--+++-+0-+000-000000-0++" },
    WideCollisions { base: 10_007, of_two_steps: "-=00++-0#0=-#-0==+=+=-0#-+=#+", of_one_step: "++-+0+0----0-++---000000++00+++00-+++" },
    WideCollisions { base: 13_331, of_two_steps: "#-0+-+#=+###=0=0-#++-+++#--##", of_one_step: "+-00+-00+-000-+-0000--++000-000-+++0+0-+0++-" },
    WideCollisions { base: 1_000_003, of_two_steps: "-++#---==#--==0#+-##-++0+-0-", of_one_step: "---00-0--++0--00+0+0-+0+0000--00+++-0--+" },
    WideCollisions { base: 911_382_323, of_two_steps: "+-==0-++0-0#-=-=##-=--00=-=0=", of_one_step: "--+-0-+0-+-+0+000-00----+-0-+0+00+000+-+-" },
    WideCollisions { base: 1_000_000_007, of_two_steps: "+-#+0++#0-=0#-=+0#####=0++=#", of_one_step: "-+0+000--++-0+-0+---+0++000--0000-++00--++" },
    WideCollisions { base: 998_244_353, of_two_steps: "-++0--+", of_one_step: "-++0--+" },
    WideCollisions { base: 19_260_817, of_two_steps: "+0#=--##-000+#=-00+0==+0=0-#+", of_one_step: "+++-0-000-00-0++-00+0---00+-000-00+00+++-" },
];

/// No difference in the first table is longer.
pub const LONGEST_DIFFERENCE: usize = 23;

/// What a hash is made to believe.
#[derive(Clone, Copy)]
enum Illusion {
    /// A line of white, red and blue is all red.
    OneColour,
    /// Two lines that cannot both be painted are equal.
    EqualLines,
}

const ILLUSIONS: [Illusion; 2] = [Illusion::OneColour, Illusion::EqualLines];

/// Those that `difference` can give. No colour differs from red by 2.
fn illusions(difference: &[i8]) -> &'static [Illusion] {
    &ILLUSIONS[usize::from(difference.iter().any(|step| step.abs() == 2))..]
}

/// Each difference of the table, for powers that rise along a line and for powers that fall.
fn short_differences() -> impl Iterator<Item = Vec<i8>> {
    COLLISIONS.iter().flat_map(|collisions| collisions.by_modulus).flat_map(both_ways)
}

fn wide_differences() -> impl Iterator<Item = Vec<i8>> {
    WIDE_COLLISIONS.iter().flat_map(|it| [it.of_two_steps, it.of_one_step]).flat_map(both_ways)
}

fn both_ways(signs: &str) -> [Vec<i8>; 2] {
    let rising = difference(signs);
    let falling = rising.iter().rev().copied().collect();
    [rising, falling]
}

fn difference(signs: &str) -> Vec<i8> {
    signs.chars().filter_map(|sign| "=-0+#".find(sign)).map(|place| place as i8 - 2).collect()
}

/// The Thue–Morse signs collide for every odd base: 128 of them under 2^32, and 1024 under 2^64.
fn thue_morse(length: usize) -> Vec<i8> {
    (0..length).map(|index| if index.count_ones() % 2 == 0 { 1 } else { -1 }).collect()
}

/// A red canvas with the illusion in its first rows. What does not fit is cut off.
fn canvas(size: usize, difference: &[i8], start: usize, illusion: Illusion) -> Canvas {
    let mut canvas = Canvas::filled(Shape::square(size), Red);
    // The colours of a line where the difference is -2, -1, 0, 1 and 2.
    let lines: &[[Colour; 5]] = match illusion {
        Illusion::OneColour => &[[White, White, Red, Blue, Blue]],
        Illusion::EqualLines => &[[White, Red, Red, Blue, Blue], [Blue, Blue, Red, Red, White]],
    };
    for (row, colours) in lines.iter().enumerate().take(size) {
        for (cell, sign) in canvas.row_mut(row)[start..].iter_mut().zip(difference) {
            *cell = colours[(sign + 2) as usize];
        }
    }
    canvas
}

/// A case of the family.
pub fn any_collision(c: &mut Choices<'_>, size: usize) -> Canvas {
    let difference = match size >= 128 && c.one_in(3) {
        true => thue_morse(1 << size.ilog2()),
        false => short_differences().nth(c.below(6 * COLLISIONS.len())).unwrap_or_default(),
    };
    placed(&difference, c, size)
}

/// A case of the family that is against hashes which simply overflow.
pub fn any_wide_collision(c: &mut Choices<'_>, size: usize) -> Canvas {
    let difference = wide_differences().nth(c.below(4 * WIDE_COLLISIONS.len())).unwrap_or_default();
    placed(&difference, c, size)
}

fn placed(difference: &[i8], c: &mut Choices<'_>, size: usize) -> Canvas {
    let start = c.between(0, size.saturating_sub(difference.len()));
    let canvas = canvas(size, difference, start, c.pick(illusions(difference)));
    if size <= 256 && c.coin() { canvas.transposed() } else { canvas }
}

/// Every illusion of every short difference, on the smallest canvas that holds it, the smallest first.
pub fn every_short_collision() -> impl Iterator<Item = Canvas> {
    let mut differences: Vec<_> = short_differences().chain(wide_differences()).collect();
    differences.sort_by_key(Vec::len);
    let rows = differences.into_iter().flat_map(|signs| {
        illusions(&signs).iter().map(move |&illusion| canvas(signs.len(), &signs, 0, illusion))
    });
    rows.flat_map(|canvas| [canvas.transposed(), canvas])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(difference: &[i8], base: u64, modulus: i128) -> i128 {
        difference
            .iter()
            .rev()
            .fold(0, |hash, &sign| (hash * i128::from(base) + i128::from(sign)) % modulus)
    }

    #[test]
    fn every_difference_has_the_hash_zero() {
        for &Collisions { base, by_modulus } in COLLISIONS {
            for (signs, modulus) in
                by_modulus.into_iter().zip([1 << 32, 1_000_000_007, 998_244_353])
            {
                assert!(
                    signs.contains('+') && signs.contains('-') && signs.len() <= LONGEST_DIFFERENCE
                );
                assert_eq!(hash(&difference(signs), base, modulus), 0, "{base} {modulus}");
            }
            assert_eq!(
                [hash(&thue_morse(128), base, 1 << 32), hash(&thue_morse(1024), base, 1 << 64)],
                [0, 0]
            );
        }
        for &WideCollisions { base, of_two_steps, of_one_step } in WIDE_COLLISIONS {
            for signs in [of_two_steps, of_one_step] {
                assert!(
                    signs.contains('+')
                        && signs.contains('-')
                        && difference(signs).len() == signs.len()
                );
                assert_eq!(hash(&difference(signs), base, 1 << 64), 0, "{base}");
            }
        }
    }
}
