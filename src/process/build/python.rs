//! Python: nothing to build, but a syntax error is a compile error, not a verdict.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use super::Job;
use super::tool::Tool;
use crate::process::{ProcessError, Program, Runtime};

const CHECK_SYNTAX: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub fn build(job: &Job<'_>) -> Result<Program, ProcessError> {
    job.compiler.run(|python| python.args(["-I", "-c", CHECK_SYNTAX]).arg(job.source))?;
    // `-B` keeps `__pycache__` out of the user's folder.
    let mut command = vec![real_interpreter(&job.compiler)?, "-B".into()];
    command.extend(job.flags.iter().map(OsString::from));
    command.push(job.source.into());
    Ok(Program::new(command, Runtime::Other))
}

/// The interpreter behind `python`, which may be a shim that costs several times its start.
pub fn real_interpreter(python: &Tool<'_>) -> Result<OsString, ProcessError> {
    const ASK: &str = "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable))";
    let path = python.attempt(|python| python.args(["-I", "-c", ASK]))?;
    let path = path.ok().filter(|path| path.starts_with(b"/"));
    Ok(path.map_or_else(|| python.path.clone().into(), OsString::from_vec))
}
