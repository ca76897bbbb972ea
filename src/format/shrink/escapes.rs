//! Passes that change two things at once, for when no single change keeps the failure.

use std::ops::Range;

use super::Shrinker;
use super::removal::{Dimension, Fate, dimensions, fates, remove};
use super::values::{ValueAt, cells, set};
use crate::format::build::fit;
use crate::format::facts::facts;
use crate::format::model::Format;
use crate::format::mutate::mutate;
use crate::format::span::Int;
use crate::format::table::Table;

/// Trying each of more items than this would spread the runs too thinly.
const SINGLY_UP_TO: usize = 40;

/// What to take out.
#[derive(Clone)]
struct Cut {
    dimension: Dimension,
    items: Range<usize>,
    fate: Fate,
}

/// Every single item of a collection of up to `small`. Of a larger one, each half.
fn cuts(format: &Format, input: &Table, small: usize) -> Vec<Cut> {
    let sizes = format.variable_ids().filter(|&id| format[id].is_size());
    let dimensions = sizes.flat_map(|size| dimensions(format, size, input)).take(20);
    let spare =
        dimensions.filter(|dimension| dimension.len as Int > format[dimension.variable].span.low);
    let cuts = spare.flat_map(|dimension @ Dimension { len, variable, .. }| {
        let parts: Vec<_> = match len {
            _ if len <= small => (0..len).rev().map(|item| item..item + 1).collect(),
            _ => vec![len / 2..len, 0..len / 2],
        };
        parts.into_iter().flat_map(move |items| {
            fates(format, variable).iter().map(move |&fate| Cut {
                dimension,
                items: items.clone(),
                fate,
            })
        })
    });
    cuts.collect()
}

fn without(format: &Format, input: &Table, cut: &Cut) -> Table {
    let mut draft = input.clone();
    remove(format, &mut draft, cut.dimension, cut.items.clone(), cut.fate);
    draft
}

/// What may make up for an item that goes.
#[derive(Clone, Copy)]
enum Adjustment {
    /// Every quantity goes to this end of its range, so that fewer of them overflow.
    Extreme { is_high: bool },
    /// One value takes on this much, such as what was removed, or one less.
    Add(ValueAt, Int),
}

fn to_extreme(format: &Format, draft: &mut Table, is_high: bool) {
    for id in format.variable_ids().filter(|&id| format.is_quantity(id)) {
        format.change_values(id, draft, |_| if is_high { i64::MAX } else { i64::MIN });
    }
}

/// An overflow may need a hundred middling values, or two large ones. This must not wait until
/// the other passes are stuck, since trying each of the hundred would use up all the runs.
pub fn halve_at_extremes(shrinker: &mut Shrinker<'_>) {
    /// Shorter numbers are soon lowered, and few of them overflow.
    const LEAST_DIGITS: u32 = 5;
    let format = shrinker.format;
    while facts(format, &shrinker.best).digits >= LEAST_DIGITS {
        let halves = cuts(format, &shrinker.best, 0).into_iter().filter(|cut| cut.items.len() > 1);
        let ways = halves.flat_map(|cut| [(cut.clone(), true), (cut, false)]);
        let is_halved = shrinker.first_edit(ways, |draft, (cut, is_high)| {
            remove(format, draft, cut.dimension, cut.items, cut.fate);
            to_extreme(format, draft, is_high);
        });
        if !is_halved {
            return;
        }
    }
}

pub fn remove_and_adjust(shrinker: &mut Shrinker<'_>) {
    let format = shrinker.format;
    let best = shrinker.best.clone();
    let runs = shrinker.trial.spare_runs() / 4;
    let sum = |input: &Table, id| format.values(id, input).map(Int::from).sum::<Int>();
    let quantities: Vec<_> = format.variable_ids().filter(|&id| format.is_quantity(id)).collect();
    let drafts = cuts(format, &best, SINGLY_UP_TO).into_iter().flat_map(|cut| {
        let draft = without(format, &best, &cut);
        let mut adjustments =
            vec![Adjustment::Extreme { is_high: true }, Adjustment::Extreme { is_high: false }];
        let lost = |id| sum(&best, id) - sum(&draft, id);
        for cell in
            cells(format, &draft).into_iter().filter(|cell| quantities.contains(&cell.variable))
        {
            let amounts = match lost(cell.variable) {
                0 if format.values(cell.variable, &draft).nth(1).is_none() => {
                    quantities.iter().map(|&other| -lost(other)).chain([-1]).collect()
                }
                own if cell.index.abs_diff(cut.items.start) <= 1 => vec![own],
                _ => Vec::new(),
            };
            adjustments.extend(
                amounts
                    .into_iter()
                    .filter(|&amount| amount != 0)
                    .map(|amount| Adjustment::Add(cell, amount)),
            );
        }

        adjustments.into_iter().map(move |adjustment| {
            let mut draft = draft.clone();
            match adjustment {
                Adjustment::Add(cell, amount) => {
                    set(format, &mut draft, cell, Int::from(cell.value) + amount)
                }
                Adjustment::Extreme { is_high } => to_extreme(format, &mut draft, is_high),
            }
            draft
        })
    });
    shrinker.first(drafts.take(runs));
}

