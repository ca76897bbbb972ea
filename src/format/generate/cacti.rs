//! Connected graphs whose cycles share no edge.

use super::graphs::{GraphShape, TreeShape};
use crate::basics::choices::Choices;
use crate::format::graph::{Edge, GraphSpec};

/// Cycles and bridges, each hung on a vertex of those before it. One must exist for `spec`.
pub fn cactus(shape: GraphShape, spec: GraphSpec, choices: &mut Choices<'_>) -> Vec<Edge> {
    let cycles = spec.edges + 1 - spec.vertices.max(1);
    // How many new vertices each part has. A bridge has one.
    let mut parts = vec![2; cycles];
    let mut spare = spec.vertices.saturating_sub(1) - 2 * cycles;
    let odds = if matches!(shape, GraphShape::Cycle | GraphShape::Cycles) {
        1
    } else {
        choices.pick(&[1, 2, 2, 8])
    };
    let growing = choices.pick(&[cycles, cycles, 1]).min(cycles);
    while spare > 0 {
        spare -= 1;
        if growing > 0 && choices.one_in(odds) {
            parts[choices.below(growing)] += 1;
        } else {
            parts.push(1);
        }
    }
    choices.shuffle(&mut parts);
    let tree = if let GraphShape::Tree(tree) = shape { tree } else { TreeShape::draw(choices) };
    let parents = tree.parents(parts.len() + 1, choices);
    let mut vertices_of = Vec::with_capacity(parents.len() + 1);
    vertices_of.push(0..=0);
    let mut edges = Vec::with_capacity(spec.edges);
    let mut next = 1;
    for (added, parent) in parts.into_iter().zip(parents) {
        let anchor = choices.between(*vertices_of[parent].start(), *vertices_of[parent].end());
        let last = next + added - 1;
        edges.push(Edge::new(anchor, next));
        edges.extend((next..last).map(|from| Edge::new(from, from + 1)));
        edges.extend((added > 1).then(|| Edge::new(last, anchor)));
        vertices_of.push(next..=last);
        next += added;
    }
    edges
}
