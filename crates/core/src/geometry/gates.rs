//! The pieces of doors, windows and levers.

use std::f32::consts::FRAC_PI_2;

use bevy_math::Vec3;

use super::{Block, ChunkSnapshot, MazeLayout, Piece, Role, Shape};
use crate::{
    dungeon::{Door, DoorKind, Lever, model::geometry::MarkerKind},
    grid::Direction,
};

/// How high a lever is on a wall, as a share of the body's height.
const LEVER_HEIGHT: f32 = 0.7;

impl MazeLayout {
    /// The thickness of a shut leaf, or of a window's bars. A secret door is flush with its wall.
    #[doc(hidden)]
    pub fn leaf_thickness(&self, kind: DoorKind) -> f32 {
        match kind {
            DoorKind::Secret => self.wall_thickness,
            _ => self.wall_thickness / 2.0,
        }
    }

    /// A door's leaf, which fills its side of the cell. So do a window's bars, whatever the body.
    pub(super) fn door_piece(&self, door: &Door) -> Piece {
        let [from, to] = door.between.map(|cell| self.cell_center(cell));
        let thickness = self.leaf_thickness(door.kind);
        let size = Vec3::new(self.corridor(), self.headroom(), thickness);
        let center = Vec3::Y * size.y / 2.0;
        Piece {
            shape: Shape::Blocks(vec![Block { center, size }]),
            ..Piece::marker(Role::Door(*door), from.midpoint(to), door.facing())
        }
    }
}

impl ChunkSnapshot {
    /// A lever's front points away from what it is fixed to: a wall of its cell, or else the floor.
    pub(super) fn lever_piece(&self, lever: Lever) -> Piece {
        let (layout, cell, role) = (&self.layout, lever.cell, Role::Lever(lever));
        let (center, half) = (layout.cell_center(cell), layout.corridor() / 2.0);
        let model =
            (self.terrain.as_ref()).and_then(|it| it.placed_model(it.room_at(cell)?, layout));
        if let Some(model) = model
            && let Some(mut transform) = model.item_transform(MarkerKind::Lever, cell)
        {
            if model.marker_in(MarkerKind::Lever, cell).is_none() {
                transform.rotate_x(FRAC_PI_2);
            }
            return Piece {
                transform,
                ..Piece::marker(role, center, Direction::North)
            };
        }
        let is_wall = |&side: &Direction| {
            let is_here = |door: &Door| {
                door.between.contains(&cell) && door.between.contains(&cell.neighbor(side))
            };
            !self.is_open(cell, side) && !self.wall_doors.iter().any(is_here)
        };
        // The wall that faces a way in is the one that is seen.
        let wall = (Direction::HORIZONTAL.into_iter().filter(is_wall))
            .min_by_key(|side| !self.is_open(cell, side.opposite()));
        if let Some(side) = wall {
            let at = center + side.to_vec3() * half + Vec3::Y * LEVER_HEIGHT * layout.body_height;
            return Piece::marker(role, at, side.opposite());
        }
        // Towards the north-east corner, which is off the lines between cells and has no hatch.
        let at = center + Vec3::new(0.6, 0.0, -0.6) * half;
        let mut piece = Piece::marker(role, at, Direction::North);
        piece.transform.rotate_x(FRAC_PI_2);
        piece
    }
}
