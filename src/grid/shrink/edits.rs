//! Passes that edit the best grid, from which each problem picks its own.
//!
//! A run of the solution can cost a second, so a pass samples a large grid with a number of
//! tries that grows with the logarithm of its size, and is thorough only on a small one.

use std::ops::Range;

use super::GridShrinker;
use crate::basics::choices::Choices;
use crate::grid::{Axis, Cell, Grid};

/// Up to this many places for a block are all tried.
const THOROUGH: usize = 36;
/// How many places are sampled when there are more.
const SAMPLED: usize = 8;

/// Tries blocks of half of what `length` gives, then of each power of two below that.
/// `apply` gets a block's length and says whether it got anywhere; a length that works is doubled.
fn in_blocks<C: Cell>(
    trial: &mut GridShrinker<'_, C>,
    length: impl Fn(&Grid<C>) -> usize,
    mut apply: impl FnMut(&mut GridShrinker<'_, C>, usize) -> bool,
) {
    let mut block = usize::MAX;
    let mut worked = false;
    loop {
        block = block.min(length(&trial.best()).div_ceil(2));
        if block == 0 || trial.trial.is_over() {
            return;
        }
        let works = apply(trial, block);
        // Doubling after one success would undo each halving of a search for a threshold.
        block = match (worked, works) {
            (true, true) => block * 2,
            (false, true) => block,
            // Powers of two keep the rest aligned, for faults at the edges of words.
            (_, false) => block.next_power_of_two() / 2,
        };
        worked = works;
    }
}

/// Where to try a block of `block` out of `length`: the two ends first.
fn places(length: usize, block: usize, choices: &mut Choices<'_>) -> Vec<Range<usize>> {
    let last = length - block;
    let mut starts = vec![last, 0];
    if length.div_ceil(block) <= THOROUGH && (block == 1 || length <= SAMPLED * block) {
        starts.extend((block..last).step_by(block));
    } else {
        starts.extend((2..SAMPLED).map(|_| choices.between(0, last)));
    }
    starts.dedup();
    starts.into_iter().map(|start| start..start + block).collect()
}

/// Removes blocks of rows, then blocks of columns.
pub fn remove_lines<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    let mut choices = trial.choices();
    for axis in Axis::BOTH {
        let lines = |grid: &Grid<C>| grid.shape().lines(axis);
        in_blocks(trial, lines, |trial, block| {
            let best = trial.best();
            trial.first(places(lines(&best), block, &mut choices).into_iter().map(
                |cut| match axis {
                    Axis::Row => best.without(cut, 0..0),
                    Axis::Column => best.without(0..0, cut),
                },
            ))
        });
    }
}

/// Lays a block of lines over the block before it. Unlike removing them, this keeps most of the
/// cells that are not blank.
pub fn merge_lines<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    let mut choices = trial.choices();
    for axis in Axis::BOTH {
        // The last line has none after it to take in.
        in_blocks(
            trial,
            |grid| grid.shape().lines(axis) - 1,
            |trial, block| {
                let grid = upright(&trial.best(), axis);
                trial.first(places(grid.rows() - block, block, &mut choices).into_iter().map(
                    |kept| {
                        let mut merged = grid.without(kept.end..kept.end + block, 0..0);
                        for row in kept {
                            let cells = merged.row_mut(row).iter_mut().zip(grid.row(row + block));
                            cells.for_each(|(cell, &other)| *cell = other.max(*cell));
                        }
                        upright(&merged, axis)
                    },
                ))
            },
        );
    }
}

/// `grid`, turned so that its lines along `axis` are rows. Doing so again turns it back.
pub fn upright<C: Cell>(grid: &Grid<C>, axis: Axis) -> Grid<C> {
    if axis == Axis::Row { grid.clone() } else { grid.transposed() }
}

