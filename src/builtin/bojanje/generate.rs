//! The families of canvases. Each works at every size.

use super::Colour::{Blue, Red, White};
use super::hashes::{any_collision, any_wide_collision};
use super::sketch::Sketch;
use super::{Canvas, Colour, Paint};
use crate::basics::choices::Choices;
use crate::grid::family::Family;
use crate::grid::{Axis, Cell, Position, Shape};

#[rustfmt::skip]
pub const FAMILIES: &[Family<Colour>] = &[
    Family { name: "uniform", build: |c, size| random_cells(c, size, Colour::ALL), catches: "a missing -1: every cell at random" },
    Family { name: "noise", build: noise, catches: "early exits: random cells of two colours, or nearly all of one" },
    Family { name: "strokes", build: |c, size| strokes(c, size).finish(c), catches: "plain mistakes: from one random stroke to several a line" },
    Family { name: "overpainted", build: overpainted, catches: "fixed colours for rows and columns: every line once, in any colour" },
    Family { name: "plain", build: |c, size| plain(c, size).finish(c), catches: "the answer 0, and lines with nothing left: blank or one colour" },
    Family { name: "speck", build: speck, catches: "lost corners and cut-off input: a plain canvas but for a cell or two" },
    Family { name: "stripes", build: stripes, catches: "code that needs both directions: rows only, or columns only" },
    Family { name: "white-block", build: |c, size| white_block(c, size).finish_shuffled(c), catches: "strokes over white: a white rectangle under deep paint" },
    Family { name: "staircase", build: |c, size| staircase(c, size).finish(c), catches: "rescans and caps on rounds: the deepest peel, sorted in any direction" },
    Family { name: "shuffled-staircase", build: shuffled_staircase, catches: "the same, with nothing in order" },
    Family { name: "longest", build: longest, catches: "any wasted stroke: canvases that need 2n − 1" },
    Family { name: "blocks", build: blocks, catches: "lines queued twice, and ties: groups of equal lines" },
    Family { name: "near-miss", build: near_miss, catches: "a weak final check: one cell from paintable" },
    Family { name: "late-conflict", build: late_conflict, catches: "stopping early: one bad 2×2 crossing, under all other lines" },
    Family { name: "mid-conflict", build: mid_conflict, catches: "local tests: one bad crossing anywhere in a staircase" },
    Family { name: "wide-conflict", build: wide_conflict, catches: "narrow totals: a core of 2^k lines that never come off" },
    Family { name: "ragged-white", build: ragged_white, catches: "trusting white lines: white that is no rectangle" },
    Family { name: "balanced", build: balanced, catches: "sums and equal counts: white and blue that add up like red" },
    Family { name: "counters", build: counters, catches: "narrow counters: counts that are multiples of 128, 256 or 1024" },
    Family { name: "thue-morse", build: thue_morse, catches: "weak hashes: different lines that collide modulo 2^64 or under xor" },
    Family { name: "hash-collision", build: any_collision, catches: "usual hashes: a line that collides with another, or with one of one colour" },
    Family { name: "exact-count", build: exact_count, catches: "narrow counters: an ordinary canvas with exactly 128, 256 or 512 of something" },
    Family { name: "power-count", build: power_count, catches: "counts packed in a word: for each power of two, lines with just so many cells of a colour" },
    Family { name: "overflow-collision", build: any_wide_collision, catches: "usual hashes modulo 2^64: short lines that collide" },
];

fn any_paint(c: &mut Choices<'_>) -> Paint {
    c.pick(&Paint::BOTH)
}

fn edgy_cell(c: &mut Choices<'_>, size: usize) -> Position {
    Position::new(c.edgy_index(size), c.edgy_index(size))
}

/// Cells drawn from `colours`. A large canvas takes its rows from a pool, at random offsets,
/// which is a hundred times faster than a draw for each cell.
fn random_cells(c: &mut Choices<'_>, size: usize, colours: &[Colour]) -> Canvas {
    const POOL_ROWS: usize = 16;
    let mut cells: Vec<Colour> = (0..size * size.min(POOL_ROWS)).map(|_| c.pick(colours)).collect();
    cells.reserve(size * size - cells.len());
    for _ in POOL_ROWS..size {
        let start = c.below(size * (POOL_ROWS - 1));
        cells.extend_from_within(start..start + size);
    }
    Canvas::from_cells(Shape::square(size), cells)
}

