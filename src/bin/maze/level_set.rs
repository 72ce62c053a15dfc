//! `generate --count`.

use std::{
    path::{self, Path},
    process::ExitCode,
    sync::Arc,
};

use bevy_maze::{
    format::{LevelSet, LevelSettings},
    grid::MazeError,
};

use crate::{
    destination::notes,
    draft::INTERRUPTED,
    failure::{Failure, note},
    output::Output,
    progress, sink,
};

pub fn run(
    settings: LevelSettings,
    count: u32,
    path: &Path,
    output: &Output,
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
    let set = Arc::new(LevelSet::new(settings, count));
    // This is refused where a signal is ignored, as under `nohup`, and it should stay so.
    let _ = ctrlc::try_set_handler({
        let set = set.clone();
        move || set.cancel()
    });
    let report = match progress::during("generating", || set.save(&path, format, &output.options()))
    {
        Err(MazeError::Cancelled) => return Ok(INTERRUPTED.into()),
        written => written?,
    };
    notes(report).iter().for_each(note);
    note(format_args!(
        "wrote {}, listed in {}",
        crate::count(count as usize, "level"),
        LevelSet::index(&path).display()
    ));
    Ok(ExitCode::SUCCESS)
}
