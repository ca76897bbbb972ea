//! The shapes of polygons and of sets of points.
//!
//! A figure is drawn in a square with a corner at the origin, whose side is its `room`. It is
//! then stretched or sheared, which keeps every rule, and moved into the bounds.

mod convex;
mod scatter;
mod simple;

use crate::basics::choices::Choices;
use crate::format::geometry::{Figure, Point, PointSpec, most_convex_corners};
use crate::format::outlook::End;
use crate::format::span::{Int, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    Scattered,
    Round,
    Thin,
    /// Sheared so far that all points are nearly on one line.
    Flat,
    /// It touches each bound, and fills the corners.
    Cornered,
    Spiral,
    Comb,
}

impl Outline {
    pub fn draw(choices: &mut Choices<'_>) -> Self {
        use Outline::*;
        choices.pick(&[
            Scattered, Scattered, Scattered, Scattered, Scattered, Round, Thin, Flat, Cornered,
            Spiral, Comb,
        ])
    }

    /// Within `window`, which is part of the span of `spec`, and against its `end` if one is set.
    pub fn points(
        self,
        spec: PointSpec,
        window: Span,
        end: Option<End>,
        choices: &mut Choices<'_>,
    ) -> Option<Vec<Point>> {
        let room = (window.len() - 1) as i64;
        let mut points =
            self.at_origin(spec, room, choices).or_else(|| any(spec, room, choices))?;
        for _ in 0..choices.below(4) {
            points.iter_mut().for_each(|point| *point = point.turned());
        }
        let extent = move_to_origin(&mut points);
        let mut offset = |extent: i64| {
            let offsets = Span::new(window.low, window.high - Int::from(extent));
            let anywhere = offsets.random(choices);
            let offset = match end {
                Some(End::Low) => offsets.low,
                Some(End::High) => offsets.high,
                None => choices.pick(&[
                    anywhere,
                    anywhere,
                    offsets.nearest(0),
                    offsets.nearest((-extent / 2).into()),
                ]),
            };
            offset as i64
        };
        let offset = Point::new(offset(extent.x), offset(extent.y));
        points.iter_mut().for_each(|point| *point = *point + offset);
        match spec.figure {
            Figure::Polygon { .. } => points.rotate_left(choices.below(spec.count)),
            Figure::Points { .. } if choices.one_in(4) => {}
            Figure::Points { .. } => choices.shuffle(&mut points),
        }
        spec.figure.orient(&mut points);
        Some(points)
    }

    fn at_origin(
        self,
        spec: PointSpec,
        room: i64,
        choices: &mut Choices<'_>,
    ) -> Option<Vec<Point>> {
        let PointSpec { figure, count, .. } = spec;
        let may_be_dented = matches!(
            figure,
            Figure::Polygon { is_convex: false, .. } | Figure::Points { is_general: false }
        );
        let tight = (least_room(spec) * choices.pick(&[1, 2, 4])).min(room);
        match self {
            Self::Round => Some(stretched(convex::round(count, room, false, choices)?, room, room)),
            Self::Cornered => convex::round(count, room, true, choices),
            Self::Thin => Some(stretched(any(spec, tight, choices)?, room, tight)),
            Self::Flat => Some(sheared(any(spec, tight, choices)?, room, choices)),
            Self::Spiral if may_be_dented => {
                Some(stretched(simple::spiral(count, room)?, room, room))
            }
            Self::Comb if may_be_dented => simple::comb(count, room, choices),
            _ => None,
        }
    }
}

/// The same for the same `spec`, and near zero.
pub fn plain_figure(spec: PointSpec) -> Option<Vec<Point>> {
    let window = Span::around(spec.span.nearest(0), least_room(spec).into()).intersect(spec.span);
    Outline::Scattered.points(spec, window, None, &mut Choices::seeded(0, 0))
}

