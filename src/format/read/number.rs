//! Reading one number.

use super::Rigour;
use crate::format::span::Int;

/// The value of `token` with its point moved by `decimals`, or what is wrong with it. A number
/// beyond 64 bits gets some value that is beyond them too.
#[inline]
pub fn number(
    token: &[u8],
    decimals: u32,
    padding: usize,
    rigour: Rigour,
) -> Result<Int, &'static str> {
    const BEYOND: Int = 1 << 64;
    let (sign, unsigned) = match token {
        [sign @ (b'-' | b'+'), rest @ ..] => (Some(*sign), rest),
        _ => (None, token),
    };
    let (whole, rest) =
        unsigned.split_at(unsigned.iter().take_while(|b| b.is_ascii_digit()).count());
    let fraction = match rest {
        [] if !whole.is_empty() => rest,
        [b'.', digits @ ..]
            if decimals > 0
                && !whole.is_empty()
                && !digits.is_empty()
                && digits.iter().all(u8::is_ascii_digit) =>
        {
            digits
        }
        _ if decimals == 0 => return Err("is not an integer"),
        _ => return Err("is not a number"),
    };
    let (kept, excess) = fraction.split_at(fraction.len().min(decimals as usize));
    if excess.iter().any(|&digit| digit != b'0' || rigour == Rigour::Strict) {
        return Err("has more decimals than its bounds show");
    }
    let zeros = std::iter::repeat_n(&b'0', decimals as usize - kept.len());
    let digits = whole.iter().chain(kept).chain(zeros);
    let value =
        digits.fold(0, |value: Int, digit| (value * 10 + Int::from(digit - b'0')).min(BEYOND));
    match (rigour, sign, whole) {
        (Rigour::Strict, Some(b'+'), _) => Err("has a plus sign"),
        (Rigour::Strict, ..) if whole.len() < padding => Err("has too few leading zeros"),
        (Rigour::Strict, _, [b'0', _, ..]) if padding == 0 => Err("has a leading zero"),
        (Rigour::Strict, _, [b'0', ..]) if whole.len() > padding.max(1) => {
            Err("has too many leading zeros")
        }
        (Rigour::Strict, Some(_), _) if value == 0 => Err("is a negative zero"),
        (_, Some(b'-'), _) => Ok(-value),
        _ => Ok(value),
    }
}
