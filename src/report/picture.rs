//! A figure in the terminal. Symbols and brackets carry all of its meaning; colour only helps.

use super::figure::{Cropped, Figure, Shown, Viewport};
use super::style::{self, BAD, FAINT, HEADING, styled};
use crate::grid::{Axis, Position};

/// At three characters a cell, this fits in 80 columns with its labels.
pub const WINDOW: Viewport = Viewport { rows: 16, columns: 18 };

const CELL_WIDTH: usize = 3;
const GUTTER: &str = "   ";

pub fn picture(figure: &Figure) -> String {
    let columns = figure.layout(Axis::Column);
    let label_width = figure.rows.last().map_or(0, |row| (row + 1).to_string().len()) + 2;
    let title_width = figure.panels.iter().map(|panel| panel.title.len() + 1).max().unwrap_or(0);
    let padding = " ".repeat(title_width.saturating_sub(CELL_WIDTH * columns.len()));
    let line = |label: &str, cell: &dyn Fn(&Cropped, Option<Shown>) -> String, note: &str| {
        let panel = |panel| {
            columns.iter().map(|&column| cell(panel, column)).collect::<String>() + &padding
        };
        let panels: Vec<String> = figure.panels.iter().map(panel).collect();
        let label = styled(FAINT, format!("{label:>label_width$}"));
        format!("{label} {}{note}", panels.join(GUTTER)).trim_end().to_owned() + "\n"
    };

    let width = CELL_WIDTH * columns.len() + padding.len() + GUTTER.len();
    let titles: String =
        figure.panels.iter().map(|panel| format!("{:width$}", panel.title)).collect();
    let mut text = format!("{:label_width$}  {}\n", "", styled(HEADING, titles.trim_end()));

    // Numbers that are too wide for a cell are written downwards.
    let digits = figure.columns.last().map_or(1, |column| (column + 1).to_string().len());
    let per_line = if digits < CELL_WIDTH { digits } else { 1 };
    for part in (0..digits).step_by(per_line).map(|start| start..start + per_line) {
        let number = |_: &Cropped, column: Option<Shown>| match column {
            Some(column) => styled(
                FAINT,
                format!("{:>2} ", &format!("{:digits$}", column.line + 1)[part.clone()]),
            ),
            None => GUTTER.to_owned(),
        };
        text += &line("", &number, "");
    }

    for row in figure.layout(Axis::Row) {
        text += &match row {
            None => line("⋮", &|_, _| GUTTER.to_owned(), ""),
            Some(row) => {
                let blame =
                    figure.blame(Axis::Row, row.line).map(|step| styled(BAD, format!(" < {step}")));
                let cell = |panel: &Cropped, column| cell(figure, panel, row, column);
                line(&(row.line + 1).to_string(), &cell, &blame.unwrap_or_default())
            }
        };
    }
    for (index, column) in columns.iter().enumerate() {
        if let Some(step) = column.and_then(|column| figure.blame(Axis::Column, column.line)) {
            let indent = label_width + 2 + width * (figure.panels.len() - 1) + CELL_WIDTH * index;
            text += &format!("{:indent$}{}\n", "", styled(BAD, format!("^ {step}")));
        }
    }
    text + &caption(figure)
}

fn cell(figure: &Figure, panel: &Cropped, row: Shown, column: Option<Shown>) -> String {
    let Some(column) = column else { return styled(FAINT, " … ") };
    let ink = figure.ink(panel.end[Position::new(row.place, column.place)]);
    if figure.marks.contains(&Position::new(row.line, column.line)) {
        styled(style::of_tone(ink.tone).bold().underline(), format!("[{}]", ink.symbol))
    } else {
        styled(style::of_tone(ink.tone), format!(" {} ", ink.symbol))
    }
}

fn caption(figure: &Figure) -> String {
    let mut keys: Vec<String> = (figure.legend().iter())
        .map(|ink| format!("{} {}", styled(style::of_tone(ink.tone), ink.symbol), ink.meaning))
        .collect();
    if !figure.marks.is_empty() {
        keys.push(format!(
            "[ ] {}",
            if figure.remark.is_some() { "impossible" } else { "the fault" }
        ));
    }
    if figure.is_cropped() {
        keys.push(format!("(part of {})", figure.shape));
    }
    let remark = figure.remark.as_ref().map(|remark| format!("  {remark}\n"));
    format!("  {}\n{}", keys.join("   "), remark.unwrap_or_default())
}
