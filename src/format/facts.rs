//! What an input is like, in numbers and in words.

use super::expr::gcd;
use super::graph::Edge;
use super::model::{Format, Kind, ROOT, ScopeId, VariableId};
use super::span::Span;
use super::spelling::{Spelling, decimal};
use super::table::Table;

/// A shorter sequence has some shape by chance, and is read at a glance anyway.
const SHAPELY_ROWS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// The highest count of anything: elements, letters, lines or vertices.
    pub size: usize,
    /// The most digits before the point in a number that neither counts nor points.
    pub digits: u32,
}

impl Facts {
    /// Whether it is no larger than `other` in any way.
    pub fn is_within(self, other: Self) -> bool {
        self.size <= other.size && self.digits <= other.digits
    }
}

pub fn facts(format: &Format, input: &Table) -> Facts {
    let tables = format.scope_ids().skip(1).flat_map(|scope| format.tables(scope, input));
    let counts = format.variable_ids().filter(|&id| format[id].sizes.contains(&id.into()));
    let counts = counts.flat_map(|id| format.values(id, input)).map(|count| count.max(0) as usize);
    let digits = format.variable_ids().filter(|&id| format.is_quantity(id)).filter_map(|id| {
        let largest = format.values(id, input).map(i64::unsigned_abs).max()?;
        Some((largest.checked_ilog10()? + 1).saturating_sub(format[id].spelling.decimals()))
    });
    Facts {
        size: tables.map(|table| table.rows).chain(counts).max().unwrap_or(0),
        digits: digits.max().unwrap_or(0),
    }
}

/// Its shapes and sizes, such as `a star, n = 200000`.
pub fn describe(format: &Format, input: &Table) -> String {
    /// More would not fit on a line.
    const MOST: usize = 3;
    let largest = |scope| {
        format
            .tables(scope, input)
            .into_iter()
            .max_by_key(|table| table.rows)
            .filter(|table| table.rows >= SHAPELY_ROWS)
    };
    let trees = format.scope_ids().filter_map(|scope| graph_shape(format, scope, largest(scope)?));
    let sequences = format
        .variable_ids()
        .filter_map(|id| sequence_shape(format, id, largest(format[id].site.scope)?));
    let has_sizes = format.variables.iter().any(|variable| variable.is_size());
    let is_told = |&id: &VariableId| match has_sizes {
        true => format[id].is_size(),
        false => format[id].site.scope == ROOT && format[id].spelling.is_number(),
    };
    let sizes = format.variable_ids().filter(is_told).filter_map(|id| {
        let Span { low, high } = range_of(format, id, input)?;
        let relation = if low == high { "=" } else { "up to" };
        Some(format!(
            "{} {relation} {}",
            format[id].name,
            decimal(high, format[id].spelling.decimals())
        ))
    });
    trees.chain(sequences).take(MOST).chain(sizes.take(MOST)).collect::<Vec<_>>().join(", ")
}

pub fn range_of(format: &Format, id: VariableId, input: &Table) -> Option<Span> {
    format.values(id, input).map(|value| Span::point(value.into())).reduce(Span::cover)
}

/// The edges of a table, if its scope is a graph or a tree of parents.
pub fn edges_of(format: &Format, scope: ScopeId, table: &Table) -> Option<Vec<Edge>> {
    match &format[scope].kind {
        Kind::Edges(graph) => Some(Edge::all_of(table, graph)),
        &Kind::Parents { first } => {
            let parents = table.columns.first().into_iter().flatten();
            Some(
                parents
                    .zip(1..)
                    .map(|(&parent, to)| Edge::new((parent - first as i64) as usize, to))
                    .collect(),
            )
        }
        _ => None,
    }
}

fn graph_shape(format: &Format, scope: ScopeId, table: &Table) -> Option<String> {
    let mut ends: Vec<_> =
        edges_of(format, scope, table)?.into_iter().flat_map(|edge| [edge.from, edge.to]).collect();
    ends.sort_unstable();
    let degrees: Vec<_> = ends.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    let edges = table.rows;
    let vertices = degrees.len();
    let most = degrees.iter().copied().max()?;
    let leaves = degrees.iter().filter(|&&degree| degree == 1).count();
    let is_tree = format[scope].graph().is_none_or(|graph| graph.rules.tree);
    let shape = match most {
        _ if most == edges && leaves == edges => "a star",
        2 if leaves == 0 => "cycles",
        2 if is_tree => "a path",
        2 => "paths",
        _ if is_tree && leaves + 1 >= most && leaves <= most + 1 && 4 * most > edges => "a broom",
        3 if is_tree && 2 * leaves >= vertices => "a tree of degree 3",
        _ if is_tree => return Some(format!("a tree with {leaves} leaves")),
        _ if 4 * edges > vertices * vertices => "a dense graph",
        _ => return None,
    };
    Some(shape.to_owned())
}

fn sequence_shape(format: &Format, id: VariableId, table: &Table) -> Option<String> {
    let variable = &format[id];
    let scope = &format[format[id].site.scope];
    let values: Vec<_> = format.column(id, table).collect();
    let is_structure = scope.ends().contains(&id)
        || matches!(scope.kind, Kind::Parents { .. })
        || variable.is_size()
        || matches!(variable.spelling, Spelling::Held(_));
    if is_structure || values.len() < SHAPELY_ROWS || variable.span.is_point() {
        return None;
    }
    let has_period = |period: usize| {
        2 * period < values.len() && values.iter().zip(&values[period..]).all(|(a, b)| a == b)
    };
    let is_free = !variable.rules.has_order();
    let shape = match &variable.spelling {
        Spelling::Selector if has_period(1) => return Some("one kind of query".to_owned()),
        Spelling::Selector => return None,
        Spelling::Letter(_) if has_period(1) => "of one letter".to_owned(),
        Spelling::Number { decimals } if has_period(1) => {
            format!("all {}", decimal(values[0].into(), *decimals))
        }
        _ if has_period(1) => "all equal".to_owned(),
        _ if is_free && values.is_sorted() => "sorted".to_owned(),
        _ if is_free && values.iter().rev().is_sorted() => "decreasing".to_owned(),
        _ if values.iter().eq(values.iter().rev()) => "a palindrome".to_owned(),
        _ => match (2..=8).find(|&period| has_period(period)) {
            Some(period) => format!("with period {period}"),
            None => {
                let gaps = values.iter().map(|&value| value.abs_diff(values[0]).into());
                let step = gaps.fold(0, gcd);
                (step > 100).then(|| format!("in steps of {step}"))?
            }
        },
    };
    Some(format!("{}[] {shape}", variable.name))
}
