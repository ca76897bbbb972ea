//! Rust, through `rustc` alone.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::cache::{self, Key};
use super::{Job, with_fallback};
use crate::process::{ProcessError, Program, Runtime, while_trying};

/// Contest code is full of what 2024 forbids, such as references to a `static mut`, so that
/// edition is for the code that does not compile without it.
const EDITIONS: [&str; 2] = ["--edition=2021", "--edition=2024"];

pub fn build(job: &Job<'_>) -> Result<Program, ProcessError> {
    let chosen = job.flags.iter().any(|flag| flag.starts_with("--edition"));
    let [usual, other] = EDITIONS.map(|edition| (!chosen).then_some(edition));
    with_fallback(usual, other, |edition| build_in(job, edition))
}

fn build_in(job: &Job<'_>, edition: Option<&str>) -> Result<Program, ProcessError> {
    let usual =
        ["-Copt-level=2", "--cfg=ONLINE_JUDGE", "--crate-name=solution"].into_iter().chain(edition);
    let flags: Vec<String> = usual.map(str::to_owned).chain(job.flags.to_vec()).collect();
    let with_source = |rustc: &mut Command| {
        rustc.args(&flags).arg(job.source).env("ONLINE_JUDGE", "1");
    };
    let compiler = Key::new(&job.compiler.identity("-vV")?, &flags);
    let key = || {
        let rules = job.compiler.run(|rustc| {
            with_source(rustc);
            rustc.arg("--emit=dep-info=-")
        })?;
        // Each module and included file has an empty rule of its own, and each `env!` a comment.
        String::from_utf8_lossy(&rules).lines().try_fold(compiler.clone(), |key, line| {
            match line.strip_suffix(':').filter(|_| !line.starts_with('#')) {
                Some(file) => {
                    let text = fs::read(file.replace("\\ ", " "));
                    Ok(key.with(file).with(text.map_err(while_trying(format!("read {file}")))?))
                }
                None if line.starts_with('#') => Ok(key.with(line)),
                None => Ok(key),
            }
        })
    };
    let compile = |folder: &Path| {
        let built = job.compiler.run(|rustc| {
            with_source(rustc);
            rustc.arg("-o").arg(folder.join("plain"))
        });
        built.map(drop)
    };
    cache::build(key, compile, |folder| {
        let plain = Some(folder.join("plain")).filter(|file| file.is_file())?;
        Some(Program::new(vec![plain.into()], Runtime::Native))
    })
}
