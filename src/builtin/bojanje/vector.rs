//! The two loops that touch every cell, in AVX2 where the processor has it.

#![allow(unsafe_code)]

use super::Colour;

/// One implementation of the loops, which this processor can run.
#[derive(Clone, Copy)]
pub struct Kernels {
    #[cfg(target_arch = "x86_64")]
    avx2: bool,
}

/// How many cells of a line are red, and how many blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LaneCounts {
    pub red: u16,
    pub blue: u16,
}

/// A column's counts over a few rows: red in the low four bits, blue in the high four.
pub type Nibbles = u8;

/// How many rows can be counted in [`Nibbles`].
pub const NIBBLE_ROWS: usize = 15;

impl Kernels {
    pub const PORTABLE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        avx2: false,
    };

    pub fn best() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            avx2: is_x86_feature_detected!("avx2"),
        }
    }

    /// Fills `row` from digits between single spaces. On `false`, the text is anything else
    /// and `row` holds nothing of use.
    #[inline]
    pub fn decode(self, text: &[u8], row: &mut [Colour]) -> bool {
        if text.len() + 1 != 2 * row.len() {
            return false;
        }
        #[cfg(target_arch = "x86_64")]
        if self.avx2 && row.len() > avx2::LANES {
            // SAFETY: the flag is set only if the processor has AVX2.
            return unsafe { avx2::decode(text, row) };
        }
        portable::decode(text, row)
    }

    /// Counts the colours of `row`, and adds each cell to its column's counts.
    #[inline]
    pub fn count(self, row: &[Colour], columns: &mut [Nibbles]) -> LaneCounts {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 && row.len() > avx2::LANES {
            // SAFETY: the flag is set only if the processor has AVX2.
            return unsafe { avx2::count(row, columns) };
        }
        portable::count(row, columns)
    }
}

/// Whether the best loops and the portable ones make the same of `text`, taken as a row.
pub fn kernels_agree(text: &[u8]) -> bool {
    let cells = text.len().div_ceil(2);
    let [best, portable] = [Kernels::best(), Kernels::PORTABLE].map(|kernels| {
        let mut row = vec![Colour::White; cells];
        let mut columns = vec![0x21; cells];
        kernels.decode(text, &mut row).then(|| (kernels.count(&row, &mut columns), row, columns))
    });
    best == portable
}

/// The text of a white cell and the space after it. Adding a colour gives its text.
pub const ZERO_AND_SPACE: u16 = u16::from_le_bytes(*b"0 ");

mod portable {
    use super::{Colour, LaneCounts, Nibbles, ZERO_AND_SPACE};

    #[inline]
    pub fn decode(text: &[u8], row: &mut [Colour]) -> bool {
        let ((pairs, &[last_digit]), Some(last)) = (text.as_chunks::<2>(), row.last_mut()) else {
            return false;
        };
        let mut highest = 0;
        let mut colour = |pair: [u8; 2]| {
            let value = u16::from_le_bytes(pair).wrapping_sub(ZERO_AND_SPACE);
            highest = highest.max(value);
            match value {
                0 => Colour::White,
                1 => Colour::Red,
                _ => Colour::Blue,
            }
        };
        *last = colour([last_digit, b' ']);
        row.iter_mut().zip(pairs).for_each(|(cell, &pair)| *cell = colour(pair));
        highest <= Colour::Blue as u16
    }

    #[inline]
    pub fn count(row: &[Colour], columns: &mut [Nibbles]) -> LaneCounts {
        let mut tally = LaneCounts::default();
        for (&cell, column) in row.iter().zip(columns) {
            let red = cell as u8 & 1;
            let blue = cell as u8 >> 1;
            *column += red | blue << 4;
            tally.red += u16::from(red);
            tally.blue += u16::from(blue);
        }
        tally
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Colour, LaneCounts, Nibbles, ZERO_AND_SPACE, portable};

    pub const LANES: usize = 32;

