//! Asking a validator how far a guess can be loosened.

use super::template::{Limit, Template};
use crate::format::build::fit;
use crate::format::generate::{MIXED, Recipe};
use crate::format::model::{Format, Kind, VariableId};
use crate::format::outlook::End;
use crate::format::{Rigour, Table};

/// Says whether an input is valid.
pub type Oracle<'a, E> = &'a mut dyn FnMut(&[u8]) -> Result<bool, E>;

/// How many inputs that break a property are shown to the validator, and how many are generated
/// to find them. More is surer, and delays the first case.
const WITNESSES: usize = 4;
const TRIES: u64 = 60;

/// A validator that takes larger sizes than this is likely to have no limit at all.
const MAX_SIZE: i64 = 2_000_000;

/// Above this, each question takes so long that a size is learnt only to within a fiftieth.
const CHEAP_SIZE: i64 = 20_000;

pub struct Learner<'a, E> {
    pub template: Template,
    /// A valid input, to make the others from.
    pub example: &'a [u8],
    pub is_valid: Oracle<'a, E>,
}

impl<E> Learner<'_, E> {
    /// Drops what the validator does not demand, and moves each lower limit as far as it allows.
    /// The upper ones follow if the guess is to `grow`.
    pub fn learn(&mut self, grow: bool) -> Result<(), E> {
        for doubt in std::mem::take(&mut self.template.doubts) {
            let loosened = self.template.loosened(&doubt);
            if self.allows(&loosened)? {
                self.template = loosened;
            }
        }
        // Sizes go last, since a larger one may need the room that wider values give.
        for (is_size, end) in
            [(false, End::Low), (false, End::High), (true, End::Low), (true, End::High)]
        {
            if end == End::High && !grow {
                continue;
            }
            for index in 0..self.template.limits.len() {
                let limit = self.template.limits[index].clone();
                if limit.symbol.is_none() && limit.is_size() == is_size && limit.end == end {
                    self.template.limits[index].value = self.furthest(index, &limit)?;
                }
            }
        }
        Ok(())
    }

    /// Whether the validator takes at least half of some inputs that only `loosened` has.
    fn allows(&mut self, loosened: &Template) -> Result<bool, E> {
        let (Ok(tight), Ok(loose)) =
            (self.template.format(), loosened.format().and_then(Format::generable))
        else {
            return Ok(false);
        };
        let texts = (0..TRIES).map(|seed| {
            loose.print(&loose.generate(&Recipe::new(MIXED, 3 + seed as usize % 6, seed)))
        });
        let mut votes = Vec::new();
        for text in texts.filter(|text| tight.read(text, Rigour::Strict).is_err()).take(WITNESSES) {
            votes.push((self.is_valid)(&text)?);
        }
        Ok(votes.iter().filter(|&&is_valid| is_valid).count() * 2 >= votes.len().max(1))
    }

    /// The furthest value that the validator takes. Limits are nearly always round numbers, so
    /// those are searched first.
    fn furthest(&mut self, index: usize, limit: &Limit) -> Result<i64, E> {
        let sign = if limit.end == End::High { 1 } else { -1 };
        let is_further = |value: &i64| (value - limit.value.clamp(-1 << 62, 1 << 62)) * sign > 0;
        let is_possible = |value: &i64| !limit.is_size() || (0..=MAX_SIZE).contains(value);
        let mut steps: Vec<_> = round_numbers()
            .flat_map(|number| [number, -number])
            .filter(is_further)
            .filter(is_possible)
            .collect();
        steps.sort_by_key(|&value| value * sign);
        steps.dedup();
        // Doubling the stride keeps a size from being tried far beyond its limit.
        let mut taken = 0;
        let mut refused = steps.len();
        let mut stride = 1;
        while taken < refused {
            let next = (taken + stride - 1).min(taken.midpoint(refused));
            match self.takes(index, limit, steps[next])? {
                true => (taken, stride) = (next + 1, 2 * stride),
                false => refused = next,
            }
        }
        let mut good = taken.checked_sub(1).map_or(limit.value, |last| steps[last]);
        let Some(mut bad) = steps.get(taken).copied() else { return Ok(good) };
        // A limit such as 2^31-1 is just short of a round number, and one such as 777 is anywhere.
        let mut guesses = [good.saturating_add(sign), bad - sign].into_iter();
        while bad.abs_diff(good) > 1
            && (!limit.is_size()
                || good < CHEAP_SIZE
                || bad.abs_diff(good) > good.unsigned_abs() / 50)
        {
            let middle = guesses.next().unwrap_or(good.midpoint(bad));
            *(if self.takes(index, limit, middle)? { &mut good } else { &mut bad }) = middle;
        }
        Ok(good)
    }

    /// Whether the example is valid once the variable of `limit` has `value`.
    fn takes(&mut self, index: usize, limit: &Limit, value: i64) -> Result<bool, E> {
        let mut widened = self.template.clone();
        widened.limits[index].value = value;
        if limit.is_size() {
            // The other sizes must be free to follow, as a connected graph's edges follow its vertices.
            for other in &mut widened.limits {
                if other.of == limit.of && other.symbol.is_none() {
                    other.value = value;
                } else if other.is_size() && other.end == End::High {
                    other.value = MAX_SIZE;
                }
            }
        }
        let (Ok(present), Ok(format)) = (self.template.format(), widened.format()) else {
            return Ok(false);
        };
        let Ok(example) = present.read(self.example, Rigour::Lenient) else { return Ok(false) };
        let id = format.variable_ids().find(|&id| format[id].name == limit.of.variable());
        let Some(mut input) =
            id.and_then(|id| with_extreme(&format, example, id, limit.end, value))
        else {
            return Ok(false);
        };
        let is_valid = (self.is_valid)(&format.print(&input))?;
        if is_valid || !limit.is_size() {
            return Ok(is_valid);
        }
        // Repeating the example may break a rule that the plainest values keep.
        for other in format.variable_ids().filter(|&other| !format[other].is_size()) {
            format.change_values(other, &mut input, |_| format.simplest(other));
        }
        fit(&format, &input).map_or(Ok(false), |plain| (self.is_valid)(&format.print(&plain)))
    }
}

