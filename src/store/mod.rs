//! What is kept on disk: the corpus, the folders of runs, and folders of tests.

pub mod corpus;
#[cfg(feature = "cli")]
pub mod runs;
#[cfg(feature = "cli")]
pub mod test_folder;
#[cfg(feature = "cli")]
mod upgrade;