fn noise(c: &mut Choices<'_>, size: usize) -> Canvas {
    let (common, rare) = c.pick(&[(Red, Blue), (Blue, Red), (Red, White), (White, Blue)]);
    let mut colours = vec![common; c.any_scale(size)];
    colours.push(rare);
    random_cells(c, size, &colours)
}

fn strokes(c: &mut Choices<'_>, size: usize) -> Sketch {
    let mut sketch = Sketch::blank(size);
    let count = if c.coin() { c.any_scale(4 * size) } else { c.between(size, 4 * size) };
    for _ in 0..count {
        sketch.paint(c.pick(&Axis::BOTH), c.below(size), any_paint(c));
    }
    sketch
}

/// Paints every row from `top` and every column from `left`, in any order and colours.
fn paint_all(sketch: &mut Sketch, c: &mut Choices<'_>, size: usize, top: usize, left: usize) {
    let mut next = [top, left];
    for remaining in (1..=2 * size - top - left).rev() {
        let which = usize::from(c.below(remaining) >= size - next[0]);
        sketch.paint(Axis::BOTH[which], next[which], any_paint(c));
        next[which] += 1;
    }
}

fn overpainted(c: &mut Choices<'_>, size: usize) -> Canvas {
    let mut sketch = Sketch::blank(size);
    paint_all(&mut sketch, c, size, 0, 0);
    sketch.finish_shuffled(c)
}

fn plain(c: &mut Choices<'_>, size: usize) -> Sketch {
    let mut sketch = Sketch::blank(size);
    if !c.one_in(3) {
        (0..size).for_each(|row| sketch.paint(Axis::Row, row, Paint::Red));
    }
    sketch
}

fn speck(c: &mut Choices<'_>, size: usize) -> Canvas {
    let mut sketch = plain(c, size);
    for _ in 0..c.between(1, 2) {
        sketch.spoil(if c.coin() { Position::new(0, 0) } else { edgy_cell(c, size) }, c);
    }
    sketch.finish(c)
}

fn stripes(c: &mut Choices<'_>, size: usize) -> Canvas {
    let mut sketch = Sketch::blank(size);
    let width = c.any_scale(size);
    let period = c.between(2, 3);
    let in_turn = c.coin();
    for row in 0..size {
        let stripe = if in_turn { row / width % period } else { c.below(period) };
        if let Some(&paint) = Paint::BOTH.get(stripe) {
            sketch.paint(Axis::Row, row, paint);
        }
    }
    sketch.finish(c)
}

/// White where the first `height` rows cross the first `width` columns.
fn paint_around(c: &mut Choices<'_>, size: usize, height: usize, width: usize) -> Sketch {
    let mut sketch = Sketch::blank(size);
    paint_all(&mut sketch, c, size, height, width);
    if c.coin() {
        sketch.stairs(height.max(width)..size);
    }
    sketch
}

fn white_block(c: &mut Choices<'_>, size: usize) -> Sketch {
    let height = c.edgy(size);
    let width = c.edgy(size);
    paint_around(c, size, height, width)
}

/// Lines come off one at a time, down to nothing or to one white cell.
fn staircase(c: &mut Choices<'_>, size: usize) -> Sketch {
    let mut sketch = Sketch::blank(size);
    sketch.stairs(usize::from(c.one_in(3))..size);
    sketch
}

fn shuffled_staircase(c: &mut Choices<'_>, size: usize) -> Canvas {
    let mut sketch = staircase(c, size);
    Axis::BOTH.into_iter().for_each(|axis| sketch.shuffle(axis, c));
    sketch.finish(c)
}

/// No white and no two lines equal, which only a staircase has.
fn longest(c: &mut Choices<'_>, size: usize) -> Canvas {
    let mut sketch = Sketch::blank(size);
    sketch.stairs(0..size);
    sketch.finish_shuffled(c)
}

