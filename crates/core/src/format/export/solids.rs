//! A model as simulators have it: x east, y north and z up.

use std::f32::consts::FRAC_PI_2;

use bevy_math::{Quat, Vec2, Vec3, Vec3Swizzles};
use bevy_transform::components::Transform;

use super::model::{Model, Surface, name};
use crate::geometry::{Piece, Prism, Role, Shape, polygon};

/// A convex part of a wall, a slab, a flight, a window or a prop.
pub(super) struct Solid<'a> {
    role: &'a Role,
    pub(super) surface: Surface,
    pub(super) floor: usize,
    /// Of its middle.
    pub(super) pose: Transform,
    pub(super) form: Form,
}

impl Solid<'_> {
    /// A prop is named as its marker is, and the rest by their `number` among the solids.
    pub(super) fn name(&self, number: usize) -> String {
        match self.role {
            Role::Prop(prop) => name(self.surface.name(), prop.id.0, &prop.kind),
            _ => name(self.surface.name(), number as u32, ""),
        }
    }
}

pub(super) enum Form {
    /// Its whole size.
    Box(Vec3),
    /// Its corners, counterclockwise, and its height.
    Prism(Vec<Vec2>, f32),
}

/// From +Y up to +Z up.
fn z_up(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, -vector.z, vector.y)
}

impl Model {
    fn simulated(&self, pose: Transform) -> Transform {
        let axis = z_up(pose.rotation.xyz());
        Transform::from_translation(z_up(pose.translation - self.origin))
            .with_rotation(Quat::from_vec4(axis.extend(pose.rotation.w)))
    }

    /// A marker faces along its own x, as a robot does.
    pub(super) fn marker_pose(&self, piece: &Piece) -> Transform {
        self.simulated(piece.transform) * Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2))
    }

    /// All that stops a body, floor by floor, with every door open: nothing in a simulator would open one.
    pub(super) fn solids(&self) -> Vec<Solid<'_>> {
        let mut solids = Vec::new();
        for piece in &self.pieces {
            let Some(surface) = Surface::of(&piece.role).filter(|&it| it != Surface::Door) else {
                continue;
            };
            let at = Transform::from_translation;
            let blocks = (piece.shape.blocks()).map(|it| (at(it.center), Form::Box(it.size.xzy())));
            let ramp = match piece.shape {
                Shape::Ramp(size) => Some(plank(size, self.layout.slab_thickness)),
                _ => None,
            };
            let prisms = piece.shape.prisms().iter().map(upright);
            let (parts, floor) = (blocks.chain(prisms).chain(ramp), self.floor_of(piece));
            solids.extend(parts.map(|(pose, form)| Solid {
                role: &piece.role,
                surface,
                floor,
                pose: self.simulated(piece.transform * pose),
                form,
            }));
        }
        solids.sort_by_key(|it| it.floor);
        solids
    }
}

/// A tilted box whose top is a ramp's slope. Every simulator has boxes.
fn plank(ramp: Vec3, thickness: f32) -> (Transform, Form) {
    let slope = Vec3::new(0.0, ramp.y, -ramp.z);
    let tilt = Quat::from_rotation_x(ramp.y.atan2(ramp.z));
    let middle = (slope - tilt * Vec3::Y * thickness) / 2.0;
    let form = Form::Box(Vec3::new(ramp.x, slope.length(), thickness));
    let pose = Transform::from_translation(middle).with_rotation(tilt);
    (pose, form)
}

/// A prism, as a box if it is one.
fn upright(prism: &Prism) -> (Transform, Form) {
    let (middle, height) = (polygon::middle(&prism.corners), prism.top - prism.bottom);
    let pose = Transform::from_xyz(middle.x, prism.bottom + height / 2.0, middle.y);
    let mirrored = |&it: &Vec2| (it - middle) * Vec2::new(1.0, -1.0);
    let corners = Vec::from_iter(prism.corners.iter().rev().map(mirrored));
    match corners[..] {
        [a, b, c, d] if (a + c).length() < 1e-4 && (a.length() - d.length()).abs() < 1e-4 => (
            pose.with_rotation(Quat::from_rotation_y((b - a).to_angle())),
            Form::Box(Vec3::new(a.distance(b), b.distance(c), height)),
        ),
        _ => (pose, Form::Prism(corners, height)),
    }
}
