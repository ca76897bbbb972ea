//! Integers beyond 64 bits, which are kept as strings of their signs and digits.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{Breach, Keeper, RowValue, Rule};
use crate::format::env::Env;
use crate::format::model::Variable;
use crate::format::span::{Int, Span};

pub struct Long;

#[derive(Clone, Debug)]
pub struct LongRange {
    /// In decimal, with no leading zeros.
    pub ends: [Arc<str>; 2],
    /// As the user wrote them.
    pub texts: [String; 2],
}

impl LongRange {
    pub fn alphabet(&self) -> Vec<char> {
        self.ends[0].starts_with('-').then_some('-').into_iter().chain('0'..='9').collect()
    }

    /// Of its members' texts.
    pub fn lengths(&self) -> Span {
        let [low, high] = self.ends.each_ref().map(|end| Span::point(end.len() as Int));
        let has_zero = self.ends[0].starts_with('-') && !self.ends[1].starts_with('-');
        if has_zero { low.cover(high).cover(Span::point(1)) } else { low.cover(high) }
    }

    /// The least and the most digits, as texts, of its members of this sign that have `digits`.
    fn digits(&self, is_negative: bool, digits: usize) -> Option<[Vec<u8>; 2]> {
        let [low, high] = self.ends.each_ref().map(|end| &**end);
        let (near, far) = match is_negative {
            true => (high.strip_prefix('-').unwrap_or("1"), low.strip_prefix('-')?),
            false if high.starts_with('-') => return None,
            false => (if low.starts_with('-') { "0" } else { low }, high),
        };
        if !(near.len()..=far.len()).contains(&digits) {
            return None;
        }
        let mut power = vec![b'0'; digits];
        power[0] = b'1';
        Some([
            if near.len() == digits { near.into() } else { power },
            if far.len() == digits { far.into() } else { vec![b'9'; digits] },
        ])
    }
}

/// The order of two integers in decimal.
fn compare(a: &str, b: &str) -> Ordering {
    match (a.strip_prefix('-'), b.strip_prefix('-')) {
        (None, None) => (a.len(), a).cmp(&(b.len(), b)),
        (Some(a), Some(b)) => compare(b, a),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
    }
}

impl Rule for Long {
    fn word(&self) -> &'static str {
        "long"
    }

    fn home(&self) -> &'static str {
        "with bounds beyond 64 bits"
    }

    fn is_written(&self) -> bool {
        false
    }

    fn check(&self, variable: &Variable, cells: &[RowValue], _: &Env<'_>) -> Result<(), Breach> {
        let Some(LongRange { ends: [low, high], texts }) = &variable.long_range else {
            return Ok(());
        };
        let letters = variable.spelling.letters();
        let text: String = cells.iter().map(|cell| letters[cell.value as usize]).collect();
        let digits = text.strip_prefix('-').unwrap_or(&text);
        let fault = if digits.is_empty() || digits.contains('-') {
            "is not an integer".to_owned()
        } else if digits.starts_with('0') && text != "0" {
            "has a leading zero".to_owned()
        } else if compare(&text, low).is_lt() {
            format!("must be at least {}", texts[0])
        } else if compare(&text, high).is_gt() {
            format!("must be at most {}", texts[1])
        } else {
            return Ok(());
        };
        Err(Breach { row: 0, cause: format!("{} {fault}", variable.name) })
    }

    fn keeper<'f>(&self, variable: &'f Variable, env: &Env<'_>) -> Option<Box<dyn Keeper + 'f>> {
        let range = variable.long_range.as_ref()?;
        let length = env.evaluate(&env.format[variable.site.scope].count)? as usize;
        let signed =
            |[low, high]: [Vec<u8>; 2]| [[b"-", &low[..]].concat(), [b"-", &high[..]].concat()];
        let negative = range.digits(true, length.saturating_sub(1)).map(signed);
        let spans = negative.into_iter().chain(range.digits(false, length)).collect();
        Some(Box::new(DigitKeeper {
            letters: variable.spelling.letters(),
            spans,
            matched: Vec::new(),
        }))
    }

    /// Half get a sign. Elsewhere a sign becomes a 9, so that the lowest letters spell the lowest number.
    fn arrange(&self, variable: &Variable, wishes: &mut [Int], _: Span) {
        let nine = variable.span.high;
        if let (['-', ..], [first, rest @ ..]) = (variable.spelling.letters(), wishes) {
            if rest.iter().sum::<Int>() % 2 == 1 {
                *first = 0;
            }
            rest.iter_mut().filter(|wish| **wish == 0).for_each(|wish| *wish = nine);
        }
    }
}

struct DigitKeeper<'f> {
    letters: &'f [char],
    /// For each sign, the first and the last text of this length, in the order of a dictionary.
    spans: Vec<[Vec<u8>; 2]>,
    /// After each letter so far.
    matched: Vec<Matched>,
}

/// Which of the spans a text is in, and whether it starts as each of that span's ends does.
#[derive(Clone, Copy)]
struct Matched {
    span: usize,
    ends: [bool; 2],
}

impl DigitKeeper<'_> {
    /// The state after `value`, unless that cannot come next.
    fn after(&self, value: Int) -> Option<Matched> {
        let letter = self.letters[value as usize] as u8;
        let place = self.matched.len();
        let span = match self.matched.last() {
            Some(_) if letter == b'-' => return None,
            Some(last) => last.span,
            None => self.spans.iter().position(|[low, _]| (low[0] == b'-') == (letter == b'-'))?,
        };
        let [is_low, is_high] = self.matched.last().map_or([true; 2], |last| last.ends);
        let [low, high] = self.spans[span].each_ref().map(|end| end[place]);
        let is_outside = (is_low && letter < low) || (is_high && letter > high);
        (!is_outside)
            .then_some(Matched { span, ends: [is_low && letter == low, is_high && letter == high] })
    }
}

impl Keeper for DigitKeeper<'_> {
    fn first_from(&mut self, value: Int, _: Int) -> Int {
        let end = self.letters.len() as Int;
        (value..end).find(|&value| self.after(value).is_some()).unwrap_or(end)
    }

    fn instead_of(&self, wish: Int) -> Int {
        let allowed = (0..self.letters.len() as Int).filter(|&value| self.after(value).is_some());
        allowed.min_by_key(|&value| ((value - wish).abs(), -value)).unwrap_or(wish)
    }

    fn record(&mut self, value: Int) {
        self.matched.extend(self.after(value));
    }

    fn undo(&mut self, _: Int) {
        self.matched.pop();
    }
}
