//! Validators have holes, and a shrinker finds them: an input on
//! which two accepted solutions part is more likely invalid than a test that anyone should fail.

use std::sync::OnceLock;

use super::Text;
use crate::basics::text::printable;

#[derive(Default)]
pub struct Hole {
    /// The first input on which an accepted solution crashed or differed, and how.
    dissent: OnceLock<(Text, String)>,
}

impl Hole {
    pub fn note_dissent(&self, input: &Text, how: String) {
        self.dissent.get_or_init(|| (input.clone(), how));
    }

    pub fn warning(&self) -> Option<String> {
        const SHOWN_BYTES: usize = 200;
        let (input, how) = self.dissent.get()?;
        let start = printable(&input.bytes()[..input.bytes().len().min(SHOWN_BYTES)]);
        let more = if input.bytes().len() > SHOWN_BYTES { "…" } else { "" };
        Some(format!(
            "the validator may have a hole, so this input was not used: {how}:\n{}{more}",
            start.trim_end()
        ))
    }
}
