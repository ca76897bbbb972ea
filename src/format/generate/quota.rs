//! Spreading what a condition counts, such as the one `S` of a maze, evenly over its places.
//! Left to the builder, it would come at the first place that allows it, or at the very last.

use crate::basics::choices::Choices;
use crate::format::env::{Env, RowState};
use crate::format::expr::{Expr, Op};
use crate::format::model::{Format, TotalId, VariableId};
use crate::format::outlook::{End, Focus};
use crate::format::span::{Int, Span};

pub struct Quota {
    total: TotalId,
    pub variable: VariableId,
    /// The value that is counted.
    value: Int,
    /// How many places get the value, out of how many.
    target: Int,
    places: Int,
    /// Empty unless one place is to be a corner: then its end of each scope, from the outermost.
    corner: Vec<End>,
    /// Whether the other places must not have it.
    is_exclusive: bool,
}

impl Quota {
    /// One for each total that counts one value of one variable.
    pub fn all_of(format: &Format, at_corner: bool, choices: &mut Choices<'_>) -> Vec<Self> {
        let quota = |total: TotalId| {
            let (variable, value) = counted(&format[total].term)?;
            let depth = if at_corner { format[total].path.len() } else { 0 };
            let corner = (0..depth).map(|_| choices.pick(&[End::Low, End::High])).collect();
            Some(Self { total, variable, value, target: 0, places: 0, corner, is_exclusive: false })
        };
        (0..format.totals.len()).map(TotalId).filter_map(quota).collect()
    }

    /// The counted value, if this place is to have it.
    pub fn claim(&mut self, env: &Env<'_>, choices: &mut Choices<'_>) -> Option<Int> {
        let tally = env.tally(self.total);
        if tally.rows == 0 {
            self.set_target(env, choices);
        }
        let missing = self.target - tally.sum;
        let places = (self.places - tally.rows).max(1);
        let is_chosen = match self.corner[..] {
            [_, ..] if missing == 1 => self.is_at_corner(env),
            _ => missing > 0 && Span::new(1, places).random(choices) <= missing,
        };
        is_chosen.then_some(self.value)
    }

    fn is_at_corner(&self, env: &Env<'_>) -> bool {
        env.format[self.total].path.iter().zip(&self.corner).all(|(&scope, end)| {
            match (env.progress(scope), end) {
                (RowState::At { number, .. }, End::Low) => number.low == 1,
                (RowState::At { later, .. }, End::High) => later.high == 0,
                _ => false,
            }
        })
    }

    /// Whether a place that it has not claimed must not have `value`.
    pub fn excludes(&self, value: Int) -> bool {
        self.is_exclusive && value == self.value
    }

    fn set_target(&mut self, env: &Env<'_>, choices: &mut Choices<'_>) {
        self.places = env.outlook().pending(self.total, &Expr::Number(1)).high;
        let all = Span::new(0, self.places);
        let [low, high] = [End::Low, End::High]
            .map(|end| env.extreme(self.variable, Focus::Total(self.total), all, end));
        let allowed = Span::new(low.unwrap_or(0), high.unwrap_or(all.high));
        self.is_exclusive = allowed.high < all.high - 1 || allowed.is_point();
        let any = allowed.random(choices);

        self.target =
            if self.is_exclusive { choices.pick(&[allowed.high, any]) } else { allowed.low };
    }
}

/// The variable and the value, if `term` is 1 exactly where the one has the other.
fn counted(term: &Expr) -> Option<(VariableId, Int)> {
    match term {
        Expr::When(guard, inner) if inner.constant() == Some(1) => {
            Some((guard.selector, guard.branch as Int))
        }
        Expr::When(_, inner) => counted(inner),
        Expr::Binary(Op::Equal, sides) => match **sides {
            [Expr::Variable(variable), Expr::Number(value)] => Some((variable, value)),
            _ => None,
        },
        _ => None,
    }
}
