//! Taking items out of an input, with all that counts them or points at them.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::dependents::Dependents;
use crate::format::build::fit;
use crate::format::expr::Linear;
use crate::format::facts::{edges_of, facts};
use crate::format::graph::Edge;
use crate::format::model::{Format, Kind, ScopeId, VariableId};
use crate::format::table::Table;

/// One value of a size variable: the items that it counts.
#[derive(Clone, Copy)]
pub struct Dimension {
    pub variable: VariableId,
    /// Which of its scope's tables holds it, and in which row.
    pub table: usize,
    pub row: usize,
    pub len: usize,
}

/// What becomes of something that points at a removed item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// It points at a neighbour instead, or at another entry. In a graph, that contracts an edge.
    Merged,
    /// Its row goes too.
    Dropped,
}

pub fn dimensions(format: &Format, variable: VariableId, input: &Table) -> Vec<Dimension> {
    let tables = format.tables(format[variable].site.scope, input).into_iter().enumerate();
    let dimensions = tables.flat_map(|(table, rows)| {
        let cells = rows.columns[format[variable].column].iter().enumerate();
        cells.map(move |(row, &len)| Dimension { variable, table, row, len: len.max(0) as usize })
    });
    dimensions.collect()
}

/// `input` with each count halved, if that is smaller.
pub fn halved(format: &Format, input: &Table) -> Option<Table> {
    let mut draft = input.clone();
    let counts_items = |&id: &VariableId| format[id].is_size() && Some(id) != format.test_count();
    for size in format.variable_ids().filter(counts_items) {
        match dimensions(format, size, &draft)[..] {
            [dimension] => remove(
                format,
                &mut draft,
                dimension,
                dimension.len / 2..dimension.len,
                Fate::Merged,
            ),
            _ => format.change_values(size, &mut draft, |len| len / 2),
        }
    }
    fit(format, &draft).filter(|half| facts(format, half).size < facts(format, input).size)
}

/// The fates that make a difference for the items of `size`.
pub fn fates(format: &Format, size: VariableId) -> &'static [Fate] {
    let is_pointed_at = format.variable_ids().any(|id| format.points_into(id) == Some(size));
    if !format.collections.is_empty() {
        &[Fate::Dropped, Fate::Merged]
    } else if is_pointed_at {
        &[Fate::Merged, Fate::Dropped]
    } else {
        &[Fate::Merged]
    }
}

pub fn remove(
    format: &Format,
    input: &mut Table,
    dimension: Dimension,
    items: Range<usize>,
    fate: Fate,
) {
    let Dimension { variable, table, row, len } = dimension;
    let scope = format[variable].site.scope;
    let is_traced = fate == Fate::Dropped && !format.collections.is_empty();
    let dependents = is_traced.then(|| Dependents::trace(format, input));
    if let Some(table) = format.tables_mut(scope, input).into_iter().nth(table) {
        let heirs = heirs(format, variable, table, row, &items);
        let removal = Removal { format, size: variable, len, items, fate, heirs };
        removal.apply(scope, table, row);
        table.columns[format[variable].column][row] = (len - removal.items.len()) as i64;
    }
    if let Some(dependents) = dependents {
        dependents.drop_orphans(format, input);
    }
}

/// For each removed vertex, the nearest that stays, along the first graph on these items.
fn heirs(
    format: &Format,
    size: VariableId,
    table: &Table,
    row: usize,
    gone: &Range<usize>,
) -> FxHashMap<usize, usize> {
    let is_on_items = |&&scope: &&ScopeId| {
        format[scope].variables.first().is_some_and(|&id| format.points_into(id) == Some(size))
    };
    let mut graphs = format[format[size].site.scope].children.iter().filter(is_on_items);
    let edges =
        graphs.find_map(|&scope| edges_of(format, scope, &table.nested[format[scope].slot][row]));
    let (mut neighbours, mut waiting) =
        (FxHashMap::<usize, Vec<usize>>::default(), VecDeque::new());
    // Edges are followed forwards first, so that a child goes into its parent where it can.
    let edges = edges.unwrap_or_default();
    for edge in edges.iter().copied().chain(edges.iter().map(|edge| edge.reversed())) {
        match (gone.contains(&edge.from), gone.contains(&edge.to)) {
            (false, true) => waiting.push_back(edge),
            (true, true) => neighbours.entry(edge.from).or_default().push(edge.to),
            _ => {}
        }
    }
    let mut heirs = FxHashMap::default();
    while let Some(Edge { from: heir, to: vertex }) = waiting.pop_front() {
        heirs.entry(vertex).or_insert(heir);
        let next = neighbours.remove(&vertex).into_iter().flatten();
        // Depth first, so that a whole subtree goes the same way.
        next.for_each(|next| waiting.push_front(Edge::new(heir, next)));
    }
    heirs
}

