//! Solvers with one plausible mistake each.

use std::collections::HashMap;

use super::{Answer, Canvas, Colour, MAX_SIDE, MAX_STROKES, Paint, Stroke};
use crate::basics::verdict::Verdict::{FormatError, RuntimeError, WrongAnswer};
use crate::grid::{Axis, Mutant};

#[rustfmt::skip]
pub const MUTANTS: &[Mutant<Colour>] = &[
    Mutant { name: "blank-canvas", verdict: WrongAnswer, run: blank_canvas, mistake: "takes no strokes to mean -1" },
    Mutant { name: "fixed-count", verdict: FormatError, run: fixed_count, mistake: "announces 2n strokes, however many follow" },
    Mutant { name: "undo-order", verdict: WrongAnswer, run: undo_order, mistake: "prints the strokes in the order of peeling" },
    Mutant { name: "swapped-kinds", verdict: WrongAnswer, run: swapped_kinds, mistake: "calls a row 2 and a column 1" },
    Mutant { name: "paints-white", verdict: WrongAnswer, run: paints_white, mistake: "peels any line that lacks one of the colours" },
    Mutant { name: "trusts-white", verdict: WrongAnswer, run: trusts_white, mistake: "never looks where two lines with white cross" },
    Mutant { name: "line-sums", verdict: WrongAnswer, run: line_sums, mistake: "calls a line red if it sums to its length" },
    Mutant { name: "adjacent-only", verdict: WrongAnswer, run: adjacent_only, mistake: "looks for a conflict only in neighbouring rows" },
    Mutant { name: "byte-counters", verdict: WrongAnswer, run: byte_counters, mistake: "counts a line's other colours in a byte" },
    Mutant { name: "short-total", verdict: WrongAnswer, run: short_total, mistake: "counts the cells that are left in 16 bits" },
    Mutant { name: "round-cap", verdict: WrongAnswer, run: round_cap, mistake: "gives up after 1000 rounds" },
    Mutant { name: "packed-index", verdict: WrongAnswer, run: packed_index, mistake: "packs a line's index in ten bits" },
    Mutant { name: "row-hash", verdict: WrongAnswer, run: row_hash, mistake: "takes rows with the same hash modulo 2^64 to be equal" },
    Mutant { name: "input-buffer", verdict: RuntimeError, run: input_buffer, mistake: "sizes its input buffer without the first line" },
    Mutant { name: "stroke-array", verdict: RuntimeError, run: stroke_array, mistake: "fills an array of 4000 strokes from index 1" },
    Mutant { name: "spare-stroke", verdict: WrongAnswer, run: spare_stroke, mistake: "paints all 2n lines, and the first one twice" },
];

/// How many cells of each [`Colour`] a line has left.
type Left = [usize; 3];

/// Says what a line can be peeled as.
type Rule = fn(Left) -> Option<Paint>;

/// The right rule. A line with nothing left is peeled as red.
fn one_colour(left: Left) -> Option<Paint> {
    match left {
        [0, _, 0] => Some(Paint::Red),
        [0, 0, _] => Some(Paint::Blue),
        _ => None,
    }
}

/// The usual solution, which the mutants spoil: sweep the lines, and peel what the rule allows.
struct Peeling {
    /// The rows and the columns that remain, with the colours that they started with.
    lines: [Vec<(usize, Left)>; 2],
    /// How many rows and how many columns were peeled as each colour.
    peeled: [Left; 2],
    /// In the order of peeling.
    undone: Vec<Stroke>,
}

impl Peeling {
    fn new(canvas: &Canvas) -> Self {
        let side = canvas.rows();
        let left = |red: u16, blue: u16| [side - usize::from(red + blue), red.into(), blue.into()];
        let mut reds = vec![0; side];
        let mut blues = vec![0; side];
        let mut rows = Vec::new();
        for row in canvas.each_row() {
            let count = |colour: Colour, columns: &mut [u16]| {
                let hits = row.iter().map(|&cell| u16::from(cell == colour));
                columns.iter_mut().zip(hits.clone()).for_each(|(column, hit)| *column += hit);
                hits.sum()
            };
            rows.push(left(count(Colour::Red, &mut reds), count(Colour::Blue, &mut blues)));
        }
        let columns = reds.into_iter().zip(blues).map(|(red, blue)| left(red, blue));
        let lines = [rows.into_iter().enumerate().collect(), columns.enumerate().collect()];
        Self { lines, peeled: [[0; 3]; 2], undone: Vec::new() }
    }

    fn right(canvas: &Canvas) -> Self {
        Self::new(canvas).sweep(one_colour, usize::MAX)
    }

    fn sweep(mut self, rule: Rule, rounds: usize) -> Self {
        for _ in 0..rounds {
            let before = self.undone.len();
            for (which, axis) in Axis::BOTH.into_iter().enumerate() {
                let crossing = self.peeled[1 - which];
                self.lines[which].retain(|&(index, start)| {
                    let Some(paint) = rule(minus(start, crossing)) else { return true };
                    self.peeled[which][Colour::from(paint) as usize] += 1;
                    self.undone.push(Stroke { axis, index, paint });
                    false
                });
            }
            if self.undone.len() == before {
                break;
            }
        }
        self
    }

