//! SVG pictures for printing. Every mark has its own shape, so they work in black and white.

mod dungeon;
mod page;

pub(super) use self::dungeon::escaped;
use std::io::{self, Write};

use self::page::{CELL, MAX_PATH_PARTS, Page, hex, runs};
use super::{Level, WriteOptions, Written, strokes};
use crate::{
    dungeon::Dungeon,
    geometry::{Along, LINE_CELLS, Line},
    grid::{Bits, Cell, Direction, Maze, MazeError, Passages, ones},
    tiling::TiledMaze,
};

pub(super) fn write(level: &Level, out: &mut impl Write, options: &WriteOptions) -> Written {
    let (dungeon, route) = (level.dungeon.as_ref(), &options.route);
    match level.tiled() {
        Some(maze) => draw_tiling(maze, route, out),
        None => draw_squares(level.square_maze()?, dungeon, route, out),
    }
    .and_then(|()| writeln!(out, "</svg>"))
    .map_err(MazeError::file)?;
    Ok(Vec::new())
}

fn begin(out: &mut impl Write, title: &str, [width, height]: [i64; 2]) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">
<title>{title} maze</title>
<rect width="{width}" height="{height}" fill="white"/>"#
    )
}

fn draw_tiling(maze: &TiledMaze, route: &[Cell], out: &mut impl Write) -> io::Result<()> {
    let (size, scale) = (maze.size(), CELL as f32);
    let page = (strokes::page(maze.topology(), size) * scale).ceil();
    let title = format!("{size} {}", maze.tiling());
    begin(out, &title, page.as_i64vec2().into())?;
    for strokes in strokes::of(maze, route) {
        let (class, color, width) = (strokes.class, hex(strokes.color), strokes.width * scale);
        for lines in strokes.lines.chunks(MAX_PATH_PARTS) {
            write!(
                out,
                r#"<path class="{class}" fill="none" stroke="{color}" stroke-width="{width:.1}" stroke-linecap="round" d=""#
            )?;
            for [from, to] in lines.iter().map(|line| line.map(|it| it * scale)) {
                write!(out, "M{:.1} {:.1}L{:.1} {:.1}", from.x, from.y, to.x, to.y)?;
            }
            writeln!(out, r#""/>"#)?;
        }
    }
    Ok(())
}

fn draw_squares(
    maze: &Maze,
    dungeon: Option<&Dungeon>,
    route: &[Cell],
    out: &mut impl Write,
) -> io::Result<()> {
    let size = maze.size();
    let width = (i64::from(size.floors) * (i64::from(size.cols) + 1) + 1) * CELL;
    let height = (i64::from(size.rows) + 2) * CELL;
    begin(out, &size.to_string(), [width, height])?;
    let mut page = Page { out, maze };
    dungeon.map_or(Ok(()), |dungeon| page.rooms(dungeon))?;
    for floor in 0..size.floors as i32 {
        page.floor(floor)?;
        dungeon.map_or(Ok(()), |dungeon| page.hollows(dungeon, floor))?;
        page.walls(floor)?;
    }
    dungeon.map_or(Ok(()), |dungeon| page.terrain(dungeon))?;
    dungeon.map_or(Ok(()), |dungeon| page.props(dungeon))?;
    dungeon.map_or(Ok(()), |dungeon| page.names(dungeon))?;
    page.route(route)?;
    page.stairs()?;
    dungeon.map_or(Ok(()), |dungeon| page.gates(dungeon))?;
    page.ends()
}

impl<W: Write> Page<'_, W> {
    /// A floor's title and its rock.
    fn floor(&mut self, floor: i32) -> io::Result<()> {
        let (maze, size) = (self.maze, self.maze.size());
        let (cols, rows) = (size.cols as i32, size.rows as i32);
        let cell = |col, row| Cell::new(col, row, floor);
        if size.floors > 1 {
            let (x, y) = self.corner(cell(0, 0));
            let (x, y) = (x + i64::from(cols) * CELL / 2, y - 6);
            writeln!(
                self.out,
                r#"<text x="{x}" y="{y}" font-size="10">floor {floor}</text>"#
            )?;
        }
        let rock = (0..rows).flat_map(|row| {
            runs((0..cols).filter(move |&col| maze.is_solid(cell(col, row))))
                .map(move |run| (cell(run.start, row), run.len()))
        });
        self.area(r##"class="rock" fill="#ccc""##, rock)
    }

    fn walls(&mut self, floor: i32) -> io::Result<()> {
        let (maze, size) = (self.maze, self.maze.size());
        let (cols, rows) = (size.cols as i32, size.rows as i32);
        let cell = |col, row| Cell::new(col, row, floor);
        let across = (0..=rows).flat_map(|row| {
            let lines = Line::read(maze, cell(0, row), cols, Along::North);
            let cells = lines.flat_map(|line| line.walled_cells());
            runs(cells.map(|cell| cell.col)).map(move |run| (cell(run.start, row), 'h', run.len()))
        });
        let down = (0..=cols)
            .step_by(LINE_CELLS as usize)
            .flat_map(|col| west_walls(maze, cell(col, 0)))
            .map(|(from, cells)| (from, 'v', cells));
        let style =
            r#"class="walls" fill="none" stroke="black" stroke-width="2" stroke-linecap="square""#;
        self.path(style, across.chain(down), |page, (from, axis, cells)| {
            let (x, y) = page.corner(from);
            write!(page.out, "M{x} {y}{axis}{}", cells as i64 * CELL)
        })
    }

    fn route(&mut self, route: &[Cell]) -> io::Result<()> {
        let step = |pair: &[Cell]| pair[0].side_towards(pair[1]);
        let mut at = 0;
        let straights = std::iter::from_fn(|| {
            let (from, side) = (at, step(route.get(at..at + 2)?));
            let steps = route[at..].windows(2);
            at += steps.take_while(|pair| step(pair) == side).count();
            Some((route[from], route[at]))
        });
        let style = r##"class="route" fill="none" stroke="#f57c00" stroke-width="4" stroke-linecap="round""##;
        let flat = straights.filter(|(from, to)| from.floor == to.floor);
        self.path(style, flat, |page, (from, to)| {
            let ((x, y), (to_x, to_y)) = (page.center(from), page.center(to));
            write!(page.out, "M{x} {y}L{to_x} {to_y}")
        })
    }

    /// Treads for a flight, and for every way up a triangle at each of its ends.
    fn stairs(&mut self) -> io::Result<()> {
        let maze = self.maze;
        let treads = (maze.stairs().iter()).flat_map(|s| s.cells().map(|cell| (cell, s.facing)));
        let style = r##"class="stairs" fill="none" stroke="#777""##;
        self.path(style, treads, |page, (cell, facing)| {
            let (x, y) = page.corner(cell);
            [2, 7, 12, 17].into_iter().try_for_each(|at| match facing {
                Direction::East | Direction::West => write!(page.out, "M{} {y}v{CELL}", x + at),
                _ => write!(page.out, "M{x} {}h{CELL}", y + at),
            })
        })?;
        let up = r##"class="up" fill="#1565c0""##;
        let down = r##"class="down" fill="#8e24aa""##;
        self.path(up, maze.ways_up(), |page, cell| {
            let (x, y) = page.center(cell);
            write!(page.out, "M{x} {}l5 6h-10z", y - 7)
        })?;
        self.path(down, maze.ways_up(), |page, cell| {
            let (x, y) = page.center(cell.neighbor(Direction::Up));
            write!(page.out, "M{x} {}l5 -6h-10z", y + 7)
        })
    }

    /// A ring for the start and a square for each exit, both round any other mark in the cell.
    fn ends(&mut self) -> io::Result<()> {
        let (x, y) = self.center(self.maze.entrance());
        writeln!(
            self.out,
            r##"<circle class="start" cx="{x}" cy="{y}" r="6" fill="none" stroke="#2e7d32" stroke-width="2"/>"##
        )?;
        let style = r##"class="exit" fill="none" stroke="#d32f2f" stroke-width="2""##;
        self.path(style, self.maze.exits().iter(), |page, &exit| {
            let (x, y) = page.center(exit);
            write!(page.out, "M{} {}h12v12h-12z", x - 6, y - 6)
        })
    }
}

/// The runs of west walls, column by column, in one line's width of columns from `first`.
fn west_walls(maze: &Maze, first: Cell) -> impl Iterator<Item = (Cell, usize)> {
    let cols = LINE_CELLS.min(maze.size().cols as i32 + 1 - first.col);
    let rows = maze.size().rows as i32;
    // The outline comes in rows. A clear bit after each column ends its last run.
    let (mut walls, pitch) = (Bits::default(), rows + 1);
    let lines =
        (0..rows).flat_map(|row| Line::read(maze, Cell { row, ..first }, cols, Along::Middle));
    for cell in lines.flat_map(|line| line.walled_cells()) {
        let at = (cell.col - first.col) * pitch + cell.row;
        walls.set(at as usize, (cols * pitch) as usize, true);
    }
    let words = walls.words.into_iter().zip((0..).step_by(64));
    runs(words.flat_map(|(word, at)| ones(word).map(move |bit| at + bit as i32))).map(move |run| {
        let (col, row) = (first.col + run.start / pitch, run.start % pitch);
        (Cell::new(col, row, first.floor), run.len())
    })
}
