//! What kind of answer an output is. Random inputs mostly get 0, -1 or NO, and so the inputs that
//! get anything else are the ones to keep.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// The later tokens of a long output are mostly like the earlier ones.
const TOKENS_READ: usize = 256;

/// The kinds below these are the bit lengths of the numbers from 0 up.
const MINUS_ONE: u32 = 65;
const FIRST_NEGATIVE: u32 = 66;
const FRACTION: u32 = 84;
const FIRST_TEXT: u32 = 85;
const FIRST_WORD: u32 = 112;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AnswerSketch {
    /// A bit for each kind of token in it.
    kinds: u128,
    /// Set if it has no other token than this.
    pub only: Option<StockAnswer>,
}

/// A short word, 0, 1 or -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StockAnswer([u8; 12]);

impl AnswerSketch {
    pub fn of(output: &[u8]) -> Self {
        let mut tokens = output.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        let Some(first) = tokens.next() else { return Self::default() };
        let mut sketch = Self { kinds: 1 << kind_of(first), only: StockAnswer::of(first) };
        for token in tokens.by_ref().take(TOKENS_READ).filter(|&token| token != first) {
            sketch = Self { kinds: sketch.kinds | 1 << kind_of(token), only: None };
        }
        if sketch.only.is_some() && tokens.any(|token| token != first) {
            sketch.only = None;
        }
        sketch
    }

    pub fn kinds(self) -> impl Iterator<Item = u8> {
        let rests =
            std::iter::successors(Some(self.kinds), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as u8)
    }
}

fn kind_of(token: &[u8]) -> u32 {
    let text = str::from_utf8(token).unwrap_or_default();
    let bits = |number: i128| (i128::BITS - number.unsigned_abs().leading_zeros()).min(64);
    match text.parse::<i128>() {
        Ok(-1) => MINUS_ONE,
        Ok(number @ ..0) => FIRST_NEGATIVE + bits(number) / 4,
        Ok(number) => bits(number),
        Err(_) if text.parse::<f64>().is_ok() => FRACTION,
        Err(_) if StockAnswer::of(token).is_some() => {
            FIRST_WORD + (FxBuildHasher.hash_one(token) % u64::from(u128::BITS - FIRST_WORD)) as u32
        }
        Err(_) => (FIRST_TEXT + token.len().ilog2()).min(FIRST_WORD - 1),
    }
}

impl StockAnswer {
    fn of(token: &[u8]) -> Option<Self> {
        let mut bytes = [0; 12];
        bytes.get_mut(..token.len())?.copy_from_slice(token);
        let is_stock =
            matches!(token, b"0" | b"1" | b"-1") || token.iter().all(u8::is_ascii_alphabetic);
        is_stock.then_some(Self(bytes))
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

#[cfg(test)]
mod tests {
    use super::AnswerSketch;

    #[test]
    fn answers_differ_in_kind_by_sign_magnitude_and_word() {
        let kinds = |text: &str| AnswerSketch::of(text.as_bytes()).kinds().collect::<Vec<_>>();
        assert_eq!(kinds("0 5\n7 1024\n"), [0, 3, 11]);
        assert_eq!(kinds("-1 -2 0.5 YES NO a#b").len(), 6);
        let only =
            |text: &str| AnswerSketch::of(text.as_bytes()).only.map(|it| it.text().to_owned());
        assert_eq!(
            [only("NO\nNO\n"), only("NO\nYES\n"), only("17")],
            [Some("NO".into()), None, None]
        );
    }
}
