//! Builds, kept in the user's cache folder under a digest of all that went into them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{env, fs};

use tempfile::TempDir;

use crate::basics::digest::sha256;
use crate::process::{ProcessError, Program, while_trying};

const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// Everything on which a build depends.
#[derive(Clone, PartialEq, Eq)]
pub struct Key(String);

impl Key {
    /// Starts a key from the compiler's identity and its flags.
    pub fn new(compiler: &[u8], flags: &[String]) -> Self {
        let key = Self(env!("CARGO_PKG_VERSION").to_owned()).with(compiler);
        flags.iter().fold(key, |key, flag| {
            // A flag may name another source, an object, a library, or a file of more flags.
            let file = Path::new(flag.trim_start_matches('@'));
            key.with(flag)
                .with(file.is_file().then(|| fs::read(file).ok()).flatten().unwrap_or_default())
        })
    }

    pub fn with(self, part: impl AsRef<[u8]>) -> Self {
        Self(sha256((self.0 + &sha256(part.as_ref())).as_bytes()))
    }
}

/// Loads the build for `key`, which `compile` first makes in an empty folder if there is none.
pub fn build(
    key: impl Fn() -> Result<Key, ProcessError>,
    compile: impl FnOnce(&Path) -> Result<(), ProcessError>,
    load: impl Fn(&Path) -> Option<Program>,
) -> Result<Program, ProcessError> {
    let before = key()?;
    let home = root().map(|root| root.join(&before.0));
    if let Some(home) = &home {
        if let Some(program) = load(home) {
            // Failing to mark it as used only makes it expire early.
            let _ = fs::File::open(home).and_then(|folder| folder.set_modified(SystemTime::now()));
            return Ok(program);
        }
        // If it is there, it is damaged.
        let _ = fs::remove_dir_all(home);
    }
    let folder = workshop()?;
    compile(folder.path())?;
    // A source that was saved during the build must not be filed under its old digest.
    if let Some(home) = home
        && key()? == before
        && fs::rename(folder.path(), &home).is_ok()
        && let Some(program) = load(&home)
    {
        return Ok(program);
    }
    let missing =
        || ProcessError::Unusable("the compiler made no program with a `main`".to_owned());
    let program = load(folder.path()).ok_or_else(missing)?;
    Ok(Program { _folder: Some(Arc::new(folder)), ..program })
}

fn root() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(chosen.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("paintfuzz"))
}

/// A folder to build in: within the cache, to be renamed into place, unless that is unwritable.
fn workshop() -> Result<TempDir, ProcessError> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("paintfuzz-");
    let in_cache = root().and_then(|root| {
        fs::create_dir_all(&root).ok()?;
        expire(&root);
        builder.tempdir_in(root).ok()
    });
    in_cache
        .map_or_else(|| builder.tempdir(), Ok)
        .map_err(while_trying("make a folder to build in"))
}

fn expire(root: &Path) {
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|entry| entry.modified()).map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age > KEPT_UNUSED) {
            // Another run may be removing it too.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
