//! Judges a list of pours. Each segment is painted once, so the cost is linear.

use super::{Answer, MAX_POURS, Pour, Room, Tile};
use crate::basics::text::counted;
use crate::basics::verdict::Rejection;

// What has reached a cell, as bits.
const ALONG_ROW: u8 = 1;
const ALONG_COLUMN: u8 = 2;
const FURNITURE: u8 = 4;

pub fn within_limit(pours: usize) -> Result<(), Rejection> {
    if pours > MAX_POURS {
        let message = format!("{pours} pours, but the limit is {MAX_POURS}");
        return Err(Rejection::wrong("too-many-pours", message));
    }
    Ok(())
}

pub fn check(room: &Room, answer: &Answer) -> Result<(), Rejection> {
    within_limit(answer.pours.len())?;
    let mut floor = room.map(|tile| if tile == Tile::Furniture { FURNITURE } else { 0 });
    let width = room.columns();
    for (index, &Pour { at }) in answer.pours.iter().enumerate() {
        if room[at] == Tile::Furniture {
            let message = format!("pour {} is on furniture, at {at}", index + 1);
            return Err(Rejection::wrong("on-furniture", message).at([at]).blaming(index));
        }
        if floor[at] & ALONG_ROW == 0 {
            let (left, right) = floor.row_mut(at.row).split_at_mut(at.column);
            let start = memchr::memrchr(FURNITURE, left).map_or(0, |wall| wall + 1);
            let end = memchr::memchr(FURNITURE, right).unwrap_or(right.len());
            left[start..].iter_mut().for_each(|cell| *cell |= ALONG_ROW);
            right[..end].iter_mut().for_each(|cell| *cell |= ALONG_ROW);
        }
        if floor[at] & ALONG_COLUMN == 0 {
            let (above, below) = floor.cells_mut().split_at_mut(at.row * width + at.column);
            run_along_column(above.iter_mut().rev().skip(width - 1).step_by(width));
            run_along_column(below.iter_mut().step_by(width));
        }
    }
    let Some(first) = memchr::memchr(0, floor.cells()) else { return Ok(()) };
    let at = room.shape().position(first);
    let others = match floor.count(0) - 1 {
        0 => String::new(),
        others => format!(" (and {})", counted(others, "more bare cell")),
    };
    let message = format!("cell {at} is left bare: no pour reaches it{others}");
    Err(Rejection::wrong("bare-cell", message).at([at]))
}

fn run_along_column<'a>(cells: impl Iterator<Item = &'a mut u8>) {
    cells.take_while(|cell| **cell != FURNITURE).for_each(|cell| *cell |= ALONG_COLUMN);
}
