//! Recognising trees and graphs, and the rules that they keep in every example.

use rustc_hash::FxHashSet;

use super::column::Column;
use super::lines::integer;
use super::shape::{Row, Shape};
use super::structure::{Count, Step};
use super::writer::{Position, Scalar, Writer};
use crate::format::graph::{Components, Edge, topological_ranks};

/// The graph of one instance.
struct Sample {
    vertices: usize,
    edges: Vec<Edge>,
}

impl Sample {
    fn is_connected(&self) -> bool {
        self.vertices <= self.edges.len() + 1 && {
            let mut components = Components::new(self.vertices);
            self.edges.iter().for_each(|&edge| _ = components.join(edge));
            components.count() <= 1
        }
    }

    fn has_no_twins(&self, key: fn(Edge) -> Edge) -> bool {
        let mut seen = FxHashSet::default();
        self.edges.iter().all(|&edge| seen.insert(key(edge)))
    }

    fn is_acyclic(&self) -> bool {
        let ranks = topological_ranks(&self.edges);
        self.edges.iter().all(|edge| ranks[&edge.from] < ranks[&edge.to])
    }
}

impl<'t> Writer<'_, 't> {
    /// Writes the run at hand as a tree or a graph, if it is one.
    pub fn graph(&mut self, rows: &[Row<'_, 't>], shape: &Shape) -> bool {
        let (Step::Run(count), &Shape::Plain { fields: fields @ 2.., array: None }) =
            (self.structure.steps[self.step], shape)
        else {
            return false;
        };
        let is_tree_count =
            |scalar: &Scalar| count == Count { field: scalar.field, factor: 1, offset: -1 };
        let choices = self
            .peers()
            .filter(|scalar| {
                scalar.field != count.field || count.offset != 0 || self.peers().count() == 1
            })
            .flat_map(|scalar| [(scalar, 1), (scalar, 0)]);
        let found = { choices }
            .find_map(|(scalar, first)| Some((scalar, first, samples(rows, scalar, first)?)));
        let Some((scalar, first, samples)) = found else {
            return false;
        };
        let all = |holds: &dyn Fn(&Sample) -> bool| samples.iter().all(holds);
        let each = |holds: fn(&Edge) -> bool| all(&|sample| sample.edges.iter().all(holds));
        let (is_connected, is_loopless) =
            (all(&Sample::is_connected), each(|edge| !edge.is_loop()));
        let is_simple = is_loopless && all(&|sample| sample.has_no_twins(|edge| edge));
        let is_tree = is_connected && is_tree_count(scalar);
        // Pairs that point into an array are queries, unless they keep the rules of a graph.
        let is_first =
            !self.structure.steps[..self.step].iter().any(|step| matches!(step, Step::Run(_)));
        let are_queries = (scalar.is_count || scalar.field == count.field)
            && !(is_first && is_simple && is_connected);
        let is_tagged =
            Column::of(rows, |row| vec![row.tokens[0]], true).few(3).is_some() && rows.len() > 12;
        let is_ranges = each(|edge| edge.from <= edge.to) && !is_loopless;
        if !is_tree
            && (are_queries || is_tagged || is_ranges || !self.is_pointed_into(scalar, &samples))
        {
            return false;
        }
        let (field, is_ordered) = (scalar.field, each(|edge| edge.from < edge.to));
        let is_two_way = is_simple && !all(&|sample| sample.has_no_twins(Edge::upwards));
        let is_acyclic = !is_tree && !is_ordered && all(&Sample::is_acyclic);
        let vertices = self.count(Count { field, factor: 1, offset: 0 });
        let head = if is_tree {
            format!("tree({vertices})")
        } else {
            format!("graph({vertices},{})", self.count(count))
        };
        self.out.text(head + if first == 0 { " from0" } else { "" });
        self.out.text(if is_two_way { " directed" } else { "" });
        for (holds, tight, loose) in [
            (!is_tree && is_simple, " simple", " loopless"),
            (!is_tree && !is_simple && is_loopless, " loopless", ""),
            (!is_tree && is_connected, " connected", ""),
            (is_ordered, " ordered", ""),
            (is_acyclic, " dag", ""),
        ] {
            holds.then(|| self.out.property(tight, loose));
        }
        for index in 2..fields {
            self.out.text(" ");
            let column = Column::of(rows, |row| vec![row.tokens[index]], true);
            self.variable(&column, Position::InRun { is_first: false, is_tagged: false }, None);
        }
        true
    }

    /// Ends that all stay far below a number are not its vertices.
    fn is_pointed_into(&self, scalar: &Scalar, samples: &[Sample]) -> bool {
        let is_near = |sample: &Sample| {
            sample.edges.iter().any(|edge| 2 * (edge.from.max(edge.to) + 1) >= sample.vertices)
        };
        scalar.field.index <= 1 && samples.iter().any(is_near)
    }

    /// Writes an array of `count` elements as a tree's parents, if it is that.
    pub fn parents(&mut self, elements: &Column<&str>, count: Count) -> bool {
        let Some((parents, 0)) =
            elements.numbers().filter(|_| (count.factor, count.offset) == (1, -1))
        else {
            return false;
        };
        let Some(first) = [1, 0]
            .into_iter()
            .find(|&first| parents.least() == first && parents.is_below_index(first))
        else {
            return false;
        };
        let vertices = self.count(Count { offset: 0, ..count });
        self.out.text(format!("parents({vertices}){}", if first == 0 { " from0" } else { "" }));
        true
    }
}

/// The graph of each instance, if all ends are among `scalar` vertices that start at `first`.
fn samples(rows: &[Row<'_, '_>], scalar: &Scalar, first: i64) -> Option<Vec<Sample>> {
    let empty =
        |&vertices: &i64| Some(Sample { vertices: vertices.try_into().ok()?, edges: Vec::new() });
    let mut samples: Vec<_> = scalar.values.iter().map(empty).collect::<Option<_>>()?;
    for row in rows {
        let sample = &mut samples[row.instance];
        let end = |token| {
            usize::try_from(integer(token)?.checked_sub(first)?)
                .ok()
                .filter(|&end| end < sample.vertices)
        };
        sample.edges.push(Edge::new(end(row.tokens[0])?, end(row.tokens[1])?));
    }
    Some(samples)
}