    #[target_feature(enable = "avx2")]
    pub fn decode(text: &[u8], row: &mut [Colour]) -> bool {
        let (blocks, rest) = text.as_chunks::<{ 2 * LANES }>();
        let (cells, rest_of_row) = row.split_at_mut(blocks.len() * LANES);
        let zero_and_space = _mm256_set1_epi16(ZERO_AND_SPACE as i16);
        let blue = _mm256_set1_epi8(2);
        let mut highest = _mm256_setzero_si256();
        for (&block, cells) in blocks.iter().zip(cells.as_chunks_mut::<LANES>().0) {
            // SAFETY: any 64 bytes are two vectors.
            let [low, high] = unsafe { transmute::<[u8; 2 * LANES], [__m256i; 2]>(block) };
            let low = _mm256_sub_epi16(low, zero_and_space);
            let high = _mm256_sub_epi16(high, zero_and_space);
            highest = _mm256_max_epu16(highest, _mm256_max_epu16(low, high));
            // Packing interleaves the halves of its two arguments; the permutation undoes that.
            let values = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(low, high));
            // SAFETY: `Colour` is a byte from 0 to 2, and the minimum keeps each byte there.
            *cells =
                unsafe { transmute::<__m256i, [Colour; LANES]>(_mm256_min_epu8(values, blue)) };
        }
        let excess = _mm256_subs_epu16(highest, _mm256_set1_epi16(Colour::Blue as i16));
        portable::decode(rest, rest_of_row) && _mm256_testz_si256(excess, excess) == 1
    }

    #[target_feature(enable = "avx2")]
    pub fn count(row: &[Colour], columns: &mut [Nibbles]) -> LaneCounts {
        let (blocks, rest) = row.as_chunks::<LANES>();
        let (columns, rest_of_columns) = columns[..row.len()].as_chunks_mut::<LANES>();
        let zero = _mm256_setzero_si256();
        let nibble_of_colour = _mm256_set1_epi32(i32::from_le_bytes([0, 0x01, 0x10, 0]));
        let mut reds_and_2_blues = zero;
        let mut reds_and_16_blues = zero;
        for (&block, columns) in blocks.iter().zip(columns) {
            // SAFETY: any 32 bytes are a vector.
            let cells = unsafe { transmute::<[Colour; LANES], __m256i>(block) };
            let nibbles = _mm256_shuffle_epi8(nibble_of_colour, cells);
            // SAFETY: any 32 bytes are a vector, and any vector is 32 bytes.
            *columns = unsafe {
                let sums = _mm256_add_epi8(transmute::<[u8; LANES], __m256i>(*columns), nibbles);
                transmute::<__m256i, [u8; LANES]>(sums)
            };
            reds_and_2_blues = _mm256_add_epi64(reds_and_2_blues, _mm256_sad_epu8(cells, zero));
            reds_and_16_blues = _mm256_add_epi64(reds_and_16_blues, _mm256_sad_epu8(nibbles, zero));
        }
        let blue = (sum(reds_and_16_blues) - sum(reds_and_2_blues)) / 14;
        let red = sum(reds_and_2_blues) - 2 * blue;
        let rest = portable::count(rest, rest_of_columns);
        LaneCounts { red: rest.red + red as u16, blue: rest.blue + blue as u16 }
    }

    fn sum(words: __m256i) -> u64 {
        // SAFETY: any vector is four words.
        unsafe { transmute::<__m256i, [u64; 4]>(words) }.iter().sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::choices::Choices;

    #[test]
    fn both_kernels_agree_on_clean_rows_and_on_every_damaged_place() {
        let mut c = Choices::seeded(1, 0);
        for cells in (1..140).chain([1999, 2000]) {
            let mut text: Vec<u8> = (0..cells).flat_map(|_| [c.pick(b"012"), b' ']).collect();
            text.pop();
            let mut row = vec![Colour::White; cells];
            assert!(Kernels::best().decode(&text, &mut row) && kernels_agree(&text));
            for place in 0..text.len() {
                let mut damaged = text.clone();
                damaged[place] = c.pick(b"3/!\t\x00\x1f\xa0\xb0\xff");
                assert!(!Kernels::best().decode(&damaged, &mut row), "{cells} cells, at {place}");
                assert!(kernels_agree(&damaged));
            }
        }
    }
}
