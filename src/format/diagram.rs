//! What there is to draw in a small input.

use super::facts::edges_of;
use super::geometry::{Figure, Point};
use super::graph::Edge;
use super::model::{Format, Kind, ScopeId, VariableId};
use super::table::Table;

/// More would be no clearer than the text.
const MAX_VERTICES: usize = 40;
const MAX_EDGES: usize = 80;
const MAX_SIDE: usize = 30;
const MAX_DIAGRAMS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Diagram {
    Graph(Network),
    Points(Plot),
    /// Its rows, all of one length.
    Grid(Vec<Vec<String>>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The vertices' numbers, as the input has them.
    pub names: Vec<String>,
    pub links: Vec<Connection>,
    pub is_tree: bool,
    pub is_directed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plot {
    /// In the order of the input, each with its coordinates as they are written.
    pub points: Vec<(Point, String)>,
    pub is_polygon: bool,
}

/// Its ends are indices of the names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connection {
    pub from: usize,
    pub to: usize,
    pub label: String,
}

pub fn diagrams(format: &Format, input: &Table) -> Vec<Diagram> {
    let tables = format.scope_ids().flat_map(|scope| {
        format.tables(scope, input).into_iter().enumerate().map(move |table| (scope, table))
    });
    let diagrams = tables.filter_map(|(scope, (number, table))| {
        network(format, scope, table, number, input)
            .map(Diagram::Graph)
            .or_else(|| plot(format, scope, table))
            .or_else(|| grid(format, scope, table))
    });
    diagrams.take(MAX_DIAGRAMS).collect()
}

fn spelled(format: &Format, scope: ScopeId, table: &Table, column: usize, row: usize) -> String {
    format[format[scope].variables[column]].text_of(table.columns[column][row])
}

/// Lines that start with numbers called `x` and `y` are taken for points too.
fn plot(format: &Format, scope: ScopeId, table: &Table) -> Option<Diagram> {
    let is_called = |id: VariableId, name| {
        format[id].name.eq_ignore_ascii_case(name) && format[id].spelling.is_number()
    };
    let has_points =
        matches!(format[scope].variables[..], [x, y, ..] if is_called(x, "x") && is_called(y, "y"));
    if !has_points || !(2..=MAX_VERTICES).contains(&table.rows) || format.tests() == Some(scope) {
        return None;
    }
    let label = |row| {
        format!(
            "{}, {}",
            spelled(format, scope, table, 0, row),
            spelled(format, scope, table, 1, row)
        )
    };
    Some(Diagram::Points(Plot {
        points: Point::all_of(table).into_iter().zip((0..).map(label)).collect(),
        is_polygon: matches!(format[scope].kind, Kind::Points(Figure::Polygon { .. })),
    }))
}

/// `number` says which of the scope's tables in `input` this is.
fn network(
    format: &Format,
    scope: ScopeId,
    table: &Table,
    number: usize,
    input: &Table,
) -> Option<Network> {
    let edges = edges_of(format, scope, table).filter(|edges| edges.len() <= MAX_EDGES)?;
    let graph = format[scope].graph();
    let used = edges.iter().map(|edge| edge.from.max(edge.to) + 1).max()?;
    let first = if let Kind::Parents { first } = format[scope].kind { first } else { graph?.first };
    // Vertices without edges are drawn too, where it is plain how many there are.
    let vertices = if number == 0 { graph.and_then(|graph| graph.vertices.linear()) } else { None };
    let stated = vertices.and_then(|form| {
        let [count] = format.values(form.variable, input).collect::<Vec<_>>()[..] else {
            return None;
        };
        usize::try_from(form.factor.saturating_mul(count.into()) + form.offset).ok()
    });
    let vertices =
        Some(stated.unwrap_or(used).max(used)).filter(|&vertices| vertices <= MAX_VERTICES)?;
    let link = |(row, Edge { from, to }): (usize, Edge)| {
        let items = (2..table.columns.len())
            .filter(|&column| format[format[scope].variables[column]].spelling.is_written())
            .map(|column| spelled(format, scope, table, column, row));
        Connection { from, to, label: items.collect::<Vec<_>>().join(" ") }
    };
    Some(Network {
        names: (0..vertices).map(|vertex| (vertex as i128 + first).to_string()).collect(),
        links: edges.into_iter().enumerate().map(link).collect(),
        is_tree: graph.is_none_or(|graph| graph.rules.tree),
        is_directed: graph.is_some_and(|graph| graph.rules.directed),
    })
}

/// Repeated lines are a grid if each is one string or one array, of a length set beforehand.
fn grid(format: &Format, scope: ScopeId, table: &Table) -> Option<Diagram> {
    let inner = format[format.cells_of(scope)?].site.scope;
    let rows = &table.nested[0];
    let is_grid = format.tests() != Some(scope)
        && table.rows <= MAX_SIDE
        && rows.iter().all(|row| row.rows == rows[0].rows && (1..=MAX_SIDE).contains(&row.rows));
    let cells =
        |row: &Table| (0..row.rows).map(|cell| spelled(format, inner, row, 0, cell)).collect();
    is_grid.then(|| Diagram::Grid(rows.iter().map(cells).collect()))
}
