//! Recognising polygons, and the properties of a matrix or a maze.

use super::column::Column;
use super::lines::integer;
use super::names::NameKind;
use super::shape::{ExampleLine, LineShape};
use super::structure::Section;
use super::template::{Doubt, Limit, Ranged};
use super::writer::{Whereabouts, Writer};
use crate::format::geometry::{COORDINATES, Figure, Point, is_clockwise};
use crate::format::rules::{Cells, GridRule};
use crate::format::syntax::Place;
use crate::format::syntax::tree::{Count, Domain, GridProperty, Item, Points};

impl<'t> Writer<'_, 't> {
    /// The run at hand as a polygon, if it is one, and hardly by chance.
    pub fn polygon(&mut self, rows: &[ExampleLine<'_, 't>], shape: &LineShape) -> Option<Points> {
        let (Section::Run(count), LineShape::Plain { fields: 2, array: None }) =
            (self.structure.steps[self.step], shape)
        else {
            return None;
        };
        let (coordinates, decimals) =
            Column::of(rows, |row| row.tokens.to_vec(), true).numbers()?;
        if !coordinates.values().all(|value| COORDINATES.contains(value.into())) {
            return None;
        }
        let corners = |values: &[i64]| {
            values.chunks(2).map(|pair| Point::new(pair[0], pair[1])).collect::<Vec<_>>()
        };
        let polygons: Vec<_> =
            coordinates.groups.iter().map(|group| corners(&group.values)).collect();
        let is_clockwise = is_clockwise(&polygons[0]);
        let holds = |is_convex| {
            polygons.iter().all(|it| Figure::Polygon { is_convex, is_clockwise }.check(it).is_ok())
        };
        // Any three points are a polygon, and so are many that are sorted.
        let telling: usize =
            polygons.iter().filter(|it| !it.is_sorted()).map(|it| it.len().saturating_sub(3)).sum();
        let is_upright = |corners: &Vec<Point>| {
            corners.windows(2).all(|side| side[0].x == side[1].x || side[0].y == side[1].y)
        };
        let looks_drawn = coordinates.least() <= 0 || polygons.iter().all(is_upright);
        let evidence = telling + usize::from(telling > 0 && looks_drawn);
        let are_ranges = polygons.iter().flatten().all(|point| point.x <= point.y);
        let is_convex = match evidence {
            _ if are_ranges && evidence < 3 => return None,
            2.. if holds(true) => true,
            4.. if holds(false) => false,
            _ => return None,
        };
        let statement = self.step;
        if is_convex {
            self.out.doubts.push(Doubt::Figure {
                statement,
                loose: Figure::Polygon { is_convex: false, is_clockwise },
            });
        }
        self.out
            .doubts
            .push(Doubt::Figure { statement, loose: Figure::Points { is_general: false } });
        // No later variable may be called as the coordinates are.
        _ = [(); 2].map(|()| self.names.fresh(NameKind::Number));
        let limits = self.limits("x", &coordinates, decimals, Whereabouts::InArray);
        let ends = self.out.range(limits.map(|limit| Limit {
            of: Ranged::Coordinates(statement),
            symbol: None,
            ..limit
        }));
        let figure = Figure::Polygon { is_convex, is_clockwise };
        Some(Points {
            count: self.count(count),
            figure,
            ends,
            items: Vec::new(),
            place: Place::default(),
        })
    }

    /// What the `rows` keep as a grid in every example, if the `items` of their line make them one.
    pub fn grid_properties(
        &mut self,
        rows: &[ExampleLine<'_, 't>],
        items: &[Item],
    ) -> Vec<GridProperty> {
        let [Item::Group(group)] = items else { return Vec::new() };
        let are_strings = match (&group.members[0].length, &group.domain) {
            (None, Domain::Letters { length: Some(Count::Exactly(_)), .. }) => true,
            (Some(Count::Exactly(_)), Domain::Range { .. }) => false,
            _ => return Vec::new(),
        };
        let Some(grids) = grids(rows, are_strings) else { return Vec::new() };
        let value =
            |letter: char| if are_strings { letter as i64 } else { i64::from(letter == '1') };
        let holds = |rule: GridRule| grids.iter().all(|cells| rule.first_fault(cells).is_none());
        let side = grids.iter().map(|cells| cells.height.min(cells.width)).max().unwrap_or(0);
        let is_binary =
            grids.iter().flat_map(Cells::values).all(|&it| it == value('0') || it == value('1'));
        let mut properties = Vec::new();
        if side > 2 && is_binary && holds(GridRule::Tournament(['0', '1'].map(value))) {
            properties.push(GridProperty::Tournament);
        } else {
            let is_symmetric = side > 1 + usize::from(are_strings) && holds(GridRule::Symmetric);
            properties.extend(is_symmetric.then_some(GridProperty::Symmetric));
            if (is_symmetric || side > 2) && holds(GridRule::Hollow(value('0'))) {
                properties.push(GridProperty::Hollow);
                self.keep_positive(&grids, are_strings || is_binary);
            }
        }
        if let Domain::Letters { alphabet, .. } = &group.domain
            && side > 2
            && alphabet.len() > 1
            && !alphabet.contains(&'"')
        {
            let wall = alphabet.iter().find(|&&wall| holds(GridRule::Walled(value(wall))));
            properties.extend(wall.map(|wall| GridProperty::Walled(wall.to_string())));
            // A single open grid is connected by chance.
            let open: String =
                alphabet.iter().filter(|&letter| letter != wall.unwrap_or(&'#')).collect();
            let is_maze = wall.is_some_and(|&wall| wall != '.')
                || (alphabet.contains(&'#') && grids.len() > 5);
            if is_maze && holds(GridRule::Connected(open.chars().map(value).collect())) {
                properties.push(GridProperty::Connected(open));
            }
        }
        let statement = self.step;
        self.out.doubts.extend(
            properties.iter().cloned().map(|property| Doubt::Property { statement, property }),
        );
        properties
    }

    /// Distances are positive off the diagonal. The limits of the cells are the last two so far.
    fn keep_positive(&mut self, grids: &[Cells], are_flags: bool) {
        let has_no_other_zero = |cells: &Cells| {
            cells.values().iter().filter(|&&value| value <= 0).count() == cells.height
        };
        if let [.., low, _] = &mut self.out.limits[..]
            && !are_flags
            && grids.iter().all(has_no_other_zero)
        {
            low.value = 1;
        }
    }
}

/// The grid of each instance, with letters by their codes.
fn grids(rows: &[ExampleLine<'_, '_>], are_strings: bool) -> Option<Vec<Cells>> {
    let values = |row: &ExampleLine<'_, '_>| match are_strings {
        true => Some(row.tokens[0].chars().map(|letter| letter as i64).collect()),
        false => row.tokens.iter().copied().map(integer).collect::<Option<Vec<_>>>(),
    };
    let grid = |rows: &[ExampleLine<'_, '_>]| {
        let rows: Vec<_> = rows.iter().map(values).collect::<Option<_>>()?;
        rows.iter()
            .all(|row| row.len() == rows[0].len())
            .then(|| Cells::of_rows(rows.iter().map(Vec::as_slice)))
    };
    rows.chunk_by(|a, b| a.instance == b.instance).map(grid).collect()
}
