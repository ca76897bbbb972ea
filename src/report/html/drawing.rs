//! A figure as tables of cells, with the data for its step control and a map of the whole grid.

use std::collections::BTreeMap;

use serde_json::json;

use crate::grid::scene::{Ink, Swatch, Tone};
use crate::grid::{Axis, Position};
use crate::report::figure::{Cropped, Figure, Shown};

/// The map has at most this many blocks a side.
const MAP_BLOCKS: usize = 100;

pub struct Drawing {
    pub columns: Vec<Header>,
    pub panels: Vec<CellTable>,
    pub legend: Vec<Ink>,
    pub remark: Option<String>,
    pub step_name: &'static str,
    pub step_count: usize,
    /// The step to blame, counted from 1.
    pub culprit: Option<usize>,
    /// JSON for `steps.js`.
    pub replay: String,
    pub map: Option<Map>,
}

pub struct Header {
    pub label: String,
    pub is_blamed: bool,
}

pub struct CellTable {
    pub title: &'static str,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub header: Header,
    /// `None` stands for cells that are left out.
    pub cells: Vec<Option<Square>>,
}

pub struct Square {
    pub ink: Ink,
    pub is_marked: bool,
}

/// The whole grid at a low resolution, in the grid's own coordinates.
pub struct Map {
    pub rows: usize,
    pub columns: usize,
    /// An SVG path for each tone.
    pub layers: BTreeMap<&'static str, String>,
    pub marks: Vec<Position>,
    pub mark_radius: usize,
}

impl Drawing {
    pub fn new(figure: Figure) -> Self {
        let columns = figure.layout(Axis::Column);
        Self {
            columns: columns.iter().map(|&column| header(&figure, Axis::Column, column)).collect(),
            panels: figure.panels.iter().map(|panel| table(&figure, panel, &columns)).collect(),
            legend: figure.legend(),
            step_name: figure.step_name,
            step_count: figure.steps.len(),
            culprit: figure.culprit.map(|step| step + 1),
            replay: replay(&figure),
            map: figure.is_cropped().then(|| map(&figure)),
            remark: figure.remark,
        }
    }
}

impl Ink {
    /// Its class in `style.css`.
    pub fn class(&self) -> &'static str {
        match self.tone {
            Tone::Blank => "blank",
            Tone::Solid => "solid",
            Tone::Warm => "warm",
            Tone::Cool => "cool",
            Tone::Wash => "wash",
        }
    }
}

fn header(figure: &Figure, axis: Axis, shown: Option<Shown>) -> Header {
    Header {
        label: shown.map_or("…".to_owned(), |shown| (shown.line + 1).to_string()),
        is_blamed: shown.is_some_and(|shown| figure.blame(axis, shown.line).is_some()),
    }
}

fn table(figure: &Figure, panel: &Cropped, columns: &[Option<Shown>]) -> CellTable {
    let cell = |row: Shown, column: Shown| Square {
        ink: figure.ink(panel.end[Position::new(row.place, column.place)]),
        is_marked: figure.marks.contains(&Position::new(row.line, column.line)),
    };
    let rows = figure.layout(Axis::Row).into_iter().map(|row| Row {
        header: header(figure, Axis::Row, row),
        cells: columns.iter().map(|&column| Some(cell(row?, column?))).collect(),
    });
    CellTable { title: panel.title, rows: rows.collect() }
}

fn replay(figure: &Figure) -> String {
    let steps = figure.steps.iter().map(|step| {
        let patches = step.patches.iter().map(|patch| {
            let rows = &patch.rows;
            let columns = &patch.columns;
            let over = patch.only_over.map(|over| over.0);
            json!([rows.start, rows.end, columns.start, columns.end, patch.swatch.0, over])
        });
        json!([step.label, patches.collect::<Vec<_>>()])
    });
    let start = figure.panels.last().into_iter().flat_map(|panel| panel.start.cells());
    json!({
        "width": figure.columns.len(),
        "palette": figure.palette.iter().map(|ink| (ink.symbol, ink.class())).collect::<Vec<_>>(),
        "start": start.map(|swatch| swatch.0).collect::<Vec<_>>(),
        "steps": steps.collect::<Vec<_>>(),
    })
    .to_string()
}

fn map(figure: &Figure) -> Map {
    let rows = figure.shape.rows;
    let columns = figure.shape.columns;
    let block = figure.shape.size().div_ceil(MAP_BLOCKS);
    // A block shows its first cell, unless it holds something solid, which is too rare to sample.
    let ink_of_block = |top: usize, left: usize| {
        let lines = (top..rows.min(top + block))
            .map(|row| &figure.whole.row(row)[left..columns.min(left + block)]);
        let solid =
            lines.flatten().find(|&&swatch: &&Swatch| figure.ink(swatch).tone == Tone::Solid);
        figure.ink(*solid.unwrap_or(&figure.whole.row(top)[left]))
    };
    let mut layers = BTreeMap::<_, String>::new();
    for top in (0..rows).step_by(block) {
        let classes: Vec<_> =
            (0..columns).step_by(block).map(|left| ink_of_block(top, left).class()).collect();
        let mut left = 0;
        for run in classes.chunk_by(|a, b| a == b) {
            let width = run.len() * block;
            *layers.entry(run[0]).or_default() +=
                &format!("M{left} {top}h{width}v{block}h-{width}z");
            left += width;
        }
    }
    Map { rows, columns, layers, marks: figure.marks.clone(), mark_radius: 4 * block }
}
