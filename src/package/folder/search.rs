//! Finding a solution's tests where the usual tools leave them.
//!
//! One folder may hold several problems, so what is named after the solution comes first, and what
//! is named after another source is never taken.

use std::path::{Path, PathBuf};

use super::names::{self, file_name};
use super::{TestFiles, Tests, cph, files_in, read};
use crate::basics::digest::sha256;
use crate::basics::source::Source;
use crate::basics::text::tidied;
use crate::process::Code;

const USUAL_FOLDERS: [&str; 8] =
    ["test", "tests", "sample", "samples", "testcases", "test_cases", "examples", "data/sample"];
/// A source with such a name does not make every `sample-1.in` its own.
const NO_PROBLEMS: [&str; 4] = ["test", "sample", "in", "input"];

/// `A`, for `A.cpp` and for `A_brute.py`.
pub fn problem_name(solution: &Path) -> String {
    let stem = solution.file_stem().unwrap_or_default().to_string_lossy();
    let problem = stem.strip_suffix("brute").and_then(|rest| rest.strip_suffix(['_', '-', '.']));
    problem.unwrap_or(&stem).to_owned()
}

/// Whether `name` starts with the whole of `problem`, as `A_1.in` and `A1.in` do with `A`.
pub fn belongs_to(name: &str, problem: &str) -> bool {
    let Some((start, rest)) = name.split_at_checked(problem.len()) else { return false };
    let goes_on =
        |is_alike: fn(char) -> bool| start.ends_with(is_alike) && rest.starts_with(is_alike);
    start.eq_ignore_ascii_case(problem)
        && !goes_on(char::is_alphabetic)
        && !goes_on(char::is_numeric)
}

/// Whose a file is, by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    ThisProblem,
    Another,
    Nobody,
}

struct Neighbourhood<'a> {
    folder: &'a Path,
    problem: String,
    /// The names of all the problems that have a source there.
    problems: Vec<String>,
    loose: Vec<PathBuf>,
}

/// `None` if it has none.
pub fn tests_of(solution: &Path) -> anyhow::Result<Option<Tests>> {
    let folder = solution.parent().unwrap_or(Path::new(""));
    // A folder that cannot be listed has nothing to offer.
    let loose = files_in(folder, 1).unwrap_or_default();
    let sources = loose.iter().filter(|&file| Code::File(file.clone()).is_source());
    let mut problems: Vec<_> = sources.map(|source| problem_name(source)).collect();
    problems.retain(|name| !NO_PROBLEMS.contains(&name.as_str()));
    let own = problem_name(solution);
    // `A_fixed.cpp` is another solution of `A`, unless it has tests of its own.
    let base = own
        .split_once(['_', '-'])
        .map(|(base, _)| base.to_owned())
        .filter(|base| problems.contains(base));
    let mut place = Neighbourhood { folder, problem: own, problems, loose };
    let mut found = place.own_sets(solution)?;
    if let (true, Some(base)) = (found.is_empty(), base) {
        place.problem = base;
        found = place.own_sets(solution)?;
    }
    found.extend(place.sets(Owner::Nobody)?);
    // An input without an answer may be scratch paper, and must not hide the real tests.
    found.sort_by_key(|tests| !tests.has_answers());
    let mut found = found.into_iter();
    let Some(mut tests) = found.next() else { return Ok(None) };
    tests.files.sort_by_cached_key(|test| names::natural_order(&test.input));
    for other in found.filter(Tests::has_answers) {
        let known = digests(&tests);
        let new =
            other.files.iter().zip(digests(&other)).find(|(_, digest)| !known.contains(digest));
        tests.passed_over.extend(new.map(|(test, _)| other.label(test)));
    }
    Ok(Some(tests))
}

/// Two tools may have saved the same samples.
fn digests(tests: &Tests) -> Vec<Option<String>> {
    let digest = |test: &TestFiles| {
        Some(sha256(tidied(&Source::File(test.input.clone()).bytes().ok()?).trim_ascii()))
    };
    tests.files.iter().map(digest).collect()
}

