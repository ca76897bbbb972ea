//! How a variable's values are written.

use std::io::Write;

use super::model::CollectionId;
use super::span::Int;
use crate::basics::text::push_integer;

/// More would leave a 64-bit value no digit before the point.
pub const MAX_DECIMALS: u32 = 18;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// The value is the number times ten to the power of `decimals`.
    Number { decimals: u32 },
    /// The value is an index in the list.
    Word(Vec<String>),
    /// Likewise, and the list is sorted.
    Letter(Vec<char>),
    /// It is not written: it is the length of the string, array or list that follows.
    Length,
    /// It is not written: it is the alternative that a row takes.
    Selector,
    /// It is neither written nor kept in the table: it is how many entries a collection holds.
    Held(CollectionId),
}

impl Spelling {
    pub const INTEGER: Self = Self::Number { decimals: 0 };

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number { .. })
    }

    pub fn is_written(&self) -> bool {
        !matches!(self, Self::Length | Self::Selector | Self::Held(_))
    }

    pub fn decimals(&self) -> u32 {
        if let Self::Number { decimals } = *self { decimals } else { 0 }
    }

    /// The letters that it chooses from, if it is a letter.
    pub fn letters(&self) -> &[char] {
        if let Self::Letter(letters) = self { letters } else { &[] }
    }

    /// The words or letters that it chooses from.
    pub fn options(&self) -> Vec<String> {
        match self {
            Self::Word(words) => words.clone(),
            Self::Letter(letters) => letters.iter().map(char::to_string).collect(),
            _ => Vec::new(),
        }
    }

    /// The value that is easiest to read.
    pub fn simplest(&self) -> Int {
        let index = match self {
            Self::Letter(letters) => {
                (0..letters.len()).min_by_key(|&index| ease(letters[index] as u32))
            }
            Self::Word(words) => (0..words.len()).min_by_key(|&index| {
                let word = &words[index];
                (word.len(), word.bytes().map(|byte| ease(byte.into())).collect::<Vec<_>>())
            }),
            _ => None,
        };
        index.unwrap_or(0) as Int
    }

    /// The value that is written as `text`, if that is an option or an integer.
    pub fn value_of(&self, text: &str) -> Option<i64> {
        match *self {
            Self::Number { decimals } => {
                text.parse::<i64>().ok()?.checked_mul(10_i64.pow(decimals))
            }
            _ => self.options().iter().position(|option| option == text).map(|index| index as i64),
        }
    }

    #[inline]
    pub fn write(&self, value: i64, text: &mut Vec<u8>) {
        match self {
            Self::Number { decimals: 0 } => push_integer(text, value),
            &Self::Number { decimals } => {
                write!(text, "{}", decimal(value.into(), decimals)).expect("a vector has room");
            }
            Self::Word(words) => text.extend_from_slice(words[value as usize].as_bytes()),
            Self::Letter(letters) => match letters[value as usize] {
                letter if letter.is_ascii() => text.push(letter as u8),
                letter => text.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes()),
            },
            Self::Length | Self::Selector | Self::Held(_) => {}
        }
    }
}

/// The rank of a character in the order of simplicity: an empty cell, digits, small letters,
/// capitals, and then the rest.
pub fn ease(character: u32) -> (u8, u32) {
    let class = match char::from_u32(character) {
        Some('.') => 0,
        Some('0'..='9') => 1,
        Some('a'..='z') => 2,
        Some('A'..='Z') => 3,
        _ => 4,
    };
    (class, character)
}

/// `value` with its last `decimals` digits after a point.
pub fn decimal(value: Int, decimals: u32) -> String {
    let sign = if value < 0 { "-" } else { "" };
    let places = decimals as usize;
    let digits = format!("{:0width$}", value.unsigned_abs(), width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{sign}{whole}{}{fraction}", if places > 0 { "." } else { "" })
}
