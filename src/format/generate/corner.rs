//! Choosing the values of a row together, at a corner of what its conditions allow.
//!
//! The builder goes from left to right, so under `l<=r:1..1e18 where r-l<=1e6` it would never
//! meet the one `l` that makes the widest range end at the very top.

use crate::basics::choices::Choices;
use crate::format::env::Env;
use crate::format::model::VariableId;
use crate::format::outlook::{End, Focus};
use crate::format::span::{Int, Span};

/// Wishes for `first` and for the later numbers of its row. No size is over `cap`.
pub fn corner(
    first: VariableId,
    cap: usize,
    env: &Env<'_>,
    choices: &mut Choices<'_>,
) -> Vec<(VariableId, Int)> {
    let format = env.format;
    let site = format[first].site;
    let mut ids = format[site.scope].variables[format[first].column..].to_vec();
    ids.retain(|&id| format[id].site == site && format[id].spelling.is_number());
    choices.shuffle(&mut ids);
    let mut env = env.clone();
    let even = if choices.one_in(3) { highest_for_all(&ids, &env) } else { None };
    let mut wishes = Vec::new();
    for id in ids {
        let mut span = env.outlook().bounds(id);
        if format[id].is_size() {
            span.high = env.ceiling(id, span, cap);
        }
        let end = if wishes.is_empty() || choices.coin() { End::High } else { End::Low };
        let value = match even {
            Some(even) if !format[id].watched.is_empty() => Some(span.nearest(even)),
            _ => env.extreme(id, Focus::Value(id), span, end),
        };
        if let Some(value) = value {
            env.set(id, value);
            wishes.push((id, value));
        }
    }
    wishes
}

/// The highest value that all of `ids` that have conditions can have at once.
fn highest_for_all(ids: &[VariableId], env: &Env<'_>) -> Option<Int> {
    let format = env.format;
    let tied: Vec<_> = ids.iter().copied().filter(|&id| !format[id].watched.is_empty()).collect();
    let Span { mut low, mut high } =
        tied.iter().map(|&id| format[id].span).reduce(Span::intersect)?;
    let mut env = env.clone();
    while low < high {
        let middle = (low + high + 1).div_euclid(2);
        tied.iter().for_each(|&id| env.set(id, middle));
        let is_allowed = |&id: &VariableId| {
            env.obstacle(&format[id].watched, Focus::Value(id), Span::point(middle)).is_none()
        };
        if tied.iter().all(is_allowed) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    Some(low)
}