impl Neighbourhood<'_> {
    fn own_sets(&self, solution: &Path) -> anyhow::Result<Vec<Tests>> {
        let sets = self.of_cph(solution)?.into_iter().chain(self.sets(Owner::ThisProblem)?);
        Ok(sets.map(|tests| Tests { are_own: true, ..tests }).collect())
    }

    fn sets(&self, owner: Owner) -> anyhow::Result<Vec<Tests>> {
        let mut sets = self.in_folders(owner)?;
        sets.push(self.lying_loose(owner));
        sets.retain(|tests| !tests.files.is_empty());
        Ok(sets)
    }

    /// Whether the sources here are all of one problem, as far as their names tell.
    fn is_alone(&self) -> bool {
        !self
            .problems
            .iter()
            .any(|other| is_label(other) && !other.eq_ignore_ascii_case(&self.problem))
    }

    /// cph names its file `.A.cpp_HASH.prob`, by a hash of the source's whole path. That changes
    /// when a folder is moved, so the newest for this source is taken, or else for this problem.
    fn of_cph(&self, solution: &Path) -> anyhow::Result<Option<Tests>> {
        let entries = self.folder.join(cph::FOLDER).read_dir().into_iter().flatten().flatten();
        let files = entries.map(|entry| entry.path()).filter(|file| cph::is_cph(file));
        let rank = |file: PathBuf| {
            let (source, _) = file_name(&file).strip_prefix('.')?.rsplit_once('_')?;
            let is_alike = Path::new(source).file_stem()? == self.problem.as_str();
            let is_own = source == file_name(solution);
            let saved = file.metadata().and_then(|file| file.modified()).ok();
            (is_own || is_alike).then_some((is_own, saved, file))
        };
        let tests = files.filter_map(rank).max().map(|(.., file)| cph::read(&file)).transpose()?;
        Ok(tests.filter(|tests| !tests.files.is_empty()))
    }

    /// `name` is a path within a folder of tests. The longest name of a problem wins, as `A1` does
    /// over `A`. In a contest's folder, a lone letter names a problem that has no source yet.
    fn owner(&self, name: &Path) -> Owner {
        for part in name.iter().filter_map(|part| part.to_str()) {
            let problems = self.problems.iter().chain([&self.problem]);
            // `1.in` is the first test of any problem, even beside `1.py`.
            let is_only_number = |problem: &str| {
                part.split('.').next() == Some(problem)
                    && part != problem
                    && problem.parse::<u64>().is_ok()
            };
            let longest = problems
                .filter(|it| belongs_to(part, it) && !is_only_number(it))
                .max_by_key(|it| it.len());
            match longest {
                Some(problem) if problem.eq_ignore_ascii_case(&self.problem) => {
                    return Owner::ThisProblem;
                }
                Some(_) => return Owner::Another,
                None if self.starts_with_another_letter(part) => return Owner::Another,
                None => {}
            }
        }
        Owner::Nobody
    }

    fn starts_with_another_letter(&self, name: &str) -> bool {
        match (self.problem.as_bytes(), name.as_bytes()) {
            ([own], [letter] | [letter, b'_' | b'-' | b'.' | b'0'..=b'9', ..]) => {
                own.is_ascii_alphabetic()
                    && letter.is_ascii_alphabetic()
                    && own.is_ascii_uppercase() == letter.is_ascii_uppercase()
            }
            _ => false,
        }
    }

    fn owned_in(&self, home: &Path, mut files: Vec<PathBuf>, owner: Owner) -> Tests {
        files.retain(|file| self.owner(file.strip_prefix(home).unwrap_or(file)) == owner);
        Tests::among(home, files)
    }

    fn in_folders(&self, owner: Owner) -> anyhow::Result<Vec<Tests>> {
        let mut found = Vec::new();
        if owner == Owner::ThisProblem {
            let own = ["", "_test", "_tests", "_samples", ".zip"]
                .map(|end| format!("{}{end}", self.problem));
            for home in own.map(|name| self.folder.join(name)) {
                if home.is_dir() || (home.is_file() && crate::package::Package::is_at(&home)) {
                    found.push(read(&home)?);
                }
            }
        }
        for home in USUAL_FOLDERS.map(|name| self.folder.join(name)) {
            if home.is_dir() {
                let files = files_in(&home, usize::MAX)?;
                let owners: Vec<_> = files
                    .iter()
                    .map(|file| self.owner(file.strip_prefix(&home).unwrap_or(file)))
                    .collect();
                // A folder with no other problem's tests is taken whole.
                let tests = if owners.contains(&owner) && !owners.contains(&Owner::Another) {
                    Tests::among(&home, files)
                } else {
                    self.owned_in(&home, files, owner)
                };
                found.push(Tests { are_own: self.is_alone(), ..tests });
            }
        }
        Ok(found)
    }

    /// Those beside the sources, or in folders such as `in` and `out` there.
    fn lying_loose(&self, owner: Owner) -> Tests {
        let mut files = self.loose.clone();
        let entries = Path::new(".").join(self.folder).read_dir().into_iter().flatten().flatten();
        for folder in entries.map(|entry| self.folder.join(entry.file_name())) {
            if folder.is_dir() && names::is_input_folder(file_name(&folder)) {
                files.extend(files_in(&folder, 1).unwrap_or_default());
            }
        }
        // A program that is called `1`, after its source, is named like an input.
        files.retain(|file| {
            !names::is_scratch(file) && !self.problems.iter().any(|it| it == file_name(file))
        });
        let mut tests = self.owned_in(self.folder, files, owner);
        tests.strays.retain(|name| names::is_answer(Path::new(name)));
        Tests { are_loose: true, ..tests }.without_blanks()
    }
}

/// Whether it is what a contest calls a problem, such as `A` or `E2`.
pub fn is_label(name: &str) -> bool {
    matches!(name.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z'] | [b'A'..=b'Z' | b'a'..=b'z', b'0'..=b'9'])
}
