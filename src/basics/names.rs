//! Looking things up by a name that a person typed.

use super::text::quoted;

/// A name that matches nothing, with the nearest one that would.
#[derive(Debug, thiserror::Error)]
#[error("there is no {kind} {}; {advice}", quoted(.typed))]
pub struct UnknownName {
    kind: &'static str,
    typed: String,
    advice: String,
}

/// The item called `typed`. `kind` says what the items are, for the error.
pub fn find<'a, T>(
    kind: &'static str,
    typed: &str,
    items: &'a [T],
    name: impl Fn(&T) -> &'static str,
) -> Result<&'a T, UnknownName> {
    items.iter().find(|item| name(item) == typed).ok_or_else(|| {
        let names: Vec<&str> = items.iter().map(&name).collect();
        let likeness = |name: &str| strsim::jaro_winkler(&typed.to_lowercase(), name);
        let advice = match names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(nearest) if likeness(nearest) > 0.75 => format!("did you mean `{nearest}`?"),
            _ => format!("choose from {}", names.join(", ")),
        };
        UnknownName { kind, typed: typed.to_owned(), advice }
    })
}
