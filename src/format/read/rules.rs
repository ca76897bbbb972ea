//! Checking the rules that hold between the rows of a table. The builder keeps them by other
//! means, so each of the two is a test of the other.

use rustc_hash::FxHashMap;

use crate::format::graph::{Components, Edge, topological_ranks};
use crate::format::model::{Format, GraphRules, Order, ScopeId, VariableId};
use crate::format::span::Int;
use crate::format::spelling::{Spelling, closer_of, is_closer};
use crate::format::table::Table;

/// A broken rule, and the row at which it shows.
pub struct Breach {
    pub row: usize,
    pub cause: String,
}

pub fn has_rules(format: &Format, id: ScopeId) -> bool {
    let scope = &format[id];
    scope.has_distinct_rows
        || scope.graph().is_some()
        || scope.variables.iter().any(|&id| format[id].rules != Default::default())
}

/// `vertices` is their number, if the scope is a graph.
pub fn check(format: &Format, id: ScopeId, table: &Table, vertices: Int) -> Result<(), Breach> {
    let scope = &format[id];
    scope.variables.iter().try_for_each(|&variable| column(format, variable, table))?;
    if scope.has_distinct_rows
        && let Some([first, row]) = repetition((0..table.rows).map(|row| (row, table.key(row))))
    {
        let cause = format!(
            "repetition {} equals repetition {}, but they must be distinct",
            row + 1,
            first + 1
        );
        return Err(Breach { row, cause });
    }
    scope.graph().map_or(Ok(()), |graph| edges(graph.rules, &Edge::all_of(table, graph), vertices))
}

/// The first two rows that have the same key.
fn repetition<K: Eq + std::hash::Hash>(
    mut keys: impl Iterator<Item = (usize, K)>,
) -> Option<[usize; 2]> {
    let mut seen = FxHashMap::default();
    keys.find_map(|(row, key)| Some([seen.insert(key, row)?, row]))
}

fn column(format: &Format, id: VariableId, table: &Table) -> Result<(), Breach> {
    let (variable, name) = (&format[id], &format[id].name);
    let values = &table.columns[variable.column];
    let rows = || (0..table.rows).filter(|&row| format.is_present(id, table, row));
    let breach = |row: usize, what: &str| {
        let mut text = Vec::new();
        variable.spelling.write(values[row], &mut text);
        Err(Breach {
            row,
            cause: format!("{name}[{}] is {}, {what}", row + 1, String::from_utf8_lossy(&text)),
        })
    };
    if let Some(order) = variable.rules.order {
        for (before, row) in rows().zip(rows().skip(1)) {
            match order {
                Order::Rising if values[row] < values[before] => {
                    return breach(
                        row,
                        &format!("less than the one before, but {name} must be sorted"),
                    );
                }
                Order::Falling if values[row] > values[before] => {
                    return breach(
                        row,
                        &format!("more than the one before, but {name} must be decreasing"),
                    );
                }
                _ => {}
            }
        }
    }
    if variable.rules.distinct
        && let Some([first, row]) = repetition(rows().map(|row| (row, values[row])))
    {
        return breach(row, &format!("as is {name}[{}], but they must be distinct", first + 1));
    }
    if let (true, Spelling::Letter(letters)) = (variable.rules.balanced, &variable.spelling) {
        let mut open = Vec::new();
        for (row, letter) in values.iter().map(|&value| letters[value as usize]).enumerate() {
            if let Some(closer) = closer_of(letter) {
                open.push((row, closer));
            } else if is_closer(letter) && open.pop().is_none_or(|(_, closer)| closer != letter) {
                return breach(row, &format!("which closes nothing, but {name} must be balanced"));
            }
        }
        if let Some(&(row, _)) = open.first() {
            return breach(row, &format!("which is never closed, but {name} must be balanced"));
        }
    }
    Ok(())
}

fn edges(rules: GraphRules, edges: &[Edge], vertices: Int) -> Result<(), Breach> {
    let breach = |row: usize, what: &str| Err(Breach { row, cause: what.to_owned() });
    let must_be = match rules {
        GraphRules { tree: true, .. } => "the edges must form a tree",
        GraphRules { simple: true, .. } => "the graph must be simple",
        _ => "the graph must have none",
    };
    if let Some(row) = edges.iter().position(|edge| rules.ordered && edge.from >= edge.to) {
        return breach(row, "u must be less than v, since the edges are ordered");
    } else if let Some(row) =
        edges.iter().position(|edge| (rules.simple || rules.loopless) && edge.is_loop())
    {
        return breach(row, &format!("this edge is a loop, but {must_be}"));
    }
    let keys = edges.iter().map(|edge| if rules.directed { *edge } else { edge.upwards() });
    if let Some([first, row]) =
        (rules.simple && !rules.tree).then(|| repetition(keys.enumerate())).flatten()
    {
        return breach(row, &format!("this edge repeats edge {}, but {must_be}", first + 1));
    }
    let last = edges.len().saturating_sub(1);
    if rules.connected {
        if vertices > edges.len() as Int + 1 {
            return breach(
                last,
                &format!("the graph must be connected, but {vertices} vertices need more edges"),
            );
        }
        let mut components = Components::new(vertices.max(0) as usize);
        for (row, edge) in edges.iter().enumerate() {
            if !components.join(*edge) && rules.tree {
                return breach(row, &format!("this edge closes a cycle, but {must_be}"));
            }
        }
        if components.count() > 1 {
            return breach(
                last,
                &format!("the graph has {} parts, but must be connected", components.count()),
            );
        }
    }
    if rules.acyclic {
        let ranks = topological_ranks(edges);
        if let Some(row) = edges.iter().position(|edge| ranks[&edge.from] >= ranks[&edge.to]) {
            return breach(row, "this edge lies on or behind a cycle, but the graph must be a dag");
        }
    }
    Ok(())
}
