//! A format as it is written, with its names unresolved.

use super::Place;
use crate::format::expr::Op;
use crate::format::geometry::Figure;
use crate::format::model::GraphRules;
use crate::format::rules::RuleSet;
use crate::format::span::Int;
use crate::format::store::Age;

/// Most blocks have one alternative.
#[derive(Clone)]
pub struct Block {
    pub alternatives: Vec<Alternative>,
}

#[derive(Clone)]
pub struct Alternative {
    pub statements: Vec<Statement>,
    pub place: Place,
}

#[derive(Clone)]
pub enum Statement {
    Line(Vec<Item>),
    Repeat(Repeat),
    Edges(Edges),
    Points(Points),
    Parents { vertices: Term, first: Int, place: Place },
    Where(Vec<Term>),
}

#[derive(Clone)]
pub struct Repeat {
    pub count: Count,
    pub block: Block,
    pub is_distinct: bool,
    pub properties: Vec<GridProperty>,
    pub place: Place,
}

/// What repeated lines keep when they are taken as a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GridProperty {
    Symmetric,
    Hollow,
    Tournament,
    Walled(String),
    Connected(String),
}

#[derive(Clone)]
pub struct Points {
    pub count: Term,
    pub figure: Figure,
    /// Of both coordinates.
    pub ends: [Term; 2],
    pub items: Vec<Item>,
    pub place: Place,
}

#[derive(Clone)]
pub struct Edges {
    pub vertices: Term,
    /// A tree has none: it follows from the vertices.
    pub count: Option<Count>,
    pub first: Int,
    pub rules: GraphRules,
    pub addition: Option<Addition>,
    pub items: Vec<Item>,
    pub place: Place,
}

#[derive(Clone)]
pub enum Item {
    Literal(String),
    Group(Box<Group>),
    /// `~`, which always stands between two other items.
    Join(Place),
    /// `pop @s` or `shift @s`.
    Drop(Age, CollectionName),
}

impl From<Group> for Item {
    fn from(group: Group) -> Self {
        Self::Group(Box::new(group))
    }
}

#[derive(Clone)]
pub struct CollectionName {
    pub name: String,
    pub place: Place,
}

/// `into @s`, with the words before it.
#[derive(Clone)]
pub struct Addition {
    pub collection: CollectionName,
    pub is_new: bool,
    pub is_unordered: bool,
}

/// Names that share a domain, as in `l<=r:1..n`.
#[derive(Clone)]
pub struct Group {
    pub members: Vec<Member>,
    pub domain: Domain,
    pub rules: RuleSet,
    /// The least number of digits before the point.
    pub padding: usize,
    pub addition: Option<Addition>,
    pub place: Place,
}

#[derive(Clone)]
pub struct Member {
    pub name: String,
    /// Set if it is an array.
    pub length: Option<Count>,
    /// How the member before it relates to it.
    pub relation: Option<Relation>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

#[derive(Clone)]
pub enum Domain {
    Range {
        ends: [Term; 2],
        /// Whether each end is left out, as in `0<x<1`.
        are_open: [bool; 2],
    },
    Words(Vec<String>),
    /// Without a length it is one letter, which is then a value like any other.
    Letters {
        alphabet: Vec<char>,
        length: Option<Count>,
    },
    Permutation {
        first: Int,
    },
    /// The letters or elements of the string or array with this name.
    Shuffle(String),
    /// `in @s`, or `from @s` if it `is_taken`.
    Entry {
        collection: CollectionName,
        is_taken: bool,
    },
}

#[derive(Clone)]
pub enum Count {
    Exactly(Term),
    /// The input does not state it: it shows in the text.
    Between(Term, Term),
}

#[derive(Clone, PartialEq)]
pub struct Term {
    pub kind: TermKind,
    pub place: Place,
}

#[derive(Clone, PartialEq)]
pub enum TermKind {
    /// `digits` over ten to the power of `decimals`.
    Number {
        digits: Int,
        decimals: u32,
    },
    /// An integer that is too long for that, as `digits` and so many `zeros` after them.
    Long {
        digits: String,
        zeros: u32,
    },
    Name(String),
    /// `a[i]`.
    Element(String, Box<Term>),
    Collection(String),
    Text(String),
    Call(Function, Vec<Term>),
    Arithmetic(Op, Box<[Term; 2]>),
    Comparison(Relation, Box<[Term; 2]>),
    /// Conditions joined by `and` ([`Op::Min`]) or by `or` ([`Op::Max`]).
    Logic(Op, Box<[Term; 2]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Min,
    Max,
    Gcd,
    Abs,
    Len,
    /// `|x|`: the length of a string, or the absolute value of a number.
    Bars,
    First,
    Last,
    Sum,
    Count,
}

impl Statement {
    /// The items on its own lines.
    pub fn items(&self) -> &[Item] {
        match self {
            Self::Line(items)
            | Self::Edges(Edges { items, .. })
            | Self::Points(Points { items, .. }) => items,
            Self::Repeat(_) | Self::Parents { .. } | Self::Where(_) => &[],
        }
    }
}

impl Group {
    pub fn is_string(&self) -> bool {
        matches!(self.domain, Domain::Letters { length: Some(_), .. })
    }

    pub fn has_array(&self) -> bool {
        self.members.iter().any(|member| member.length.is_some())
    }
}

impl From<TermKind> for Term {
    /// A term that was not read from any text.
    fn from(kind: TermKind) -> Self {
        Self { kind, place: Place::default() }
    }
}

impl Term {
    pub fn integer(digits: Int, place: Place) -> Self {
        Self { kind: TermKind::Number { digits, decimals: 0 }, place }
    }

    pub fn arithmetic(self, op: Op, other: Self) -> Self {
        let place = self.place.to(other.place);
        Self { kind: TermKind::Arithmetic(op, Box::new([self, other])), place }
    }

    pub fn comparison(self, relation: Relation, other: Self) -> Self {
        let place = self.place.to(other.place);
        Self { kind: TermKind::Comparison(relation, Box::new([self, other])), place }
    }

    pub fn logic(self, op: Op, other: Self) -> Self {
        let place = self.place.to(other.place);
        Self { kind: TermKind::Logic(op, Box::new([self, other])), place }
    }

    pub fn is_condition(&self) -> bool {
        matches!(self.kind, TermKind::Comparison(..) | TermKind::Logic(..))
    }

    /// The terms that it is made of.
    pub fn parts(&self) -> &[Self] {
        match &self.kind {
            TermKind::Element(_, index) => std::slice::from_ref(index),
            TermKind::Call(_, arguments) => arguments,
            TermKind::Arithmetic(_, sides)
            | TermKind::Comparison(_, sides)
            | TermKind::Logic(_, sides) => &sides[..],
            _ => &[],
        }
    }

    pub fn name(&self) -> Option<&str> {
        if let TermKind::Name(name) = &self.kind { Some(name) } else { None }
    }
}
