//! What a collection holds, as an input is read or built.
//!
//! A change takes effect at once, and yet a line sees the entries as they were before it: its own
//! additions are hidden from it, and what it has taken out is remembered.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::basics::choices::Choices;

/// One value, several that were added together, or the letters of a string.
pub type Entry = SmallVec<[i64; 2]>;

/// How many entries were added before this one.
pub type Serial = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Add {
        is_new: bool,
    },
    Find,
    /// It differs from the entry that was last found.
    FindOther,
    /// Of equal entries, the oldest goes.
    Take,
    Drop(Age),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Age {
    Newest,
    Oldest,
}

#[derive(Clone, Default)]
pub struct Store {
    is_unordered: bool,
    /// All that were ever added, by their serials.
    added: Vec<Entry>,
    held: BTreeSet<Serial>,
    copies: FxHashMap<Entry, Copies>,
    /// Kept only once the least or the greatest has been asked for.
    by_value: OnceCell<BTreeSet<(Entry, Serial)>>,
    line: Line,
    journal: Vec<Change>,
    last_removed: Option<Serial>,
    last_found: Option<Entry>,
}

/// The equal entries that are held: `serials`, from `start` on.
#[derive(Clone, Default)]
struct Copies {
    serials: SmallVec<[Serial; 2]>,
    start: u32,
    /// The number of the line that last took one out.
    removed_in: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct Line {
    number: u32,
    first_serial: Serial,
}

#[derive(Clone, Copy)]
enum Change {
    Added,
    Removed(Serial),
}

/// A state to go back to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    changes: usize,
    line: Line,
}

impl Copies {
    fn held(&self) -> &[Serial] {
        &self.serials[self.start as usize..]
    }
}

