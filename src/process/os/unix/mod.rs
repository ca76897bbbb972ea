//! Linux and macOS.

#[cfg(target_os = "linux")]
mod affinity;
pub mod files;
pub mod launcher;
pub mod link;
pub mod pipes;
pub mod protocol;
pub mod resources;
pub mod signals;
pub mod tree;

#[cfg(target_os = "linux")]
pub use affinity::Follower;

/// The servers of the fast path need glibc and `/proc`.
pub const HAS_FAST_PATH: bool = cfg!(target_os = "linux");

/// Without servers, there is none to keep near its thread.
#[cfg(not(target_os = "linux"))]
pub struct Follower;

#[cfg(not(target_os = "linux"))]
impl Follower {
    pub fn new(_: tree::ProcessId) -> Self {
        Self
    }

    pub fn before_run(&mut self) {}
}
