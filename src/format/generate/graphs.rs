//! The shapes of trees and graphs.

use super::cacti::cactus;
use super::sequences::cycle_lengths;
use crate::basics::choices::Choices;
use crate::format::graph::{Edge, EdgeSieve, GraphSpec, all_pairs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeShape {
    Shallow,
    Deep,
    Path,
    Star,
    Broom,
    Caterpillar,
    Binary,
    Spider,
    /// A spine with a side path at each vertex, each as long as it can be without being the longest.
    Stairs,
    /// What union by rank makes at its deepest.
    Binomial,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphShape {
    Sparse,
    Dense,
    Cycle,
    /// Of chosen lengths, such as distinct primes.
    Cycles,
    Layers,
    Ladder,
    Grid,
    Parts,
    /// Loops and double edges, where they are allowed.
    Doubled,
    /// A tree, and further edges at random.
    Tree(TreeShape),
}

impl TreeShape {
    pub fn draw(choices: &mut Choices<'_>) -> Self {
        use TreeShape::*;
        choices.pick(&[
            Shallow,
            Shallow,
            Shallow,
            Deep,
            Deep,
            Path,
            Star,
            Broom,
            Caterpillar,
            Binary,
            Spider,
            Stairs,
            Binomial,
        ])
    }

    /// The parent of each vertex from 1 on, which is a lower vertex.
    pub fn parents(self, vertices: usize, choices: &mut Choices<'_>) -> Vec<usize> {
        let spine = choices.between(vertices / 3, 2 * vertices / 3).max(1);
        let reach = choices.between(2, 4);
        let legs = choices.any_scale(vertices.isqrt() + 1) + 1;
        let steps = (2 * vertices).isqrt();
        let mut parent = |vertex: usize| match self {
            Self::Shallow => choices.below(vertex),
            Self::Deep => vertex - 1 - choices.below(reach.min(vertex)),
            Self::Path => vertex - 1,
            Self::Star => 0,
            Self::Broom => vertex.min(spine) - 1,
            Self::Caterpillar if vertex < spine => vertex - 1,
            Self::Caterpillar => vertex % spine,
            Self::Binary => (vertex - 1) / 2,
            Self::Spider => vertex.saturating_sub(legs),
            Self::Stairs => stairs_parent(vertex, steps),
            Self::Binomial => vertex & (vertex - 1),
        };
        (1..vertices).map(&mut parent).collect()
    }

    fn edges(self, vertices: usize, choices: &mut Choices<'_>) -> Vec<Edge> {
        self.parents(vertices, choices)
            .into_iter()
            .zip(1..)
            .map(|(from, to)| Edge { from, to })
            .collect()
    }
}

impl GraphShape {
    pub fn draw(choices: &mut Choices<'_>) -> Self {
        use GraphShape::*;
        let tree = Tree(TreeShape::draw(choices));
        choices.pick(&[
            Sparse, Sparse, Sparse, Sparse, Dense, Cycle, Cycles, Layers, Ladder, Grid, Parts,
            Doubled, tree, tree,
        ])
    }

    /// `None` if no graph keeps the rules of `spec`.
    pub fn edges(self, spec: GraphSpec, choices: &mut Choices<'_>) -> Option<Vec<Edge>> {
        // Where there are far more vertices than edges, most of them are left out.
        let used = GraphSpec { vertices: spec.vertices.min(2 * spec.edges + 2), ..spec };
        // These come before the choices whose number depends on the size.
        let labelling = choices.below(6);
        let flips = if spec.rules.directed { 0 } else { choices.pick(&[0, 1, 2, 2]) };
        let order = choices.below(4);
        let mut edges = match self {
            Self::Tree(shape) if spec.rules.tree => {
                (spec.vertices == spec.edges + 1).then(|| shape.edges(used.vertices, choices))?
            }
            _ if spec.rules.cactus => {
                let mut sieve = EdgeSieve::new(spec)?;
                cactus(self, spec, choices)
                    .into_iter()
                    .map(|edge| sieve.take(edge))
                    .collect::<Option<_>>()?
            }
            _ => self.sift(used, choices)?,
        };
        relabel(&mut edges, labelling, used.vertices, spec.vertices, choices);
        for edge in &mut edges {
            if spec.rules.ordered {
                *edge = edge.upwards();
            } else if flips > 0 && choices.one_in(flips) {
                *edge = edge.reversed();
            }
        }
        match order {
            0 => {}
            1 => edges.reverse(),
            _ => choices.shuffle(&mut edges),
        }
        Some(edges)
    }

    /// The shape's own edges come first, then random ones, and then whatever is still missing.
    fn sift(self, spec: GraphSpec, choices: &mut Choices<'_>) -> Option<Vec<Edge>> {
        let mut sieve = EdgeSieve::new(spec)?;
        let n = spec.vertices;
        let mut edges = Vec::with_capacity(spec.edges);
        if spec.edges == 0 {
            return Some(edges);
        }
        let frame = self.frame(spec, choices);
        sieve.expect(&frame);
        edges.extend(frame.into_iter().filter_map(|edge| sieve.take(edge)));
        let parts = choices.between(2, 4);
        let width = choices.any_scale(n.isqrt()) + 1;
        // Near the capacity most random edges are there already, so all pairs are dealt instead.
        let is_crowded = spec.capacity() <= 2 * spec.edges as u128 && !spec.rules.forest;
        let has_bias = matches!(self, Self::Parts | Self::Layers | Self::Ladder);
        let tries = if is_crowded { usize::from(has_bias) } else { 8 };
        for attempt in 0..tries * spec.edges {
            if sieve.is_full() {
                break;
            }
            let from = choices.below(n);
            let to = choices.below(n);
            let edge = match self {
                _ if attempt > 3 * spec.edges => Edge::new(from, to),
                Self::Parts => Edge::new(from, (to / parts * parts + from % parts) % n),
                Self::Layers | Self::Ladder => {
                    Edge::new(from, (from / width + 1) * width + to % width)
                }
                Self::Doubled if choices.one_in(4) => Edge::new(from, from),
                Self::Doubled if !edges.is_empty() && choices.coin() => {
                    let known = choices.pick(&edges);
                    choices.pick(&[known, known.reversed()])
                }
                _ => Edge::new(from, to),
            };
            edges.extend(sieve.take(edge));
        }
        if is_crowded && !sieve.is_full() {
            let both_ways = |edge: Edge| {
                [edge, edge.reversed()].into_iter().take(1 + usize::from(spec.rules.directed))
            };
            let mut pairs: Vec<_> = all_pairs(n).flat_map(both_ways).collect();
            choices.shuffle(&mut pairs);
            edges.extend(pairs.into_iter().filter_map(|edge| sieve.take(edge)));
        }
        edges.extend(sieve.rest());
        (edges.len() == spec.edges).then_some(edges)
    }

    fn frame(self, spec: GraphSpec, choices: &mut Choices<'_>) -> Vec<Edge> {
        let n = spec.vertices;
        let lattice = |width: usize| {
            let across = |from: usize| {
                (!(from + 1).is_multiple_of(width)).then(|| Edge::new(from, from + 1))
            };
            (0..n)
                .flat_map(|from| across(from).into_iter().chain([Edge::new(from, from + width)]))
                .collect()
        };
        match self {
            Self::Tree(shape) => {
                let mut edges = shape.edges(n, choices);
                // A forest then lacks edges from anywhere, and not only the last leaves.
                if spec.rules.forest {
                    choices.shuffle(&mut edges);
                }
                edges
            }
            Self::Cycle => {
                let length = choices.pick(&[n, n, n / 2 + 1]).min(spec.edges);
                (0..n)
                    .map(|from| {
                        Edge::new(
                            from,
                            if (from + 1) % length == 0 { from + 1 - length } else { from + 1 },
                        )
                    })
                    .collect()
            }
            Self::Cycles => {
                let mut edges = Vec::new();
                for length in cycle_lengths(
                    n.min(spec.edges),
                    if spec.rules.is_two_way() { 2 } else { 3 },
                    choices,
                ) {
                    let start = edges.len();
                    edges.extend(
                        (0..length)
                            .map(|step| Edge::new(start + step, start + (step + 1) % length)),
                    );
                }
                edges
            }
            Self::Dense => all_pairs(n).take(spec.edges).collect(),
            Self::Ladder => lattice(2),
            Self::Grid => lattice(n.isqrt().max(1)),
            Self::Layers => {
                // Every vertex of a layer leads to every one of the next, so paths multiply.
                let width = (spec.edges / n).max(2);
                let next = move |from: usize| {
                    (0..width).map(move |to| Edge::new(from, (from / width + 1) * width + to))
                };
                (0..n).flat_map(next).collect()
            }
            _ if spec.rules.connected => TreeShape::Shallow.edges(n, choices),
            _ => Vec::new(),
        }
    }
}

/// The spine comes first, and then the side paths, from the lowest and shortest up.
fn stairs_parent(vertex: usize, spine: usize) -> usize {
    let Some(past) = vertex.checked_sub(spine) else { return vertex - 1 };
    let shorter_paths = ((8 * past + 1).isqrt() - 1) / 2;
    let starts_path = past == shorter_paths * (shorter_paths + 1) / 2;
    if starts_path { spine.saturating_sub(shorter_paths + 3) } else { vertex - 1 }
}

/// Spreads the `used` vertices over all `vertices`: in order, in reverse or shuffled. A shuffle
/// may leave the first in place, since vertex 1 is often the root or the start.
fn relabel(
    edges: &mut [Edge],
    way: usize,
    used: usize,
    vertices: usize,
    choices: &mut Choices<'_>,
) {
    let mut labels: Vec<u32> = (0..used as u32).collect();
    match way {
        0 | 1 => {}
        2 => labels.reverse(),
        3 => choices.shuffle(&mut labels[used.min(1)..]),
        _ => choices.shuffle(&mut labels),
    }
    let label = |vertex: usize| match labels[vertex] as usize {
        label if used == vertices => label,
        label => (label as u128 * (vertices as u128 - 1) / (used as u128 - 1)) as usize,
    };
    edges.iter_mut().for_each(|edge| *edge = Edge::new(label(edge.from), label(edge.to)));
}
