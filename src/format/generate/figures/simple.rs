//! Simple polygons that need not be convex. Each gives `None` if it lacks the room.

use super::{convex, coordinate, move_to_origin, rising, scatter};
use crate::basics::choices::Choices;
use crate::format::geometry::{Figure, Point, meet, turn};

pub fn any(count: usize, room: i64, choices: &mut Choices<'_>) -> Option<Vec<Point>> {
    /// Untangling takes cubic time.
    const FEW: usize = 24;
    if count <= FEW
        && let Some(corners) = (0..8).find_map(|_| untangled(count, room, choices))
    {
        return Some(corners);
    }
    let wanted = match choices.below(4) {
        0 => mountains(count, room, choices),
        1 => comb(count, room, choices),
        _ => star(count, room, choices),
    };
    wanted.or_else(|| mountains(count, room, choices)).or_else(|| serpent(count, room))
}

/// Random points, with the way between two sides that cross turned round until none do.
fn untangled(count: usize, room: i64, choices: &mut Choices<'_>) -> Option<Vec<Point>> {
    let mut corners = scatter::distinct(count, room, choices)?;
    for _ in 0..count {
        let mut is_tangled = false;
        for second in 2..count {
            for first in usize::from(second + 1 == count)..second - 1 {
                if meet(
                    [corners[first], corners[first + 1]],
                    [corners[second], corners[(second + 1) % count]],
                ) {
                    corners[first + 1..=second].reverse();
                    is_tangled = true;
                }
            }
        }
        if !is_tangled {
            break;
        }
    }
    let figure = Figure::Polygon { is_convex: false, is_clockwise: false };
    figure.orient(&mut corners);
    figure.check(&corners).is_ok().then_some(corners)
}

/// A zigzag in the lower half, and one back in the upper half.
fn mountains(count: usize, room: i64, choices: &mut Choices<'_>) -> Option<Vec<Point>> {
    if count < 4 || room < count.div_ceil(2).max(4) as i64 {
        return None;
    }
    let band = (room + 1) / 4;
    let mut chain = |length: usize, floor: i64| {
        let inner = rising(length - 2, room - 2, choices).into_iter().map(|x| x + 1);
        let xs = [0].into_iter().chain(inner).chain([room]);
        let peak = |(x, index): (i64, i64)| {
            Point::new(x, floor + index % 2 * band + coordinate(0, band - 1, choices))
        };
        xs.zip(0..).map(peak).collect::<Vec<_>>()
    };
    let mut corners = chain(count / 2, 0);
    corners.extend(chain(count.div_ceil(2), 2 * band).into_iter().rev());
    Some(corners)
}

/// Upright teeth on a level back, which has a kink if the corners are odd in number.
pub fn comb(count: usize, room: i64, choices: &mut Choices<'_>) -> Option<Vec<Point>> {
    if count < 6 || room < (count / 2).max(5) as i64 {
        return None;
    }
    let xs = rising(count / 2, room, choices);
    let is_even = choices.coin();
    let mut corners = vec![Point::new(xs[0], 1)];
    for (index, pair) in xs.windows(2).enumerate() {
        let [low, high] = if index % 2 == 0 { [room / 2 + 1, room] } else { [2, room / 2] };
        let y = if is_even { [high, low][index % 2] } else { coordinate(low, high, choices) };
        corners.extend([Point::new(pair[0], y), Point::new(pair[1], y)]);
    }
    corners.push(Point::new(xs[xs.len() - 1], 1));
    corners.extend((count % 2 == 1).then(|| Point::new(xs[1], 0)));
    Some(corners)
}

/// Rays of random lengths, in the directions of a convex polygon's sides.
fn star(count: usize, room: i64, choices: &mut Choices<'_>) -> Option<Vec<Point>> {
    let base = convex::round(count, room, false, choices)?;
    let rays: Vec<_> = (0..count).map(|index| base[(index + 1) % count] - base[index]).collect();
    let mut corners: Vec<Point> = Vec::with_capacity(count);
    for ray in rays {
        let longest = room / 2 / ray.x.abs().max(ray.y.abs());
        // Each of the up to three lines that it must stay off rules out one length.
        if longest < 4 {
            return None;
        }
        let is_bent = |&corner: &Point| match corners[..] {
            [first, second, .., last]
                if corners.len() + 1 == count
                    && (turn(last, corner, first).is_eq()
                        || turn(corner, first, second).is_eq()) =>
            {
                false
            }
            [.., before, last] => turn(before, last, corner).is_ne(),
            _ => true,
        };
        let start = coordinate(1, longest - 3, choices);
        let corner = (start..start + 4).map(|length| ray.scaled(length)).find(is_bent)?;
        corners.push(corner);
    }
    Some(corners)
}

/// Both walls of a corridor that winds outwards.
pub fn spiral(count: usize, room: i64) -> Option<Vec<Point>> {
    let mut outer = Vec::new();
    let mut inner = Vec::new();
    let mut centre = Point::default();
    let mut heading = Point::new(1, 0);
    for bend in 0..count.div_ceil(2) as i64 {
        let inwards = heading + heading.turned();
        outer.push(centre - inwards);
        inner.push(centre + inwards);
        centre = centre + heading.scaled(4 * (bend / 2 + 1));
        heading = heading.turned();
    }
    let mut corners: Vec<_> =
        outer.into_iter().skip(count % 2).chain(inner.into_iter().rev()).collect();
    let extent = move_to_origin(&mut corners);
    (count >= 3 && extent.x.max(extent.y) <= room).then_some(corners)
}

/// Zigzags that go right and back in turn. It has a corner at every other place of its room.
fn serpent(count: usize, room: i64) -> Option<Vec<Point>> {
    let mut left = (count as i64 - 2) / 2;
    if room < 4 || left < 2 || left > (room - 1) * ((room + 1) / 4) {
        return None;
    }
    let mut corners = Vec::with_capacity(count);
    let mut floor = 0;
    while left > 0 {
        // A last row of one point would be in line with the rows before it.
        let length = if left == room { room - 2 } else { left.min(room - 1) };
        corners.extend((2..2 + length).map(|x| Point::new(x, floor + x % 2)));
        corners.extend((2..2 + length).rev().map(|x| Point::new(x, floor + 2 + x % 2)));
        left -= length;
        floor += 4;
    }
    corners.push(Point::new(1, floor - 1));
    corners.extend((count % 2 == 1).then_some(Point::new(0, 1)));
    corners.push(Point::new(1, 1));
    Some(corners)
}
