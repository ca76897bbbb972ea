//! How a failing room is made simpler.

use super::{MAX_SIDE, Room, Tile};
use crate::basics::shrinking::Stage::{Opening, Reducing};
use crate::grid::shrink::{GridPass, GridShrinker, edits};
use crate::grid::{Position, Shape};

#[rustfmt::skip]
pub const PASSES: &[GridPass<Tile>] = &[
    GridPass::new("packing the furniture", Opening, pack),
    GridPass::new("removing repeated lines", Reducing, edits::remove_repeats),
    GridPass::new("removing rows and columns", Reducing, edits::remove_lines),
    GridPass::new("merging rows and columns", Reducing, edits::merge_lines),
    GridPass::new("removing furniture", Reducing, edits::clear_cells),
    GridPass::new("removing rows with columns", Reducing, edits::remove_crossings),
    GridPass::new("rearranging", Reducing, edits::rearrange),
];

/// Lays the same number of pieces out in close rows, the smallest rooms first. A fault that needs
/// a count of pieces or of segments survives that, where it survives no removal.
fn pack(trial: &mut GridShrinker<'_, Tile>) {
    /// Fewer pieces are soon dealt with one at a time.
    const MANY_PIECES: usize = 16;
    let best = trial.best();
    let pieces = best.count(Tile::Furniture);
    if pieces < MANY_PIECES {
        return;
    }
    let mut rooms = Vec::new();
    for per_row in
        std::iter::successors(Some(1), |&count| Some(count * 2)).take_while(|&count| count < pieces)
    {
        let needed = pieces.div_ceil(per_row);
        // An empty line is a segment too, so the count may need one, or all that there are now.
        for rows in [needed, needed + 1, needed + 2, best.shape().size().max(needed)] {
            let layouts = [(2, false), (2, true), (3, true)].map(|(pitch, is_staggered)| Packing {
                pieces,
                per_row,
                pitch,
                is_staggered,
            });
            rooms.extend(
                layouts
                    .iter()
                    .filter_map(|packing| packing.room(rows))
                    .flat_map(|room| [room.transposed(), room]),
            );
        }
    }
    rooms.sort_by_key(|room| room.cells().len());
    trial.first(rooms);
}

struct Packing {
    pieces: usize,
    per_row: usize,
    /// The distance from one piece of a row to the next.
    pitch: usize,
    /// Whether each row starts one cell further than the last, so that the columns are cut too.
    is_staggered: bool,
}

impl Packing {
    /// Every piece has a free cell on either side in its row.
    fn room(&self, rows: usize) -> Option<Room> {
        let Self { pieces, per_row, pitch, is_staggered } = *self;
        let shifts = if is_staggered { pitch } else { 1 };
        let shape = Shape { rows, columns: (per_row - 1) * pitch + shifts + 2 };
        let mut room = (shape.size() <= MAX_SIDE).then(|| Room::filled(shape, Tile::Free))?;
        // Spare rows are shared between the top and the bottom.
        let top = (rows - pieces.div_ceil(per_row)) / 2;
        for (row, place) in (0..pieces).map(|piece| (top + piece / per_row, piece % per_row)) {
            room.set(Position::new(row, 1 + row % shifts + place * pitch), Tile::Furniture);
        }
        Some(room)
    }
}
