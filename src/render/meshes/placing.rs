//! Puts a model together from parts that are each built about the origin.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::quads::Quads;

/// The width and height of a doorway in the default layout, in metres.
const DOORWAY: Vec2 = Vec2::new(2.7, 2.8);

pub(super) fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// Moves a part to `origin`, and turns its Y axis towards `way`.
pub(super) fn pointing(origin: Vec3, way: Vec3) -> Transform {
    let turn = Quat::from_rotation_arc(Vec3::Y, way.normalize_or(Vec3::Y));
    Transform::from_translation(origin).with_rotation(turn)
}

pub(super) fn half_turn() -> Transform {
    Transform::from_rotation(Quat::from_rotation_y(PI))
}

/// The middles of the equal parts, each about `pitch` wide, of a width that is centred on 0.
pub(super) fn spaced(width: f32, pitch: f32) -> impl ExactSizeIterator<Item = f32> + Clone {
    let count = (width / pitch).round().clamp(1.0, 40.0);
    (0..count as u32).map(move |part| width * ((part as f32 + 0.5) / count - 0.5))
}

impl Quads {
    /// Transforms what `build` adds, texture and all. The scale must not be negative.
    pub(super) fn placed(&mut self, place: Transform, build: impl FnOnce(&mut Self)) {
        let first = self.vertices.len();
        build(self);
        let turned = |way: Vec3| place.rotation * way.normalize_or(Vec3::Y);
        for vertex in &mut self.vertices[first..] {
            vertex.position = place.transform_point(vertex.position);
            vertex.normal = turned(vertex.normal / place.scale);
            vertex.tangent = turned(vertex.tangent.xyz() * place.scale).extend(1.0);
        }
    }

    pub(super) fn scaled(&mut self, scale: f32, build: impl FnOnce(&mut Self)) {
        self.placed(Transform::from_scale(Vec3::splat(scale)), build);
    }

    /// Builds on the face that is `depth` along +Z, and again on the opposite face.
    pub(super) fn on_both_faces(&mut self, depth: f32, build: impl Fn(&mut Self)) {
        for side in [Transform::IDENTITY, half_turn()] {
            self.placed(side, |quads| quads.placed(at(0.0, 0.0, depth), &build));
        }
    }

    /// Shrinks fittings, which are modelled in metres, to suit a small doorway. `build` is given
    /// the size that it must fill.
    pub(super) fn in_doorway(&mut self, size: Vec3, build: impl FnOnce(&mut Self, Vec3)) {
        let scale = (size.xy() / DOORWAY).min_element().clamp(1e-3, 1.0);
        self.scaled(scale, |quads| build(quads, size / scale));
    }
}
