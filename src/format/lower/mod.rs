//! From a syntax tree to a [`Format`]: laying out scopes and variables, and resolving names.

mod groups;
mod implied;
mod names;
mod settle;
mod terms;

use super::expr::{Expr, Op};
use super::model::{
    Bound, Branch, Format, Graph, Guard, Kind, Node, ROOT, Scope, ScopeId, Site, Variable,
    VariableId,
};
use super::rules::RuleSet;
use super::span::{Int, Span};
use super::spelling::Spelling;
use super::syntax::tree::{Alternative, Block, Count, Domain, Edges, Group, Item, Statement, Term};
use super::syntax::{Mistake, Place};

/// The work on each value of an input grows with these. Real formats have a dozen.
const MAX_VARIABLES: usize = 200;

pub fn lower(source: &str, block: &Block) -> Result<Format, Mistake> {
    let format = Format {
        source: source.to_owned(),
        scopes: Vec::new(),
        variables: Vec::new(),
        totals: Vec::new(),
        conditions: Vec::new(),
    };
    let mut lowering = Lowering { format, named: Vec::new() };
    let whole = Place { start: 0, end: source.len() };
    lowering.add_scope(None, Expr::Number(1), Kind::Lines, whole);
    lowering.block(block, ROOT)?;
    settle::settle(lowering.format)
}

struct Lowering {
    format: Format,
    /// The variables that expressions may name, in the order of their definitions.
    named: Vec<VariableId>,
}

/// What it takes to add a variable, beside its site.
struct Declaration {
    name: String,
    low: Bound,
    high: Bound,
    spelling: Spelling,
    place: Place,
}

impl Bound {
    fn of_number(number: Int) -> Self {
        Self { expr: number.into(), text: number.to_string() }
    }
}

impl Declaration {
    /// One of `options` things.
    fn choice(name: &str, spelling: Spelling, options: usize, place: Place) -> Self {
        let [low, high] = [0, options as Int - 1].map(Bound::of_number);
        Self { name: name.to_owned(), low, high, spelling, place }
    }
}

impl Lowering {
    fn add_scope(&mut self, site: Option<Site>, count: Expr, kind: Kind, place: Place) -> ScopeId {
        let id = ScopeId(self.format.scopes.len());
        let parent = site.map(|site| &self.format[site.scope]);
        let scope = Scope {
            site,
            slot: parent.map_or(0, |parent| parent.children.len()),
            depth: parent.map_or(0, |parent| parent.depth + 1),
            count: count.clone().when(site.and_then(|site| site.guard)),
            kind,
            has_distinct_rows: false,
            branches: vec![Branch::default()],
            selector: None,
            variables: Vec::new(),
            children: Vec::new(),
            conditions: Vec::new(),
            owned_totals: Vec::new(),
            fed_totals: Vec::new(),
            place,
        };
        self.format.scopes.push(scope);
        if let Some(site) = site {
            self.format[site.scope].children.push(id);
            self.push(site, Node::Nested(id));
            self.imply(
                site,
                Expr::Number(0).with(Op::AtMost, count),
                place,
                "a count cannot be negative",
            );
        }
        id
    }

    /// Adds a variable, but gives it neither a node nor a name that expressions can use.
    fn add_variable(&mut self, site: Site, definition: Declaration) -> Result<VariableId, Mistake> {
        let Declaration { name, low, high, spelling, place } = definition;
        let id = VariableId(self.format.variables.len());
        if id.0 == MAX_VARIABLES {
            return Err(
                place.mistake(format!("a format may have at most {MAX_VARIABLES} variables"))
            );
        }
        self.format.variables.push(Variable {
            name,
            site,
            column: self.format[site.scope].variables.len(),
            low,
            high,
            spelling,
            rules: RuleSet::default(),
            partner: None,
            place,
            span: Span::VALUES,
            watched: Vec::new(),
            sizes: Vec::new(),
        });
        self.format[site.scope].variables.push(id);
        Ok(id)
    }

    fn add_value(&mut self, site: Site, definition: Declaration) -> Result<VariableId, Mistake> {
        self.add_variable(site, definition).inspect(|&id| self.push(site, Node::Value(id)))
    }

    fn push(&mut self, site: Site, node: Node) {
        let branch = site.guard.map_or(0, |guard| guard.branch);
        self.format[site.scope].branches[branch].nodes.push(node);
    }

