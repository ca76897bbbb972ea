//! The extremes of a room.

use super::{MAX_FURNITURE, MAX_POURS, MAX_SIDE, Room, Tile};
use crate::basics::grid::Shape;
use crate::problem::Bound;

pub const BOUNDS: &[Bound<Tile>] = &[
    Bound { name: "a 1×1 room", is_reached: |room| room.shape() == Shape::square(1) },
    Bound { name: "a 500×500 room", is_reached: |room| room.shape() == Shape::square(MAX_SIDE) },
    Bound { name: "one row of 500", is_reached: |room| room.shape() == LONGEST_ROW },
    Bound {
        name: "one column of 500",
        is_reached: |room| room.shape() == LONGEST_ROW.transposed(),
    },
    Bound { name: "no furniture", is_reached: |room| room.count(Tile::Furniture) == 0 },
    Bound { name: "no free cell", is_reached: |room| room.count(Tile::Free) == 0 },
    Bound {
        name: "500 obstacles",
        is_reached: |room| room.count(Tile::Furniture) == MAX_FURNITURE,
    },
    Bound { name: "1000 row segments", is_reached: |room| row_segments(room) == MAX_POURS },
    Bound { name: "1000 column segments", is_reached: |room| column_segments(room) == MAX_POURS },
    Bound {
        name: "1000 segments both ways",
        is_reached: |room| row_segments(room).min(column_segments(room)) == MAX_POURS,
    },
];

const LONGEST_ROW: Shape = Shape { rows: 1, columns: MAX_SIDE };

pub fn row_segments(room: &Room) -> usize {
    let runs = room.each_row().flat_map(|row| row.split(|&tile| tile == Tile::Furniture));
    runs.filter(|run| !run.is_empty()).count()
}

pub fn column_segments(room: &Room) -> usize {
    row_segments(&room.transposed())
}
