//! Taking out the lines that depend on an addition to a collection, when that goes.

use crate::format::env::Env;
use crate::format::model::{Format, Node, ROOT, ScopeId};
use crate::format::store::Action;
use crate::format::table::Table;

/// A row, among all those of an input that do anything to a collection.
type RowNumber = usize;

/// A row that uses the entry which another has added.
struct Link {
    user: RowNumber,
    adder: RowNumber,
}

pub struct Dependents {
    rows: usize,
    /// In the order of the text.
    links: Vec<Link>,
    /// For each collection, the row that added each entry.
    adders: Vec<Vec<RowNumber>>,
}

impl Dependents {
    /// Gives the tables of `input` one more column, with the numbers of their rows. It goes
    /// through any edit with them, until [`Self::drop_orphans`] takes it away.
    pub fn trace(format: &Format, input: &mut Table) -> Self {
        let mut dependents =
            Self { rows: 0, links: Vec::new(), adders: vec![Vec::new(); format.collections.len()] };
        dependents.follow(&mut Env::new(format), ROOT, input);
        dependents
    }

    fn follow(&mut self, env: &mut Env<'_>, scope: ScopeId, table: &mut Table) {
        let format = env.format;
        let first = self.rows;
        if format[scope].has_steps() && table.rows > 0 {
            self.rows += table.rows;
            table.columns.push((first as i64..self.rows as i64).collect());
        }
        for row in 0..table.rows {
            env.begin_row(scope, row, table.rows);
            for node in &format[scope].branches[format.branch_of(scope, table, row)].nodes {
                match *node {
                    Node::Nested(inner) => {
                        self.follow(env, inner, &mut table.nested[format[inner].slot][row])
                    }
                    Node::LineEnd => env.end_line(),
                    Node::Close(step) => {
                        let Some(serial) = env.apply(step, format.entry_of(step, table, row))
                        else {
                            continue;
                        };
                        let adders = &mut self.adders[format[step].collection.0];
                        if matches!(format[step].action, Action::Add { .. }) {
                            adders.truncate(serial as usize);
                            adders.push(first + row);
                        } else if let Some(&adder) = adders.get(serial as usize) {
                            self.links.push(Link { user: first + row, adder });
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn drop_orphans(self, format: &Format, input: &mut Table) {
        let scopes: Vec<_> =
            format.scope_ids().filter(|&scope| format[scope].has_steps()).collect();
        let mut stays = vec![false; self.rows];
        for &scope in &scopes {
            for table in format.tables(scope, input) {
                table.columns[format[scope].variables.len()]
                    .iter()
                    .for_each(|&number| stays[number as usize] = true);
            }
        }
        for Link { user, adder } in self.links {
            stays[user] &= stays[adder];
        }
        for &scope in scopes.iter().rev() {
            let width = format[scope].variables.len();
            let Some(site) = format[scope].site else {
                input.columns.truncate(width);
                continue;
            };
            let count = format[scope].count.linear().filter(|count| {
                count.factor == 1 && format[count.variable].site.scope == site.scope
            });
            for parent in format.tables_mut(site.scope, input) {
                for (row, table) in parent.nested[format[scope].slot].iter_mut().enumerate() {
                    let Some(numbers) =
                        table.columns.drain(width.min(table.columns.len())..).next()
                    else {
                        continue;
                    };
                    let kept: Vec<_> =
                        (0..table.rows).filter(|&row| stays[numbers[row] as usize]).collect();
                    if let Some(count) = count {
                        parent.columns[format[count.variable].column][row] -=
                            (table.rows - kept.len()) as i64;
                    }
                    table.select(&kept);
                }
            }
        }
    }
}
