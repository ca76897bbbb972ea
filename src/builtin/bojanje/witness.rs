//! The checker's proof of `-1`: two rows and two columns whose crossing cannot be painted.
//!
//! A canvas is unpaintable exactly when it has such a crossing, and few pairs of rows need a
//! look. Rows with white must all be equal, so one stands for them. Among the others, the red
//! cells must be nested, which holds if it holds between neighbours by their amount of red.

use std::fmt;
use std::sync::LazyLock;

use super::{Canvas, Colour};
use crate::grid::{Cell, Position};

pub struct Witness {
    rows: [usize; 2],
    columns: [usize; 2],
}

impl Witness {
    pub fn cells(&self) -> [Position; 4] {
        let [top, bottom] = self.rows;
        let [left, right] = self.columns;
        [(top, left), (top, right), (bottom, left), (bottom, right)]
            .map(|(r, c)| Position::new(r, c))
    }
}

impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d] = self.cells();
        write!(f, "no order of strokes gives the four cells {a}, {b}, {c} and {d} their colours")
    }
}

pub fn find(canvas: &Canvas) -> Option<Witness> {
    let mut white_row = None;
    let mut by_blue = Vec::with_capacity(canvas.rows());
    for (index, row) in canvas.each_row().enumerate() {
        if row.iter().fold(false, |white, &cell| white | (cell == Colour::White)) {
            white_row.get_or_insert(index);
        } else {
            by_blue.push((row.iter().map(|&cell| cell as u16).sum::<u16>(), index));
        }
    }
    by_blue.sort_unstable();
    let with_white =
        white_row.into_iter().flat_map(|white| (0..canvas.rows()).map(move |row| [white, row]));
    let neighbours = by_blue.windows(2).map(|pair| [pair[0].1, pair[1].1]);
    with_white.chain(neighbours).find_map(|rows| between(canvas, rows))
}

/// One column of two rows, as a number below [`DOMINOES`].
fn domino(top: Colour, bottom: Colour) -> u8 {
    3 * top as u8 + bottom as u8
}

const DOMINOES: usize = 9;

/// A set of dominoes, a bit for each.
type Dominoes = u16;

/// A witness in these two rows, if they hold one.
fn between(canvas: &Canvas, mut rows: [usize; 2]) -> Option<Witness> {
    rows.sort_unstable();
    let [top, bottom] = rows.map(|row| canvas.row(row));
    if top == bottom {
        // Under two equal rows, the columns alone paint anything.
        return None;
    }
    let dominoes = || top.iter().zip(bottom).map(|(&top, &bottom)| domino(top, bottom));
    let present = dominoes().fold(0, |present: Dominoes, domino| present | 1 << domino);
    let (left, clashing) = (0..DOMINOES)
        .filter(|&left| present >> left & 1 == 1)
        .map(|left| (left, present & !PAINTABLE_BESIDE[left]))
        .find(|&(_, clashing)| clashing != 0)?;
    let column_of = |wanted: usize| dominoes().position(|domino| usize::from(domino) == wanted);
    let mut columns = [column_of(left)?, column_of(clashing.trailing_zeros() as usize)?];
    columns.sort_unstable();
    Some(Witness { rows, columns })
}

/// For each domino, those that make a paintable 2×2 canvas with it: found by giving each of
/// the four lines every time and colour. Time 0 is for a line that is never painted.
static PAINTABLE_BESIDE: LazyLock<[Dominoes; DOMINOES]> = LazyLock::new(|| {
    let strokes =
        (1..=4).flat_map(|time| Colour::ALL[1..].iter().map(move |&colour| (time, colour)));
    let lines = strokes.chain([(0, Colour::White)]);
    let pairs = lines.clone().flat_map(|a| lines.clone().map(move |b| [a, b]));
    let mut paintable = [0; DOMINOES];
    for [top, bottom] in pairs.clone() {
        for columns in pairs.clone() {
            let [left, right] =
                columns.map(|column| domino(top.max(column).1, bottom.max(column).1));
            paintable[usize::from(left)] |= 1 << right;
        }
    }
    paintable
});
