//! Reading an input under a format. This alone decides what is valid.

mod lengths;
mod lists;
mod number;
mod rules;
mod scanner;
mod steps;

use super::env::{Env, RowState};
use super::expr::Expr;
use super::measure::{MAX_INPUT_BYTES, NESTED_BYTES};
use super::model::{ConditionId, Format, Kind, Node, ROOT, ScopeId, Variable, VariableId};
use super::span::Int;
use super::spelling::{Spelling, decimal};
use super::table::Table;
use crate::basics::text::{InputError, counted, quoted};
pub use scanner::{Rigour, starts_line};
use scanner::{Scanned, Scanner};

pub fn read(format: &Format, text: &[u8], rigour: Rigour) -> Result<Table, InputError> {
    let mut reader = InputReader {
        format,
        env: Env::new(format),
        scanner: Scanner::new(text, rigour),
        places: vec![0; format.variables.len()],
        tables_left: MAX_INPUT_BYTES / NESTED_BYTES,
    };
    let input = reader.rows(ROOT)?;
    reader.scanner.finish().map(|()| input)
}

#[derive(Clone)]
struct InputReader<'a> {
    format: &'a Format,
    env: Env<'a>,
    scanner: Scanner<'a>,
    /// Where each variable was last read.
    places: Vec<usize>,
    tables_left: usize,
}

impl<'a> InputReader<'a> {
    fn rows(&mut self, id: ScopeId) -> Result<Table, InputError> {
        let scope = &self.format[id];
        let rows = self.count(id)?;
        if let Some(graph) = scope.graph().filter(|graph| graph.rules.lists) {
            return self.lists(id, graph, rows);
        }
        // A count that the rest of the text cannot meet must not decide how much is allocated.
        // Reading then fails before the rows run out, unless they can all be empty.
        let room = rows.min(self.scanner.bytes_left() + 1).min(if scope.children.is_empty() {
            rows
        } else {
            self.tables_left + 1
        });
        let mut table = Table::blank(scope, room);
        let letters = match scope.kind {
            Kind::Letters if rows > 0 => self.string(scope.variables[0], rows)?,
            _ => Vec::new(),
        };
        let has_rules = rules::has_rules(self.format, id);
        let mut starts = Vec::new();
        for row in 0..rows {
            if row == room {
                return Err(self.scanner.error(
                    self.scanner.at(),
                    format!("the input ends before its {}", counted(rows, "row")),
                ));
            }
            self.env.begin_row(id, row, rows);
            match letters.get(row) {
                Some(&letter) => table.columns[0][row] = self.value(scope.variables[0], letter)?,
                None => self.row(id, &mut table, row)?,
            }
            if scope.grid.is_some() {
                starts.push(self.scanner.at().saturating_sub(1));
            } else if has_rules {
                let present = scope.variables.iter().filter(|&&id| {
                    self.env.value(id).is_some()
                        && !matches!(self.format[id].spelling, Spelling::Held(_))
                });
                starts.push(
                    present
                        .map(|id| self.places[id.0])
                        .min()
                        .unwrap_or(self.scanner.at().saturating_sub(1)),
                );
            }
            self.env.end_row(id).map_err(|broken| self.broken(broken))?;
        }
        self.env.stand(id, RowState::Behind);
        if has_rules {
            rules::check(&self.env, id, &table).map_err(|breach| {
                self.scanner.error(
                    starts.get(breach.row).copied().unwrap_or(self.scanner.at()),
                    breach.cause,
                )
            })?;
        }
        Ok(table)
    }

    fn count(&mut self, id: ScopeId) -> Result<usize, InputError> {
        let what = || quoted(self.format.text_at(self.format[id].place));
        let cause =
            match (self.env.evaluate(&self.format[id].count), self.tables_left.checked_sub(1)) {
                (Some(rows @ 0..), Some(left)) => {
                    self.tables_left = left;
                    return Ok(rows.try_into().unwrap_or(usize::MAX));
                }
                (Some(0..), None) => format!(
                    "an input may have at most {}",
                    counted(MAX_INPUT_BYTES / NESTED_BYTES, "array")
                ),
                (Some(rows), _) => format!("the count of {} is {rows}, which is negative", what()),
                (None, _) => format!("the count of {} is undefined", what()),
            };
        Err(self.scanner.error(self.scanner.at(), cause))
    }

