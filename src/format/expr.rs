//! Exact expressions over the values of an input. A comparison is 1 if it holds, and else 0.

use super::model::{Guard, ScopeId, TotalId, VariableId};
use super::span::{Int, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(Int),
    Variable(VariableId),
    /// The number that a word spells, by the word's index.
    Spelled(Box<Expr>, Vec<Int>),
    /// The variable's value in the row with this number, from 1.
    Element(VariableId, Box<Expr>),
    /// The number of the scope's row, from 1.
    Index(ScopeId),
    Total(TotalId),
    Binary(Op, Box<[Expr; 2]>),
    /// 0 in a row that takes another alternative.
    When(Guard, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Distance,
    Gcd,
    Less,
    AtMost,
    Equal,
    Unequal,
}

impl Op {
    /// `None` if the result is undefined or too large.
    pub fn apply(self, a: Int, b: Int) -> Option<Int> {
        let result = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a.checked_mul(b)?,
            Self::Divide => a.checked_div_euclid(b)?,
            Self::Remainder => a.checked_rem_euclid(b)?,
            Self::Power => a.checked_pow(b.try_into().ok()?)?,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Distance => (a - b).abs(),
            Self::Gcd => gcd(a, b),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
        };
        Span::ALL.contains(result).then_some(result)
    }

    pub fn compares(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Equal | Self::Unequal)
    }
}

pub fn gcd(a: Int, b: Int) -> Int {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// `factor * variable + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Linear {
    pub variable: VariableId,
    pub factor: Int,
    pub offset: Int,
}

impl Expr {
    /// `self op other`, worked out at once if both are numbers.
    pub fn with(self, op: Op, other: impl Into<Self>) -> Self {
        let other = other.into();
        let folded = self.constant().zip(other.constant()).and_then(|(a, b)| op.apply(a, b));
        match (folded, op, other.constant()) {
            (Some(number), ..) => Self::Number(number),
            (_, Op::Add | Op::Subtract, Some(0)) | (_, Op::Multiply, Some(1)) => self,
            _ => Self::Binary(op, Box::new([self, other])),
        }
    }

    pub fn when(self, guard: Option<Guard>) -> Self {
        match guard {
            Some(guard) => Self::When(guard, Box::new(self)),
            None => self,
        }
    }

    pub fn constant(&self) -> Option<Int> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// Its form, if it is linear in one variable wherever it counts at all.
    pub fn linear(&self) -> Option<Linear> {
        let (op, [a, b]) = match self {
            &Self::Variable(variable) => return Some(Linear { variable, factor: 1, offset: 0 }),
            Self::When(_, inner) => return inner.linear(),
            Self::Binary(op, operands) => (*op, &**operands),
            _ => return None,
        };
        let (inner, number) = match (a.constant(), b.constant()) {
            (_, Some(number)) => (a.linear()?, number),
            (Some(number), _) if op != Op::Subtract => (b.linear()?, number),
            _ => return None,
        };
        let offset = op.apply(inner.offset, number)?;
        match op {
            Op::Add | Op::Subtract => Some(Linear { offset, ..inner }),
            Op::Multiply => {
                Some(Linear { factor: op.apply(inner.factor, number)?, offset, ..inner })
            }
            _ => None,
        }
    }

    /// Calls `visit` on this and on every expression in it.
    pub fn visit(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        match self {
            Self::Binary(_, operands) => operands.iter().for_each(|operand| operand.visit(visit)),
            Self::When(_, inner) | Self::Element(_, inner) | Self::Spelled(inner, _) => {
                inner.visit(visit)
            }
            _ => {}
        }
    }

    /// The variables that it names itself, outside any total.
    pub fn variables(&self) -> Vec<VariableId> {
        let mut found = Vec::new();
        self.visit(&mut |expr| match *expr {
            Self::Variable(variable)
            | Self::Element(variable, _)
            | Self::When(Guard { selector: variable, .. }, _)
                if !found.contains(&variable) =>
            {
                found.push(variable);
            }
            _ => {}
        });
        found
    }

    /// Each variable that it indexes, with the index.
    pub fn elements(&self) -> Vec<(VariableId, Self)> {
        let mut found = Vec::new();
        self.visit(&mut |expr| {
            if let Self::Element(variable, index) = expr {
                found.push((*variable, (**index).clone()));
            }
        });
        found
    }

    pub fn has(&self, part: impl Fn(&Self) -> bool) -> bool {
        let mut is_found = false;
        self.visit(&mut |expr| is_found |= part(expr));
        is_found
    }

    pub fn replacing(&self, old: &Self, new: &Self) -> Self {
        match self {
            _ if self == old => new.clone(),
            Self::Binary(op, operands) => {
                operands[0].replacing(old, new).with(*op, operands[1].replacing(old, new))
            }
            Self::When(guard, inner) => inner.replacing(old, new).when(Some(*guard)),
            Self::Element(variable, index) => {
                Self::Element(*variable, Box::new(index.replacing(old, new)))
            }
            Self::Spelled(word, numbers) => {
                Self::Spelled(Box::new(word.replacing(old, new)), numbers.clone())
            }
            _ => self.clone(),
        }
    }
}

impl From<Int> for Expr {
    fn from(number: Int) -> Self {
        Self::Number(number)
    }
}

impl From<VariableId> for Expr {
    fn from(variable: VariableId) -> Self {
        Self::Variable(variable)
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}