pub fn remove_and_mutate(shrinker: &mut Shrinker<'_>) {
    let format = shrinker.format;
    let best = shrinker.best.clone();
    let mut choices = shrinker.choices();
    let cuts = cuts(format, &best, SINGLY_UP_TO);
    let runs = shrinker.trial.spare_runs() / 4;
    if cuts.is_empty() || cells(format, &best).is_empty() {
        return;
    }
    let inputs = (0..runs.min(40 * cuts.len())).filter_map(|number| {
        let smaller = fit(format, &without(format, &best, &cuts[number % cuts.len()]))?;
        Some(mutate(format, &smaller, 0, &mut choices))
    });
    shrinker.first_valid(inputs);
}

/// Keeps the difference of two values, or their sum.
pub fn lower_pairs(shrinker: &mut Shrinker<'_>) {
    const MOST_CELLS: usize = 12;
    let format = shrinker.format;
    let numbers = |input: &Table| {
        let mut cells = cells(format, input);
        cells.retain(|cell| format[cell.variable].spelling.is_number());
        cells
    };
    let count =
        Some(numbers(&shrinker.best).len()).filter(|&count| count <= MOST_CELLS).unwrap_or(0);
    for (first, second) in
        (0..count).flat_map(|second| (0..second).map(move |first| (first, second)))
    {
        loop {
            let cells = numbers(&shrinker.best);
            let (Some(&first), Some(&second)) = (cells.get(first), cells.get(second)) else {
                return;
            };
            let room = Int::from(first.value) - Int::from(format.simplest(first.variable));
            let steps = [room, room / 2, room / 16].into_iter().filter(|&step| step != 0);
            let ways = steps.flat_map(|step| [(step, -step), (step, step)]);
            let is_lowered = shrinker.first_edit(ways, |draft, (down, other)| {
                set(format, draft, first, Int::from(first.value) - down);
                set(format, draft, second, Int::from(second.value) + other);
            });
            if !is_lowered {
                break;
            }
        }
    }
}

/// Sorts the rows of each table, swaps neighbouring rows, and turns edges round.
pub fn reorder(shrinker: &mut Shrinker<'_>) {
    let format = shrinker.format;
    if cells(format, &shrinker.best).is_empty() {
        return;
    }
    for scope in format.scope_ids().skip(1) {
        for index in 0..format.tables(scope, &shrinker.best).len() {
            let edit = |draft: &mut Table, change: &dyn Fn(&mut Table)| {
                if let Some(table) = format.tables_mut(scope, draft).into_iter().nth(index) {
                    change(table);
                }
            };
            let rows =
                format.tables(scope, &shrinker.best).get(index).map_or(0, |table| table.rows);
            let sort = |table: &mut Table| {
                let mut order: Vec<_> = (0..table.rows).collect();
                order.sort_by_key(|&row| table.key(row));
                table.select(&order);
            };
            shrinker.first_edit([()], |draft, ()| edit(draft, &sort));
            shrinker.first_edit(1..rows, |draft, row| {
                let swapped =
                    |at: usize| if at == row { row - 1 } else { at + usize::from(at + 1 == row) };
                edit(draft, &|table| {
                    table.select(
                        &(0..table.rows)
                            .map(|at| swapped(at).min(table.rows - 1))
                            .collect::<Vec<_>>(),
                    )
                });
            });
            let turn = |table: &mut Table| {
                if let [from, to, ..] = &mut table.columns[..] {
                    from.iter_mut()
                        .zip(to)
                        .filter(|(from, to)| from > to)
                        .for_each(|(from, to)| std::mem::swap(from, to));
                }
            };
            shrinker.first_edit(format[scope].graph(), |draft, _| edit(draft, &turn));
        }
    }
}
