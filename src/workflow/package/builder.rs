//! Building a package's programs, outside the package.

use std::io::Read;
use std::path::Path;

use crate::basics::conventions::Protocol;
use crate::basics::stop::Stop;
use crate::basics::text::decode_lossy;
use crate::engine::pool::in_parallel;
use crate::package::{BuildSetting, Package, ProgramFile, entries, name_of};
use crate::process::{
    Code, HeaderPolicy, ProcessError, Program, Purpose, Toolchain, folder, machine,
};

pub struct PackageBuilder<'a> {
    pub package: &'a Package,
    header: HeaderPolicy,
}

impl<'a> PackageBuilder<'a> {
    pub fn new(package: &'a Package) -> Self {
        /// Precompiling `<bits/stdc++.h>` costs about two builds, and saves most of each.
        const WORTH_IT: usize = 3;
        let has_it = |file: &Path| {
            std::fs::read(file).is_ok_and(|text| decode_lossy(&text).contains("bits/stdc++.h"))
        };
        let mut users = package.submissions.iter().filter(|it| has_it(&it.program.path));
        let is_shared = users.nth(WORTH_IT - 1).is_some();
        Self { package, header: if is_shared { HeaderPolicy::AtOnce } else { HeaderPolicy::Never } }
    }

    /// Builds `files` side by side.
    pub fn build_all(
        &self,
        files: &[&ProgramFile],
        purpose: Purpose,
        stop: &Stop,
    ) -> anyhow::Result<Vec<Result<Program, ProcessError>>> {
        let toolchain = Toolchain { header: self.header, ..Toolchain::default() };
        let build = |file| {
            let mut program = self.build_with(file, toolchain.clone(), purpose, stop)?;
            if purpose == Purpose::Solution {
                program.named_files = self.package.files.clone();
            }
            Ok(program)
        };
        let programs = in_parallel(machine::cores(), files, || (), |(), &file| Ok(build(file)))?;
        if stop.is_requested() { Err(ProcessError::Cancelled.into()) } else { Ok(programs) }
    }

    /// Why a program was left out, on one line.
    pub fn excuse(&self, file: &ProgramFile, error: &ProcessError) -> String {
        format!("{}: {}", self.package.relative_name(&file.path), reason(error))
    }

