//! A guessed format, with the parts that rest on the examples alone kept apart, so that a
//! validator can loosen them.

use std::fmt;

use crate::format::outlook::End;
use crate::format::spelling::decimal;

#[derive(Clone, Default)]
pub struct Template {
    pub pieces: Vec<Piece>,
}

#[derive(Clone)]
pub enum Piece {
    Text(String),
    /// Something that holds in every example, and what stands there if it need not.
    Property {
        tight: String,
        loose: String,
    },
    Limit(Limit),
}

/// One end of a variable's range.
#[derive(Clone)]
pub struct Limit {
    pub name: String,
    pub end: End,
    pub value: i64,
    pub decimals: u32,
    /// An expression that holds in every example, and stands in place of the value.
    pub symbol: Option<String>,
    pub is_size: bool,
    /// Whether the values repeat as those of a flag or a kind do.
    pub is_of_kinds: bool,
}

impl Template {
    pub fn text(&mut self, text: impl Into<String>) {
        self.pieces.push(Piece::Text(text.into()));
    }

    pub fn property(&mut self, tight: impl Into<String>, loose: impl Into<String>) {
        self.pieces.push(Piece::Property { tight: tight.into(), loose: loose.into() });
    }

    pub fn range(&mut self, [low, high]: [Limit; 2]) {
        self.pieces.extend([Piece::Limit(low), Piece::Text("..".to_owned()), Piece::Limit(high)]);
    }

    pub fn with(&self, index: usize, piece: Piece) -> Self {
        let mut changed = self.clone();
        changed.pieces[index] = piece;
        changed
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut has_where = false;
        self.pieces.iter().try_for_each(|piece| match piece {
            // Any of the conditions may have been dropped, so each brings its own `where`.
            Piece::Property { tight, .. } if tight.starts_with(" where") => {
                f.write_str(&if std::mem::replace(&mut has_where, true) {
                    tight.replacen(" where", ",", 1)
                } else {
                    tight.clone()
                })
            }
            Piece::Text(text)
            | Piece::Property { tight: text, .. }
            | Piece::Limit(Limit { symbol: Some(text), .. }) => f.write_str(text),
            &Piece::Limit(Limit { value, decimals: 0, .. }) => f.write_str(&short(value)),
            &Piece::Limit(Limit { value, decimals, .. }) => {
                f.write_str(&decimal(value.into(), decimals))
            }
        })
    }
}

/// `200000` as `2e5`.
pub fn short(number: i64) -> String {
    let digits = number.to_string();
    match digits.len() - digits.trim_end_matches('0').len() {
        zeros @ 4.. => format!("{}e{zeros}", digits.trim_end_matches('0')),
        _ => digits,
    }
}
