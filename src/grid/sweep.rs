//! Every grid up to a size.

use super::{Cell, GridRecipe, Inputs, enumerate};
use crate::basics::shard::Shard;
use crate::problem::Sweep;

/// Unless a size is asked for, the sweep is the largest that has at most this many grids.
const QUICK_GRIDS: u64 = 1_000_000;

/// More grids of one shape than this would take a large cluster days.
const MAX_GRIDS: u64 = 1 << 40;

/// How many grids a worker takes at once, which is also how shards are dealt.
const BATCH: u64 = 4096;

#[derive(Debug, thiserror::Error)]
#[error("size {size} has too many grids; --max-size can be at most {largest}")]
pub struct TooManyGrids {
    size: usize,
    largest: usize,
}

impl<C: Cell> Inputs<C> {
    /// Every grid with no side over `max_size`.
    pub fn sweep(
        &self,
        max_size: Option<usize>,
        shard: Shard,
    ) -> Result<Sweep<'static, GridRecipe<C>>, TooManyGrids> {
        let size = max_size.unwrap_or_else(|| self.largest_sweep(QUICK_GRIDS));
        let Some(grids) = self.grids_up_to(size) else {
            return Err(TooManyGrids { size, largest: self.largest_sweep(u64::MAX) });
        };
        let batches = enumerate::shapes(self, size).into_iter().flat_map(|shape| {
            let count = enumerate::count::<C>(shape).unwrap_or_default();
            (0..count).step_by(BATCH as usize).map(move |start| {
                (start..count.min(start + BATCH))
                    .map(move |index| GridRecipe::Tiny { shape, index })
            })
        });
        Ok(Sweep::new(batches, grids, shard))
    }

    fn grids_up_to(&self, size: usize) -> Option<u64> {
        let count = |shape| enumerate::count::<C>(shape).filter(|&count| count <= MAX_GRIDS);
        enumerate::shapes(self, size).into_iter().map(count).sum()
    }

    fn largest_sweep(&self, most: u64) -> usize {
        let fits = |&size: &usize| self.grids_up_to(size).is_some_and(|grids| grids <= most);
        (1..=self.max_size).take_while(fits).count()
    }
}
