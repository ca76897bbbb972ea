//! Where the blocks of a traced build lie in its source.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

/// The numbers of some blocks.
pub type BlockSet = FixedBitSet;

/// A run of code without a branch.
#[derive(Debug, Serialize, Deserialize)]
pub struct Block {
    pub function: usize,
    /// Where it starts, unless that is in a library.
    pub line: Option<usize>,
    /// The lines of the code that follows, up to the next block.
    pub other_lines: Vec<usize>,
}

/// The blocks, by their numbers.
#[derive(Debug, Serialize, Deserialize)]
pub struct BlockMap(pub Vec<Block>);

impl BlockMap {
    /// Its name in a build's folder.
    pub const FILE: &str = "blocks.json";

    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(folder.join(Self::FILE)).ok()?).ok()
    }

    /// The first lines of the blocks that are not among those that `ran`. A line counts as run if
    /// any part of it did, since a compiler adds blocks that no input reaches.
    pub fn lines_outside(&self, ran: &BlockSet, source: &str) -> Vec<usize> {
        let run_blocks = || ran.ones().filter_map(|number| self.0.get(number));
        let called: HashSet<_> = run_blocks().map(|block| block.function).collect();
        let run_lines: HashSet<_> =
            run_blocks().flat_map(|block| block.line.iter().chain(&block.other_lines)).collect();
        let texts: Vec<_> = source.lines().collect();
        // A closing brace has the code that cleans up after an exception.
        let has_words = |line: usize| {
            texts.get(line.wrapping_sub(1)).is_some_and(|text| text.contains(char::is_alphanumeric))
        };
        let blocks = self.0.iter().filter(|block| called.contains(&block.function));
        let lines: BTreeSet<_> = blocks.filter_map(|block| block.line).collect();
        lines.into_iter().filter(|line| !run_lines.contains(line) && has_words(*line)).collect()
    }
}
