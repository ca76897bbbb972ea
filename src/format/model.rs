//! A format, once its names are resolved.
//!
//! Whatever comes many times is a [`Scope`]: repeated lines, an array, a string's letters, a
//! graph's edges. A scope has *rows*, and each row has a value for each of the scope's
//! [`Variable`]s. The whole input is a scope of one row. So `n:1..9; s:[a-z]{n}` is a row with
//! the variable `n`, and in it a scope of `n` rows with the variable `s`.

use std::ops::{Index, IndexMut};

use super::expr::Expr;
use super::fixed::FixedPart;
use super::geometry::Figure;
use super::rules::{Grid, LongRange, RuleSet};
use super::span::{Int, Span};
use super::spelling::Spelling;
use super::store::Action;
use super::syntax::Place;

/// A description of a problem's valid inputs.
#[derive(Clone, Debug)]
pub struct Format {
    pub(super) source: String,
    /// Parents come before their children.
    pub(super) scopes: Vec<Scope>,
    /// In the order in which they are read.
    pub(super) variables: Vec<Variable>,
    pub(super) totals: Vec<Total>,
    pub(super) conditions: Vec<Condition>,
    pub(super) collections: Vec<Collection>,
    pub(super) steps: Vec<Step>,
    /// Set if it is a guess that must leave some of each example as it is.
    pub(super) fixed: Option<FixedPart>,
}

macro_rules! ids {
    ($($id:ident in $list:ident: $item:ty),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub(super) usize);

        impl Index<$id> for Format {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }

        impl IndexMut<$id> for Format {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[id.0]
            }
        }
    )*};
}

ids!(
    ScopeId in scopes: Scope,
    VariableId in variables: Variable,
    TotalId in totals: Total,
    ConditionId in conditions: Condition,
    CollectionId in collections: Collection,
    StepId in steps: Step
);

/// The whole input.
pub const ROOT: ScopeId = ScopeId(0);

