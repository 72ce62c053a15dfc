//! Draws the minimap's picture.

use bevy::{
    image::ToExtents,
    math::ivec2,
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
};

use super::{
    canvas::{CELL, Canvas},
    marks::{self, WALL, WAY},
};
use crate::{
    dungeon::FloorKind,
    geometry::cells_over,
    grid::{Cell, Direction, is_walkable},
    world::MazeView,
};

const FOG: Color = Color::srgba(0.02, 0.02, 0.04, 0.93);
/// What is solid in a modelled room.
const SOLID: Color = Color::srgb(0.58, 0.59, 0.6);
const EXPLORER: Color = Color::srgb(0.35, 0.85, 1.0);

/// About how wide the picture is, unless it has too many cells for that.
const PIXELS: i32 = 640;

/// The cells within `radius` squares of `center` that are `seen`, and an arrow for the explorer.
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
    let (grid, layout) = (maze.passages(), maze.layout());
    let first = (center.moved(Direction::West, radius)).moved(Direction::North, radius);
    let origin = ivec2(first.col, first.row);
    let place = |metres: Vec2| (metres / layout.cell_size - origin.as_vec2()) * CELL as f32;
    let middle = |cell: Cell| place(layout.center_in(grid, cell).xz());
    // The corner of a cell's marks. Far out in an endless maze, only integers are exact.
    let corner = |cell: Cell| match grid.is_square() {
        true => CELL * ivec2(cell.col, cell.row).wrapping_sub(origin),
        false => middle(cell).round().as_ivec2() - CELL / 2,
    };
    let mut cells = cells_over(grid, [center; 2], radius);
    cells.retain(|&cell| is_walkable(grid, cell) && seen(cell));
    let mut walls = Vec::new();
    for &cell in &cells {
        if grid.is_square() {
            let zone = maze.dungeon().and_then(|it| it.zone_at(cell));
            canvas.cell(corner(cell), zone.map_or(WAY, |it| it.color()), |_| true);
            let terrain = maze
                .level
                .obstacles
                .terrain()
                .filter(|it| it.model_at(cell).is_some());
            for (rect, kind, _) in terrain
                .iter()
                .flat_map(|it| it.plan(cell))
                .filter(|it| !it.1.is_walkable())
            {
                let [min, max] = [rect.min, rect.max].map(place);
                canvas.rectangle(min, max, if kind == FloorKind::Pit { FOG } else { SOLID });
            }
            continue;
        }
        for edge in layout.edges(grid, cell) {
            let line = edge.line.map(place);
            canvas.convex(&[middle(cell), line[0], line[1]], WAY);
            walls.extend((!grid.connects(cell, edge.beyond)).then_some(line));
        }
    }
    for wall in walls {
        canvas.line(wall, WALL);
    }
    for &cell in &cells {
        marks::cell(&mut canvas, maze, cell, corner(cell));
    }
    let sides = cells.iter().filter(|_| grid.is_square());
    let sides = sides.flat_map(|&cell| Direction::HORIZONTAL.map(|side| (cell, side)));
    for (cell, side) in (sides.clone()).filter(|&(cell, side)| !grid.is_open(cell, side)) {
        canvas.edge(corner(cell), side, 1, WALL);
    }
    for (cell, side) in sides {
        marks::door(&mut canvas, maze, cell, corner(cell), side);
    }
    let here = corner(explorer);
    canvas.shape(here - 2, IVec2::splat(CELL + 4), EXPLORER, |point| {
        let (ahead, aside) = (point.dot(forward), point.perp_dot(forward).abs());
        aside < (6.5 - ahead) * 0.42 && ahead > -2.5 - 0.6 * aside
    });
    Image::new(
        UVec2::splat(canvas.side as u32).to_extents(),
        TextureDimension::D2,
        canvas.pixels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        default(),
    )
}