    fn row(&mut self, id: ScopeId, table: &mut Table, row: usize) -> Result<(), InputError> {
        let format = self.format;
        let branch = self.branch(id)?;
        if let Some(selector) = format[id].selector {
            table.columns[format[selector].column][row] = branch as i64;
        }
        let nodes = &format[id].branches[branch].nodes;
        for (index, node) in nodes.iter().enumerate() {
            match *node {
                Node::Value(id) if format[id].spelling == Spelling::Length => {
                    let Node::Nested(inner) = nodes[index + 1] else { continue };
                    table.columns[format[id].column][row] =
                        self.length(id, inner, &nodes[index + 2..])?;
                }
                Node::Value(id) if !format[id].spelling.is_written() => {
                    if let Spelling::Held(collection) = format[id].spelling {
                        self.env.set(id, self.env.store(collection).len() as Int);
                        self.places[id.0] = self.scanner.at();
                    }
                }
                Node::Value(id) => {
                    let token = self.scanner.take(|| name_at(&self.env, id))?;
                    table.columns[format[id].column][row] = self.value(id, token)?;
                }
                Node::Literal(ref word) => {
                    let Scanned { text, at } = self.scanner.take(|| quoted(word))?;
                    if text != word.as_bytes() {
                        let cause =
                            format!("expected {}, but found {}", quoted(word), quoted(text));
                        return Err(self.scanner.error(at, cause));
                    }
                }
                Node::Nested(inner) => table.nested[format[inner].slot][row] = self.rows(inner)?,
                Node::LineEnd => {
                    self.scanner.end_line()?;
                    self.env.end_line();
                }
                Node::Part(ref cut) => self.cut(cut),
                Node::Join => self.scanner.join(),
                Node::Open(_) => {}
                Node::Close(step) => self.step(step, table, row)?,
            }
        }
        Ok(())
    }

    /// The alternative that the next token starts.
    fn branch(&mut self, id: ScopeId) -> Result<usize, InputError> {
        let scope = &self.format[id];
        let Some(selector) = scope.selector else { return Ok(0) };
        let keys =
            || one_of(scope.branches.iter().flat_map(|branch| branch.keys.clone()).collect());
        let Scanned { text, at } = self.scanner.peek(keys)?;
        let branch = scope.branches.iter().position(|branch| branch.starts(text));
        let cause = || format!("expected {}, but found {}", keys(), quoted(text));
        let branch = branch.ok_or_else(|| self.scanner.error(at, cause()))?;
        self.env.set(selector, branch as Int);
        self.places[selector.0] = at;
        Ok(branch)
    }

