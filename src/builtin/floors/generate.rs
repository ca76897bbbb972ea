//! The families of rooms. Each works at every size, and spends the furniture where it hurts.

use super::sketch::Sketch;
use super::{MAX_FURNITURE, Room, Tile};
use crate::basics::choices::Choices;
use crate::grid::Shape;
use crate::grid::family::Family;

#[rustfmt::skip]
pub const FAMILIES: &[Family<Tile>] = &[
    Family { name: "uniform", build: uniform, catches: "plain mistakes: any shape, any amount of furniture, anywhere" },
    Family { name: "cluster", build: cluster, catches: "local patterns: furniture packed in one patch, at every density" },
    Family { name: "empty", build: empty, catches: "code that needs an obstacle; slow scans of long segments" },
    Family { name: "solid", build: solid, catches: "the empty answer: all furniture, or all but a few cells" },
    Family { name: "thin", build: thin, catches: "rows mixed up with columns: long rooms 1 to 3 wide" },
    Family { name: "border", build: border, catches: "steps outside the room: furniture along walls and in corners" },
    Family { name: "runs", build: runs, catches: "empty segments between pieces that touch" },
    Family { name: "walls", build: walls, catches: "whole lines of furniture, and rooms in several parts" },
    Family { name: "enclosed", build: enclosed, catches: "cells and pockets that only a pour of their own reaches" },
    Family { name: "comb", build: comb, catches: "many dead ends beside one corridor" },
    Family { name: "spiral", build: spiral, catches: "searches that follow the floor: nested rings with doors" },
    Family { name: "diagonal", build: diagonal, catches: "pours per corner or per side of each piece" },
    Family { name: "checker", build: checker, catches: "the most one-cell segments: checkerboards and lattices" },
    Family { name: "word-edges", build: word_edges, catches: "bitsets and packed indices: furniture at 32, 64, 128, 256 and the end" },
    Family { name: "crowded", build: crowded, catches: "arrays sized for the furniture: exactly 500 pieces, where they fit" },
    Family { name: "row-segments", build: |c, size| segments(c, size, false), catches: "one pour too many: exactly 1000 row segments at full size" },
    Family { name: "column-segments", build: |c, size| segments(c, size, true), catches: "one pour too many: exactly 1000 column segments at full size" },
    Family { name: "both-segments", build: both_segments, catches: "choosing the better direction: exactly 1000 segments both ways" },
    Family { name: "tight", build: tight, catches: "one pour too few: 1000 segments both ways, and no pour per segment can go" },
    Family { name: "greedy-trap", build: greedy_trap, catches: "greedy answers with any waste: nearly 1000 pours on bare cells" },
    Family { name: "needles", build: needles, catches: "sampling and random tries: walled-in cells, from one to the most, in an empty square" },
    Family { name: "honeycomb", build: honeycomb, catches: "long sampling: the most cells that each need a pour of their own, in the largest room" },
];

/// A shape whose longer side is `size`: often square, otherwise of a telling width.
fn any_shape(c: &mut Choices<'_>, size: usize) -> Shape {
    Shape { rows: if c.coin() { size } else { c.edgy(size) }, columns: size }
}

fn any_room(c: &mut Choices<'_>, size: usize) -> Sketch {
    Sketch::new(any_shape(c, size), c)
}

/// A window of `shape` in which `pieces` pieces stand anywhere from packed to far apart.
fn patch(c: &mut Choices<'_>, shape: Shape, pieces: usize) -> Shape {
    let cells = pieces.max(1) * (3 + c.any_scale(64)) / 4;
    let rows = if c.coin() { cells.isqrt().clamp(1, shape.rows) } else { c.any_scale(shape.rows) };
    Shape { rows, columns: cells.div_ceil(rows).min(shape.columns) }
}

/// As many pieces as are to this size what 500 are to the largest.
fn full_quota(size: usize) -> usize {
    if size < 64 { size } else { MAX_FURNITURE }
}

fn uniform(c: &mut Choices<'_>, size: usize) -> Room {
    let shape = Shape { rows: c.between(1, size), columns: size };
    let pieces = c.between(0, shape.cells().min(MAX_FURNITURE));
    let mut room = Sketch::new(shape, c).with_quota(pieces);
    room.scatter(shape, c, Sketch::put);
    room.finish()
}

