//! Changing the values of a shrunk input one at a time, to learn which of them matter.

use std::cmp::Reverse;

use super::removal::{Fate, dimensions, remove};
use super::values::{ValueAt, cells, set};
use crate::basics::insight::{FreeValue, Insight, NearestPass, Reaction};
use crate::format::build::fit;
use crate::format::model::{ROOT, VariableId};
use crate::format::span::Int;
use crate::format::{Format, Table};

/// It takes so many other values, or all that there are, to say that one does not matter.
const ENOUGH_OTHERS: usize = 4;
/// A variable with so few values gets them all, as any one letter may be special.
const FEW_VALUES: Int = 26;
/// Below this, that a neighbour passes says nothing of a magnitude.
const LEAST_THRESHOLD: u64 = 10;
/// A longer input is too long to read.
const SHOWN_BYTES: usize = 2000;

struct Prober<'a> {
    format: &'a Format,
    input: &'a Table,
    run: &'a mut dyn FnMut(&Table) -> Reaction,
    is_over: bool,
}

/// Two values of one variable, on which the solution passes and fails.
struct Boundary {
    cell: ValueAt,
    passing: i64,
    failing: i64,
    is_threshold: bool,
    input: Table,
}

pub fn probe(format: &Format, input: &Table, run: &mut dyn FnMut(&Table) -> Reaction) -> Insight {
    let mut prober = Prober { format, input, run, is_over: false };
    let mut cells = cells(format, input);
    if cells.is_empty() {
        cells =
            single_values(format, input).filter(|cell| !format[cell.variable].is_size()).collect();
    }
    cells.retain(|cell| format[cell.variable].spelling.is_written());
    // Shrinking has left a value large only if it must be, so that tells most.
    cells.sort_by_key(|cell| Reverse(cell.value.unsigned_abs()));
    let mut boundaries = Vec::from_iter(prober.without_last_item());
    let mut free_values = Vec::new();
    for cell in cells {
        match prober.vary(cell) {
            Variation::Matters(boundary) => boundaries.push(boundary),
            Variation::Free(free) => free_values.push((cell, free)),
            Variation::Unclear => {}
        }
    }
    free_values.sort_by_key(|(cell, free)| (free.line, cell.variable, cell.index));
    let nearest = boundaries.into_iter().min_by_key(|it| {
        let magnitude = if it.is_threshold { it.failing.unsigned_abs() } else { 0 };
        (Reverse(magnitude), format[it.cell.variable].is_size(), it.passing.abs_diff(it.cell.value))
    });
    Insight {
        free_values: free_values.into_iter().map(|(_, free)| free).collect(),
        nearest_pass: nearest.map(|boundary| prober.describe(&boundary)),
    }
}

/// Those that the input has just once.
fn single_values(format: &Format, input: &Table) -> impl Iterator<Item = ValueAt> {
    format.variable_ids().filter_map(move |variable| {
        let mut values = format.values(variable, input);
        let value = values.next()?;
        values.next().is_none().then_some(ValueAt { variable, index: 0, value })
    })
}

enum Variation {
    Matters(Boundary),
    Free(FreeValue),
    Unclear,
}

