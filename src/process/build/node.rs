//! JavaScript: nothing to build, but a syntax error is a compile error, not a verdict.

use std::ffi::OsString;

use super::Compilation;
use crate::process::{ProcessError, Program, Runtime};

pub fn build(job: &Compilation<'_>) -> Result<Program, ProcessError> {
    job.compiler.with(job.flags).arg("--check").arg(job.source).run()?;
    let mut command = vec![job.compiler.path.clone().into()];
    command.extend(job.flags.iter().map(OsString::from));
    command.push(job.source.into());
    Ok(Program::new(command, Runtime::Node))
}