fn cluster(c: &mut Choices<'_>, size: usize) -> Room {
    let room = any_room(c, size);
    let pieces = c.edgy((room.shape.cells() / 2).clamp(1, MAX_FURNITURE));
    let mut room = room.with_quota(pieces);
    room.scatter(patch(c, room.shape, pieces), c, Sketch::put);
    room.finish()
}

fn empty(c: &mut Choices<'_>, size: usize) -> Room {
    any_room(c, size).finish()
}

fn solid(c: &mut Choices<'_>, size: usize) -> Room {
    let shape = Shape { rows: c.edgy(size.min(MAX_FURNITURE / size)), columns: size };
    let mut room = Sketch::new(shape, c);
    room.put_block(0..shape.rows, 0..size);
    room.finish_roughly(c)
}

fn thin(c: &mut Choices<'_>, size: usize) -> Room {
    let shape = Shape { rows: c.pick(&[1, 1, 2, 3]).min(size), columns: size };
    let mut room = Sketch::new(shape, c);
    if c.coin() {
        let pitch = c.between(2, 4);
        (c.below(pitch)..size)
            .step_by(pitch)
            .for_each(|column| room.put(column % shape.rows, column));
    } else {
        room = room.with_quota(c.any_scale(shape.cells()));
        room.scatter(shape, c, Sketch::put);
    }
    room.finish_roughly(c)
}

fn border(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = any_room(c, size);
    // One step inside, the furniture leaves one-cell segments along the walls.
    let inset = c.pick(&[0, 0, 1]);
    let bottom = (room.shape.rows - 1).saturating_sub(inset);
    let right = (size - 1).saturating_sub(inset);
    let pitch = c.any_scale(size);
    let sides = c.between(1, 4);
    room.put(bottom, right);
    for along in (inset..size).step_by(pitch) {
        let cells = [(inset, along), (along, right), (bottom, along), (along, inset)];
        cells[..sides].iter().for_each(|&(row, column)| room.put(row, column));
    }
    room.finish_roughly(c)
}

fn runs(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = any_room(c, size);
    let longest = c.any_scale(size);
    let both_ways = c.coin();
    for _ in 0..c.edgy(size) {
        let row = c.below(room.shape.rows);
        let column = c.below(size);
        let length = c.between(2, longest + 1);
        if both_ways && c.coin() {
            room.put_block(row..row + length, column..column + 1);
        } else {
            room.put_block(row..row + 1, column..column + length);
        }
    }
    room.finish_roughly(c)
}

fn walls(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = any_room(c, size);
    let rows = room.shape.rows;
    for _ in 0..c.any_scale(size.div_ceil(2)) {
        let row = c.edgy_index(rows);
        let column = c.edgy_index(size);
        if c.one_in(3) {
            room.put_block(row..row + 1, 0..size);
        } else {
            room.put_block(0..rows, column..column + 1);
        }
        if c.one_in(3) {
            room.clear(row, column);
        }
    }
    room.finish_roughly(c)
}

fn enclosed(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = any_room(c, size);
    let largest = c.pick(&[1, 1, 2, 3]);
    for _ in 0..c.edgy(size.div_ceil(4)) {
        let top = c.edgy_index(room.shape.rows);
        let left = c.below(size);
        let bottom = top + c.between(1, largest);
        let right = left + c.between(1, largest);
        for row in top..bottom {
            room.put(row, left.wrapping_sub(1));
            room.put(row, right);
        }
        for column in left..right {
            room.put(top.wrapping_sub(1), column);
            room.put(bottom, column);
        }
    }
    room.finish_roughly(c)
}

fn comb(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = any_room(c, size);
    let rows = room.shape.rows;
    let pitch = c.between(2, 3);
    let winding = c.one_in(3);
    let length = c.edgy((pitch * MAX_FURNITURE / size).min(rows - 1).max(1));
    let top = c.below(2);
    for (tooth, column) in (1..size).step_by(pitch).enumerate() {
        let top = if winding && tooth % 2 == 1 { rows - length } else { top };
        room.put_block(top..top + length, column..column + 1);
    }
    room.finish_roughly(c)
}

