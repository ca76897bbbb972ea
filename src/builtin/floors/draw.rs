//! A room and its pours as a scene.

use std::ops::Range;

use super::{Answer, PROBLEM, Pour, Room, Tile};
use crate::grid::Axis;
use crate::grid::scene::{Ink, Panel, Patch, Scene, Step, Swatch, Tone};

const FREE: Swatch = Swatch(0);
const FURNITURE: Swatch = Swatch(1);
const BARE: Swatch = Swatch(2);
const PAINTED: Swatch = Swatch(3);
const POUR: Swatch = Swatch(4);

const PALETTE: &[Ink] = &[
    Ink { symbol: '.', meaning: "free", tone: Tone::Blank },
    Ink { symbol: 'x', meaning: "furniture", tone: Tone::Solid },
    Ink { symbol: '.', meaning: "bare", tone: Tone::Blank },
    Ink { symbol: '~', meaning: "painted", tone: Tone::Wash },
    Ink { symbol: '@', meaning: "pour", tone: Tone::Cool },
];

pub fn scene(room: &Room, answer: Option<&Answer>) -> Scene {
    let (title, floor) = if answer.is_some() { ("poured", BARE) } else { ("room", FREE) };
    let start = room.map(|tile| if tile == Tile::Free { floor } else { FURNITURE });
    let pours = answer.iter().flat_map(|answer| &answer.pours);
    let steps = pours.map(|&pour| step(room, pour)).collect();
    Scene {
        palette: PALETTE,
        panels: vec![Panel { title, start }],
        steps,
        step_name: PROBLEM.steps.name,
        marks: Vec::new(),
        culprit: None,
        remark: None,
    }
}

fn step(room: &Room, Pour { at }: Pour) -> Step {
    let row = at.row..at.row + 1;
    let column = at.column..at.column + 1;
    let patch =
        |rows, columns, swatch, over| Patch { rows, columns, swatch, only_over: Some(over) };
    let patches = match room[at] {
        Tile::Furniture => Vec::new(),
        Tile::Free => vec![
            patch(row.clone(), segment(room, Axis::Row, at.row, at.column), PAINTED, BARE),
            patch(segment(room, Axis::Column, at.column, at.row), column.clone(), PAINTED, BARE),
            patch(row, column, POUR, PAINTED),
        ],
    };
    Step { label: format!("at {at}"), line: None, patches }
}

/// The run of free cells around `offset` in one line.
fn segment(room: &Room, axis: Axis, line: usize, offset: usize) -> Range<usize> {
    let length = room.shape().lines(axis.other());
    let is_furniture = |&offset: &usize| room[axis.cell(line, offset)] == Tile::Furniture;
    let start = (0..offset).rfind(is_furniture).map_or(0, |wall| wall + 1);
    start..(offset..length).find(is_furniture).unwrap_or(length)
}
