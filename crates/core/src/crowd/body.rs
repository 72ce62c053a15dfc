//! One body's place in a flow field, and its vertical movement in cells of any shape.

use bevy_math::{Vec2, Vec3, Vec3Swizzles};

use super::{flow_field::FlowField, nav_grid::NavGrid};
use crate::{
    geometry::CLEARANCE,
    grid::{Cell, Direction},
};

/// The steepest slope by which feet are led back to the ground. A body with gravity hardly feels it.
const SETTLING: f32 = 0.1;

/// A body that has a route to its target. Points are in the maze's space.
pub(super) struct Body<'a> {
    pub(super) nav: &'a NavGrid<'a>,
    pub(super) field: &'a FlowField,
    pub(super) feet: Vec3,
    pub(super) radius: f32,
    pub(super) target: Vec3,
    pub(super) cell: Cell,
    /// From its cell to the target's.
    pub(super) steps: u32,
}

impl Body<'_> {
    /// How much the feet should rise for each metre that they move, to get back to the ground.
    #[inline]
    pub(super) fn settling(&self, ground: f32) -> f32 {
        (6.0 * (ground - self.feet.y) / self.nav.layout.cell_size).clamp(-SETTLING, SETTLING)
    }

    /// Up or down, if the body is on a ladder or has come to the one that it needs.
    #[inline]
    pub(super) fn climb(&self) -> Option<Vec3> {
        let (nav, feet, layout) = (self.nav, self.feet, self.nav.layout);
        let climb = |side: Direction| {
            let ladder = nav.grid.ladder_at(layout, self.cell, side)?;
            let inward = (ladder.foot - feet).with_y(0.0);
            let offset = Vec2::from_angle(ladder.turn).rotate(inward.xz());
            let spare = layout.hatch_size / 2.0 - offset.abs().max_element();
            let is_on_it = match side {
                Direction::Up => feet.y - ladder.foot.y > CLEARANCE,
                _ => feet.y - ladder.top.y < -0.001,
            };
            let way = if self.field.next(nav, self.cell) == Some(self.cell.neighbor(side)) {
                (spare >= self.radius).then_some(side)
            } else {
                (is_on_it && spare >= 0.0).then_some(side.opposite())
            };
            Some((way?.to_vec3() + 2.0 * inward / layout.hatch_size).normalize())
        };
        nav.climbs.then_some(())?;
        climb(Direction::Up).or_else(|| climb(Direction::Down))
    }
}
