//! Levels for 2D games: seen from above, in the XY plane and in the game's own units.

use bevy_math::{Quat, Vec2, Vec3, Vec3Swizzles};
use bevy_transform::components::Transform;

use super::{Block, MazeLayout, Piece, Role, Shape};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::MazeError;

/// Builds a level in 2D: in the XY plane, with north up. Put it on the maze entity, beside any
/// level source.
///
/// ```
/// use bevy_maze_core::prelude::*;
///
/// // The bundle to spawn, for cells that are 32 units wide.
/// let bundle = (MazeConfig::new(20, 12), Maze2d::new(32.0));
/// ```
///
/// The maze entity is at the centre of the north-west corner post, so the level extends towards +X
/// and −Y. All of the plugin's inputs and outputs are then in your units. It ignores the Z of a
/// point that you pass, and returns points at the maze's Z. Changing this component rebuilds the
/// maze. See `docs/2d.md` for more.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::plane")]
pub struct Maze2d {
    /// The distance between the centres of two walls, in the game's units.
    pub cell_size: f32,
    /// Whether walls are as thick as corridors are wide, so that both are tiles of a tilemap.
    pub tile_walls: bool,
}

impl Maze2d {
    /// Thin walls, `cell_size` apart. The [`MazeLayout`] gives the proportions.
    pub fn new(cell_size: f32) -> Self {
        Self {
            cell_size,
            tile_walls: false,
        }
    }

    /// One tile of this size for each cell, wall and post. It requires square cells.
    pub fn tiles(tile_size: f32) -> Self {
        Self {
            cell_size: 2.0 * tile_size,
            tile_walls: true,
        }
    }

    #[doc(hidden)]
    pub fn check(&self) -> Result<(), MazeError> {
        if (0.001..=100_000.0).contains(&self.cell_size) {
            return Ok(());
        }
        let (name, allowed) = ("Maze2d's cell_size", "from 0.001 to 100000");
        Err(MazeError::setting(name, self.cell_size, allowed))
    }

    /// The layout that the level is built with. Corridors keep their width, so the body still fits.
    #[doc(hidden)]
    pub fn layout(&self, given: MazeLayout) -> MazeLayout {
        if !self.tile_walls {
            return given;
        }
        (given.with_cell_size(2.0 * given.corridor())).with_wall_thickness(given.corridor())
    }

    #[doc(hidden)]
    pub fn plane(&self, given: MazeLayout) -> Plane {
        Plane {
            scale: self.cell_size / self.layout(given).cell_size,
            tile_walls: self.tile_walls,
        }
    }
}

/// Converts between a level's metres and the local space of a 2D maze entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Plane {
    /// The game's units in a metre.
    pub scale: f32,
    pub tile_walls: bool,
}

impl Plane {
    /// A point or a vector without its height.
    #[inline]
    pub fn flatten(self, metres: Vec3) -> Vec3 {
        Vec3::new(metres.x, -metres.z, 0.0) * self.scale
    }

    /// The inverse of [`flatten`](Self::flatten), at a height of 0.
    #[inline]
    pub fn lift(self, units: Vec3) -> Vec3 {
        Vec3::new(units.x, 0.0, -units.y) / self.scale
    }

    /// Converts a 3D pose, whose forward is −Z, to a 2D pose, whose forward is +Y.
    #[inline]
    pub fn pose(self, pose: Transform) -> Transform {
        let turn = Quat::from_xyzw(0.0, 0.0, pose.rotation.y, pose.rotation.w).normalize();
        Transform::from_translation(self.flatten(pose.translation)).with_rotation(turn)
    }

    /// A box's height lies along Z.
    fn size(self, size: Vec3) -> Vec3 {
        size.xzy() * self.scale
    }

    /// Converts pieces to 2D. Only walls, doors, props and terrain keep their colliders, and roofs are removed.
    pub fn lay(self, pieces: &mut Vec<Piece>) {
        pieces.retain(|piece| !matches!(piece.role, Role::Roof(_)));
        for piece in pieces {
            piece.transform = self.pose(piece.transform);
            match &mut piece.role {
                Role::Wall(wall) => wall.size = self.size(wall.size),
                Role::Door(_) | Role::Prop(_) | Role::Terrain(_) => {}
                Role::Ladder(ladder) => {
                    (ladder.foot, ladder.top) =
                        (self.flatten(ladder.foot), self.flatten(ladder.top))
                }
                _ => piece.shape = Shape::None,
            }
            self.lay_shape(&mut piece.shape);
        }
    }

    fn lay_shape(self, shape: &mut Shape) {
        match shape {
            Shape::Cuboid(size) => *size = self.size(*size),
            Shape::Blocks(blocks) => {
                for Block { center, size } in blocks {
                    (*center, *size) = (self.flatten(*center), self.size(*size));
                }
            }
            Shape::Prisms(prisms) => {
                let polygons = prisms.iter().map(|prism| self.polygon(&prism.corners));
                *shape = Shape::Polygons(polygons.collect());
            }
            Shape::None | Shape::Ramp(_) | Shape::Polygons(_) | Shape::Mesh(_) => {}
        }
    }

    /// A [polygon](super::polygon) of the level, with its corners counterclockwise.
    pub(crate) fn polygon(self, corners: &[Vec2]) -> Vec<Vec2> {
        let flat = |corner: &Vec2| Vec2::new(corner.x, -corner.y) * self.scale;
        corners.iter().rev().map(flat).collect()
    }
}
