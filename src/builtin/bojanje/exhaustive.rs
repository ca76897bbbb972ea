//! The true fewest strokes, by a breadth-first search from the blank canvas.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::sync::OnceLock;

use super::{Answer, Canvas, Colour, Paint, Stroke};
use crate::grid::{Axis, Solver, TooLarge};

const MAX_SIZE: usize = 4;

/// A canvas at two bits a cell, in reading order from the low end.
type Packed = u32;

/// Every paintable canvas of one size, with a shortest way to paint it.
type Paintings = HashMap<Packed, Vec<Stroke>>;

pub fn solve(canvas: &Canvas) -> Result<Answer, TooLarge> {
    static SEARCHED: [OnceLock<Paintings>; MAX_SIZE] = [const { OnceLock::new() }; MAX_SIZE];
    let side = canvas.rows();
    TooLarge::check(Solver::Exhaustive, side, MAX_SIZE, "rows")?;
    let packed = canvas.cells().iter().rev().fold(0, |packed, &cell| packed << 2 | cell as Packed);
    let painting = SEARCHED[side - 1].get_or_init(|| search(side)).get(&packed);
    Ok(painting.cloned().map_or(Answer::Impossible, Answer::Strokes))
}

fn search(side: usize) -> Paintings {
    let lines = Axis::BOTH.into_iter().flat_map(|axis| (0..side).map(move |index| (axis, index)));
    let strokes =
        lines.flat_map(|(axis, index)| Paint::BOTH.map(|paint| Stroke { axis, index, paint }));
    let moves: Vec<_> = strokes.map(|stroke| (stroke, low_bits(stroke, side))).collect();
    let mut paintings = Paintings::from([(0, Vec::new())]);
    let mut queue = VecDeque::from([0]);
    while let Some(canvas) = queue.pop_front() {
        let so_far = paintings[&canvas].clone();
        for &(stroke, cells) in &moves {
            let next = canvas & !(cells * 0b11) | (cells * Colour::from(stroke.paint) as Packed);
            if let Entry::Vacant(unseen) = paintings.entry(next) {
                unseen.insert([&so_far[..], &[stroke]].concat());
                queue.push_back(next);
            }
        }
    }
    paintings
}

/// The low bit of each cell that `stroke` covers.
fn low_bits(stroke: Stroke, side: usize) -> Packed {
    let cells = (0..side).map(|offset| stroke.axis.cell(stroke.index, offset));
    cells.map(|at| 1 << (2 * (at.row * side + at.column))).sum()
}
