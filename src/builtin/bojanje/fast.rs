//! The fewest strokes, from one pass that counts the colours of each line.
//!
//! Strokes are undone from the last. A line without white is all red, where it still shows,
//! once its blue cells are as many as the crossing lines that were peeled as blue.

use std::ops::Range;

use super::vector::{Kernels, LaneCounts, NIBBLE_ROWS, Nibbles};
use super::{Answer, Canvas, Colour, Paint, Stroke};
use crate::grid::Axis;

pub fn solve(canvas: &Canvas) -> Answer {
    let mut counts = Counts::new(canvas.rows());
    canvas.each_row().for_each(|row| counts.add_row(row));
    counts.solve()
}

/// All that the solver keeps of a canvas.
pub struct Counts {
    kernels: Kernels,
    rows: Vec<Line>,
    columns: Vec<LaneCounts>,
    /// What the last few rows have yet to add to the columns.
    recent: Vec<Nibbles>,
}

#[derive(Clone, Copy)]
struct Line {
    index: u16,
    tally: LaneCounts,
}

impl Counts {
    pub fn new(side: usize) -> Self {
        // The columns join the rows when they are complete.
        let rows = Vec::with_capacity(2 * side);
        Self {
            kernels: Kernels::best(),
            rows,
            columns: vec![LaneCounts::default(); side],
            recent: vec![0; side],
        }
    }

    pub fn add_row(&mut self, row: &[Colour]) {
        let tally = self.kernels.count(row, &mut self.recent);
        self.rows.push(Line { index: self.rows.len() as u16, tally });
        if self.rows.len().is_multiple_of(NIBBLE_ROWS) || self.rows.len() == row.len() {
            for (column, &recent) in self.columns.iter_mut().zip(&self.recent) {
                column.red += u16::from(recent & 0xf);
                column.blue += u16::from(recent >> 4);
            }
            self.recent.fill(0);
        }
    }

    pub fn solve(self) -> Answer {
        let side = self.columns.len();
        let mut lines = self.rows;
        lines.extend((0..).zip(self.columns).map(|(index, tally)| Line { index, tally }));
        let (rows, columns) = lines.split_at_mut(side);
        let (mut rows, white_rows) = sort_out(rows);
        let (mut columns, white_columns) = sort_out(columns);
        // Lines with white were never painted, so wherever two of them cross must be white.
        if white_rows.iter().any(|row| row.whites(side) != white_columns.len()) {
            return Answer::Impossible;
        }
        if white_rows.is_empty() {
            // The crossing strokes can paint one group of equal lines for nothing.
            let of_rows = largest_group(rows);
            let of_columns = largest_group(columns);
            if of_rows.len() >= of_columns.len() {
                rows = without(rows, of_rows);
            } else {
                columns = without(columns, of_columns);
            }
        }
        peel(Pile::new(Axis::Row, rows), Pile::new(Axis::Column, columns))
    }
}

impl Line {
    fn whites(self, side: usize) -> usize {
        side - usize::from(self.tally.red + self.tally.blue)
    }
}

/// Splits `lines` into those without white, from the reddest to the bluest, and the rest.
fn sort_out(lines: &mut [Line]) -> (&mut [Line], &[Line]) {
    let side = lines.len();
    let rank = |line: &Line| if line.whites(side) == 0 { line.tally.blue } else { u16::MAX };
    lines.sort_unstable_by_key(|line| u32::from(rank(line)) << 16 | u32::from(line.index));
    let (coloured, white) = lines.split_at_mut(lines.partition_point(|line| rank(line) < u16::MAX));
    (coloured, white)
}

/// The longest run of equal counts. In a paintable canvas, such lines are equal cell for cell.
fn largest_group(lines: &[Line]) -> Range<usize> {
    let mut largest = 0..0;
    let mut start = 0;
    for group in lines.chunk_by(|a, b| a.tally == b.tally) {
        if group.len() > largest.len() {
            largest = start..start + group.len();
        }
        start += group.len();
    }
    largest
}

/// The rest of `lines`, still in order.
fn without(lines: &mut [Line], group: Range<usize>) -> &mut [Line] {
    let left = lines.len() - group.len();
    lines.copy_within(group.end.., group.start);
    &mut lines[..left]
}

/// The rows, or the columns, that are still to be peeled.
struct Pile<'a> {
    axis: Axis,
    /// From the reddest to the bluest: only the two ends can be next.
    lines: &'a [Line],
    peeled: LaneCounts,
}

impl<'a> Pile<'a> {
    fn new(axis: Axis, lines: &'a [Line]) -> Self {
        Self { axis, lines, peeled: LaneCounts::default() }
    }

    /// Peels a line that has one colour left, now that the `crossing` lines are gone.
    fn peel(&mut self, crossing: LaneCounts) -> Option<Stroke> {
        let (line, paint, rest) = match self.lines {
            [line, rest @ ..] if line.tally.blue == crossing.blue => (line, Paint::Red, rest),
            [rest @ .., line] if line.tally.red == crossing.red => (line, Paint::Blue, rest),
            _ => return None,
        };
        self.lines = rest;
        match paint {
            Paint::Red => self.peeled.red += 1,
            Paint::Blue => self.peeled.blue += 1,
        }
        Some(Stroke { axis: self.axis, index: line.index.into(), paint })
    }
}

fn peel(mut rows: Pile<'_>, mut columns: Pile<'_>) -> Answer {
    let needed = rows.lines.len() + columns.lines.len();
    let mut strokes = Vec::with_capacity(needed);
    while let Some(stroke) = rows.peel(columns.peeled).or_else(|| columns.peel(rows.peeled)) {
        strokes.push(stroke);
    }
    strokes.reverse();
    if strokes.len() == needed { Answer::Strokes(strokes) } else { Answer::Impossible }
}
