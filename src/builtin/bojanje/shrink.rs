//! How a failing canvas is made simpler.

use super::{Colour, hashes};
use crate::basics::shrinking::Stage::{Opening, Reducing};
use crate::grid::shrink::{GridPass, GridShrinker, edits};

#[rustfmt::skip]
pub const PASSES: &[GridPass<Colour>] = &[
    GridPass::new("trying short hash collisions", Opening, try_collisions),
    GridPass::new("removing rows with columns", Reducing, edits::remove_crossings),
    GridPass::new("replacing colours", Reducing, edits::replace_values),
    GridPass::new("whitening cells", Reducing, edits::clear_cells),
    GridPass::new("recolouring lines and cells", Reducing, edits::lower_cells),
    GridPass::new("rearranging", Reducing, edits::rearrange),
];

/// No edit shortens a hash collision, so each of the known short ones is tried.
fn try_collisions(trial: &mut GridShrinker<'_, Colour>) {
    if trial.best().rows() > hashes::LONGEST_DIFFERENCE {
        trial.first(hashes::every_short_collision());
    }
}
