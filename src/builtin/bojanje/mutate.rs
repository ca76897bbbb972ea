//! Small changes to a canvas, for climbing toward the most strokes.

use super::sketch::Sketch;
use super::{Answer, Canvas, Paint, Stroke, fast};
use crate::basics::choices::Choices;
use crate::grid::Axis;

/// Edits the strokes rather than the cells: nearly every changed cell would make the canvas
/// unpaintable, and its answer short.
pub fn mutate(canvas: &Canvas, c: &mut Choices<'_>) -> Canvas {
    let side = canvas.rows();
    let mut strokes = match fast::solve(canvas) {
        Answer::Impossible => Vec::new(),
        Answer::Strokes(strokes) => strokes,
    };
    for _ in 0..c.any_scale(side) {
        let new =
            Stroke { axis: c.pick(&Axis::BOTH), index: c.below(side), paint: c.pick(&Paint::BOTH) };
        let place = c.below(strokes.len() + 1);
        let other = c.below(strokes.len() + 1);
        match c.below(4) {
            _ if place.max(other) == strokes.len() => strokes.insert(place, new),
            0 => strokes.insert(place, new),
            1 => strokes[place].paint = strokes[place].paint.other(),
            2 => strokes.swap(place, other),
            _ => drop(strokes.remove(place)),
        }
    }
    let mut sketch = Sketch::blank(side);
    strokes.into_iter().for_each(|stroke| sketch.apply(stroke));
    sketch.render()
}
