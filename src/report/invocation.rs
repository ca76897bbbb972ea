//! What was tested, as arguments, from which the commands that test it again are printed.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::basics::shell::shell_line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invocation {
    /// What the user called paintfuzz.
    pub executable: Argument,
    /// The problem, the solution, and the flags that change verdicts.
    pub arguments: Vec<Argument>,
    /// Whether reading the input as people save files would change it.
    pub raw: bool,
    /// Whether the input is a test, whose own answer is saved beside it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub answered: bool,
    /// A solution that is a command, which follows `--`.
    pub command: Vec<Argument>,
}

/// A string in JSON, unless it is a file's name that no string can hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Argument {
    Text(String),
    Raw(OsString),
}

impl From<OsString> for Argument {
    fn from(word: OsString) -> Self {
        word.into_string().map_or_else(Self::Raw, Self::Text)
    }
}

impl AsRef<OsStr> for Argument {
    fn as_ref(&self) -> &OsStr {
        match self {
            Self::Text(text) => text.as_ref(),
            Self::Raw(word) => word,
        }
    }
}

impl Invocation {
    /// The command that runs `input` alone.
    pub fn replay(&self, input: &Path) -> String {
        shell_line(self.words("replay", self.replay_flags(), input))
    }

    pub fn shrink(&self, input: &Path) -> String {
        shell_line(self.words("shrink", Vec::new(), input))
    }

    pub fn replay_flags(&self) -> Vec<OsString> {
        let flags: &[&str] = if self.raw { &["--raw", "--no-shrink"] } else { &["--no-shrink"] };
        flags.iter().map(OsString::from).collect()
    }

    /// The whole command line for `subcommand`, with `flags` after its own.
    pub fn words(&self, subcommand: &str, flags: Vec<OsString>, input: &Path) -> Vec<OsString> {
        let mut words = vec![OsString::from(&self.executable), subcommand.into()];
        words.extend(self.arguments.iter().map(OsString::from));
        words.extend(flags);
        if self.answered {
            words.extend(["--answer".into(), input.with_extension("ans").into()]);
        }
        words.extend(["--input".into(), input.into()]);
        if !self.command.is_empty() {
            words.push("--".into());
            words.extend(self.command.iter().map(OsString::from));
        }
        words
    }
}
