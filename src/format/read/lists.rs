//! Reading a graph that is written as a list of neighbours for each vertex.

use super::number::number;
use super::{InputReader, rules};
use crate::basics::text::{InputError, counted, quoted};
use crate::format::env::RowState;
use crate::format::graph::Edge;
use crate::format::model::{Graph, ScopeId};
use crate::format::span::Span;
use crate::format::table::Table;

impl InputReader<'_> {
    pub(super) fn lists(
        &mut self,
        id: ScopeId,
        graph: &Graph,
        rows: usize,
    ) -> Result<Table, InputError> {
        let start = self.scanner.at();
        let edges = self.listed_edges(graph)?;
        if edges.len() != rows {
            let cause =
                format!("these lists have {}, but must have {rows}", counted(edges.len(), "edge"));
            return Err(self.scanner.error(start, cause));
        }
        let mut table = Table::blank(&self.format[id], rows);
        table.set_edges(&edges, graph);
        self.env.stand(id, RowState::Behind);
        rules::check(&self.env, id, &table)
            .map_err(|breach| self.scanner.error(start, breach.cause))?;
        Ok(table)
    }

    /// Each once, in order, and with its lower end first.
    pub(super) fn listed_edges(&mut self, graph: &Graph) -> Result<Vec<Edge>, InputError> {
        let vertices = self.env.evaluate(&graph.vertices).unwrap_or(0);
        let first = graph.first as usize;
        let mut mentions = Vec::new();
        for from in 0..vertices.max(0) as usize {
            let degree = self.integer("a number of neighbours", Span::new(0, vertices - 1))?;
            for _ in 0..degree {
                let to = self
                    .integer("a neighbour", Span::new(graph.first, graph.first + vertices - 1))?;
                mentions.push((Edge::new(from, to - first), self.scanner.at() - 1));
            }
            self.scanner.end_line()?;
        }
        mentions.sort_unstable();
        for (index, &(edge, at)) in mentions.iter().enumerate() {
            let [from, to] = [edge.from + first, edge.to + first];
            let cause = if edge.is_loop() {
                format!("{from} lists itself")
            } else if index > 0 && mentions[index - 1].0 == edge {
                format!("{from} lists {to} twice")
            } else if mentions.binary_search_by_key(&edge.reversed(), |mention| mention.0).is_err()
            {
                format!("{from} lists {to}, but {to} does not list {from}")
            } else {
                continue;
            };
            return Err(self.scanner.error(at, cause));
        }
        Ok(mentions.into_iter().map(|(edge, _)| edge).filter(|edge| edge.from < edge.to).collect())
    }

    fn integer(&mut self, what: &str, span: Span) -> Result<usize, InputError> {
        let token = self.scanner.take(|| what.to_owned())?;
        match number(token.text, 0, 0, self.scanner.rigour) {
            Ok(value) if span.contains(value) => Ok(value as usize),
            _ => {
                let cause = format!(
                    "expected {what} from {} to {}, but found {}",
                    span.low,
                    span.high,
                    quoted(token.text)
                );
                Err(self.scanner.error(token.at, cause))
            }
        }
    }
}
