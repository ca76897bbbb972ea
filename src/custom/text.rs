//! An input of a user's problem.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::TestData;
use crate::basics::text::is_space;
use crate::format::shrink::compare_spelling;
use crate::format::{Facts, Format, Table};
use crate::problem::Extent;

/// The very bytes that programs are given. Clones share them, and only they decide equality.
#[derive(Clone, Debug)]
pub struct Text {
    extent: Extent,
    bytes: Arc<[u8]>,
    /// Set if it is known to fit the problem's format.
    pub facts: Option<Facts>,
    /// Whether paintfuzz made it up, so that it may be invalid through no fault of the user's. A
    /// validator that refuses it then only filters.
    pub is_derived: bool,
    /// Set if it is one of the problem's tests.
    pub test: Option<Arc<TestData>>,
}

impl Text {
    pub fn new(bytes: &[u8]) -> Self {
        let (mut lines, mut tokens, mut most_tokens_in_a_line) = (0, 0, 0);
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let starts = line.windows(2).filter(|pair| is_space(pair[0]) & !is_space(pair[1]));
            let in_line = starts.count() + usize::from(!is_space(line[0]));
            (lines, tokens) = (lines + 1, tokens + in_line);
            most_tokens_in_a_line = in_line.max(most_tokens_in_a_line);
        }
        Self {
            extent: Extent::Text { lines, most_tokens_in_a_line, tokens, bytes: bytes.len() },
            bytes: bytes.into(),
            facts: None,
            is_derived: false,
            test: None,
        }
    }

    pub fn derived(format: &Format, input: &Table) -> Self {
        Self {
            facts: Some(format.facts(input)),
            is_derived: true,
            ..Self::new(&format.print(input))
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// Simpler is fewer tokens, since a reader takes in a long number at a glance. Then it is
    /// fewer bytes, and then plainer ones.
    pub fn compare_simplicity(&self, other: &Self) -> Ordering {
        let length = |text: &Self| (text.extent.size(), text.bytes.len());
        length(self).cmp(&length(other)).then_with(|| compare_spelling(&self.bytes, &other.bytes))
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for Text {}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}
