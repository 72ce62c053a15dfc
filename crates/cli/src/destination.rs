//! An output that is open and waiting for a level, so that a bad path is found before long work.

use std::path::{Path, PathBuf};

use bevy_maze_core::{
    format::{self, Format, Level, RosMap, WriteOptions, WriteReport},
    solve::Route,
};

use crate::{
    Failure, WithFlag, note, progress,
    sink::{self, Stream},
};

pub struct Destination {
    path: PathBuf,
    format: Format,
    options: WriteOptions,
    target: Target,
}

enum Target {
    Files(format::Destination),
    Stream(Stream),
}

impl Destination {
    pub fn open(path: &Path, format: Format, options: WriteOptions) -> Result<Self, Failure> {
        let target = match format {
            _ if sink::is_file(path) => {
                Target::Files(format::Destination::open(path, format, &options)?)
            }
            Format::Ros => return Err("a ROS map is two files: name one, such as map.yaml".into()),
            Format::Png | Format::Glb if sink::is_terminal(path) => {
                let name = format.to_string().to_uppercase();
                let advice = "name a file, or redirect the output";
                return Err(format!("a {name} cannot be shown here: {advice}").into());
            }
            _ => Target::Stream(Stream::open(path)?),
        };
        Ok(Self {
            path: path.into(),
            format,
            options,
            target,
        })
    }

    pub fn write(self, level: &Level, route: Option<&Route>) -> Result<(), Failure> {
        let options = self.options.flag(route, WriteOptions::with_route);
        let write = || match self.target {
            Target::Files(files) => Ok(files.write(level, &options)?),
            Target::Stream(mut out) => {
                let written = level.write(&mut out, self.format, &options);
                out.check(written)
            }
        };
        let mut notes = notes(match sink::is_terminal(&self.path) {
            true => write(),
            false => progress::during("writing", write),
        }?);
        if let (Format::Json | Format::Ron | Format::Tmj, Some(layout)) =
            (self.format, level.layout)
            && let Err(error) = level.grid.check(&layout)
        {
            notes.push(format!(
                "warning: the plugin will reject this layout: {error}"
            ));
        }
        if self.format == Format::Ros {
            let map = RosMap::new(level, &options)?;
            notes.push(format!("start: x {} m, y {} m", map.start.x, map.start.y));
            notes.extend((map.goals.iter()).map(|at| format!("goal: x {} m, y {} m", at.x, at.y)));
        }
        if sink::is_file(&self.path)
            && let [first, second] = &self.format.files(&self.path, &options)?[..]
        {
            let (first, second) = (first.display(), second.display());
            notes.push(format!("wrote {first} and {second}"));
        }
        notes.iter().for_each(note);
        Ok(())
    }
}

/// A report as lines of text.
pub fn notes(report: WriteReport) -> Vec<String> {
    let left_out = (report.left_out.iter()).map(|what| format!("left out: {what}"));
    left_out.chain(report.warnings).collect()
}
