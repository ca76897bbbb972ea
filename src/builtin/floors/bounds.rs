//! The extremes of a room.

use super::segments::row_segments;
use super::{MAX_FURNITURE, MAX_POURS, MAX_SIDE, Room, Tile};
use crate::grid::{Bound, Shape, Variable};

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
    Bound { name: "1000 row segments", is_reached: has_most_row_segments },
    Bound {
        name: "1000 column segments",
        is_reached: |room| has_most_row_segments(&room.transposed()),
    },
    Bound {
        name: "1000 segments both ways",
        is_reached: |room| has_most_row_segments(room) && has_most_row_segments(&room.transposed()),
    },
];

const LONGEST_ROW: Shape = Shape { rows: 1, columns: MAX_SIDE };

fn has_most_row_segments(room: &Room) -> bool {
    row_segments(room).len() == MAX_POURS
}

pub fn variables(room: &Room) -> Vec<Variable> {
    vec![
        Variable { name: "m", value: room.rows(), range: 1..=MAX_SIDE },
        Variable { name: "n", value: room.columns(), range: 1..=MAX_SIDE },
        Variable {
            name: "obstacles",
            value: room.count(Tile::Furniture),
            range: 0..=MAX_FURNITURE,
        },
    ]
}
