//! Writing a level, and reporting what the format could not hold.

use std::io::{self, BufWriter, Write};

use super::{Format, Level, WriteOptions, codec::Job, decode};
use crate::{
    dungeon::{DoorKind, Dungeon},
    grid::MazeError,
    tiling::TiledMaze,
};

/// Notes about a file that was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WriteReport {
    /// What the format could not hold, such as a dungeon's locks, or a start mark on a ladder.
    pub left_out: Vec<String>,
    /// Other problems, such as a file too large to read back. Each starts with `warning:`.
    pub warnings: Vec<String>,
}

impl Level {
    /// Writes the level. Output is buffered, and invalid options fail before anything is written.
    ///
    /// Some formats have a second file, which only [`save`](Self::save) writes. An endless maze
    /// cannot be written.
    pub fn write(
        &self,
        mut out: impl Write,
        format: Format,
        options: &WriteOptions,
    ) -> Result<WriteReport, MazeError> {
        let job = Job {
            level: self,
            format,
            options,
            names: ["maze", "maze.tiles.png"],
        };
        let mut report = job.write(&mut out)?;
        if format == Format::Tmj {
            let picture = "the tile set's picture, maze.tiles.png, which is a second file";
            report.left_out.push(picture.into());
        }
        Ok(report)
    }

    fn has_models(&self) -> bool {
        (self.dungeon.as_ref()).is_some_and(|it| !it.furniture().models.is_empty())
    }

    /// What is lost when a drawing is read back.
    fn lost_in(&self, format: Format) -> Option<String> {
        use Format::{Gymnasium, Maz, Micromouse, MovingAi, Num, Png, Ros, Text};
        let mut doors = self.dungeon.iter().flat_map(Dungeon::doors);
        let has_gates = doors.any(|door| door.kind != DoorKind::Plain);
        let has_stairs = self.maze().is_some_and(|it| !it.stairs().is_empty());
        let has_props = (self.dungeon.as_ref()).is_some_and(|it| !it.props().is_empty());
        let props = match format {
            MovingAi | Ros | Gymnasium => "the props' kinds and heights",
            _ => "the props",
        };
        let parts = [
            (self.dungeon.is_some(), "the rooms and locks"),
            (has_gates, "the shortcuts, secrets, levers and windows"),
            (has_props, props),
            (
                self.dungeon.as_ref().is_some_and(Dungeon::has_terrain),
                "the terrain's heights and water",
            ),
            (self.has_models(), "the rooms' models"),
            (has_stairs, "the shape of the stairs"),
            (!self.spawns.is_empty(), "the spawn rules"),
            (self.layout.is_some() && format != Ros, "the layout"),
            (self.frame.is_some() && format != Ros, "the map's frame"),
        ];
        let lost = Vec::from_iter(parts.into_iter().filter(|it| it.0).map(|it| it.1));
        let is_drawing =
            [Text, Micromouse, Num, Maz, Png, MovingAi, Ros, Gymnasium].contains(&format);
        (is_drawing && !lost.is_empty()).then(|| format!("{}, which json keeps", lost.join(", ")))
    }
}

impl Job<'_> {
    /// Writes the main file.
    pub(super) fn write(&self, out: &mut dyn Write) -> Result<WriteReport, MazeError> {
        let (format, options) = (self.format, self.options);
        let (write, level) = (format.codec()?.write, &*self.level.fitted()?);
        let size = level.finite_size()?;
        format.check_cells(size, level.tiled().map(TiledMaze::tiling))?;
        let solution = (options.solution && options.route.is_empty()).then(|| level.solution());
        let solved = (solution.iter().flatten().next()).map(|it| options.clone().with_route(it));
        let options = solved.as_ref().unwrap_or(options);
        if let Some(cell) = options.route.iter().find(|&&cell| !size.contains(cell)) {
            let allowed = format!("inside the {size} maze");
            return Err(MazeError::setting("a cell of the route", cell, allowed));
        }
        level.check_dungeon()?;
        // These two keep the layout, and their readers would refuse a bad one.
        if let (Format::Json | Format::Ron, Some(layout)) = (format, level.layout) {
            layout.check_plan()?;
        }
        let mut counted = Counted { out, bytes: 0 };
        let mut out = BufWriter::with_capacity(1 << 16, &mut counted as &mut dyn Write);
        let mut left_out = write(
            &Job {
                level,
                options,
                ..*self
            },
            &mut out,
        )?;
        out.flush().map_err(MazeError::file)?;
        drop(out);
        left_out.extend(level.lost_in(format));
        if format == Format::Tmj && level.has_models() {
            left_out.push("the rooms' models, which json keeps".into());
        }
        if let Some(None) = solution {
            left_out.push("the solution, since there is none".into());
        }
        use Format::{Json, Micromouse, Png, Svg, Text};
        if !options.route.is_empty() && ![Text, Micromouse, Png, Svg, Json].contains(&format) {
            left_out.push(format!("the route, which {format} cannot show"));
        }
        if options.heat_map && format != Format::Png {
            left_out.push("the heat map, which only png shows".into());
        }
        let bytes = counted.bytes;
        let too_long = (decode::check_length(bytes).err()).filter(|_| format.is_read());
        let warn = |error| format!("warning: these {bytes} bytes cannot be read back: {error}");
        let warnings = Vec::from_iter(too_long.map(warn));
        Ok(WriteReport { left_out, warnings })
    }
}

/// A writer that counts what goes through it.
struct Counted<W> {
    out: W,
    bytes: u64,
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.out.write(bytes)).inspect(|&count| self.bytes += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
