//! Finding the tests in a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use walkdir::WalkDir;

pub struct TestFiles {
    /// The input's path within the folder.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// The files that are named as judges name inputs: `1.in`, `task.in.1a`, `input1.txt` or `01`.
pub fn tests_in(folder: &Path) -> anyhow::Result<Vec<TestFiles>> {
    let mut tests = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_input = name.split('.').skip(1).any(|part| part == "in")
            || (name.starts_with("input") && !name.ends_with(".ans") && !name.ends_with(".out"))
            || name.bytes().all(|byte| byte.is_ascii_digit());
        if is_input && !name.starts_with('.') && entry.file_type().is_file() {
            let name =
                entry.path().strip_prefix(folder).unwrap_or(entry.path()).display().to_string();
            tests.push(TestFiles {
                name,
                answer: answer_to(entry.path()),
                input: entry.into_path(),
            });
        }
    }
    ensure!(
        !tests.is_empty(),
        "{} holds no tests, such as `1.in` or `input1.txt`",
        folder.display()
    );
    Ok(tests)
}

/// The answer that goes with `input`: `1.ans`, `task.out.1a`, `output1.txt` or `01.a`, beside it
/// or in a folder `output` beside its folder `input`.
fn answer_to(input: &Path) -> Option<PathBuf> {
    let name = input.file_name()?.to_str()?;
    let folder = input.parent()?;
    let swaps = [("in", "ans"), ("in", "out"), ("IN", "ANS"), ("IN", "OUT"), ("in", "sol")];
    let swapped = swaps.map(|(from, to)| {
        name.split('.')
            .map(|part| if part == from { to } else { part })
            .collect::<Vec<_>>()
            .join(".")
    });
    let others = [name.replacen("input", "output", 1), format!("{name}.a"), format!("{name}.ans")];
    let names: Vec<_> = swapped.into_iter().chain(others).filter(|other| other != name).collect();
    let folders = [
        Some(folder.to_owned()),
        folder.ends_with("input").then(|| folder.with_file_name("output")),
    ];
    let mut files =
        folders.iter().flatten().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    files.find(|file| file.is_file())
}
