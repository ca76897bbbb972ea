//! The tokens that stand for one variable, and what holds for them in every example.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::lines::integer;
use crate::format::spelling::MAX_DECIMALS;

/// The values of one array, or of one field down a run, or a single one.
#[derive(Clone)]
pub struct Series<T> {
    pub instance: usize,
    pub values: Vec<T>,
}

#[derive(Clone)]
pub struct Column<T> {
    pub groups: Vec<Series<T>>,
}

impl<T: Copy + Eq + std::hash::Hash> Column<T> {
    pub fn values(&self) -> impl Iterator<Item = T> {
        self.groups.iter().flat_map(|group| group.values.iter().copied())
    }

    /// Each value, with its instance.
    pub fn cells(&self) -> impl Iterator<Item = (usize, T)> {
        self.groups
            .iter()
            .flat_map(|group| group.values.iter().map(|&value| (group.instance, value)))
    }

    pub fn longest(&self) -> usize {
        self.groups.iter().map(|group| group.values.len()).max().unwrap_or(0)
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> Option<U>) -> Option<Column<U>> {
        let group = |group: &Series<T>| {
            Some(Series {
                instance: group.instance,
                values: group.values.iter().copied().map(&convert).collect::<Option<_>>()?,
            })
        };
        Some(Column { groups: self.groups.iter().map(group).collect::<Option<_>>()? })
    }

    pub fn is_distinct(&self) -> bool {
        let is_distinct = |group: &Series<T>| {
            let mut seen = FxHashSet::default();
            group.values.iter().all(|&value| seen.insert(value))
        };
        self.longest() > 1 && self.groups.iter().all(is_distinct)
    }

    /// Its different values, unless they are more than `most`.
    pub fn few(&self, most: usize) -> Option<BTreeSet<T>>
    where
        T: Ord,
    {
        self.values().try_fold(BTreeSet::new(), |mut seen, value| {
            seen.insert(value);
            (seen.len() <= most).then_some(seen)
        })
    }
}

impl Column<&str> {
    /// The tokens as numbers with their points moved by so many decimals, if they are numbers.
    pub fn numbers(&self) -> Option<(Column<i64>, u32)> {
        let decimals = self
            .values()
            .map(|token| token.split_once('.').map_or(0, |(_, fraction)| fraction.len()))
            .max()?;
        let scaled = |token: &str| {
            let (whole, fraction) = token.split_once('.').unwrap_or((token, "0"));
            let is_real = (whole == "-0" || integer(whole).is_some())
                && !fraction.is_empty()
                && fraction.bytes().all(|byte| byte.is_ascii_digit());
            is_real.then(|| format!("{whole}{fraction:0<decimals$}").parse().ok())?
        };
        let numbers = if decimals == 0 { self.map(integer) } else { self.map(scaled) };
        numbers.zip(u32::try_from(decimals).ok().filter(|&decimals| decimals <= MAX_DECIMALS))
    }

    pub fn alphabet(&self) -> BTreeSet<char> {
        let mut is_seen = [false; 128];
        let letters = self.values().flat_map(str::chars);
        letters
            .filter(|&letter| {
                is_seen.get_mut(letter as usize).is_none_or(|seen| !std::mem::replace(seen, true))
            })
            .collect()
    }

    /// How often `letter` comes in an instance, if that is the same in all.
    pub fn fixed_count(&self, letter: char) -> Option<usize> {
        let instances = self.groups.chunk_by(|a, b| a.instance == b.instance);
        let mut counts = instances.map(|groups| {
            groups
                .iter()
                .flat_map(|group| &group.values)
                .map(|token| token.matches(letter).count())
                .sum()
        });
        counts.next().filter(|&first| counts.all(|other: usize| other == first))
    }
}

impl Column<i64> {
    pub fn least(&self) -> i64 {
        self.values().min().unwrap_or(0)
    }

    pub fn most(&self) -> i64 {
        self.values().max().unwrap_or(0)
    }

    /// Whether the values are so many for their range that one beyond it would have shown.
    pub fn is_dense(&self) -> bool {
        self.values().count() as u64 / 4 > self.most().abs_diff(self.least())
    }

    /// Whether there are more values than their range holds, or they are only signs and bits.
    pub fn repeats_few(&self) -> bool {
        self.values().count() as u64 > self.most().abs_diff(self.least()).saturating_add(1)
            || self.values().all(|value| (-1..=1).contains(&value))
    }

    /// Whether random values from their range would have had several ties.
    pub fn would_collide(&self) -> bool {
        let pairs: usize = self.groups.iter().map(|group| group.values.len().pow(2) / 2).sum();
        pairs as u64 / 3 > self.most().abs_diff(self.least())
    }

    /// Whether each value is `in_order` with the next, and enough of them differ to show it.
    pub fn is_sorted_by(&self, in_order: fn(&i64, &i64) -> bool) -> bool {
        let steps = self
            .groups
            .iter()
            .flat_map(|group| group.values.windows(2))
            .filter(|pair| pair[0] != pair[1]);
        steps.count() >= 2 && self.groups.iter().all(|group| group.values.is_sorted_by(in_order))
    }

    /// Whether each group has the numbers from `first` on, once each.
    pub fn is_permutation(&self, first: i64) -> bool {
        let fits = |group: &Series<i64>| {
            group
                .values
                .iter()
                .all(|value| (first..first + group.values.len() as i64).contains(value))
        };
        self.groups.iter().all(fits) && self.is_distinct()
    }

    /// Whether the value at each index, from 0, is at most that index and `offset`.
    pub fn is_below_index(&self, offset: i64) -> bool {
        self.longest() > 2
            && self
                .groups
                .iter()
                .all(|group| group.values.iter().zip(offset..).all(|(&value, most)| value <= most))
    }

    /// The remainder by two, if enough different values share it.
    pub fn parity(&self) -> Option<i64> {
        let first = self.values().next()?.rem_euclid(2);
        (self.few(5).is_none() && self.values().all(|value| value.rem_euclid(2) == first))
            .then_some(first)
    }
}
