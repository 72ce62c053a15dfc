//! The meshes that many entities share.

use bevy::{math::vec3, prelude::*};

use super::{
    blob::blob,
    doors,
    furniture::{Material, ModelId},
    glows, grilles, holders, ironwork, keys, levers,
    quads::Quads,
    stonework,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// About the origin.
    Cuboid,
    /// Sized by the hatch's side, and the height climbed.
    Ladder,
    /// Sized by width, rise and run.
    Steps,
    DoorFrame,
    /// A plain box that stands on the origin.
    Slab,
    Gate,
    Bars,
    Portcullis,
    Emblem,
    Straps,
    Bar,
    Cross,
    /// Sized by the length of its lever's handle, as that is.
    Plate,
    Handle,
    /// Sized by the height at which it floats.
    Key,
    /// A square outline on the floor.
    Pad,
    /// Sized as steps are. So are handrails.
    Flight,
    Handrails,
    Arch,
    Spandrels,
    /// A frame stout enough to hide where rough walls recede from it.
    Timbers,
    /// A theme's door, sized as its leaf is. So is each form down to `Diamond`.
    Boards {
        /// The width of their texture, in millimetres.
        repeat: u32,
    },
    Hinges,
    Panels,
    Pulls,
    Bands,
    BarredGate,
    Shield,
    /// One of several shields. It lies about the origin.
    Badge,
    BadgeKeyhole,
    SpikedPortcullis,
    Diamond,
    /// Sized by the length of its lever's handle, and in Z by how far it is sunk into the wall.
    Mount,
    /// Sized as a handle is. So is its grip.
    Shaft,
    Grip,
    /// A ring on the floor, sized by its diameter and height. So is its inlay.
    Kerb,
    Inlay,
    /// A torch in its bracket, of one size.
    Sconce,
    /// What holds a strip, of one size.
    Housing,
    Flame,
    Beacon,
    /// A bar of light, shaped as a slab.
    Strip,
    /// A key that lies on the origin, sized as one that floats.
    LyingKey,
    /// One material of a built-in prop. Its size is a scale.
    Furniture(ModelId, Material),
    /// A shadow, of one size.
    Blob,
}

/// All that decides a shared mesh, in tenths of a millimetre so that equal ones are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SharedMesh {
    form: Form,
    size: IVec3,
    phase: IVec3,
}

const UNITS: f32 = 10_000.0;

impl SharedMesh {
    pub(crate) fn new(form: Form, size: Vec3) -> Self {
        Self {
            form,
            size: (size * UNITS).round().as_ivec3(),
            phase: IVec3::ZERO,
        }
    }

    /// Moves its texture.
    pub(crate) fn with_phase(self, phase: Vec3) -> Self {
        // To the centimetre, since far from the origin the finer digits are noise.
        let phase = (phase * 100.0).round().as_ivec3() * 100;
        Self { phase, ..self }
    }

    pub(crate) fn mesh(self) -> Mesh {
        let quads = match self.form {
            Form::Blob => return blob(),
            Form::Furniture(model, part) => return model.mesh(part, self.size.as_vec3() / UNITS),
            _ => self.quads(),
        };
        let color = match self.form {
            Form::Flame => glows::flame_color,
            Form::Beacon => glows::beacon_color,
            Form::Strip => glows::strip_color,
            _ => return quads.into_mesh(),
        };
        let share = |height: f32| (height * UNITS / self.size.y.max(1) as f32).min(1.0);
        let colors = quads.vertices.iter().map(|it| color(share(it.position.y)));
        let colors: Vec<Vec4> = colors.collect();
        (quads.into_mesh()).with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
    }

