//! Edges, and what there is to know about a list of them.

mod cactus;
mod sieve;

use rustc_hash::FxHashMap;

use super::model::Graph;
use super::table::Table;

pub use cactus::SpanningTree;
pub use sieve::{EdgeSieve, GraphSpec};

/// Vertices count from 0 here, wherever the input starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
}

impl Edge {
    pub fn new(from: usize, to: usize) -> Self {
        Self { from, to }
    }

    /// The edges in a table of `graph`. An end below the first vertex is taken for that.
    pub fn all_of(table: &Table, graph: &Graph) -> Vec<Self> {
        let vertex = |&end: &i64| end.saturating_sub(graph.first as i64).max(0) as usize;
        let ends = |column: usize| table.columns.get(column).into_iter().flatten().map(vertex);
        ends(0).zip(ends(1)).map(|(from, to)| Self { from, to }).collect()
    }

    pub fn is_loop(self) -> bool {
        self.from == self.to
    }

    pub fn reversed(self) -> Self {
        Self::new(self.to, self.from)
    }

    /// With its lower end first.
    pub fn upwards(self) -> Self {
        if self.from <= self.to { self } else { self.reversed() }
    }
}

impl Table {
    /// Fills in the first two columns of a table of `graph`.
    pub(super) fn set_edges(&mut self, edges: &[Edge], graph: &Graph) {
        let first = graph.first as i64;
        for (row, edge) in edges.iter().enumerate() {
            self.columns[0][row] = edge.from as i64 + first;
            self.columns[1][row] = edge.to as i64 + first;
        }
    }
}

/// The edges of a complete graph, each with its lower end first.
pub fn all_pairs(vertices: usize) -> impl Iterator<Item = Edge> {
    (1..vertices).flat_map(|to| (0..to).map(move |from| Edge::new(from, to)))
}

/// Which vertices are joined so far: a union-find.
pub struct Components {
    parents: Vec<usize>,
    count: usize,
}

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices).collect(), count: vertices }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    fn root(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }

    pub fn are_joined(&mut self, edge: Edge) -> bool {
        self.count == 1 || self.root(edge.from) == self.root(edge.to)
    }

    /// Says whether the ends were apart.
    pub fn join(&mut self, edge: Edge) -> bool {
        if self.count == 1 {
            return false;
        }
        let roots = Edge::new(self.root(edge.from), self.root(edge.to)).upwards();
        self.parents[roots.to] = roots.from;
        self.count -= usize::from(!roots.is_loop());
        !roots.is_loop()
    }
}

/// Which vertices are so far known to lie on the same side, and which on opposite ones.
pub struct Sides {
    /// Each vertex is there twice: for its own side, and for the other.
    parts: Components,
    vertices: usize,
}

impl Sides {
    pub fn new(vertices: usize) -> Self {
        Self { parts: Components::new(2 * vertices), vertices }
    }

    /// Puts the ends on opposite sides, unless they are on one.
    pub fn part(&mut self, edge: Edge) -> bool {
        if self.parts.are_joined(edge) {
            return false;
        }
        self.parts.join(Edge::new(edge.from, edge.to + self.vertices));
        self.parts.join(Edge::new(edge.from + self.vertices, edge.to));
        true
    }

    /// The side of `vertex`. One without edges goes by its parity.
    fn of(&mut self, vertex: usize) -> bool {
        let [own, other] = [vertex, vertex + self.vertices].map(|half| self.parts.root(half));
        (own < other) == own.min(other).is_multiple_of(2)
    }
}

/// The vertices that `edges` have and some `more`, in order, and the edges between their places in that list.
pub fn compacted(edges: &[Edge], more: impl Iterator<Item = usize>) -> (Vec<usize>, Vec<Edge>) {
    let mut used: Vec<_> = edges.iter().flat_map(|edge| [edge.from, edge.to]).chain(more).collect();
    used.sort_unstable();
    used.dedup();
    let place = |vertex| used.partition_point(|&other| other < vertex);
    let edges = edges.iter().map(|edge| Edge::new(place(edge.from), place(edge.to))).collect();
    (used, edges)
}

/// A rank for each vertex of `edges`, which rises along every edge if they have no cycle.
pub fn topological_ranks(edges: &[Edge]) -> FxHashMap<usize, usize> {
    let mut waiting = FxHashMap::<usize, usize>::default();
    let mut successors = FxHashMap::<usize, Vec<usize>>::default();
    for edge in edges {
        *waiting.entry(edge.to).or_default() += 1;
        successors.entry(edge.from).or_default().push(edge.to);
    }
    let ends = || edges.iter().flat_map(|edge| [edge.from, edge.to]);
    let mut ready: Vec<_> = ends().filter(|vertex| !waiting.contains_key(vertex)).collect();
    // When only cycles are left, any of their vertices goes next.
    let mut ranks = FxHashMap::default();
    let mut rest = ends();
    while let Some(vertex) = ready.pop().or_else(|| rest.next()) {
        let rank = ranks.len();
        if *ranks.entry(vertex).or_insert(rank) == rank {
            for &next in successors.get(&vertex).into_iter().flatten() {
                let count = waiting.entry(next).or_insert(1);
                *count -= 1;
                ready.extend((*count == 0).then_some(next));
            }
        }
    }
    ranks
}
