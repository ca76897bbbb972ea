//! The passes that lower values.

use super::{Shrinker, parts};
use crate::format::model::{Format, VariableId};
use crate::format::span::{Int, Span};
use crate::format::spelling::Spelling;
use crate::format::table::Table;

/// Beyond this many values nobody reads an input, so its values are not lowered one by one.
const READABLE_VALUES: usize = 150;

/// One value of an input: the `index`th of its variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ValueAt {
    pub variable: VariableId,
    pub index: usize,
    pub value: i64,
}

/// Every value that is no size, or none if they are too many to read.
pub fn cells(format: &Format, input: &Table) -> Vec<ValueAt> {
    let variables = format.variable_ids().filter(|&id| {
        !format[id].is_size()
            && !matches!(format[id].spelling, Spelling::Held(_) | Spelling::Length)
    });
    let cells = variables.flat_map(|variable| {
        format.values(variable, input).enumerate().map(move |(index, value)| ValueAt {
            variable,
            index,
            value,
        })
    });
    Some(cells.take(READABLE_VALUES + 1).collect::<Vec<_>>())
        .filter(|cells| cells.len() <= READABLE_VALUES)
        .unwrap_or_default()
}

pub fn set(format: &Format, input: &mut Table, cell: ValueAt, value: Int) {
    let mut indices = 0..;
    let value = Span::VALUES.nearest(value) as i64;
    format.change_values(cell.variable, input, |old| {
        if indices.next() == Some(cell.index) { value } else { old }
    });
}

/// What can be done to all the values of some variables at once.
#[derive(Clone, Copy)]
enum Change {
    Clear,
    /// Each becomes its rank, which keeps their order and their ties.
    Rank,
    Divide(i64),
    /// The one nearest to the simplest becomes that.
    Shift,
    Negate,
}

/// Changes all quantities together, and then each variable alone.
pub fn whole_variables(shrinker: &mut Shrinker<'_>) {
    use Change::*;
    let format = shrinker.format;
    let quantities: Vec<_> = format.variable_ids().filter(|&id| format.is_quantity(id)).collect();
    let singles = format.variable_ids().filter(|&id| !format[id].is_size()).map(|id| vec![id]);
    for group in (quantities.len() > 1).then_some(quantities).into_iter().chain(singles) {
        let changes: &[Change] = match group.iter().all(|&id| format.is_quantity(id)) {
            true => &[
                Clear,
                Rank,
                Shift,
                Divide(1_000_000),
                Divide(1000),
                Divide(10),
                Divide(2),
                Negate,
            ],
            false => &[Clear, Rank, Shift],
        };
        while shrinker.first_edit(changes, |draft, &change| apply(format, &group, change, draft)) {}
    }
}

fn apply(format: &Format, group: &[VariableId], change: Change, draft: &mut Table) {
    let mut sorted = Vec::new();
    if matches!(change, Change::Rank | Change::Shift) {
        sorted.extend(group.iter().flat_map(|&id| format.values(id, draft)));
        sorted.sort_unstable();
        sorted.dedup();
    }
    let origin = group.iter().map(|&id| format[id].span.nearest(0) as i64).max().unwrap_or(0);
    let below = sorted.partition_point(|&value| value < origin) as i64;
    let is_there = sorted.contains(&origin);
    let nearest =
        sorted.iter().copied().min_by_key(|value| value.abs_diff(origin)).unwrap_or(origin);
    for &id in group {
        let simplest = format.simplest(id);
        format.change_values(id, draft, |value| match change {
            Change::Clear => simplest,
            Change::Rank => {
                let rank = sorted.partition_point(|&other| other < value) as i64 - below;
                // Zero is a case of its own, so nothing becomes that.
                origin.saturating_add(rank + i64::from(origin == 0 && !is_there && value > 0))
            }
            Change::Divide(divisor) => value / divisor,
            Change::Shift => value.saturating_sub(nearest).saturating_add(origin),
            Change::Negate => value.saturating_neg(),
        });
    }
}

