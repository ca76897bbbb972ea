//! A scene cropped around its fault: what both the terminal and the page draw.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::grid::scene::{Ink, Patch, Scene, Step, Swatch};
use crate::grid::{Axis, Grid, Position, Shape};

/// The most rows that are shown, and the most columns over all panels.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub rows: usize,
    pub columns: usize,
}

pub struct Figure {
    pub shape: Shape,
    /// The rows and the columns that are shown, in order.
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub palette: &'static [Ink],
    pub panels: Vec<Cropped>,
    /// Their patches are in terms of the shown lines, and apply to the last panel.
    pub steps: Vec<Step>,
    pub step_name: &'static str,
    pub marks: Vec<Position>,
    /// The index of the step that is to blame.
    pub culprit: Option<usize>,
    /// What the marks mean, if no rejection says so.
    pub remark: Option<String>,
    /// The first panel, whole and before any step.
    pub whole: Grid<Swatch>,
}

pub struct Cropped {
    pub title: &'static str,
    pub start: Grid<Swatch>,
    pub end: Grid<Swatch>,
}

impl Figure {
    pub fn new(mut scene: Scene, window: Viewport) -> Self {
        let shape = scene.panels[0].start.shape();
        let marks = scene.marks;
        let rows = around(marks.iter().map(|at| at.row), shape.rows, window.rows);
        let room = window.columns / scene.panels.len();
        let columns = around(marks.iter().map(|at| at.column), shape.columns, room);

        let crop = |whole: &Grid<Swatch>| {
            let cells = rows
                .iter()
                .flat_map(|&row| columns.iter().map(move |&column| whole.row(row)[column]));
            Grid::from_cells(Shape { rows: rows.len(), columns: columns.len() }, cells.collect())
        };
        let panels = scene.panels.iter().map(|panel| (panel.title, crop(&panel.start)));
        let mut panels: Vec<_> =
            panels.map(|(title, start)| Cropped { title, end: start.clone(), start }).collect();
        for step in &mut scene.steps {
            step.patches.retain_mut(|patch| {
                (patch.rows, patch.columns) =
                    (clip(&patch.rows, &rows), clip(&patch.columns, &columns));
                !patch.rows.is_empty() && !patch.columns.is_empty()
            });
        }
        if let Some(last) = panels.last_mut() {
            scene
                .steps
                .iter()
                .flat_map(|step| &step.patches)
                .for_each(|patch| paint(patch, &mut last.end));
        }
        Self {
            shape,
            rows,
            columns,
            palette: scene.palette,
            panels,
            steps: scene.steps,
            step_name: scene.step_name,
            marks,
            culprit: scene.culprit,
            remark: scene.remark,
            whole: scene.panels.swap_remove(0).start,
        }
    }

    pub fn is_cropped(&self) -> bool {
        self.rows.len() < self.shape.rows || self.columns.len() < self.shape.columns
    }

    pub fn ink(&self, swatch: Swatch) -> Ink {
        self.palette[usize::from(swatch.0)]
    }

    /// The inks that are in the picture, before or after the steps.
    pub fn legend(&self) -> Vec<Ink> {
        let cells = self
            .panels
            .iter()
            .flat_map(|panel| panel.start.cells().iter().chain(panel.end.cells()));
        let used: BTreeSet<u8> = cells.map(|swatch| swatch.0).collect();
        used.into_iter().map(|swatch| self.ink(Swatch(swatch))).collect()
    }

    /// The lines along `axis` as they are laid out, with `None` wherever some are left out.
    pub fn layout(&self, axis: Axis) -> Vec<Option<Shown>> {
        let lines = if axis == Axis::Row { &self.rows } else { &self.columns };
        let mut layout = Vec::new();
        let mut next = 0;
        for (place, &line) in lines.iter().enumerate() {
            layout.extend((line > next).then_some(None));
            layout.push(Some(Shown { place, line }));
            next = line + 1;
        }
        layout.extend((next < self.shape.lines(axis)).then_some(None));
        layout
    }

    /// The name of the step to blame, such as `stroke 3`, if it painted this line.
    pub fn blame(&self, axis: Axis, line: usize) -> Option<String> {
        let culprit = self.culprit.filter(|&step| self.steps[step].line == Some((axis, line)))?;
        Some(format!("{} {}", self.step_name, culprit + 1))
    }
}

/// A line that is shown.
#[derive(Clone, Copy)]
pub struct Shown {
    /// Its index in a cropped panel.
    pub place: usize,
    /// Its index in the whole grid.
    pub line: usize,
}

/// Up to `room` of `length` lines, shared out around those in `focus`, or else from the first.
fn around(focus: impl Iterator<Item = usize>, length: usize, room: usize) -> Vec<usize> {
    let mut focus: BTreeSet<usize> = focus.collect();
    if length <= room || focus.is_empty() {
        focus = BTreeSet::from([0]);
    }
    let width = (room / focus.len()).clamp(1, length);
    let starts = focus.into_iter().map(|line| line.saturating_sub(width / 2).min(length - width));
    starts.flat_map(|start| start..start + width).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The places in `shown` of the lines in `range`.
fn clip(range: &Range<usize>, shown: &[usize]) -> Range<usize> {
    shown.partition_point(|&line| line < range.start)
        ..shown.partition_point(|&line| line < range.end)
}

fn paint(patch: &Patch, panel: &mut Grid<Swatch>) {
    for row in patch.rows.clone() {
        let cells = panel.row_mut(row)[patch.columns.clone()].iter_mut();
        cells
            .filter(|cell| patch.only_over.is_none_or(|over| over == **cell))
            .for_each(|cell| *cell = patch.swatch);
    }
}
