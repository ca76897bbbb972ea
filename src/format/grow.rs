//! Growing an input by small steps, each of which a validator must accept.
//!
//! Where a guarantee is more than the format states, nearly every fresh input breaks it, and the
//! more surely the larger it is. A valid input with one more line has a fair chance.

use super::build::fit;
use super::generate::{Generable, MIXED, Recipe};
use super::model::{Format, Kind, ScopeId, VariableId};
use super::table::Table;
use crate::basics::choices::Choices;

#[derive(Clone, Copy)]
enum Move {
    /// A copy of a row, in every table that the same size counts.
    Copy,
    /// The same, with the values of a fresh input.
    Fresh,
    /// The same, with values that other lines have.
    Recall,
    /// The same, with numbers about halfway between those of its neighbours.
    Between,
    /// The same, and one of its values names an item that is new too, such as a vertex.
    Attach,
    RepeatBlock,
    SwapBlocks,
    CopyValue,
    RedrawValue,
    /// Doubles all quantities, which makes room between them.
    Widen,
}

const MOVES: [Move; 10] = {
    use Move::*;
    [Copy, Fresh, Recall, Between, Attach, RepeatBlock, SwapBlocks, CopyValue, RedrawValue, Widen]
};

impl Move {
    fn adds_rows(self) -> bool {
        !matches!(self, Self::SwapBlocks | Self::CopyValue | Self::RedrawValue | Self::Widen)
    }
}

/// A move's chance goes up by this when the validator accepts it, and down by one when it does not.
const REWARD: usize = 4;
const CHANCES: std::ops::RangeInclusive<usize> = 2..=40;

pub struct Grower<'f> {
    format: &'f Generable,
    /// `None` until an input has been accepted.
    best: Option<Table>,
    max_size: usize,
    choices: Choices<'static>,
    /// For each move. They follow what this validator accepts.
    chances: [usize; MOVES.len()],
}

impl<'f> Grower<'f> {
    /// `start` is known to be valid.
    pub fn new(format: &'f Generable, start: Option<Table>, max_size: usize, seed: u64) -> Self {
        Self {
            format,
            best: start,
            max_size,
            choices: Choices::seeded(seed, 0),
            chances: [10; MOVES.len()],
        }
    }

    pub fn best(&self) -> Option<&Table> {
        self.best.as_ref()
    }

    /// Tries one step.
    pub fn step<E>(
        &mut self,
        mut is_valid: impl FnMut(&Table) -> Result<bool, E>,
    ) -> Result<(), E> {
        let format = self.format;
        let size = self.choices.between(1, 6);
        let fresh = format.generate(&Recipe::new(MIXED, size, self.choices.seed()));
        let Some(best) = &self.best else {
            self.best = is_valid(&fresh)?.then_some(fresh);
            return Ok(());
        };
        let mut ticket = self.choices.below(self.chances.iter().sum());
        let wins = |&chance: &usize| ticket.checked_sub(chance).map(|left| ticket = left).is_none();
        let index = self.chances.iter().position(wins).unwrap_or(0);
        let mut edit = Edit {
            format,
            draft: best.clone(),
            source: best,
            fresh: &fresh,
            choices: &mut self.choices,
        };
        let next = edit.apply(MOVES[index]).and_then(|()| fit(format, &edit.draft));
        let [before, after] =
            [Some(best), next.as_ref()].map(|it| it.map_or(0, |it| super::facts(format, it).size));
        let is_accepted = match &next {
            Some(next) if next != best && after <= self.max_size.max(before) => is_valid(next)?,
            _ => false,
        };
        // Only a move that adds rows earns more turns. The others are accepted too easily.
        let chance = match is_accepted {
            true if MOVES[index].adds_rows() => self.chances[index] + REWARD,
            true => self.chances[index],
            false => self.chances[index] - 1,
        };
        self.chances[index] = chance.clamp(*CHANCES.start(), *CHANCES.end());
        if is_accepted {
            self.best = next;
        }
        Ok(())
    }
}

struct Edit<'a> {
    format: &'a Format,
    draft: Table,
    source: &'a Table,
    fresh: &'a Table,
    choices: &'a mut Choices<'static>,
}

