//! What every other layer is made of. Nothing here knows a problem.

pub mod bound_set;
pub mod choices;
pub mod compare;
pub mod constants;
pub mod conventions;
pub mod digest;
pub mod files;
pub mod guard;
pub mod insight;
pub mod limits;
pub mod names;
pub mod operands;
pub mod position;
pub mod shard;
pub mod shell;
pub mod shrinking;
#[cfg(feature = "cli")]
pub mod source;
pub mod stop;
pub mod text;
pub mod threads;
pub mod trouble;
pub mod verdict;
