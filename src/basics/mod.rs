//! What every other layer is made of. Nothing here knows a problem.

pub mod choices;
pub mod digest;
pub mod files;
pub mod grid;
pub mod names;
pub mod stop;
pub mod text;
pub mod verdict;
