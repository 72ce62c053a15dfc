//! A maze of hexagons, triangles or rings as lines, which the SVG and PNG writers both draw.
//!
//! Points are in cells, on a page where the floors lie side by side with a margin of one cell.

use std::f32::consts::TAU;

use bevy_math::{FloatExt, UVec2, Vec2, vec2};

use super::area;
use crate::{
    compat::shapes::Segment2d,
    grid::{Cell, Direction, MazeSize, Passages, Topology},
    tiling::TiledMaze,
};

/// Lines of one style, with round ends.
pub(super) struct Strokes {
    pub(super) class: &'static str,
    pub(super) color: [u8; 3],
    pub(super) width: f32,
    pub(super) lines: Vec<[Vec2; 2]>,
}

/// The size of the page.
pub(super) fn page(topology: &dyn Topology, size: MazeSize) -> Vec2 {
    (topology.extent(size) + 1.0) * vec2(size.floors as f32, 1.0) + 1.0
}

/// The walls, the route and the marks, in drawing order.
pub(super) fn of(maze: &TiledMaze, route: &[Cell]) -> [Strokes; 6] {
    let (topology, size) = (maze.topology(), maze.size());
    let shift = |cell: Cell| Vec2::X * cell.floor as f32 * (topology.extent(size).x + 1.0) + 1.0;
    let center = |cell: Cell| topology.center(size, cell) + shift(cell);
    let mut walls = Vec::new();
    for cell in maze.cells() {
        let (edges, gap) = (topology.outline(size, cell), gap(maze, cell));
        for (edge, next) in edges.iter().zip(edges.iter().cycle().skip(1)) {
            let is_own = cell < edge.beyond || !maze.contains(edge.beyond);
            if is_own && !maze.is_open(cell, edge.beyond) && gap != Some(edge.beyond) {
                walls.push([edge.from, next.from].map(|it| it + shift(cell)));
            }
        }
    }
    let steps = route.array_windows().filter(|[a, b]| a.floor == b.floor);
    let legs = steps.flat_map(|&[from, to]| {
        let doorway = topology.doorway(size, from, to) + shift(from);
        [[center(from), doorway], [doorway, center(to)]]
    });
    let ladders = maze.cells().filter(|&cell| maze.leads_up(cell));
    let tops = ladders.clone().map(|cell| cell.neighbor(Direction::Up));
    let up = ladders.flat_map(|cell| polygon(center(cell) - 0.14 * Vec2::Y, 0.17, 3, 0.75));
    let down = tops.flat_map(|cell| polygon(center(cell) + 0.14 * Vec2::Y, 0.17, 3, 0.25));
    let start = polygon(center(maze.entrance()), 0.28, 24, 0.0);
    let exits = (maze.exits().iter()).flat_map(|&cell| polygon(center(cell), 0.32, 4, 0.125));
    let strokes = |class, color, width, lines| Strokes {
        class,
        color,
        width,
        lines,
    };
    [
        strokes("walls", [0; 3], 0.1, walls),
        strokes("route", [0xf5, 0x7c, 0], 0.18, legs.collect()),
        strokes("up", [0x15, 0x65, 0xc0], 0.1, up.collect()),
        strokes("down", [0x8e, 0x24, 0xaa], 0.1, down.collect()),
        strokes("start", [0x2e, 0x7d, 0x32], 0.09, start.collect()),
        strokes("exit", [0xd3, 0x2f, 0x2f], 0.09, exits.collect()),
    ]
}

/// On paper, the outer wall has a gap beside the entrance and each exit. This is the cell beyond it.
fn gap(maze: &TiledMaze, cell: Cell) -> Option<Cell> {
    let topology = maze.topology();
    let edges = topology.outline(maze.size(), cell).into_iter();
    let is_outward = |it: Cell| !topology.is_concentric() || it.row > cell.row;
    let outer = (edges.map(|it| it.beyond)).filter(|&it| !maze.contains(it) && is_outward(it));
    match cell == maze.entrance() {
        true => outer.min(),
        false => outer.max().filter(|_| maze.exits().contains(&cell)),
    }
}

/// The sides of a regular polygon. Its first corner is `turn` of a full circle from the east.
fn polygon(center: Vec2, radius: f32, corners: u8, turn: f32) -> impl Iterator<Item = [Vec2; 2]> {
    let angle = move |at: u8| TAU * (turn + f32::from(at) / f32::from(corners));
    (0..corners).map(move |at| [at, at + 1].map(|at| center + radius * Vec2::from_angle(angle(at))))
}

/// The anti-aliased RGB pixels of strokes on white, with `scale` pixels per cell.
pub(super) fn rasterize(all: &[Strokes], size: UVec2, scale: f32) -> Vec<u8> {
    let mut pixels = vec![[u8::MAX; 3]; size.x as usize * size.y as usize];
    for strokes in all {
        let radius = (strokes.width * scale / 2.0).max(0.5);
        for [from, to] in strokes.lines.iter().map(|line| line.map(|it| it * scale)) {
            let line = Segment2d::new(from, to);
            let first = (from.min(to) - radius - 1.0).as_uvec2();
            let end = (from.max(to) + radius + 2.0).as_uvec2().min(size);
            for [x, y] in area::points([0, 1].map(|axis| first[axis] as usize..end[axis] as usize))
            {
                let point = Vec2::new(x as f32, y as f32) + 0.5;
                let distance = line.closest_point(point).distance(point);
                let cover = (radius + 0.5 - distance).clamp(0.0, 1.0);
                for (old, new) in pixels[y * size.x as usize + x]
                    .iter_mut()
                    .zip(strokes.color)
                {
                    *old = f32::from(*old).lerp(new.into(), cover).round() as u8;
                }
            }
        }
    }
    pixels.into_flattened()
}
