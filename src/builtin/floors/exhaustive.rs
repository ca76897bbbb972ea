//! The true fewest pours, by branch and bound over sets of free cells.
//!
//! It pours on bare cells only. That loses nothing: every graph has a smallest edge dominating
//! set that is a matching, and here the segments are the vertices and the cells the edges.

use super::{Answer, Pour, Room, Tile};
use crate::grid::{Position, Solver, TooLarge};

/// A set of free cells, which are numbered in reading order.
type Cells = u32;

const MAX_FREE: usize = Cells::BITS as usize;

pub fn solve(room: &Room) -> Result<Answer, TooLarge> {
    let count = room.count(Tile::Free);
    TooLarge::check(Solver::Exhaustive, count, MAX_FREE, "free cells")?;
    let free = room.shape().positions().filter(|&at| room[at] == Tile::Free);
    let mut places = [Position::new(0, 0); MAX_FREE];
    places.iter_mut().zip(free).for_each(|(place, at)| *place = at);
    let places = &places[..count];

    let all = Cells::MAX.checked_shr((MAX_FREE - count) as u32).unwrap_or(0);
    let mut search = Backtracking { reach: reaches(places), best: all };
    search.extend(0, all, all);
    Ok(Answer { pours: members(search.best).map(|cell| Pour { at: places[cell] }).collect() })
}

/// For each free cell, the cells that a pour on it paints, which are also those that paint it.
fn reaches(places: &[Position]) -> [Cells; MAX_FREE] {
    let mut row_start = [0; MAX_FREE];
    let mut column_start = [0; MAX_FREE];
    // Each segment's cells, under the number of its first one.
    let mut row_segment = [0; MAX_FREE];
    let mut column_segment = [0; MAX_FREE];
    let mut above = 0;
    for (cell, &at) in places.iter().enumerate() {
        let joins_left =
            cell > 0 && places[cell - 1] == Position::new(at.row, at.column.wrapping_sub(1));
        while (places[above].row + 1, places[above].column) < (at.row, at.column) {
            above += 1;
        }
        let joins_above = places[above] == Position::new(at.row.wrapping_sub(1), at.column);
        row_start[cell] = if joins_left { row_start[cell - 1] } else { cell };
        column_start[cell] = if joins_above { column_start[above] } else { cell };
        row_segment[row_start[cell]] |= 1 << cell;
        column_segment[column_start[cell]] |= 1 << cell;
    }
    let mut reach = [0; MAX_FREE];
    for cell in 0..places.len() {
        reach[cell] = row_segment[row_start[cell]] | column_segment[column_start[cell]];
    }
    reach
}

struct Backtracking {
    reach: [Cells; MAX_FREE],
    /// The smallest set of pours known to paint everything.
    best: Cells,
}

impl Backtracking {
    /// Tries every way to add pours from `allowed` to `pours` until nothing is `bare`.
    fn extend(&mut self, pours: Cells, bare: Cells, mut allowed: Cells) {
        let Some(first_bare) = members(bare).next() else {
            self.best = pours;
            return;
        };
        let at_least = pours.count_ones() + self.still_needed(bare, allowed);
        // One of these must be poured on. Once one has been tried, the rest can do without it.
        for cell in members(self.reach[first_bare] & allowed) {
            if at_least >= self.best.count_ones() {
                return;
            }
            let unpainted = !self.reach[cell];
            self.extend(pours | 1 << cell, bare & unpainted, allowed & unpainted);
            allowed &= !(1 << cell);
        }
    }

    /// A lower bound: bare cells no two of which share a segment. A pour paints two at most.
    fn still_needed(&self, mut bare: Cells, allowed: Cells) -> u32 {
        let mut apart = 0_u32;
        while let Some(cell) = members(bare).next() {
            if self.reach[cell] & allowed == 0 {
                return Cells::BITS;
            }
            bare &= !self.reach[cell];
            apart += 1;
        }
        apart.div_ceil(2)
    }
}

fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(first)
    })
}
