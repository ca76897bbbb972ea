//! An input of a user's problem.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::basics::bound_set::BoundSet;
use crate::basics::conventions::Rules;
use crate::basics::text::is_space;
use crate::custom::trust::Origin;
use crate::format::shrink::compare_spelling;
use crate::format::{self, Facts, Generable, Rigour, Table};
use crate::problem::Extent;

/// The very bytes that programs are given. Clones share them, and only they decide equality.
#[derive(Clone, Debug)]
pub struct Text {
    extent: Extent,
    bytes: Arc<[u8]>,
    /// Set if it is known to fit the problem's format.
    pub facts: Option<Facts>,
    /// Whether it holds many tests, and so takes far longer than its facts suggest.
    pub is_pack: bool,
    /// Those of that format.
    pub bounds: BoundSet,
    pub origin: Origin,
    /// Whether a validator has accepted it.
    pub is_validated: bool,
    /// Whether it was run without asking the validator, which must see it before anyone is blamed.
    pub is_unasked: bool,
    /// Set if it is one of the problem's tests.
    pub test: Option<Arc<TestData>>,
}

/// What comes with an input that is one of a problem's tests.
#[derive(Debug)]
pub struct TestData {
    pub answer: Option<Vec<u8>>,
    pub rules: Rules,
}

/// A format, and the origin of the inputs that are made from it.
#[derive(Clone, Copy)]
pub struct TextMaker<'a> {
    pub format: &'a Generable,
    pub origin: Origin,
}

impl TextMaker<'_> {
    pub fn text(self, input: &Table) -> Text {
        Text::new(&self.format.print(input), self.origin).spelling(self.format, input)
    }

    pub fn table(self, input: &Text) -> Option<Table> {
        self.format.read(input.bytes(), Rigour::Lenient).ok()
    }
}

impl Text {
    pub fn new(bytes: &[u8], origin: Origin) -> Self {
        let mut lines = 0;
        let mut tokens = 0;
        let mut most_tokens_in_a_line = 0;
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
            is_pack: false,
            bounds: BoundSet::default(),
            origin,
            is_validated: false,
            is_unasked: false,
            test: None,
        }
    }

    /// With what is known from its being `input` under `format`.
    pub fn spelling(self, format: &Generable, input: &Table) -> Self {
        Self {
            facts: Some(format::facts(format, input)),
            bounds: format::bounds_reached(format, input),
            ..self
        }
    }

    /// As a pack of tests, the largest of which have these `facts`.
    pub fn packed(self, facts: Facts) -> Self {
        Self { facts: Some(facts), is_pack: true, ..self }
    }

    pub fn of_test(bytes: &[u8], answer: Option<Vec<u8>>, rules: Rules) -> Self {
        Self { test: Some(Arc::new(TestData { answer, rules })), ..Self::new(bytes, Origin::Given) }
    }

    /// The same test under other `rules`.
    pub fn under(&self, rules: &Rules) -> Self {
        if self.test.as_ref().is_some_and(|test| test.rules == *rules) {
            return self.clone();
        }
        let test = TestData { answer: self.answer().map(Vec::from), rules: rules.clone() };
        Self { test: Some(Arc::new(test)), ..self.clone() }
    }

    pub fn with_answer(&self, answer: Vec<u8>) -> Self {
        let rules = self.test.as_ref().map(|test| test.rules.clone()).unwrap_or_default();
        Self { test: Some(Arc::new(TestData { answer: Some(answer), rules })), ..self.clone() }
    }

    /// The answer that came with it, if it is a test.
    pub fn answer(&self) -> Option<&[u8]> {
        self.test.as_ref()?.answer.as_deref()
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