    fn coloured_cells_left(&self) -> usize {
        let left = self.lines[0].iter().map(|&(_, start)| minus(start, self.peeled[1]));
        left.map(|[_, red, blue]| red + blue).sum()
    }

    fn strokes(&self) -> Vec<Stroke> {
        self.undone.iter().rev().copied().collect()
    }

    fn painting(&self) -> Option<Vec<Stroke>> {
        (self.coloured_cells_left() == 0).then(|| self.strokes())
    }
}

fn minus(start: Left, gone: Left) -> Left {
    [0, 1, 2].map(|colour| start[colour].saturating_sub(gone[colour]))
}

fn output(painting: Option<Vec<Stroke>>) -> String {
    painting.map_or(Answer::Impossible, Answer::Strokes).to_string()
}

/// The right answer, with `spoil` applied to its strokes if it has any.
fn spoiled(canvas: &Canvas, spoil: impl FnOnce(&mut Vec<Stroke>)) -> String {
    let mut painting = Peeling::right(canvas).painting();
    painting.as_mut().map(spoil);
    output(painting)
}

fn with_rule(canvas: &Canvas, rule: Rule) -> String {
    output(Peeling::new(canvas).sweep(rule, usize::MAX).painting())
}

fn blank_canvas(canvas: &Canvas) -> String {
    output(Peeling::right(canvas).painting().filter(|strokes| !strokes.is_empty()))
}

fn fixed_count(canvas: &Canvas) -> String {
    let right = output(Peeling::right(canvas).painting());
    match right.split_once('\n') {
        Some((count, strokes)) if count != "-1" => format!("{}\n{strokes}", 2 * canvas.rows()),
        _ => right,
    }
}

fn undo_order(canvas: &Canvas) -> String {
    spoiled(canvas, |strokes| strokes.reverse())
}

fn swapped_kinds(canvas: &Canvas) -> String {
    spoiled(canvas, |strokes| {
        strokes.iter_mut().for_each(|stroke| stroke.axis = stroke.axis.other())
    })
}

fn paints_white(canvas: &Canvas) -> String {
    with_rule(canvas, |left| match left {
        [_, 0, 0] => one_colour(left),
        [_, red, blue] => one_colour([0, red, blue]),
    })
}

fn trusts_white(canvas: &Canvas) -> String {
    let peeling = Peeling::right(canvas);
    let all_have_white = peeling.lines.iter().flatten().all(|&(_, [white, ..])| white > 0);
    output(all_have_white.then(|| peeling.strokes()))
}

fn line_sums(canvas: &Canvas) -> String {
    with_rule(canvas, |[white, red, blue]| match red + 2 * blue {
        sum if sum == white + red + blue => Some(Paint::Red),
        sum if sum == 2 * (white + red + blue) => Some(Paint::Blue),
        _ => None,
    })
}

fn adjacent_only(canvas: &Canvas) -> String {
    let peeling = Peeling::right(canvas);
    let stuck_rows = &peeling.lines[0];
    let neighbours = stuck_rows.windows(2).any(|pair| pair[0].0 + 1 == pair[1].0);
    output(if neighbours { peeling.painting() } else { Some(peeling.strokes()) })
}

fn byte_counters(canvas: &Canvas) -> String {
    with_rule(canvas, |[white, red, blue]| match ((white + blue) as u8, (white + red) as u8) {
        (0, _) => Some(Paint::Red),
        (_, 0) => Some(Paint::Blue),
        _ => None,
    })
}

fn short_total(canvas: &Canvas) -> String {
    let peeling = Peeling::right(canvas);
    output((peeling.coloured_cells_left() as u16 == 0).then(|| peeling.strokes()))
}

fn round_cap(canvas: &Canvas) -> String {
    output(Peeling::new(canvas).sweep(one_colour, 1000).painting())
}

fn packed_index(canvas: &Canvas) -> String {
    spoiled(canvas, |strokes| strokes.iter_mut().for_each(|stroke| stroke.index &= 0x3ff))
}

fn row_hash(canvas: &Canvas) -> String {
    let hash = |row: &[Colour]| {
        row.iter().fold(0_u64, |hash, &cell| hash.wrapping_mul(1_000_003).wrapping_add(cell as u64))
    };
    let mut first_seen = HashMap::new();
    let rows: Vec<&[Colour]> =
        canvas.each_row().map(|row| *first_seen.entry(hash(row)).or_insert(row)).collect();
    output(Peeling::right(&Canvas::from_rows(&rows)).painting())
}

fn input_buffer(canvas: &Canvas) -> String {
    let length = canvas.rows().to_string().len() + 1 + 2 * canvas.cells().len();
    assert!(length <= 2 * MAX_SIDE * MAX_SIDE, "{length} bytes overflow the input buffer");
    output(Peeling::right(canvas).painting())
}

fn stroke_array(canvas: &Canvas) -> String {
    spoiled(canvas, |strokes| {
        let mut array = vec![None; MAX_STROKES.min(strokes.len() + 1)];
        (1..).zip(strokes.drain(..)).for_each(|(slot, stroke)| array[slot] = Some(stroke));
        strokes.extend(array.into_iter().flatten());
    })
}

fn spare_stroke(canvas: &Canvas) -> String {
    spoiled(canvas, |strokes| {
        if let Some(&first) = strokes.first() {
            strokes.insert(0, first);
        }
    })
}
