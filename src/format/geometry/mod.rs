//! Points and polygons, and the rules that they keep. All of it is exact.

mod room;
mod sweep;

use std::cmp::Ordering;
use std::ops::{Add, Sub};

use rustc_hash::FxHashSet;

use super::rules::{Breach, repetition};
use super::span::{Int, Span};
use super::table::Table;

pub use room::most_convex_corners;
pub use sweep::meet;

/// Cross products of such coordinates fit in 128 bits, and their differences in 64.
pub const COORDINATES: Span = Span::new(-2_000_000_000_000_000_000, 2_000_000_000_000_000_000);
/// Finding three points on a line takes quadratic time: most of a second for this many.
pub const MAX_GENERAL_POINTS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Distinct ones. In general position, no three are on a line.
    Points {
        is_general: bool,
    },
    Polygon {
        is_convex: bool,
        is_clockwise: bool,
    },
}

/// The figure that is wanted at one place of an input.
#[derive(Clone, Copy)]
pub struct PointSpec {
    pub figure: Figure,
    pub count: usize,
    /// Of both coordinates.
    pub span: Span,
}

/// Points are ordered from left to right, and then upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Those in the first two columns.
    pub fn all_of(table: &Table) -> Vec<Self> {
        let [xs, ys, ..] = &table.columns[..] else { return Vec::new() };
        xs.iter().zip(ys).map(|(&x, &y)| Self { x, y }).collect()
    }

    /// As directions, `Greater` if `other` lies to the left of this.
    pub fn side_of(self, other: Self) -> Ordering {
        (Int::from(self.x) * Int::from(other.y)).cmp(&(Int::from(self.y) * Int::from(other.x)))
    }

    /// The order of directions, counter-clockwise from just right of straight down.
    pub fn compare_angles(self, other: Self) -> Ordering {
        let is_leftwards = |direction: Self| direction < Self::default();
        is_leftwards(self).cmp(&is_leftwards(other)).then_with(|| other.side_of(self))
    }

    pub fn scaled(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    /// By a quarter, counter-clockwise.
    pub fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// `Greater` if the way through the three points turns left.
pub fn turn(a: Point, b: Point, c: Point) -> Ordering {
    (b - a).side_of(c - a)
}

fn turn_at(corners: &[Point], index: usize) -> Ordering {
    let count = corners.len();
    turn(corners[(index + count - 1) % count], corners[index], corners[(index + 1) % count])
}

/// Whether a simple polygon goes round clockwise. It turns its own way at its leftmost corner.
pub fn is_clockwise(corners: &[Point]) -> bool {
    (0..corners.len())
        .min_by_key(|&index| corners[index])
        .is_some_and(|index| turn_at(corners, index).is_lt())
}

impl Figure {
    pub fn check(self, points: &[Point]) -> Result<(), Breach> {
        if let Some([first, row]) = repetition(points.iter()) {
            let cause =
                format!("this point repeats point {}, but they must be distinct", first + 1);
            return Err(Breach { row, cause });
        }
        match self {
            Self::Points { is_general: false } => Ok(()),
            Self::Points { is_general: true } => check_general(points),
            Self::Polygon { is_convex, is_clockwise } => {
                check_polygon(points, is_convex, is_clockwise)
            }
        }
    }

    /// Turns a polygon round if it goes the wrong way.
    pub fn orient(self, points: &mut [Point]) {
        if let Self::Polygon { is_clockwise: wanted, .. } = self
            && is_clockwise(points) != wanted
        {
            points.reverse();
        }
    }
}

impl PointSpec {
    /// The `wished` points within the bounds and the right way round, if they then keep the rules.
    /// Of points that only have to be distinct, a repeated one moves to a free place near zero.
    pub fn mend(self, mut wished: Vec<Point>) -> Option<Vec<Point>> {
        let [low, high] = [self.span.low, self.span.high].map(|end| end as i64);
        for point in &mut wished {
            *point = Point::new(point.x.clamp(low, high), point.y.clamp(low, high));
        }
        if self.figure == (Figure::Points { is_general: false }) {
            return self.spread(wished);
        }
        self.figure.orient(&mut wished);
        self.figure.check(&wished).is_ok().then_some(wished)
    }

    fn spread(self, mut points: Vec<Point>) -> Option<Vec<Point>> {
        let side = self.span.len();
        if side * side < points.len() as Int {
            return None;
        }
        let mut seen = FxHashSet::default();
        let repeated: Vec<_> =
            (0..points.len()).filter(|&index| !seen.insert(points[index])).collect();
        // The places are those of a square round zero that has room for all.
        let near = Span::around(self.span.nearest(0), points.len().isqrt() as Int + 1)
            .intersect(self.span);
        let coordinates = || near.low as i64..=near.high as i64;
        let mut free = coordinates()
            .flat_map(|x| coordinates().map(move |y| Point { x, y }))
            .filter(|place| !seen.contains(place));
        for index in repeated {
            points[index] = free.next()?;
        }
        Some(points)
    }
}

fn check_general(points: &[Point]) -> Result<(), Breach> {
    for (row, &point) in points.iter().enumerate() {
        if let Some([a, b]) = in_line_with(point, &points[..row]) {
            let cause = format!(
                "this point is on one line with points {} and {}, but no three may be",
                a + 1,
                b + 1
            );
            return Err(Breach { row, cause });
        }
    }
    Ok(())
}

/// Two of the `others` that are on one line with `point`, which is none of them.
pub fn in_line_with(point: Point, others: &[Point]) -> Option<[usize; 2]> {
    let rightwards = |&other: &Point| other.max(point) - other.min(point);
    let mut directions: Vec<_> = others.iter().map(rightwards).zip(0..).collect();
    directions.sort_unstable_by(|a, b| a.0.side_of(b.0));
    let pair = directions.windows(2).find(|pair| pair[0].0.side_of(pair[1].0).is_eq())?;
    Some([pair[0].1.min(pair[1].1), pair[0].1.max(pair[1].1)])
}

fn check_polygon(
    corners: &[Point],
    is_convex: bool,
    must_be_clockwise: bool,
) -> Result<(), Breach> {
    let breach = |row: usize, cause: &str| Err(Breach { row, cause: cause.to_owned() });
    let count = corners.len();
    if count < 3 {
        return breach(0, "a polygon has at least three corners");
    }
    let turns: Vec<_> = (0..count).map(|index| turn_at(corners, index)).collect();
    if let Some(row) = turns.iter().position(|turn| turn.is_eq()) {
        return breach(row, "this corner is on one line with its two neighbours");
    }
    // What always turns one way, and has only one leftmost place, cannot cross itself.
    let is_leftmost = |&index: &usize| {
        corners[index] < corners[(index + 1) % count].min(corners[(index + count - 1) % count])
    };
    let is_round =
        turns.iter().all(|&turn| turn == turns[0]) && (0..count).filter(is_leftmost).count() == 1;
    if !is_round && let Some([first, row]) = sweep::meeting_sides(corners) {
        let cause = format!(
            "the side from this corner meets the side from corner {}, but the polygon must be simple",
            first + 1
        );
        return breach(row, &cause);
    }
    match (is_clockwise(corners), must_be_clockwise) {
        (true, false) => {
            return breach(0, "the corners go clockwise, but must go counter-clockwise");
        }
        (false, true) => {
            return breach(0, "the corners go counter-clockwise, but must go clockwise");
        }
        _ => {}
    }
    match turns.iter().position(|turn| is_convex && turn.is_lt() != must_be_clockwise) {
        Some(row) => breach(row, "this corner points inwards, but the polygon must be convex"),
        None => Ok(()),
    }
}
