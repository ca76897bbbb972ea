//! A sentence on a page.

use std::fmt;

use askama::filters::{Html, HtmlSafe, escape};

/// It displays escaped, with what stands between backticks as code.
pub struct Prose<T>(pub T);

impl<T: AsRef<str>> fmt::Display for Prose<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.as_ref();
        // An odd one is the user's own, and then none can be told from it.
        let parts = if text.matches('`').count().is_multiple_of(2) { usize::MAX } else { 1 };
        for (index, part) in text.splitn(parts, '`').enumerate() {
            let Ok(part) = escape(part, Html);
            if index % 2 == 0 { write!(f, "{part}")? } else { write!(f, "<code>{part}</code>")? }
        }
        Ok(())
    }
}

impl<T: AsRef<str>> HtmlSafe for Prose<T> {}

pub fn prose<T: AsRef<str>>(text: T) -> Prose<T> {
    Prose(text)
}
