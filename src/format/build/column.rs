//! Keeping the values of one variable sorted, distinct or balanced, as they are chosen.

use rustc_hash::FxHashMap;

use crate::format::model::{Order, Variable};
use crate::format::span::{Int, Span};
use crate::format::spelling::{Spelling, closer_of, is_closer};

/// What a variable's earlier rows in one table demand of the next.
#[derive(Default)]
pub struct Column {
    last: Option<Int>,
    /// From each value that is taken, to a higher one that may be free.
    taken: FxHashMap<i64, Int>,
    /// The closing brackets that are owed, as values.
    owed: Vec<Int>,
}

impl Column {
    /// What is left of `span` by the order, with room for the `later` rows.
    pub fn narrow(&self, variable: &Variable, span: Span, later: Int) -> Span {
        let step = Int::from(variable.rules.distinct);
        // Other alternatives take some of the later rows, and other bounds hold in them.
        let room = if variable.site.guard.is_none() { later * step } else { 0 };
        let (all, last) = (variable.span, self.last);
        let narrowed = match variable.rules.order {
            Some(Order::Rising) => {
                Span::new(last.map_or(span.low, |last| last + step), all.high - room)
            }
            Some(Order::Falling) => {
                Span::new(all.low + room, last.map_or(span.high, |last| last - step))
            }
            None => span,
        };
        span.intersect(narrowed)
    }

    /// `wish`, or what comes nearest to it without breaking a rule.
    pub fn adjust(
        &mut self,
        variable: &Variable,
        span: Span,
        wish: Int,
        later: Int,
    ) -> Option<Int> {
        match &variable.spelling {
            Spelling::Letter(letters) if variable.rules.balanced => {
                self.bracket(letters, wish, later)
            }
            _ if variable.rules.distinct && variable.rules.order.is_none() => [wish, span.low]
                .into_iter()
                .map(|from| self.free_from(from))
                .find(|&free| free <= span.high),
            _ => Some(wish),
        }
    }

    pub fn record(&mut self, variable: &Variable, value: Int) {
        self.last = Some(value);
        match &variable.spelling {
            Spelling::Letter(letters) if variable.rules.balanced => {
                let letter = letters[value as usize];
                let closer =
                    closer_of(letter).and_then(|closer| letters.binary_search(&closer).ok());
                self.owed.extend(closer.map(|index| index as Int));
                self.owed.pop_if(|_| is_closer(letter));
            }
            _ if variable.rules.distinct && variable.rules.order.is_none() => {
                self.taken.insert(value as i64, value + 1);
            }
            _ => {}
        }
    }

    fn free_from(&mut self, start: Int) -> Int {
        let next =
            |taken: &FxHashMap<i64, Int>, value: Int| taken.get(&value.try_into().ok()?).copied();
        let mut free = start;
        while let Some(higher) = next(&self.taken, free) {
            // Halving the chain keeps many equal wishes from taking quadratic time.
            let further = next(&self.taken, higher).unwrap_or(higher);
            self.taken.insert(free as i64, further);
            free = further;
        }
        free
    }

    fn bracket(&self, letters: &[char], wish: Int, later: Int) -> Option<Int> {
        let depth = self.owed.len() as Int;
        let fits = |&value: &Int| match letters[value as usize] {
            letter if is_closer(letter) => self.owed.last() == Some(&value),
            letter if closer_of(letter).is_some() => depth < later,
            _ => depth <= later,
        };
        [wish]
            .into_iter()
            .chain(self.owed.last().copied())
            .chain(0..letters.len() as Int)
            .find(fits)
    }
}
