//! Building the values that a line finds in a collection, or adds to it.

use super::{Builder, Slot, Stuck, Wishes};
use crate::format::model::{Format, StepId};
use crate::format::span::Int;
use crate::format::spelling::Spelling;
use crate::format::store::{Action, Age, Entry};
use crate::format::table::Table;

/// The step whose values are being built.
pub struct OpenStep {
    pub step: StepId,
    entry: Option<Entry>,
    /// Whether the entry is one that the collection holds, and so must stay as it is.
    pub is_found: bool,
}

impl OpenStep {
    pub fn wish(&self, slot: Slot, format: &Format) -> Option<Int> {
        let entry = self.entry.as_ref()?;
        let place = match format[slot.variable].spelling {
            Spelling::Length => return Some(entry.len() as Int),
            _ if format.is_string(slot.variable) => slot.row,
            _ => format[self.step].members.iter().position(|&id| id == slot.variable)?,
        };
        entry.get(place).map(|&value| value.into())
    }
}

impl<W: Wishes> Builder<'_, W> {
    pub(super) fn open(&mut self, id: StepId) -> Result<(), Stuck> {
        let step = &self.format[id];
        let mut entry = self.wishes.entry(id, &self.env);
        let is_found = !matches!(step.action, Action::Add { .. });
        if is_found {
            let store = self.env.store(step.collection);
            if let Some(jitter) = self.jitter.as_mut().filter(|jitter| jitter.is_active()) {
                entry = store.any(&mut jitter.choices).cloned();
                if self.format[step.collection].is_unordered && jitter.choices.coin() {
                    entry.iter_mut().for_each(|entry| entry.reverse());
                }
            }
            if entry.as_ref().is_none_or(|entry| !store.allows(step.action, entry)) {
                let newest = if W::ARE_FIRM { None } else { store.aged(Age::Newest) };
                entry = Some(newest.ok_or(Stuck(step.place))?.clone());
            }
        }
        self.open_step = Some(OpenStep { step: id, entry, is_found });
        Ok(())
    }

    pub(super) fn close(&mut self, id: StepId, table: &Table, row: usize) -> Result<(), Stuck> {
        let step = &self.format[id];
        self.open_step = None;
        if self.env.apply(id, self.format.entry_of(id, table, row)).is_some() {
            return Ok(());
        }
        self.failed_step = (!step.members.is_empty()).then_some(id);
        Err(Stuck(step.place))
    }
}
