//! Laying out points or a polygon, in the coordinates of an SVG.

use super::diagram::Label;
use crate::format::Plot;

/// Of the longer side of the figure, and from the figure to the edge of the picture.
const SIDE: f64 = 320.0;
const MARGIN: f64 = 70.0;
/// A figure that is thinner than this, against its length, is stretched so that it can be seen.
const THINNEST: f64 = 0.05;

pub struct Sketch {
    pub width: i32,
    pub height: i32,
    pub is_polygon: bool,
    pub is_stretched: bool,
    pub points: Vec<Label>,
}

impl Sketch {
    pub fn new(plot: &Plot) -> Self {
        let xs = Axis::of(plot.points.iter().map(|(point, _)| point.x));
        let ys = Axis::of(plot.points.iter().map(|(point, _)| point.y));
        let longest = xs.extent.max(ys.extent).max(1.0);
        let is_thin = |axis: &Axis| axis.extent > 0.0 && axis.extent < THINNEST * longest;
        let scale =
            |axis: &Axis| if is_thin(axis) { SIDE / 3.0 / axis.extent } else { SIDE / longest };
        let [width, height] = [&xs, &ys].map(|axis| axis.extent * scale(axis) + 2.0 * MARGIN);
        let offset =
            |axis: &Axis, value: i64| MARGIN + value.abs_diff(axis.least) as f64 * scale(axis);
        let points = plot.points.iter().map(|(point, text)| Label {
            x: offset(&xs, point.x).round() as i32,
            y: (height - offset(&ys, point.y)).round() as i32,
            text: text.clone(),
        });
        Self {
            width: width as i32,
            height: height as i32,
            is_polygon: plot.is_polygon,
            is_stretched: is_thin(&xs) || is_thin(&ys),
            points: points.collect(),
        }
    }
}

struct Axis {
    least: i64,
    extent: f64,
}

impl Axis {
    fn of(values: impl Iterator<Item = i64> + Clone) -> Self {
        let least = values.clone().min().unwrap_or(0);
        Self { least, extent: values.max().unwrap_or(0).abs_diff(least) as f64 }
    }
}