impl Edit<'_> {
    fn any<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| self.choices.pick(items))
    }

    fn apply(&mut self, step: Move) -> Option<()> {
        let format = self.format;
        if let Move::Widen = step {
            for id in format.variable_ids().filter(|&id| format.is_quantity(id)) {
                format.change_values(id, &mut self.draft, |value| value.saturating_mul(2));
            }
            return Some(());
        }
        let scope = self.any(&Vec::from_iter(format.scope_ids().skip(1)))?;
        let tables = format.tables(scope, self.source);
        let index = self.any(&Vec::from_iter(0..tables.len()))?;
        let old = tables[index];
        let anywhere = self.choices.below(old.rows);
        let row = self.choices.pick(&[anywhere, old.rows - 1]);
        let length = self.choices.any_scale((old.rows - anywhere).min(8));
        match step {
            Move::RepeatBlock => return self.repeat(scope, index, anywhere..anywhere + length),
            Move::SwapBlocks => {
                let mut order: Vec<_> = (0..old.rows).collect();
                order[anywhere..(anywhere + 2 * length).min(old.rows)].rotate_left(length);
                format.tables_mut(scope, &mut self.draft).get_mut(index)?.select(&order);
                return Some(());
            }
            Move::CopyValue | Move::RedrawValue => {}
            _ => self.repeat(scope, index, row..row + 1)?,
        }
        let place = if matches!(step, Move::CopyValue | Move::RedrawValue) { row } else { row + 1 };
        let mut new = old.clone();
        new.select(&[row]);
        self.change(step, scope, old, row, &mut new)?;
        let mut tables = format.tables_mut(scope, &mut self.draft);
        let table = tables.get_mut(index).filter(|table| place < table.rows)?;
        table.columns.iter_mut().zip(new.columns).for_each(|(column, new)| column[place] = new[0]);
        if let Move::Fresh = step {
            table
                .nested
                .iter_mut()
                .zip(new.nested)
                .for_each(|(tables, mut new)| tables[place] = new.remove(0));
        }
        Some(())
    }

    /// Makes `new`, which is a copy of that `row` of `old`, what the `step` wants.
    fn change(
        &mut self,
        step: Move,
        scope: ScopeId,
        old: &Table,
        row: usize,
        new: &mut Table,
    ) -> Option<()> {
        let format = self.format;
        if matches!(step, Move::Fresh | Move::Recall) {
            // A recalled line is of any kind, which the input may not have so far.
            *new = self.any(&format.tables(scope, self.fresh))?.clone();
            new.select(&[self.choices.below(new.rows)]);
        }
        let is_value = |id: &VariableId| {
            format.is_present(*id, new, 0)
                && format[*id].spelling.is_written()
                && !format[*id].is_size()
        };
        let own: Vec<_> = format[scope].variables.iter().copied().filter(is_value).collect();
        let mut set = |id: VariableId, value: i64| new.columns[format[id].column][0] = value;
        match step {
            Move::Recall => {
                let distance = self.choices.any_scale(row + 1) - 1;
                let other = self.choices.pick(&[row - distance, distance]);
                let is_there = |id: &&VariableId| {
                    format.is_present(**id, old, other) && format[**id].spelling.is_written()
                };
                let values = format[scope]
                    .variables
                    .iter()
                    .filter(is_there)
                    .map(|&id| old.columns[format[id].column][other]);
                let kept = self.choices.pick(&[own.len(), own.len(), 1]);
                own.iter().zip(values).take(kept).for_each(|(&id, value)| set(id, value));
            }
            Move::Between => {
                for &id in &own {
                    let column = &old.columns[format[id].column];
                    let gap =
                        column[row].abs_diff(column[(row + 1) % old.rows]).min(1 << 30) as usize;
                    let nudge =
                        self.choices.any_scale(gap / 4 + 1) as i64 * self.choices.pick(&[-1, 0, 1]);
                    set(
                        id,
                        column[row].midpoint(column[(row + 1) % old.rows]).saturating_add(nudge),
                    );
                }
            }
            Move::Attach => {
                let id = self.any(&own)?;
                let size = format.points_into(id)?;
                let count = format.values(size, self.source).max()?;
                format.change_values(size, &mut self.draft, |old| {
                    if old == count { count + 1 } else { old }
                });
                set(id, count + format[id].span.low.clamp(0, 1) as i64);
            }
            Move::CopyValue | Move::RedrawValue => {
                let id = self.any(&own)?;
                let alike: Vec<_> = format
                    .variable_ids()
                    .filter(|&it| format[it].spelling == format[id].spelling)
                    .collect();
                let values: Vec<_> = match step {
                    Move::CopyValue => format.values(self.any(&alike)?, self.source).collect(),
                    _ => format.values(id, self.fresh).collect(),
                };
                set(id, self.any(&values)?);
            }
            _ => {}
        }
        Some(())
    }

    /// Puts a copy of `rows` after them, in the `index`th table of `scope` and in all others that
    /// its size counts, such as every row of a grid.
    fn repeat(&mut self, scope: ScopeId, index: usize, rows: std::ops::Range<usize>) -> Option<()> {
        let format = self.format;
        let size = format[scope].count.linear().filter(|count| count.factor == 1)?.variable;
        let holder = format[size].site.scope;
        let mut earlier = 0;
        for table in format.tables_mut(holder, &mut self.draft) {
            for row in 0..table.rows {
                earlier += tables_below(format, holder, table, row, scope).len();
                if earlier <= index {
                    continue;
                }
                table.columns[format[size].column][row] += rows.len() as i64;
                let is_counted = |&it: &ScopeId| {
                    format[it].count.linear().is_some_and(|count| count.variable == size)
                        && (it == scope || !matches!(format[it].kind, Kind::Edges(_)))
                };
                for counted in format.scope_ids().filter(is_counted) {
                    for inner in tables_below(format, holder, table, row, counted) {
                        let end = rows.end.min(inner.rows);
                        inner.select(
                            &(0..end).chain(rows.start.min(end)..inner.rows).collect::<Vec<_>>(),
                        );
                    }
                }
                return Some(());
            }
        }
        None
    }
}

/// The tables of `scope` that have rows, within one `row` of a `table` of `holder`.
fn tables_below<'t>(
    format: &Format,
    holder: ScopeId,
    table: &'t mut Table,
    row: usize,
    scope: ScopeId,
) -> Vec<&'t mut Table> {
    let path = format.path(holder, scope);
    let mut tables = vec![&mut table.nested[format[path[0]].slot][row]];
    tables.retain(|table| table.rows > 0);
    for &inner in &path[1..] {
        tables = tables
            .into_iter()
            .flat_map(|table| &mut table.nested[format[inner].slot])
            .filter(|table| table.rows > 0)
            .collect();
    }
    tables
}
