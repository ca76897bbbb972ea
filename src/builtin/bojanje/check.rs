//! Judges an answer. A cell shows the later of its row's and its column's last strokes, so a
//! painting is replayed in one look at each cell; `-1` is accepted only on a witness.

use super::{Answer, Canvas, Colour, MAX_STROKES, Stroke, witness};
use crate::basics::verdict::Rejection;
use crate::grid::{Axis, Position};

pub fn within_limit(strokes: usize) -> Result<(), Rejection> {
    if strokes > MAX_STROKES {
        let message = format!("{strokes} strokes, but the limit is {MAX_STROKES}");
        return Err(Rejection::wrong("too-many-strokes", message));
    }
    Ok(())
}

pub fn check(canvas: &Canvas, answer: &Answer) -> Result<(), Rejection> {
    let Answer::Strokes(strokes) = answer else {
        return witness::find(canvas).map(drop).ok_or_else(|| {
            let message = "the answer -1 is false: this canvas can be painted";
            Rejection::wrong("false-impossible", message.to_owned())
        });
    };
    within_limit(strokes.len())?;
    let painting = Painting::new(canvas.rows(), strokes);
    let Some(row) = (0..canvas.rows()).find(|&row| !painting.matches(row, canvas.row(row))) else {
        return Ok(());
    };
    if let Some(witness) = witness::find(canvas) {
        let message = format!("the answer should be -1: {witness}");
        return Err(Rejection::wrong("unpaintable", message).at(witness.cells()));
    }
    let mut cells = (0..canvas.columns()).map(|column| Position::new(row, column));
    let at = cells.find(|&at| painting.top(at).colour() != canvas[at] as i16);
    let at = at.expect("a row that does not match has a wrong cell");
    let wanted = canvas[at];
    let wrong =
        |cause| Rejection::wrong("wrong-colour", format!("cell {at} should be {wanted}, {cause}"));
    Err(match painting.top(at).stroke() {
        None => wrong("but no stroke paints it".to_owned()).at([at]),
        Some(index) => {
            let stroke = strokes[index];
            let colour = Colour::from(strokes[index].paint);
            let cause = format!("but stroke {} ({stroke}) leaves it {colour}", index + 1);
            wrong(cause).at([at]).blaming(index)
        }
    })
}

/// A line's last stroke: its number above two bits of colour, so that later is greater. Zero
/// is the white of no stroke.
#[derive(Clone, Copy, Default)]
struct Layer(i16);

impl Layer {
    fn new(index: usize, stroke: Stroke) -> Self {
        Self((index as i16 + 1) << 2 | Colour::from(stroke.paint) as i16)
    }

    fn over(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    fn colour(self) -> i16 {
        self.0 & 0b11
    }

    fn stroke(self) -> Option<usize> {
        usize::try_from((self.0 >> 2) - 1).ok()
    }
}

/// What a list of strokes leaves on the canvas.
struct Painting {
    side: usize,
    /// The rows, then the columns.
    lines: Vec<Layer>,
}

impl Painting {
    fn new(side: usize, strokes: &[Stroke]) -> Self {
        let mut lines = vec![Layer::default(); 2 * side];
        let (rows, columns) = lines.split_at_mut(side);
        for (index, &stroke) in strokes.iter().enumerate() {
            let lines = if stroke.axis == Axis::Row { &mut *rows } else { &mut *columns };
            lines[stroke.index] = Layer::new(index, stroke);
        }
        Self { side, lines }
    }

    fn top(&self, at: Position) -> Layer {
        self.lines[at.row].over(self.lines[self.side + at.column])
    }

    fn matches(&self, row: usize, wanted: &[Colour]) -> bool {
        let row = self.lines[row];
        let columns = &self.lines[self.side..];
        // No early exit, so that the loop vectorises.
        let cells = columns.iter().zip(wanted);
        cells.fold(0, |wrong, (&column, &cell)| wrong | (row.over(column).colour() ^ cell as i16))
            == 0
    }
}
