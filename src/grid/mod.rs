//! What problems on grids share. Such a problem is a [`GridProblem`], a table of plain functions.

mod cells;
pub mod enumerate;
pub mod family;
pub mod oracle;
mod problem;
pub mod scene;
mod schedule;
pub mod shrink;
mod solver;
pub mod steer;
mod sweep;
mod table;
pub mod test_set;

pub use crate::basics::position::Position;
pub use cells::{Axis, Cell, Grid, Shape};
pub use problem::GridRecipe;
pub use solver::{Solver, TooLarge};
pub use table::{
    Answer, Bound, Checks, GridProblem, Input, Inputs, Mutant, Notation, Solvers, Variable,
};
