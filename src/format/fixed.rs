//! The part of its examples that a guess cannot explain, and so must leave as it is.

use rustc_hash::FxHashSet;

use super::generate::{Recipe, redrawn};
use super::model::{Format, ROOT, ScopeId, VariableId};
use super::table::Table;

#[derive(Clone, Debug)]
pub struct FixedPart {
    variables: Vec<VariableId>,
    examples: Vec<Table>,
    /// Their values in each example, or in each of its tests.
    known: FxHashSet<Vec<i64>>,
}

impl FixedPart {
    /// There must be an example.
    pub fn new(format: &Format, variables: Vec<VariableId>, examples: Vec<Table>) -> Self {
        let known = examples.iter().flat_map(|example| keys(format, &variables, example)).collect();
        Self { variables, examples, known }
    }

    pub fn is_kept(&self, format: &Format, input: &Table) -> bool {
        keys(format, &self.variables, input).iter().all(|key| self.known.contains(key))
    }

    /// One of the examples, with all else drawn anew.
    pub fn generate(&self, format: &Format, recipe: &Recipe) -> Table {
        let example = &self.examples[(recipe.seed % self.examples.len() as u64) as usize];
        let is_free = |id: &VariableId| !self.variables.contains(id) && !format[*id].is_size();
        let free: Vec<_> = format.variable_ids().filter(is_free).collect();
        redrawn(format, example, &free, recipe).unwrap_or_else(|| example.clone())
    }
}

/// The values of `variables` in each test of `input`, or in all of it.
fn keys(format: &Format, variables: &[VariableId], input: &Table) -> Vec<Vec<i64>> {
    fn append(
        format: &Format,
        variables: &[VariableId],
        scope: ScopeId,
        table: &Table,
        row: usize,
        key: &mut Vec<i64>,
    ) {
        let own = variables.iter().map(|&id| &format[id]).filter(|it| it.site.scope == scope);
        key.extend(own.map(|variable| table.columns[variable.column][row]));
        for &child in &format[scope].children {
            let inner = &table.nested[format[child].slot][row];
            (0..inner.rows).for_each(|row| append(format, variables, child, inner, row, key));
        }
    }
    let scope = format.tests().unwrap_or(ROOT);
    let mut keys = Vec::new();
    for table in format.tables(scope, input) {
        for row in 0..table.rows {
            let mut key = Vec::new();
            append(format, variables, scope, table, row, &mut key);
            keys.push(key);
        }
    }
    keys
}
