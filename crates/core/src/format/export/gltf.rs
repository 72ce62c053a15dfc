//! A binary glTF: a node for each floor, and under it a mesh for each surface and a node for each marker.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use bevy_math::{Vec2, Vec3};
use bevy_transform::components::Transform;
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
    faces::{Faces, Part},
    model::{Model, Surface},
};
use crate::geometry::Role;

/// The triangles of a large level are many times its pieces, so they are never all in memory:
/// they are made once to be measured, and again for each accessor that is written.
#[derive(Default)]
struct File<'a> {
    root: Root,
    meshes: Vec<Vec<Part<'a>>>,
    /// The length of the buffer.
    bytes: usize,
    materials: BTreeMap<Surface, Index<Material>>,
}

pub(super) fn write(model: &Model, out: &mut impl Write) -> io::Result<()> {
    let (mut file, mut floors) = (File::default(), vec![Vec::new(); model.floors as usize]);
    let mut surfaces = BTreeMap::<(usize, Surface), Vec<Part>>::new();
    for piece in &model.pieces {
        let is_fixed = |it: &Surface| *it <= Surface::Roof;
        if let Some(surface) = Surface::of(&piece.role).filter(is_fixed) {
            let floor = model.floor_of(piece);
            let parts = surfaces.entry((floor, surface)).or_default();
            parts.push((&piece.shape, piece.transform));
        }
    }
    let named = |name: String, children: Vec<Index<Node>>| Node {
        name: Some(name),
        children: Some(children).filter(|it| !it.is_empty()),
        ..Default::default()
    };
    for ((floor, surface), parts) in surfaces {
        let name = format!("{}s_{floor}", surface.name());
        let mesh = Some(file.add_mesh(&name, parts, surface));
        let node = named(name, Vec::new());
        floors[floor].push(file.root.push(Node { mesh, ..node }));
    }
    let mut boxes = BTreeMap::new();
    for marker in model.markers() {
        let piece = marker.piece;
        let parts = vec![(&piece.shape, Transform::IDENTITY)];
        let mesh = Surface::of(&piece.role).map(|surface| match &piece.role {
            // Props of one size share a mesh.
            Role::Prop(prop) => *(boxes.entry(prop.size.to_array().map(f32::to_bits)))
                .or_insert_with(|| file.add_mesh(&marker.name, parts, surface)),
            _ => file.add_mesh(&marker.name, parts, surface),
        });
        let node = Node {
            mesh,
            name: Some(marker.name),
            translation: Some(piece.transform.translation.into()),
            rotation: Some(UnitQuaternion(piece.transform.rotation.normalize().into())),
            extras: Some(to_raw_value(&marker.data)?),
            ..Default::default()
        };
        floors[model.floor_of(piece)].push(file.root.push(node));
    }
    let floor = |(nodes, floor)| file.root.push(named(format!("floor_{floor}"), nodes));
    let floors = floors.into_iter().zip(0..).map(floor);
    let maze = named("maze".into(), floors.collect());
    let extras = model.seed.map(|seed| json!({"seed": seed.to_string()}));
    let extras = extras.as_ref().map(to_raw_value).transpose()?;
    let nodes = vec![file.root.push(Node { extras, ..maze })];
    file.root.scene = Some(file.root.push(Scene {
        nodes,
        name: None,
        extensions: None,
        extras: None,
    }));
    file.finish(out)
}

impl<'a> File<'a> {
    fn add_mesh(&mut self, name: &str, parts: Vec<Part<'a>>, surface: Surface) -> Index<Mesh> {
        let (mut vertices, mut indices, mut min, mut max) = (0, 0, Vec3::MAX, Vec3::MIN);
        for faces in parts.iter().map(Faces::of) {
            vertices += faces.positions.len();
            indices += faces.indices.len();
            (faces.positions.iter()).for_each(|&it| (min, max) = (min.min(it), max.max(it)));
        }
        self.meshes.push(parts);
        let mut add = |name, kind| (Valid(name), self.add_accessor(vertices, kind));
        let [at, normal] = [Semantic::Positions, Semantic::Normals].map(|it| add(it, Type::Vec3));
        let attributes = [at, normal, add(Semantic::TexCoords(0), Type::Vec2)];
        let positions = &mut self.root.accessors[attributes[0].1.value()];
        [positions.min, positions.max] = [min, max].map(|it| Some(json!(it.to_array())));
        let indices = self.add_accessor(indices, Type::Scalar);
        let add_material = || self.root.push(material(surface));
        let primitive = Primitive {
            attributes: attributes.into(),
            indices: Some(indices),
            material: Some(*self.materials.entry(surface).or_insert_with(add_material)),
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

    /// Scalars are indices, and vectors are of floats.
    fn add_accessor(&mut self, count: usize, kind: Type) -> Index<Accessor> {
        let (target, component) = match kind {
            Type::Scalar => (Target::ElementArrayBuffer, ComponentType::U32),
            _ => (Target::ArrayBuffer, ComponentType::F32),
        };
        let bytes = 4 * count * kind.multiplicity();
        let view = self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some(self.bytes.into()),
            byte_length: bytes.into(),
            target: Some(Valid(target)),
            byte_stride: None,
            name: None,
            extensions: None,
            extras: None,
        });
        self.bytes += bytes;
        self.root.push(Accessor {
            buffer_view: Some(view),
            count: count.into(),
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
            byte_length: self.bytes.into(),
            uri: None,
            name: None,
            extensions: None,
            extras: None,
        });
        let mut json = self.root.to_vec()?;
        json.resize(json.len().next_multiple_of(4), b' ');
        let fit = |bytes: usize| u32::try_from(bytes).map_err(io::Error::other);
        let length = |bytes| fit(bytes).map(u32::to_le_bytes);
        let whole = length(28 + json.len() + self.bytes)?;
        let [text, buffer] = [length(json.len())?, length(self.bytes)?];
        let header = b"glTF\x02\0\0\0";
        let parts: [&[u8]; 7] = [header, &whole, &text, b"JSON", &json, &buffer, b"BIN\0"];
        parts.into_iter().try_for_each(|part| out.write_all(part))?;
        let accessors = self.meshes.iter().flat_map(|parts| [parts; 4]);
        for (parts, accessor) in accessors.zip((0..4).cycle()) {
            let mut first = 0;
            for faces in parts.iter().map(Faces::of) {
                let floats = match accessor {
                    0 => Vec::from_iter(faces.positions.iter().flat_map(Vec3::to_array)),
                    1 => Vec::from_iter(faces.normals.iter().flat_map(Vec3::to_array)),
                    2 => Vec::from_iter(faces.uvs.iter().flat_map(Vec2::to_array)),
                    _ => Vec::new(),
                };
                let indices = faces.indices.iter().filter(|_| accessor == 3);
                let words = floats.iter().map(|it| it.to_bits());
                let words = words.chain(indices.map(|it| first + it));
                out.write_all(Vec::from_iter(words.map(u32::to_le_bytes)).as_flattened())?;
                first += faces.positions.len() as u32;
            }
        }
        Ok(())
    }
}

fn material(surface: Surface) -> Material {
    let mut material = Material {
        name: Some(surface.name().into()),
        ..Default::default()
    };
    material.pbr_metallic_roughness.base_color_factor = PbrBaseColorFactor(surface.rgba());
    material.pbr_metallic_roughness.metallic_factor = StrengthFactor(0.0);
    if surface.rgba()[3] < 1.0 {
        material.alpha_mode = Valid(AlphaMode::Blend);
    }
    material
}
