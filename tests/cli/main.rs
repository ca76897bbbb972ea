//! The real binary, driven as its users drive it.

mod browser;
mod building;
mod cache;
mod corpus;
mod fast_path;
mod files;
mod formats;
mod golden;
mod guessing;
mod honesty;
mod interactive;
mod judging;
mod jury;
mod luck;
mod machine;
mod manual;
mod newcomer;
mod own_problems;
mod packages;
mod passes;
mod pictures;
mod protocols;
mod runs;
mod sandbox;
mod screens;
mod test_sets;
