//! Splitting an input of several tests into inputs of fewer.

use super::build::fit;
use super::expr::Expr;
use super::model::Format;
use super::table::Table;

/// Some of an input's tests, as an input of their own.
pub struct Portion {
    /// How many tests came before them.
    pub skipped: usize,
    pub input: Table,
}

/// Up to `most` parts that have each test once, in order. There are none unless the input
/// has several tests and every part is valid.
pub fn parts(format: &Format, input: &Table, most: usize) -> Vec<Portion> {
    let (Some(tests), Some(count)) = (format.tests(), format.test_count()) else {
        return Vec::new();
    };
    let is_about_others = |expr: &Expr| {
        expr.has(|part| *part == Expr::Index(tests) || *part == Expr::Variable(count))
    };
    let Some(all) = format.tables(tests, input).pop() else { return Vec::new() };
    let are_tied = format[tests].has_distinct_rows
        || format.variables.iter().any(|v| {
            is_about_others(&v.low.expr)
                || is_about_others(&v.high.expr)
                || (v.site.scope == tests && !v.rules.is_empty())
        });
    if all.rows < 2 || are_tied {
        return Vec::new();
    }
    let parts = most.min(all.rows);
    let part = |number: usize| {
        let rows = number * all.rows / parts..(number + 1) * all.rows / parts;
        let mut draft = input.clone();
        draft.columns[0][0] = rows.len() as i64;
        draft.nested[format[tests].slot][0].select(&rows.clone().collect::<Vec<_>>());
        fit(format, &draft)
            .filter(|fitted| *fitted == draft)
            .map(|input| Portion { skipped: rows.start, input })
    };
    (0..parts).map(part).collect::<Option<_>>().unwrap_or_default()
}