/// A room in which the figure can always be drawn, and not far more.
pub fn least_room(spec: PointSpec) -> i64 {
    let count = spec.count as i64;
    match spec.figure {
        Figure::Points { is_general: false } => count.isqrt(),
        Figure::Points { is_general: true } => 2 * count,
        Figure::Polygon { is_convex: false, .. } if count > 12 => (2 * count).isqrt() + 5,
        Figure::Polygon { .. } => {
            let mut rooms = std::iter::successors(Some(2), |room: &i64| Some(room + 1 + room / 4));
            rooms
                .find(|&room| room > 1 << 36 || most_convex_corners(room.into()) >= count.into())
                .unwrap_or(2)
        }
    }
}

fn any(spec: PointSpec, room: i64, choices: &mut Choices<'_>) -> Option<Vec<Point>> {
    let PointSpec { figure, count, .. } = spec;
    let points = match figure {
        Figure::Points { is_general: false } => return scatter::distinct(count, room, choices),
        Figure::Points { is_general: true } => scatter::general(count, room, choices),
        Figure::Polygon { is_convex: false, .. } => simple::any(count, room, choices),
        Figure::Polygon { .. } => convex::any(count, room, choices),
    };
    points
        .or_else(|| convex::round(count, room, false, choices))
        .or_else(|| convex::cramped(count, room))
}

fn coordinate(low: i64, high: i64, choices: &mut Choices<'_>) -> i64 {
    Span::new(low.into(), high.into()).random(choices) as i64
}

/// So many different numbers from 0 to `room`, in order. There must be room for them.
fn rising(count: usize, room: i64, choices: &mut Choices<'_>) -> Vec<i64> {
    let slack = room + 1 - count as i64;
    let mut numbers: Vec<_> = (0..count).map(|_| coordinate(0, slack, choices)).collect();
    numbers.sort_unstable();
    numbers.into_iter().zip(0..).map(|(number, rank)| number + rank).collect()
}

/// `count` of the `points`, in their order.
fn some_of(mut points: Vec<Point>, count: usize, choices: &mut Choices<'_>) -> Vec<Point> {
    let mut left = points.len();
    let mut spare = left - count;
    points.retain(|_| {
        let goes = spare > 0 && choices.below(left) < spare;
        left -= 1;
        spare -= usize::from(goes);
        !goes
    });
    points
}

/// Gives the highest coordinates that are left.
fn move_to_origin(points: &mut [Point]) -> Point {
    let extreme = |points: &[Point], pick: fn(i64, i64) -> i64| {
        points
            .iter()
            .copied()
            .reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
            .unwrap_or_default()
    };
    let least = extreme(points, i64::min);
    points.iter_mut().for_each(|point| *point = *point - least);
    extreme(points, i64::max)
}

fn stretched(mut points: Vec<Point>, width: i64, height: i64) -> Vec<Point> {
    let extent = move_to_origin(&mut points);
    let [across, up] =
        [width / extent.x.max(1), height / extent.y.max(1)].map(|factor| factor.max(1));
    points.iter_mut().for_each(|point| *point = Point::new(point.x * across, point.y * up));
    points
}

/// Shearing changes no cross product, so these stay tiny while the coordinates grow.
fn sheared(mut points: Vec<Point>, room: i64, choices: &mut Choices<'_>) -> Vec<Point> {
    let extent = move_to_origin(&mut points);
    // Each new coordinate as its multiples of the old ones, and how high it can be.
    let mut rows = [(Point::new(1, 0), extent.x.max(1)), (Point::new(0, 1), extent.y.max(1))];
    loop {
        let [(own, reach), (other, step)] = rows;
        let times = ((room - reach) / step).min(choices.between(1, 4) as i64);
        if times <= 0 {
            break;
        }
        rows = [(other, step), (own + other.scaled(times), reach + times * step)];
    }
    let image = |point: Point, row: usize| rows[row].0.x * point.x + rows[row].0.y * point.y;
    points.iter_mut().for_each(|point| *point = Point::new(image(*point, 0), image(*point, 1)));
    points
}
