//! Finding the tests in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use walkdir::WalkDir;

use crate::process::Code;

/// What judges call an input in the name of a file or a folder, and its answer.
const PAIRS: [(&str, &[&str]); 4] = [
    ("in", &["ans", "out", "sol"]),
    ("IN", &["ANS", "OUT"]),
    ("input", &["output"]),
    ("inputs", &["outputs"]),
];

const ANSWER_WORDS: [&str; 8] =
    ["ans", "out", "sol", "ok", "answer", "output", "outputs", "expected"];

pub struct TestFiles {
    /// The input's path within the folder.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// The files that are named as judges name inputs: `1.in`, `task.in.1a`, `input1.txt` or `01`.
pub fn tests_in(folder: &Path) -> anyhow::Result<Vec<TestFiles>> {
    let mut tests = Vec::new();
    for (name, input) in files_in(folder)? {
        if is_input(Path::new(&name)) {
            tests.push(TestFiles { name, answer: answer_to(&input), input });
        }
    }
    // `01` in a folder `out`, and `01.in.a`, are named like inputs.
    let answers: HashSet<_> = tests.iter().filter_map(|test| test.answer.clone()).collect();
    tests.retain(|test| !answers.contains(&test.input));
    ensure!(
        !tests.is_empty(),
        "{} holds no tests, such as `1.in` or `input1.txt`",
        folder.display()
    );
    Ok(tests)
}

/// Fails if none of the `tests` of `folder` has an answer, although some lie there.
pub fn ensure_answers_are_paired(folder: &Path, tests: &[TestFiles]) -> anyhow::Result<()> {
    if tests.iter().all(|test| test.answer.is_none())
        && let Some((_, stray)) = files_in(folder)?.iter().find(|(name, _)| is_answer(name))
    {
        anyhow::bail!(
            "{} looks like an answer, but no test could be paired with it, so nothing would be \
             compared; name the files as `1.in` and `1.ans`",
            stray.display()
        );
    }
    Ok(())
}

/// Each that is not hidden, with its path within `folder`.
fn files_in(folder: &Path) -> anyhow::Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        if entry.file_type().is_file() && !entry.file_name().to_string_lossy().starts_with('.') {
            let name = entry.path().strip_prefix(folder).ok().filter(|it| *it != Path::new(""));
            files.push((name.unwrap_or(entry.path()).display().to_string(), entry.into_path()));
        }
    }
    Ok(files)
}

fn is_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_other = extension == "fmt"
        || ANSWER_WORDS.contains(&extension)
        || Code::File(path.into()).is_source();
    let is_named_so = name.split('.').skip(1).any(|part| part == "in")
        || name.starts_with("input")
        || name.bytes().all(|byte| byte.is_ascii_digit());
    is_named_so && !is_other
}

/// Only tests have numbers, which tells them from `a.out` and `sol.cpp`.
fn is_answer(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    !Code::File(name.clone().into()).is_source()
        && name.contains(|it: char| it.is_ascii_digit())
        && words.any(|word| ANSWER_WORDS.contains(&word))
}

/// The answer that goes with `input`: `1.ans`, `task.out.1a`, `output1.txt` or `01.a`, beside it
/// or in a folder such as `out` beside its folder `in`.
pub fn answer_to(input: &Path) -> Option<PathBuf> {
    let name = input.file_name()?.to_str()?;
    let folder = input.parent()?;
    let mut names = Vec::new();
    let mut folders = vec![folder.to_owned()];
    for (own, others) in PAIRS {
        for other in others {
            let parts = name.split('.').map(|part| if part == own { other } else { part });
            names.push(parts.collect::<Vec<_>>().join("."));
            if folder.ends_with(own) {
                folders.push(folder.with_file_name(other));
            }
        }
    }
    names.push(name.replacen("input", "output", 1));
    names.extend(["a", "ans", "out"].map(|extension| format!("{name}.{extension}")));
    let mut files = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    files.find(|file| file.is_file() && file.as_path() != input)
}
