//! Passes that make new grids instead of editing the best.
//!
//! A fault that needs a count, such as 1000 segments, is lost by nearly every edit, but another
//! family or shape may reach the same count in far fewer cells.

use super::GridShrinker;
use crate::grid::enumerate::{self, simplicity};
use crate::grid::family::CaseId;
use crate::grid::{Cell, Grid, GridRecipe};

/// A result of up to this many cells may be within reach of a proof.
const NEARLY_TINY_CELLS: usize = 64;

/// Up to this size a run costs no more than the program's start, so each family gets several.
const CHEAP_SIZE: usize = 64;

/// The sizes below `end`, each half as large again as the last.
fn ladder(end: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(2), |size| Some(size + size / 2)).take_while(move |&size| size < end)
}

/// The family of the case that failed, at growing sizes.
pub fn same_family<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    let Some(&GridRecipe::Generated(id)) = trial.trial.origin() else { return };
    let twins = |size| [id.seed, id.seed.wrapping_add(1)].map(|seed| CaseId { size, seed, ..id });
    trial.first(ladder(id.size).flat_map(twins).map(|id| id.build()));
}

/// Every family, at growing sizes.
pub fn any_family<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    let families = trial.inputs.families;
    let cheap_seeds = (trial.trial.spare_runs() as u64 / 500).clamp(1, 4);
    let ids = ladder(trial.best().shape().size()).flat_map(|size| {
        let seeds = 0..if size <= CHEAP_SIZE { cheap_seeds } else { 1 };
        seeds.flat_map(move |seed| families.iter().map(move |family| CaseId { family, size, seed }))
    });
    trial.first(ids.map(|id| id.build()));
}

/// Every family at the same size, in its narrower shapes, the smallest first.
pub fn other_shapes<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    /// Making a grid costs far less than running it, so many are made to find the narrow ones.
    const SEEDS: u64 = 48;
    let best = trial.best().shape();
    let families = trial.inputs.families;
    if trial.inputs.square || best.size() <= CHEAP_SIZE {
        return;
    }
    let ids = (0..SEEDS).flat_map(|seed| {
        families.iter().map(move |family| CaseId { family, size: best.size(), seed })
    });
    let mut grids: Vec<_> =
        ids.map(|id| id.build()).filter(|grid| grid.cells().len() <= best.cells() / 8).collect();
    grids.sort_by_key(|grid| grid.cells().len());
    trial.first(grids);
}

/// Cases of every family that are a size or two smaller, to get out of a local minimum.
pub fn just_below<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    let size = trial.best().shape().size();
    let mut choices = trial.choices();
    if (3..=CHEAP_SIZE).contains(&size) {
        let samples = (trial.trial.spare_runs() / 8).min(200);
        let ids = trial.inputs.families.iter().cycle().take(samples);
        trial.first(ids.map(|family| {
            CaseId { family, size: choices.between(size - 2, size - 1), seed: choices.seed() }
                .build()
        }));
    }
}

pub fn try_tiniest<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    try_in_order(trial, 16);
}

pub fn try_all_smaller<C: Cell>(trial: &mut GridShrinker<'_, C>) {
    if trial.best().cells().len() <= NEARLY_TINY_CELLS {
        try_in_order(trial, trial.trial.spare_runs() as u64);
    }
}

/// Tries all simpler grids in order, shape by shape, while whole shapes fit in `runs`.
fn try_in_order<C: Cell>(trial: &mut GridShrinker<'_, C>, mut runs: u64) {
    for shape in enumerate::shapes(trial.inputs, NEARLY_TINY_CELLS) {
        let best_cells = trial.best().cells().len();
        if trial.trial.is_over() {
            return;
        } else if shape.cells() >= best_cells {
            trial.trial.declare_smallest();
        }
        match enumerate::count::<C>(shape).and_then(|count| runs.checked_sub(count)) {
            Some(left) if shape.cells() <= best_cells => runs = left,
            _ => return,
        }
        let mut grids: Vec<Grid<C>> = enumerate::all(shape).collect();
        grids.sort_by(|a, b| simplicity(a).cmp(&simplicity(b)));
        if trial.first(grids) {
            return trial.trial.declare_smallest();
        }
    }
}
