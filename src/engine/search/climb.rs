//! Choosing where to climb.
//!
//! Some faults show only on an extreme input, such as one whose answer has a pour too many. A
//! case's *height* is the length of its answer. A *climb* takes a high case, makes small random
//! changes to it, and keeps each change that leads no lower. This file keeps the highest case of the
//! best few families, and picks the next start.

use std::cmp::Reverse;

use crate::engine::case::Case;
use crate::problem::Problem;

/// How many families are climbed at a time. More would leave each too few steps.
const LINEAGES: usize = 4;

/// A family is valued at the height that this many more climbs like its last would bring it to.
/// More favours one that is low but rising; fewer favours the highest.
const CLIMBS_AHEAD: usize = 3;

/// The height that a family's value loses for each climb in a row that gained nothing. More
/// leaves a stuck family sooner; less gives it longer to cross a plateau.
const STALL_PENALTY: usize = 8;

/// A case, and its height.
pub struct Foothold<'a, P: Problem> {
    pub case: Case<'a, P>,
    pub height: usize,
}

/// The highest foothold of each of the most promising families.
pub struct Summits<'a, P: Problem> {
    /// Highest first.
    summits: Vec<Summit<'a, P>>,
}

struct Summit<'a, P: Problem> {
    foothold: Foothold<'a, P>,
    /// What the last climb gained, or `None` before the first.
    gain: Option<usize>,
    /// How many climbs in a row have gained nothing.
    stalls: usize,
}

impl<'a, P: Problem> Summits<'a, P> {
    pub fn new() -> Self {
        Self { summits: Vec::new() }
    }

    /// Keeps `case` if it is among the best. The end of a climb replaces its start even at the
    /// same height, so that the next climb goes on across the plateau.
    pub fn offer(&mut self, case: &Case<'a, P>, height: usize) {
        if self.summits.get(LINEAGES - 1).is_some_and(|lowest| height < lowest.foothold.height) {
            return;
        }
        let summit = |gain, stalls| Summit {
            foothold: Foothold { case: case.clone(), height },
            gain,
            stalls,
        };
        let is_climbed = matches!(case, Case::Mutated { .. });
        match self.summits.iter_mut().find(|known| known.foothold.case.lineage() == case.lineage())
        {
            Some(known) if height > known.foothold.height => {
                *known = summit(is_climbed.then(|| height - known.foothold.height), 0);
            }
            Some(known) if is_climbed => *known = summit(Some(0), known.stalls + 1),
            Some(_) => return,
            None => self.summits.push(summit(None, 0)),
        }
        self.summits.sort_by_key(|summit| Reverse(summit.foothold.height));
        self.summits.truncate(LINEAGES);
    }

    pub fn absorb(&mut self, other: Self) {
        for Summit { foothold, .. } in other.summits {
            self.offer(&foothold.case, foothold.height);
        }
    }

    /// Where to climb next: on a family that has not been tried, or else on the most valued.
    pub fn next_start(&self) -> Option<Foothold<'a, P>> {
        let promise = |summit: &&Summit<'a, P>| match summit.gain {
            None => usize::MAX,
            Some(gain) => (summit.foothold.height + CLIMBS_AHEAD * gain)
                .saturating_sub(STALL_PENALTY * summit.stalls),
        };
        self.summits.iter().min_by_key(|summit| Reverse(promise(summit))).map(
            |Summit { foothold, .. }| Foothold {
                case: foothold.case.clone(),
                height: foothold.height,
            },
        )
    }
}
