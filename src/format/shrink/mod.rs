//! Making a failing input simpler. A pass edits freely, and the builder makes each edit valid.

mod afresh;
mod dependents;
mod escapes;
mod items;
mod probe;
mod removal;
mod values;

use std::cmp::Ordering;
use std::sync::Arc;

use super::build::fit;
use super::generate::{Generable, Recipe};
use super::spelling::ease;
use super::table::Table;
use crate::basics::choices::Choices;
use crate::basics::shrinking::Stage::{Escaping, Opening, Proving, Reducing};
use crate::basics::shrinking::{Candidate, Pass, Trial};
pub use probe::probe;
pub use removal::halved;

/// A pass's view of the search.
pub struct Shrinker<'a> {
    format: &'a Generable,
    trial: &'a mut dyn Trial<Table, Recipe>,
    /// The trial's best, at hand for editing.
    best: Table,
}

pub type TablePass = Pass<fn(&mut Shrinker<'_>)>;

pub const PASSES: [TablePass; 13] = [
    Pass::new("generating smaller cases", Opening, afresh::smaller_sizes),
    // A time-out may stay large, and is then far easier to read with plain values.
    Pass::new("simplifying whole variables", Opening, values::whole_variables),
    Pass::new("halving, with values at their limits", Opening, escapes::halve_at_extremes),
    Pass::new("removing items", Reducing, items::remove_items),
    Pass::new("simplifying whole variables", Reducing, values::whole_variables),
    Pass::new("clearing values", Reducing, values::clear_cells),
    Pass::new("lowering values", Reducing, values::lower_each),
    Pass::new("removing an item and adjusting the rest", Escaping, escapes::remove_and_adjust),
    Pass::new("trying other small cases", Escaping, afresh::just_below),
    Pass::new("removing an item and changing another", Escaping, escapes::remove_and_mutate),
    Pass::new("lowering values in pairs", Escaping, escapes::lower_pairs),
    Pass::new("reordering items", Escaping, escapes::reorder),
    Pass::new("trying every shorter input", Proving, afresh::all_shorter),
];

/// The order among texts of as many tokens and bytes: the first byte that differs decides, and
/// the plainer one wins. So values go down, and letters go towards `a` or `.`.
pub fn compare_spelling(text: &[u8], other: &[u8]) -> Ordering {
    let differing = text.iter().zip(other).find(|(a, b)| a != b);
    differing.map_or(Ordering::Equal, |(&a, &b)| ease(a.into()).cmp(&ease(b.into())))
}

impl<'a> Shrinker<'a> {
    pub fn new(format: &'a Generable, trial: &'a mut dyn Trial<Table, Recipe>) -> Self {
        Self { format, best: Arc::unwrap_or_clone(trial.best()), trial }
    }

    /// Takes the first of `drafts` that, once it is made valid, is simpler and fails alike.
    fn first(&mut self, drafts: impl IntoIterator<Item = Table>) -> bool {
        let format = self.format;
        self.first_valid(drafts.into_iter().filter_map(|draft| fit(format, &draft)))
    }

    fn first_valid(&mut self, inputs: impl Iterator<Item = Table>) -> bool {
        let has_gained =
            !self.trial.is_over() && self.trial.first(&mut inputs.map(Candidate::Input));
        if has_gained {
            self.best = Arc::unwrap_or_clone(self.trial.best());
        }
        has_gained
    }

    /// Takes the first that works of the drafts that `edit` makes of the best, one for each way.
    fn first_edit<T>(
        &mut self,
        ways: impl IntoIterator<Item = T>,
        edit: impl Fn(&mut Table, T),
    ) -> bool {
        let best = self.best.clone();
        self.first(ways.into_iter().map(|way| {
            let mut draft = best.clone();
            edit(&mut draft, way);
            draft
        }))
    }

    /// How many values the best has, with each letter as one.
    fn values(&self) -> usize {
        self.format.variable_ids().map(|id| self.format.values(id, &self.best).count()).sum()
    }

    /// Choices that depend on nothing but the state of the search.
    fn choices(&self) -> Choices<'static> {
        let text = self.format.print(&self.best);
        Choices::seeded(text.len() as u64, text.iter().map(|&byte| u64::from(byte)).sum())
    }
}

/// The parts to try of `len` items: halves, then quarters, and so on down to single ones. Of a
/// long list only some parts of each length are tried, since there a run is dear and a gain small.
fn parts(len: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    const THOROUGH_UP_TO: usize = 200;
    const SAMPLED_PARTS: usize = 4;
    let lengths = std::iter::successors((len > 0).then(|| len.div_ceil(2)), |&length| {
        (length > 1).then(|| length.div_ceil(2))
    });
    lengths.flat_map(move |length| {
        let count = len.div_ceil(length);
        let stride =
            if len <= THOROUGH_UP_TO || count <= 16 { 1 } else { count.div_ceil(SAMPLED_PARTS) };
        // From the end, where taking something away renumbers least.
        (0..count)
            .step_by(stride)
            .map(move |index| (len - index * length).saturating_sub(length)..len - index * length)
    })
}
