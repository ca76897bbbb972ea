//! Weighted graphs that are built against one well-known algorithm. Each starts at the first
//! vertex, and ends at the last.

use crate::basics::choices::Choices;
use crate::format::graph::{Edge, EdgeSieve, GraphSpec};
use crate::format::span::{Int, Span};

/// In a grid this low, shortest paths are long, and change sides often.
const GRID_HEIGHT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gadget {
    /// Each of many vertices brings a hub a little nearer, and the hub leads back to them all.
    Hub,
    /// A long low grid, cheap to cross and dear to go along.
    LowGrid,
    /// A path with a way out at each step, beside layers that lead nowhere.
    DeadEnds,
}

pub struct WeightedEdge {
    pub edge: Edge,
    pub weight: Int,
}

/// How many vertices and edges each further piece of a gadget takes.
struct PieceCost {
    vertices: usize,
    edges: usize,
}

impl Gadget {
    /// `None` if no graph keeps the rules of `spec`.
    pub fn edges(
        self,
        spec: GraphSpec,
        weights: Span,
        choices: &mut Choices<'_>,
    ) -> Option<Vec<WeightedEdge>> {
        let mut sieve = EdgeSieve::new(spec)?;
        let mut edges = Vec::with_capacity(spec.edges);
        for WeightedEdge { edge, weight } in self.own_edges(spec, weights, choices) {
            edges.extend(
                sieve.take(edge).map(|edge| WeightedEdge { edge, weight: weights.nearest(weight) }),
            );
        }
        // The rest are so long that they change no distance.
        edges.extend(
            sieve.rest().into_iter().map(|edge| WeightedEdge { edge, weight: weights.high }),
        );
        (edges.len() == spec.edges).then_some(edges)
    }

    fn own_edges(
        self,
        spec: GraphSpec,
        weights: Span,
        choices: &mut Choices<'_>,
    ) -> Vec<WeightedEdge> {
        let last = spec.vertices.saturating_sub(1);
        let is_directed = spec.rules.directed;
        let mut edges = Vec::new();
        let mut add =
            |from, to, weight| edges.push(WeightedEdge { edge: Edge::new(from, to), weight });
        match self {
            Self::Hub => {
                let spokes =
                    pieces(spec, PieceCost { vertices: 1, edges: 2 + usize::from(is_directed) });
                for spoke in 1..=spokes {
                    add(0, spoke, spoke as Int);
                    add(spoke, last, 2 * (spokes - spoke) as Int + 1);
                    if is_directed {
                        add(last, spoke, weights.high);
                    }
                }
            }
            Self::LowGrid => {
                let height = GRID_HEIGHT.min(spec.vertices.isqrt()).max(1);
                let across = (height - 1) * (1 + usize::from(is_directed));
                let cells =
                    height * pieces(spec, PieceCost { vertices: height, edges: height + across });
                let lengths =
                    Span::new(weights.nearest(1), weights.nearest((weights.high / 4).max(1)));
                for cell in 0..cells {
                    if !(cell + 1).is_multiple_of(height) {
                        add(cell, cell + 1, 1);
                        if is_directed {
                            add(cell + 1, cell, 1);
                        }
                    }
                    add(
                        cell,
                        if cell + height < cells { cell + height } else { last },
                        lengths.random(choices),
                    );
                }
                choices.shuffle(&mut edges);
            }
            Self::DeadEnds => {
                let steps = pieces(spec, PieceCost { vertices: 3, edges: 6 });
                // A step is a vertex of the path, and then the two of a layer.
                let layer = |step: usize| if step == 0 { 0..1 } else { 3 * step - 1..3 * step + 1 };
                for step in 1..=steps {
                    for from in layer(step - 1) {
                        layer(step).for_each(|to| add(from, to, weights.high));
                    }
                }
                for step in 1..=steps {
                    add((3 * step).saturating_sub(5), 3 * step - 2, weights.high);
                    add(3 * step - 2, last, 1);
                }
            }
        }
        edges
    }
}

/// How many pieces fit beside the first and the last vertex, with an edge left for each unused
/// vertex of a connected graph.
fn pieces(spec: GraphSpec, cost: PieceCost) -> usize {
    let by_edges = if spec.rules.connected {
        spec.edges.saturating_sub(spec.vertices.saturating_sub(2))
            / (cost.edges - cost.vertices).max(1)
    } else {
        spec.edges / cost.edges
    };
    by_edges.min(spec.vertices.saturating_sub(2) / cost.vertices)
}
