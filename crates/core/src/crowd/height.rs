//! Up and down, in cells of any shape: on ladders, and back to the ground.

use bevy_math::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    geometry::{CLEARANCE, Ladder, MazeLayout},
    grid::Direction,
};

/// The steepest that feet are led back to the ground. A body with gravity hardly feels it.
const SETTLING: f32 = 0.1;

/// The point that decides which cell feet are in. Those that overshoot the bottom of a ladder or a
/// flight are still on its floor.
#[inline]
pub(super) fn ankle(layout: &MazeLayout, feet: Vec3) -> Vec3 {
    feet + Vec3::Y * layout.floor_height / 8.0
}

/// How much feet should rise for each metre that they move, to get back to the ground.
#[inline]
pub(super) fn settling(layout: &MazeLayout, feet: Vec3, ground: f32) -> f32 {
    (6.0 * (ground - feet.y) / layout.cell_size).clamp(-SETTLING, SETTLING)
}

/// Up or down, for feet that are on a ladder or have come to the one that they need.
///
/// `ladder_on` gives the ladder on the `Up` or `Down` side of their cell, and whether the route takes it.
#[inline]
pub(super) fn climb(
    layout: &MazeLayout,
    feet: Vec3,
    radius: f32,
    ladder_on: impl Fn(Direction) -> Option<(Ladder, bool)>,
) -> Option<Vec3> {
    [Direction::Up, Direction::Down]
        .into_iter()
        .find_map(|side| {
            let (ladder, is_needed) = ladder_on(side)?;
            let inward = (ladder.foot - feet).with_y(0.0);
            let offset = Vec2::from_angle(ladder.turn).rotate(inward.xz());
            let spare = layout.hatch_size / 2.0 - offset.abs().max_element();
            let is_on_it = match side {
                Direction::Up => feet.y - ladder.foot.y > CLEARANCE,
                _ => feet.y - ladder.top.y < -0.001,
            };
            let way = if is_needed {
                (spare >= radius).then_some(side)
            } else {
                (is_on_it && spare >= 0.0).then_some(side.opposite())
            };
            Some((way?.to_vec3() + 2.0 * inward / layout.hatch_size).normalize())
        })
}
