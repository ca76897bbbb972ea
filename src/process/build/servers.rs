//! The C sources in `servers/`, which are linked into a user's program.

use std::path::PathBuf;

use super::cache::{self, Build, Key};
use super::manifest::Ingredients;
use super::tool::Tool;
use super::write;
use crate::process::ProcessError;

/// A file's name and its text.
type OwnFile = [&'static str; 2];

macro_rules! own_files {
    ($($name:literal),*) => { &[$([$name, include_str!(concat!("../servers/", $name))]),*] };
}

/// A source, and then its headers.
pub struct OwnSource(&'static [OwnFile]);

pub const SERVER: OwnSource = OwnSource(own_files![
    "fork_server.c",
    "control.h",
    "rewinder.h",
    "filter.h",
    "snapshot.h",
    "streams.h"
]);
pub const CLOCK: OwnSource = OwnSource(own_files!["clock.c"]);
pub const TRACE: OwnSource = OwnSource(own_files!["trace.c"]);

/// Sends these calls of the library's, and of the program's, to the server.
pub const WRAPPED_CALLS: &str = "-Wl,--wrap=__read,--wrap=read,--wrap=__write,--wrap=write,\
    --wrap=writev,--wrap=__lseek64,--wrap=lseek64,--wrap=__fstat64,--wrap=fstat,--wrap=_exit,\
    --wrap=clock";

const OBJECT: &str = "own.o";

/// The compiled form of an [`OwnSource`].
pub struct OwnObject(Build);

impl OwnSource {
    pub fn text(&self) -> String {
        self.0.as_flattened().concat()
    }

    /// Compiles it without the user's flags. `identity` is the compiler's.
    pub fn compile(&self, compiler: &Tool<'_>, identity: &str) -> Result<OwnObject, ProcessError> {
        let key = Key::new("server", identity, &[]).with(self.text());
        let build = cache::build(&key, compiler.stop, |folder| {
            self.0.iter().try_for_each(|[name, text]| write(&folder.join(name), text))?;
            let call = compiler.with(["-O1", "-w", "-c", "-x", "c"]).arg(folder.join(self.0[0][0]));
            call.arg("-o").arg(folder.join(OBJECT)).run()?;
            Ok(Some(Ingredients::default()))
        });
        build.map(OwnObject)
    }
}

impl OwnObject {
    pub fn path(&self) -> PathBuf {
        self.0.folder().join(OBJECT)
    }
}
