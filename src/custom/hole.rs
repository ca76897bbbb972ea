//! Validators have holes, and a shrinker finds them: an input on
//! which two accepted solutions part is more likely invalid than a test that anyone should fail.

use std::sync::OnceLock;

use super::Text;
use crate::basics::text::printable;

#[derive(Default)]
pub struct Hole(OnceLock<Dissent>);

/// An input on which an accepted solution crashed or differed, and how.
pub struct Dissent {
    pub input: Text,
    how: String,
}

impl Hole {
    pub fn note_dissent(&self, input: &Text, how: String) {
        self.0.get_or_init(|| Dissent { input: input.clone(), how });
    }

    pub fn first(&self) -> Option<&Dissent> {
        self.0.get()
    }
}

impl Dissent {
    pub fn warning(&self) -> String {
        const SHOWN_BYTES: usize = 200;
        let input = self.input.bytes();
        let start = printable(&input[..input.len().min(SHOWN_BYTES)]);
        let more = if input.len() > SHOWN_BYTES { "…" } else { "" };
        format!(
            "the validator may have a hole, so this input was not used: {}:\n{}{more}",
            self.how,
            start.trim_end()
        )
    }
}
