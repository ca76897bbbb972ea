//! Convex polygons. Each is its sides, sorted by direction, and any of its corners make another.

use super::{coordinate, some_of};
use crate::basics::choices::Choices;
use crate::format::expr::gcd;
use crate::format::geometry::{Point, most_convex_corners};

fn corners(sides: impl Iterator<Item = Point>) -> Vec<Point> {
    let walk = |at: &mut Point, side| {
        *at = *at + side;
        Some(*at)
    };
    sides.scan(Point::default(), walk).collect()
}

/// Valtr's way: the steps that go right and back, paired at random with those that go up and back.
pub fn any(count: usize, room: i64, choices: &mut Choices<'_>) -> Option<Vec<Point>> {
    // Sides of one direction merge, so there must be some to spare, and ample directions.
    if most_convex_corners(room.into()) < count as i128 {
        return None;
    }
    for drawn in [count + count / 64, count + count / 4 + 1, 2 * count + 4] {
        let across = there_and_back(drawn, room, choices);
        let mut up = there_and_back(drawn, room, choices);
        choices.shuffle(&mut up);
        let mut sides: Vec<_> = across.into_iter().zip(up).map(|(x, y)| Point { x, y }).collect();
        sides.retain(|&side| side != Point::default());
        sides.sort_unstable_by(|a, b| a.compare_angles(*b));
        let runs = sides.chunk_by(|a, b| a.compare_angles(*b).is_eq());
        let corners =
            corners(runs.map(|run| run.iter().fold(Point::default(), |sum, &side| sum + side)));
        if corners.len() >= count.max(3) {
            return Some(some_of(corners, count, choices));
        }
    }
    None
}

/// So many steps that go from 0 to `room` and back.
fn there_and_back(count: usize, room: i64, choices: &mut Choices<'_>) -> Vec<i64> {
    let mut stops: Vec<_> = (2..count).map(|_| coordinate(0, room, choices)).collect();
    stops.sort_unstable();
    let mut reached = [0, 0];
    let mut step =
        |way: usize, stop: i64| (stop - std::mem::replace(&mut reached[way], stop)) * [1, -1][way];
    let mut steps: Vec<_> = stops.into_iter().map(|stop| step(choices.below(2), stop)).collect();
    steps.extend([step(0, room), step(1, room)]);
    steps
}

/// The smallest, with all the shortest directions, so that each side has one parallel to it. If
/// it `fills` the room, its four level and upright sides take up what is left.
pub fn round(
    count: usize,
    room: i64,
    fills: bool,
    choices: &mut Choices<'_>,
) -> Option<Vec<Point>> {
    let quarter = count.div_ceil(4);
    if most_convex_corners(room.into()) < 4 * quarter as i128 {
        return None;
    }
    let directions = (1..).flat_map(|length| (0..length).map(move |y| Point::new(length - y, y)));
    let mut sides: Vec<_> =
        directions.filter(|side| gcd(side.x.into(), side.y.into()) == 1).take(quarter).collect();
    sides.sort_unstable_by(|a, b| a.compare_angles(*b));
    if fills {
        sides[0].x += room - sides.iter().map(|side| side.x + side.y).sum::<i64>();
    }
    for index in 0..3 * quarter {
        sides.push(sides[index].turned());
    }
    Some(some_of(corners(sides.into_iter()), count, choices))
}

/// From the one hexagon that fits where a round polygon has only four corners.
pub fn cramped(count: usize, room: i64) -> Option<Vec<Point>> {
    let half = [Point::new(1, 0), Point::new(1, 1), Point::new(0, 1)];
    let mut corners = corners(half.into_iter().chain(half.map(|side| side.scaled(-1))));
    corners.truncate(count);
    (room >= 2 && corners.len() == count).then_some(corners)
}
