//! Following what the lines of an input do to its collections.

use super::InputReader;
use crate::basics::text::{InputError, quoted};
use crate::format::model::StepId;
use crate::format::store::Action;
use crate::format::table::Table;

impl InputReader<'_> {
    pub(super) fn step(&mut self, id: StepId, table: &Table, row: usize) -> Result<(), InputError> {
        let format = self.format;
        if self.env.apply(id, format.entry_of(id, table, row)).is_some() {
            return Ok(());
        }
        let step = &format[id];
        let collection = &format[step.collection].name;
        let Some(&first) = step.members.first() else {
            return Err(self
                .scanner
                .error(self.scanner.at(), format!("`@{collection}` has nothing to drop")));
        };
        let values: Vec<_> = format
            .entry_of(id, table, row)
            .iter()
            .map(|&value| format[first].text_of(value))
            .collect();
        let text = quoted(values.join(if format.is_string(first) { "" } else { " " }));
        let names: Vec<_> = step.members.iter().map(|&id| format[id].name.as_str()).collect();
        let fault = match step.action {
            Action::Add { .. } => format!("is in `@{collection}` already, but must be new"),
            Action::FindOther => format!("is not another entry of `@{collection}`"),
            _ => format!("is not in `@{collection}`"),
        };
        Err(self
            .scanner
            .error(self.places[first.0], format!("{} is {text}, which {fault}", names.join(","))))
    }
}
