//! Flat polygons, whose X and Y are the world's X and Z. Their corners run clockwise as seen from above.
//! A 2D maze's polygons have the same winding in their own X and Y, where it is counterclockwise.

use bevy_math::Vec2;

/// Corners that are nearer than this are one, in metres.
const SAME: f32 = 1e-3;

/// Each corner with the next.
pub fn edges(corners: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> + Clone + '_ {
    (0..corners.len()).map(|at| [corners[at], corners[(at + 1) % corners.len()]])
}

/// The unit vector out of a polygon through one of its edges.
pub fn outward([from, to]: [Vec2; 2]) -> Vec2 {
    (from - to).perp().normalize_or_zero()
}

/// How far outside an edge's line a point lies. It is negative on the inner side.
pub fn distance(edge: [Vec2; 2], point: Vec2) -> f32 {
    (point - edge[0]).dot(outward(edge))
}

/// The corners of an axis-aligned rectangle.
pub fn rectangle(min: Vec2, max: Vec2) -> Vec<Vec2> {
    vec![min, min.with_x(max.x), max, min.with_y(max.y)]
}

/// The mean of the corners.
pub fn middle(corners: &[Vec2]) -> Vec2 {
    corners.iter().sum::<Vec2>() / corners.len() as f32
}

/// The part of a convex polygon that lies behind a line through `point`, unless that is a sliver.
pub fn behind(corners: &[Vec2], point: Vec2, normal: Vec2) -> Option<Vec<Vec2>> {
    let height = |corner: Vec2| (corner - point).dot(normal);
    corners.iter().any(|&it| height(it) < -SAME).then_some(())?;
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for [from, to] in edges(corners) {
        let (here, next) = (height(from), height(to));
        kept.extend((here <= SAME).then_some(from));
        if here.min(next) < -SAME && here.max(next) > SAME {
            kept.push(from.lerp(to, here / (here - next)));
        }
    }
    (kept.len() > 2).then_some(kept)
}

/// What is left of a convex polygon round a convex hole, in convex parts.
pub(super) fn without(corners: Vec<Vec2>, hole: &[Vec2]) -> Vec<Vec<Vec2>> {
    let (mut parts, mut rest) = (Vec::new(), corners.clone());
    for edge in edges(hole) {
        parts.extend(behind(&rest, edge[0], -outward(edge)));
        match behind(&rest, edge[0], outward(edge)) {
            Some(inner) => rest = inner,
            None => return vec![corners],
        }
    }
    parts
}

/// Cuts a polygon into convex ones, along lines from a `hub` that sees all of it.
pub(super) fn convex_parts(corners: Vec<Vec2>, hub: Vec2) -> Vec<Vec<Vec2>> {
    let is_convex = |corners: &[Vec2]| {
        let mut turns = edges(corners).zip(edges(corners).cycle().skip(1));
        turns.all(|(edge, [_, next])| (next - edge[1]).dot(outward(edge)) <= SAME)
    };
    if is_convex(&corners) {
        return vec![corners];
    }
    let mut parts: Vec<Vec<Vec2>> = Vec::new();
    for [from, to] in edges(&corners) {
        let last = parts.last_mut();
        match last.filter(|part| is_convex(&[&part[..], &[to]].concat())) {
            Some(part) => part.push(to),
            None => parts.push(vec![hub, from, to]),
        }
    }
    parts
}
