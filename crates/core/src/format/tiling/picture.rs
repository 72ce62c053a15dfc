//! A tiled maze as a picture to print, with its floors side by side.

use std::{f32::consts::TAU, io::Write};

use bevy_math::{USizeVec2, Vec2, vec2};

use super::pen::{self, Strokes};
use crate::{
    format::{Format, WriteOptions},
    grid::{Cell, Direction, MazeError, MazeSize},
    tiling::{TiledMaze, Tiling},
};

/// The page that the floors stand on side by side, in cells.
fn page(tiling: Tiling, size: MazeSize) -> Vec2 {
    (tiling.topology().extent(size) + 1.0) * vec2(size.floors as f32, 1.0) + 1.0
}

/// The size of a PNG, if it is within the limit, and the pixels along a cell.
pub(in crate::format) fn pixels(
    tiling: Tiling,
    size: MazeSize,
    options: &WriteOptions,
) -> Result<(USizeVec2, f32), MazeError> {
    let page = page(tiling, size);
    // A square maze has two tiles to a cell.
    let scale = match options.scale {
        Some(0) => return Err(MazeError::setting("scale", 0, "at least 1")),
        Some(scale) => 2.0 * scale as f32,
        None => (2000.0 / page.max_element()).clamp(4.0, 60.0),
    };
    Ok((pen::pixels(page, scale)?, scale))
}

pub(in crate::format) fn write(
    maze: &TiledMaze,
    out: &mut impl Write,
    format: Format,
    options: &WriteOptions,
) -> Result<(), MazeError> {
    let (tiling, size) = (maze.tiling(), maze.size());
    if format == Format::Svg {
        let title = format!("{size} {tiling} maze");
        let strokes = strokes(maze, &options.route);
        return pen::svg(out, &title, page(tiling, size), &strokes).map_err(MazeError::file);
    }
    let (pixels, scale) = pixels(tiling, size, options)?;
    pen::png(out, pixels, scale, &strokes(maze, &options.route))
}

fn strokes(maze: &TiledMaze, route: &[Cell]) -> [Strokes; 6] {
    let (tiling, size) = (maze.tiling(), maze.size());
    let shift =
        |cell: Cell| Vec2::X * cell.floor as f32 * (tiling.topology().extent(size).x + 1.0) + 1.0;
    let center = |cell: Cell| tiling.topology().center(size, cell) + shift(cell);
    // On paper, the outer wall has a gap at each end that lies beside it.
    let gap = |cell: Cell| {
        let beyond = tiling
            .topology()
            .outline(size, cell)
            .into_iter()
            .map(|it| it.beyond);
        let is_outward = |it: Cell| !tiling.topology().is_concentric() || it.row > cell.row;
        let outer = beyond.filter(|&it| !maze.contains(it) && is_outward(it));
        let is_end = cell == maze.entrance() || maze.exits().contains(&cell);
        match cell == maze.entrance() {
            true => outer.min(),
            false => outer.max().filter(|_| is_end),
        }
    };
    let mut walls = Vec::new();
    for cell in maze.cells() {
        let (edges, gap) = (tiling.topology().outline(size, cell), gap(cell));
        for (edge, next) in edges.iter().zip(edges.iter().cycle().skip(1)) {
            let is_own = cell < edge.beyond || !maze.contains(edge.beyond);
            if is_own && !maze.is_open(cell, edge.beyond) && gap != Some(edge.beyond) {
                walls.push([edge.from, next.from].map(|it| it + shift(cell)));
            }
        }
    }
    let level = route
        .array_windows()
        .filter(|[from, to]| from.floor == to.floor);
    let legs = level.flat_map(|&[from, to]| {
        let doorway = tiling.topology().doorway(size, from, to) + shift(from);
        [[center(from), doorway], [doorway, center(to)]]
    });
    // A regular polygon in each of some cells, with a corner `turn` of the way round from the east.
    let marks = |cells: &mut dyn Iterator<Item = Cell>, corners: u8, turn: f32, radius, down| {
        let angle = move |at: u8| TAU * (turn + f32::from(at) / f32::from(corners));
        let corner = move |at| Vec2::from_angle(angle(at)) * Vec2::splat(radius) + vec2(0.0, down);
        let side = move |cell, at| [at, at + 1].map(|at| center(cell) + corner(at));
        Vec::from_iter(cells.flat_map(|cell| (0..corners).map(move |at| side(cell, at))))
    };
    let ladders = || maze.cells().filter(|&cell| maze.leads_up(cell));
    let tops = &mut ladders().map(|cell| cell.neighbor(Direction::Up));
    let kind = |class, color, width, lines| Strokes {
        class,
        color,
        width,
        lines,
    };
    let ups = marks(&mut ladders(), 3, 0.75, 0.17, -0.14);
    let downs = marks(tops, 3, 0.25, 0.17, 0.14);
    let start = marks(&mut [maze.entrance()].into_iter(), 24, 0.0, 0.28, 0.0);
    let exits = marks(&mut maze.exits().iter().copied(), 4, 0.125, 0.32, 0.0);
    [
        kind("walls", [0; 3], 0.1, walls),
        kind("route", [0xf5, 0x7c, 0], 0.18, legs.collect()),
        kind("up", [0x15, 0x65, 0xc0], 0.1, ups),
        kind("down", [0x8e, 0x24, 0xaa], 0.1, downs),
        kind("start", [0x2e, 0x7d, 0x32], 0.09, start),
        kind("exit", [0xd3, 0x2f, 0x2f], 0.09, exits),
    ]
}
