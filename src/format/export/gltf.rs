//! A binary glTF: a node for each floor, and under it a mesh for each surface and a node for each marker.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use bevy::prelude::*;
use gltf_json::{
    Accessor, Buffer, Index, Material, Mesh, Node, Root, Scene,
    accessor::{ComponentType, GenericComponentType, Type},
    buffer::{Target, View},
    material::{AlphaMode, PbrBaseColorFactor, StrengthFactor},
    mesh::{Mode, Primitive, Semantic},
    scene::UnitQuaternion,
    validation::Checked::Valid,
};
use serde_json::{json, value::to_raw_value};

use super::{
    faces::Faces,
    model::{Model, Surface},
};

#[derive(Default)]
struct File {
    root: Root,
    binary: Vec<u8>,
    materials: BTreeMap<Surface, Index<Material>>,
}

pub(super) fn write(model: &Model, out: &mut impl Write) -> io::Result<()> {
    let (mut file, mut floors) = (File::default(), vec![Vec::new(); model.floors as usize]);
    let mut surfaces = BTreeMap::<(usize, Surface), Faces>::new();
    for piece in &model.pieces {
        if let Some(surface @ (Surface::Floor | Surface::Wall | Surface::Roof)) =
            Surface::of(&piece.role)
        {
            surfaces
                .entry((model.floor_of(piece), surface))
                .or_default()
                .add(&piece.shape, piece.transform);
        }
    }
    for ((floor, surface), faces) in surfaces {
        let name = format!("{}s_{floor}", surface.name());
        let mesh = Some(file.add_mesh(&name, &faces, surface));
        floors[floor].push(file.root.push(Node {
            name: Some(name),
            mesh,
            ..default()
        }));
    }
    for marker in model.markers() {
        let (piece, mut faces) = (marker.piece, Faces::default());
        faces.add(&piece.shape, Transform::IDENTITY);
        let node = Node {
            mesh: Surface::of(&piece.role).map(|it| file.add_mesh(&marker.name, &faces, it)),
            name: Some(marker.name),
            translation: Some(piece.transform.translation.into()),
            rotation: Some(UnitQuaternion(piece.transform.rotation.normalize().into())),
            extras: Some(to_raw_value(&marker.data)?),
            ..default()
        };
        floors[model.floor_of(piece)].push(file.root.push(node));
    }
    let parent = |name: String, children: Vec<Index<Node>>| Node {
        name: Some(name),
        children: Some(children).filter(|it| !it.is_empty()),
        ..default()
    };
    let floors = floors
        .into_iter()
        .zip(0..)
        .map(|(nodes, floor)| file.root.push(parent(format!("floor_{floor}"), nodes)));
    let maze = parent("maze".into(), floors.collect());
    let extras = model
        .seed
        .map(|seed| to_raw_value(&json!({"seed": seed.to_string()})))
        .transpose()?;
    let nodes = vec![file.root.push(Node { extras, ..maze })];
    file.root.scene = Some(file.root.push(Scene {
        nodes,
        name: None,
        extensions: None,
        extras: None,
    }));
    file.finish(out)
}

impl File {
    fn add_mesh(&mut self, name: &str, faces: &Faces, surface: Surface) -> Index<Mesh> {
        let vectors =
            |all: &[Vec3]| Vec::from_iter(all.iter().flat_map(Vec3::to_array).map(f32::to_bits));
        let positions = self.add_accessor(&vectors(&faces.positions), Type::Vec3);
        let bound = |pick: fn(Vec3, Vec3) -> Vec3| {
            faces
                .positions
                .iter()
                .copied()
                .reduce(pick)
                .map(|it| json!(it.to_array()))
        };
        let accessor = &mut self.root.accessors[positions.value()];
        (accessor.min, accessor.max) = (bound(Vec3::min), bound(Vec3::max));
        let uvs = Vec::from_iter(faces.uvs.iter().flat_map(Vec2::to_array).map(f32::to_bits));
        let attributes = [
            (Valid(Semantic::Positions), positions),
            (
                Valid(Semantic::Normals),
                self.add_accessor(&vectors(&faces.normals), Type::Vec3),
            ),
            (
                Valid(Semantic::TexCoords(0)),
                self.add_accessor(&uvs, Type::Vec2),
            ),
        ];
        let primitive = Primitive {
            attributes: attributes.into(),
            indices: Some(self.add_accessor(&faces.indices, Type::Scalar)),
            material: Some(
                *self
                    .materials
                    .entry(surface)
                    .or_insert_with(|| self.root.push(material(surface))),
            ),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: None,
        };
        self.root.push(Mesh {
            name: Some(name.into()),
            primitives: vec![primitive],
            weights: None,
            extensions: None,
            extras: None,
        })
    }

    /// Scalars are indices, and vectors the bits of floats.
    fn add_accessor(&mut self, words: &[u32], kind: Type) -> Index<Accessor> {
        let (target, component) = match kind {
            Type::Scalar => (Target::ElementArrayBuffer, ComponentType::U32),
            _ => (Target::ArrayBuffer, ComponentType::F32),
        };
        let view = self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some(self.binary.len().into()),
            byte_length: (4 * words.len()).into(),
            target: Some(Valid(target)),
            byte_stride: None,
            name: None,
            extensions: None,
            extras: None,
        });
        self.binary
            .extend(words.iter().flat_map(|it| it.to_le_bytes()));
        self.root.push(Accessor {
            buffer_view: Some(view),
            count: (words.len() / kind.multiplicity()).into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(kind),
            byte_offset: None,
            min: None,
            max: None,
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: None,
        })
    }

    /// A header, and a chunk each of JSON and of the buffer, both a multiple of four bytes long.
    fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        self.root.asset.generator = Some("bevy_maze".into());
        self.root.push(Buffer {
            byte_length: self.binary.len().into(),
            uri: None,
            name: None,
            extensions: None,
            extras: None,
        });
        let mut json = self.root.to_vec()?;
        json.resize(json.len().next_multiple_of(4), b' ');
        let length = |bytes: usize| {
            u32::try_from(bytes)
                .map(u32::to_le_bytes)
                .map_err(io::Error::other)
        };
        let whole = length(28 + json.len() + self.binary.len())?;
        let parts: [&[u8]; 8] = [
            b"glTF\x02\0\0\0",
            &whole,
            &length(json.len())?,
            b"JSON",
            &json,
            &length(self.binary.len())?,
            b"BIN\0",
            &self.binary,
        ];
        parts.into_iter().try_for_each(|part| out.write_all(part))
    }
}

fn material(surface: Surface) -> Material {
    let mut material = Material {
        name: Some(surface.name().into()),
        ..default()
    };
    material.pbr_metallic_roughness.base_color_factor = PbrBaseColorFactor(surface.rgba());
    material.pbr_metallic_roughness.metallic_factor = StrengthFactor(0.0);
    if surface.rgba()[3] < 1.0 {
        material.alpha_mode = Valid(AlphaMode::Blend);
    }
    material
}
