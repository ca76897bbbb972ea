//! Small changes to a room, for climbing toward the most pours.

use super::segments::furniture;
use super::{MAX_FURNITURE, Room, Tile};
use crate::basics::choices::Choices;
use crate::basics::grid::{Position, Shape};

/// Moves or adds a few pieces, often beside another or in line with it: one piece alone in
/// open floor rarely changes an answer.
pub fn mutate(room: &Room, c: &mut Choices<'_>) -> Room {
    let shape = room.shape();
    let mut room = room.clone();
    let mut pieces = furniture(&room);
    let style = c.below(4);
    for _ in 0..c.any_scale(8) {
        let anywhere = Position::new(c.below(shape.rows), c.below(shape.columns));
        let other = if pieces.is_empty() { anywhere } else { c.pick(&pieces) };
        let to = match style {
            0 => anywhere,
            1 if c.coin() => Position::new(other.row, anywhere.column),
            1 => Position::new(anywhere.row, other.column),
            _ => near(other, shape, c),
        };
        if room[to] == Tile::Furniture {
            continue;
        }
        if pieces.len() == MAX_FURNITURE || (!pieces.is_empty() && c.one_in(4)) {
            let nudged = pieces.iter().position(|&piece| piece == other).filter(|_| style == 3);
            let taken = nudged.unwrap_or_else(|| c.below(pieces.len()));
            room.set(pieces.swap_remove(taken), Tile::Free);
        }
        room.set(to, Tile::Furniture);
        pieces.push(to);
    }
    room
}

fn near(at: Position, shape: Shape, c: &mut Choices<'_>) -> Position {
    let reach = c.between(1, 2);
    let mut within = |middle: usize, length: usize| {
        c.between(middle.saturating_sub(reach), (middle + reach).min(length - 1))
    };
    Position::new(within(at.row, shape.rows), within(at.column, shape.columns))
}