fn spiral(c: &mut Choices<'_>, size: usize) -> Room {
    // The rings of a square of this side take all the furniture.
    const WIDEST: usize = 33;
    let mut room = any_room(c, size);
    let height = c.between(3, WIDEST).min(room.shape.rows);
    let width = c.between(3, WIDEST).min(size);
    let top = c.between(0, room.shape.rows - height);
    let left = c.between(0, size - width);
    for inset in (c.below(2)..height.min(width).div_ceil(2)).step_by(2) {
        let rows = top + inset..top + height - inset;
        let columns = left + inset..left + width - inset;
        for row in [rows.start, rows.end - 1] {
            room.put_block(row..row + 1, columns.clone());
        }
        for column in [columns.start, columns.end - 1] {
            room.put_block(rows.clone(), column..column + 1);
        }
        if !c.one_in(4) {
            room.clear(rows.start + 1, columns.start);
        }
    }
    room.finish_roughly(c)
}

fn diagonal(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = any_room(c, size);
    let rows = room.shape.rows;
    let slope = c.pick(&[1, 1, 1, 2, 3]);
    let crossed = c.one_in(3);
    let start = c.below(3);
    for column in 0..size {
        let row = (start + slope * column) % rows;
        room.put(row, column);
        if crossed {
            room.put(rows - 1 - row, column);
        }
    }
    room.finish_roughly(c)
}

fn checker(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = any_room(c, size);
    let width = c.edgy(size).max(size.min(3));
    let top = c.below(3).min(room.shape.rows - 1);
    let left = c.between(0, size - width);
    let (pitch, shift, row_pitch) =
        c.pick(&[(2, 1, 1), (2, 1, 1), (2, 0, 2), (3, 1, 1), (5, 2, 1)]);
    let phase = c.below(pitch);
    for row in (top..room.shape.rows).step_by(row_pitch) {
        let first = left + (phase + row * shift) % pitch;
        if room.quota() > 0 {
            (first..left + width).step_by(pitch).for_each(|column| room.put(row, column));
        }
    }
    room.finish_roughly(c)
}

fn word_edges(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = any_room(c, size);
    let near_edge = |c: &mut Choices<'_>, length: usize| {
        let word = c.pick(&[8, 32, 64, 64, 256]);
        (word * c.between(1, length.div_ceil(word))).min(length).saturating_sub(c.below(3))
    };
    let both_ways = c.coin();
    for _ in 0..c.edgy(full_quota(size)) {
        let rows = room.shape.rows;
        let row = if both_ways { near_edge(c, rows) } else { c.below(rows) };
        room.put(row, near_edge(c, size));
    }
    room.finish()
}

fn crowded(c: &mut Choices<'_>, size: usize) -> Room {
    let rows = any_shape(c, size).rows.max(MAX_FURNITURE.div_ceil(size)).min(size);
    let shape = Shape { rows, columns: size };
    let pieces = if shape.cells() < MAX_FURNITURE { shape.cells() * 2 / 3 } else { MAX_FURNITURE };
    let mut room = Sketch::new(shape, c).with_quota(pieces);
    let window = if c.coin() { shape } else { patch(c, shape, pieces) };
    room.scatter(window, c, Sketch::put);
    room.finish()
}

/// Every piece cuts a row in two, which gives `size` segments and one more for each piece.
fn segments(c: &mut Choices<'_>, size: usize, transposed: bool) -> Room {
    let shape = Shape { rows: size, columns: any_shape(c, size).rows.max(3).min(size) };
    let mut room = Sketch::oriented(shape, transposed, c).with_quota(full_quota(size));
    let last = shape.columns.saturating_sub(2);
    let fixed = c.edgy_index(shape.columns);
    let layout = c.below(5);
    for row in 0..size {
        match layout {
            0 => room.cut_row(row, fixed.min(last).max(1)),
            1 => room.cut_row(row, c.between(1, last)),
            2 => room.cut_row(row, if row % 2 == 0 { 1 } else { last }),
            _ => break,
        }
    }
    let window = if layout == 3 { patch(c, shape, room.quota()) } else { shape };
    room.scatter(window, c, Sketch::cut_row);
    room.finish()
}

