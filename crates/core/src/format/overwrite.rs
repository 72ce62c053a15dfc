//! Which existing files a save may replace.

use std::path::{Path, PathBuf};

use super::{Format, WriteOptions, decode};
use crate::{
    atomic::{in_file, is_same_file},
    grid::MazeError,
};

/// Whether a format's two files exist and are one level's.
pub(super) fn is_pair(format: Format, files: &[PathBuf]) -> bool {
    let ([first, second], Some(companion)) =
        (files, format.codec().ok().and_then(|it| it.companion))
    else {
        return false;
    };
    let belongs = |bytes: Vec<u8>| (companion.matches)(&bytes, [first, second]);
    first.is_file() && second.is_file() && decode::load(second).is_ok_and(belongs)
}

/// Refuses to replace or remove `file` if it is an input, or exists and is not the output's own.
pub(super) fn check(file: &Path, is_own: bool, options: &WriteOptions) -> Result<(), MazeError> {
    // Unlike `exists`, this also finds a broken link.
    let reason = if file.symlink_metadata().is_err() {
        return Ok(());
    } else if !file.is_file() && file.exists() {
        return Err(in_file(file)("this is not a regular file"));
    } else if options.force {
        return Ok(());
    } else if options.inputs.iter().any(|input| is_same_file(input, file)) {
        "this file is an input, and would be replaced"
    } else if !is_own {
        "this file would be replaced, but is not part of an earlier output of the same name and format"
    } else {
        return Ok(());
    };
    Err(in_file(file)(format!(
        "{reason}: choose another name for the output, or use --force (`with_force` in WriteOptions)"
    )))
}

/// Checks each of a level's `files`. Only the `named` one, and its own companion, may be replaced.
pub(super) fn check_level(
    format: Format,
    files: &[PathBuf],
    named: impl Fn(&Path) -> bool,
    may_be_pair: bool,
    options: &WriteOptions,
) -> Result<(), MazeError> {
    if let [first, second] = files
        && is_same_file(first, second)
    {
        let reason = format!("this is the same file as {}", first.display());
        return Err(in_file(second)(reason));
    }
    let is_pair = may_be_pair && is_pair(format, files);
    (files.iter()).try_for_each(|file| check(file, is_pair || named(file), options))
}
