//! Edges, and making a list of them keep a graph's rules.

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{Graph, GraphRules};
use super::table::Table;

/// Vertices count from 0 here, wherever the input starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        self.root(edge.from) == self.root(edge.to)
    }

    /// Says whether the ends were apart.
    pub fn join(&mut self, edge: Edge) -> bool {
        let roots = Edge::new(self.root(edge.from), self.root(edge.to)).upwards();
        self.parents[roots.to] = roots.from;
        self.count -= usize::from(!roots.is_loop());
        !roots.is_loop()
    }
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

/// The graph that is wanted at one place of an input.
#[derive(Clone, Copy)]
pub struct GraphSpec {
    pub vertices: usize,
    pub edges: usize,
    pub rules: GraphRules,
}

/// Takes edges for as long as the graph can still be completed within its rules.
pub struct EdgeSieve {
    spec: GraphSpec,
    taken: usize,
    seen: FxHashSet<Edge>,
    components: Option<Components>,
    /// In a dag, edges go from lower ranks to higher. Other vertices follow these, by number.
    ranks: FxHashMap<usize, usize>,
}

impl EdgeSieve {
    /// `None` if no such graph exists.
    pub fn new(spec: GraphSpec) -> Option<Self> {
        let GraphSpec { vertices, edges, rules } = spec;
        let is_possible =
            edges as u128 <= spec.capacity() && !(rules.connected && vertices > edges + 1);
        is_possible.then(|| Self {
            spec,
            taken: 0,
            seen: FxHashSet::with_capacity_and_hasher(
                if rules.simple && !rules.tree { edges } else { 0 },
                Default::default(),
            ),
            components: rules.connected.then(|| Components::new(vertices)),
            ranks: FxHashMap::default(),
        })
    }

    pub fn is_full(&self) -> bool {
        self.taken == self.spec.edges
    }

    /// `edge`, turned round if the rules demand it, unless it cannot be taken.
    pub fn take(&mut self, edge: Edge) -> Option<Edge> {
        let GraphSpec { vertices, edges, rules } = self.spec;
        let rank = |vertex| (self.ranks.get(&vertex).copied().unwrap_or(usize::MAX), vertex);
        let is_downwards = (rules.ordered || rules.acyclic) && rank(edge.from) > rank(edge.to);
        let edge = if is_downwards { edge.reversed() } else { edge };
        let spare = edges - self.taken;
        let is_refused = spare == 0
            || edge.from.max(edge.to) >= vertices
            || (edge.is_loop() && !rules.allow_loops())
            || self
                .components
                .as_mut()
                .is_some_and(|parts| spare < parts.count() && parts.are_joined(edge))
            || (rules.simple
                && !rules.tree
                && !self.seen.insert(if rules.directed { edge } else { edge.upwards() }));
        if is_refused {
            return None;
        }
        self.components.iter_mut().for_each(|parts| _ = parts.join(edge));
        self.taken += 1;
        Some(edge)
    }

    /// The edges that are still missing, as plain as they can be.
    pub fn rest(mut self) -> impl Iterator<Item = Edge> {
        let GraphSpec { vertices, edges, rules } = self.spec;
        let mut links = Vec::new();
        for edge in (1..if rules.connected { vertices } else { 0 }).map(|to| Edge::new(to - 1, to))
        {
            if self.components.as_mut().is_some_and(|parts| !parts.are_joined(edge)) {
                links.extend(self.take(edge));
            }
        }
        let pairs = all_pairs(vertices).flat_map(|edge| [edge, edge.reversed()]);
        let missing = edges - self.taken;
        let loops = std::iter::repeat_n(Edge::new(0, usize::from(vertices > 1)), missing);
        links
            .into_iter()
            .chain(pairs.chain(loops).filter_map(move |edge| self.take(edge)).take(missing))
    }
}

impl GraphSpec {
    /// The most edges that these vertices can have.
    pub fn capacity(self) -> u128 {
        let n = self.vertices as u128;
        let rules = self.rules;
        match n {
            0 => 0,
            1 if !rules.allow_loops() => 0,
            _ if rules.simple => n * (n - 1) / if rules.is_two_way() { 1 } else { 2 },
            _ => u128::MAX,
        }
    }

    /// A valid graph that has as many of the `wished` edges as it can, each in its own row.
    pub fn mend(self, wished: &[Edge]) -> Option<Vec<Edge>> {
        let mut sieve = EdgeSieve::new(self)?;
        if self.rules.acyclic && !self.rules.ordered {
            sieve.ranks = topological_ranks(wished);
        }
        let kept: Vec<_> = (0..self.edges).map(|row| sieve.take(*wished.get(row)?)).collect();
        let mut rest = sieve.rest();
        kept.into_iter().map(|edge| edge.or_else(|| rest.next())).collect()
    }
}