    fn quads(self) -> Quads {
        let mut quads = Quads::new(self.phase.as_vec3() / UNITS);
        let timbers = [Form::Ladder, Form::Bar, Form::Handrails, Form::Timbers];
        quads.is_timber = timbers.contains(&self.form);
        let size = self.size.as_vec3() / UNITS;
        match self.form {
            Form::Cuboid => quads.block(Vec3::ZERO, size),
            Form::Slab | Form::Strip => quads.block(Vec3::Y * size.y / 2.0, size),
            Form::Ladder => ladder(&mut quads, size.x, size.y),
            Form::Steps => steps(&mut quads, size),
            Form::DoorFrame => frame(&mut quads, size, 0.05 * size.x, 0.1 * size.x),
            Form::Gate => ironwork::gate(&mut quads, size),
            Form::Bars => ironwork::bars(&mut quads, size),
            Form::Portcullis => ironwork::portcullis(&mut quads, size),
            Form::Emblem => ironwork::emblem(&mut quads, size),
            Form::Straps => ironwork::straps(&mut quads, size),
            Form::Bar => ironwork::bar(&mut quads, size),
            Form::Cross => ironwork::cross(&mut quads, size),
            Form::Plate => ironwork::plate(&mut quads, size.x),
            Form::Handle => ironwork::handle(&mut quads, size.x),
            Form::Key => keys::key(&mut quads, size.y),
            Form::LyingKey => keys::lying(&mut quads, size.y),
            Form::Furniture(..) | Form::Blob => {}
            Form::Pad => outline(&mut quads, Vec3::Y * size.y / 2.0, size, 0.1 * size.x),
            Form::Flight => stonework::flight(&mut quads, size),
            Form::Handrails => stonework::handrails(&mut quads, size),
            Form::Arch => stonework::arch(&mut quads, size),
            Form::Spandrels => stonework::spandrels(&mut quads, size),
            Form::Timbers => frame(&mut quads, size + Vec3::X * 0.26, 0.27, 0.27),
            Form::Boards { repeat } => doors::boards(&mut quads, size, repeat as f32 / 1000.0),
            Form::Hinges => doors::hinges(&mut quads, size),
            Form::Panels => doors::panels(&mut quads, size),
            Form::Pulls => doors::pulls(&mut quads, size),
            Form::Bands => doors::bands(&mut quads, size),
            Form::BarredGate => grilles::gate(&mut quads, size),
            Form::Shield => grilles::shield(&mut quads, size),
            Form::Badge => grilles::badge(&mut quads, size),
            Form::BadgeKeyhole => grilles::badge_keyhole(&mut quads, size),
            Form::SpikedPortcullis => grilles::portcullis(&mut quads, size),
            Form::Diamond => grilles::diamond(&mut quads, size),
            Form::Mount => levers::mount(&mut quads, size.x, size.z),
            Form::Shaft => levers::shaft(&mut quads, size.x),
            Form::Grip => levers::grip(&mut quads, size.x),
            Form::Kerb => stonework::kerb(&mut quads, size),
            Form::Inlay => stonework::inlay(&mut quads, size),
            Form::Sconce => holders::sconce(&mut quads),
            Form::Housing => holders::housing(&mut quads),
            Form::Flame => glows::flame(&mut quads, size),
            Form::Beacon => glows::beacon(&mut quads, size),
        }
        quads
    }
}

/// It reaches a hatch's width above the upper floor, where a rim marks the hole.
fn ladder(quads: &mut Quads, hatch: f32, rise: f32) {
    let (height, bar) = (rise + hatch, 0.05 * hatch);
    let z = bar - hatch / 2.0;
    for x in [-0.3 * hatch, 0.3 * hatch] {
        quads.block(vec3(x, height / 2.0, z), vec3(1.3 * bar, height, 1.3 * bar));
    }
    let rungs = (height / (0.3 * hatch)).min(200.0) as u32;
    for rung in 1..rungs {
        let center = vec3(0.0, height * rung as f32 / rungs as f32, z);
        quads.block(center, vec3(0.6 * hatch, bar, 0.8 * bar));
    }
    let rim = vec3(hatch + bar, bar / 2.0, hatch + bar);
    outline(quads, Vec3::Y * rise, rim, bar);
}

/// The ramp that bodies walk on passes through the middle of each tread.
fn steps(quads: &mut Quads, size: Vec3) {
    let count = stonework::step_count(size.y);
    for step in 0..count as u32 {
        let height = size.y * (step as f32 + 0.5) / count;
        let z = -size.z * (step as f32 + 0.5) / count;
        let tread = vec3(size.x, height, size.z / count);
        quads.block(vec3(0.0, height / 2.0, z), tread);
    }
}

fn frame(quads: &mut Quads, size: Vec3, beam: f32, lintel: f32) {
    for x in [beam - size.x, size.x - beam] {
        quads.block(vec3(x, size.y, 0.0) / 2.0, size.with_x(beam));
    }
    let top = vec3(size.x - 2.0 * beam, lintel, size.z);
    quads.block(Vec3::Y * (size.y - lintel / 2.0), top);
}

/// Four level bars around a square.
fn outline(quads: &mut Quads, center: Vec3, size: Vec3, bar: f32) {
    for sign in [-0.5, 0.5] {
        quads.block(center + Vec3::Z * sign * (size.z - bar), size.with_z(bar));
        let side = vec3(bar, size.y, size.z - 2.0 * bar);
        quads.block(center + Vec3::X * sign * (size.x - bar), side);
    }
}
