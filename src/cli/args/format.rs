//! `--format`, which is a text or a file.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, bail};

use super::typed;
use crate::basics::source::Source;
use crate::builtin::BuiltIn;
use crate::format::{Format, FormatError, Generable};

#[derive(clap::Args, Default)]
pub struct FormatArgs {
    /// The input's format, such as 'n:1..2e5; a[n]:1..1e9', or a file that holds it
    #[arg(long, value_name = "TEXT|FILE", allow_hyphen_values = true)]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub(super) format: Option<OsString>,
}

/// A problem whose inputs are known.
pub enum Known {
    BuiltIn(BuiltIn),
    Format(Box<Format>),
}

impl FormatArgs {
    pub fn of(format: OsString) -> Self {
        Self { format: Some(format) }
    }

    pub fn words(&self) -> Vec<OsString> {
        typed("--format", self.format.as_ref())
    }

    /// The file that the flag names, if there is one or the text looks like a path. Nearly every
    /// format has a colon, a bracket or a quote.
    pub(super) fn file(&self) -> Option<&Path> {
        let given = self.format.as_deref()?;
        let text = given.to_string_lossy();
        let is_like_file = !text.contains([':', '(', '"', ';', '<', '≤', '['])
            && !text.contains("..")
            && text.contains(['.', '/']);
        (is_like_file || Path::new(given).exists()).then(|| Path::new(given))
    }

    fn located<T>(&self, result: Result<T, FormatError>) -> anyhow::Result<T> {
        result.with_context(|| {
            self.file().map_or("--format".to_owned(), |file| file.display().to_string())
        })
    }

    pub fn load(&self) -> anyhow::Result<Option<Format>> {
        let Some(given) = &self.format else { return Ok(None) };
        let bytes = match self.file() {
            Some(file) => Source::File(file.to_owned()).bytes()?,
            None => given.as_encoded_bytes().to_vec(),
        };
        self.located(Format::parse_bytes(&bytes)).map(Some)
    }

    pub fn generable(&self, format: Format) -> anyhow::Result<Generable> {
        self.located(format.generable())
    }

    /// The format, or else the built-in problem that the first of `arguments` names, which is
    /// then taken from them.
    pub fn or_built_in(&self, arguments: &mut Vec<OsString>) -> anyhow::Result<Known> {
        let named = |first: &OsStr| first.to_string_lossy().parse::<BuiltIn>();
        match (self.load()?, arguments.first()) {
            (Some(_), Some(first)) if named(first).is_ok() && !Path::new(first).exists() => {
                bail!("{} has a format of its own, so it takes no --format", first.display())
            }
            (Some(format), _) => Ok(Known::Format(Box::new(format))),
            (None, Some(first)) if named(first).is_err() && Path::new(first).is_file() => {
                bail!(
                    "{} needs a problem: add --format, or name floors or bojanje before it",
                    first.display()
                )
            }
            (None, Some(_)) => Ok(Known::BuiltIn(named(&arguments.remove(0))?)),
            (None, None) => {
                bail!("name a problem, floors or bojanje, or describe your own with --format")
            }
        }
    }
}
