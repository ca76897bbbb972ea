//! Making a failing input simpler. A pass edits freely, and the builder makes each edit valid.

mod afresh;
mod escapes;
mod items;
mod removal;
mod values;

use std::cmp::Ordering;

use super::generate::{Generable, Recipe};
use super::spelling::ease;
use super::table::Table;
use crate::basics::choices::Choices;

/// What a pass needs from whoever runs the programs.
pub trait Bench {
    /// Makes the first of the valid `inputs` that is simpler and fails alike the best, and gives
    /// that. Some of them may be drawn in vain.
    fn first(&mut self, inputs: &mut dyn Iterator<Item = Table>) -> Option<Table>;

    /// Whether the pass must end.
    fn is_over(&self) -> bool;

    /// How many runs on small inputs a pass can afford.
    fn spare_runs(&self) -> usize;

    /// Declares that every shorter input has been tried.
    fn declare_smallest(&mut self);
}

/// A pass's view of the search.
pub struct Shrinker<'a> {
    pub format: &'a Generable,
    pub bench: &'a mut dyn Bench,
    /// The simplest input known to fail.
    pub best: Table,
    /// The recipe of the case that first failed, if the format made it.
    pub origin: Option<Recipe>,
}

/// When a pass is worth running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    AtFirst,
    Always,
    WhenStuck,
    AtLast,
}

pub struct Pass {
    /// It follows "by" in a sentence.
    pub name: &'static str,
    pub occasion: Occasion,
    pub run: fn(&mut Shrinker<'_>),
}

const fn pass(name: &'static str, occasion: Occasion, run: fn(&mut Shrinker<'_>)) -> Pass {
    Pass { name, occasion, run }
}

pub const PASSES: [Pass; 12] = [
    pass("generating smaller cases", Occasion::AtFirst, afresh::smaller_sizes),
    // A time-out may stay large, and is then far easier to read with plain values.
    pass("simplifying whole variables", Occasion::AtFirst, values::whole_variables),
    pass("removing items", Occasion::Always, items::remove_items),
    pass("simplifying whole variables", Occasion::Always, values::whole_variables),
    pass("clearing values", Occasion::Always, values::clear_cells),
    pass("lowering values", Occasion::Always, values::lower_each),
    pass(
        "removing an item and adjusting the rest",
        Occasion::WhenStuck,
        escapes::remove_and_adjust,
    ),
    pass("trying other small cases", Occasion::WhenStuck, afresh::just_below),
    pass("removing an item and changing another", Occasion::WhenStuck, escapes::remove_and_mutate),
    pass("lowering values in pairs", Occasion::WhenStuck, escapes::lower_pairs),
    pass("reordering items", Occasion::WhenStuck, escapes::reorder),
    pass("trying every shorter input", Occasion::AtLast, afresh::all_shorter),
];

/// The order among texts of as many tokens and bytes: the first byte that differs decides, and
/// the plainer one wins. So values go down, and letters go towards `a` or `.`.
pub fn compare_spelling(text: &[u8], other: &[u8]) -> Ordering {
    let differing = text.iter().zip(other).find(|(a, b)| a != b);
    differing.map_or(Ordering::Equal, |(&a, &b)| ease(a.into()).cmp(&ease(b.into())))
}

impl Shrinker<'_> {
    /// Takes the first of `drafts` that, once it is made valid, is simpler and fails alike.
    fn first(&mut self, drafts: impl IntoIterator<Item = Table>) -> bool {
        let format = self.format;
        self.first_valid(drafts.into_iter().filter_map(|draft| format.fit(&draft)))
    }

    fn first_valid(&mut self, mut inputs: impl Iterator<Item = Table>) -> bool {
        !self.bench.is_over()
            && self.bench.first(&mut inputs).map(|best| self.best = best).is_some()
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
    let lengths = std::iter::successors(Some(len.div_ceil(2)), |&length| {
        (length > 1).then(|| length.div_ceil(2))
    });
    lengths.filter(move |_| len > 0).flat_map(move |length| {
        let count = len.div_ceil(length);
        let stride =
            if len <= THOROUGH_UP_TO || count <= 16 { 1 } else { count.div_ceil(SAMPLED_PARTS) };
        // From the end, where taking something away renumbers least.
        (0..count)
            .step_by(stride)
            .map(move |index| (len - index * length).saturating_sub(length)..len - index * length)
    })
}