    fn build_with(
        &self,
        file: &ProgramFile,
        mut toolchain: Toolchain,
        purpose: Purpose,
        stop: &Stop,
    ) -> Result<Program, ProcessError> {
        let BuildSetting { header_folders, parameters, constants, included } =
            &self.package.setting;
        let path = &file.path;
        let language = &*language_of(path);
        let included = match included {
            Some(home) if purpose == Purpose::Solution && !language.is_empty() => {
                [home.join(language), home.join("default")]
                    .into_iter()
                    .find(|folder| folder.is_dir())
            }
            _ => None,
        };
        let sources: Vec<&Path> = [path.as_path()].into_iter().chain(included.as_deref()).collect();
        // Cargo would build in place.
        let has_manifest = path.join("Cargo.toml").exists();
        // An included driver replaces the submission as the file to start from.
        let has_driver = included
            .iter()
            .flat_map(|folder| entries(folder))
            .flatten()
            .any(|file| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main")));
        let own_name = (!has_driver && path.is_file()).then(|| name_of(path));
        let entry = file.entry.clone().or(own_name);
        let copy = (included.is_some() || has_manifest || !constants.is_empty())
            .then(|| folder::copy_of(&sources, constants))
            .transpose()?;
        let path = match &copy {
            Some(copy) if path.is_dir() || included.is_some() => copy.folder().to_owned(),
            Some(copy) => copy.folder().join(name_of(path)),
            None => path.clone(),
        };

        let header = parameters
            .as_ref()
            .map(|text| folder::cached_file("params.h", text, stop))
            .transpose()?;
        // Sources include both `params.h` and `../params.h`.
        let folders = header
            .iter()
            .flat_map(|header| [header.folder().to_owned(), header.folder().join("below")]);
        let folders = folders.chain(header_folders.iter().flat_map(std::path::absolute));
        if matches!(language, "cpp" | "c") {
            toolchain.flags.extend(folders.map(|folder| format!("-I{}", folder.display())));
        }

        let build = |toolchain: &Toolchain| match language {
            _ if path.is_dir() => folder::build(&path, entry.as_deref(), toolchain, purpose, stop),
            "ctd" => folder::checktestdata(&path, stop),
            "python3" => self.build_python(&path, purpose, stop),
            _ if !Code::File(path.clone()).is_source() && !start_of(&path).starts_with("#!") => {
                Err(ProcessError::UnknownLanguage(path.clone()))
            }
            _ => Code::File(path.clone()).prepare(toolchain, purpose, stop),
        };
        let program = match build(&toolchain) {
            // Older libraries included more of their headers in each other.
            Err(error @ ProcessError::Compile { .. })
                if language == "cpp" && purpose == Purpose::Jury =>
            {
                toolchain.flags.extend(["-include", "bits/stdc++.h"].map(str::to_owned));
                build(&toolchain).map_err(|_| error)
            }
            program => program,
        };
        let mut program = copy.into_iter().chain(header).fold(program?, Program::keeping);
        program.name = self.package.relative_name(&file.path);
        Ok(program)
    }

    /// Builds a user's solution as if it were one of the submissions.
    pub fn build_guest(&self, file: &Path, stop: &Stop) -> Result<Program, ProcessError> {
        let mut program = self.build_with(
            &ProgramFile::at(file.to_owned()),
            Toolchain::default(),
            Purpose::Solution,
            stop,
        )?;
        program.name = self.package.lasting_name(file).display().to_string();
        Ok(program)
    }

    fn build_python(
        &self,
        file: &Path,
        purpose: Purpose,
        stop: &Stop,
    ) -> Result<Program, ProcessError> {
        if names_python2(file) {
            return folder::python2(file, stop);
        }
        let is_for_pypy = purpose == Purpose::Solution && self.package.protocol == Protocol::Kattis;
        let as_usual = || Code::File(file.to_owned()).prepare(&Toolchain::default(), purpose, stop);
        match is_for_pypy.then(|| under_pypy(file, stop)).flatten().map_or_else(as_usual, Ok) {
            Err(ProcessError::Compile { words, .. }) if words.contains("Missing parentheses") => {
                folder::python2(file, stop)
            }
            program => program,
        }
    }
}

pub fn reason(error: &ProcessError) -> String {
    match error {
        ProcessError::UnknownLanguage(_) => "its language is not supported".to_owned(),
        ProcessError::MissingTool { tool, .. } if tool == "pyctd" => {
            "it needs `pyctd`, from PyPI's checktestdata".to_owned()
        }
        ProcessError::MissingTool { tool, .. } => format!("it needs `{tool}`"),
        ProcessError::Compile { words, .. } => {
            let line = words
                .lines()
                .find(|line| line.to_lowercase().contains("error"))
                .unwrap_or_default();
            format!(
                "it does not compile: {}",
                line.rsplit_once("error: ").map_or(line, |(_, cause)| cause)
            )
        }
        other => other.to_string(),
    }
}

/// The format's code for the language of a file, or of the first source in a folder.
fn language_of(program: &Path) -> String {
    let inner =
        entries(program).into_iter().flatten().find(|file| Code::File(file.clone()).is_source());
    let extension = inner.as_deref().unwrap_or(program).extension().unwrap_or_default();
    let code = match &*extension.to_string_lossy() {
        "cc" | "cxx" | "c++" | "C" => "cpp",
        "py" => "python3",
        "rs" => "rust",
        "kt" => "kotlin",
        "js" => "javascript",
        other => return other.to_owned(),
    };
    code.to_owned()
}

/// ICPC judges run Python under PyPy, and their time limits assume it. `None` if it is not
/// installed or refuses the source, or if the source needs CPython.
fn under_pypy(file: &Path, stop: &Stop) -> Option<Program> {
    let source = decode_lossy(&std::fs::read(file).ok()?);
    if ["cpython", "numpy", "scipy"].iter().any(|word| source.contains(word)) {
        return None;
    }
    let toolchain = Toolchain { compiler: Some("pypy3".into()), ..Toolchain::default() };
    Code::File(file.to_owned()).prepare(&toolchain, Purpose::Solution, stop).ok()
}

fn start_of(file: &Path) -> String {
    let mut start = Vec::new();
    // A file that cannot be read is reported by the build.
    let _ = std::fs::File::open(file).and_then(|file| file.take(100).read_to_end(&mut start));
    decode_lossy(&start).lines().next().unwrap_or_default().to_owned()
}

fn names_python2(file: &Path) -> bool {
    let first_line = start_of(file);
    first_line.starts_with("#!") && first_line.contains("python2")
}
