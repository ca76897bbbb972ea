//! Java: one source file, whatever its name and its classes are.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::Job;
use super::cache::{self, Key};
use crate::process::{ProcessError, Program, Runtime, while_trying};

/// The serial collector has no threads whose time would count against the solution, and
/// without performance data the JVM leaves no file behind when it is killed.
const JVM_FLAGS: [&str; 3] = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"];

pub fn build(job: &Job<'_>) -> Result<Program, ProcessError> {
    let java = job.compiler.sibling("java")?;
    let text =
        fs::read(job.source).map_err(while_trying(format!("read {}", job.source.display())))?;
    let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text);
    let key = Key::new(&job.compiler.identity("-version")?, job.flags).with(text);
    cache::build(
        || Ok(key.clone()),
        |folder| compile(job, text, folder),
        |folder| {
            let mut command: Vec<OsString> = vec![java.path.clone().into()];
            command.extend(JVM_FLAGS.map(OsString::from));
            command.extend(["-cp".into(), folder.into(), main_class(folder)?.into()]);
            Some(Program::new(command, Runtime::Jvm))
        },
    )
}

/// Compiles a copy under the name that the public class demands, which the compiler tells.
fn compile(job: &Job<'_>, text: &[u8], folder: &Path) -> Result<(), ProcessError> {
    let compile_as = |name: &str| {
        let copy = folder.join(name);
        fs::write(&copy, text).map_err(while_trying("write to the build folder"))?;
        let result = job.compiler.attempt(|javac| {
            javac.args(["-J-Duser.language=en", "-J-XX:-UsePerfData", "-encoding", "UTF-8"]);
            javac.arg("-cp").arg(folder).arg("-d").arg(folder).args(job.flags).arg(&copy)
        })?;
        if result.is_err() {
            fs::remove_file(&copy).map_err(while_trying("tidy the build folder"))?;
        }
        let (copy, source) = (copy.to_string_lossy(), job.source.to_string_lossy());
        Ok(result.map(drop).map_err(|words| words.replace(&*copy, &source)))
    };
    let Err(words) = compile_as("Main.java")? else { return Ok(()) };
    let demanded = words.split_once("should be declared in a file named ");
    let name =
        demanded.and_then(|(_, rest)| rest.lines().next()).filter(|name| !name.contains('/'));
    match name {
        Some(name) => compile_as(name)?,
        None => Err(words),
    }
    .map_err(|words| job.compiler.refusal(words))
}

/// The compiled class that has a `main`. Of several, the one that the source is named for wins,
/// and then the least nested.
fn main_class(folder: &Path) -> Option<String> {
    // How a class file spells the name of the method.
    const MAIN: &[u8] = b"\x01\x00\x04main";
    let classes = WalkDir::new(folder).into_iter().flatten().filter_map(|entry| {
        memchr::memmem::find(&fs::read(entry.path()).ok()?, MAIN)?;
        let name = entry.path().strip_prefix(folder).ok()?.to_str()?.strip_suffix(".class")?;
        Some(name.replace('/', "."))
    });
    let names_source = |name: &str| {
        folder.join(format!("{}.java", name.rsplit('.').next().unwrap_or(name))).exists()
    };
    classes.min_by_key(|name| (!names_source(name), name.contains('$'), name.clone()))
}
