//! Making many valid inputs that take after one, with what is known of the program that reads them.

use super::build::fit;
use super::facts::facts;
use super::model::{Format, VariableId};
use super::mutate::mutate;
use super::table::Table;
use crate::basics::choices::Choices;
use crate::basics::operands::Operands;

pub struct Breeder<'a> {
    format: &'a Format,
    parent: &'a Table,
    /// An input to take rows from.
    partner: &'a Table,
    operands: &'a [Operands],
    max_size: usize,
}

impl<'a> Breeder<'a> {
    pub fn new(
        format: &'a Format,
        parent: &'a Table,
        partner: Option<&'a Table>,
        operands: &'a [Operands],
        max_size: usize,
    ) -> Self {
        Self { format, parent, partner: partner.unwrap_or(parent), operands, max_size }
    }

    /// Its counts are at most `max_size`, unless the parent's were more.
    pub fn child(&self, choices: &mut Choices<'_>) -> Table {
        if !self.format.variables.is_empty() && !choices.one_in(4) {
            let mut draft = self.parent.clone();
            for _ in 0..choices.pick(&[1, 1, 1, 2, 2, 4]) {
                match choices.below(10) {
                    0..4 if !self.operands.is_empty() => self.aim(&mut draft, choices),
                    0..7 => self.echo(&mut draft, choices),
                    _ => self.splice(&mut draft, choices),
                };
            }
            for id in self.format.variable_ids().filter(|&id| self.format[id].is_size()) {
                self.format.change_values(id, &mut draft, |size| size.min(self.max_size as i64));
            }
            let is_new = |child: &Table| {
                child != self.parent && facts(self.format, child).size <= self.max_size
            };
            if let Some(child) = fit(self.format, &draft).filter(is_new) {
                return child;
            }
        }
        mutate(self.format, self.parent, self.max_size, choices)
    }

    /// Changes values so that a comparison might find its operands equal.
    fn aim(&self, draft: &mut Table, choices: &mut Choices<'_>) -> Option<()> {
        let Operands { left, right } = choices.pick(self.operands);
        let [from, to] = if choices.coin() { [left, right] } else { [right, left] };
        let to = to.saturating_add(choices.pick(&[0, 0, 0, 0, 1, -1]));
        let holds_it = |id: &VariableId| self.format.values(*id, draft).any(|value| value == from);
        let holders: Vec<_> = self.format.variable_ids().filter(holds_it).collect();
        if !holders.is_empty() && choices.coin() {
            // The operand may be a value of the input itself.
            let odds = choices.pick(&[1, 2]);
            let id = choices.pick(&holders);
            let change = |value| if value == from && choices.one_in(odds) { to } else { value };
            self.format.change_values(id, draft, change);
            return Some(());
        }
        // Or it may move with one, as a sum does.
        let cell = self.any_cell(draft, choices)?;
        let gap = to.wrapping_sub(from);
        *cell = match choices.below(8) {
            0 | 1 => to,
            2 => cell.wrapping_sub(gap),
            3 => *cell ^ from ^ to,
            4 => cell.wrapping_add(gap / choices.between(2, 4) as i64),
            _ => cell.wrapping_add(gap),
        };
        Some(())
    }

    /// Ties one value to others, or moves it by a step of any scale.
    fn echo(&self, draft: &mut Table, choices: &mut Choices<'_>) -> Option<()> {
        let one = *self.any_cell(draft, choices)?;
        let other = *self.any_cell(draft, choices)?;
        let cell = self.any_cell(draft, choices)?;
        let step = choices.pick(&[-1_i64, 1])
            << choices.below(cell.unsigned_abs().max(1).ilog2().min(61) as usize + 1);
        *cell = match choices.below(8) {
            0 | 1 => one,
            2 => one.saturating_add(step.signum()),
            3 => one.saturating_add(other),
            4 => one.saturating_sub(other),
            _ => cell.saturating_add(step),
        };
        Some(())
    }

    /// Replaces some rows of one table, or none, by some of its own or the partner's, or none.
    fn splice(&self, draft: &mut Table, choices: &mut Choices<'_>) -> Option<()> {
        let format = self.format;
        let scope = any_of(format.scope_ids().skip(1).collect(), choices)?;
        let outer = format[scope].site?.scope;
        let donor = if choices.coin() { self.partner } else { self.parent };
        let mut graft = any_of(format.tables(scope, donor), choices)?.clone();
        let length = if choices.one_in(4) { 0 } else { choices.any_scale(graft.rows) };
        let start = choices.between(0, graft.rows - length);
        graft.select(&(start..start + length).collect::<Vec<_>>());

        let holder = any_of(format.tables_mut(outer, draft), choices)?;
        let row = choices.below(holder.rows);
        let table = &mut holder.nested[format[scope].slot][row];
        let before = table.rows;
        if before == 0 {
            return None;
        }
        let cut = if length > 0 && choices.coin() { 0 } else { choices.any_scale(before) };
        let place = choices.edgy_index(before - cut + 1);
        table.append(graft);
        let rows: Vec<_> =
            (0..place).chain(before..before + length).chain(place + cut..before).collect();
        table.select(&rows);
        // Its count follows, if that stands in the row that holds it.
        let count = format[scope].count.linear()?;
        if count.factor == 1 && format[count.variable].site.scope == outer {
            let cell = &mut holder.columns[format[count.variable].column][row];
            *cell = cell.saturating_add(length as i64 - cut as i64);
        }
        Some(())
    }

    fn any_cell<'t>(&self, draft: &'t mut Table, choices: &mut Choices<'_>) -> Option<&'t mut i64> {
        let mut draw = || &self.format.variables[choices.below(self.format.variables.len())];
        // A new count changes far more than a new value does, so it gets fewer turns.
        let first = draw();
        let variable = if first.is_size() { draw() } else { first };
        let table = any_of(self.format.tables_mut(variable.site.scope, draft), choices)?;
        let row = choices.below(table.rows);
        Some(&mut table.columns[variable.column][row])
    }
}

fn any_of<T>(mut items: Vec<T>, choices: &mut Choices<'_>) -> Option<T> {
    (!items.is_empty()).then(|| items.swap_remove(choices.below(items.len())))
}
