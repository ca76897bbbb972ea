//! The statement, acted out one cell at a time.

use super::{Answer, Canvas, Colour, MAX_STROKES, Paint, Stroke};
use crate::grid::{Axis, Solver, TooLarge};

/// Peeling by looking is cubic in the size.
const MAX_SIZE: usize = 512;

pub fn solve(canvas: &Canvas) -> Result<Answer, TooLarge> {
    TooLarge::check(Solver::Naive, canvas.rows(), MAX_SIZE, "rows")?;
    Ok(peel(canvas))
}

/// Whether `answer` is right, by painting it.
pub fn replay(canvas: &Canvas, answer: &Answer) -> bool {
    let Answer::Strokes(strokes) = answer else { return peel(canvas) == Answer::Impossible };
    let mut painted = Canvas::filled(canvas.shape(), Colour::White);
    for stroke in strokes {
        for offset in 0..canvas.rows() {
            painted.set(stroke.axis.cell(stroke.index, offset), stroke.paint.into());
        }
    }
    strokes.len() <= MAX_STROKES && painted == *canvas
}

/// Undoes strokes from the last: a line whose remaining cells are all of one paint comes off.
fn peel(canvas: &Canvas) -> Answer {
    let mut rows: Vec<usize> = (0..canvas.rows()).collect();
    let mut columns = rows.clone();
    let mut strokes = Vec::with_capacity(2 * canvas.rows());
    loop {
        let before = strokes.len();
        peel_lines(canvas, Axis::Row, &mut rows, &columns, &mut strokes);
        peel_lines(canvas, Axis::Column, &mut columns, &rows, &mut strokes);
        if strokes.len() == before {
            break;
        }
    }
    strokes.reverse();
    let is_white =
        |row: usize| columns.iter().all(|&column| canvas.row(row)[column] == Colour::White);
    if rows.into_iter().all(is_white) { Answer::Strokes(strokes) } else { Answer::Impossible }
}

fn peel_lines(
    canvas: &Canvas,
    axis: Axis,
    lines: &mut Vec<usize>,
    crossing: &[usize],
    strokes: &mut Vec<Stroke>,
) {
    lines.retain(|&index| {
        let is_all = |&paint: &Paint| {
            crossing.iter().all(|&offset| canvas[axis.cell(index, offset)] == paint.into())
        };
        let paint = if crossing.is_empty() { None } else { Paint::BOTH.into_iter().find(is_all) };
        strokes.extend(paint.map(|paint| Stroke { axis, index, paint }));
        paint.is_none()
    });
}