#[derive(Clone, Debug)]
pub struct Scope {
    /// Where it stands, unless it is the root.
    pub site: Option<Site>,
    /// Its place among its parent's `children`.
    pub slot: usize,
    pub depth: usize,
    /// How many rows it has.
    pub count: Expr,
    pub kind: Kind,
    pub has_distinct_rows: bool,
    /// Set if its rows keep rules as a grid.
    pub grid: Option<Grid>,
    /// The words of the line that follows its rows, if only that line shows how many they are.
    pub closing_line: Vec<String>,
    /// The alternatives for a row. If there are several, the `selector` holds the one taken.
    pub branches: Vec<Branch>,
    pub selector: Option<VariableId>,
    pub variables: Vec<VariableId>,
    pub children: Vec<ScopeId>,
    /// The stated conditions that each row must meet.
    pub conditions: Vec<ConditionId>,
    /// The totals that start anew with each row, and those that each row adds to.
    pub owned_totals: Vec<TotalId>,
    pub fed_totals: Vec<TotalId>,
    /// Those of its variables whose values are still needed after their rows.
    pub remembered: Vec<VariableId>,
    /// The collections that start anew with each row.
    pub owned_collections: Vec<CollectionId>,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Lines,
    Array,
    /// An array whose row `i` holds the parent of vertex `i + 1`, counted from `first`.
    Parents {
        first: Int,
    },
    Letters,
    /// Lines whose first two variables are an edge's ends.
    Edges(Graph),
    /// Lines whose first two variables are a point's coordinates.
    Points(Figure),
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub vertices: Expr,
    /// The number of the first vertex.
    pub first: Int,
    pub rules: GraphRules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphRules {
    pub tree: bool,
    pub simple: bool,
    pub loopless: bool,
    /// With the edges' directions ignored.
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    /// Whether each edge names its lower end first.
    pub ordered: bool,
    /// These three ignore directions too.
    pub forest: bool,
    pub bipartite: bool,
    pub cactus: bool,
    /// Whether it is written as a line for each vertex: its degree, and then its neighbours. The
    /// table has each edge once, in order.
    pub lists: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// The tokens that it may start with.
    pub keys: Vec<String>,
    /// Whether more is joined to that token.
    pub is_key_joined: bool,
    pub nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
pub enum Node {
    Value(VariableId),
    Literal(String),
    Nested(ScopeId),
    LineEnd,
    /// The next item is only the start of a token, and ends by this.
    Part(Cut),
    /// No space comes here.
    Join,
    /// The values that a step is about lie between these two.
    Open(StepId),
    Close(StepId),
}

/// Where an item ends that has another joined to it.
#[derive(Clone, Debug)]
pub enum Cut {
    Letters(Expr),
    Number {
        has_point: bool,
    },
    /// After the longest of these words.
    Word(Vec<String>),
    /// Before the first letter that is none of these.
    Run(Vec<char>),
}

/// A list that lines add to and take from.
#[derive(Clone, Debug)]
pub struct Collection {
    pub name: String,
    /// It is empty at the start of each row of this scope.
    pub owner: ScopeId,
    pub is_unordered: bool,
    /// Whether anything takes entries out.
    pub shrinks: bool,
}

/// What a line does to a collection.
#[derive(Clone, Debug)]
pub struct Step {
    pub collection: CollectionId,
    pub action: Action,
    /// The variables of the entry: some of the row's own, or the letters of one string.
    pub members: Vec<VariableId>,
    pub site: Site,
    pub place: Place,
}

/// The rows of a scope that take one alternative, or all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub scope: ScopeId,
    pub guard: Option<Guard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guard {
    pub selector: VariableId,
    pub branch: usize,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub site: Site,
    /// Its place among its scope's `variables`.
    pub column: usize,
    pub low: Bound,
    pub high: Bound,
    pub spelling: Spelling,
    /// The least number of digits before the point.
    pub padding: usize,
    pub rules: RuleSet,
    /// The variable whose values it repeats, as a shuffle does or what is found in a collection.
    pub original: Option<VariableId>,
    /// Set if it is the digits of an integer beyond 64 bits.
    pub long_range: Option<LongRange>,
    /// The variable before it in `l<=r`.
    pub partner: Option<VariableId>,
    pub place: Place,
    /// It holds every value that this takes in a valid input.
    pub span: Span,
    /// The conditions that its value bears on.
    pub watched: Vec<ConditionId>,
    /// The sizes that grow with it.
    pub sizes: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub struct Bound {
    pub expr: Expr,
    /// As the user wrote it.
    pub text: String,
}

/// A `sum` or a `count`.
#[derive(Clone, Debug)]
pub struct Total {
    /// It has one value for each row of this scope.
    pub owner: ScopeId,
    /// The scopes from below the owner down to the one whose rows are added up.
    pub path: Vec<ScopeId>,
    pub term: Expr,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub site: Site,
    pub test: Expr,
    /// The same, but also true wherever the site has no rows. Values are chosen by this.
    pub outlook: Expr,
    /// How many decimals the two sides of a comparison have.
    pub decimals: u32,
    pub place: Place,
    /// Why it must hold, if it only follows from the rest of the format.
    pub reason: Option<String>,
}

impl Format {
    pub(super) fn variable_ids(&self) -> impl Iterator<Item = VariableId> + use<> {
        (0..self.variables.len()).map(VariableId)
    }

    pub(super) fn scope_ids(&self) -> impl Iterator<Item = ScopeId> + use<> {
        (0..self.scopes.len()).map(ScopeId)
    }

    /// `site`, the site of its scope, and so on out to the root.
    pub(super) fn outwards(&self, site: Site) -> impl Iterator<Item = Site> {
        std::iter::successors(Some(site), |site| self[site.scope].site)
    }

    /// The scopes from below `outer` down to `inner`.
    pub(super) fn path(&self, outer: ScopeId, inner: ScopeId) -> Vec<ScopeId> {
        let scopes = self.outwards(Site::all_of(inner)).map(|site| site.scope);
        let mut path: Vec<_> = scopes.take_while(|&scope| scope != outer).collect();
        path.reverse();
        path
    }

    /// The value of `id` that is easiest to read.
    pub(super) fn simplest(&self, id: VariableId) -> i64 {
        self[id].simplest(self[id].span) as i64
    }

    /// Whether `id` is the letters of a string.
    pub(super) fn is_string(&self, id: VariableId) -> bool {
        matches!(self[self[id].site.scope].kind, Kind::Letters)
    }

    pub(super) fn text_at(&self, place: Place) -> &str {
        &self.source[place.start..place.end]
    }
}

impl Branch {
    /// Whether a row that starts with `token` takes this alternative.
    pub fn starts(&self, token: &[u8]) -> bool {
        let fits = |key: &String| {
            if self.is_key_joined {
                token.starts_with(key.as_bytes())
            } else {
                token == key.as_bytes()
            }
        };
        self.keys.iter().any(fits)
    }
}

impl Site {
    pub fn all_of(scope: ScopeId) -> Self {
        Self { scope, guard: None }
    }
}

impl GraphRules {
    /// Whether two vertices can have an edge in each direction.
    pub fn is_two_way(self) -> bool {
        self.directed && !(self.acyclic || self.ordered || self.forest || self.cactus)
    }

    pub fn allow_loops(self) -> bool {
        !(self.simple || self.loopless || self.acyclic || self.ordered || self.bipartite)
    }

    /// Whether some cycles are ruled out, whatever the edges' directions.
    pub fn restrict_cycles(self) -> bool {
        self.tree || self.forest || self.bipartite || self.cactus
    }
}

impl Scope {
    pub fn graph(&self) -> Option<&Graph> {
        if let Kind::Edges(graph) = &self.kind { Some(graph) } else { None }
    }

    /// The variables that are chosen for all rows at once: a graph's ends, or coordinates.
    pub fn ends(&self) -> &[VariableId] {
        if matches!(self.kind, Kind::Edges(_) | Kind::Points(_)) {
            &self.variables[..2]
        } else {
            &[]
        }
    }

    pub fn has_lines(&self) -> bool {
        matches!(self.kind, Kind::Lines | Kind::Edges(_) | Kind::Points(_))
    }

    /// Whether its own rows do anything to a collection.
    pub fn has_steps(&self) -> bool {
        self.branches
            .iter()
            .flat_map(|branch| &branch.nodes)
            .any(|node| matches!(node, Node::Close(_)))
    }
}

impl Variable {
    #[inline]
    pub fn write(&self, value: i64, text: &mut Vec<u8>) {
        if self.padding == 0 {
            return self.spelling.write(value, text);
        }
        let start = text.len() + usize::from(value < 0);
        self.spelling.write(value, text);
        let digits = text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        text.splice(start..start, std::iter::repeat_n(b'0', self.padding.saturating_sub(digits)));
    }

    pub fn text_of(&self, value: i64) -> String {
        let mut text = Vec::new();
        self.write(value, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    pub fn is_size(&self) -> bool {
        !self.sizes.is_empty()
    }

    /// The member of `span` that is easiest to read.
    pub fn simplest(&self, span: Span) -> Int {
        span.nearest(self.spelling.simplest())
    }
}