impl Store {
    pub fn new(is_unordered: bool) -> Self {
        Self { is_unordered, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.held.len()
    }

    pub fn end_line(&mut self) {
        self.line = Line { number: self.line.number + 1, first_serial: self.added.len() as Serial };
    }

    /// The entry that `action` is about, or `None` if it cannot be done. A drop ignores `entry`.
    pub fn apply(&mut self, action: Action, mut entry: Entry) -> Option<Serial> {
        if self.is_unordered {
            entry.sort_unstable();
        }
        let serial = match action {
            Action::Add { is_new } => return self.add(entry, is_new),
            Action::FindOther if self.last_found.as_ref() == Some(&entry) => return None,
            Action::Find | Action::FindOther => {
                let serial = self.seen(&entry);
                self.last_found = Some(entry);
                return serial;
            }
            Action::Take => self.takeable(&entry)?,
            Action::Drop(age) => self.by_age(age)?,
        };
        self.remove(serial);
        Some(serial)
    }

    /// Whether `action` could be done with `entry`.
    pub fn allows(&self, action: Action, entry: &Entry) -> bool {
        if self.is_unordered && !entry.is_sorted() {
            let mut sorted = entry.clone();
            sorted.sort_unstable();
            return self.allows(action, &sorted);
        }
        match action {
            Action::Add { is_new } => {
                !is_new || self.copies.get(entry).is_none_or(|it| self.line.finds_none(it))
            }
            Action::FindOther if self.last_found.as_ref() == Some(entry) => false,
            Action::Find | Action::FindOther => self.seen(entry).is_some(),
            Action::Take => self.takeable(entry).is_some(),
            Action::Drop(age) => self.by_age(age).is_some(),
        }
    }

    fn takeable(&self, entry: &Entry) -> Option<Serial> {
        let oldest = *self.copies.get(entry)?.held().first()?;
        (oldest < self.line.first_serial).then_some(oldest)
    }

    fn seen(&self, entry: &Entry) -> Option<Serial> {
        self.takeable(entry).or_else(|| {
            let copies = self.copies.get(entry)?;
            if copies.removed_in == Some(self.line.number) { self.last_removed } else { None }
        })
    }

    fn by_age(&self, age: Age) -> Option<Serial> {
        let mut visible = self.held.range(..self.line.first_serial).copied();
        if age == Age::Newest { visible.next_back() } else { visible.next() }
    }

    fn add(&mut self, entry: Entry, is_new: bool) -> Option<Serial> {
        let serial = self.added.len() as Serial;
        let copies = self.copies.entry(Entry::from_slice(&entry)).or_default();
        if is_new && !self.line.finds_none(copies) {
            return None;
        }
        copies.serials.push(serial);
        self.added.push(entry);
        self.set_held(serial, true);
        self.journal.push(Change::Added);
        Some(serial)
    }

    fn copies_of(&mut self, serial: Serial) -> &mut Copies {
        self.copies.get_mut(&self.added[serial as usize]).expect("it was added")
    }

    fn remove(&mut self, serial: Serial) {
        let line = self.line.number;
        let copies = self.copies_of(serial);
        copies.removed_in = Some(line);
        match copies.serials.partition_point(|&other| other < serial) {
            place if place == copies.start as usize => copies.start += 1,
            // It is the last, but for any that the line at hand has added.
            place => _ = copies.serials.remove(place),
        }
        self.set_held(serial, false);
        self.journal.push(Change::Removed(serial));
        self.last_removed = Some(serial);
    }

    fn set_held(&mut self, serial: Serial, is_held: bool) {
        fn set<T: Ord>(set: &mut BTreeSet<T>, member: T, is_in: bool) {
            if is_in {
                set.insert(member)
            } else {
                set.remove(&member)
            };
        }
        set(&mut self.held, serial, is_held);
        if let Some(by_value) = self.by_value.get_mut() {
            set(by_value, (Entry::from_slice(&self.added[serial as usize]), serial), is_held);
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { changes: self.journal.len(), line: self.line }
    }

    pub fn restore(&mut self, checkpoint: Checkpoint) {
        self.line = checkpoint.line;
        for change in self.journal.split_off(checkpoint.changes).into_iter().rev() {
            match change {
                Change::Added => {
                    let serial = self.added.len() as Serial - 1;
                    self.copies_of(serial).serials.pop();
                    self.set_held(serial, false);
                    self.added.pop();
                }
                Change::Removed(serial) => {
                    let copies = self.copies_of(serial);
                    copies.removed_in = None;
                    match copies.serials.binary_search(&serial) {
                        Ok(_) => copies.start -= 1,
                        Err(place) => copies.serials.insert(place, serial),
                    }
                    self.set_held(serial, true);
                }
            }
        }
    }
}

impl Line {
    /// Whether there is none of these `copies`, and was none before this line.
    fn finds_none(self, copies: &Copies) -> bool {
        copies.held().is_empty() && copies.removed_in != Some(self.number)
    }
}

/// Entries to wish for.
impl Store {
    fn entry(&self, serial: Serial) -> Option<&Entry> {
        self.added.get(serial as usize)
    }

    pub fn aged(&self, age: Age) -> Option<&Entry> {
        self.entry(self.by_age(age)?)
    }

    pub fn any(&self, choices: &mut Choices<'_>) -> Option<&Entry> {
        let [oldest, newest] = [self.by_age(Age::Oldest)?, self.by_age(Age::Newest)?];
        let start = choices.between(oldest as usize, newest as usize) as Serial;
        self.entry(*self.held.range(start..).next()?)
    }

    pub fn least(&self) -> Option<&Entry> {
        self.by_value().first().map(|(entry, _)| entry)
    }

    pub fn greatest(&self) -> Option<&Entry> {
        self.by_value().last().map(|(entry, _)| entry)
    }

    fn by_value(&self) -> &BTreeSet<(Entry, Serial)> {
        let keyed = |&serial: &Serial| (self.added[serial as usize].clone(), serial);
        self.by_value.get_or_init(|| self.held.iter().map(keyed).collect())
    }

    pub fn last_removed(&self) -> Option<&Entry> {
        self.entry(self.last_removed?)
    }

    /// With those that have been taken out since.
    pub fn ever_added(&self) -> &[Entry] {
        &self.added
    }
}

#[cfg(test)]
mod tests {
    use smallvec::smallvec;

    use super::*;

    #[test]
    fn it_does_what_a_plain_list_does_and_can_go_back() {
        use Action::{Add, Drop, Find, Take};
        let actions = [
            Add { is_new: false },
            Add { is_new: false },
            Add { is_new: true },
            Find,
            Take,
            Drop(Age::Newest),
            Drop(Age::Oldest),
        ];
        let mut choices = Choices::seeded(1, 0);
        let mut store = Store::new(false);
        let mut list = Vec::new();
        for _ in 0..20_000 {
            let checkpoint = store.checkpoint();
            let mut kept = list.clone();
            let mut added = Vec::new();
            for _ in 0..choices.between(1, 3) {
                let action = choices.pick(&actions);
                let value = choices.below(4) as i64;
                let expected = match action {
                    Add { is_new: true } if list.contains(&value) || added.contains(&value) => {
                        false
                    }
                    Add { .. } => {
                        added.push(value);
                        true
                    }
                    Find => list.contains(&value),
                    Take => {
                        kept.iter().position(|&it| it == value).map(|at| kept.remove(at)).is_some()
                    }
                    Action::FindOther => unreachable!(),
                    Drop(Age::Newest) => kept.pop().is_some(),
                    Drop(Age::Oldest) => (!kept.is_empty()).then(|| kept.remove(0)).is_some(),
                };
                assert_eq!(store.allows(action, &smallvec![value]), expected);
                assert_eq!(store.apply(action, smallvec![value]).is_some(), expected);
            }
            store.end_line();
            if choices.one_in(4) {
                store.restore(checkpoint);
            } else {
                list = [kept, added].concat();
            }
            let held: Vec<_> = store.held.iter().map(|&it| store.added[it as usize][0]).collect();
            assert_eq!(held, list);
            assert_eq!(store.least().map(|entry| entry[0]), list.iter().copied().min());
        }
    }
}
