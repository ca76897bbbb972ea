//! Sequences that take after another, grow by a rule, form cycles, or add up to a given sum.

use crate::basics::choices::Choices;
use crate::format::rules::prime_up_to;
use crate::format::span::{Int, Span};

/// `len` values that are `earlier`, shuffled, rotated, reversed or one edit away. `earlier` is not
/// empty. If it `keeps_values`, it only reorders them.
pub fn related(
    earlier: &[Int],
    len: usize,
    keeps_values: bool,
    span: Span,
    choices: &mut Choices<'_>,
) -> Vec<Int> {
    let mut values = earlier.to_vec();
    let [one, other] = [choices.edgy_index(values.len()), choices.below(values.len())];
    match choices.below(if keeps_values { 7 } else { 9 }) {
        0 => {}
        1 | 2 => choices.shuffle(&mut values),
        3 => values.rotate_left(other),
        4 => values.reverse(),
        5 => values.swap(one, other),
        6 => values.swap(one, one.saturating_sub(1)),
        _ => values[one] = span.random(choices),
    }
    let len_before = values.len();
    if len == len_before + 1 {
        values.insert(choices.below(len), span.random(choices));
    } else if len + 1 == len_before {
        values.remove(one);
    } else if len < len_before {
        values.drain(..choices.below(len_before - len + 1));
    }
    values.into_iter().cycle().take(len).collect()
}

/// Fibonacci numbers, powers, or numbers that each just pass the sum of those before: the first
/// few, the last few that `span` has, or all of them drawn out.
pub fn growing(len: usize, span: Span, choices: &mut Choices<'_>) -> Vec<Int> {
    let sign = if span.high < -span.low { -1 } else { 1 };
    let first = span.nearest(sign).abs().max(1);
    let rule = choices.below(6);
    let next = |&(before, last): &(Int, Int)| {
        let next = match rule {
            0..3 => before + last + Int::from(rule == 2),
            3 => 2 * last,
            4 => 2 * last + 1,
            _ => 3 * last,
        };
        Some((last, next.max(first)))
    };
    let terms = std::iter::successors(Some((0, first)), next).map(|(_, term)| sign * term);
    let terms: Vec<_> = terms.take_while(|term| term.abs() <= span.magnitude().max(1)).collect();
    let skipped = choices.pick(&[0, terms.len().saturating_sub(len)]);
    let is_drawn_out = len > terms.len() && choices.coin();
    let term = |index: usize| match is_drawn_out {
        true => terms[index * terms.len() / len],
        false => terms[(index + skipped).min(terms.len() - 1)],
    };
    let mut values: Vec<_> = (0..len).map(|index| span.nearest(term(index))).collect();
    match choices.below(4) {
        0 => values.reverse(),
        1 => choices.shuffle(&mut values),
        _ => {}
    }
    values
}

/// Lengths that add up to `total`: distinct primes for as long as they fit, or all alike, or one.
pub fn cycle_lengths(total: usize, least: usize, choices: &mut Choices<'_>) -> Vec<usize> {
    let alike = choices.pick(&[None, None, None, Some(total), Some(least), Some(total.isqrt())]);
    let mut primes = (least.max(2)..).filter(|&number| prime_up_to(number as Int) == number as Int);
    let mut lengths = Vec::new();
    let mut left = total;
    while left > 0 {
        let length = alike.or_else(|| primes.next()).unwrap_or(left).max(least).min(left);
        lengths.push(length);
        left -= length;
    }
    lengths
}

/// For each of `len` items from 0, the next on its cycle.
pub fn cycles(len: usize, choices: &mut Choices<'_>) -> Vec<usize> {
    let mut items: Vec<_> = (0..len).collect();
    let lengths = cycle_lengths(len, 2, choices);
    if choices.coin() {
        choices.shuffle(&mut items);
    }
    let mut next = vec![0; len];
    let mut start = 0;
    for length in lengths {
        (0..length).for_each(|step| next[items[start + step]] = items[start + (step + 1) % length]);
        start += length;
    }
    next
}

/// Scales `values` within `span` until they add up to `sum`, and keeps their order by size. They
/// are at least `gap` apart then, if there is room.
pub fn scale_to_sum(values: &mut [Int], span: Span, gap: Int, sum: Int) {
    let mut by_size: Vec<_> = (0..values.len()).collect();
    by_size.sort_by_key(|&index| values[index]);
    let count = values.len() as Int;
    let highest = (span.len() - 1 - gap * (count - 1)).max(0);
    let mut left =
        (sum - count * span.low - gap * count * (count - 1) / 2).clamp(0, count * highest);
    let weight = |value: Int| span.nearest(value) - span.low;
    let mut weights: Int = values.iter().map(|&value| weight(value)).sum();
    // From the largest down, each takes its share of what is left, so a surplus is passed on.
    let mut most = highest;
    for (rank, &index) in by_size.iter().enumerate().rev() {
        let own = weight(values[index]);
        let even = (left + rank as Int) / (rank as Int + 1);
        let share = own.checked_mul(left).and_then(|product| product.checked_div(weights));
        most = share.unwrap_or(even).max(even).min(most).min(left);
        values[index] = span.low + most + gap * rank as Int;
        left -= most;
        weights -= own;
    }
}
