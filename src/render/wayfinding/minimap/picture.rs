//! Draws the minimap's picture.

use bevy::{
    asset::RenderAssetUsages,
    math::ivec2,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{
    canvas::{CELL, Canvas},
    marks::{self, WALL, WAY},
    tiled,
};
use crate::{
    geometry::{Along, Line},
    grid::{Cell, Direction, is_walkable},
    world::MazeView,
};

const FOG: Color = Color::srgba(0.02, 0.02, 0.04, 0.93);
const EXPLORER: Color = Color::srgb(0.35, 0.85, 1.0);

/// About how wide the picture is, unless it has too many cells for that.
const PIXELS: i32 = 640;

/// The cells within `radius` of `center` that are `seen`, and an arrow for the explorer.
pub(super) fn draw(
    maze: &MazeView,
    center: Cell,
    (explorer, forward): (Cell, Vec2),
    radius: i32,
    seen: impl Fn(Cell) -> bool,
) -> Image {
    let side = (2 * radius + 1) * CELL;
    let scale = (PIXELS / side).clamp(1, 8);
    let mut canvas = Canvas {
        side: side * scale,
        scale,
        pixels: vec![FOG.to_srgba().to_u8_array(); (side * scale).pow(2) as usize],
    };
    let first = center
        .moved(Direction::West, radius)
        .moved(Direction::North, radius);
    let here = match maze.level.plan() {
        Some(plan) => tiled::draw(&mut canvas, plan, first, explorer, seen),
        None => squares(&mut canvas, maze, first, explorer, seen),
    };
    canvas.shape(here - 2, IVec2::splat(CELL + 4), EXPLORER, |point| {
        let (ahead, aside) = (point.dot(forward), point.perp_dot(forward).abs());
        aside < (6.5 - ahead) * 0.42 && ahead > -2.5 - 0.6 * aside
    });
    let size = Extent3d {
        width: canvas.side as u32,
        height: canvas.side as u32,
        depth_or_array_layers: 1,
    };
    let bytes = canvas.pixels.into_flattened();
    Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// Draws the cells that are `seen` on a canvas whose north-west one is `first`. Gives the corner of
/// the `explorer`'s.
fn squares(
    canvas: &mut Canvas,
    maze: &MazeView,
    first: Cell,
    explorer: Cell,
    seen: impl Fn(Cell) -> bool,
) -> IVec2 {
    let (grid, side) = (maze.passages(), canvas.side / canvas.scale);
    let across = side / CELL;
    let corner = |cell: Cell| {
        CELL * ivec2(
            cell.col.wrapping_sub(first.col),
            cell.row.wrapping_sub(first.row),
        )
    };
    let is_shown = |&cell: &Cell| {
        corner(cell).min_element() >= 0
            && corner(cell).max_element() < side
            && is_walkable(grid, cell)
            && seen(cell)
    };
    let shown: Vec<Cell> = (0..across * across)
        .map(|at| {
            first
                .moved(Direction::East, at % across)
                .moved(Direction::South, at / across)
        })
        .filter(is_shown)
        .collect();
    for &cell in &shown {
        canvas.cell(corner(cell), WAY, |_| true);
        marks::cell(canvas, maze, cell, corner(cell));
    }
    for (along, side) in [
        (Along::North, Direction::North),
        (Along::Middle, Direction::West),
    ] {
        let walls = (0..=across)
            .flat_map(|row| Line::read(grid, first.moved(Direction::South, row), across + 1, along))
            .flat_map(|line| line.walled_cells());
        for cell in walls.filter(|cell| is_shown(cell) || is_shown(&cell.neighbor(side))) {
            canvas.edge(corner(cell), side, 1, WALL);
        }
    }
    for &cell in &shown {
        for side in Direction::HORIZONTAL {
            marks::door(canvas, maze, cell, corner(cell), side);
        }
    }
    corner(explorer)
}
