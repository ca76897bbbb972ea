//! Finding two sides of a polygon that meet, by the sweep of Shamos and Hoey.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use super::{Point, turn};

/// A side, by the index of the corner that it starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Side {
    index: usize,
    left: Point,
    right: Point,
}

/// From the bottom up, among sides that the sweep is passing and that have not crossed so far.
impl Ord for Side {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.left > other.left {
            return other.cmp(self).reverse();
        }
        let side_of = |point| turn(self.left, self.right, point).reverse();
        side_of(other.left).then_with(|| side_of(other.right)).then(self.index.cmp(&other.index))
    }
}

impl PartialOrd for Side {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Whether two segments have a point in common.
pub fn meet([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let turns = [turn(a, b, c), turn(a, b, d), turn(c, d, a), turn(c, d, b)];
    if turns.iter().all(|turn| turn.is_eq()) {
        return a.min(b).max(c.min(d)) <= a.max(b).min(c.max(d));
    }
    turns[0] != turns[1] && turns[2] != turns[3]
}

/// The lower index comes first. The corners must be distinct, with no three in a row on a line.
pub fn meeting_sides(corners: &[Point]) -> Option<[usize; 2]> {
    let count = corners.len();
    let side = |index: usize| {
        let [from, to] = [corners[index], corners[(index + 1) % count]];
        Side { index, left: from.min(to), right: from.max(to) }
    };
    let clash = |a: Option<&Side>, b: Option<&Side>| {
        let (a, b) = (a?, b?);
        let are_neighbours = [1, count - 1].contains(&a.index.abs_diff(b.index));
        (!are_neighbours && meet([a.left, a.right], [b.left, b.right]))
            .then(|| [a.index.min(b.index), a.index.max(b.index)])
    };
    let mut order: Vec<_> = (0..count).collect();
    order.sort_unstable_by_key(|&index| corners[index]);
    let mut passing = BTreeSet::new();
    for corner in order {
        let mut sides = [side((corner + count - 1) % count), side(corner)];
        // Those that end here go before those that start here come.
        sides.sort_by_key(|side| side.left);
        for side in sides {
            let below = passing.range(..side).next_back();
            let above = passing.range((Excluded(side), Unbounded)).next();
            let starts = side.left == corners[corner];
            let found = if starts {
                clash(below, Some(&side)).or(clash(Some(&side), above))
            } else {
                clash(below, above)
            };
            if found.is_some() {
                return found;
            }
            if starts {
                passing.insert(side)
            } else {
                passing.remove(&side)
            };
        }
    }
    None
}
