//! Laying out a small tree or graph, in the coordinates of an SVG.

use std::f64::consts::TAU;

use crate::format::Network;

const RADIUS: f64 = 14.0;
/// From one vertex to the next, and from the outermost to the edge of the picture.
const SPACING: f64 = 64.0;
const MARGIN: f64 = 44.0;

pub struct Layout {
    pub width: i32,
    pub height: i32,
    pub is_directed: bool,
    pub vertices: Vec<Label>,
    pub edges: Vec<Curve>,
}

pub struct Label {
    pub x: i32,
    pub y: i32,
    pub text: String,
}

pub struct Curve {
    /// In SVG's notation.
    pub path: String,
    pub label: Label,
}

#[derive(Clone, Copy, Default)]
struct Point {
    x: f64,
    y: f64,
}

impl Point {
    fn label(self, text: &str) -> Label {
        Label { x: self.x.round() as i32, y: self.y.round() as i32, text: text.to_owned() }
    }

    fn moved(self, angle: f64, distance: f64) -> Self {
        Self { x: self.x + angle.cos() * distance, y: self.y + angle.sin() * distance }
    }

    fn angle_to(self, other: Self) -> f64 {
        (other.y - self.y).atan2(other.x - self.x)
    }

    fn halfway_to(self, other: Self) -> Self {
        Self { x: self.x.midpoint(other.x), y: self.y.midpoint(other.y) }
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.0} {:.0}", self.x, self.y)
    }
}

impl Layout {
    /// A tree hangs from its first vertex. Any other graph stands on a circle.
    pub fn new(network: &Network) -> Self {
        let mut points = vec![Point::default(); network.names.len()];
        if network.is_tree {
            hang(network, 0, None, &mut Point::default(), &mut points);
        } else {
            let radius = (SPACING * points.len() as f64 / TAU).max(SPACING);
            let step = TAU / points.len() as f64;
            (0..).zip(&mut points).for_each(|(index, point)| {
                *point = point.moved(f64::from(index) * step - TAU / 2.0, radius)
            });
        }
        let corner = |points: &[Point], pick: fn(f64, f64) -> f64| {
            points
                .iter()
                .copied()
                .reduce(|a, b| Point { x: pick(a.x, b.x), y: pick(a.y, b.y) })
                .unwrap_or_default()
        };
        let least = corner(&points, f64::min);
        points.iter_mut().for_each(|point| {
            *point = Point { x: point.x - least.x + MARGIN, y: point.y - least.y + MARGIN }
        });
        let most = corner(&points, f64::max);
        Self {
            width: (most.x + MARGIN) as i32,
            height: (most.y + MARGIN) as i32,
            is_directed: network.is_directed,
            vertices: points
                .iter()
                .zip(&network.names)
                .map(|(point, name)| point.label(name))
                .collect(),
            edges: (0..network.links.len()).map(|index| curve(network, index, &points)).collect(),
        }
    }
}

/// Places the subtree of `vertex`. Each leaf takes the `next` place, and a parent is above the
/// middle of its children.
fn hang(
    network: &Network,
    vertex: usize,
    parent: Option<usize>,
    next: &mut Point,
    points: &mut [Point],
) {
    let ends = network.links.iter().flat_map(|link| [(link.from, link.to), (link.to, link.from)]);
    let children: Vec<_> =
        ends.filter(|&(from, to)| from == vertex && Some(to) != parent).map(|(_, to)| to).collect();
    points[vertex] = *next;
    next.y += SPACING;
    children.iter().for_each(|&child| hang(network, child, Some(vertex), next, points));
    next.y -= SPACING;
    match children.first().zip(children.last()) {
        Some((&first, &last)) => points[vertex].x = points[first].x.midpoint(points[last].x),
        None => next.x += SPACING,
    }
}

/// Edges between the same ends bow out to either side in turn.
fn curve(network: &Network, index: usize, points: &[Point]) -> Curve {
    let ends = |index: usize| {
        let link = &network.links[index];
        [link.from.min(link.to), link.from.max(link.to)]
    };
    let twins = (0..index).filter(|&earlier| ends(earlier) == ends(index)).count();
    let link = &network.links[index];
    let [low, high] = ends(index).map(|end| points[end]);
    let from = points[link.from];
    let to = points[link.to];
    if link.from == link.to {
        let up = -TAU / 4.0 + twins as f64 * TAU / 5.0;
        let [start, end] = [-0.5, 0.5].map(|turn| from.moved(up + turn, RADIUS));
        let [out, back] = [-0.5, 0.5].map(|turn| from.moved(up + turn, MARGIN));
        return Curve {
            path: format!("M{start}C{out} {back} {end}"),
            label: from.moved(up, 0.8 * MARGIN).label(&link.label),
        };
    }
    let bow = twins.div_ceil(2) as f64 * if twins % 2 == 0 { -36.0 } else { 36.0 };
    let middle = low.halfway_to(high);
    let control = middle.moved(low.angle_to(high) + TAU / 4.0, bow);
    let [start, end] = [from, to].map(|end| end.moved(end.angle_to(control), RADIUS));
    // Off the middle, where the diagonals of a circle would put their labels on one another.
    let place = middle
        .halfway_to(control)
        .moved(low.angle_to(high), if network.is_tree { 0.0 } else { 12.0 });
    Curve { path: format!("M{start}Q{control} {end}"), label: place.label(&link.label) }
}
