//! Sets of points.

use rustc_hash::FxHashSet;

use super::{coordinate, rising};
use crate::basics::choices::Choices;
use crate::format::geometry::{Point, in_line_with};
use crate::format::rules::prime_up_to;
use crate::format::span::Int;

fn anywhere(room: i64, choices: &mut Choices<'_>) -> Point {
    Point::new(coordinate(0, room, choices), coordinate(0, room, choices))
}

/// At random, on one line, on a few upright lines, or in a lattice.
pub fn distinct(count: usize, room: i64, choices: &mut Choices<'_>) -> Option<Vec<Point>> {
    let side = Int::from(room) + 1;
    let wanted = count as Int;
    let columns = match choices.below(8) {
        _ if side * side < wanted => return None,
        0 if side >= wanted => {
            let slope = choices.pick(&[0, 1]);
            return Some(
                rising(count, room, choices)
                    .into_iter()
                    .map(|x| Point::new(x, slope * x))
                    .collect(),
            );
        }
        1 if side >= wanted => side.min(choices.between(2, 3) as Int),
        2 => (wanted - 1).isqrt() + 1,
        _ if side * side < 2 * wanted => {
            let cells = rising(count, (side * side) as i64 - 1, choices).into_iter();
            return Some(
                cells.map(|cell| Point::new(cell / (room + 1), cell % (room + 1))).collect(),
            );
        }
        _ => {
            let mut seen = FxHashSet::default();
            let points = std::iter::repeat_with(|| anywhere(room, choices));
            return Some(points.filter(|&point| seen.insert(point)).take(count).collect());
        }
    };
    let columns = columns as usize;
    let xs = rising(columns, room, choices);
    let ys = rising(count.div_ceil(columns), room, choices);
    Some((0..count).map(|index| Point::new(xs[index % columns], ys[index / columns])).collect())
}

pub fn general(count: usize, room: i64, choices: &mut Choices<'_>) -> Option<Vec<Point>> {
    /// Trying each point against all before it takes quadratic time.
    const FEW: usize = 40;
    if count <= FEW {
        let mut points = Vec::new();
        for _ in 0..10 * count {
            let point = anywhere(room, choices);
            if !points.contains(&point) && in_line_with(point, &points).is_none() {
                points.push(point);
            }
            if points.len() == count {
                return Some(points);
            }
        }
    }
    // A line meets a parabola in two points at most, also modulo a prime.
    let prime = prime_up_to(Int::from(room) + 1);
    if prime < count as Int || room == 0 {
        return None;
    }
    let [a, b, c] = [1, 0, 0].map(|least| Int::from(coordinate(least, prime as i64 - 1, choices)));
    let on_parabola = |x: i64| {
        Point::new(x, (((a * Int::from(x) + b) % prime * Int::from(x) + c) % prime) as i64)
    };
    Some(rising(count, prime as i64 - 1, choices).into_iter().map(on_parabola).collect())
}
