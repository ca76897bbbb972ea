//! From a fuzzer's bytes to a grid, for the fuzz targets and for reading their artifacts.

use strum::{IntoStaticStr, VariantArray};

use super::{Answer, Cell, Grid, GridProblem, Input, Inputs, Position, Shape};
use crate::basics::choices::Choices;
use crate::problem::Problem;

/// Small enough that the exhaustive solvers take most grids.
const SMALL_SIZE: usize = 8;

/// Sizes around the widths of vectors and words, and just past what a byte can count.
const EDGE_SIZES: [usize; 16] =
    [16, 17, 31, 32, 33, 34, 63, 64, 65, 66, 67, 70, 129, 130, 257, 260];

/// Under a fuzzer's checks, a grid of this many cells takes about a millisecond.
const AFFORDABLE_CELLS: usize = 64 * 64;

/// Longer odds would run more cases a second, and come to the full size more seldom.
const LONGEST_ODDS: usize = 64;

/// The kinds of fuzz target that each problem has.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum FuzzTarget {
    /// The shape, then a byte for each cell. After a high first byte: a family at an edge size,
    /// and cells to change.
    Differential,
    /// The family, the size, then the family's choices.
    Limits,
    /// An input, `|`, an answer.
    Text,
}

/// The grid that `target` makes of `bytes`. Only a text can fail to be one.
pub fn grid<A: Answer>(
    problem: &GridProblem<A>,
    target: FuzzTarget,
    bytes: &[u8],
) -> Option<Input<A>> {
    let inputs = &problem.inputs;
    let mut choices = Choices::steered(bytes);
    match target {
        FuzzTarget::Differential => {
            Some(match choices.below(256).checked_sub(256 - EDGE_SIZES.len()) {
                Some(edge) => {
                    edited_case(inputs, affordable(EDGE_SIZES[edge], bytes), &mut choices)
                }
                None => small_grid(inputs, &mut Choices::steered(bytes)),
            })
        }
        FuzzTarget::Limits => {
            let family = &inputs.families[choices.below(inputs.families.len())];
            let size = affordable(choices.edgy(inputs.max_size), bytes);
            Some((family.build)(&mut choices, size))
        }
        FuzzTarget::Text => problem.read(&mut split_text(bytes).0).ok(),
    }
}

fn small_grid<C: Cell>(inputs: &Inputs<C>, choices: &mut Choices<'_>) -> Grid<C> {
    let rows = choices.between(1, SMALL_SIZE);
    let columns = if inputs.square { rows } else { choices.between(1, SMALL_SIZE) };
    let cells = (0..rows * columns).map(|_| choices.pick(C::ALL)).collect();
    Grid::from_cells(Shape { rows, columns }, cells)
}

/// A wide grid of random cells would break the limits or have no solution, so it starts from a family.
fn edited_case<C: Cell>(inputs: &Inputs<C>, size: usize, choices: &mut Choices<'_>) -> Grid<C> {
    let family = &inputs.families[choices.below(inputs.families.len())];
    let edits: Vec<_> = (0..choices.pick(&[0, 0, 1, 4]))
        .map(|_| {
            (
                Position::new(choices.edgy_index(size), choices.edgy_index(size)),
                choices.pick(C::ALL),
            )
        })
        .collect();
    let grid = (family.build)(choices, size);
    let mut edited = grid.clone();
    edits
        .into_iter()
        .filter(|&(at, _)| grid.shape().contains(at))
        .for_each(|(at, cell)| edited.set(at, cell));
    if (inputs.allows)(&edited) { edited } else { grid }
}

/// `size`, or a smaller one. A fuzzer keeps every input that ran a loop longer, and would soon
/// spend all its time on the largest. So a size is kept with odds that fall as its cost rises,
/// by a lot that the bytes decide. The last bytes of each large seed were chosen to win it.
fn affordable(size: usize, bytes: &[u8]) -> usize {
    /// Multiplying by 2^64 over the golden ratio spreads every byte into the high bits.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = bytes.iter().fold(1, |mixed, &byte| (mixed ^ u64::from(byte)).wrapping_mul(SPREAD));
    let odds = (size * size / AFFORDABLE_CELLS).clamp(1, LONGEST_ODDS);
    let wins = ((mixed >> 32) as usize).is_multiple_of(odds);
    if wins { size } else { 1 + size % AFFORDABLE_CELLS.isqrt() }
}

/// The input and the answer in a text target's bytes. Without a `|`, they serve as both.
pub fn split_text(bytes: &[u8]) -> (&[u8], &[u8]) {
    memchr::memchr(b'|', bytes).map_or((bytes, bytes), |bar| (&bytes[..bar], &bytes[bar + 1..]))
}
