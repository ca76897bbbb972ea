//! The rules that repeated lines keep as a whole, as a matrix or a maze.

mod region;

use super::Breach;
use crate::basics::position::Position;
use crate::format::model::{Variable, VariableId};
use crate::format::table::Table;

#[derive(Clone, Debug)]
pub struct Grid {
    /// Of the cells.
    pub variable: VariableId,
    pub rules: Vec<GridRule>,
}

#[derive(Clone, Debug)]
pub enum GridRule {
    Symmetric,
    /// The diagonal has this value.
    Hollow(i64),
    /// Of two cells that mirror each other, one has each of these values.
    Tournament([i64; 2]),
    Walled(i64),
    /// The cells with these values form one region.
    Connected(Vec<i64>),
}

pub struct Cells {
    pub height: usize,
    pub width: usize,
    /// Row by row.
    values: Vec<i64>,
}

impl Cells {
    pub fn blank(height: usize, width: usize) -> Self {
        Self { height, width, values: vec![0; height * width] }
    }

    /// Those of rows that are all as long.
    pub fn of_rows<'r>(rows: impl ExactSizeIterator<Item = &'r [i64]>) -> Self {
        let height = rows.len();
        let values: Vec<_> = rows.flatten().copied().collect();
        Self { height, width: values.len() / height.max(1), values }
    }

    pub fn of_table(table: &Table) -> Self {
        Self::of_rows(table.nested[0].iter().map(|row| &row.columns[0][..]))
    }

    pub fn values(&self) -> &[i64] {
        &self.values
    }

    fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let width = self.width;
        (0..self.height)
            .flat_map(move |row| (0..width).map(move |column| Position::new(row, column)))
    }

    fn is_on_border(&self, at: Position) -> bool {
        at.row == 0 || at.column == 0 || at.row + 1 == self.height || at.column + 1 == self.width
    }

    fn offset(&self, at: Position) -> usize {
        at.row * self.width + at.column
    }
}

impl std::ops::Index<Position> for Cells {
    type Output = i64;

    fn index(&self, at: Position) -> &i64 {
        &self.values[self.offset(at)]
    }
}

impl std::ops::IndexMut<Position> for Cells {
    fn index_mut(&mut self, at: Position) -> &mut i64 {
        let offset = self.offset(at);
        &mut self.values[offset]
    }
}

impl GridRule {
    pub fn needs_square(&self) -> bool {
        matches!(self, Self::Symmetric | Self::Hollow(_) | Self::Tournament(_))
    }

    /// The value that a cell must have, given the cells before it.
    fn forced(&self, at: Position, cells: &Cells) -> Option<i64> {
        match *self {
            Self::Symmetric if at.column < at.row => Some(cells[at.transposed()]),
            Self::Hollow(zero) | Self::Tournament([zero, _]) if at.column == at.row => Some(zero),
            Self::Tournament([zero, one]) if at.column < at.row => {
                Some(if cells[at.transposed()] == one { zero } else { one })
            }
            Self::Walled(wall) if cells.is_on_border(at) => Some(wall),
            _ => None,
        }
    }

    /// The first cell that breaks it.
    pub fn first_fault(&self, cells: &Cells) -> Option<Position> {
        match self {
            Self::Connected(region) => region::first_stray(cells, region),
            _ if self.needs_square() && cells.width != cells.height => Some(Position::new(0, 0)),
            _ => cells
                .positions()
                .find(|&at| self.forced(at, cells).is_some_and(|value| value != cells[at])),
        }
    }

    fn breach(&self, at: Position, cells: &Cells, variable: &Variable) -> Breach {
        let cell = |at: Position| {
            let Position { row, column } = at;
            format!(
                "{}[{}][{}] is {}",
                variable.name,
                row + 1,
                column + 1,
                variable.text_of(cells[at])
            )
        };
        let cause = match self {
            _ if self.needs_square() && cells.width != cells.height => {
                "the matrix must be square".to_owned()
            }
            Self::Symmetric => format!(
                "{} and {}, but the matrix must be symmetric",
                cell(at.transposed()),
                cell(at)
            ),
            Self::Tournament(_) if at.row != at.column => format!(
                "{} and {}, but in a tournament one of the two is 1",
                cell(at.transposed()),
                cell(at)
            ),
            Self::Hollow(_) | Self::Tournament(_) => {
                format!("{}, but the diagonal must be 0", cell(at))
            }
            &Self::Walled(wall) => {
                format!("{}, but the border must be {}", cell(at), variable.text_of(wall))
            }
            Self::Connected(region) => {
                let letters: String = region.iter().map(|&value| variable.text_of(value)).collect();
                match cells.values.iter().any(|value| region.contains(value)) {
                    true => format!(
                        "{} and is cut off, but the cells with `{letters}` must be connected",
                        cell(at)
                    ),
                    false => {
                        format!("no cell has `{letters}`, but those that do must form a region")
                    }
                }
            }
        };
        Breach { row: at.row, cause }
    }
}

impl Grid {
    pub fn check(&self, cells: &Cells, variable: &Variable) -> Result<(), Breach> {
        for rule in &self.rules {
            if let Some(at) = rule.first_fault(cells) {
                return Err(rule.breach(at, cells, variable));
            }
        }
        Ok(())
    }

    /// The value that a cell must have, given the cells before it.
    pub fn forced(&self, at: Position, cells: &Cells) -> Option<i64> {
        self.rules.iter().find_map(|rule| rule.forced(at, cells))
    }

    /// Changes few cells so that they keep the rules, if it can. Values that are `counted`, such
    /// as a maze's start, are moved out of the way and not lost.
    pub fn mend(&self, cells: &mut Cells, counted: &[i64]) {
        let is_walled = self.rules.iter().any(|rule| matches!(rule, GridRule::Walled(_)));
        let mut shelters = cells.positions();
        for at in cells.positions() {
            let Some(value) = self.forced(at, cells) else { continue };
            let old = std::mem::replace(&mut cells[at], value);
            if is_walled && old != value && counted.contains(&old) {
                let is_free = |&other: &Position| {
                    !cells.is_on_border(other)
                        && cells[other] != old
                        && (cells[other] == value || !counted.contains(&cells[other]))
                };
                let inwards = |place: usize, end: usize| place.max(1).min(end.saturating_sub(2));
                let nearest =
                    Position::new(inwards(at.row, cells.height), inwards(at.column, cells.width));
                if let Some(shelter) =
                    Some(nearest).filter(is_free).or_else(|| shelters.find(is_free))
                {
                    cells[shelter] = old;
                }
            }
        }
        for rule in &self.rules {
            if let GridRule::Connected(region) = rule {
                region::connect(cells, region, counted, is_walled);
            }
        }
    }
}
