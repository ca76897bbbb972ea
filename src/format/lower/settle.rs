//! What is worked out once the whole format is known: each variable's span, the conditions that
//! it bears on, and the sizes that grow with it.

use std::collections::BTreeSet;

use super::implied::condition;
use super::terms::add_total;
use crate::format::env::{Env, RowState};
use crate::format::expr::{Expr, Op};
use crate::format::measure::MAX_INPUT_BYTES;
use crate::format::model::{Condition, ConditionId, Format, Kind, ROOT, Site, Total, VariableId};
use crate::format::outlook::{End, Focus};
use crate::format::span::{Int, Span};
use crate::format::spelling::Spelling;
use crate::format::syntax::{Mistake, too_large};

/// A search that finds nothing among this few values has tried them all, and not given up.
const SURELY_SEARCHED: Int = 500;

pub fn settle(mut format: Format) -> Result<Format, Mistake> {
    for id in format.variable_ids() {
        format[id].span = outer_span(&format, id)?;
    }
    watch(&mut format, 0);
    narrow(&mut format)?;
    let known = format.conditions.len();
    limit_size(&mut format);
    watch(&mut format, known);
    narrow(&mut format)?;
    find_sizes(&mut format);
    Ok(format)
}

/// All that the bounds of `id` could allow.
fn outer_span(format: &Format, id: VariableId) -> Result<Span, Mistake> {
    let env = Env::new(format);
    let variable = &format[id];
    let [low, high] = [&variable.low, &variable.high].map(|bound| env.outlook().span(&bound.expr));
    // A bound that depends on other values is held to 64 bits instead.
    if [low, high].iter().any(|bound| bound.intersect(Span::VALUES).is_empty()) {
        return Err(too_large(variable.place));
    }
    let span = Span::new(low.low, high.high.max(low.low)).intersect(Span::VALUES);
    variable.rules.iter().try_fold(span, |span, rule| match rule.trim(span) {
        trimmed if trimmed.is_empty() => {
            let cause = format!(
                "no input fits this format: no value of `{}` is {}",
                variable.name,
                rule.word()
            );
            Err(variable.place.mistake(cause))
        }
        trimmed => Ok(trimmed),
    })
}

/// Lets variables watch the conditions from the `first` on, but for those that always hold.
fn watch(format: &mut Format, first: usize) {
    for id in (first..format.conditions.len()).map(ConditionId) {
        if Env::new(format).outlook().span(&format[id].outlook).low == 0 {
            for variable in sources(format, &format[id].outlook) {
                format[variable].watched.push(id);
            }
        }
    }
}

/// Every variable that the span of `expr` depends on, through bounds, counts and totals.
fn sources(format: &Format, expr: &Expr) -> BTreeSet<VariableId> {
    let mut found = BTreeSet::new();
    let mut seen_totals = BTreeSet::new();
    let mut seen_scopes = BTreeSet::new();
    let mut waiting = vec![expr];
    while let Some(expr) = waiting.pop() {
        for id in expr.variables().into_iter().filter(|&id| found.insert(id)) {
            waiting.extend([&format[id].low.expr, &format[id].high.expr]);
        }
        expr.visit(&mut |part| match *part {
            Expr::Index(scope) if seen_scopes.insert(scope) => waiting.push(&format[scope].count),
            Expr::Total(total) if seen_totals.insert(total) => {
                waiting.push(&format[total].term);
                waiting.extend(format[total].path.iter().map(|&scope| &format[scope].count));
            }
            _ => {}
        });
    }
    found
}

