//! Saving a failure among a solution's tests, as the user's own tools name those.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::beside::Beside;
use super::last_failure::{last_failure, staleness};
use crate::basics::files::create_whole;
use crate::basics::source::Source;
use crate::basics::text::tidied;
use crate::package::folder::{Tests, belongs_to, cph, is_label, problem_name, tests_in, tests_of};
use crate::report::schema::Validity;

pub struct Kept {
    /// Where it is now, for a person.
    pub place: String,
    pub was_there: bool,
    pub has_answer: bool,
    pub validity: Validity,
}

/// The paths of a test that is yet to be written.
struct Pair {
    input: PathBuf,
    answer: PathBuf,
}

/// `home` is a folder of tests, in place of those that lie by the solution.
pub fn keep(out: &Path, solution: Option<&Path>, home: Option<&Path>) -> anyhow::Result<Kept> {
    let last = last_failure(out, solution)?;
    let solution = solution.unwrap_or(Path::new(&last.setup.subject));
    ensure!(solution.is_file(), "there is no file {}; name the solution", solution.display());
    let [ours, theirs] = [solution, Path::new(&last.setup.subject)].map(problem_name);
    ensure!(
        belongs_to(&ours, &theirs),
        "{} has no failure; the last is that of {}",
        solution.display(),
        last.setup.subject
    );
    let input = Source::File(last.input.clone()).bytes()?;
    // What a solution prints for its tests apart is no answer.
    let answer = Some(last.input.with_extension("ans"))
        .filter(|file| file.is_file() && !last.record.run_apart);
    let answer = answer.map(|file| Source::File(file).bytes()).transpose()?;
    let kept = |place: String, was_there| Kept {
        place,
        was_there,
        has_answer: answer.is_some(),
        validity: last.record.validity,
    };
    let tests = match home {
        Some(home) => tests_in(home)?,
        None => tests_of(solution)?.unwrap_or_default(),
    };
    for test in &tests.files {
        if tidied(&Source::File(test.input.clone()).bytes()?) == input {
            return Ok(kept(tests.label(test), true));
        }
    }
    if let Some(cause) = staleness(&last.setup, Some(&tests)) {
        bail!("the last failure may be none, as {cause}; run `stress` again first");
    }
    if cph::is_cph(&tests.home) {
        cph::add(&tests.home, &input, answer.as_deref().unwrap_or_default())?;
        return Ok(kept(tests.home.display().to_string(), false));
    }
    ensure!(tests.unpacked.is_none(), "{} is a zip; unpack it to add a test", tests.home.display());
    let pair = next_pair(&tests, solution);
    for (path, text) in [(&pair.input, Some(&input)), (&pair.answer, answer.as_ref())] {
        let Some(text) = text else { continue };
        let folder = Path::new(".").join(path).with_file_name("");
        let written = std::fs::create_dir_all(&folder)
            .and_then(|()| create_whole(&Path::new(".").join(path), text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(kept(pair.input.display().to_string(), false))
}

/// Named as the last numbered test is, with the next number that is free. If none is numbered, a
/// number is added to its name, or to the solution's.
fn next_pair(tests: &Tests, solution: &Path) -> Pair {
    let problem = problem_name(solution);
    let numbered = |step: u64| {
        tests.files.iter().rev().find_map(|test| {
            let renumbered = |path: &Path| {
                let name = path.strip_prefix(&tests.home).ok()?.to_str()?;
                Some(tests.home.join(with_higher_number(name, &problem, step)?))
            };
            Some(Pair {
                input: renumbered(&test.input)?,
                answer: renumbered(test.answer.as_ref()?)?,
            })
        })
    };
    let plain = |step: u64| {
        let beside = tests.files.last().map_or(solution, |test| &test.input);
        let stem = problem_name(beside);
        let named = |extension: &str| beside.with_file_name(format!("{stem}_{step}.{extension}"));
        Pair { input: named("in"), answer: named("ans") }
    };
    let mut pairs = (1..).map(|step| numbered(step).unwrap_or_else(|| plain(step)));
    // `A2.in` would be a test of `A2.cpp`.
    let sources = Beside::of(solution);
    let is_taken = |input: &Path| {
        is_label(&problem_name(input)) && sources.program(&[&problem_name(input)]).is_some()
    };
    pairs
        .find(|pair| !(pair.input.exists() || pair.answer.exists() || is_taken(&pair.input)))
        .expect("files are finite")
}

/// `name` with its last number raised by `step`, unless that is part of the `problem`'s own name.
fn with_higher_number(name: &str, problem: &str, step: u64) -> Option<String> {
    let end = name.rfind(|letter: char| letter.is_ascii_digit())? + 1;
    let start = name[..end].trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
    let number = name[start..end].parse::<u64>().ok()?.checked_add(step)?;
    let is_own = !name[..end].ends_with(problem);
    is_own
        .then(|| format!("{}{number:0width$}{}", &name[..start], &name[end..], width = end - start))
}
