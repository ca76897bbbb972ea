//! Comparing the white space of two outputs whose tokens agree.

use crate::basics::text::is_space;

/// How much of it must be the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    #[default]
    Free,
    /// All but the kind of line end, and the blanks at the end of a line or of the output.
    Visible,
    EveryByte,
}

impl Spacing {
    /// The number of the first line that differs, from 1.
    pub fn first_difference(self, output: &[u8], answer: &[u8]) -> Option<usize> {
        let trimmed: fn(&[u8]) -> &[u8] = match self {
            _ if output == answer => return None,
            Self::Free => return None,
            Self::Visible => <[u8]>::trim_ascii_end,
            Self::EveryByte => |text| text,
        };
        let [mut got, mut expected] =
            [output, answer].map(|text| trimmed(text).split(|&byte| byte == b'\n'));
        let mut number = 1;
        loop {
            match (got.next(), expected.next()) {
                (None, None) => return None,
                (Some(got), Some(expected))
                    if layout(trimmed(got)).eq(layout(trimmed(expected))) =>
                {
                    number += 1
                }
                _ => return Some(number),
            }
        }
    }
}

/// Each token counts as one mark, since tokens may differ in length and still agree.
fn layout(line: &[u8]) -> impl Iterator<Item = u8> {
    let runs = line.chunk_by(|&a, &b| !is_space(a) && !is_space(b));
    runs.map(|run| if is_space(run[0]) { run[0] } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::Spacing;

    #[test]
    fn only_what_can_be_seen_counts_unless_every_byte_does() {
        for (output, visible, every_byte) in [
            ("1 2\n 3\n", None, None),
            ("1.0 2\n 3\n", None, None),
            ("1 2 \r\n 3", None, Some(1)),
            ("1 2\n 3\n\n", None, Some(4)),
            ("1 2\n3\n", Some(2), Some(2)),
            ("1\n2\n 3\n", Some(1), Some(1)),
            ("1 2\n\n 3\n", Some(2), Some(2)),
        ] {
            let line = |spacing: Spacing| spacing.first_difference(output.as_bytes(), b"1 2\n 3\n");
            assert_eq!(
                [Spacing::Free, Spacing::Visible, Spacing::EveryByte].map(line),
                [None, visible, every_byte],
                "{output:?}"
            );
        }
    }
}
