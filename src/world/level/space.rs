//! Converts between world space and a level's local space in metres, in 3D and in 2D.

use bevy::prelude::*;

use super::installed::InstalledLevel;
use crate::{
    geometry::Ladder,
    grid::{Cell, Direction, Stairs},
};

/// A point of the world. In 2D that says nothing of the floor, which is the shown one unless given.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) point: Vec3,
    pub(crate) floor: Option<i32>,
}

impl Position {
    pub(crate) fn on(point: Vec3, floor: i32) -> Self {
        let floor = Some(floor);
        Self { point, floor }
    }
}

impl From<Vec3> for Position {
    #[inline]
    fn from(point: Vec3) -> Self {
        Self { point, floor: None }
    }
}

impl InstalledLevel {
    /// A point of the world in the level's metres. In 2D it is the middle of a body that stands there.
    #[inline]
    pub(crate) fn to_local(&self, at: impl Into<Position>) -> Vec3 {
        self.raised(at.into(), self.layout.body_height / 2.0)
    }

    /// The same for a body's feet.
    #[inline]
    pub(crate) fn feet_at(&self, at: impl Into<Position>) -> Vec3 {
        self.raised(at.into(), 0.0)
    }

    /// The same for an eye. In 2D it is under the ceiling of the shown floor, and sees over its stairs.
    #[inline]
    pub(crate) fn eye_at(&self, point: Vec3) -> Vec3 {
        let own = self.inverse.transform_point3(point);
        self.plane.map_or(own, |plane| {
            let ground = self.shown_floor as f32 * self.layout.floor_height;
            let height = ground + 0.99 * self.layout.headroom();
            plane.lift(own).with_y(height)
        })
    }

    /// The cell that a body at a point of the world is in, whether or not the maze has it.
    pub(crate) fn locate(&self, at: impl Into<Position>) -> Cell {
        (self.grid).locate(&self.layout, self.obstacles.in_storey(self.to_local(at)))
    }

    #[inline]
    fn raised(&self, at: Position, height: f32) -> Vec3 {
        let own = self.inverse.transform_point3(at.point);
        let Some(plane) = self.plane else {
            return own;
        };
        let (point, floor) = (plane.lift(own), at.floor.unwrap_or(self.shown_floor));
        let floors = (self.flight_at(point, floor))
            .map_or(floor as f32, |(it, climbed)| it.foot.floor as f32 + climbed);
        point.with_y(floors * self.layout.floor_height + height)
    }

    #[inline]
    pub(crate) fn vector_to_local(&self, vector: Vec3) -> Vec3 {
        let own = self.inverse.transform_vector3(vector);
        self.plane.map_or(own, |plane| plane.lift(own))
    }

    #[inline]
    pub(crate) fn to_world(&self, point: Vec3) -> Vec3 {
        self.transform * self.plane.map_or(point, |plane| plane.flatten(point))
    }

    #[inline]
    pub(crate) fn vector_to_world(&self, vector: Vec3) -> Vec3 {
        let own = self.plane.map_or(vector, |plane| plane.flatten(vector));
        self.transform.affine().transform_vector3(own)
    }

    /// Whether a floor is there to be seen and touched.
    pub(crate) fn shows(&self, floor: i32) -> bool {
        self.plane.is_none() || floor == self.shown_floor
    }

    /// How long a metre is in the maze entity's own space.
    pub(crate) fn units(&self) -> f32 {
        self.plane.map_or(1.0, |plane| plane.scale)
    }

    /// How long a metre along each of the level's axes is in the world.
    #[inline]
    pub(crate) fn scale(&self) -> Vec3 {
        let axes = self.transform.affine().matrix3;
        let own = Vec3::from([axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3A::length));
        self.plane.map_or(own, |plane| own.xxy() * plane.scale)
    }

    /// The flight that leads up or down from a floor, over or under a point, and the share of it
    /// that is climbed there.
    pub(crate) fn flight_at(&self, point: Vec3, floor: i32) -> Option<(Stairs, f32)> {
        let cell = self.layout.cell_at(point);
        let flight = self.passages().stairs_at(Cell { floor, ..cell })?;
        Some((flight, self.layout.climbed(flight, point).clamp(0.0, 1.0)))
    }

    /// The ladder whose hatch is over or under a point, on its own floor, and the way that it leads.
    pub(crate) fn ladder_at(&self, point: Vec3) -> Option<(Ladder, Direction)> {
        let (grid, layout) = (&self.grid, &self.layout);
        let cell = grid.locate(layout, point);
        (point.is_finite() && grid.contains(cell)).then_some(())?;
        let is_in_hatch = |(ladder, _): &(Ladder, Direction)| {
            let offset = Vec2::from_angle(ladder.turn).rotate((point - ladder.foot).xz());
            offset.abs().max_element() < layout.hatch_size / 2.0
        };
        [Direction::Up, Direction::Down]
            .into_iter()
            .filter_map(|side| Some((grid.ladder_at(layout, cell, side)?, side)))
            .find(is_in_hatch)
    }
}
