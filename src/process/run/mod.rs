//! The one supervisor, which runs and limits every program, compilers included.
//!
//! A [`Runner`] never starts a program itself. It talks over a `Link` to a helper, which is
//! either the launcher, for plain processes, or a server of the fast path, which the launcher
//! keeps. So a program's peak memory does not start from the harness's, and someone is left to
//! end the program if the harness is killed.

mod dialogue;
mod launch;
mod outcome;
mod rewinder;
mod runner;
mod scratch;
mod server;
#[cfg(test)]
pub mod tests;
mod watch;

pub use dialogue::{Dialogue, Speaker, converse};
pub use outcome::{OUT_OF_CPU_TIME, Outcome};
pub use runner::{Run, Runner, Start};
pub(super) use scratch::temporary_folder;
