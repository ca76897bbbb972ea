//! Solvers with one plausible mistake each.

use super::segments::{Segment, furniture, row_segments};
use super::{Answer, MAX_FURNITURE, MAX_POURS, Pour, Room, Tile};
use crate::basics::verdict::Verdict::{FormatError, RuntimeError, WrongAnswer};
use crate::grid::{Axis, Mutant, Position};

#[rustfmt::skip]
pub const MUTANTS: &[Mutant<Tile>] = &[
    Mutant { name: "count-line", verdict: FormatError, run: count_line, mistake: "prints the number of pours first" },
    Mutant { name: "no-free-cell", verdict: RuntimeError, run: no_free_cell, mistake: "assumes that there is a first pour" },
    Mutant { name: "square-room", verdict: WrongAnswer, run: square_room, mistake: "bounds both loops by the shorter side" },
    Mutant { name: "through-furniture", verdict: WrongAnswer, run: through_furniture, mistake: "lets paint run down through furniture" },
    Mutant { name: "touching-pieces", verdict: WrongAnswer, run: touching_pieces, mistake: "pours right of each piece without looking" },
    Mutant { name: "last-cell", verdict: WrongAnswer, run: last_cell, mistake: "misses a segment that starts in the last column" },
    Mutant { name: "enclosed-cell", verdict: WrongAnswer, run: enclosed_cell, mistake: "leaves one-cell row segments to their columns, walled in or not" },
    Mutant { name: "word-carry", verdict: WrongAnswer, run: word_carry, mistake: "loses the carry when it shifts a bitset of 64-bit words" },
    Mutant { name: "byte-coordinates", verdict: WrongAnswer, run: byte_coordinates, mistake: "keeps row numbers in a byte" },
    Mutant { name: "both-directions", verdict: WrongAnswer, run: both_directions, mistake: "pours on every row segment and every column segment" },
    Mutant { name: "furniture-array", verdict: RuntimeError, run: furniture_array, mistake: "fills an array of 500 pieces from index 1" },
    Mutant { name: "segment-array", verdict: RuntimeError, run: segment_array, mistake: "numbers the column segments from 1 in an array of 1000" },
    Mutant { name: "stops-at-999", verdict: WrongAnswer, run: stops_at_999, mistake: "prints pours only while their number is under 1000" },
    Mutant { name: "spare-pour", verdict: WrongAnswer, run: spare_pour, mistake: "takes the better direction, but prints its first pour twice" },
    Mutant { name: "moved-pour", verdict: WrongAnswer, run: moved_pour, mistake: "moves a greedy pour to the start of its longer segment, if that lies between two pieces" },
];

/// The right answer that most of the mutants spoil: the first cell of every segment.
fn starts(room: &Room, axis: Axis) -> Vec<Position> {
    let segments = match axis {
        Axis::Row => row_segments(room),
        Axis::Column => row_segments(&room.transposed()),
    };
    segments.iter().map(|segment| axis.cell(segment.line, segment.span.start)).collect()
}

fn output(pours: impl IntoIterator<Item = Position>) -> String {
    Answer { pours: pours.into_iter().map(|at| Pour { at }).collect() }.to_string()
}

fn count_line(room: &Room) -> String {
    let pours = starts(room, Axis::Row);
    format!("{}\n{}", pours.len(), output(pours))
}

fn no_free_cell(room: &Room) -> String {
    let pours = starts(room, Axis::Row);
    output([pours[0]]) + &output(pours.into_iter().skip(1))
}

fn square_room(room: &Room) -> String {
    let side = room.rows().min(room.columns());
    output(starts(room, Axis::Row).into_iter().filter(|at| at.row < side && at.column < side))
}

fn through_furniture(room: &Room) -> String {
    let mut poured = vec![false; room.columns()];
    output(row_segments(room).into_iter().filter_map(|Segment { line, mut span }| {
        let column = span.find(|&column| !poured[column])?;
        poured[column] = true;
        Some(Position::new(line, column))
    }))
}

fn touching_pieces(room: &Room) -> String {
    output(room.shape().positions().filter(|at| match at.column {
        0 => room[*at] == Tile::Free,
        column => room[Position::new(at.row, column - 1)] == Tile::Furniture,
    }))
}

fn last_cell(room: &Room) -> String {
    let pours = starts(room, Axis::Row).into_iter();
    output(pours.filter(|at| at.column == 0 || at.column + 1 < room.columns()))
}

