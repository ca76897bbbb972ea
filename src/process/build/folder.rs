//! Programs as problem packages have them: folders, checktestdata files and Python 2.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::cache::{self, Build, Key};
use super::manifest::Ingredients;
use super::tool::Tool;
use super::{Code, Language, Purpose, Toolchain};
use crate::basics::constants::with_constants;
use crate::basics::stop::Stop;
use crate::process::{ProcessError, Program, os, while_trying};

/// A folder in the cache that holds just `file` with this `content`. Its path is the same in
/// every run, so builds that read it can be cached too.
pub fn cached_file(file: &str, content: &str, stop: &Stop) -> Result<Build, ProcessError> {
    cache::build(&Key::new("file", file, &[]).with(content), stop, |folder| {
        fs::create_dir(folder.join("below")).map_err(while_trying("make a folder"))?;
        super::write(&folder.join(file), content).map(|()| Some(Ingredients::default()))
    })
}

/// A copy of files and of the contents of folders, each later one over the earlier, with every
/// `(from, to)` of `replacements` made in their texts.
pub fn copy_of(
    sources: &[&Path],
    replacements: &[(String, String)],
) -> Result<Build, ProcessError> {
    let copy = Build::passing()?;
    let copy_from = |source: &Path| -> io::Result<()> {
        let base = if source.is_dir() { source } else { source.parent().unwrap_or(source) };
        for entry in WalkDir::new(source).follow_links(true) {
            let entry = entry?;
            let target =
                copy.folder().join(entry.path().strip_prefix(base).map_err(io::Error::other)?);
            if entry.file_type().is_dir() {
                fs::create_dir_all(target)?;
                continue;
            }
            let content = match String::from_utf8(fs::read(entry.path())?) {
                Ok(text) => with_constants(&text, replacements)?.into_bytes(),
                Err(binary) => binary.into_bytes(),
            };
            fs::write(&target, content)?;
            // A zip or a checkout may have lost the mode of a script.
            os::make_executable(&target)?;
        }
        Ok(())
    };
    sources.iter().try_for_each(|source| {
        copy_from(source).map_err(while_trying(format!("copy {}", source.display())))
    })?;
    Ok(copy)
}

/// Builds a folder: by its `build` and `run` scripts, or else from its sources. `entry` names the
/// file to start from.
pub fn build(
    folder: &Path,
    entry: Option<&str>,
    toolchain: &Toolchain,
    purpose: Purpose,
    stop: &Stop,
) -> Result<Program, ProcessError> {
    if ["build", "run"].iter().any(|script| folder.join(script).is_file()) {
        let copy = copy_of(&[folder], &[])?;
        if folder.join("build").is_file() {
            let shell = Tool::find("sh".as_ref(), folder, stop)?;
            shell.with(["-c", "cd \"$0\" && ./build"]).arg(copy.folder()).run()?;
        }
        return Code::File(copy.folder().join("run"))
            .prepare(toolchain, purpose, stop)
            .map(|program| program.keeping(copy));
    }
    let files = WalkDir::new(folder)
        .max_depth(1)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let sources: Vec<PathBuf> = files
        .map(|file| file.into_path())
        .filter(|file| file.is_file() && Language::of(file).is_some())
        .collect();
    let inner = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(1)
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path());
    if let ([], [only]) = (
        &sources[..],
        &inner.filter(|path| path.is_dir() && !path.is_symlink()).collect::<Vec<_>>()[..],
    ) {
        return build(only, entry, toolchain, purpose, stop);
    }
    let is_named = |source: &&PathBuf, name: &str| {
        [source.file_name(), source.file_stem()]
            .into_iter()
            .flatten()
            .any(|own| own.eq_ignore_ascii_case(name))
    };
    let mut names = entry
        .into_iter()
        .chain(["__main__", "main"])
        .chain(folder.file_name().and_then(|name| name.to_str()));
    let has_main = |source: &&PathBuf| {
        fs::read(source).is_ok_and(|text| memchr::memmem::find(&text, b"main").is_some())
    };
    let main = names
        .find_map(|name| sources.iter().find(|source| is_named(source, name)))
        .or(sources.iter().find(has_main))
        .or(sources.first());
    let main = main.ok_or_else(|| ProcessError::UnknownLanguage(folder.to_owned()))?;
    let mut toolchain = toolchain.clone();
    if matches!(Language::of(main), Some(Language::C | Language::Cpp)) {
        let others = sources
            .iter()
            .filter(|&other| other != main && Language::of(other) == Language::of(main));
        let others =
            others.filter_map(|other| Some(std::path::absolute(other).ok()?.display().to_string()));
        toolchain.more_sources.extend(others);
    } else if Language::of(main) == Some(Language::Java) && sources.len() > 1 {
        let home = std::path::absolute(folder).map_err(while_trying("find the folder"))?;
        toolchain.flags.extend(["-sourcepath".to_owned(), home.display().to_string()]);
    }
    Code::File(main.clone()).prepare(&toolchain, purpose, stop)
}

/// A checktestdata file becomes a Python program, which has the fast path.
pub fn checktestdata(file: &Path, stop: &Stop) -> Result<Program, ProcessError> {
    let copy = Build::passing()?;
    let converter = Tool::find("pyctd".as_ref(), file, stop)?;
    let converted = copy.folder().join("validator.py");
    converter.with(["--convert"]).arg(&converted).arg(super::regular_file(file)?).run()?;
    Code::File(converted)
        .prepare(&Toolchain::default(), Purpose::Jury, stop)
        .map(|program| program.keeping(copy))
}

pub fn python2(file: &Path, stop: &Stop) -> Result<Program, ProcessError> {
    // A version manager's shim may be there without the version.
    let works = |name: &&str| {
        Tool::find(name.as_ref(), file, stop)
            .is_ok_and(|tool| matches!(tool.with(["-c", ""]).attempt(), Ok(Ok(_))))
    };
    let missing =
        || ProcessError::MissingTool { file: file.to_owned(), tool: "python2".to_owned() };
    let interpreter = ["pypy", "python2"].into_iter().find(works).ok_or_else(missing)?;
    Code::Command(vec![interpreter.into(), "-B".into(), file.into()]).prepare(
        &Toolchain::default(),
        Purpose::Solution,
        stop,
    )
}
