//! The inputs of a user's problem, and the ways to make, guess at, choose and shrink them.

mod guessing;
pub mod landmarks;
pub mod recipe;
pub mod shrinking;
pub mod sweep;
pub mod test_set;
pub mod text;
