//! Writing an input, and saying what each of its lines holds.

use super::graph::Edge;
use super::model::{Format, Graph, Kind, Node, ROOT, ScopeId};
use super::spelling::Spelling;
use super::table::Table;
use crate::basics::text::push_integer;

pub fn print(format: &Format, input: &Table) -> Vec<u8> {
    let mut text = Vec::new();
    print_rows(format, ROOT, input, &mut text);
    text
}

/// Each token is followed by a space, which the end of its line then takes back.
fn print_rows(format: &Format, id: ScopeId, table: &Table, text: &mut Vec<u8>) {
    let scope = &format[id];
    if let Kind::Letters = scope.kind {
        let spelling = &format[scope.variables[0]].spelling;
        table.columns[0].iter().for_each(|&letter| spelling.write(letter, text));
        return text.extend((table.rows > 0).then_some(b' '));
    }
    match integer_columns(format, id, table) {
        Some(columns) => {
            print_integers(&columns, if scope.has_lines() { b'\n' } else { b' ' }, text)
        }
        None => (0..table.rows).for_each(|row| print_row(format, id, table, row, text)),
    }
}

/// The columns of a long table, if each row is an element or a line of nothing but plain integers.
/// Most of a large input is, and is printed far faster so.
fn integer_columns<'t>(format: &Format, id: ScopeId, table: &'t Table) -> Option<Vec<&'t [i64]>> {
    /// For fewer, finding the columns takes longer than it saves.
    const LEAST_ROWS: usize = 16;
    let ([branch], LEAST_ROWS..) = (&format[id].branches[..], table.rows) else { return None };
    let column = |node: &Node| match *node {
        Node::Value(id) if format[id].spelling == Spelling::INTEGER && format[id].padding == 0 => {
            Some(&table.columns[format[id].column][..])
        }
        _ => None,
    };
    match &branch.nodes[..] {
        [values @ .., Node::LineEnd] if !values.is_empty() => values.iter().map(column).collect(),
        [value] => Some(vec![column(value)?]),
        _ => None,
    }
}

fn print_integers(columns: &[&[i64]], row_end: u8, text: &mut Vec<u8>) {
    let Some((last, others)) = columns.split_last() else { return };
    text.reserve(8 * columns.len() * last.len());
    for (row, &value) in last.iter().enumerate() {
        for column in others {
            push_integer(text, column[row]);
            text.push(b' ');
        }
        push_integer(text, value);
        text.push(row_end);
    }
}

#[inline]
pub fn print_row(format: &Format, id: ScopeId, table: &Table, row: usize, text: &mut Vec<u8>) {
    for node in &format[id].branches[format.branch_of(id, table, row)].nodes {
        match *node {
            Node::Value(id) if format[id].spelling.is_written() => {
                format[id].write(table.columns[format[id].column][row], text);
                text.push(b' ');
            }
            Node::Literal(ref word) => text.extend(word.bytes().chain([b' '])),
            Node::Nested(inner) => {
                let rows = &table.nested[format[inner].slot][row];
                match listed_vertices(format, inner, table, row) {
                    Some((graph, vertices)) => print_lists(graph, vertices, rows, text),
                    None => print_rows(format, inner, rows, text),
                }
            }
            Node::LineEnd => match text.last_mut() {
                Some(last @ b' ') => *last = b'\n',
                _ => text.push(b'\n'),
            },
            Node::Join => _ = text.pop(),
            Node::Value(_) | Node::Part(_) | Node::Open(_) | Node::Close(_) => {}
        }
    }
}

/// The graph of `inner` and its number of vertices in this row of its parent, if it is written
/// as lists.
fn listed_vertices<'f>(
    format: &'f Format,
    inner: ScopeId,
    parent: &Table,
    row: usize,
) -> Option<(&'f Graph, usize)> {
    let graph = format[inner].graph().filter(|graph| graph.rules.lists)?;
    let vertices = graph.vertices.linear()?.variable;
    Some((graph, parent.columns[format[vertices].column][row].max(0) as usize))
}

fn print_lists(graph: &Graph, vertices: usize, table: &Table, text: &mut Vec<u8>) {
    let mut lists = vec![Vec::new(); vertices];
    for edge in Edge::all_of(table, graph) {
        lists[edge.from].push(edge.to);
        lists[edge.to].push(edge.from);
    }
    let mut digits = itoa::Buffer::new();
    for list in lists {
        text.extend_from_slice(digits.format(list.len()).as_bytes());
        for neighbour in list {
            text.push(b' ');
            text.extend_from_slice(digits.format(neighbour + graph.first as usize).as_bytes());
        }
        text.push(b'\n');
    }
}

/// The names on each line of `input`, such as `n k` and `a[n]`.
pub fn labels(format: &Format, input: &Table) -> Vec<String> {
    let mut labels = Vec::new();
    label_rows(format, ROOT, input, &mut labels);
    labels
}

fn label_rows(format: &Format, id: ScopeId, table: &Table, labels: &mut Vec<String>) {
    for row in 0..table.rows {
        let mut names = Vec::new();
        for node in &format[id].branches[format.branch_of(id, table, row)].nodes {
            match *node {
                Node::Value(id) if format[id].spelling.is_written() => {
                    names.push(format[id].name.clone())
                }
                Node::Nested(inner)
                    if format[inner].graph().is_some_and(|graph| graph.rules.lists) =>
                {
                    if let Some((graph, vertices)) = listed_vertices(format, inner, table, row) {
                        labels.extend(
                            (graph.first..).take(vertices).map(|it| format!("neighbours of {it}")),
                        );
                    }
                }
                Node::Literal(ref word) => names.push(word.clone()),
                Node::Nested(inner) => {
                    let last =
                        format.variables.iter().rfind(|v| format.is_within(v.site.scope, inner));
                    let name = last.map_or("", |variable| &variable.name);
                    match format[inner].kind {
                        Kind::Letters => names.push(name.to_owned()),
                        Kind::Array => names.push(format!("{name}[]")),
                        Kind::Parents { .. } => names.push("parents".to_owned()),
                        Kind::Lines | Kind::Edges(_) | Kind::Points(_) => {
                            label_rows(
                                format,
                                inner,
                                &table.nested[format[inner].slot][row],
                                labels,
                            );
                        }
                    }
                }
                Node::LineEnd => labels.push(std::mem::take(&mut names).join(" ")),
                Node::Value(_) | Node::Part(_) | Node::Join | Node::Open(_) | Node::Close(_) => {}
            }
        }
    }
}
