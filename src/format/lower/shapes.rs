//! Laying out trees, graphs, points and grids.

use super::{Declaration, Lowering};
use crate::format::env::Env;
use crate::format::expr::{Expr, Op};
use crate::format::geometry::{COORDINATES, Figure, MAX_GENERAL_POINTS};
use crate::format::model::{Bound, Graph, Kind, Node, ScopeId, Site, VariableId};
use crate::format::rules::{Grid, GridRule};
use crate::format::span::{Int, Span};
use crate::format::spelling::Spelling;
use crate::format::syntax::tree::{Edges, GridProperty, Points, Term};
use crate::format::syntax::{Mistake, Place};

impl Lowering {
    pub(super) fn edges(&mut self, edges: &Edges, site: Site) -> Result<(), Mistake> {
        let &Edges { first, rules, place, .. } = edges;
        let vertices = self.integer(&edges.vertices, site)?;
        let is_own = matches!(vertices, Expr::Variable(id) if self.format[id].site.scope == site.scope && self.format[id].spelling.is_number());
        if rules.lists && !is_own {
            let mistake =
                edges.vertices.place.mistake("lists need a name from the same block here");
            return Err(mistake.advising("write `n:1..9; tree(n) lists`"));
        }
        let count = match &edges.count {
            Some(count) => self.count("the edges", count, site, true, place)?,
            None => vertices.clone().with(Op::Subtract, 1),
        };
        let graph = Graph { vertices: vertices.clone(), first, rules };
        self.imply_graph(site, &graph, &count, place);
        let inner = Site::all_of(self.add_scope(Some(site), count, Kind::Edges(graph), place));
        let text = self.format.text_at(edges.vertices.place).to_owned();
        let high = Bound {
            expr: vertices.with(Op::Subtract, 1 - first),
            text: if first == 0 { format!("{text}-1") } else { text },
        };
        let mut ends = Vec::new();
        for name in ["u", "v"].map(str::to_owned) {
            let low = Bound::of_number(first);
            let high = high.clone();
            ends.push(self.add_value(
                inner,
                Declaration { name, low, high, spelling: Spelling::INTEGER, place },
            )?);
        }
        self.begin_line(inner);
        if let Some(addition) = &edges.addition {
            self.add_entry(addition, ends, inner)?;
        }
        self.line(&edges.items, inner)
    }

    pub(super) fn parents(
        &mut self,
        vertices: &Term,
        first: Int,
        place: Place,
        site: Site,
    ) -> Result<(), Mistake> {
        let count = self.integer(vertices, site)?.with(Op::Subtract, 1);
        let scope = self.add_scope(Some(site), count, Kind::Parents { first }, place);
        let expr = Expr::Index(scope).with(Op::Subtract, 1 - first);
        let definition = Declaration {
            name: "parent".to_owned(),
            low: Bound::of_number(first),
            high: Bound { expr, text: "the vertex before its child".to_owned() },
            spelling: Spelling::INTEGER,
            place,
        };
        self.add_value(Site::all_of(scope), definition)?;
        self.push(site, Node::LineEnd);
        Ok(())
    }

    pub(super) fn points(&mut self, points: &Points, site: Site) -> Result<(), Mistake> {
        let &Points { figure, place, .. } = points;
        let count = self.integer(&points.count, site)?;
        let x = self.range("x", points.ends.each_ref(), site, place)?;
        let span_of = |expr| Env::new(&self.format).outlook().span(expr);
        let coordinates = Span::new(span_of(&x.low.expr).low, span_of(&x.high.expr).high);
        if coordinates.magnitude() > COORDINATES.high {
            return Err(place.mistake(
                "coordinates may be at most 2e18 from zero, with their decimals as digits",
            ));
        }
        if figure == (Figure::Points { is_general: true })
            && span_of(&count).high > MAX_GENERAL_POINTS as Int
        {
            let cause = format!("`general` can be checked for at most {MAX_GENERAL_POINTS} points");
            return Err(place.mistake(cause).advising(
                "lower their number; the corners of a convex polygon are in general position too",
            ));
        }
        self.imply_points(
            site,
            figure,
            &count,
            x.high.expr.clone().with(Op::Subtract, &x.low.expr),
            place,
        );
        let y = Declaration { name: "y".to_owned(), ..x.clone() };
        let inner = Site::all_of(self.add_scope(Some(site), count, Kind::Points(figure), place));
        self.add_value(inner, x)?;
        self.add_value(inner, y)?;
        self.begin_line(inner);
        self.line(&points.items, inner)
    }

    pub(super) fn grid(
        &mut self,
        scope: ScopeId,
        properties: &[GridProperty],
    ) -> Result<(), Mistake> {
        let (Some(site), [_, ..]) = (self.format[scope].site, properties) else { return Ok(()) };
        let place = self.format[scope].place;
        let Some(variable) = self.format.cells_of(scope) else {
            let mistake =
                place.mistake("each row of a grid is one string or one array, and all are as long");
            return Err(mistake
                .advising("write `n*(a[n]:0..9) symmetric`, or `h*(g:[.#]{w}) walled(\"#\")`"));
        };
        let rules = properties.iter().map(|property| self.grid_rule(property, variable, place));
        let rules: Vec<_> = rules.collect::<Result<_, _>>()?;
        let row = self.format[variable].site.scope;
        let [height, width] = [scope, row].map(|scope| self.plain_count(scope));
        if rules.iter().any(GridRule::needs_square) && height != width {
            self.demand(site, height.with(Op::Equal, width), place, "the matrix must be square");
        }
        if properties.contains(&GridProperty::Hollow) && self.format[variable].spelling.is_number()
        {
            // The range is that of the other cells, as in a matrix of distances from 1 up.
            let is_off_diagonal = Expr::Index(scope).with(Op::Unequal, Expr::Index(row));
            let low = &mut self.format[variable].low.expr;
            if low.constant().is_none_or(|low| low > 0) {
                *low = low.clone().with(Op::Multiply, is_off_diagonal);
            }
        }
        self.format[scope].grid = Some(Grid { variable, rules });
        Ok(())
    }

    fn grid_rule(
        &self,
        property: &GridProperty,
        id: VariableId,
        place: Place,
    ) -> Result<GridRule, Mistake> {
        let variable = &self.format[id];
        let value = |text: &str| {
            variable.spelling.value_of(text).ok_or_else(|| {
                let cause = format!(
                    "`{property}` needs cells that can be `{text}`, and `{}` cannot",
                    variable.name
                );
                place.mistake(cause)
            })
        };
        Ok(match property {
            GridProperty::Symmetric => GridRule::Symmetric,
            GridProperty::Hollow => GridRule::Hollow(value("0")?),
            GridProperty::Tournament if Env::new(&self.format).outlook().bounds(id).len() != 2 => {
                return Err(place
                    .mistake("the cells of a tournament are 0 and 1")
                    .advising("write `n*(g:[01]{n}) tournament`"));
            }
            GridProperty::Tournament => GridRule::Tournament([value("0")?, value("1")?]),
            GridProperty::Walled(wall) => GridRule::Walled(value(wall)?),
            GridProperty::Connected(letters) => {
                let values = letters.chars().map(|letter| value(&letter.to_string()));
                GridRule::Connected(values.collect::<Result<_, _>>()?)
            }
        })
    }
}
