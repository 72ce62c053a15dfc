//! Ladders. Walking into one takes a body to its other end, and pulling back takes it back.

use bevy::prelude::*;

use super::body::{Climb, Locomotion, center_height};
use crate::world::MazeView;

/// Climbing speed as a fraction of walking speed.
const CLIMB_SPEED: f32 = 0.65;

/// The body's feet, in the maze's own space.
fn feet(maze: &MazeView, middle: Vec3) -> Vec3 {
    maze.level.to_local(middle) - Vec3::Y * center_height(maze.layout())
}

/// The height of the middle of a body that stands on top of a ladder, if it is at or above one.
pub(super) fn hatch_level(maze: &MazeView, middle: Vec3) -> Option<f32> {
    let (ladder, _) = maze.level.ladder_at(maze.level.to_local(middle))?;
    let standing = ladder.top + Vec3::Y * center_height(maze.layout());
    (feet(maze, middle).y > ladder.top.y - maze.layout().body_radius)
        .then(|| (maze.level.transform * standing).y)
}

/// How a body moves on a ladder this frame, or `None` if it is on none.
///
/// `wish` is the level direction that it wants to walk in, and `stride` how far that would take it.
pub(super) fn step(
    locomotion: &mut Locomotion,
    maze: &MazeView,
    middle: Vec3,
    wish: Vec3,
    stride: f32,
) -> Option<Vec3> {
    let is_restored = std::mem::take(&mut locomotion.just_restored);
    let Some((ladder, _)) = maze.level.ladder_at(maze.level.to_local(middle)) else {
        (locomotion.climb, locomotion.just_climbed) = (None, false);
        return None;
    };
    let feet = feet(maze, middle);
    let push = wish
        .normalize_or_zero()
        .dot(maze.level.transform.rotation() * ladder.ahead());
    let (pushing, pulling) = (push > 0.5, push < -0.5);
    locomotion.just_climbed &= pushing;
    locomotion.climb.take_if(|climb| climb.ladder != ladder);
    let margin = maze.layout().body_radius;
    let reachable = feet.y < ladder.top.y + margin;
    if is_restored && (ladder.foot.y + margin..ladder.top.y - margin / 4.0).contains(&feet.y) {
        let upwards = true;
        locomotion.climb = Some(Climb { ladder, upwards });
    } else if locomotion.climb.is_none() && pushing && reachable && !locomotion.just_climbed {
        let upwards = feet.y < ladder.foot.midpoint(ladder.top).y;
        locomotion.climb = Some(Climb { ladder, upwards });
    }
    let Climb { upwards, .. } = locomotion.climb?;
    (locomotion.ground, locomotion.rise_speed) = (None, 0.0);
    let reach = CLIMB_SPEED * stride;
    let sign = (f32::from(pushing) - f32::from(pulling)) * if upwards { 1.0 } else { -1.0 };
    // It is drawn to the middle of the hatch first, so that it never hits the rim.
    let aside = (ladder.foot - feet).with_y(0.0);
    let clearance = maze.layout().hatch_size / 2.0 - maze.layout().body_radius;
    let centred = aside.length() - stride < clearance / 2.0;
    let height = (feet.y + f32::from(centred) * sign * reach).clamp(ladder.foot.y, ladder.top.y);
    let end = if sign > 0.0 { ladder.top } else { ladder.foot };
    if sign != 0.0 && height == end.y {
        (locomotion.climb, locomotion.just_climbed, locomotion.ground) =
            (None, pushing, Some(Vec3::Y));
    }
    let motion = aside.clamp_length_max(stride).with_y(height - feet.y);
    Some(maze.level.transform.affine().transform_vector3(motion))
}