impl Prober<'_> {
    fn react(&mut self, input: &Table) -> Reaction {
        let reaction = if self.is_over { Reaction::TooLate } else { (self.run)(input) };
        self.is_over = reaction == Reaction::TooLate;
        reaction
    }

    /// The input with this one `value` changed, if it is then valid as it stands.
    fn with(&self, cell: ValueAt, value: Int) -> Option<Table> {
        if self.is_over || !self.format[cell.variable].span.contains(value) {
            return None;
        }
        let mut draft = self.input.clone();
        set(self.format, &mut draft, cell, value);
        fit(self.format, &draft).filter(|fitted| *fitted == draft)
    }

    /// `None` if the format has no such input.
    fn reaction_at(&mut self, cell: ValueAt, value: Int) -> Option<Reaction> {
        self.with(cell, value).map(|input| self.react(&input))
    }

    /// The nearest come first. Dear ones, as large numbers are for a brute force, come last.
    fn others(&self, cell: ValueAt) -> Vec<Int> {
        let span = self.format[cell.variable].span;
        let value = Int::from(cell.value);
        let inwards = if value > self.format.simplest(cell.variable).into() { -1 } else { 1 };
        let near = [1, -1, 2, -2, 3, -3, 4, 5, -4, -5].map(|step| value + inwards * step);
        let far =
            [0, value / 2, 2 * value + 1, value + 10, -value, value + 101, span.low, span.high];
        let rest =
            (span.low..=span.high).take(if span.len() <= FEW_VALUES { usize::MAX } else { 0 });
        let mut others = Vec::new();
        for other in near
            .into_iter()
            .chain(far)
            .chain(rest)
            .filter(|&other| other != value && span.contains(other))
        {
            if !others.contains(&other) {
                others.push(other);
            }
        }
        others
    }

    fn vary(&mut self, cell: ValueAt) -> Variation {
        let variable = &self.format[cell.variable];
        let mut tried = Vec::new();
        let mut line = 0;
        let mut is_clear = true;
        for other in self.others(cell) {
            let Some(input) = self.with(cell, other) else { continue };
            match self.react(&input) {
                Reaction::Passes => return Variation::Matters(self.narrow(cell, other, input)),
                Reaction::FailsAlike => tried.push(variable.text_of(other as i64)),
                Reaction::FailsOtherwise | Reaction::TooLate => is_clear = false,
                Reaction::Unknown => {}
            }
            if line == 0 {
                line = self.first_changed_line(&input);
            }
        }
        let enough =
            ENOUGH_OTHERS.min((variable.span.len() - 1).try_into().unwrap_or(usize::MAX)).max(1);
        if is_clear && !self.is_over && tried.len() >= enough {
            Variation::Free(FreeValue { name: self.name(cell), line, tried })
        } else {
            Variation::Unclear
        }
    }

    /// Halves the gap between the cell's own value and one that is `passing`.
    fn narrow(&mut self, cell: ValueAt, mut passing: Int, mut input: Table) -> Boundary {
        let is_number = self.format[cell.variable].spelling.is_number();
        let mut failing = Int::from(cell.value);
        while is_number && passing.abs_diff(failing) > 1 {
            let middle = passing.midpoint(failing);
            let Some(between) = self.with(cell, middle) else { break };
            match self.react(&between) {
                Reaction::Passes => (passing, input) = (middle, between),
                Reaction::FailsAlike => failing = middle,
                _ => break,
            }
        }
        let step = failing - passing;
        let reach = (failing.abs() / 8).max(3);
        let is_threshold = is_number
            && step.abs() == 1
            && failing.unsigned_abs() >= LEAST_THRESHOLD.into()
            && [1, reach]
                .into_iter()
                .all(|far| self.reaction_at(cell, passing - step * far) == Some(Reaction::Passes))
            && [1, reach].into_iter().all(|far| {
                matches!(
                    self.reaction_at(cell, failing + step * far),
                    None | Some(Reaction::FailsAlike)
                )
            })
            && !self.is_over;
        Boundary { cell, passing: passing as i64, failing: failing as i64, is_threshold, input }
    }

    /// The largest count that passes once its last item is gone.
    fn without_last_item(&mut self) -> Option<Boundary> {
        let Self { format, input, .. } = *self;
        let mut sizes: Vec<_> =
            single_values(format, input).filter(|cell| format[cell.variable].is_size()).collect();
        sizes.sort_by_key(|cell| Reverse(cell.value));
        sizes.into_iter().find_map(|cell| {
            let shorter = cut(format, input, cell.variable, cell.value - 1)?;
            if self.react(&shorter) != Reaction::Passes {
                return None;
            }
            let is_threshold = cell.value.unsigned_abs() >= LEAST_THRESHOLD
                && cut(format, input, cell.variable, cell.value / 2)
                    .is_some_and(|half| self.react(&half) == Reaction::Passes);
            Some(Boundary {
                cell,
                passing: cell.value - 1,
                failing: cell.value,
                is_threshold,
                input: shorter,
            })
        })
    }

    fn first_changed_line(&self, other: &Table) -> usize {
        let [ours, theirs] = [self.input, other].map(|input| self.format.print(input));
        let shared = ours.iter().zip(&theirs).take_while(|(a, b)| a == b);
        1 + shared.filter(|(byte, _)| **byte == b'\n').count()
    }

    /// One of several values has its place among them all, as in `a[3]`.
    fn name(&self, cell: ValueAt) -> String {
        let variable = &self.format[cell.variable];
        let is_alone = self.format.values(cell.variable, self.input).nth(1).is_none();
        if variable.site.scope == ROOT || (is_alone && self.format[variable.site.scope].has_lines())
        {
            variable.name.clone()
        } else {
            format!("{}[{}]", variable.name, cell.index + 1)
        }
    }

    fn describe(&self, boundary: &Boundary) -> NearestPass {
        let variable = &self.format[boundary.cell.variable];
        let text = self.format.print(&boundary.input);
        let spelt = |value: i64| {
            if variable.is_size() { value.to_string() } else { variable.text_of(value) }
        };
        NearestPass {
            name: self.name(boundary.cell),
            passes_at: spelt(boundary.passing),
            fails_at: spelt(boundary.failing),
            threshold: boundary.is_threshold,
            shorter: variable.is_size(),
            input: (text.len() <= SHOWN_BYTES).then(|| String::from_utf8_lossy(&text).into_owned()),
        }
    }
}

/// `input` with only the first `kept` items of `size`, if nothing else has to be mended for that.
fn cut(format: &Format, input: &Table, size: VariableId, kept: i64) -> Option<Table> {
    let dimension = dimensions(format, size, input).pop()?;
    let mut draft = input.clone();
    remove(
        format,
        &mut draft,
        dimension,
        usize::try_from(kept).ok()?..dimension.len,
        Fate::Dropped,
    );
    fit(format, &draft).filter(|fitted| *fitted == draft)
}