/// Removes lines that repeat the one before them, wherever they lie: most of a sparse grid.
pub fn remove_repeats<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    let mut choices = trial.choices();
    for axis in Axis::BOTH {
        let repeats = |grid: &Grid<C>| -> Vec<usize> {
            (1..grid.rows()).filter(|&row| grid.row(row) == grid.row(row - 1)).collect()
        };
        // Twice their number, so that the first block is all of them.
        in_blocks(
            trial,
            |grid| 2 * repeats(&upright(grid, axis)).len(),
            |trial, block| {
                let grid = upright(&trial.best(), axis);
                let repeats = repeats(&grid);
                trial.first(places(repeats.len(), block, &mut choices).into_iter().map(|run| {
                    let kept = (0..grid.rows())
                        .filter(|row| repeats[run.clone()].binary_search(row).is_err());
                    let rows: Vec<&[C]> = kept.map(|row| grid.row(row)).collect();
                    upright(&Grid::from_rows(&rows), axis)
                }))
            },
        );
    }
}

/// Removes a block of rows together with as many columns, which keeps a square square.
pub fn remove_crossings<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    let mut choices = trial.choices();
    let side = |grid: &Grid<C>| grid.rows().min(grid.columns());
    in_blocks(trial, side, |trial, block| {
        let last_row = trial.best().rows() - block;
        let last_column = trial.best().columns() - block;
        let mut starts = vec![(last_row, last_column), (0, 0), (0, last_column), (last_row, 0)];
        if (last_row + 1) * (last_column + 1) <= THOROUGH {
            starts.extend((0..=last_row).flat_map(|r| (0..=last_column).map(move |c| (r, c))));
        } else {
            let mut anywhere = || (choices.between(0, last_row), choices.between(0, last_column));
            starts.extend((4..SAMPLED).map(|_| anywhere()));
        }
        let best = trial.best();
        trial.first(
            starts
                .into_iter()
                .map(|(row, column)| best.without(row..row + block, column..column + block)),
        )
    });
}

/// Blanks runs of the cells that are not blank.
pub fn clear_cells<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    let mut choices = trial.choices();
    let marked = |grid: &Grid<C>| grid.cells().len() - grid.count(C::ALL[0]);
    in_blocks(trial, marked, |trial, block| {
        let best = trial.best();
        trial.first(places(marked(&best), block, &mut choices).into_iter().map(|run| {
            let mut grid = Grid::clone(&best);
            let cells = grid.cells_mut().iter_mut().filter(|cell| **cell != C::ALL[0]);
            cells.skip(run.start).take(run.len()).for_each(|cell| *cell = C::ALL[0]);
            grid
        }))
    });
}

/// Gives all cells of one value a simpler one, or exchanges two values.
pub fn replace_values<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    for (rank, &from) in C::ALL.iter().enumerate().rev() {
        for &to in &C::ALL[..rank] {
            for back in [to, from] {
                trial.first([trial.best().map(|cell| match cell {
                    _ if cell == from => to,
                    _ if cell == to => back,
                    _ => cell,
                })]);
            }
        }
    }
}

/// Gives whole lines, then single cells, a simpler value. A large grid is left alone.
pub fn lower_cells<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    const MAX_CELLS: usize = 100;
    let shape = trial.best().shape();
    if shape.cells() > MAX_CELLS {
        return;
    }
    let rows = (0..shape.rows).map(|row| (row..row + 1, 0..shape.columns));
    let columns = (0..shape.columns).map(|column| (0..shape.rows, column..column + 1));
    let cells = shape.positions().map(|at| (at.row..at.row + 1, at.column..at.column + 1));
    for (rows, columns) in rows.chain(columns).chain(cells) {
        let best = trial.best();
        trial.first(C::ALL[..C::ALL.len() - 1].iter().map(|&value| {
            let mut grid = Grid::clone(&best);
            grid.fill(rows.clone(), columns.clone(), value);
            grid
        }));
    }
}

/// Tries the grid transposed, and with its rows and its columns sorted.
pub fn rearrange<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    let sorted = |grid: &Grid<C>| {
        let mut rows: Vec<&[C]> = grid.each_row().collect();
        rows.sort_unstable();
        Grid::from_rows(&rows)
    };
    trial.first([trial.best().transposed()]);
    trial.first([sorted(&trial.best())]);
    trial.first([sorted(&trial.best().transposed()).transposed()]);
}
