//! The user's own files that a source includes or imports, as far as its text tells.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::Language;
use crate::basics::text::{decode_lossy, read_bounded};

/// Those of `source`, and theirs in turn.
pub fn helpers_of(source: &Path) -> Vec<PathBuf> {
    let language = Language::of(source);
    let mut files = vec![source.to_owned()];
    let mut read = 0;
    let mut seen: Vec<_> = source.canonicalize().into_iter().collect();
    while let Some(file) = files.get(read).cloned() {
        let text = File::open(&file).ok().and_then(|file| read_bounded(file).ok());
        let text = decode_lossy(&text.unwrap_or_default());
        for name in text.lines().flat_map(|line| named_in(line.trim(), language)) {
            let helper = file.with_file_name(name);
            if let Ok(real) = helper.canonicalize()
                && real.is_file()
                && !seen.contains(&real)
            {
                seen.push(real);
                files.push(helper);
            }
        }
        read += 1;
    }
    files.split_off(1)
}

fn named_in(line: &str, language: Option<Language>) -> Vec<String> {
    let module = |words: &str| {
        let name = words.split_whitespace().next().unwrap_or_default();
        name.trim_start_matches('.').replace('.', "/") + ".py"
    };
    match (language, line.split_once(' ')) {
        (Some(Language::C | Language::Cpp), _) if line.starts_with('#') => {
            line.split('"').nth(1).map(str::to_owned).into_iter().collect()
        }
        (Some(Language::Python), Some(("from", rest))) => vec![module(rest)],
        (Some(Language::Python), Some(("import", rest))) => rest.split(',').map(module).collect(),
        (Some(Language::Rust), Some(("mod", rest))) => vec![rest.replace(';', ".rs")],
        _ => Vec::new(),
    }
}