/// A staircase whose steps are groups of lines, each as wide as `width` says.
fn wide_stairs(
    c: &mut Choices<'_>,
    size: usize,
    white: usize,
    width: impl Fn(&mut Choices<'_>) -> usize,
) -> Sketch {
    let mut sketch = Sketch::blank(size);
    let mut next = [white; 2];
    while next != [size; 2] {
        for (which, next) in next.iter_mut().enumerate() {
            let end = size.min(*next + width(c));
            (*next..end).for_each(|line| sketch.paint(Axis::BOTH[which], line, Paint::BOTH[which]));
            *next = end;
        }
    }
    sketch
}

fn blocks(c: &mut Choices<'_>, size: usize) -> Canvas {
    let widest = c.any_scale(size) + 1;
    let white = c.pick(&[0, 0, 1, 2]).min(size);
    wide_stairs(c, size, white, |c| c.between(1, widest)).finish_shuffled(c)
}

fn counters(c: &mut Choices<'_>, size: usize) -> Canvas {
    let width = c.pick(&[128, 256, 256, 1024]).min(1 << size.div_ceil(2).ilog2());
    let white = c.pick(&[0, width, width, size % width]);
    wide_stairs(c, size, white, |_| width).finish_shuffled(c)
}

fn near_miss(c: &mut Choices<'_>, size: usize) -> Canvas {
    let bases: [fn(&mut Choices<'_>, usize) -> Sketch; 3] = [strokes, white_block, staircase];
    let mut sketch = c.pick(&bases)(c, size);
    sketch.spoil(edgy_cell(c, size), c);
    sketch.finish_shuffled(c)
}

/// Every unpaintable 2×2 canvas is one of these, mirrored, transposed or recoloured.
const CONFLICTS: [[Colour; 4]; 7] = [
    [Red, Blue, Blue, Red],
    [Red, Blue, Blue, Red],
    [White, Red, Red, Blue],
    [White, White, Red, Blue],
    [White, Red, Red, White],
    [White, Red, Blue, White],
    [White, White, White, Red],
];

fn late_conflict(c: &mut Choices<'_>, size: usize) -> Canvas {
    let crossing = Shape::square(size.min(2));
    let mut sketch = paint_around(c, size, crossing.rows, crossing.columns);
    crossing.positions().zip(c.pick(&CONFLICTS)).for_each(|(at, colour)| sketch.spot(at, colour));
    sketch.finish_shuffled(c)
}

/// Just below the diagonal a staircase is red. One blue cell two steps down closes a cycle of
/// four lines, and nothing else is wrong.
fn mid_conflict(c: &mut Choices<'_>, size: usize) -> Canvas {
    let mut sketch = Sketch::blank(size);
    sketch.stairs(0..size);
    if size > 2 {
        let step = c.edgy_index(size - 2);
        sketch.spot(Position::new(step + 2, step), Blue);
    }
    sketch.finish_shuffled(c)
}

fn ragged_white(c: &mut Choices<'_>, size: usize) -> Canvas {
    let height = c.edgy(size).max(2).min(size);
    let width = c.edgy(size).max(2).min(size);
    let mut sketch = paint_around(c, size, height, width);
    let corner = Position::new(c.edgy_index(height), c.edgy_index(width));
    match c.below(4) {
        0 => sketch.spoil(corner, c),
        1 => sketch.spot(Position::new(height % size, width % size), White),
        2 => (0..height.min(width).min(8))
            .for_each(|step| sketch.spot(Position::new(step, step), Red)),
        _ => {
            sketch.spot(Position::new(corner.row, width % size), White);
            sketch.spot(corner, Blue);
        }
    }
    sketch.finish_shuffled(c)
}

fn balanced(c: &mut Choices<'_>, size: usize) -> Canvas {
    if c.one_in(3) {
        // Every line has the same counts, and none can be peeled.
        let colours = c.pick(&[[Red, Blue], [White, Blue], [Red, White]]);
        let block = c.any_scale(size.div_ceil(2));
        return stuck_core(c, size, size, colours, |index| index / block % 2);
    }
    // Unpainted rows hold as many blue cells as white ones, so they sum as red rows do.
    let mut sketch = Sketch::blank(size);
    let half = c.edgy((size / 2).max(1));
    for column in half..size {
        sketch.paint(
            Axis::Column,
            column,
            if column < 2 * half { Paint::Blue } else { Paint::Red },
        );
    }
    (c.edgy(size)..size).for_each(|row| sketch.paint(Axis::Row, row, any_paint(c)));
    sketch.finish_shuffled(c)
}

/// A square of `width` lines that are never painted, in which a row that `pattern` colours and
/// its opposite are stacked by the same pattern. All else comes off; none of this does.
fn stuck_core(
    c: &mut Choices<'_>,
    size: usize,
    width: usize,
    colours: [Colour; 2],
    pattern: impl Fn(usize) -> usize,
) -> Canvas {
    let mut canvas = paint_around(c, size, width, width).render();
    let row_of_kind = |kind| (0..width).map(|at| colours[pattern(at) ^ kind]).collect::<Vec<_>>();
    let rows = [0, 1].map(row_of_kind);
    (0..width).for_each(|row| canvas.row_mut(row)[..width].copy_from_slice(&rows[pattern(row)]));
    if c.coin() {
        canvas.cells_mut().reverse();
    }
    canvas
}

fn wide_conflict(c: &mut Choices<'_>, size: usize) -> Canvas {
    // From 256 up, a power of two leaves a multiple of 65,536 cells.
    let width = (1 << size.ilog2() >> c.below(3)).max(size.min(2));
    let block = c.any_scale(width.div_ceil(2));
    stuck_core(c, size, width, [Red, Blue], |index| index / block % 2)
}

/// Over 1024 cells, the Thue–Morse sequence and its opposite have the same polynomial hash
/// modulo 2^64 for every odd base. Outside that block, the lines are alike.
fn thue_morse(c: &mut Choices<'_>, size: usize) -> Canvas {
    let colours = c.pick(&[[Red, Blue], [Blue, Red]]);
    stuck_core(c, size, 1 << size.ilog2(), colours, |index| index.count_ones() as usize % 2)
}

/// Random strokes and then one feature whose size is a power of two, which is 0 or negative in a
/// counter that is too narrow. A feature of size 1 is what a check by sampling overlooks.
fn exact_count(c: &mut Choices<'_>, size: usize) -> Canvas {
    let count = c.pick(&[1, 128, 256, 256, 256, 512]).min(1 << (size - 1).max(1).ilog2());
    let paint = any_paint(c);
    let line = c.below(size);
    let mut sketch = match c.below(4) {
        // Just as many lines are left white, in one direction or in both.
        0 => {
            let height = if c.coin() { count } else { c.between(1, size) };
            paint_around(c, size, height, count)
        }
        _ => paint_around(c, size, 0, 0),
    };
    match c.below(4) {
        // One line has just as many cells of the other colour, and the canvas is still paintable.
        0 | 1 => {
            sketch.paint(Axis::Row, line, paint);
            (size - count..size)
                .for_each(|column| sketch.paint(Axis::Column, column, paint.other()));
        }
        // The same cells without the strokes that would explain them.
        2 => {
            let colour = c.pick(&[White, paint.other().into()]);
            sketch.paint(Axis::Row, line, paint);
            let start = c.between(0, size - count);
            (start..start + count)
                .for_each(|column| sketch.spot(Position::new(line, column), colour));
            return sketch.finish(c);
        }
        _ => {}
    }
    sketch.finish_shuffled(c)
}

/// A staircase with a step at each power of two. For each of them that fits, it has lines with just
/// so many cells of a colour, and lines that lack just so many.
fn power_count(c: &mut Choices<'_>, size: usize) -> Canvas {
    let powers = (0..=size.ilog2()).map(|exponent| 1 << exponent);
    let mut steps: Vec<usize> =
        powers.flat_map(|power| [power, size - power]).chain([size]).collect();
    steps.sort_unstable();
    let mut sketch = Sketch::blank(size);
    let mut start = if c.coin() {
        0
    } else {
        (size >> c.below(size.ilog2() as usize + 1)).next_power_of_two() / 2
    };
    for end in steps {
        for (axis, paint) in Axis::BOTH.into_iter().zip(Paint::BOTH) {
            (start..end).for_each(|line| sketch.paint(axis, line, paint));
        }
        start = start.max(end);
    }
    if c.one_in(4) {
        sketch.spoil(edgy_cell(c, size), c);
    }
    sketch.finish_shuffled(c)
}
