//! Atomic saving: replaces and removes a group of files, either all of them or none.

use std::{
    collections::BTreeMap,
    fmt::Display,
    fs::{self, File},
    io::{self, Write},
    iter,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError, RwLock},
};

use tempfile::TempDir;

use crate::grid::MazeError;

/// The staging folders of this process, or `None` once saving is cancelled.
static STAGING: RwLock<Option<Mutex<Vec<PathBuf>>>> = RwLock::new(Some(Mutex::new(Vec::new())));

/// Removes the temporary files of every save in progress, and makes those and all later saves fail.
///
/// Call it from a signal handler, before the process exits. A save that is already moving its
/// files into place finishes first.
pub fn cancel_saves() {
    let mut staging = STAGING.write().unwrap_or_else(PoisonError::into_inner);
    let folders = staging.take().and_then(|it| it.into_inner().ok());
    for folder in folders.into_iter().flatten() {
        let _ = fs::remove_dir_all(folder);
    }
}

/// Runs `work`, and keeps [`cancel_saves`] waiting meanwhile.
fn unless_cancelled<T>(
    work: impl FnOnce(&Mutex<Vec<PathBuf>>) -> Result<T, MazeError>,
) -> Result<T, MazeError> {
    let staging = STAGING.read().unwrap_or_else(PoisonError::into_inner);
    work(staging.as_ref().ok_or(MazeError::Cancelled)?)
}

/// Puts a file's name before an error.
pub(crate) fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> MazeError {
    move |error| MazeError::file(format!("{}: {error}", path.display()))
}

/// Whether two paths lead to the same regular file. Opening a pipe to find out would block.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Changes to files. Until [`commit`](Self::commit), they are only in hidden staging folders.
#[derive(Debug, Default)]
pub(crate) struct Transaction {
    changes: Vec<Change>,
    /// By the folder that each serves. A rename cannot cross file systems.
    staging: BTreeMap<PathBuf, TempDir>,
}

#[derive(Debug)]
struct Change {
    /// As the caller named it.
    name: PathBuf,
    /// Where its links lead.
    target: PathBuf,
    /// In a staging folder: the new file, or with the extension `old` the one that it replaces.
    staged: PathBuf,
    is_removal: bool,
}

/// The new content of a file. Its errors name the file.
pub(crate) struct StagedFile<'a>(pub(crate) &'a Path, File);

impl Transaction {
    /// Plans to write `path`, and gives its number for [`create`](Self::create). A link stays a link.
    pub(crate) fn replace(&mut self, path: &Path) -> Result<usize, MazeError> {
        const MAX_LINKS: usize = 40;
        if let Err(error) = File::options().append(true).open(path)
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(in_file(path)(error));
        }
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let target = iter::successors(Some(path.into()), follow).take(MAX_LINKS);
        self.plan(path, target.last().unwrap_or_default(), false)
    }

    /// Plans to remove `path`.
    pub(crate) fn remove(&mut self, path: &Path) -> Result<(), MazeError> {
        self.plan(path, path.into(), true).map(drop)
    }

    fn plan(&mut self, name: &Path, target: PathBuf, is_removal: bool) -> Result<usize, MazeError> {
        let folder = target.parent().unwrap_or(&target);
        // Where the folder is yet to be made, the nearest that exists.
        let exists = |it: &&Path| *it == Path::new("") || it.exists();
        if !self.staging.contains_key(folder) {
            let staging = unless_cancelled(|listed| {
                let beside = folder.ancestors().find(exists).unwrap_or(folder);
                let staging = TempDir::with_prefix_in(".maze-", beside).map_err(in_file(name))?;
                let mut listed = listed.lock().unwrap_or_else(PoisonError::into_inner);
                listed.retain(|it| it.exists());
                listed.push(staging.path().into());
                Ok(staging)
            })?;
            self.staging.insert(folder.into(), staging);
        }
        let number = self.changes.len();
        self.changes.push(Change {
            name: name.into(),
            staged: self.staging[folder].path().join(number.to_string()),
            target,
            is_removal,
        });
        Ok(number)
    }

    /// Opens the new content of a file that was planned.
    pub(crate) fn create(&self, number: usize) -> Result<StagedFile<'_>, MazeError> {
        let change = &self.changes[number];
        let create = || {
            let file = File::create(&change.staged)?;
            if let Ok(old) = change.target.metadata() {
                file.set_permissions(old.permissions())?;
            }
            io::Result::Ok(StagedFile(&change.name, file))
        };
        unless_cancelled(|_| create().map_err(in_file(&change.name)))
    }

    /// Makes every change, and any folder that one needs. If one fails, those before it are undone.
    pub(crate) fn commit(self) -> Result<(), MazeError> {
        unless_cancelled(|_| {
            for folder in self.staging.keys() {
                fs::create_dir_all(folder).map_err(in_file(folder))?;
            }
            for (done, change) in self.changes.iter().enumerate() {
                if let Err(error) = change.apply(done + 1 < self.changes.len()) {
                    self.changes[..=done].iter().rev().for_each(Change::undo);
                    return Err(in_file(&change.name)(error));
                }
            }
            Ok(())
        })
    }
}

impl Change {
    /// Nothing can fail after the last change, so that one needs no backup.
    fn apply(&self, keeps_backup: bool) -> io::Result<()> {
        let backup = self.staged.with_extension("old");
        if self.is_removal || keeps_backup && self.target.is_file() {
            fs::rename(&self.target, backup)?;
        }
        match self.is_removal {
            true => Ok(()),
            false => fs::rename(&self.staged, &self.target),
        }
    }

    fn undo(&self) {
        let was_new = fs::rename(self.staged.with_extension("old"), &self.target).is_err();
        if was_new && !self.is_removal && !self.staged.exists() {
            let _ = fs::remove_file(&self.target);
        }
    }
}

impl Write for StagedFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let named = |error: io::Error| io::Error::new(error.kind(), in_file(self.0)(error));
        self.1.write(bytes).map_err(named)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_that_fails_halfway_puts_every_file_back() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, removed, blocked] = ["a", "b", "c", "d"].map(|it| folder.path().join(it));
        fs::write(&old, "old").unwrap();
        fs::write(&removed, "kept").unwrap();
        let mut changes = Transaction::default();
        changes.remove(&removed).unwrap();
        for path in [&old, &new, &blocked] {
            let number = changes.replace(path).unwrap();
            changes.create(number).unwrap().write_all(b"new").unwrap();
        }
        fs::create_dir(&blocked).unwrap();
        let error = changes.commit().unwrap_err().to_string();
        assert!(error.starts_with(blocked.to_str().unwrap()), "{error}");
        let read = |path| fs::read_to_string(path).unwrap();
        assert_eq!([read(old), read(removed)], ["old", "kept"]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    }
}
