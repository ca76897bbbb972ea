//! The files beside a solution that have the usual names of a problem's parts.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use crate::process::{Code, os};

/// The other files in a solution's folder, the newest first: yesterday's `brute.cpp` may still
/// lie beside today's `brute.py`.
pub struct Beside(Vec<PathBuf>);

impl Beside {
    pub fn of(solution: &Path) -> Self {
        let folder = solution.parent().unwrap_or(Path::new(""));
        // A folder that cannot be listed has nothing to offer.
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .map(|entry| folder.join(entry.file_name()))
            .filter(|file| file.is_file() && file.file_name() != solution.file_name())
            .collect();
        files.sort_by_cached_key(|file| {
            (Reverse(file.metadata().and_then(|file| file.modified()).ok()), file.clone())
        });
        Self(files)
    }

    /// A program that is named one of `stems`. A source comes before an executable, which may be
    /// an old build of it.
    pub fn program(&self, stems: &[&str]) -> Option<PathBuf> {
        let mut named = self.0.iter().filter(|file| {
            file.file_stem().is_some_and(|own| stems.iter().any(|it| own.eq_ignore_ascii_case(it)))
        });
        let source = named.clone().find(|file| Code::File(file.into()).is_source());
        source.or_else(|| named.find(|file| is_executable(file))).cloned()
    }

    pub fn generator(&self) -> Option<PathBuf> {
        self.program(&["gen", "generator"])
    }

    pub fn validator(&self) -> Option<PathBuf> {
        self.program(&["validator"])
    }

    pub fn reference(&self) -> Option<PathBuf> {
        self.program(&["brute"])
    }

    pub fn checker(&self) -> Option<PathBuf> {
        self.program(&["check", "checker"])
    }

    pub fn interactor(&self) -> Option<PathBuf> {
        self.program(&["interactor"])
    }

    pub fn format(&self) -> Option<PathBuf> {
        self.0.iter().find(|file| file.ends_with("input.fmt")).cloned()
    }

    pub fn sample(&self) -> Option<PathBuf> {
        self.0.iter().filter(|file| file.extension().is_some_and(|end| end == "in")).min().cloned()
    }
}

/// Under WSL every file has the mode of a program, so notes and data are told by their names.
fn is_executable(file: &Path) -> bool {
    const DATA: [&str; 9] = ["txt", "md", "in", "out", "ans", "log", "o", "class", "h"];
    !file.extension().is_some_and(|end| DATA.iter().any(|data| end == *data))
        && os::is_executable(file)
}
