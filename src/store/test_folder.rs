//! Writing a folder of tests.

use std::fs;
use std::path::Path;

use crate::basics::files::{FileSink, create_whole};
use crate::basics::trouble::Trouble;

/// Writes the files that `each_file` gives, the same at each call, into `folder`. Every clash is
/// found before anything is written, and a file that is there with the same content is none.
pub fn write_tests(
    folder: &Path,
    each_file: impl Fn(FileSink<'_>) -> Result<(), Trouble>,
) -> Result<(), Trouble> {
    let unable = |action: &str, path: &Path, error| {
        Trouble::Unable(format!("cannot {action} {}: {error}", path.display()))
    };
    fs::create_dir_all(folder).map_err(|error| unable("make", folder, error))?;
    each_file(&mut |name, content| {
        let path = folder.join(name);
        let is_same = || {
            path.metadata().is_ok_and(|file| file.is_file() && file.len() == content.len() as u64)
                && fs::read(&path).is_ok_and(|there| there == content)
        };
        if path.symlink_metadata().is_ok() && !is_same() {
            return Err(Trouble::Unable(format!(
                "{} is there already and would be overwritten; export to a new folder",
                path.display()
            )));
        }
        Ok(())
    })?;
    each_file(&mut |name, content| match folder.join(name) {
        path if path.exists() => Ok(()),
        path => create_whole(&path, content).map_err(|error| unable("write", &path, error)),
    })
}
