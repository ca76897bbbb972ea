//! What makes an input worth keeping: the things that a program can be seen to do on it.

use crate::problem::AnswerSketch;
use crate::process::Trace;

/// A *magnitude* is a number's length in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    /// A block ran about so often.
    Visits { block: u32, magnitude: u8 },
    /// A comparison came about so near to finding its operands equal.
    NearMiss { comparison: u32, magnitude: u8 },
    /// The output has a token of this kind.
    Answer(u8),
}

pub fn features(answer: AnswerSketch, trace: &Trace) -> impl Iterator<Item = Feature> {
    let magnitude = |number: u64| (u64::BITS - number.leading_zeros()) as u8;
    let visits = trace.visits.iter().map(move |visits| Feature::Visits {
        block: visits.block,
        magnitude: magnitude(visits.count),
    });
    let near_misses = trace.near_misses.iter().map(move |miss| Feature::NearMiss {
        comparison: miss.comparison,
        magnitude: magnitude(miss.operands.left.abs_diff(miss.operands.right)),
    });
    answer.kinds().map(Feature::Answer).chain(visits).chain(near_misses)
}