/// Gives parts of each variable its simplest value.
pub fn clear_cells(shrinker: &mut Shrinker<'_>) {
    /// In an input that stays large, more is not worth its runs.
    const PARTS_OF_A_LARGE_INPUT: usize = 6;
    let format = shrinker.format;
    let tries =
        if shrinker.values() > 20 * READABLE_VALUES { PARTS_OF_A_LARGE_INPUT } else { usize::MAX };
    for id in format.variable_ids().filter(|&id| !format[id].is_size()) {
        let simplest = format.simplest(id);
        let len = format.values(id, &shrinker.best).count();
        for part in parts(len).take(tries).take_while(|_| len > 1) {
            shrinker.first_edit([part], |draft, part| {
                let mut indices = 0..;
                format.change_values(id, draft, |old| {
                    if indices.next().is_some_and(|at| part.contains(&at)) { simplest } else { old }
                });
            });
            if shrinker.trial.is_over() {
                return;
            }
        }
    }
}

/// Lowers equal values together, and then each alone.
pub fn lower_each(shrinker: &mut Shrinker<'_>) {
    let format = shrinker.format;
    for together in [true, false] {
        for index in 0..cells(format, &shrinker.best).len() {
            let cells = cells(format, &shrinker.best);
            let Some(&cell) = cells.get(index) else { break };
            let is_twin = |other: &ValueAt| {
                other.value == cell.value
                    && format[other.variable].spelling == format[cell.variable].spelling
                    && format.points_into(other.variable) == format.points_into(cell.variable)
            };
            let group: Vec<_> =
                if together { cells.iter().copied().filter(is_twin).collect() } else { vec![cell] };
            if group[0] == cell && (group.len() > 1) == together {
                lower(shrinker, &group);
            }
        }
    }
}

/// Tries the plainest values first, and then searches between the simplest and the present one.
fn lower(shrinker: &mut Shrinker<'_>, group: &[ValueAt]) {
    let format = shrinker.format;
    let ValueAt { variable, index, value } = group[0];
    let simplest = Int::from(format.simplest(variable));
    let mut value = Int::from(value);
    let take = |shrinker: &mut Shrinker<'_>, values: Vec<Int>| {
        let values = values.into_iter().filter(|&value| format[variable].span.contains(value));
        let is_taken = shrinker.first_edit(values, |draft, value| {
            group.iter().for_each(|&cell| set(format, draft, cell, value))
        });
        if is_taken {
            format.values(variable, &shrinker.best).nth(index).map(Int::from)
        } else {
            None
        }
    };
    if value == simplest {
        return;
    } else if !format[variable].spelling.is_number() {
        let options = format[variable].span;
        take(shrinker, [simplest].into_iter().chain(options.low..=options.high.min(7)).collect());
        return;
    }
    let sign = (value - simplest).signum();
    let small = (0..4).flat_map(|step| [simplest + step, simplest - step]);
    let round = (1..19)
        .map(|digits| sign * (10 as Int).pow(digits))
        .take_while(|round| round.abs() < value.abs());
    let plain: Vec<_> = small.chain([value.abs()]).chain(round).collect();
    value = take(shrinker, plain).unwrap_or(value);
    // Where a failure depends on a remainder or on digits, the values between do not all fail.
    let by_digits = |value: Int| {
        let units = (1..19)
            .map(|digits| (10 as Int).pow(digits))
            .take_while(move |unit| *unit <= value.abs());
        units.map(move |unit| value % unit).chain([value / 10, value / 2, value / 3]).collect()
    };
    while let Some(lower) = take(shrinker, by_digits(value)) {
        value = lower;
    }
    // If a little less passes, the search would only come back here.
    let Some(mut failing) = take(shrinker, [1, 2, 10].map(|step| value - sign * step).to_vec())
    else {
        return;
    };
    let mut passing = simplest;
    while (failing - passing).abs() > 1 && !shrinker.trial.is_over() {
        let middle = (failing + passing) / 2;
        match take(shrinker, vec![middle]) {
            Some(taken) if taken == middle => failing = middle,
            _ => passing = middle,
        }
    }
}