fn enclosed_cell(room: &Room) -> String {
    let is_furniture = |row: usize, column: usize| {
        let at = Position::new(row, column);
        room.shape().contains(at) && room[at] == Tile::Furniture
    };
    output(starts(room, Axis::Row).into_iter().filter(|&Position { row, column }| {
        let beside = is_furniture(row, column.wrapping_sub(1)) && is_furniture(row, column + 1);
        !(beside && is_furniture(row.wrapping_sub(1), column) && is_furniture(row + 1, column))
    }))
}

fn word_carry(room: &Room) -> String {
    output(starts(room, Axis::Row).into_iter().filter(|at| at.column == 0 || at.column % 64 != 0))
}

fn byte_coordinates(room: &Room) -> String {
    let narrowed = |at: Position| Position::new(usize::from(at.row as u8), at.column);
    output(starts(room, Axis::Row).into_iter().map(narrowed))
}

fn both_directions(room: &Room) -> String {
    output(Axis::BOTH.into_iter().flat_map(|axis| starts(room, axis)))
}

fn furniture_array(room: &Room) -> String {
    let mut pieces = [Position::new(0, 0); MAX_FURNITURE];
    let mut count = 0;
    for at in room.shape().positions().filter(|&at| room[at] == Tile::Furniture) {
        count += 1;
        pieces[count] = at;
    }
    let after = pieces[1..=count].iter().map(|at| Position::new(at.row, at.column + 1));
    let pours = (0..room.rows()).map(|row| Position::new(row, 0)).chain(after);
    output(pours.filter(|&at| room.shape().contains(at) && room[at] == Tile::Free))
}

fn segment_array(room: &Room) -> String {
    let mut first_cell = [None; MAX_POURS];
    for (number, at) in (1..).zip(starts(room, Axis::Column)) {
        first_cell[number] = Some(at);
    }
    output(first_cell.into_iter().flatten())
}

fn stops_at_999(room: &Room) -> String {
    output(starts(room, Axis::Row).into_iter().take(MAX_POURS - 1))
}

fn spare_pour(room: &Room) -> String {
    let [by_rows, by_columns] = Axis::BOTH.map(|axis| starts(room, axis));
    let pours = std::cmp::min_by_key(by_rows, by_columns, Vec::len);
    output(pours.first().into_iter().chain(&pours).copied())
}

/// Greedy from the left and from the right, whichever is shorter. The moved pours waste so little
/// that no family comes to 1001, and only climbing gets there.
fn moved_pour(room: &Room) -> String {
    let mut mirrored = room.clone();
    (0..room.rows()).for_each(|row| mirrored.row_mut(row).reverse());
    let mut from_right = greedy_with_moves(&mirrored);
    from_right.iter_mut().for_each(|at| at.column = room.columns() - 1 - at.column);
    output(std::cmp::min_by_key(greedy_with_moves(room), from_right, Vec::len))
}

fn greedy_with_moves(room: &Room) -> Vec<Position> {
    let mut pieces = furniture(room);
    let mut stops = pieces.clone().into_iter().peekable();
    pieces.sort_unstable_by_key(|at| at.transposed());
    let column_span = |at: Position| {
        let (before, after) =
            pieces.split_at(pieces.partition_point(|piece| piece.transposed() < at.transposed()));
        let in_column = |piece: &&Position| piece.column == at.column;
        let top = before.last().filter(in_column).map_or(0, |piece| piece.row + 1);
        top..after.first().filter(in_column).map_or(room.rows(), |piece| piece.row)
    };
    // For each column, whether paint runs down it from an earlier row.
    let mut running = vec![0_u8; room.columns()];
    let mut pours = Vec::new();
    for Segment { line: row, span } in row_segments(room) {
        while let Some(stop) = stops.next_if(|stop| stop.row < row) {
            running[stop.column] = 0;
        }
        while let Some(offset) = memchr::memchr(0, &running[span.clone()]) {
            let bare = Position::new(row, span.start + offset);
            let upright = column_span(bare);
            let at = match span.len() >= upright.len() {
                true if span.start > 0 && span.end < room.columns() => {
                    Position::new(row, span.start)
                }
                false if upright.start > 0 && upright.end < room.rows() => {
                    Position::new(upright.start, bare.column)
                }
                _ => bare,
            };
            running[at.column] = 1;
            pours.push(at);
            if at.row == row {
                break;
            }
        }
    }
    pours
}
