//! Building a package's programs, outside the package.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Package, ProgramFile, name_of};
use crate::basics::stop::Stop;
use crate::process::{Code, ProcessError, Program, Purpose, Toolchain, folder};

/// What a package adds to its programs.
#[derive(Default)]
pub struct Setting {
    /// Where C and C++ find headers.
    pub header_folders: Vec<PathBuf>,
    /// The text of Library Checker's `params.h`.
    pub parameters: Option<String>,
    /// Each `{{name}}`, and what stands for it.
    pub constants: Vec<(String, String)>,
    /// The folder that has a folder of files for each language, to be added to submissions.
    pub included: Option<PathBuf>,
}

impl Package {
    pub fn build(
        &self,
        file: &ProgramFile,
        purpose: Purpose,
        stop: &Stop,
    ) -> Result<Program, ProcessError> {
        let (path, Setting { header_folders, parameters, constants, included }) =
            (&file.path, &self.setting);
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let language = match &*extension {
            "cc" | "cxx" | "c++" | "C" => "cpp",
            "py" => "python3",
            other => other,
        };
        let included = included
            .iter()
            .filter(|_| purpose == Purpose::Solution)
            .flat_map(|home| [home.join(language), home.join("default")]);
        let included = included.into_iter().find(|folder| folder.is_dir() && !language.is_empty());
        let sources: Vec<&Path> = [path.as_path()].into_iter().chain(included.as_deref()).collect();
        let copy = (included.is_some() || !constants.is_empty())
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
        let flags = folders
            .map(|folder| format!("-I{}", folder.display()))
            .filter(|_| matches!(language, "cpp" | "c"));
        let toolchain = Toolchain { flags: flags.collect(), ..Toolchain::default() };

        let program = match language {
            _ if path.is_dir() => {
                folder::build(&path, file.entry.as_deref(), &toolchain, purpose, stop)
            }
            "ctd" => folder::checktestdata(&path, stop),
            "python3" if names_python2(&path) => folder::python2(&path, stop),
            _ if !Code::File(path.clone()).is_source() && !start_of(&path).starts_with("#!") => {
                Err(ProcessError::UnknownLanguage(path))
            }
            _ => match Code::File(path.clone()).prepare(&toolchain, purpose, stop) {
                Err(ProcessError::Compile { words, .. })
                    if language == "python3" && words.contains("Missing parentheses") =>
                {
                    folder::python2(&path, stop)
                }
                program => program,
            },
        };
        let mut program = copy.into_iter().chain(header).fold(program?, Program::keeping);
        program.name = self.name_of(&file.path);
        Ok(program)
    }
}

fn start_of(file: &Path) -> String {
    let mut start = Vec::new();
    // A file that cannot be read is reported by the build.
    let _ = std::fs::File::open(file).and_then(|file| file.take(100).read_to_end(&mut start));
    String::from_utf8_lossy(&start).lines().next().unwrap_or_default().to_owned()
}

fn names_python2(file: &Path) -> bool {
    let first_line = start_of(file);
    first_line.starts_with("#!") && first_line.contains("python2")
}
