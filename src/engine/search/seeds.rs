//! The inputs that breeding draws on: for each feature, the lightest that has it.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::feature::Feature;
use crate::basics::choices::Choices;
use crate::process::NearMiss;

/// A heavier input takes as long as hundreds of small ones, and few references can answer it.
pub const MAX_SEED_WEIGHT: usize = 64 << 10;

/// A parent is the holder of the rarest of up to this many features. More favours the rarest more.
const TOURNAMENT: usize = 64;

pub struct Seed<I> {
    pub input: Arc<I>,
    pub lineage: &'static str,
    pub size: usize,
    pub weight: usize,
    pub near_misses: Vec<NearMiss>,
}

/// A seed, and the feature that it was chosen for.
pub struct Parent<I> {
    pub seed: Arc<Seed<I>>,
    pub feature: Feature,
}

struct Holding<I> {
    parent: Parent<I>,
    /// The cases that had the feature, and the effort of breeding for it, in small cases.
    wear: u64,
}

/// A unit gathers one of its own, and the scheduler adds those up.
pub struct SeedPool<I> {
    /// In the order in which they were found, so that choices among them repeat.
    holdings: Vec<Holding<I>>,
    places: FxHashMap<Feature, usize>,
    /// Effort on features that this pool may not have.
    efforts: Vec<(Feature, u64)>,
    /// How many holdings [`Self::take_pioneers`] has been through, and their blocks.
    surveyed: usize,
    known_blocks: FxHashSet<u32>,
}

impl<I> SeedPool<I> {
    pub fn new() -> Self {
        Self {
            holdings: Vec::new(),
            places: FxHashMap::default(),
            efforts: Vec::new(),
            surveyed: 0,
            known_blocks: FxHashSet::default(),
        }
    }

    pub fn offer(&mut self, seed: Seed<I>, features: impl Iterator<Item = Feature>) {
        let seed = Arc::new(seed);
        features.for_each(|feature| self.hold(&seed, feature, 1));
    }

    /// Notes that breeding for `feature` has cost as much as so many small cases.
    pub fn charge(&mut self, feature: Feature, effort: u64) {
        self.efforts.push((feature, effort));
    }

    pub fn absorb(&mut self, other: Self) {
        for Holding { parent, wear } in other.holdings {
            self.hold(&parent.seed, parent.feature, wear);
        }
        for (feature, effort) in other.efforts {
            if let Some(&place) = self.places.get(&feature) {
                self.holdings[place].wear += effort;
            }
        }
    }

    /// `None` while it is empty.
    pub fn choose(&self, choices: &mut Choices<'_>) -> Option<Parent<I>> {
        let entrants = if self.holdings.is_empty() { 0 } else { choices.any_scale(TOURNAMENT) };
        let drawn = (0..entrants).map(|_| &self.holdings[choices.below(self.holdings.len())]);
        let Parent { seed, feature } = &drawn.min_by_key(|holding| holding.wear)?.parent;
        Some(Parent { seed: Arc::clone(seed), feature: *feature })
    }

    /// The seeds that have reached a new block since this was last asked, the latest first.
    pub fn take_pioneers(&mut self) -> Vec<Arc<Seed<I>>> {
        let mut pioneers = Vec::<Arc<Seed<I>>>::new();
        for Holding { parent, .. } in &self.holdings[self.surveyed..] {
            if let Feature::Visits { block, .. } = parent.feature
                && self.known_blocks.insert(block)
                && !pioneers.iter().any(|known| Arc::ptr_eq(known, &parent.seed))
            {
                pioneers.push(Arc::clone(&parent.seed));
            }
        }
        self.surveyed = self.holdings.len();
        pioneers.reverse();
        pioneers
    }

    /// A newer seed of the same weight wins, so that breeding can drift across a plateau.
    fn hold(&mut self, seed: &Arc<Seed<I>>, feature: Feature, wear: u64) {
        match self.places.entry(feature) {
            Entry::Occupied(place) => {
                let holding = &mut self.holdings[*place.get()];
                holding.wear += wear;
                if seed.weight <= holding.parent.seed.weight {
                    holding.parent.seed = Arc::clone(seed);
                }
            }
            Entry::Vacant(place) => {
                place.insert(self.holdings.len());
                let parent = Parent { seed: Arc::clone(seed), feature };
                self.holdings.push(Holding { parent, wear });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lightest_holder_of_the_rarest_feature_is_chosen_most() {
        let mut pool = SeedPool::new();
        let mut offer = |weight: usize, kind| {
            let seed = Seed {
                input: Arc::new(weight),
                lineage: "",
                size: 1,
                weight,
                near_misses: Vec::new(),
            };
            pool.offer(seed, [Feature::Answer(kind)].into_iter());
        };
        (0..500).for_each(|case| offer(1, (case % 5) as u8));
        [30, 20, 40].into_iter().for_each(|weight| offer(weight, 9));
        let mut choices = Choices::seeded(1, 0);
        let chosen: Vec<_> =
            (0..100).map(|_| *pool.choose(&mut choices).unwrap().seed.input).collect();
        assert!(chosen.iter().all(|weight| [1, 20].contains(weight)));
        assert!(chosen.iter().filter(|&&weight| weight == 20).count() > 50);
    }
}
