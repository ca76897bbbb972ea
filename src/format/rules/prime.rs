//! `prime`.

use super::{Breach, Keeper, RowValue, Rule};
use crate::format::env::Env;
use crate::format::model::Variable;
use crate::format::span::{Int, Span};

use crate::format::syntax::Mistake;
use crate::format::syntax::tree::{Domain, Group};

pub struct Prime;

impl Rule for Prime {
    fn word(&self) -> &'static str {
        "prime"
    }

    fn home(&self) -> &'static str {
        "after a range of integers"
    }

    fn suits_one_value(&self) -> bool {
        true
    }

    fn trim(&self, span: Span) -> Span {
        Span::new(prime_from(span.low), prime_up_to(span.high).min(span.high))
    }

    fn admit(&self, group: &Group) -> Result<(), Mistake> {
        match group.domain {
            Domain::Range { .. } => Ok(()),
            _ => Err(group
                .place
                .mistake("only integers can be prime")
                .advising("write `p:2..1e9 prime`")),
        }
    }

    fn check(&self, variable: &Variable, cells: &[RowValue], _: &Env<'_>) -> Result<(), Breach> {
        match cells.iter().find(|cell| !is_prime(cell.value.into())) {
            Some(cell) => Err(cell.breach(variable, "but must be prime")),
            None => Ok(()),
        }
    }

    fn keeper<'f>(&self, _: &'f Variable, _: &Env<'_>) -> Option<Box<dyn Keeper + 'f>> {
        Some(Box::new(Self))
    }

    /// The keeper moves a wish up, which near the top would leave distinct ones no room.
    fn arrange(&self, variable: &Variable, wishes: &mut [Int], span: Span) {
        if !variable.rules.forbid_repeats() {
            return;
        }
        let mut by_value: Vec<_> = (0..wishes.len()).collect();
        by_value.sort_by_key(|&index| wishes[index]);
        let mut least = variable.span.low.max(span.low);
        for &index in &by_value {
            wishes[index] = prime_from(wishes[index].max(least));
            least = wishes[index] + 1;
        }
        let mut most = variable.span.high;
        for &index in by_value.iter().rev() {
            if wishes[index] <= most {
                break;
            }
            wishes[index] = prime_up_to(most);
            most = wishes[index] - 1;
        }
    }
}

impl Keeper for Prime {
    fn first_from(&mut self, value: Int, _: Int) -> Int {
        prime_from(value)
    }

    fn instead_of(&self, wish: Int) -> Int {
        prime_up_to(wish)
    }

    fn record(&mut self, _: Int) {}

    fn undo(&mut self, _: Int) {}
}

fn is_prime(number: Int) -> bool {
    u64::try_from(number).is_ok_and(primal_check::miller_rabin)
}

fn prime_from(start: Int) -> Int {
    (start.max(2)..).find(|&number| is_prime(number)).expect("the primes never end")
}

/// It is 2 below that.
pub fn prime_up_to(limit: Int) -> Int {
    (2..=limit.min(u64::MAX.into())).rev().find(|&number| is_prime(number)).unwrap_or(2)
}
