//! Reading tests from a folder, a zip or one file.

pub mod cph;
pub mod names;
mod search;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::archive;
use crate::basics::source::Source;
use crate::basics::text::listed_briefly;
pub use search::{belongs_to, is_label, problem_name, tests_of};

#[derive(Default)]
pub struct Tests {
    /// The folder or the file that holds them.
    pub home: PathBuf,
    pub files: Vec<TestFiles>,
    /// The files among them that are neither an input nor its answer, by their names.
    pub strays: Vec<String>,
    /// The first test of each other set that might have been meant.
    pub passed_over: Vec<String>,
    /// The limits that came with them. Memory is in bytes.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// Whether they are surely the solution's, and not those of another problem in its folder.
    pub are_own: bool,
    /// Whether their tool says that the problem is interactive.
    pub are_interactive: bool,
    /// Whether they lie among the sources, in a folder that changes for many reasons.
    pub are_loose: bool,
    /// Where the files are, if `home` holds them in another form.
    pub unpacked: Option<TempDir>,
}

pub struct TestFiles {
    /// The input's path within the folder.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// There is at least one.
pub fn tests_in(home: &Path) -> anyhow::Result<Tests> {
    let tests = read(home)?;
    let strays = tests.warnings().first().map(|warning| format!("; {warning}")).unwrap_or_default();
    ensure!(
        !tests.files.is_empty(),
        "{} holds no tests, such as `1.in` or `input1.txt`{strays}",
        home.display()
    );
    Ok(Tests { are_own: true, ..tests })
}

fn read(home: &Path) -> anyhow::Result<Tests> {
    if cph::is_cph(home) {
        cph::read(home)
    } else if home.is_file() && super::Package::is_at(home) {
        let folder = archive::unpack(home).with_context(|| home.display().to_string())?;
        let tests = Tests::among(folder.path(), files_in(folder.path(), usize::MAX)?);
        Ok(Tests { home: home.to_owned(), unpacked: Some(folder), ..tests })
    } else if home.is_file() && !names::is_no_test(home) {
        let name = names::file_name(home).to_owned();
        let files = vec![TestFiles { name, input: home.to_owned(), answer: answer_to(home) }];
        Ok(Tests {
            home: home.parent().unwrap_or(home).to_owned(),
            files,
            are_loose: true,
            ..Tests::default()
        })
    } else {
        Ok(Tests::among(home, files_in(home, usize::MAX)?))
    }
}

pub fn answer_to(input: &Path) -> Option<PathBuf> {
    names::answers_to(input).into_iter().next()
}

impl Tests {
    /// Pairs the `files`, which lie in `home`.
    fn among(home: &Path, files: Vec<PathBuf>) -> Self {
        let name = |file: &Path| file.strip_prefix(home).unwrap_or(file).display().to_string();
        let mut tests = Vec::new();
        let mut answers = HashSet::new();
        for input in files.iter().filter(|file| names::is_input(file)) {
            let own = names::answers_to(input);
            tests.push(TestFiles {
                name: name(input),
                input: input.clone(),
                answer: own.first().cloned(),
            });
            answers.extend(own);
        }
        // `01` in a folder `out`, and `01.in.a`, are named like inputs.
        tests.retain(|test| !answers.contains(&test.input));
        let is_sure =
            |test: &TestFiles| test.answer.is_some() || names::is_plainly_input(&test.input);
        if tests.iter().any(is_sure) {
            tests.retain(is_sure);
        }
        let inputs: HashSet<_> = tests.iter().map(|test| &test.input).collect();
        let is_stray = |file: &&PathBuf| {
            !(inputs.contains(file) || names::is_no_test(file) || answers.contains(*file))
        };
        let strays = files.iter().filter(is_stray).map(|file| name(file)).collect();
        Self { home: home.to_owned(), files: tests, strays, ..Self::default() }
    }

    /// They name the files that are not used.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.strays.is_empty() {
            warnings.push(format!(
                "these files could not be paired as an input and its answer: {}",
                listed_briefly(&self.strays)
            ));
        }
        if !self.passed_over.is_empty() {
            warnings.push(format!(
                "other tests were not run, such as {}; --tests names them",
                listed_briefly(&self.passed_over)
            ));
        }
        warnings
    }

    /// An editor saves a box that is not filled in as an empty text.
    fn without_blanks(mut self) -> Self {
        let is_blank = |file: &PathBuf| {
            let is_short = file.metadata().is_ok_and(|file| file.len() < 64);
            is_short
                && Source::File(file.clone()).text().is_ok_and(|text| text.trim_ascii().is_empty())
        };
        self.files.iter_mut().for_each(|test| drop(test.answer.take_if(|answer| is_blank(answer))));
        self.files.retain(|test| test.answer.is_some() || !is_blank(&test.input));
        self
    }

    fn has_answers(&self) -> bool {
        self.files.iter().any(|test| test.answer.is_some())
    }

    /// Fails if no test has an answer, although some lie there.
    pub fn ensure_answers_are_paired(&self) -> anyhow::Result<()> {
        if !self.has_answers()
            && let Some(stray) = self.strays.iter().find(|name| names::is_answer(Path::new(name)))
        {
            bail!(
                "{} looks like an answer, but no test could be paired with it, so nothing would be \
                 compared; name the files as `1.in` and `1.ans`",
                self.home.join(stray).display()
            );
        }
        Ok(())
    }

    /// Where `test` is, for a person.
    pub fn label(&self, test: &TestFiles) -> String {
        match &self.unpacked {
            Some(_) if cph::is_cph(&self.home) => test.name.clone(),
            _ => self.home.join(&test.name).display().to_string(),
        }
    }

    /// What changes when a test is added or edited.
    pub fn sources(&self) -> Vec<PathBuf> {
        let mut sources = Vec::new();
        if self.unpacked.is_none() {
            sources.extend(
                self.files.iter().flat_map(|test| test.answer.iter().chain([&test.input])).cloned(),
            );
        }
        sources.extend((!self.are_loose).then(|| self.home.clone()));
        sources
    }
}

/// Each that is not hidden, down to this `depth`. An empty path is the present folder.
fn files_in(folder: &Path, depth: usize) -> anyhow::Result<Vec<PathBuf>> {
    let root = Path::new(".").join(folder);
    let entries =
        WalkDir::new(&root).follow_links(true).max_depth(depth).sort_by_file_name().into_iter();
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !names::file_name(entry.path()).starts_with('.')
    };
    let mut files = Vec::new();
    for entry in entries.filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                files.push(folder.join(entry.path().strip_prefix(&root)?))
            }
            Ok(_) => {}
            // An editor's lock is a link that leads nowhere.
            Err(error)
                if error.depth() > 0
                    && error.path().is_some_and(|it| it.is_symlink() && !it.exists()) => {}
            Err(error) => {
                return Err(error).with_context(|| format!("cannot read {}", folder.display()));
            }
        }
    }
    Ok(files)
}
