//! Where the middle of a body may be, around one cell.
//!
//! Keeping a radius from the walls is the same as making them two radii thicker, so the mesh lies
//! on the tiles of a layout with such walls. Rectangles are in (x, z).

use bevy_math::{IRect, IVec2, Rect, Vec2, Vec3Swizzles};

use crate::{
    dungeon::{Door, Dungeon, Obstacles},
    geometry::{MazeLayout, Tile},
    grid::{Cell, Direction, Passages},
};

/// A level, as a body of some radius finds it.
pub(super) struct Ground<'a, M: ?Sized> {
    pub(super) maze: &'a M,
    pub(super) dungeon: Option<&'a Dungeon>,
    pub(super) obstacles: &'a Obstacles,
    pub(super) layout: MazeLayout,
    pub(super) radius: f32,
}

/// The step from a tile to the next on one side.
pub(super) fn step(side: Direction) -> IVec2 {
    side.to_vec3().xz().as_ivec2()
}

impl<M: Passages + ?Sized> Ground<'_, M> {
    /// What some tiles cover. Tiles that meet get the same edge to the last bit, which welds them.
    pub(super) fn rect(&self, tiles: IRect) -> Rect {
        let thickness = self.layout.wall_thickness + 2.0 * self.radius;
        let padded = self.layout.with_wall_thickness(thickness);
        let corner = |tile: IVec2| Vec2::new(padded.tile_edge(tile.x), padded.tile_edge(tile.y));
        Rect::from_corners(corner(tiles.min), corner(tiles.max + 1))
    }

    /// The part of a cell that is clear of any wall that it may have.
    pub(super) fn inside(&self, cell: Cell) -> Rect {
        self.rect(Tile::inside(cell).rect())
    }

    /// The way from the inside of a cell to that of its neighbour, clear of a hatch in either.
    pub(super) fn opening(&self, cell: Cell, side: Direction) -> Rect {
        let mut opening = self.rect(Tile(Tile::inside(cell).0 + step(side)).rect());
        for (cell, side) in [(cell, side), (cell.neighbor(side), side.opposite())] {
            if let Some(corner) = self.hatch(cell).filter(|it| it.dot(step(side)) > 0) {
                opening = self.past_hatch(opening, corner - step(side));
            }
        }
        opening
    }

    /// The step to the corner of a cell that has a hole in its floor, if one has.
    pub(super) fn hatch(&self, cell: Cell) -> Option<IVec2> {
        let ladder = self.layout.ladder_at(self.maze, cell, Direction::Down)?;
        let offset = ladder.top - self.layout.cell_center(cell);
        Some(offset.xz().signum().as_ivec2())
    }

    /// What is left of a rectangle that has a hatch at the end which `towards` steps to.
    pub(super) fn past_hatch(&self, rect: Rect, towards: IVec2) -> Rect {
        let cut = towards.as_vec2() * self.layout.hatch_size;
        Rect {
            min: rect.min - cut.min(Vec2::ZERO),
            max: rect.max - cut.max(Vec2::ZERO),
        }
    }

    /// The door in one side of a cell. A window's side is closed, so it is a wall like any other.
    pub(super) fn door(&self, cell: Cell, side: Direction) -> Option<&Door> {
        let dungeon = self.dungeon.filter(|_| self.maze.is_open(cell, side))?;
        dungeon.door_at(cell, side)
    }
}
