//! Writing an input, and saying what each of its lines holds.

use super::model::{Format, Kind, Node, ROOT, ScopeId};
use super::table::Table;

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
    for row in 0..table.rows {
        for node in &scope.branches[format.branch_of(id, table, row)].nodes {
            match *node {
                Node::Value(id) if !format[id].spelling.is_written() => {}
                Node::Value(id) => {
                    format[id].spelling.write(table.columns[format[id].column][row], text);
                    text.push(b' ');
                }
                Node::Literal(ref word) => text.extend(word.bytes().chain([b' '])),
                Node::Nested(inner) => {
                    print_rows(format, inner, &table.nested[format[inner].slot][row], text);
                }
                Node::LineEnd => match text.last_mut() {
                    Some(last @ b' ') => *last = b'\n',
                    _ => text.push(b'\n'),
                },
            }
        }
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
                Node::Value(id) if !format[id].spelling.is_written() => {}
                Node::Value(id) => names.push(format[id].name.clone()),
                Node::Literal(ref word) => names.push(word.clone()),
                Node::Nested(inner) => {
                    let last =
                        format.variables.iter().rfind(|v| format.is_within(v.site.scope, inner));
                    let name = last.map_or("", |variable| &variable.name);
                    match format[inner].kind {
                        Kind::Letters => names.push(name.to_owned()),
                        Kind::Array => names.push(format!("{name}[]")),
                        Kind::Parents { .. } => names.push("parents".to_owned()),
                        Kind::Lines | Kind::Edges(_) => {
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
            }
        }
    }
}
