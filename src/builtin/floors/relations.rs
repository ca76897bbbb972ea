//! What must hold between right answers.

use super::{Answer, Pour, Room, check, fast};
use crate::grid::Solver;

pub fn agrees(fast: usize, reference: Solver, steps: usize) -> bool {
    match reference {
        Solver::Exhaustive => (steps..=2 * steps).contains(&fast),
        // A maximal matching has at least half the edges of a maximum one.
        Solver::Naive => (fast..=2 * fast).contains(&steps),
        Solver::Fast => fast == steps,
    }
}

/// An answer for the transposed room, transposed back, is an answer for this one.
pub fn check_symmetries(room: &Room, fast: &Answer) -> Result<(), String> {
    let mut twin = fast::solve(&room.transposed());
    twin.pours.iter_mut().for_each(|Pour { at }| *at = at.transposed());
    if twin == *fast {
        return Ok(());
    }
    check::check(room, &twin).map_err(|fault| format!("solved transposed, {fault}"))?;
    let pours = fast.pours.len();
    let twin_pours = twin.pours.len();
    if !within_double(pours, twin_pours) {
        return Err(format!("{pours} pours, but {twin_pours} when transposed"));
    }
    Ok(())
}

/// Each of two maximal matchings is within twice the fewest, and so within twice the other.
fn within_double(a: usize, b: usize) -> bool {
    a.max(b) <= 2 * a.min(b)
}
