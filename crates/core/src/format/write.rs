//! From a level to a file: which writer to use, and what it could not keep.

use std::io::{self, BufWriter, Write};

use super::{
    Format, Level, WriteOptions, decode, export, gymnasium, json, micromouse, movingai, png, ros,
    settings, svg, text, tiled, tiling,
};
use crate::{
    dungeon::{DoorKind, Dungeon},
    grid::MazeError,
    tiling::TiledMaze,
};

/// What there is to say about a file that was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WriteReport {
    /// What the format had no room for, such as a dungeon's locks, or a start mark on a way up.
    pub left_out: Vec<String>,
    /// What else is amiss, such as a length past what is read. Each starts with `warning:`.
    pub warnings: Vec<String>,
}

impl Level {
    /// Writes a file. The output is buffered here, and bad options are refused before any of it.
    ///
    /// Some formats have a second file, which [`save`](Self::save) writes too.
    pub fn write(
        &self,
        out: impl Write,
        format: Format,
        options: &WriteOptions,
    ) -> Result<WriteReport, MazeError> {
        let mut report = self.write_first(out, format, options, "maze.tiles.png")?;
        if format == Format::Tmj {
            report
                .left_out
                .push("the tile set's picture, maze.tiles.png, which is a second file".into());
        }
        Ok(report)
    }

    /// Writes a format's first file, which may refer to the second by its name.
    pub(super) fn write_first(
        &self,
        out: impl Write,
        format: Format,
        options: &WriteOptions,
        second: &str,
    ) -> Result<WriteReport, MazeError> {
        let size = self.finite_size()?;
        format.check_cells(size, self.tiled().map(TiledMaze::tiling))?;
        let solution = (options.solution && options.route.is_empty()).then(|| self.solution());
        let solved = (solution.iter().flatten().next()).map(|it| options.clone().with_route(it));
        let options = solved.as_ref().unwrap_or(options);
        if let Some(cell) = options.route.iter().find(|&&cell| !size.contains(cell)) {
            let allowed = format!("inside the {size} maze");
            return Err(MazeError::setting("a cell of the route", cell, allowed));
        }
        if let Some(dungeon) = &self.dungeon {
            dungeon.check(self.square_maze()?)?;
        }
        // These two keep the layout, and their readers would refuse a bad one.
        if let (Format::Json | Format::Ron, Some(layout)) = (format, self.layout) {
            layout.check_plan()?;
        }
        let mut out = BufWriter::with_capacity(1 << 16, Counted { out, bytes: 0 });
        let mut left_out = match format {
            Format::Glb | Format::Mjcf | Format::Sdf => export::write(self, &mut out, format),
            _ if let Some(maze) = self.tiled() => self.write_tiled(maze, &mut out, format, options),
            Format::Text => text::write(self, &mut out, options),
            Format::Micromouse => micromouse::write(self, &mut out, options),
            Format::Num | Format::Maz => micromouse::walls::write(self, &mut out, format),
            Format::Png => png::write(self, &mut out, options),
            Format::Svg => {
                nothing_left_out(svg::write(self, self.square_maze()?, &mut out, options))
            }
            Format::MovingAi => movingai::write(self, &mut out, options).map(|()| Vec::new()),
            Format::Ros => ros::write(self, &mut out, options).map(|()| Vec::new()),
            Format::Json => {
                nothing_left_out(json::write(self, self.square_maze()?, &mut out, options))
            }
            Format::Ron => settings::write(self, &mut out).map(|()| Vec::new()),
            Format::Tmj => tiled::write(self, &mut out, second),
            Format::Gymnasium => gymnasium::write(self, &mut out),
        }?;
        out.flush().map_err(MazeError::file)?;
        left_out.extend(self.lost_in(format));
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
        let (mut warnings, bytes) = (Vec::new(), out.get_ref().bytes);
        if format.is_read()
            && let Err(error) = decode::check_length(bytes)
        {
            warnings.push(format!(
                "warning: these {bytes} bytes cannot be read back: {error}"
            ));
        }
        Ok(WriteReport { left_out, warnings })
    }

    fn write_tiled(
        &self,
        maze: &TiledMaze,
        out: &mut impl Write,
        format: Format,
        options: &WriteOptions,
    ) -> Result<Vec<String>, MazeError> {
        match format {
            Format::Json => tiling::json::write(self, maze, out, options).map_err(MazeError::file),
            Format::Ron => settings::write(self, out),
            _ => tiling::picture::write(maze, out, format, options),
        }?;
        let wants_heat = options.heat_map && format == Format::Png;
        Ok(Vec::from_iter(
            wants_heat.then(|| "the heat map, which needs square cells".into()),
        ))
    }

    /// What a drawing does not give back when it is read.
    fn lost_in(&self, format: Format) -> Option<String> {
        use Format::{Gymnasium, Maz, Micromouse, MovingAi, Num, Png, Ros, Text};
        let mut doors = self.dungeon.iter().flat_map(Dungeon::doors);
        let has_gates = doors.any(|door| door.kind != DoorKind::Plain);
        let parts = [
            (self.dungeon.is_some(), "the rooms and locks"),
            (has_gates, "the shortcuts, secrets, levers and windows"),
            (
                self.maze().is_some_and(|it| !it.stairs().is_empty()),
                "the shape of the stairs",
            ),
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

/// A writer that counts what goes through it.
struct Counted<W> {
    out: W,
    bytes: u64,
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out
            .write(bytes)
            .inspect(|&count| self.bytes += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn nothing_left_out(written: io::Result<()>) -> Result<Vec<String>, MazeError> {
    written.map(|()| Vec::new()).map_err(MazeError::file)
}
