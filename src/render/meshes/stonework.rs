//! A theme's doorways, stairs and kerbs.

use std::f32::consts::PI;

use bevy::{math::vec3, prelude::*};

use super::quads::Quads;
use crate::{geometry::Block, grid::Direction};

/// The height of one step of a flight, in metres.
pub(crate) const RISER: f32 = 0.19;

/// The stones of an arch. With an odd number, one is the keystone.
const STONES: u32 = 11;

/// How far a jamb stands into its doorway, in metres.
const JAMB: f32 = 0.13;

const KERB_SIDES: u32 = 40;

pub(super) fn step_count(rise: f32) -> f32 {
    (rise / RISER).round().clamp(1.0, 200.0)
}

/// A place on the arch of a doorway of this size: `share` of the way from left to right, and
/// `outward` metres from the opening, though never outside the doorway.
fn on_arch(size: Vec3, share: f32, outward: f32) -> Vec3 {
    let radii = Vec2::new(size.x / 2.0 - JAMB, 0.26 * size.y);
    let spring = size.y - radii.y - 0.07 * size.y;
    let point = Vec2::from_angle(PI * (1.0 - share)) * (radii + outward);
    let x = point.x.clamp(-size.x / 2.0, size.x / 2.0);
    vec3(x, (spring + point.y).min(size.y), 0.0)
}

/// Both faces of a flat shape, given anticlockwise as seen from +Z.
fn both_faces(quads: &mut Quads, [a, b, c, d]: [Vec3; 4], depth: f32) {
    quads.quad([a, b, c, d].map(|it| it.with_z(depth / 2.0)));
    quads.quad([b, a, d, c].map(|it| it.with_z(-depth / 2.0)));
}

/// Two jambs, and a ring of stones on them.
pub(super) fn arch(quads: &mut Quads, size: Vec3) {
    let spring = on_arch(size, 0.0, 0.0).y;
    for x in [JAMB - size.x, size.x - JAMB] {
        quads.block(vec3(x, spring, 0.0) / 2.0, vec3(JAMB, spring, 0.9 * size.z));
        let impost = vec3(JAMB + 0.03, 0.1, 1.1 * size.z);
        quads.block(vec3(x / 2.0, spring - 0.05, 0.0), impost);
    }
    for stone in 0..STONES {
        let [from, to] = [stone, stone + 1].map(|it| it as f32 / STONES as f32);
        let (thick, depth) = [(0.2, 0.9), (0.27, 1.08)][stone as usize % 2];
        let corners = [(from, 0.0), (to, 0.0), (to, thick), (from, thick)];
        let corners = corners.map(|(share, outward)| on_arch(size, share, outward));
        both_faces(quads, corners, depth * size.z);
        let half = Vec3::Z * depth * size.z / 2.0;
        for (a, b) in [(0, 1), (1, 2), (3, 0)].map(|(a, b)| (corners[a], corners[b])) {
            quads.quad([a - half, b - half, b + half, a + half]);
        }
    }
}

/// The wall between an arch and the ceiling.
pub(super) fn spandrels(quads: &mut Quads, size: Vec3) {
    let mut edge: Vec<Vec3> = (0..=STONES)
        .map(|stone| on_arch(size, stone as f32 / STONES as f32, 0.08))
        .collect();
    (edge[0].x, edge[STONES as usize].x) = (-size.x / 2.0, size.x / 2.0);
    for &[a, b] in edge.array_windows() {
        // Its top edge is level, and so its texture is, if that edge comes first.
        let [left, right] = [a, b].map(|it| it.with_y(size.y));
        let before = quads.vertices.len();
        both_faces(quads, [right, left, a, b], 0.7 * size.z);
        for vertex in &mut quads.vertices[before..] {
            (vertex.uv, vertex.tangent) = (-vertex.uv, (-vertex.tangent).with_w(1.0));
        }
    }
}

/// Treads with a nose, and their risers. The ramp that bodies walk on passes through each tread.
pub(super) fn flight(quads: &mut Quads, size: Vec3) {
    let count = step_count(size.y);
    let (rise, run) = (size.y / count, size.z / count);
    for step in 0..=count as u32 {
        let top = (rise * (step as f32 + 0.5)).min(size.y);
        let (front, depth) = (-run * step as f32, if top < size.y { run } else { 0.0 });
        let corner = vec3(size.x / 2.0, top, front);
        let riser = Block::between(vec3(-corner.x, top - rise, front), corner);
        quads.face(riser, Direction::South);
        let back = vec3(-corner.x, top - 0.05, front - depth);
        let tread = Block::between(back, corner + Vec3::Z * 0.035);
        for side in [Direction::Up, Direction::South, Direction::Down] {
            quads.face(tread, side);
        }
    }
}

/// A handrail on brackets and a string board, along each side of a flight.
pub(super) fn handrails(quads: &mut Quads, size: Vec3) {
    let (climb, length) = (vec3(0.0, size.y, -size.z), size.yz().length());
    let slope = Quat::from_rotation_x(size.y.atan2(size.z));
    for sign in [-1.0, 1.0] {
        let at = |inset: f32, height: f32| vec3(sign * (size.x / 2.0 - inset), height, 0.0);
        let middle = climb / 2.0;
        quads.turned_block(middle + at(0.11, 0.95), vec3(0.07, 0.08, length), slope);
        let board = vec3(0.1, 0.24, 0.95 * length);
        quads.turned_block(middle + at(0.04, 0.02), board, slope);
        for share in [0.04, 0.27, 0.5, 0.73, 0.96] {
            quads.block(climb * share + at(0.11, 0.46), vec3(0.05, 0.94, 0.05));
        }
    }
}

/// A low ring of stone on the floor, sized by its diameter and height.
pub(super) fn kerb(quads: &mut Quads, size: Vec3) {
    let profile = [(0.5, 0.0), (0.493, 0.9), (0.387, 0.9), (0.38, 0.0)];
    let profile = profile.map(|(radius, height)| (radius * size.x, height * size.y));
    quads.lathe(&profile, KERB_SIDES);
}

/// The thin line along the top of a kerb of this size.
pub(super) fn inlay(quads: &mut Quads, size: Vec3) {
    let profile = [(0.452, 0.8), (0.448, 1.0), (0.432, 1.0), (0.428, 0.8)];
    let profile = profile.map(|(radius, height)| (radius * size.x, height * size.y));
    quads.lathe(&profile, KERB_SIDES);
}
