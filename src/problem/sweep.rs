//! Every input up to some size, as a schedule that counts how they came out.

use std::collections::BTreeMap;

use super::{Batch, Extent, Observation, Schedule};
use crate::basics::shard::Shard;

pub struct Sweep<'a, R> {
    batches: Box<dyn Iterator<Item = Vec<R>> + 'a>,
    /// This shard's number of inputs, to within a few batches.
    pub inputs: u64,
    /// For each shape, if the inputs are grids.
    pub censuses: BTreeMap<Extent, Census>,
}

/// How the inputs of one shape came out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub passed: u64,
    pub solvable: u64,
    /// How many need each number of steps, where the exhaustive solver could tell.
    pub by_fewest: BTreeMap<usize, u64>,
}

impl<'a, R> Sweep<'a, R> {
    /// The part that falls to `shard` of all the `batches`, which hold so many `inputs`. Those of
    /// other shards are never unfolded, so a shard's time does not grow with their number.
    pub fn new(
        batches: impl Iterator<Item: IntoIterator<Item = R>> + 'a,
        inputs: u64,
        shard: Shard,
    ) -> Self {
        let own = (0..).zip(batches).filter(move |&(number, _)| shard.owns(number));
        Self {
            batches: Box::new(own.map(|(_, batch)| Vec::from_iter(batch))),
            inputs: inputs / shard.count(),
            censuses: BTreeMap::new(),
        }
    }
}

impl<R> Schedule<R> for Sweep<'_, R> {
    fn next(&mut self) -> Option<Batch<R>> {
        self.batches.next().map(Batch::Cases)
    }

    fn observe(&mut self, _: &R, observation: &Observation) {
        if let Some(shape @ Extent::Cells { .. }) = observation.extent
            && let Some(accepted) = observation.accepted
        {
            let census = self.censuses.entry(shape).or_default();
            census.passed += 1;
            census.solvable += u64::from(accepted.steps.is_some());
            if let Some(fewest) = accepted.fewest {
                *census.by_fewest.entry(fewest).or_default() += 1;
            }
        }
    }
}
