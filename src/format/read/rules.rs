//! Checking the rules that hold between the rows of a table. The builder keeps them by other
//! means, so each of the two is a test of the other.

use crate::format::env::Env;
use crate::format::geometry::Point;
use crate::format::graph::{Components, Edge, Sides, SpanningTree, compacted, topological_ranks};
use crate::format::model::{Format, GraphRules, Kind, ScopeId};
use crate::format::rules::{Breach, Cells, RowValue, repetition};
use crate::format::span::Int;
use crate::format::table::Table;

pub fn has_rules(format: &Format, id: ScopeId) -> bool {
    let scope = &format[id];
    scope.has_distinct_rows
        || !scope.ends().is_empty()
        || scope.grid.is_some()
        || scope.variables.iter().any(|&id| !format[id].rules.is_empty())
}

pub fn check(env: &Env<'_>, id: ScopeId, table: &Table) -> Result<(), Breach> {
    let format = env.format;
    let scope = &format[id];
    for &id in scope.variables.iter().filter(|&&id| !format[id].rules.is_empty()) {
        let variable = &format[id];
        let rows = (0..table.rows).filter(|&row| format.is_present(id, table, row));
        let cells: Vec<_> =
            rows.map(|row| RowValue { row, value: table.columns[variable.column][row] }).collect();
        variable.rules.iter().try_for_each(|rule| rule.check(variable, &cells, env))?;
    }
    if scope.has_distinct_rows
        && let Some([first, row]) = repetition((0..table.rows).map(|row| table.key(row)))
    {
        let cause = format!(
            "repetition {} equals repetition {}, but they must be distinct",
            row + 1,
            first + 1
        );
        return Err(Breach { row, cause });
    }
    match (&scope.kind, &scope.grid) {
        (Kind::Edges(graph), _) => edges(
            graph.rules,
            &Edge::all_of(table, graph),
            env.evaluate(&graph.vertices).unwrap_or(0),
        ),
        (Kind::Points(figure), _) => figure.check(&Point::all_of(table)),
        (_, Some(grid)) => grid.check(&Cells::of_table(table), &format[grid.variable]),
        _ => Ok(()),
    }
}

/// The rules on cycles. A cactus is known to be simple and connected.
fn cycles(rules: GraphRules, edges: &[Edge]) -> Result<(), Breach> {
    let breach = |row: usize, what: &str| Err(Breach { row, cause: what.to_owned() });
    let (vertices, edges) = compacted(edges, std::iter::empty());
    let mut sides = Sides::new(vertices.len());
    if rules.bipartite
        && let Some(row) = edges.iter().position(|&edge| !sides.part(edge))
    {
        return breach(
            row,
            "this edge closes a cycle of odd length, but the graph must be bipartite",
        );
    }
    let mut components = Components::new(vertices.len());
    let (branches, closers): (Vec<_>, Vec<_>) =
        (0..edges.len()).partition(|&row| components.join(edges[row]));
    if rules.forest
        && let Some(&row) = closers.first()
    {
        return breach(row, "this edge closes a cycle, but the graph must be a forest");
    }
    if rules.cactus {
        let mut tree =
            SpanningTree::new(vertices.len(), branches.into_iter().map(|row| edges[row]));
        if let Some(row) = closers.into_iter().find(|&row| !tree.close_cycle(edges[row])) {
            return breach(
                row,
                "this edge closes a cycle that shares an edge with another, but the graph must be a cactus",
            );
        }
    }
    Ok(())
}

fn edges(rules: GraphRules, edges: &[Edge], vertices: Int) -> Result<(), Breach> {
    let breach = |row: usize, what: &str| Err(Breach { row, cause: what.to_owned() });
    let must_be = match rules {
        GraphRules { tree: true, .. } => "the edges must form a tree",
        GraphRules { simple: true, .. } => "the graph must be simple",
        _ => "the graph must have none",
    };
    if let Some(row) = edges.iter().position(|edge| rules.ordered && edge.from >= edge.to) {
        return breach(row, "u must be less than v, since the edges are ordered");
    } else if let Some(row) =
        edges.iter().position(|edge| (rules.simple || rules.loopless) && edge.is_loop())
    {
        return breach(row, &format!("this edge is a loop, but {must_be}"));
    }
    let keys = edges
        .iter()
        .map(|edge| if rules.directed && !rules.cactus { *edge } else { edge.upwards() });
    if rules.simple
        && !rules.tree
        && let Some([first, row]) = repetition(keys)
    {
        return breach(row, &format!("this edge repeats edge {}, but {must_be}", first + 1));
    }
    let last = edges.len().saturating_sub(1);
    if rules.connected {
        if vertices > edges.len() as Int + 1 {
            return breach(
                last,
                &format!("the graph must be connected, but {vertices} vertices need more edges"),
            );
        }
        let mut components = Components::new(vertices.max(0) as usize);
        for (row, edge) in edges.iter().enumerate() {
            if !components.join(*edge) && rules.tree {
                return breach(row, &format!("this edge closes a cycle, but {must_be}"));
            }
        }
        if components.count() > 1 {
            return breach(
                last,
                &format!("the graph has {} parts, but must be connected", components.count()),
            );
        }
    }
    if rules.acyclic {
        let ranks = topological_ranks(edges);
        if let Some(row) = edges.iter().position(|edge| ranks[&edge.from] >= ranks[&edge.to]) {
            return breach(row, "this edge lies on or behind a cycle, but the graph must be a dag");
        }
    }
    if rules.restrict_cycles() && !rules.tree { cycles(rules, edges) } else { Ok(()) }
}
