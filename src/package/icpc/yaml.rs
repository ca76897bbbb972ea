//! Reading YAML as loosely as the versions of the format differ.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Context;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

use crate::basics::constants::with_constants;
use crate::package::Package;

/// Aliases could make a few lines unfold into gigabytes. Real files have a few thousand values.
const MAX_NODES: usize = 1_000_000;

/// The loader recurses. Real files nest about ten deep.
const MAX_DEPTH: usize = 100;

/// So much text weighs as much as a value.
const BYTES_PER_NODE: usize = 64;

impl Package {
    /// A file that is not there, or is empty, has no keys.
    pub(super) fn yaml(&self, file: impl AsRef<Path>) -> anyhow::Result<Yaml> {
        let place = || self.root.join(&file).display().to_string();
        let text = self.text(&file)?.unwrap_or_default();
        let text = with_constants(&text, &self.setting.constants).with_context(place)?;
        ensure_modest(&text).with_context(place)?;
        let document = YamlLoader::load_from_str(&text)
            .with_context(place)?
            .into_iter()
            .next()
            .unwrap_or(Yaml::Null);
        anyhow::ensure!(
            document.is_null() || document.is_hash() || document.is_badvalue(),
            "{}: expected keys and their values",
            place()
        );
        Ok(document)
    }
}

/// Fails if `text` is too large or deep once its aliases are replaced, as far as it is YAML at all.
fn ensure_modest(text: &str) -> anyhow::Result<()> {
    let mut parser = Parser::new_from_str(text);
    let mut size = 0_usize;
    let mut open = Vec::new();
    let mut anchored = HashMap::new();
    while let Ok((event, _)) = parser.next_token() {
        match event {
            Event::StreamEnd => break,
            Event::Scalar(text, _, anchor, _) => {
                size += text.len() / BYTES_PER_NODE;
                anchored.insert(anchor, 1 + text.len() / BYTES_PER_NODE);
            }
            Event::Alias(anchor) => size += anchored.get(&anchor).unwrap_or(&1),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, size))
            }
            Event::SequenceEnd | Event::MappingEnd => {
                anchored.extend(open.pop().map(|(anchor, before)| (anchor, size - before)));
            }
            _ => {}
        }
        size += 1;
        anyhow::ensure!(size <= MAX_NODES, "its aliases unfold to more than {MAX_NODES} values");
        anyhow::ensure!(open.len() <= MAX_DEPTH, "it nests deeper than {MAX_DEPTH} levels");
    }
    Ok(())
}

pub fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// A list, or a string of words.
pub fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items.iter().filter_map(scalar).collect(),
        _ => scalar(value).unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
    }
}

pub fn pairs(map: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    map.as_hash().into_iter().flatten().map(|(key, value)| (scalar(key).unwrap_or_default(), value))
}

/// The value of the first of `keys` that `map` has.
pub fn either<'y>(map: &'y Yaml, keys: &[&str]) -> Option<&'y Yaml> {
    keys.iter().map(|&key| &map[key]).find(|value| !value.is_badvalue())
}
