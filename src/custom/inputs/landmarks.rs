//! The numbers in a solution's source. Its behaviour changes at them: `if (n < 300)`, `a[1005]`.

/// More would leave each too few cases.
const MOST: usize = 40;

/// In their order in `source`. It reads `1e9`, `1<<30` and `10**9` as the numbers that they are.
pub fn landmarks(source: &str) -> Vec<i64> {
    let mut found = Vec::new();
    let mut rest = source;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let is_in_name =
            rest[..start].ends_with(|c: char| c.is_alphabetic() || matches!(c, '_' | '.'));
        let is_negative = rest[..start].ends_with('-');
        let (number, after) = literal(&rest[start..]);
        // Generated cases are full of the tiniest numbers anyway.
        let numbers = number.filter(|&number| !is_in_name && number > 4).into_iter();
        for number in
            numbers.flat_map(|number| [number, if is_negative { -number } else { number }])
        {
            if !found.contains(&number) && found.len() < MOST {
                found.push(number);
            }
        }
        rest = after;
    }
    found
}

/// The value of the number that `text` starts with, and the text after it.
fn literal(text: &str) -> (Option<i64>, &str) {
    let (base, rest) = word(text);
    let power = |sign: &str| Some(word(rest.trim_start().strip_prefix(sign)?.trim_start()));
    let exponent = |number: Option<i64>| u32::try_from(number?).ok();
    match (power("<<"), power("**")) {
        (Some((shift, after)), _) => {
            ((|| base?.checked_mul(2_i64.checked_pow(exponent(shift)?)?))(), after)
        }
        (_, Some((times, after))) => ((|| base?.checked_pow(exponent(times)?))(), after),
        _ => (base, rest),
    }
}

fn word(text: &str) -> (Option<i64>, &str) {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '\'' | '.');
    let (word, rest) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
    let digits = word.replace(['_', '\''], "");
    let digits = digits.trim_end_matches(['l', 'L', 'u', 'U']);
    let real = || digits.parse().ok().filter(|real: &f64| real.fract() == 0.0 && *real < 9e18);
    let value = match digits.strip_prefix("0x") {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok().or_else(|| real().map(|real| real as i64)),
    };
    (value, rest)
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_read_as_programs_write_them() {
        let source = "int a2[1'005], b = 1LL << 40, c = 2e5, x86; if (n < -300) m = 10**9 + 0x3f * 0.75; cout << 1 << x;";
        assert_eq!(
            super::landmarks(source),
            [1005, 1 << 40, 200_000, 300, -300, 1_000_000_000, 63]
        );
    }
}
