//! The pass that removes tests, elements, letters, queries, edges and vertices.

use super::removal::{Dimension, dimensions, fates, remove};
use super::{Shrinker, parts};
use crate::format::model::VariableId;

/// Outer sizes go first, so that one test is found before it is looked into.
pub fn remove_items(shrinker: &mut Shrinker<'_>) {
    let format = shrinker.format;
    let mut sizes: Vec<_> = format.variable_ids().filter(|&id| format[id].is_size()).collect();
    sizes.sort_by_key(|&id| format[format[id].site.scope].depth);
    // A first round takes only large parts of each, which makes every later run cheap.
    for tries in [8, usize::MAX] {
        for &size in &sizes {
            shorten_all(shrinker, size);
            for index in (0..dimensions(format, size, &shrinker.best).len()).rev() {
                if shrinker.trial.is_over() {
                    return;
                }
                remove_from(shrinker, size, index, tries);
            }
        }
    }
}

/// Halves every value of `size` at once, where it has too many to take them in turn.
fn shorten_all(shrinker: &mut Shrinker<'_>, size: VariableId) {
    let format = shrinker.format;
    while format.values(size, &shrinker.best).nth(4).is_some()
        && shrinker.first_edit([()], |draft, ()| format.change_values(size, draft, |len| len / 2))
    {
    }
}

/// Goes on until `tries` parts in a row have been needed.
fn remove_from(shrinker: &mut Shrinker<'_>, size: VariableId, index: usize, tries: usize) {
    let format = shrinker.format;
    let dimension =
        |shrinker: &Shrinker<'_>| dimensions(format, size, &shrinker.best).get(index).copied();
    let mut longest = usize::MAX;
    while let Some(dimension @ Dimension { len, .. }) = dimension(shrinker) {
        let spare = len.saturating_sub(format[size].span.low.max(0) as usize);
        let all =
            (spare > len.div_ceil(2) && longest >= spare).then(|| [len - spare..len, 0..spare]);
        // Parts of an even length keep brackets balanced, and counts even.
        let pair_starts = if len <= 40 { len.saturating_sub(1) } else { 0 };
        let pairs = (0..pair_starts).rev().map(|start| start..start + 2);
        let parts = parts(len).filter(|part| part.len() <= longest).chain(pairs);
        let parts =
            all.into_iter().flatten().chain(parts).filter(|part| part.len() <= spare).take(tries);
        let ways = parts
            .flat_map(|part| fates(format, size).iter().map(move |&fate| (part.clone(), fate)));
        if !shrinker
            .first_edit(ways, |draft, (part, fate)| remove(format, draft, dimension, part, fate))
        {
            return;
        }
        // Far longer parts than the one that went have just been found to be needed.
        let now = dimensions(format, size, &shrinker.best).get(index).map_or(0, |now| now.len);
        longest = 2 * len.saturating_sub(now).max(1);
    }
}
