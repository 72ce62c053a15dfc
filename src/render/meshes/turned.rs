//! Round, smooth-shaded shapes.

use std::f32::consts::TAU;

use bevy::{math::vec3, prelude::*};

use super::{
    placing::pointing,
    quads::{Quads, Vertex},
};

/// The cosine of the sharpest bend in a profile that is still shaded smoothly: about 55°.
const SMOOTH: f32 = 0.57;

impl Quads {
    /// Turns a profile of radii and heights about Y. It runs up the outside, and an end is open
    /// unless its radius is 0. Sharp bends stay sharp.
    pub(super) fn lathe(&mut self, profile: &[(f32, f32)], sides: u32) {
        let point = |index: usize| Vec2::from(profile[index.min(profile.len() - 1)]);
        let mut rows = Vec::new();
        for index in 0..profile.len() {
            let here = point(index);
            // As long as their segments, so that a small chamfer hardly bends a large face.
            let steps = [
                here - point(index.saturating_sub(1)),
                point(index + 1) - here,
            ];
            let [below, above] = steps.map(|step| -step.perp());
            if below.dot(above) >= SMOOTH * below.length() * above.length() {
                rows.push((here, below + above));
            } else {
                rows.extend([(here, below), (here, above)]);
            }
        }
        self.revolve(&rows, sides);
    }

    /// A torus about Y. `radius` is to the middle of its wire.
    pub(super) fn ring(&mut self, radius: f32, wire_radius: f32, sides: u32) {
        let wire_sides = (sides / 2).clamp(3, 8);
        let row = |side: u32| {
            let normal = Vec2::from_angle(TAU * (side % wire_sides) as f32 / wire_sides as f32);
            (Vec2::X * radius + normal * wire_radius, normal)
        };
        self.revolve(&Vec::from_iter((0..=wire_sides).map(row)), sides);
    }

    /// A cylinder with closed ends.
    pub(super) fn rod(&mut self, [from, to]: [Vec3; 2], radius: f32, sides: u32) {
        let length = from.distance(to);
        let profile = [(0.0, 0.0), (radius, 0.0), (radius, length), (0.0, length)];
        self.placed(pointing(from, to - from), |it| it.lathe(&profile, sides));
    }

    /// A domed head that faces +Z.
    pub(super) fn rivet(&mut self, foot: Vec3, radius: f32) {
        let dome = [
            (Vec2::X * radius, Vec2::ONE),
            (Vec2::Y * 0.6 * radius, Vec2::Y),
        ];
        self.placed(pointing(foot, Vec3::Z), |it| it.revolve(&dome, 6));
    }

    /// Each row is a point of the profile and its normal. U runs around, and V down the profile.
    fn revolve(&mut self, rows: &[(Vec2, Vec2)], sides: u32) {
        let widest = rows.iter().map(|row| row.0.x).fold(0.0, f32::max);
        let mut length = 0.0;
        for (index, &(point, normal)) in rows.iter().enumerate() {
            let (first, previous) = (self.vertices.len() as u32, rows[index.saturating_sub(1)].0);
            length += point.distance(previous);
            self.vertices.extend((0..=sides).map(|side| {
                let way = Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32);
                let turned = |flat: Vec2| vec3(flat.x * way.x, flat.y, -flat.x * way.y);
                Vertex {
                    position: turned(point),
                    normal: turned(normal.normalize_or(Vec2::Y)),
                    tangent: Vec4::new(-way.y, 0.0, -way.x, 1.0),
                    uv: Vec2::new(TAU * widest * side as f32 / sides as f32, -length),
                }
            }));
            if point == previous {
                continue;
            }
            for upper in first..first + sides {
                let lower = upper - sides - 1;
                // On the axis, one triangle of each pair has no area.
                if previous.x > 0.0 {
                    self.indices.extend([lower, lower + 1, upper + 1]);
                }
                if point.x > 0.0 {
                    self.indices.extend([lower, upper + 1, upper]);
                }
            }
        }
    }
}
