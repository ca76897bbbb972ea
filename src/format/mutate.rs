//! Changing an input into another valid one that is like it.

use super::build::fit;
use super::facts::facts;
use super::generate::{Recipe, families, redrawn, special};
use super::model::{Format, VariableId};
use super::span::{Int, Span};
use super::table::Table;
use crate::basics::choices::Choices;

/// A neighbour of `input` whose counts are at most `max_size`, unless they were more already.
/// It is `input` itself if none is found.
pub fn mutate(format: &Format, input: &Table, max_size: usize, choices: &mut Choices<'_>) -> Table {
    const TRIES: usize = 6;
    let most = facts(format, input).size.max(max_size);
    let mut neighbours = (0..TRIES).filter_map(|_| neighbour(format, input, max_size, choices));
    let found = neighbours.find(|other| other != input && facts(format, other).size <= most);
    found.unwrap_or_else(|| input.clone())
}

fn neighbour(
    format: &Format,
    input: &Table,
    max_size: usize,
    choices: &mut Choices<'_>,
) -> Option<Table> {
    let id = (!format.variables.is_empty())
        .then(|| VariableId(choices.below(format.variables.len())))?;
    let variable = &format[id];
    let mut draft = input.clone();
    let mut tables = format.tables_mut(variable.site.scope, &mut draft);
    let table = (!tables.is_empty()).then(|| tables.swap_remove(choices.below(tables.len())))?;
    let row = choices.edgy_index(table.rows);
    let other = choices.below(table.rows);
    let part = row.min(other)..row.max(other) + 1;
    let cells = &mut table.columns[variable.column];
    let span = if variable.is_size() {
        variable.span.intersect(Span::new(0, max_size as Int))
    } else {
        variable.span
    };
    let (old, mut rows): (Int, Vec<_>) = (cells[row].into(), (0..table.rows).collect());
    let mut set = |value: Int| cells[row] = span.nearest(value) as i64;
    match choices.below(12) {
        0 => set(old + choices.pick(&[-1, 1])),
        1 => set(choices.pick(&[2 * old, old / 2, span.high, span.low])),
        2 if !span.is_empty() => set(special(span, choices)),
        3 => cells.swap(row, other),
        4 => {
            let value = cells[row];
            cells[part].fill(value);
        }
        5 if choices.coin() => cells.sort_unstable(),
        5 => cells.reverse(),
        6 => {
            rows[part].reverse();
            table.select(&rows);
        }
        7 => {
            // The count stays, so these rows come round again until the table is full.
            table.select(&rows[part]);
        }
        _ => {
            let family = choices.pick(&families(format));
            let size = facts(format, input).size.saturating_mul(2).min(max_size);
            let recipe = Recipe::new(family, size, choices.seed());
            return redrawn(format, input, &[id], &recipe);
        }
    }
    fit(format, &draft)
}
