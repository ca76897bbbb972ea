//! How many corners a convex polygon can have in a square.

use crate::format::span::Int;

/// The most, to within three, if its coordinates differ by at most `width`.
///
/// Its sides all have different directions. The direction (a, b) and its three quarter turns take
/// a + b of the width, and there are φ(s) directions with a + b = s. So it takes the shortest.
pub fn most_convex_corners(width: Int) -> Int {
    /// This is wide enough for more corners than any input has lines.
    const AMPLE: Int = 1 << 36;
    let mut left = width.clamp(0, AMPLE) as u64;
    let mut corners = 0;
    for length in 1.. {
        let directions = totient(length);
        let taken = directions.min(left / length);
        corners += 4 * taken;
        left -= taken * length;
        if taken < directions {
            break;
        }
    }
    corners.into()
}

fn totient(number: u64) -> u64 {
    let mut count = number;
    let mut rest = number;
    for factor in 2..=number.isqrt() {
        if rest.is_multiple_of(factor) {
            count -= count / factor;
            while rest.is_multiple_of(factor) {
                rest /= factor;
            }
        }
    }
    if rest > 1 { count - count / rest } else { count }
}
