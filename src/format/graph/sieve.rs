//! Making a list of edges keep a graph's rules.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Components, Edge, Sides, all_pairs, cactus, compacted, topological_ranks};
use crate::format::model::GraphRules;

/// The graph that is wanted at one place of an input.
#[derive(Clone, Copy)]
pub struct GraphSpec {
    pub vertices: usize,
    pub edges: usize,
    pub rules: GraphRules,
}

/// Takes edges for as long as the graph can still be completed within its rules. It does not
/// keep a cactus one.
pub struct EdgeSieve {
    spec: GraphSpec,
    taken: usize,
    seen: FxHashSet<Edge>,
    components: Option<Components>,
    /// In a bipartite graph, the side of each vertex.
    sides: Option<Vec<bool>>,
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
            components: (rules.connected || rules.forest).then(|| Components::new(vertices)),
            sides: (rules.bipartite && !rules.forest)
                .then(|| (0..vertices).map(|it| it % 2 == 0).collect()),
            ranks: FxHashMap::default(),
        })
    }

    /// Before any edge is taken: chooses the sides to suit `wished`, if that leaves enough room.
    pub fn expect(&mut self, wished: &[Edge]) {
        let GraphSpec { vertices, edges, rules } = self.spec;
        let Some(usual) = &mut self.sides else { return };
        let mut sides = Sides::new(vertices);
        wished
            .iter()
            .filter(|edge| edge.from.max(edge.to) < vertices)
            .for_each(|&edge| _ = sides.part(edge));
        let sides: Vec<_> = (0..vertices).map(|vertex| sides.of(vertex)).collect();
        let left = sides.iter().filter(|&&side| side).count();
        let room = left * (vertices - left) * (1 + usize::from(rules.is_two_way()));
        if room >= if rules.simple { edges } else { 1 } {
            *usual = sides;
        }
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
            || self.sides.as_ref().is_some_and(|sides| sides[edge.from] == sides[edge.to])
            || self.components.as_mut().is_some_and(|parts| {
                (rules.forest || spare < parts.count()) && parts.are_joined(edge)
            })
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
    pub fn rest(mut self) -> Vec<Edge> {
        let GraphSpec { vertices, edges, .. } = self.spec;
        let mut rest = Vec::new();
        if self.is_full() {
            return rest;
        }
        let sides: Option<(Vec<_>, Vec<_>)> =
            self.sides.as_ref().map(|sides| (0..vertices).partition(|&it| sides[it]));
        let across = |vertex: usize, (left, right): &(Vec<usize>, Vec<usize>)| {
            if left.binary_search(&vertex).is_ok() { right[0] } else { left[0] }
        };
        let link = |to: usize| {
            Edge::new(sides.as_ref().map_or(to.saturating_sub(1), |it| across(to, it)), to)
        };
        for edge in (0..if self.components.is_some() { vertices } else { 0 }).map(link) {
            if self.components.as_mut().is_some_and(|parts| !parts.are_joined(edge)) {
                rest.extend(self.take(edge));
            }
        }
        let pairs: Box<dyn Iterator<Item = Edge>> = match &sides {
            Some((left, right)) => Box::new(
                left.iter().flat_map(|&from| right.iter().map(move |&to| Edge::new(from, to))),
            ),
            None => Box::new(all_pairs(vertices)),
        };
        let missing = edges - self.taken;
        let repeats = std::iter::repeat_n(link(usize::from(vertices > 1)), missing);
        let others = pairs.flat_map(|edge| [edge, edge.reversed()]).chain(repeats);
        rest.extend(others.filter_map(|edge| self.take(edge)).take(missing));
        rest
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
            _ if rules.forest => n - 1,
            _ if rules.cactus => 3 * (n - 1) / 2,
            _ if rules.simple && rules.bipartite => {
                n * n / 4 * if rules.is_two_way() { 2 } else { 1 }
            }
            _ if rules.simple => n * (n - 1) / if rules.is_two_way() { 1 } else { 2 },
            _ => u128::MAX,
        }
    }

    /// A valid graph that has as many of the `wished` edges as it can, each in its own row.
    pub fn mend(self, wished: &[Edge]) -> Option<Vec<Edge>> {
        let enough = 2 * self.edges + 2;
        if (self.rules.forest || self.rules.bipartite)
            && !self.rules.connected
            && self.vertices > 2 * enough
        {
            // These rules take memory for each vertex, and most have no edge.
            let inside = |edge: &Edge| {
                Edge::new(edge.from.min(self.vertices - 1), edge.to.min(self.vertices - 1))
            };
            let wished: Vec<_> = wished.iter().take(self.edges).map(inside).collect();
            let (used, wished) = compacted(&wished, 0..enough);
            let mended = Self { vertices: used.len(), ..self }.mend(&wished)?;
            return Some(
                mended.iter().map(|edge| Edge::new(used[edge.from], used[edge.to])).collect(),
            );
        }
        let mut sieve = EdgeSieve::new(self)?;
        let cactus = self.rules.cactus.then(|| cactus::mend(self, wished));
        let wished = cactus.as_deref().unwrap_or(wished);
        sieve.expect(wished);
        if self.rules.acyclic && !self.rules.ordered {
            sieve.ranks = topological_ranks(wished);
        }
        let kept: Vec<_> = (0..self.edges).map(|row| sieve.take(*wished.get(row)?)).collect();
        let mut rest = sieve.rest().into_iter();
        kept.into_iter().map(|edge| edge.or_else(|| rest.next())).collect()
    }
}
