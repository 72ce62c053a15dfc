//! Steering round obstacles, in a room that has a floor map.

use bevy_math::Vec3;

use super::body::Body;
use crate::dungeon::interior::floor_map::FloorMap;

/// How near its goal a body stops, in metres.
const ARRIVED: f32 = 0.1;

/// How far ahead of its feet a body aims at the terrain, in metres.
const AHEAD: f32 = 0.25;

/// The unit vector to move along, or zero once the body has arrived. `None` if it is walled in.
pub(super) fn heading(body: &Body, map: &FloorMap) -> Option<Vec3> {
    let Body {
        nav, field, feet, ..
    } = *body;
    let is_here = map.outline.contains(field.target);
    let (aim, is_goal) = match is_here.then(|| map.towards(feet, body.target)).flatten() {
        Some(found) => found,
        // Only the way out that is nearest to the target is sure to lead nearer from anywhere in
        // the room. A body that chose by its own cell could dither between two.
        None => field.exits(nav, map).iter().find_map(|&(cell, side)| {
            let beyond = nav.interior.map(cell.neighbor(side));
            Some((
                map.towards_exit(feet, (cell, side), beyond.as_deref())?,
                false,
            ))
        })?,
    };
    let way = (aim - feet).with_y(0.0);
    if is_goal && way.length() < ARRIVED {
        return Some(Vec3::ZERO);
    }
    let way = way.normalize_or_zero();
    let climb = match nav
        .interior
        .obstacles
        .terrain()
        .filter(|it| it.has(body.cell) && !nav.is_flat)
    {
        Some(terrain) => ((terrain.floor_at(feet.with_y(aim.y) + way * AHEAD).height - feet.y)
            / AHEAD)
            .clamp(-1.0, 1.0),
        None => body.settling(aim.y),
    };
    Some(way.with_y(climb).normalize_or_zero())
}
