//! The user's own files that a source includes or imports, as far as its text tells.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::{Language, Toolchain};
use crate::basics::text::{decode_lossy, read_bounded};

/// Those of `source`, and theirs in turn.
pub fn helpers_of(source: &Path, toolchain: &Toolchain) -> Vec<PathBuf> {
    let Some(language) = Language::of(source) else { return Vec::new() };
    let roots = roots(source, language, toolchain);
    let mut files = vec![source.to_owned()];
    let mut read = 0;
    let mut seen: Vec<_> = source.canonicalize().into_iter().collect();
    while let Some(file) = files.get(read).cloned() {
        let text = File::open(&file).ok().and_then(|file| read_bounded(file).ok());
        let text = decode_lossy(&text.unwrap_or_default());
        let mut folders = vec![file.with_file_name("")];
        folders.extend((language == Language::Rust).then(|| file.with_extension("")));
        folders.extend_from_slice(&roots);
        for name in text.lines().flat_map(|line| named_in(line.trim(), language)) {
            let helper =
                folders.iter().map(|folder| folder.join(&name)).find(|path| path.is_file());
            if let Some(helper) = helper
                && let Ok(real) = helper.canonicalize()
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

/// Where a name is looked for, if it is not beside the file that has it.
fn roots(source: &Path, language: Language, toolchain: &Toolchain) -> Vec<PathBuf> {
    let variables: &[&str] = match language {
        Language::C => &["CPATH", "C_INCLUDE_PATH"],
        Language::Cpp => &["CPATH", "CPLUS_INCLUDE_PATH"],
        Language::Python => &["PYTHONPATH"],
        _ => &[],
    };
    let mut roots = vec![source.with_file_name("")];
    roots.extend(toolchain.include_paths().into_iter().map(|path| path.folder.into()));
    for paths in variables.iter().filter_map(env::var_os) {
        roots.extend(env::split_paths(&paths));
    }
    roots
}

/// The files that `line` may mean.
fn named_in(line: &str, language: Language) -> Vec<String> {
    let between = |marks: &[char]| line.split(marks).nth(1).map(str::to_owned);
    match language {
        Language::C | Language::Cpp if line.starts_with('#') => {
            Vec::from_iter(between(&['"', '<', '>']))
        }
        Language::Python => {
            python_modules(line).iter().flat_map(|module| python_files(module)).collect()
        }
        Language::Rust if line.starts_with("#[path") || line.contains("include!") => {
            Vec::from_iter(between(&['"']))
        }
        Language::Rust => {
            let name = line.split_once("mod ").and_then(|(_, rest)| rest.split_once(';'));
            name.map_or(Vec::new(), |(name, _)| {
                vec![format!("{name}.rs"), format!("{name}/mod.rs")]
            })
        }
        Language::JavaScript => {
            let paths = line
                .split(['"', '\''])
                .filter(|part| part.starts_with("./") || part.starts_with("../"));
            paths
                .flat_map(|path| {
                    ["", ".js", ".json", "/index.js"].map(|end| format!("{path}{end}"))
                })
                .collect()
        }
        _ => Vec::new(),
    }
}

/// What `from a import b` names may be a module too.
fn python_modules(line: &str) -> Vec<String> {
    let names = |list: &str| {
        let words =
            list.split([',', '(', ')', ';']).filter_map(|part| part.split_whitespace().next());
        words.map(str::to_owned).collect::<Vec<_>>()
    };
    match line.strip_prefix("from ").and_then(|rest| rest.split_once(" import")) {
        Some((package, list)) => {
            let package = package.trim();
            let dot = if package.ends_with('.') { "" } else { "." };
            names(list).iter().map(|name| format!("{package}{dot}{name}")).collect()
        }
        None => line.strip_prefix("import ").map_or(Vec::new(), names),
    }
}

/// Importing `a.b` runs `a` too. Each leading dot but the first goes up a folder.
fn python_files(module: &str) -> Vec<String> {
    let name = module.trim_start_matches('.');
    let mut path = "../".repeat((module.len() - name.len()).saturating_sub(1));
    let mut files = Vec::new();
    for part in name.split('.') {
        path += part;
        files.extend([format!("{path}.py"), format!("{path}/__init__.py")]);
        path.push('/');
    }
    files
}
