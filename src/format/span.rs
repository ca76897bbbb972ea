//! Ranges of integers, and arithmetic on them.

use rustc_hash::FxHashMap;

use super::expr::{Op, gcd};
use crate::basics::choices::Choices;

/// Wide enough for the product of any two values of an input.
pub type Int = i128;

/// Arithmetic on spans stops here, so that two results can still be added.
const ENDLESS: Int = 1 << 125;

/// The integers from `low` to `high`. It is empty if they cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub low: Int,
    pub high: Int,
}

impl Span {
    pub const ALL: Self = Self::new(-ENDLESS, ENDLESS);
    /// What one value of an input can be.
    pub const VALUES: Self = Self::new(i64::MIN as Int, i64::MAX as Int);

    pub const fn new(low: Int, high: Int) -> Self {
        Self { low, high }
    }

    pub const fn point(value: Int) -> Self {
        Self::new(value, value)
    }

    pub fn around(centre: Int, radius: Int) -> Self {
        Self::new(centre - radius, centre + radius)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn is_point(self) -> bool {
        self.low == self.high
    }

    pub fn len(self) -> Int {
        (self.high - self.low + 1).max(0)
    }

    pub fn contains(self, value: Int) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The member that is nearest to `value`.
    pub fn nearest(self, value: Int) -> Int {
        value.min(self.high).max(self.low)
    }

    pub fn random(self, choices: &mut Choices<'_>) -> Int {
        // The narrow draw takes half as many random bits.
        self.low
            + match u32::try_from(self.len()) {
                Ok(len @ ..0x10_0000) => choices.below(len as usize) as Int,
                _ => choices.below_wide(self.len().min(u64::MAX.into()) as u64).into(),
            }
    }

    /// The largest absolute value of a member.
    pub fn magnitude(self) -> Int {
        self.low.abs().max(self.high.abs())
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The least span that holds both.
    pub fn cover(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// A span that holds `a op b` for every `a` of this span and `b` of the other.
    pub fn apply(self, op: Op, other: Self) -> Self {
        let a = self;
        let b = other;
        let truth = |surely: bool, possibly: bool| Self::new(surely.into(), possibly.into());
        let are_same = || a.is_point() && a == b;
        let span = match op {
            Op::Add => Self::new(a.low + b.low, a.high + b.high),
            Op::Subtract => Self::new(a.low - b.high, a.high - b.low),
            Op::Multiply => a.corners(b, Int::saturating_mul),
            Op::Divide if b.low > 0 => a.corners(b, Int::div_euclid),
            Op::Divide => Self::around(0, a.magnitude()),
            Op::Remainder
                if b.is_point()
                    && b.low > 0
                    && a.low.div_euclid(b.low) == a.high.div_euclid(b.low) =>
            {
                Self::new(a.low.rem_euclid(b.low), a.high.rem_euclid(b.low))
            }
            Op::Remainder => Self::new(0, (b.magnitude() - 1).max(0)),
            Op::Power if a.low >= 0 || (a.is_point() && b.is_point()) => a.corners(b, power),
            Op::Power => Self::around(0, power(a.magnitude(), b.high).min(ENDLESS)),
            Op::Min => Self::new(a.low.min(b.low), a.high.min(b.high)),
            Op::Max => Self::new(a.low.max(b.low), a.high.max(b.high)),
            Op::Distance => {
                let difference = a.apply(Op::Subtract, b);
                Self::new(difference.nearest(0).abs(), difference.magnitude())
            }
            Op::Gcd if a.is_point() && b.is_point() => Self::point(gcd(a.low, b.low)),
            Op::Gcd => Self::new(0, a.magnitude().max(b.magnitude())),
            Op::Less => truth(a.high < b.low, a.low < b.high),
            Op::AtMost => truth(a.high <= b.low, a.low <= b.high),
            Op::Equal => truth(are_same(), !a.intersect(b).is_empty()),
            Op::Unequal => truth(a.intersect(b).is_empty(), !are_same()),
        };
        Self::new(Self::ALL.nearest(span.low), Self::ALL.nearest(span.high))
    }

    /// For an operation that is monotone in each operand, the extremes are at the ends.
    fn corners(self, other: Self, operation: impl Fn(Int, Int) -> Int) -> Self {
        let [a, b, c, d] = [
            operation(self.low, other.low),
            operation(self.low, other.high),
            operation(self.high, other.low),
            operation(self.high, other.high),
        ];
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }
}

/// Values that are used up, with a quick way past them.
#[derive(Default)]
pub struct Taken {
    /// From a value that is taken, to a higher one that may be free.
    onwards: FxHashMap<i64, Int>,
}

impl Taken {
    /// From now on, a search that gets to the start of `span` goes on after its end.
    pub fn take(&mut self, span: Span) {
        self.onwards.insert(span.low as i64, span.high + 1);
    }

    /// No search may have run since `value` was taken, or it may have left a way past it.
    pub fn release_last(&mut self, value: Int) {
        self.onwards.remove(&(value as i64));
    }

    pub fn free_from(&mut self, start: Int) -> Int {
        let mut free = start;
        while let Some(higher) = self.after(free) {
            // Halving the chain keeps many searches from one place from taking quadratic time.
            let further = self.after(higher).unwrap_or(higher);
            self.onwards.insert(free as i64, further);
            free = further;
        }
        free
    }

    fn after(&self, value: Int) -> Option<Int> {
        self.onwards.get(&value.try_into().ok()?).copied()
    }
}

fn power(base: Int, exponent: Int) -> Int {
    // Beyond 128, only the exponent's parity can still matter.
    let exponent = if exponent > 128 { 128 + exponent % 2 } else { exponent.max(0) };
    base.saturating_pow(exponent as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_holds_every_exact_one_and_is_exact_on_points() {
        use Op::*;
        let spans: Vec<_> =
            (-4..=4).flat_map(|low| (low..=4).map(move |high| Span::new(low, high))).collect();
        for op in [
            Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, Distance, Gcd, Less,
            AtMost, Equal, Unequal,
        ] {
            for (&a, &b) in spans.iter().flat_map(|a| spans.iter().map(move |b| (a, b))) {
                let pairs = (a.low..=a.high).flat_map(|x| (b.low..=b.high).map(move |y| (x, y)));
                for exact in pairs.filter_map(|(x, y)| op.apply(x, y)) {
                    assert!(a.apply(op, b).contains(exact), "{a:?} {op:?} {b:?}");
                    if a.is_point() && b.is_point() && b.low > 0 {
                        assert_eq!(a.apply(op, b), Span::point(exact), "{a:?} {op:?} {b:?}");
                    }
                }
            }
        }
    }
}