fn both_segments(c: &mut Choices<'_>, size: usize) -> Room {
    let shape = Shape::square(size);
    let mut room = Sketch::new(shape, c).with_quota(full_quota(size));
    let layout = c.below(5);
    let mut columns: Vec<usize> = (0..size).collect();
    match layout {
        0 => c.shuffle(&mut columns),
        1 => columns.iter_mut().for_each(|column| *column = 1 + *column % 2),
        2 => columns.rotate_left(c.edgy_index(size)),
        _ => columns.clear(),
    }
    columns.into_iter().enumerate().for_each(|(row, column)| room.cut_both(row, column));
    let window = if layout == 3 { patch(c, shape, room.quota()) } else { shape };
    room.scatter(window, c, Sketch::cut_both);
    room.finish()
}

/// Pieces on a lattice leave every segment a cell in a line that holds no end of a segment.
/// So if an answer pours on the first, or the last, cell of each one, it needs every pour.
fn tight(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = Sketch::new(Shape::square(size), c).with_quota(full_quota(size));
    let lines: Vec<usize> = (3..size.saturating_sub(3)).step_by(c.between(4, 20)).collect();
    let mut points: Vec<(usize, usize)> =
        lines.iter().flat_map(|&row| lines.iter().map(move |&column| (row, column))).collect();
    if !c.one_in(4) {
        c.shuffle(&mut points);
    }
    points.into_iter().for_each(|(row, column)| room.put(row, column));
    room.finish()
}

/// Along a diagonal, each piece opens a column segment just where the next row needs one, so
/// that pouring on bare cells from the matching corner uses nearly every segment.
fn greedy_trap(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = Sketch::new(Shape::square(size), c).with_quota(full_quota(size));
    let offset = c.below(3);
    (0..size).for_each(|row| room.cut_both(row, row + offset));
    let corner = size.saturating_sub(2);
    for _ in 0..2 * room.quota().min(size) {
        let column = c.between(1, corner);
        room.cut_both(column + offset.max(1) + c.below(3), column);
    }
    room.finish()
}

/// A solution that picks cells at random finds the open floor at once, and each of these only by
/// luck. One needle escapes a brief search, and one of hundreds escapes a long one.
fn needles(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = Sketch::new(Shape::square(size), c);
    let count = c.pick(&[1, 1, 3, 30, MAX_FURNITURE, MAX_FURNITURE]).min(size);
    // In a lattice, neighbours share their walls, so nearly every piece makes a needle.
    let is_packed = c.coin();
    let side = size.min((2 * count).isqrt() + 1);
    let top = c.edgy_index(size - side + 1);
    let left = c.edgy_index(size - side + 1);
    let lattice = Shape::square(side).positions().filter(|at| (at.row + at.column) % 2 == 0);
    for at in lattice.take(count) {
        let (row, column) = if is_packed {
            (top + at.row, left + at.column)
        } else {
            (c.below(size), c.below(size))
        };
        [row.wrapping_sub(1), row + 1].into_iter().for_each(|row| room.put(row, column));
        [column.wrapping_sub(1), column + 1].into_iter().for_each(|column| room.put(row, column));
    }
    room.finish()
}

/// A diamond of walled-in cells. Its rim is the only furniture that walls in no cell from all
/// sides, so no shape has more of them.
fn honeycomb(c: &mut Choices<'_>, size: usize) -> Room {
    let mut room = Sketch::new(Shape::square(size), c);
    // It takes (radius + 1)² pieces, and has radius² cells between them.
    let radius = (MAX_FURNITURE.isqrt() - 1).min(size / 2);
    let top = c.between(0, size.saturating_sub(2 * radius + 1));
    let left = c.between(0, size.saturating_sub(2 * radius + 1));
    for at in Shape::square(radius + 1).positions() {
        room.put(top + at.row + at.column, left + radius + at.row - at.column);
    }
    room.finish()
}