/// `input` with `value` in place of the lowest or the highest of `id`. Where `id` is a size,
/// the others are as small as they can be, since a statement may bound their sum or product.
fn with_extreme(
    format: &Format,
    mut input: Table,
    id: VariableId,
    end: End,
    value: i64,
) -> Option<Table> {
    if format[id].is_size() {
        for size in format.variable_ids().filter(|&size| format[size].is_size()) {
            format.change_values(size, &mut input, |_| if size == id { value } else { 0 });
        }
    } else if matches!(format[format[id].site.scope].kind, Kind::Points(_))
        && format[id].column == 0
    {
        // Moving one corner alone would bend the figure.
        let values = format.values(id, &input);
        let step =
            value.checked_sub(if end == End::High { values.max() } else { values.min() }?)?;
        format.change_values(id, &mut input, |old| old.saturating_add(step));
    } else {
        let values = format.values(id, &input);
        let mut extreme = if end == End::High { values.max() } else { values.min() };
        format.change_values(id, &mut input, |old| {
            extreme.take_if(|extreme| *extreme == old).map_or(old, |_| value)
        });
    }
    fit(format, &input).filter(|input| format.values(id, input).any(|other| other == value))
}

fn round_numbers() -> impl Iterator<Item = i64> {
    let decimal = (0..=18).flat_map(|zeros| [1, 2, 3, 5].map(|lead| lead * 10_i64.pow(zeros)));
    decimal.filter(|&number| number <= 10_i64.pow(18)).chain([
        0,
        1 << 20,
        1 << 30,
        1 << 31,
        1 << 32,
        1 << 60,
    ])
}
