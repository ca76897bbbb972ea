//! C and C++: one object file, linked once as a judge would and once with the fork server.

use std::fs;
use std::path::Path;

use super::cache::{self, Key};
use super::{Job, with_fallback};
use crate::process::launcher::CONTROL;
use crate::process::{ProcessError, Program, Runtime, sanitizer, while_trying};

const FORK_SERVER: &str = include_str!("../fork_server.c");

pub struct Dialect {
    /// For `-x`.
    name: &'static str,
    /// Newest first.
    standards: &'static [&'static str],
}

/// C23 is left out because it breaks old code, which may declare its own `bool`.
pub const C: Dialect = Dialect { name: "c", standards: &["-std=gnu17", "-std=gnu11"] };
pub const CPP: Dialect =
    Dialect { name: "c++", standards: &["-std=gnu++23", "-std=gnu++20", "-std=gnu++17"] };

/// Builds under the newest standard, or under the oldest if the code does not compile so: from
/// C++20 on, the headers declare names such as `link` and `pipe`, which solutions use for globals.
pub fn build(job: &Job<'_>, dialect: Dialect, sanitize: bool) -> Result<Program, ProcessError> {
    let chosen = job.flags.iter().any(|flag| flag.starts_with("-std="));
    let newest = if chosen { None } else { newest_standard(job, &dialect)? };
    let oldest = dialect
        .standards
        .last()
        .copied()
        .filter(|&oldest| newest.is_some_and(|newest| newest != oldest));
    with_fallback(newest, oldest, |standard| build_as(job, &dialect, standard, sanitize))
}

fn build_as(
    job: &Job<'_>,
    dialect: &Dialect,
    standard: Option<&str>,
    sanitize: bool,
) -> Result<Program, ProcessError> {
    let mut flags = vec!["-O2", "-DONLINE_JUDGE", "-pthread"];
    flags.extend(standard);
    flags.extend(sanitizer::FLAGS.iter().filter(|_| sanitize));
    let flags: Vec<String> =
        flags.into_iter().map(str::to_owned).chain(job.flags.to_vec()).collect();
    let translate = |stage: &str, output: &Path| {
        job.compiler.run(|cc| {
            cc.args(&flags).args([stage, "-x", dialect.name]).arg(job.source).arg("-o").arg(output)
        })
    };

    let compiler = Key::new(&job.compiler.identity("--version")?, &flags).with(FORK_SERVER);
    // The preprocessor's output covers every header, wherever it is found today.
    let key = || Ok(compiler.clone().with(translate("-E", Path::new("-"))?));
    let compile = |folder: &Path| {
        let [object, plain, server] =
            ["solution.o", "plain", "server"].map(|name| folder.join(name));
        translate("-c", &object)?;
        job.compiler.run(|cc| cc.arg(&object).args(&flags).args(["-lm", "-o"]).arg(plain))?;
        if cfg!(target_os = "linux") && !sanitize {
            let source = server.with_extension("c");
            fs::write(&source, FORK_SERVER).map_err(while_trying("write to the build folder"))?;
            // Without static libraries this fails, and the plain build does all the work.
            let _refusal = job.compiler.attempt(|cc| {
                cc.args(["-x", dialect.name]).arg(&source).args(["-x", "none"]).arg(&object);
                cc.args([
                    "-O2",
                    "-w",
                    "-pthread",
                    "-static",
                    &format!("-DPAINTFUZZ_CONTROL={CONTROL}"),
                ]);
                cc.args(job.flags).args(["-lm", "-o"]).arg(&server)
            })?;
        }
        Ok(())
    };
    cache::build(key, compile, |folder| {
        let [plain, fork_server] =
            ["plain", "server"].map(|name| Some(folder.join(name)).filter(|file| file.is_file()));
        let runtime = if sanitize { Runtime::Sanitizers } else { Runtime::Native };
        Some(Program { fork_server, ..Program::new(vec![plain?.into()], runtime) })
    })
}

fn newest_standard(job: &Job<'_>, dialect: &Dialect) -> Result<Option<&'static str>, ProcessError> {
    for standard in dialect.standards {
        if job.compiler.attempt(|cc| cc.args([standard, "-E", "-x", dialect.name, "-"]))?.is_ok() {
            return Ok(Some(standard));
        }
    }
    Ok(None)
}
