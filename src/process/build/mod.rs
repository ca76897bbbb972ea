//! From what the user names to a [`Program`].

mod c;
mod cache;
mod command;
mod java;
mod python;
mod rust;
mod tool;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::{ProcessError, Program, while_trying};
use crate::basics::stop::Stop;
use tool::Tool;

/// A solution as the user names it.
#[derive(Clone, Debug)]
pub enum Solution {
    /// A source file or an executable.
    File(PathBuf),
    /// A program and its arguments.
    Command(Vec<OsString>),
}

/// The user's wishes for a build.
#[derive(Clone, Debug, Default)]
pub struct Toolchain {
    /// Replaces the language's usual compiler or interpreter.
    pub compiler: Option<OsString>,
    /// Follow the judge's flags, and so override them.
    pub flags: Vec<String>,
    pub sanitize: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    C,
    Cpp,
    Rust,
    Python,
    Java,
}

impl Language {
    fn of(file: &Path) -> Option<Self> {
        let extension = file.extension().and_then(OsStr::to_str)?;
        match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Some(Self::C),
            "c" | "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            "py" => Some(Self::Python),
            "java" => Some(Self::Java),
            _ => None,
        }
    }

    fn usual_compiler(self) -> &'static str {
        match self {
            Self::C => "gcc",
            Self::Cpp => "g++",
            Self::Rust => "rustc",
            Self::Python => "python3",
            Self::Java => "javac",
        }
    }
}

/// One source file, and the means to build it.
struct Job<'a> {
    /// Absolute, so that no tool can take it for a flag.
    source: &'a Path,
    compiler: Tool<'a>,
    flags: &'a [String],
}

impl Solution {
    /// The source file, if it is C or C++.
    pub fn sanitizable_source(&self) -> Option<&Path> {
        let Self::File(file) = self else { return None };
        matches!(Language::of(file), Some(Language::C | Language::Cpp)).then_some(file)
    }

    /// Builds the solution, or finds its build in the cache.
    pub fn prepare(&self, toolchain: &Toolchain, stop: &Stop) -> Result<Program, ProcessError> {
        let unusable = |cause: &str| Err(ProcessError::Unusable(cause.to_owned()));
        if toolchain.sanitize && self.sanitizable_source().is_none() {
            return unusable("--sanitize needs a C or C++ source file");
        }
        let has_wishes = toolchain.compiler.is_some() || !toolchain.flags.is_empty();
        match self {
            Self::File(file) => match Language::of(file) {
                Some(language) => build(file, language, toolchain, stop),
                None if has_wishes => unusable("--compiler and --flags need a source file"),
                None => command::executable(file),
            },
            Self::Command(_) if has_wishes => unusable("--compiler and --flags need a source file"),
            Self::Command(words) => command::command(words, stop),
        }
    }
}

fn build(
    file: &Path,
    language: Language,
    toolchain: &Toolchain,
    stop: &Stop,
) -> Result<Program, ProcessError> {
    let source = &regular_file(file)?;
    let compiler = toolchain.compiler.as_deref().unwrap_or(language.usual_compiler().as_ref());
    let job = Job { source, compiler: Tool::find(compiler, file, stop)?, flags: &toolchain.flags };
    match language {
        Language::C => c::build(&job, c::C, toolchain.sanitize),
        Language::Cpp => c::build(&job, c::CPP, toolchain.sanitize),
        Language::Rust => rust::build(&job),
        Language::Python => python::build(&job),
        Language::Java => java::build(&job),
    }
}

/// Builds with the flag `usual`, and after a compile error with `fallback`, if there is one. If
/// that fails too, the first error is the one to show.
fn with_fallback(
    usual: Option<&str>,
    fallback: Option<&str>,
    build: impl Fn(Option<&str>) -> Result<Program, ProcessError>,
) -> Result<Program, ProcessError> {
    match build(usual) {
        Err(first @ ProcessError::Compile { .. }) if fallback.is_some() => match build(fallback) {
            Err(ProcessError::Compile { .. }) => Err(first),
            second => second,
        },
        first => first,
    }
}

/// The absolute path of `file`, which must be there, and be no folder or device.
fn regular_file(file: &Path) -> Result<PathBuf, ProcessError> {
    let reading = || while_trying(format!("read {}", file.display()));
    if !file.metadata().map_err(reading())?.is_file() {
        return Err(ProcessError::Unusable(format!("{} is not a file", file.display())));
    }
    std::path::absolute(file).map_err(reading())
}
