//! The regression corpus: inputs that are kept for a reason.
//!
//! An entry is `NAME.why`, one line on what it guards, beside either `NAME.in`, the input in
//! contest format, or `NAME.case`, a case id and the SHA-256 of the input that it rebuilds.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::basics::digest::sha256;
use crate::basics::files::create_whole;
use crate::basics::text::{decode_lossy, read_bounded};
use crate::basics::trouble::Trouble;
use crate::problem::{CaseKind, CaseName, Extent, Problem, Recipe, Stored};

pub const USUAL_FOLDER: &str = "corpus";

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// A generated input that is heavier than this is stored as its id.
const MAX_READABLE_WEIGHT: usize = 4096;

/// Far more than a case id and a digest take.
const MAX_CASE_BYTES: u64 = 4096;

fn damaged<E: Display>(file: &Path) -> impl FnOnce(E) -> Trouble {
    move |cause| Trouble::Unable(format!("{}: {cause}", file.display()))
}

pub struct Entry<P: Problem> {
    /// Its file's name, without the extension.
    pub name: String,
    pub stored: Stored<P>,
}

/// The built-in corpus, smallest first. Contents in `folder/PROBLEM` add to it or replace its own.
pub fn load<P: Problem>(problem: &P, folder: Option<&Path>) -> Result<Vec<Entry<P>>, Trouble> {
    let name = problem.spec().name;
    let built_in = BUILT_IN.get_dir(name).into_iter().flat_map(Dir::files);
    let built_in = built_in.filter(|file| !is_hidden(file.path()));
    let built_in =
        built_in.map(|file| (Path::new(USUAL_FOLDER).join(file.path()), file.contents().into()));
    let mut entries = parse(problem, &built_in.collect())?;
    if let Some(folder) = folder {
        let added = parse(problem, &read_folder(&folder.join(name))?)?;
        entries.retain(|entry| added.iter().all(|added| added.name != entry.name));
        entries.extend(added);
    }
    entries.sort_by_cached_key(|entry| (entry.stored.size, entry.name.clone()));
    Ok(entries)
}

type Contents = BTreeMap<PathBuf, Cow<'static, [u8]>>;

fn is_hidden(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn read_folder(folder: &Path) -> Result<Contents, Trouble> {
    let listing = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Contents::new()),
        listing => listing.map_err(damaged(folder))?,
    };
    let mut files = Contents::new();
    for entry in listing {
        let entry = entry.map_err(damaged(folder))?;
        let path = entry.path();
        if !is_hidden(&path) {
            let file = File::open(&path).map_err(damaged(&path))?;
            // Only an input is worth reading to its end. A longer `.case` file is refused anyway.
            let is_input = path.extension().is_some_and(|extension| extension == "in");
            let start = file.take(if is_input { u64::MAX } else { MAX_CASE_BYTES });
            let bytes = read_bounded(start).map_err(damaged(&path))?;
            files.insert(path, bytes.into());
        }
    }
    Ok(files)
}

fn parse<P: Problem>(problem: &P, files: &Contents) -> Result<Vec<Entry<P>>, Trouble> {
    let mut entries = Vec::new();
    for (path, bytes) in files {
        let sibling = |extension| files.get(&path.with_extension(extension));
        let is_built_in =
            path.strip_prefix(USUAL_FOLDER).is_ok_and(|inner| BUILT_IN.contains(inner));
        let kind = if is_built_in { CaseKind::Regression } else { CaseKind::Other };
        let label = CaseName { label: path.display().to_string(), kind };
        let stored = match path.extension().and_then(|extension| extension.to_str()) {
            Some("why") if sibling("in").is_some() != sibling("case").is_some() => continue,
            Some("why") => Err("it needs either an .in or a .case file beside it".to_owned()),
            Some("in" | "case") if sibling("why").is_none_or(|why| why.trim_ascii().is_empty()) => {
                Err("it needs a .why file beside it, with a line on what it guards".to_owned())
            }
            Some("in") => {
                let input = problem.read(&mut &bytes[..]).map_err(|error| error.to_string());
                input.map(|input| Stored::input(problem, label, input))
            }
            Some("case") => parse_case(problem, label, bytes),
            _ => Err("a corpus holds only .in, .case and .why files".to_owned()),
        };
        entries.push(Entry {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            stored: stored.map_err(damaged(path))?,
        });
    }
    Ok(entries)
}

fn parse_case<P: Problem>(problem: &P, label: CaseName, bytes: &[u8]) -> Result<Stored<P>, String> {
    let text = decode_lossy(bytes);
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [id, digest] => Ok(Stored::of_recipe(label, problem.recipe(id)?, Some(digest.to_owned()))),
        _ => Err("expected a case id and a SHA-256".to_owned()),
    }
}

pub enum Added {
    New(PathBuf),
    /// The entry, by its label, that already holds this input.
    Duplicate(String),
}

/// Stores `entry` in `folder/PROBLEM` under `name`, which must be free.
pub fn add<P: Problem>(
    problem: &P,
    folder: &Path,
    entry: &Stored<P>,
    name: &str,
    why: &str,
) -> Result<Added, Trouble> {
    let input = entry.make_alone(problem)?;
    let home = folder.join(problem.spec().name);
    let stem = home.join(name);
    let known = load(problem, Some(folder))?;
    for known in
        known.iter().map(|known| &known.stored).filter(|known| known.size == problem.size(&input))
    {
        if known.make_alone(problem)? == input {
            return Ok(Added::Duplicate(known.name.label.clone()));
        }
    }
    if known.iter().any(|known| known.name == name) {
        return Err(damaged(&stem)("another input has this name; choose a new one"));
    }
    let text = problem.print(&input);
    // Only the built-in problems promise that a case id stays the same input in every release.
    let is_large = matches!(problem.extent(&input), cells @ Extent::Cells { .. } if cells.weight() > MAX_READABLE_WEIGHT);
    let (path, content) = match entry.recipe().and_then(Recipe::id) {
        Some(id) if is_large => {
            (stem.with_extension("case"), format!("{id} {}\n", sha256(&text)).into_bytes())
        }
        _ => (stem.with_extension("in"), text),
    };
    fs::create_dir_all(&home).map_err(damaged(&home))?;
    create_whole(&path, &content).map_err(damaged(&path))?;
    let reason = stem.with_extension("why");
    create_whole(&reason, format!("{why}\n").as_bytes()).map_err(|error| {
        // Half an entry would damage the corpus. The first error is the one to report.
        let _ = fs::remove_file(&path);
        damaged(&reason)(error)
    })?;
    Ok(Added::New(path))
}
