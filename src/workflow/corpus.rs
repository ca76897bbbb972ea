//! Which corpus a run has, and adding to one.

use std::path::Path;

use anyhow::ensure;
use strum::VariantArray;

use super::Event;
use super::session::Session;
use crate::basics::digest::sha256;
use crate::builtin::BuiltIn;
use crate::custom;
use crate::problem::{Problem, Stored};
use crate::store::corpus::{self, Added, USUAL_FOLDER};

impl Session<'_> {
    /// The built-in corpus of `problem`, and that of the `named` or else the usual folder.
    pub(super) fn corpus<P: Problem>(
        &self,
        problem: &P,
        named: Option<&Path>,
    ) -> anyhow::Result<Vec<Stored<P>>> {
        match (&self.custom, named) {
            // Without a format to check them by, inputs are taken only from a corpus that is named.
            (Some(custom), None) if custom.generating_format().is_none() => Ok(Vec::new()),
            // The corpus that happens to be here may be that of yesterday's problem.
            (Some(_), None) => load(problem, None).or_else(|error| {
                self.caller.tell(Event::Warning(&format!("the corpus is left out: {error:#}")));
                Ok(Vec::new())
            }),
            _ => load(problem, named),
        }
    }
}

pub(super) fn load<P: Problem>(
    problem: &P,
    named: Option<&Path>,
) -> anyhow::Result<Vec<Stored<P>>> {
    let folder = named.unwrap_or(Path::new(USUAL_FOLDER));
    let mut names = BuiltIn::VARIANTS.iter().map(|problem| problem.name()).chain([custom::NAME]);
    let is_corpus = names.any(|name| folder.join(name).is_dir());
    ensure!(
        is_corpus || named.is_none(),
        "{} is no corpus: it has no folder for a problem, such as `{}`",
        folder.display(),
        problem.spec().name
    );
    let entries = corpus::load(problem, is_corpus.then_some(folder))?;
    Ok(entries.into_iter().map(|entry| entry.stored).collect())
}

/// What is said of new entries, and where they go.
pub struct Addition<'a> {
    pub folder: Option<&'a Path>,
    pub name: Option<&'a str>,
    pub why: &'a str,
}

impl Addition<'_> {
    /// Adds `entry`. Its digest is part of its name, unless it has one and is the only entry.
    pub fn add<P: Problem>(
        &self,
        problem: &P,
        entry: &Stored<P>,
        is_only: bool,
    ) -> anyhow::Result<Added> {
        let digest = &sha256(&problem.print(&entry.make_alone(problem)?))[..8];
        let name = match self.name {
            Some(name) if is_only => name.to_owned(),
            name => format!("{}-{digest}", name.unwrap_or("regression")),
        };
        Ok(corpus::add(
            problem,
            self.folder.unwrap_or(Path::new(USUAL_FOLDER)),
            entry,
            &name,
            self.why,
        )?)
    }
}
