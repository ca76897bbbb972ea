//! The traced build, which tells what a run did: how often each block of the code ran, and how
//! near each comparison came to going the other way. It never gives a verdict.

mod blocks;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::background::BackgroundBuild;
use super::{Code, NamedFiles, Program, Purpose, Toolchain};
use crate::basics::operands::Operands;
use crate::basics::stop::Stop;
pub use blocks::{Block, BlockMap, BlockSet};

/// A trace follows the program's own output. It is records of three words: one for each block
/// that ran, one for each comparison, and the numbers of both kinds before this word.
const END_OF_TRACE: i64 = 0x65_6361_7274;
const RECORD_BYTES: usize = 24;

/// No program has more, so a higher number shows that it has damaged its own trace.
const MAX_BLOCKS: i64 = 1 << 24;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    /// In the order of their numbers.
    pub visits: Vec<Visits>,
    pub near_misses: Vec<NearMiss>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visits {
    pub block: u32,
    pub count: u64,
}

/// The operands of one comparison that came nearest to each other without being equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NearMiss {
    pub comparison: u32,
    pub operands: Operands,
}

impl Trace {
    /// `None` if the run did not get to write one.
    pub fn at_end_of(output: &[u8]) -> Option<Self> {
        let words = |record: &[u8; RECORD_BYTES]| -> [i64; 3] {
            std::array::from_fn(|index| i64::from_ne_bytes(record.as_chunks().0[index]))
        };
        let is_last = |record: &&[u8]| record.ends_with(&END_OF_TRACE.to_ne_bytes());
        // Python may print more as it shuts down.
        let later_bytes = output.windows(RECORD_BYTES).rev().position(|record| is_last(&record))?;
        let (last, records) = output[..output.len() - later_bytes].as_rchunks().1.split_last()?;
        let [blocks, comparisons, _] = words(last).map(|count| count as usize);
        let start = records.len().checked_sub(blocks.checked_add(comparisons)?)?;
        let (visits, near_misses) = records[start..].split_at(blocks);
        if visits.iter().any(|record| !(0..MAX_BLOCKS).contains(&words(record)[0])) {
            return None;
        }
        let of_block =
            |[block, count, _]: [i64; 3]| Visits { block: block as u32, count: count as u64 };
        let of_comparison = |[number, left, right]: [i64; 3]| NearMiss {
            comparison: number as u32,
            operands: Operands { left, right },
        };
        Some(Self {
            visits: visits.iter().map(words).map(of_block).collect(),
            near_misses: near_misses.iter().map(words).map(of_comparison).collect(),
        })
    }

    pub fn count_of(&self, block: u32) -> u64 {
        let place = self.visits.binary_search_by_key(&block, |visits| visits.block);
        place.map_or(0, |place| self.visits[place].count)
    }
}

/// It is begun, in the background, only when it is first asked for.
#[derive(Debug)]
pub struct TracedBuild {
    source: PathBuf,
    toolchain: Toolchain,
    build: OnceLock<BackgroundBuild>,
}

impl TracedBuild {
    pub fn of(source: &Path, toolchain: &Toolchain) -> Self {
        Self { source: source.to_owned(), toolchain: toolchain.clone(), build: OnceLock::new() }
    }
}

impl Program {
    /// Waits for its traced build, if it can have one.
    pub fn traced(&self, stop: &Stop) -> Option<&Self> {
        self.traced_build()?.program(stop).ok()
    }

    pub fn traced_if_ready(&self) -> Option<&Self> {
        if self.is_awaiting_traces() { None } else { self.traced(&Stop::default()) }
    }

    /// Starts that build, if it has not been started.
    pub fn is_awaiting_traces(&self) -> bool {
        self.traced_build().is_some_and(BackgroundBuild::is_building)
    }

    /// Why its traced build could not be made.
    pub fn tracing_trouble(&self) -> Option<&str> {
        self.traced.as_ref()?.build.get()?.trouble()
    }

    /// The lines of its source that are in none of the blocks that `ran`, without the functions
    /// that were never called.
    pub fn lines_outside(&self, ran: &BlockSet) -> Vec<usize> {
        let blocks = self.traced_if_ready().and_then(|traced| traced.blocks.as_ref());
        let (Some(blocks), Some(source)) = (blocks, self.source()) else { return Vec::new() };
        blocks.lines_outside(ran, &source)
    }

    fn traced_build(&self) -> Option<&BackgroundBuild> {
        let TracedBuild { source, toolchain, build } = self.traced.as_deref()?;
        Some(build.get_or_init(|| {
            // The trace is on standard output, wherever the answer goes.
            let named_files =
                self.named_files.clone().map(|files| NamedFiles { output: None, ..files });
            let finish = |program| Self { named_files, ..program };
            BackgroundBuild::start(
                Code::File(source.clone()),
                toolchain.clone(),
                Purpose::Tracing,
                finish,
            )
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trace_is_found_between_other_output_and_a_damaged_one_is_refused() {
        let output = |blocks: i64| {
            let words = [4, 900, 0, 2, -5, 77, blocks, 1, END_OF_TRACE].map(i64::to_ne_bytes);
            [b"42\n", words.as_flattened(), b"late"].concat()
        };
        let trace = Trace::at_end_of(&output(1)).unwrap();
        assert_eq!([trace.count_of(4), trace.count_of(3)], [900, 0]);
        assert_eq!(trace.near_misses[0].operands, Operands { left: -5, right: 77 });
        assert_eq!(
            [output(2), output(-1), b"42\n".to_vec()].map(|it| Trace::at_end_of(&it)),
            [None, None, None]
        );
    }
}
