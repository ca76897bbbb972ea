//! Pure functions from results to text, JSON and HTML.

pub mod answer;
pub mod evidence;
pub mod failure;
pub mod figure;
pub mod html;
pub mod hunt;
pub mod merge;
pub mod model;
pub mod picture;
pub mod style;
pub mod summary;
pub mod table;
