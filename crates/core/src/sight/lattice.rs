//! Space cut into tiles, as the pieces are: thin ones at even coordinates, wide ones at odd.
//!
//! Along X and Z the thin tiles hold walls and posts, and along Y they hold slabs.

use bevy_math::{IVec3, Vec3, Vec3A};

use crate::{
    geometry::MazeLayout,
    grid::{Cell, MazeSize},
};

/// How far from the origin a maze without edges is looked into, in tiles.
const FARTHEST: i32 = 1 << 25;

/// Where the tiles lie, in the maze entity's space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    /// From one thin tile to the next.
    pitch: Vec3A,
    /// Where tile 0 begins.
    origin: Vec3A,
    thin: Vec3A,
    /// How much is taken off each face of a solid, so that rounding never buries a point that
    /// lies on the floor or on a wall.
    pub(super) skin: f32,
    /// The first tile that may hold anything.
    pub(super) first: IVec3,
    /// The last.
    pub(super) last: IVec3,
}

impl Lattice {
    pub(super) fn new(layout: &MazeLayout, bounds: Option<MazeSize>) -> Self {
        let (wall, slab) = (layout.wall_thickness, layout.slab_thickness);
        let skin = (wall.min(slab) / 8.0).min(0.001);
        let roof = i32::from(layout.roof);
        // A landing and its rail reach two tiles beyond the outer wall.
        let (first, last) = match bounds {
            Some(size) => {
                let cells = IVec3::new(size.cols as i32, size.floors as i32, size.rows as i32);
                let beyond = IVec3::new(2, roof - 1, 2);
                let last = cells.min(IVec3::splat(1 << 29)) * 2 + beyond;
                (IVec3::new(-2, 0, -2), last)
            }
            None => (
                IVec3::new(-FARTHEST, 0, -FARTHEST),
                IVec3::new(FARTHEST, 1 + roof, FARTHEST),
            ),
        };
        Self {
            pitch: Vec3A::new(layout.cell_size, layout.floor_height, layout.cell_size),
            origin: Vec3A::new(-wall / 2.0, -slab, -wall / 2.0) + skin,
            thin: Vec3A::new(wall, slab, wall) - 2.0 * skin,
            skin,
            first,
            last,
        }
    }

    /// A tile's lowest corner.
    #[inline]
    pub(super) fn corner(&self, tile: IVec3) -> Vec3A {
        self.origin + (tile >> 1_i32).as_vec3a() * self.pitch + (tile & 1).as_vec3a() * self.thin
    }

    /// One coordinate of that corner.
    #[inline]
    pub(super) fn edge(&self, axis: usize, tile: i32) -> f32 {
        self.origin[axis]
            + (tile >> 1) as f32 * self.pitch[axis]
            + (tile & 1) as f32 * self.thin[axis]
    }

    /// The tile that holds a point, or one just beyond `first` or `last`.
    #[inline]
    pub(super) fn tile_at(&self, point: Vec3) -> IVec3 {
        let offset = Vec3A::from(point) - self.origin;
        let most = Vec3A::splat((1 << 29) as f32);
        let periods = (offset / self.pitch).clamp(-most, most).floor();
        let is_wide = (offset - periods * self.pitch).cmpge(self.thin);
        (periods.as_ivec3() * 2 + IVec3::from(is_wide)).clamp(self.first - 1, self.last + 1)
    }

    #[inline]
    pub(super) fn contains(&self, tile: IVec3) -> bool {
        (tile.cmpge(self.first) & tile.cmple(self.last)).all()
    }
}

/// The cell that a tile is the inside of, or lies north of, west of or under.
#[inline]
pub(super) fn cell_of(tile: IVec3) -> Cell {
    Cell::new(tile.x >> 1, tile.z >> 1, tile.y >> 1)
}

/// The cells of its floor that a tile is part of or lies at the edge of. Some may come twice.
#[inline]
pub(super) fn cells_around(tile: IVec3) -> [Cell; 4] {
    let (first, last) = (cell_of(tile - IVec3::new(1, 0, 1)), cell_of(tile));
    let west = Cell::new(first.col, last.row, last.floor);
    let north = Cell::new(last.col, first.row, last.floor);
    [last, west, north, first]
}
