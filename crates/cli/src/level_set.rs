//! `generate --count`.

use std::{
    path::{self, Path, PathBuf},
    process::ExitCode,
};

use bevy_maze_core::format::{LevelSet, LevelSettings};

use crate::{
    destination::notes,
    failure::{Failure, note},
    output::Output,
    progress, sink,
};

pub fn run(
    settings: LevelSettings,
    count: u32,
    path: &Path,
    output: &Output,
    inputs: &[PathBuf],
) -> Result<ExitCode, Failure> {
    let is_folder = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
    let mut path = if is_folder {
        path.join("maze")
    } else {
        path.into()
    };
    if !sink::is_file(&path) {
        return Err("--count writes many files: name them with -o, as in -o set/maze.json".into());
    }
    let format = output.format(&path, settings.tiling().is_some())?;
    if path.extension().is_none() {
        path.set_extension(format.extension());
    }
    let (set, options) = (LevelSet::new(settings, count), output.options(inputs));
    let report = progress::during("generating", || set.save(&path, format, &options))?;
    notes(report).iter().for_each(note);
    note(format_args!(
        "wrote {}, listed in {}",
        crate::count(count as usize, "level"),
        LevelSet::index(&path).display()
    ));
    Ok(ExitCode::SUCCESS)
}
