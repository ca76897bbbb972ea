//! Which of a format's bounds an input reaches.

use super::facts::range_of;
use super::model::{Format, Kind, VariableId};
use super::spelling::{Spelling, decimal};
use super::table::Table;
use crate::basics::bound_set::BoundSet;

/// Both ends of each number and length, such as `n = 200000`.
pub fn bounds(format: &Format) -> Vec<String> {
    let ends = bounded(format).flat_map(|id| {
        let variable = &format[id];
        let name =
            |end| format!("{} = {}", variable.name, decimal(end, variable.spelling.decimals()));
        [variable.span.low, variable.span.high].map(name)
    });
    ends.collect()
}

/// By their places among the [`bounds`].
pub fn bounds_reached(format: &Format, input: &Table) -> BoundSet {
    let ends = bounded(format).flat_map(|id| {
        let seen = range_of(format, id, input);
        [format[id].span.low, format[id].span.high]
            .map(|end| seen.is_some_and(|it| it.contains(end)))
    });
    ends.collect()
}

fn bounded(format: &Format) -> impl Iterator<Item = VariableId> {
    format.variable_ids().filter(|&id| {
        let spelling = &format[id].spelling;
        let scope = &format[format[id].site.scope];
        (spelling.is_number() || *spelling == Spelling::Length)
            && format[id].original.is_none()
            && !(scope.graph().is_some() && scope.ends().contains(&id))
            && !matches!(scope.kind, Kind::Parents { .. })
    })
}