/// Cuts each span down to what the conditions allow, and fails if they allow nothing.
fn narrow(format: &mut Format) -> Result<(), Mistake> {
    let env = Env::new(format);
    let is_hopeless = |condition: &&Condition| env.outlook().span(&condition.outlook).high == 0;
    if let Some(condition) = format.conditions.iter().find(is_hopeless) {
        return Err(impossible(format, condition));
    }
    for id in format.variable_ids() {
        let variable = &format[id];
        let mut env = Env::new(format);
        for scope in [ROOT].into_iter().chain(format.path(ROOT, variable.site.scope)) {
            let rows = env.outlook().count(scope);
            let rows = Span::new(rows.low.max(1), rows.high.max(1));
            let later = rows.apply(Op::Subtract, Span::point(1));
            env.stand(scope, RowState::At { number: Span::new(1, rows.high), later });
        }
        let span = variable.span;
        let focus = Focus::Value(id);
        match [End::Low, End::High].map(|end| env.extreme(id, focus, span, end)) {
            [None, None] if variable.site == Site::all_of(ROOT) && span.len() < SURELY_SEARCHED => {
                let obstacle = env.obstacle(&variable.watched, focus, Span::point(span.low));
                obstacle.map_or(Ok(()), |obstacle| Err(impossible(format, &format[obstacle])))?;
            }
            [low, high] => {
                format[id].span = Span::new(low.unwrap_or(span.low), high.unwrap_or(span.high));
            }
        }
    }
    Ok(())
}

fn impossible(format: &Format, condition: &Condition) -> Mistake {
    let Condition { place, reason, .. } = condition;
    let stated = || format!("`{}` cannot hold", format.text_at(*place));
    let cause = format!("no input fits this format: {}", reason.clone().unwrap_or_else(stated));
    place.mistake(cause).advising("compare the bounds with the statement's")
}

/// Adds the condition that an input is within the limit on its size, unless all are.
fn limit_size(format: &mut Format) {
    if format.most_bytes(usize::MAX) <= MAX_INPUT_BYTES as Int {
        return;
    }
    let mut bytes = Expr::Number(0);
    for scope in format.scope_ids().skip(1) {
        let mut path = format.path(ROOT, scope);
        let mut term = Expr::from(format.row_bytes(scope));
        // Rows that are counted by `k[i]` are known to come once `k` is chosen.
        if let Expr::Element(counts, _) = format[scope].count {
            path = format.path(ROOT, format[counts].site.scope);
            term = term.with(Op::Multiply, counts);
        }
        bytes =
            bytes.with(Op::Add, Expr::Total(add_total(format, Total { owner: ROOT, path, term })));
    }
    let env = Env::new(format);
    let largest = format.scope_ids().max_by_key(|&scope| env.outlook().count(scope).low);
    let place = format[largest.unwrap_or(ROOT)].place;
    let test = bytes.with(Op::AtMost, MAX_INPUT_BYTES as Int);
    let reason = Some(format!("an input may have at most {} MiB", MAX_INPUT_BYTES >> 20));
    format
        .conditions
        .push(Condition { reason, ..condition(format, Site::all_of(ROOT), test, place) });
}

/// A size is a number of rows or of vertices. A variable has it if a higher value forces it up.
fn find_sizes(format: &mut Format) {
    let mut sizes = Vec::new();
    for scope in &format.scopes[1..] {
        let vertices =
            if let Kind::Edges(graph) = &scope.kind { Some(&graph.vertices) } else { None };
        for count in [&scope.count].into_iter().chain(vertices) {
            let count = if let Expr::When(_, count) = count { count } else { count };
            let count = &count.elements().into_iter().fold(count.clone(), |count, (id, index)| {
                count.replacing(&Expr::Element(id, Box::new(index)), &id.into())
            });
            // The size of `tree(n)` is `n`, and not `n-1`.
            let bare =
                count.linear().filter(|form| form.factor == 1 && (-2..0).contains(&form.offset));
            sizes.push(bare.map_or(count.clone(), |form| form.variable.into()));
        }
    }
    for size in sizes {
        for id in sources(format, &size) {
            if format[id].original.is_some() || matches!(format[id].spelling, Spelling::Held(_)) {
                continue;
            }
            let mut env = Env::new(format);
            let variable = &format[id];
            let mut least_at = |value| {
                env.set(id, value);
                env.outlook().span(&size).low
            };
            let grows = least_at(variable.span.high) > least_at(variable.span.low);
            let is_named = size.variables().contains(&id)
                && least_at(variable.span.high) >= least_at(variable.span.low);
            if (grows || is_named) && !variable.sizes.contains(&size) {
                format[id].sizes.push(size.clone());
            }
        }
    }
}
