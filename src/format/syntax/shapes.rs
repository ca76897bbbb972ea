//! Parsing trees, graphs, points and the properties of a grid.

use super::Mistake;
use super::cursor::Cursor;
use super::lexer::Token;
use super::tree::{Count, Edges, GridProperty, Points, Statement};
use crate::format::geometry::Figure;
use crate::format::model::GraphRules;

impl Cursor<'_> {
    pub fn edges(&mut self) -> Result<Statement, Mistake> {
        let tree = self.keyword() == Some("tree");
        let start = self.advance();
        let (vertices, count) = self.bracketed(")", |cursor| {
            let vertices = cursor.term()?;
            match (tree, cursor.eat(",")) {
                (true, false) => Ok((vertices, None)),
                (false, true) => Ok((vertices, Some(cursor.count()?))),
                _ => Err(start
                    .mistake("this has the wrong number of arguments")
                    .advising("write `tree(n)`, or `graph(n,m)` for n vertices and m edges")),
            }
        })?;
        let rules = GraphRules { tree, simple: tree, connected: tree, ..GraphRules::default() };
        let place = self.since(start);
        let mut edges =
            Edges { vertices, count, first: 1, rules, addition: None, items: Vec::new(), place };
        while !self.is_at_line_end() {
            let rules = &mut edges.rules;
            match self.keyword() {
                Some("from0") => edges.first = 0,
                Some("simple") => rules.simple = true,
                Some("loopless") => rules.loopless = true,
                Some("connected") => rules.connected = true,
                Some("ordered") => rules.ordered = true,
                Some("lists") => (rules.lists, rules.simple, rules.ordered) = (true, true, true),
                Some("directed") if !tree => rules.directed = true,
                Some("dag") if !tree => (rules.directed, rules.acyclic) = (true, true),
                Some("forest") if !tree => (rules.forest, rules.simple) = (true, true),
                Some("bipartite") if !tree => rules.bipartite = true,
                Some("cactus") if !tree => {
                    (rules.cactus, rules.simple, rules.connected) = (true, true, true)
                }
                _ => {
                    match self.addition()? {
                        Some(addition) => edges.addition = Some(addition),
                        None => self.push_item(&mut edges.items)?,
                    }
                    continue;
                }
            }
            edges.place = start.to(self.advance());
        }
        refuse_clashes(&edges)?;
        Ok(Statement::Edges(edges))
    }

    pub fn points(&mut self) -> Result<Statement, Mistake> {
        let mut figure = match self.keyword() {
            Some("polygon") => Figure::Polygon { is_convex: false, is_clockwise: false },
            _ => Figure::Points { is_general: false },
        };
        let start = self.advance();
        let count = self.bracketed(")", Self::term)?;
        if !self.eat(":") {
            let advice =
                format!("give the coordinates, as in `{}:0..100`", self.text(self.since(start)));
            return Err(self.expected("`:`").advising(advice));
        }
        let low = self.term()?;
        self.expect("..")?;
        let ends = [low, self.term()?];
        loop {
            match (self.keyword(), &mut figure) {
                (Some("convex"), Figure::Polygon { is_convex, .. }) => *is_convex = true,
                (Some("clockwise"), Figure::Polygon { is_clockwise, .. }) => *is_clockwise = true,
                (Some("counterclockwise" | "anticlockwise" | "ccw"), Figure::Polygon { .. }) => {}
                (Some("general"), Figure::Points { is_general }) => *is_general = true,
                _ => break,
            }
            self.advance();
        }
        let place = self.since(start);
        Ok(Statement::Points(Points { count, figure, ends, items: self.items()?, place }))
    }

    pub fn grid_property(&mut self) -> Result<Option<GridProperty>, Mistake> {
        Ok(Some(if self.eat_keyword("symmetric") {
            GridProperty::Symmetric
        } else if self.eat_keyword("hollow") {
            GridProperty::Hollow
        } else if self.eat_keyword("tournament") {
            GridProperty::Tournament
        } else if self.eat_keyword("walled") {
            GridProperty::Walled(self.letters_in_brackets(r##"walled("#")"##)?)
        } else if self.eat_keyword("connected") {
            GridProperty::Connected(self.letters_in_brackets(r#"connected(".S")"#)?)
        } else {
            return Ok(None);
        }))
    }

    fn letters_in_brackets(&mut self, example: &str) -> Result<String, Mistake> {
        let (true, Token::Text(letters)) = (self.is("("), self.ahead(1).clone()) else {
            return Err(self.expected("letters in quotes").advising(format!("write `{example}`")));
        };
        self.bracketed(")", |cursor| Ok(cursor.advance()))?;
        Ok(letters)
    }
}

fn refuse_clashes(edges: &Edges) -> Result<(), Mistake> {
    let Edges { rules, place, .. } = edges;
    let has_more = !edges.items.is_empty() || edges.addition.is_some();
    let (cause, advice) = if rules.cactus && (rules.bipartite || rules.forest) {
        ("a cactus cannot be `bipartite` or a `forest` too", "leave one of the two to a validator")
    } else if rules.lists && (rules.directed || has_more) {
        (
            "lists of neighbours have no directions, and nothing else on their lines",
            "write other lists as `n*(k:0..n a[k]:1..n)`",
        )
    } else if !rules.lists && matches!(edges.count, Some(Count::Between(..))) {
        ("the number of edges must be stated", "write `m:1..9; graph(n,m)`")
    } else if edges.addition.as_ref().is_some_and(|addition| addition.is_new) {
        ("edges cannot be added as `new`", "`simple` keeps them from repeating")
    } else {
        return Ok(());
    };
    Err(place.mistake(cause).advising(advice))
}
