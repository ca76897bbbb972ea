//! Regions of a grid. Cells that share a side are neighbours.

use std::collections::VecDeque;

use super::Cells;
use crate::basics::position::Position;

fn neighbours(at: Position, cells: &Cells) -> impl Iterator<Item = Position> + use<> {
    let Position { row, column } = at;
    let Cells { height, width, .. } = *cells;
    let all = [
        (row.wrapping_sub(1), column),
        (row, column.wrapping_sub(1)),
        (row, column + 1),
        (row + 1, column),
    ];
    let inside = all.into_iter().filter(move |&(row, column)| row < height && column < width);
    inside.map(|(row, column)| Position::new(row, column))
}

/// The first cell of `region` that cannot be reached from the very first, or the grid's corner
/// if the region is empty.
pub fn first_stray(cells: &Cells, region: &[i64]) -> Option<Position> {
    let is_member = |at: Position| region.contains(&cells[at]);
    let Some(start) = cells.positions().find(|&at| is_member(at)) else {
        return Some(Position::new(0, 0));
    };
    let mut is_reached = vec![false; cells.values.len()];
    is_reached[cells.offset(start)] = true;
    let mut waiting = vec![start];
    while let Some(at) = waiting.pop() {
        for next in neighbours(at, cells) {
            if is_member(next) && !std::mem::replace(&mut is_reached[cells.offset(next)], true) {
                waiting.push(next);
            }
        }
    }
    cells.positions().find(|&at| is_member(at) && !is_reached[cells.offset(at)])
}

/// Joins the parts of `region`, along the ways that open the fewest cells.
pub fn connect(cells: &mut Cells, region: &[i64], counted: &[i64], spares_border: bool) {
    let floor = region.iter().copied().find(|value| !counted.contains(value)).unwrap_or(region[0]);
    let can_open = |at: Position, cells: &Cells| !(spares_border && cells.is_on_border(at));
    let first_member = cells.positions().find(|&at| region.contains(&cells[at]));
    let Some(start) = first_member.or_else(|| cells.positions().find(|&at| can_open(at, cells)))
    else {
        return;
    };
    if first_member.is_none() {
        cells[start] = floor;
    }
    let mut came_from = vec![None; cells.values.len()];
    came_from[cells.offset(start)] = Some(start);
    let mut waiting = VecDeque::from([start]);
    while let Some(at) = waiting.pop_front() {
        for next in neighbours(at, cells) {
            let is_member = region.contains(&cells[next]);
            if came_from[cells.offset(next)].is_some() || !(is_member || can_open(next, cells)) {
                continue;
            }
            came_from[cells.offset(next)] = Some(at);
            if !is_member {
                waiting.push_back(next);
                continue;
            }
            waiting.push_front(next);
            let mut back = at;
            while !region.contains(&cells[back]) {
                cells[back] = floor;
                back = came_from[cells.offset(back)].unwrap_or(start);
            }
        }
    }
}
