//! Files that are open and waiting for a level, so that a bad path is found before long work.

use std::path::{Path, PathBuf};

use bevy_maze::{
    format::{Format, Level, RosMap, WriteOptions, WriteReport},
    solve::Route,
};

use crate::{
    failure::{Failure, note},
    progress, set,
    sink::{self, Sink},
};

pub struct Destination {
    format: Format,
    options: WriteOptions,
    files: Vec<(PathBuf, Sink)>,
}

impl Destination {
    pub fn open(path: &Path, format: Format, options: WriteOptions) -> Result<Self, Failure> {
        let paths = match format {
            _ if sink::is_file(path) => format.files(path, &options)?,
            Format::Ros => return Err("a ROS map is two files: name one, such as map.yaml".into()),
            Format::Png | Format::Glb if Sink::is_terminal(path) => {
                let name = format.to_string().to_uppercase();
                return Err(format!(
                    "a {name} cannot be shown here: name a file, or redirect the output"
                )
                .into());
            }
            _ => vec![path.into()],
        };
        let open = |path: PathBuf| Sink::create(&path).map(|sink| (path, sink));
        let files = paths.into_iter().map(open).collect::<Result<_, _>>()?;
        Ok(Self {
            format,
            options,
            files,
        })
    }

    pub fn write(self, level: &Level) -> Result<(), Failure> {
        self.write_with(level, None)
    }

    pub fn write_with(mut self, level: &Level, route: Option<&Route>) -> Result<(), Failure> {
        let options = set(self.options, route, WriteOptions::with_route);
        let is_shown = Sink::is_terminal(&self.files[0].0);
        let mut write = || level.write_files(&mut self.files, self.format, &options);
        let written = if is_shown {
            write()
        } else {
            progress::during("writing", write)
        };
        let failed = self.files.iter().find(|it| it.1.has_failed());
        let mut notes = notes(failed.unwrap_or(&self.files[0]).1.check(written)?);
        if let (Format::Json | Format::Ron | Format::Tmj, Some(layout)) =
            (self.format, level.layout)
            && let Err(error) = match &level.tiled {
                Some(maze) => layout.tiled(maze).map(drop),
                None => layout.check(&level.maze),
            }
        {
            notes.push(format!("a game will refuse this layout: {error}"));
        }
        if self.format == Format::Ros {
            let map = RosMap::new(level, &options)?;
            notes.push(format!("start: x {} m, y {} m", map.start.x, map.start.y));
            notes.extend((map.goals.iter()).map(|at| format!("goal: x {} m, y {} m", at.x, at.y)));
        }
        if let [(first, _), (second, _)] = &self.files[..] {
            notes.push(format!(
                "wrote {} and {}",
                first.display(),
                second.display()
            ));
        }
        self.files
            .into_iter()
            .try_for_each(|(_, sink)| sink.finish())?;
        notes.iter().for_each(note);
        Ok(())
    }
}

/// The lines that tell of a report.
pub fn notes(report: WriteReport) -> Vec<String> {
    let left_out = (report.left_out.iter()).map(|what| format!("left out: {what}"));
    left_out.chain(report.warnings).collect()
}