    /// The letters of the next token, each as a token of its own.
    fn string(&mut self, id: VariableId, length: usize) -> Result<Vec<Scanned<'a>>, InputError> {
        let name = &self.format[id].name;
        let token = self.scanner.take(|| name.clone())?;
        let letters: Vec<_> = letters_of(token).collect();
        if letters.len() == length {
            return Ok(letters);
        }
        let cause =
            format!("{name} has {}, but must have {length}", counted(letters.len(), "letter"));
        Err(self.scanner.error(token.at, cause))
    }

    #[inline]
    fn value(&mut self, id: VariableId, token: Scanned<'_>) -> Result<i64, InputError> {
        let spelling = &self.format[id].spelling;
        let index = match (spelling, token.text) {
            (Spelling::Word(words), text) => words.iter().position(|word| word.as_bytes() == text),
            (Spelling::Letter(letters), &[byte @ ..0x80]) => {
                letters.binary_search(&byte.into()).ok()
            }
            (Spelling::Letter(letters), text) => {
                letters.iter().position(|letter| letter.encode_utf8(&mut [0; 4]).as_bytes() == text)
            }
            (_, text) => {
                return match number::number(
                    text,
                    spelling.decimals(),
                    self.format[id].padding,
                    self.scanner.rigour,
                ) {
                    Ok(value) => self.accept(id, value, token),
                    Err(fault) => Err(self.refusal(id, token, &format!("which {fault}"))),
                };
            }
        };
        match index {
            Some(index) => self.accept(id, index as Int, token),
            None => {
                Err(self.refusal(id, token, &format!("but must be {}", one_of(spelling.options()))))
            }
        }
    }

    #[inline]
    fn accept(
        &mut self,
        id: VariableId,
        value: Int,
        token: Scanned<'_>,
    ) -> Result<i64, InputError> {
        if self.env.bounds(id).is_some_and(|bounds| bounds.contains(value)) {
            self.env.set(id, value);
            self.places[id.0] = token.at;
            return Ok(value as i64);
        }
        Err(self.out_of_bounds(id, value, token))
    }

    #[cold]
    fn out_of_bounds(&self, id: VariableId, value: Int, token: Scanned<'_>) -> InputError {
        let Variable { name, low, high, spelling, .. } = &self.format[id];
        let Some(bounds) = self.env.bounds(id) else {
            return self.refusal(id, token, "but its bounds are undefined");
        };
        let (side, bound, limit) = match value < bounds.low {
            true => ("least", low, bounds.low),
            false => ("most", high, bounds.high),
        };
        let rule = match decimal(limit, spelling.decimals()) {
            limit if limit == bound.text => format!("but must be at {side} {limit}"),
            limit => format!("but must be at {side} {limit} ({})", bound.text),
        };
        match spelling {
            Spelling::Length => {
                let cause = format!("the length of {} is {value}, {rule}", name.trim_matches('|'));
                self.scanner.error(token.at, cause)
            }
            _ => self.refusal(id, token, &rule),
        }
    }

    #[cold]
    fn refusal(&self, id: VariableId, token: Scanned<'_>, why: &str) -> InputError {
        let cause = format!("{} is {}, {why}", name_at(&self.env, id), quoted(token.text));
        self.scanner.error(token.at, cause)
    }

    /// The error points at the last value that the condition depends on.
    #[cold]
    fn broken(&self, id: ConditionId) -> InputError {
        let condition = &self.format[id];
        let mut variables = condition.test.variables();
        condition.test.visit(&mut |part| {
            if let &Expr::Total(total) = part {
                variables.extend(self.format[total].term.variables());
            }
        });
        let at = variables.iter().map(|id| self.places[id.0]).max().unwrap_or(0);
        let sides = match &condition.test {
            Expr::Binary(op, sides) if op.compares() => &sides[..],
            _ => &[],
        };
        let values = sides.iter().filter(|side| side.constant().is_none());
        let values =
            values.filter_map(|side| Some(decimal(self.env.evaluate(side)?, condition.decimals)));
        let found = match &values.collect::<Vec<_>>()[..] {
            [value] => format!(": it is {value}"),
            [first, second] => format!(": its sides are {first} and {second}"),
            _ => String::new(),
        };
        let stated = || format!("`{}` does not hold{found}", self.format.text_at(condition.place));
        self.scanner.error(at, condition.reason.clone().unwrap_or_else(stated))
    }
}

/// `n`, or `a[3]` for an element.
fn name_at(env: &Env<'_>, id: VariableId) -> String {
    let Variable { name, site, .. } = &env.format[id];
    match env.format[site.scope].kind {
        Kind::Lines | Kind::Edges(_) | Kind::Points(_) => name.clone(),
        Kind::Parents { first } => {
            format!("the parent of {}", env.row(site.scope) as Int + 1 + first)
        }
        Kind::Array | Kind::Letters => format!("{name}[{}]", env.row(site.scope) + 1),
    }
}

fn one_of(options: Vec<String>) -> String {
    match &options[..] {
        [first, .., last] if options.len() > 12 => {
            format!("one of {} … {}", quoted(first), quoted(last))
        }
        _ => format!("one of {}", options.iter().map(quoted).collect::<Vec<_>>().join(" ")),
    }
}

/// A letter is a byte of UTF-8 that starts a character, with those that continue it.
fn letters_of(token: Scanned<'_>) -> impl Iterator<Item = Scanned<'_>> {
    token.text.chunk_by(|_, next| next & 0xc0 == 0x80).scan(token.at, |at, text| {
        *at += text.len();
        Some(Scanned { text, at: *at - text.len() })
    })
}
