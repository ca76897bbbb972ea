//! An input as data: the values of a scope, column by column.

use std::ops::Range;

use super::model::{Format, ROOT, Scope, ScopeId, StepId, VariableId};
use super::store::Entry;

/// The rows of one scope. In a row that takes another alternative, a variable is 0 and a nested
/// scope has the default table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub(super) rows: usize,
    /// For each of the scope's variables, its value in each row.
    pub(super) columns: Vec<Vec<i64>>,
    /// For each of the scope's children, its table in each row.
    pub(super) nested: Vec<Vec<Table>>,
}

impl Table {
    /// `rows` rows, none of which is filled in.
    pub(super) fn blank(scope: &Scope, rows: usize) -> Self {
        Self {
            rows,
            columns: scope.variables.iter().map(|_| vec![0; rows]).collect(),
            nested: scope.children.iter().map(|_| vec![Self::default(); rows]).collect(),
        }
    }

    pub(super) fn clear_row(&mut self, row: usize) {
        self.columns.iter_mut().for_each(|column| column[row] = 0);
        self.nested.iter_mut().for_each(|tables| tables[row] = Self::default());
    }

    /// Makes these the rows, in this order. One may come several times.
    pub(super) fn select(&mut self, rows: &[usize]) {
        fn pick<T: Clone>(items: &mut Vec<T>, rows: &[usize]) {
            *items = rows.iter().map(|&row| items[row].clone()).collect();
        }
        self.columns.iter_mut().for_each(|column| pick(column, rows));
        self.nested.iter_mut().for_each(|tables| pick(tables, rows));
        self.rows = rows.len();
    }

    /// Puts the rows of `other`, which is of the same scope, after its own.
    pub(super) fn append(&mut self, other: Self) {
        self.columns.iter_mut().zip(other.columns).for_each(|(ours, theirs)| ours.extend(theirs));
        self.nested.iter_mut().zip(other.nested).for_each(|(ours, theirs)| ours.extend(theirs));
        self.rows += other.rows;
    }

    pub(super) fn remove(&mut self, rows: Range<usize>) {
        let rows = rows.start.min(self.rows)..rows.end.min(self.rows);
        self.columns.iter_mut().for_each(|column| drop(column.drain(rows.clone())));
        self.nested.iter_mut().for_each(|tables| drop(tables.drain(rows.clone())));
        self.rows -= rows.len();
    }

    /// Numbers that are equal for two rows only if the rows are.
    pub(super) fn key(&self, row: usize) -> Vec<i64> {
        fn append(table: &Table, row: usize, key: &mut Vec<i64>) {
            key.extend(table.columns.iter().map(|column| column[row]));
            for inner in table.nested.iter().map(|tables| &tables[row]) {
                key.push(inner.rows as i64);
                (0..inner.rows).for_each(|row| append(inner, row, key));
            }
        }
        let mut key = Vec::new();
        append(self, row, &mut key);
        key
    }
}

impl Format {
    /// The alternative that a row of `scope` takes.
    pub(super) fn branch_of(&self, scope: ScopeId, table: &Table, row: usize) -> usize {
        self[scope]
            .selector
            .map_or(0, |selector| table.columns[self[selector].column][row] as usize)
    }

    /// Whether `id` has a value in this row of its scope.
    pub(super) fn is_present(&self, id: VariableId, table: &Table, row: usize) -> bool {
        let site = self[id].site;
        site.guard.is_none_or(|guard| guard.branch == self.branch_of(site.scope, table, row))
    }

    /// What `step` is about, in a row of its scope.
    pub(super) fn entry_of(&self, step: StepId, table: &Table, row: usize) -> Entry {
        match self[step].members[..] {
            [letters] if self.is_string(letters) => {
                let string = &table.nested[self[self[letters].site.scope].slot][row];
                string.columns.first().map_or(Entry::new(), |letters| Entry::from_slice(letters))
            }
            ref members => members.iter().map(|&id| table.columns[self[id].column][row]).collect(),
        }
    }

    /// Every table of `scope` in `input` that has rows.
    pub(super) fn tables<'t>(&self, scope: ScopeId, input: &'t Table) -> Vec<&'t Table> {
        self.path(ROOT, scope).into_iter().fold(vec![input], |tables, scope| {
            let inner = tables.into_iter().flat_map(|table| &table.nested[self[scope].slot]);
            inner.filter(|table| table.rows > 0).collect()
        })
    }

    pub(super) fn tables_mut<'t>(
        &self,
        scope: ScopeId,
        input: &'t mut Table,
    ) -> Vec<&'t mut Table> {
        self.path(ROOT, scope).into_iter().fold(vec![input], |tables, scope| {
            let inner = tables.into_iter().flat_map(|table| &mut table.nested[self[scope].slot]);
            inner.filter(|table| table.rows > 0).collect()
        })
    }

    /// The values of `id` in one table of its scope.
    pub(super) fn column(&self, id: VariableId, table: &Table) -> impl Iterator<Item = i64> {
        let cells = table.columns[self[id].column].iter().enumerate();
        cells.filter(move |&(row, _)| self.is_present(id, table, row)).map(|(_, &value)| value)
    }

    /// Every value of `id` in `input`, in the order of the text.
    pub(super) fn values(&self, id: VariableId, input: &Table) -> impl Iterator<Item = i64> {
        self.tables(self[id].site.scope, input)
            .into_iter()
            .flat_map(move |table| self.column(id, table))
    }

    /// Replaces each of those values by what `change` makes of it.
    pub(super) fn change_values(
        &self,
        id: VariableId,
        input: &mut Table,
        mut change: impl FnMut(i64) -> i64,
    ) {
        for table in self.tables_mut(self[id].site.scope, input) {
            for row in 0..table.rows {
                if self.is_present(id, table, row) {
                    let cell = &mut table.columns[self[id].column][row];
                    *cell = change(*cell);
                }
            }
        }
    }
}
