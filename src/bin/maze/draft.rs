//! The hidden file that output is written to, until it is whole.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process,
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::{Builder, NamedTempFile};

/// What shells report for a command that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes a draft in the folder of `path`. Dropping it removes it, and so does a signal.
pub fn beside(path: &Path) -> io::Result<NamedTempFile> {
    let mut listed = drafts();
    if listed.is_empty() {
        // This is refused where a signal is ignored, as under `nohup`, and it should stay so.
        let _ = ctrlc::try_set_handler(|| {
            // The lock is held to the end, so that no draft is made after these are gone.
            let listed = drafts();
            for draft in listed.iter() {
                let _ = fs::remove_file(draft);
            }
            process::exit(INTERRUPTED.into())
        });
    }
    // Made by `File`, so that it gets the permissions of any new file and not a secret's.
    let draft = Builder::new()
        .prefix(".maze-")
        .make_in(path.parent().unwrap_or(path), |path| File::create_new(path))?;
    listed.push(draft.path().into());
    Ok(draft)
}
