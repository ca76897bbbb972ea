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
        let advice = match nearest(typed, names.iter().copied()) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("choose from {}", names.join(", ")),
        };
        UnknownName { kind, typed: typed.to_owned(), advice }
    })
}

/// The one of `names` that `typed` is most likely a slip for, if any is like it.
pub fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name: &str| strsim::jaro_winkler(&typed.to_lowercase(), name);
    names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|name| likeness(name) > 0.75)
}