    fn block(&mut self, block: &Block, scope: ScopeId) -> Result<(), Mistake> {
        let alternatives = &block.alternatives;
        let place = self.format[scope].place;
        if alternatives.len() > 1 {
            let definition =
                Declaration::choice("kind", Spelling::Selector, alternatives.len(), place);
            self.format[scope].selector = Some(self.add_variable(Site::all_of(scope), definition)?);
            self.format[scope].branches = branches(alternatives)?;
        }
        for (branch, alternative) in alternatives.iter().enumerate() {
            let guard = self.format[scope].selector.map(|selector| Guard { selector, branch });
            check_open_lists(&alternative.statements, scope)?;
            for statement in &alternative.statements {
                self.statement(statement, Site { scope, guard })?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement, site: Site) -> Result<(), Mistake> {
        match statement {
            Statement::Line(items) => self.line(items, site),
            Statement::Repeat { count, block, is_distinct, place } => {
                let count = self.count("the list", count, site, true, *place)?;
                let scope = self.add_scope(Some(site), count, Kind::Lines, *place);
                self.block(block, scope)?;
                is_distinct.then(|| self.make_rows_distinct(scope));
                Ok(())
            }
            Statement::Edges(edges) => self.edges(edges, site),
            &Statement::Parents { ref vertices, first, place } => {
                self.parents(vertices, first, place, site)
            }
            Statement::Where(conditions) => {
                conditions.iter().try_for_each(|condition| self.state(condition, site))
            }
        }
    }

    fn line(&mut self, items: &[Item], site: Site) -> Result<(), Mistake> {
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Literal(text) => self.push(site, Node::Literal(text.clone())),
                Item::Group(group) => self.group(group, site, index + 1 == items.len())?,
            }
        }
        self.push(site, Node::LineEnd);
        Ok(())
    }

    fn edges(&mut self, edges: &Edges, site: Site) -> Result<(), Mistake> {
        let &Edges { first, rules, place, .. } = edges;
        let vertices = self.integer(&edges.vertices, site)?;
        let count = match &edges.count {
            Some(count) => self.integer(count, site)?,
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
        for name in ["u", "v"].map(str::to_owned) {
            let low = Bound::of_number(first);
            let high = high.clone();
            self.add_value(
                inner,
                Declaration { name, low, high, spelling: Spelling::INTEGER, place },
            )?;
        }
        self.line(&edges.items, inner)
    }

    fn parents(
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
}

/// Repeated lines of no stated count are counted to the end of the input, so they must be its
/// last, and each repetition must have as many lines as the others.
fn check_open_lists(statements: &[Statement], scope: ScopeId) -> Result<(), Mistake> {
    fn lines(statements: &[Statement]) -> impl Iterator<Item = &Statement> {
        statements.iter().filter(|statement| !matches!(statement, Statement::Where(_)))
    }
    for (later, statement) in lines(statements).collect::<Vec<_>>().into_iter().rev().enumerate() {
        let Statement::Repeat { count: Count::Between(..), block, place, .. } = statement else {
            continue;
        };
        let height = |alternative: &Alternative| {
            lines(&alternative.statements)
                .map(|line| matches!(line, Statement::Line(_)).then_some(1))
                .sum::<Option<usize>>()
        };
        let first = height(&block.alternatives[0]);
        if scope != ROOT
            || later > 0
            || first.is_none()
            || block.alternatives.iter().any(|other| height(other) != first)
        {
            let mistake =
                place.mistake("lines of no stated count must end the input, and hold no repeat");
            return Err(mistake.advising("count them, as in `n:1..9; n*(…)`"));
        }
    }
    Ok(())
}

/// A branch without nodes for each of several alternatives, which must start differently.
fn branches(alternatives: &[Alternative]) -> Result<Vec<Branch>, Mistake> {
    let mut branches: Vec<Branch> = Vec::new();
    for Alternative { statements, place } in alternatives {
        let first = match statements.first() {
            Some(Statement::Line(items)) => items.first(),
            _ => None,
        };
        let keys = match first {
            Some(Item::Literal(text)) => vec![text.clone()],
            Some(Item::Group(Group { members, domain: Domain::Words(words), .. }))
                if members[0].length.is_none() =>
            {
                words.clone()
            }
            _ => {
                let mistake = place.mistake("an alternative must start with a literal");
                return Err(mistake.advising("write `1 x:1..9 | 2`, or `\"add\" x:1..9 | \"pop\"`"));
            }
        };
        if let Some(key) = keys.iter().find(|key| branches.iter().any(|b| b.keys.contains(key))) {
            let mistake = place.mistake(format!("an earlier alternative starts with `{key}` too"));
            return Err(mistake.advising("their first literals must tell them apart"));
        }
        branches.push(Branch { keys, nodes: Vec::new() });
    }
    Ok(branches)
}
