//! The text of rooms and answers.

use std::fmt;
use std::io::BufRead;

use super::check::within_limit;
use super::{Answer, MAX_FURNITURE, MAX_SIDE, Pour, Room, Tile};
use crate::basics::text::{
    Dimension, InputError, Strict, Tokens, counted, push_number, quoted, read_lines,
};
use crate::basics::verdict::Rejection;
use crate::grid::{Position, Shape};

const ROWS: Dimension = Dimension { name: "the number of rows", max: MAX_SIDE };
const COLUMNS: Dimension = Dimension { name: "the number of columns", max: MAX_SIDE };

pub fn read(source: &mut dyn BufRead) -> Result<Room, InputError> {
    read_lines(source, |lines| {
        let [rows, columns] = lines.header([ROWS, COLUMNS])?;
        let mut room = Room::filled(Shape { rows, columns }, Tile::Free);
        let mut furniture = FurnitureCount(0);
        for index in 0..rows {
            let row = room.row_mut(index);
            if let Some(line) =
                lines.row(index, rows, columns, |bytes| furniture.read_clean_row(bytes, row))?
            {
                line.read_characters(row, |c| match c {
                    '.' => Ok(Tile::Free),
                    'x' | 'X' => furniture.add_one().map(|()| Tile::Furniture),
                    _ => Err(format!("expected `.` or `x`, found {}", quoted(c.to_string()))),
                })?;
            }
        }
        lines.end(rows)?;
        Ok(room)
    })
}

pub fn validate(text: &[u8]) -> Result<Room, InputError> {
    let mut text = Strict::new(text);
    let rows = text.dimension(ROWS)?;
    text.space()?;
    let columns = text.dimension(COLUMNS)?;
    text.line_end()?;
    let mut room = Room::filled(Shape { rows, columns }, Tile::Free);
    let mut furniture = FurnitureCount(0);
    for index in 0..rows {
        let row = room.row_mut(index);
        if !text.take_if(columns, |bytes| furniture.read_clean_row(bytes, row)) {
            for tile in row {
                *tile = text.byte("`.` or `x`", |byte| match byte {
                    b'.' => Some(Tile::Free),
                    b'x' => Some(Tile::Furniture),
                    _ => None,
                })?;
                if *tile == Tile::Furniture {
                    furniture.add_one().map_err(|cause| text.error_behind(cause))?;
                }
            }
        }
        text.line_end()?;
    }
    text.end()?;
    Ok(room)
}

/// The furniture read so far, which is never over the limit.
struct FurnitureCount(usize);

impl FurnitureCount {
    fn add_one(&mut self) -> Result<(), String> {
        if self.0 == MAX_FURNITURE {
            let number = MAX_FURNITURE + 1;
            return Err(format!("this is `x` number {number}, but the limit is {MAX_FURNITURE}"));
        }
        self.0 += 1;
        Ok(())
    }

    /// Reads a faultless row without branching. On `false`, the caller reads it again, slowly.
    fn read_clean_row(&mut self, bytes: &[u8], row: &mut [Tile]) -> bool {
        if bytes.len() != row.len() {
            return false;
        }
        let mut clean = true;
        let mut found = 0_u16;
        for (tile, &byte) in row.iter_mut().zip(bytes) {
            clean &= (byte == b'.') | (byte == b'x');
            found += u16::from(byte == b'x');
            *tile = if byte == b'x' { Tile::Furniture } else { Tile::Free };
        }
        clean &= self.0 + usize::from(found) <= MAX_FURNITURE;
        self.0 += if clean { usize::from(found) } else { 0 };
        clean
    }
}

pub fn print_header(shape: Shape, text: &mut Vec<u8>) {
    push_number(text, shape.rows);
    text.push(b' ');
    push_number(text, shape.columns);
    text.push(b'\n');
}

pub fn print_row(row: &[Tile], text: &mut Vec<u8>) {
    text.extend(row.iter().map(|tile| match tile {
        Tile::Free => b'.',
        Tile::Furniture => b'x',
    }));
    text.push(b'\n');
}

pub fn read_answer(shape: Shape, output: &[u8]) -> Result<Answer, Rejection> {
    let numbers = Tokens::new(output).count_left()?;
    if numbers % 2 == 1 {
        return Err(Rejection::malformed(format!(
            "the output has {}, but a pour takes two and there is no count line",
            counted(numbers, "number")
        )));
    }
    within_limit(numbers / 2)?;
    read_pours(shape, output).map(|pours| Answer { pours })
}

/// The pours in an output, however many they are.
pub fn read_pours(shape: Shape, output: &[u8]) -> Result<Vec<Pour>, Rejection> {
    let mut tokens = Tokens::new(output);
    std::iter::from_fn(|| {
        let row = tokens.next()?;
        let pour = || {
            let row = row?.index("the row", shape.rows)?;
            let column = tokens.expect("a column")?.index("the column", shape.columns)?;
            Ok(Pour { at: Position::new(row, column) })
        };
        Some(pour())
    })
    .collect()
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pours
            .iter()
            .try_for_each(|Pour { at }| writeln!(f, "{} {}", at.row + 1, at.column + 1))
    }
}
