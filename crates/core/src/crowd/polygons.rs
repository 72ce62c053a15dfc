//! Steering through hexagons, triangles and rings: from doorway to doorway, and straight where
//! raycasts find the way clear.

use std::f32::consts::TAU;

use bevy_math::{Quat, Vec3};

use super::body::Body;
use crate::tiling::TiledMaze;

/// How near to a point counts as being there, in metres.
const NEAR: f32 = 0.06;

/// The unit vector to move along, for a body that is on no ladder. Zero once it has arrived.
pub(super) fn heading(body: &Body, maze: &TiledMaze) -> Vec3 {
    let way = horizontal_heading(body, maze).normalize_or_zero();
    let rise = way.length() * body.settling(body.nav.layout.center_in(maze, body.cell).y);
    way.with_y(rise).normalize_or_zero()
}

fn horizontal_heading(body: &Body, maze: &TiledMaze) -> Vec3 {
    let (cell, feet, radius, sight) = (body.cell, body.feet, body.radius, body.nav.sight);
    let layout = body.nav.layout;
    let (center, target) = (layout.center_in(maze, cell), body.target.with_y(feet.y));
    let towards = |point: Vec3| match point - feet {
        way if way.length() > NEAR => way,
        _ => Vec3::ZERO,
    };
    let knee = center.y + layout.headroom() / 4.0;
    let is_clear = |to: &Vec3, beyond: f32| {
        let (from, to) = (feet.with_y(knee), to.with_y(knee));
        let ahead = (to - from).normalize_or_zero() * radius;
        let line = |share: f32| {
            let aside = share * ahead.cross(Vec3::Y);
            sight.sees(from + aside, to + aside + beyond * ahead)
        };
        [0.0, -1.0, 1.0, -0.5, 0.5].into_iter().all(line)
    };
    if body.field.target.floor == cell.floor && body.steps < 4 && is_clear(&target, 0.0) {
        // The body stops short of a wall that its target stands against.
        let step = feet + (target - feet).clamp_length_max(2.0 * NEAR);
        return towards(if is_clear(&step, 1.0) { target } else { feet });
    }
    let aims = match body.field.next(body.nav, cell) {
        Some(next) if next.floor != cell.floor => {
            let foot = layout.ladder_in(maze, cell.min(next)).foot.with_y(center.y);
            // In 2D a body that is wider than the hatch need only get onto its edge.
            let short = f32::from(body.nav.is_flat) * 0.4 * layout.hatch_size;
            [foot, foot.move_towards(center, short)]
        }
        Some(next) => {
            let doorway = layout.doorway(maze, cell, next);
            let beyond = doorway + (doorway - center).normalize_or_zero() * 4.0 * NEAR;
            [layout.center_in(maze, next), beyond]
        }
        // The target is in this cell, too near a wall or round the bend of a ring.
        None => {
            let shares = [0.9, 0.8, 0.7, 0.6, 0.5, 0.3].map(|it| center.lerp(target, it));
            let is_roomy = |it: &Vec3| is_clear(it, 1.0);
            [shares.into_iter().find(is_roomy).unwrap_or(center); 2]
        }
    };
    if let Some(aim) = aims.into_iter().find(|aim| is_clear(aim, 0.0)) {
        return towards(aim.with_y(feet.y));
    }
    // Back to the middle of its cell, and off any wall that it is about to touch.
    let push = |turn: u8| {
        let way = Quat::from_rotation_y(f32::from(turn) * TAU / 16.0) * Vec3::X;
        let hit = sight.cast(feet.with_y(knee), way, radius + NEAR)?;
        Some(hit.normal * 2.0 * (radius + NEAR - hit.distance) / NEAR)
    };
    let away = (0..16)
        .filter_map(push)
        .max_by(|a, b| a.length().total_cmp(&b.length()));
    towards(center.with_y(feet.y)).normalize_or_zero()
        + away.unwrap_or_default().clamp_length_max(0.95)
}
