//! Connected graphs in which no edge lies on two cycles.

use super::{Components, Edge, GraphSpec};

/// A tree that hangs from the first vertex, and the cycles that further edges close with it.
pub struct SpanningTree {
    parents: Vec<usize>,
    depths: Vec<usize>,
    /// For each vertex, of the edge to its parent.
    is_on_cycle: Vec<bool>,
}

impl SpanningTree {
    pub fn new(vertices: usize, edges: impl Iterator<Item = Edge>) -> Self {
        let mut neighbours = vec![Vec::new(); vertices];
        for Edge { from, to } in edges {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        let mut tree = Self {
            parents: vec![0; vertices],
            depths: vec![0; vertices],
            is_on_cycle: vec![false; vertices],
        };
        let mut waiting = Vec::from_iter((vertices > 0).then_some(0));
        while let Some(vertex) = waiting.pop() {
            for &child in &neighbours[vertex] {
                if child != tree.parents[vertex] {
                    tree.parents[child] = vertex;
                    tree.depths[child] = tree.depths[vertex] + 1;
                    waiting.push(child);
                }
            }
        }
        tree
    }

    /// Adds `edge`, unless its cycle would share an edge with another or have under three.
    pub fn close_cycle(&mut self, edge: Edge) -> bool {
        let mut ends = [edge.from, edge.to];
        let mut path = Vec::new();
        while ends[0] != ends[1] {
            let deeper = &mut ends[usize::from(self.depths[ends[1]] > self.depths[ends[0]])];
            if self.is_on_cycle[*deeper] {
                return false;
            }
            path.push(*deeper);
            *deeper = self.parents[*deeper];
        }
        if path.len() < 2 {
            return false;
        }
        path.iter().for_each(|&vertex| self.is_on_cycle[vertex] = true);
        true
    }
}

/// A cactus with as many of the `wished` edges as it can easily have. One must exist.
pub fn mend(spec: GraphSpec, wished: &[Edge]) -> Vec<Edge> {
    let GraphSpec { vertices, edges: count, .. } = spec;
    let wished: Vec<_> =
        wished.iter().copied().filter(|edge| edge.from.max(edge.to) < vertices).collect();
    let mut parts = Components::new(vertices);
    let is_in_tree: Vec<_> = wished.iter().map(|&edge| parts.join(edge)).collect();
    let links: Vec<_> =
        (1..vertices).map(|to| Edge::new(to - 1, to)).filter(|&edge| parts.join(edge)).collect();
    let own = wished.iter().zip(&is_in_tree).filter(|(_, is_in)| **is_in).map(|(&edge, _)| edge);
    let mut tree = SpanningTree::new(vertices, own.chain(links.iter().copied()));

    let shortcuts: Vec<_> =
        (1..vertices).map(|to| Edge::new(tree.parents[tree.parents[to]], to)).collect();
    let mut cycles_left = count - vertices.saturating_sub(1);
    let mut closes = |edge: Edge| {
        let is_taken = cycles_left > 0 && tree.close_cycle(edge);
        cycles_left -= usize::from(is_taken);
        is_taken
    };
    let kept = wished.into_iter().zip(is_in_tree).filter(|&(edge, is_in)| is_in || closes(edge));
    let mut edges: Vec<_> = kept.map(|(edge, _)| edge).chain(links).collect();
    edges.extend(shortcuts.into_iter().filter(|&edge| closes(edge)));
    if edges.len() == count {
        return edges;
    }
    // Triangles round one vertex always fit.
    let star = (1..vertices).map(|to| Edge::new(0, to));
    star.chain((0..).map(|pair| Edge::new(2 * pair + 1, 2 * pair + 2))).take(count).collect()
}