struct Removal<'f> {
    format: &'f Format,
    size: VariableId,
    len: usize,
    items: Range<usize>,
    fate: Fate,
    heirs: FxHashMap<usize, usize>,
}

impl Removal<'_> {
    /// Edits one row of `scope` and all that is nested in it, and says whether the row should go.
    fn apply(&self, scope: ScopeId, table: &mut Table, row: usize) -> bool {
        let format = self.format;
        let mut is_doomed = false;
        for &id in &format[scope].variables {
            if format.points_into(id) == Some(self.size) && format.is_present(id, table, row) {
                let cell = &mut table.columns[format[id].column][row];
                let first = format[id].span.low.clamp(0, 1) as i64;
                if let Ok(item) = usize::try_from(*cell - first) {
                    is_doomed |= self.fate == Fate::Dropped && self.items.contains(&item);
                    *cell = self.renumbered(item) as i64 + first;
                }
            }
        }
        for &child in &format[scope].children {
            let inner = &mut table.nested[format[child].slot][row];
            let before = inner.rows;
            self.apply_to_table(child, inner);
            // Its own count follows, if that is in this row.
            let count = format[child]
                .count
                .linear()
                .filter(|form| form.factor == 1 && form.variable != self.size);
            if let Some(Linear { variable, offset, .. }) = count
                && inner.rows < before
                && format[variable].site.scope == scope
            {
                table.columns[format[variable].column][row] = (inner.rows as i128 - offset) as i64;
            }
        }
        is_doomed
    }

    fn apply_to_table(&self, scope: ScopeId, table: &mut Table) {
        let format = self.format;
        let graph = match format[scope].ends() {
            &[from, _] if format.points_into(from) == Some(self.size) => format[scope].graph(),
            _ => None,
        };
        let old_edges = graph.map(|graph| Edge::all_of(table, graph));
        let own_count = format[scope]
            .count
            .linear()
            .filter(|form| form.variable == self.size && form.factor > 0);
        if let Some(count) = own_count
            && graph.is_none_or(|graph| !graph.rules.tree)
        {
            table.remove(self.rows(count, &format[scope].kind));
        }
        let is_touched = format.variable_ids().any(|id| {
            format.points_into(id) == Some(self.size)
                && format.is_within(format[id].site.scope, scope)
        }) || !format[scope].children.is_empty();
        if !is_touched {
            return;
        }
        let mut kept: Vec<_> = (0..table.rows)
            .filter(|&row| {
                !self.apply(scope, table, row) || (own_count.is_some() && graph.is_none())
            })
            .collect();
        if let (Some(graph), Some(old)) = (graph, old_edges.filter(|old| old.len() == table.rows)) {
            let new = Edge::all_of(table, graph);
            let mut seen = FxHashSet::default();
            let key = |edge: Edge| if graph.rules.directed { edge } else { edge.upwards() };
            kept.retain(|&row| {
                (old[row].is_loop() || !new[row].is_loop())
                    && (!graph.rules.simple || seen.insert(key(new[row])))
            });
        }
        if kept.len() < table.rows {
            table.select(&kept);
        }
    }

    /// The rows that stand for the items, in a table of `count` rows.
    fn rows(&self, count: Linear, kind: &Kind) -> Range<usize> {
        let factor = usize::try_from(count.factor).unwrap_or(usize::MAX);
        let start = self.items.start.saturating_mul(factor);
        let len = self.items.len().saturating_mul(factor);
        let rows = (self.len.saturating_mul(factor) as i128 + count.offset)
            .clamp(0, u32::MAX.into()) as usize;
        // The first vertex has no parent, and `n-1` gaps have none after the last item.
        let start = start
            .saturating_sub(matches!(kind, Kind::Parents { .. }).into())
            .min(rows.saturating_sub(len));
        start..start.saturating_add(len)
    }

    fn renumbered(&self, item: usize) -> usize {
        let before = || self.items.start.checked_sub(1).unwrap_or(self.items.end);
        let item = if self.items.contains(&item) {
            self.heirs.get(&item).copied().unwrap_or_else(before)
        } else {
            item
        };
        if item >= self.items.end { item - self.items.len() } else { item }
    }
}
