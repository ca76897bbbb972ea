//! Pure functions from results to text, JSON and HTML.

pub mod answer;
mod assemble;
pub mod coverage;
pub mod evidence;
mod excerpt;
pub mod failure;
pub mod figure;
mod growth;
pub mod html;
pub mod invocation;
pub mod merge;
pub mod mutants;
pub mod picture;
pub mod schema;
pub mod scoreboard;
pub mod style;
pub mod summary;
pub mod table;
pub mod test_set;
mod why;
