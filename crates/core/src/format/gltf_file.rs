//! Reads the nodes and the triangles of a glTF file. The `gltf` crate trusts its input, so all
//! that would make it panic is checked here first.

use std::path::Path;

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy_math::{Mat4, Vec3};
use gltf::{
    Accessor, Document, Node, Primitive, Scene, Semantic,
    accessor::{DataType, Dimensions},
    buffer::Source,
    mesh::Mode,
};

use super::{Linked, check_limit};
use crate::grid::MazeError;

/// It also ends the walk through nodes that are their own ancestors.
const MAX_NODES: usize = 1 << 16;

const COMPRESSIONS: [&str; 4] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_mesh_quantization",
];

pub(super) struct GltfFile {
    pub(super) document: Document,
    buffers: Vec<Vec<u8>>,
}

fn parse(bytes: &[u8]) -> Result<gltf::Gltf, MazeError> {
    let refuse = |error: &dyn std::fmt::Display| {
        MazeError::file(format!("it is not a glTF file that Bevy loads: {error}"))
    };
    if let [b'g', b'l', b'T', b'F', _, _, _, _, 0..12, 0, 0, 0, ..] = bytes {
        return Err(refuse(&"its length is less than that of its header"));
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let gltf::Gltf { document, blob } =
        gltf::Gltf::from_slice_without_validation(bytes).map_err(|it| refuse(&it))?;
    let root = document.into_json();
    if let Some(name) = root
        .extensions_required
        .iter()
        .find(|it| COMPRESSIONS.contains(&it.as_str()))
    {
        return Err(MazeError::file(format!(
            "it is compressed with {name}, which is not supported: export it without compression"
        )));
    }
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut accessors = primitives.flat_map(|it| it.attributes.values());
    if let Some(index) = accessors.find(|it| it.value() >= root.accessors.len()) {
        return Err(refuse(&format!("it has no accessor {index}")));
    }
    let document = Document::from_json(root).map_err(|it| refuse(&it))?;
    Ok(gltf::Gltf { document, blob })
}

impl GltfFile {
    /// `path` is its own, as `linked` would be given it.
    pub(super) fn read(bytes: &[u8], path: &Path, linked: Linked) -> Result<Self, MazeError> {
        let gltf::Gltf { document, mut blob } = parse(bytes)?;
        let read = |buffer: gltf::Buffer| {
            let bytes = match buffer.source() {
                Source::Bin => blob.take().unwrap_or_default(),
                Source::Uri(uri) if uri.starts_with("data:") => STANDARD
                    .decode(uri.split_once(',').unwrap_or_default().1)
                    .map_err(|error| {
                        MazeError::file(format!("its embedded buffer is damaged: {error}"))
                    })?,
                Source::Uri(uri) => {
                    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
                    let place = format!("its buffer {name:?}, which must lie beside it");
                    linked(&path.with_file_name(&*name)).map_err(|error| error.within(place))?
                }
            };
            match bytes.len() < buffer.length() {
                true => Err(MazeError::file("the file is cut short")),
                false => Ok(bytes),
            }
        };
        let buffers = document.buffers().map(read).collect::<Result<_, _>>()?;
        Ok(Self { document, buffers })
    }

    /// Visits a scene's nodes depth first, each with its place in the scene and with what the visit
    /// of its parent returned.
    pub(super) fn walk<T: Clone + Default>(
        scene: Option<Scene>,
        mut visit: impl FnMut(&Node, Mat4, T) -> Result<T, MazeError>,
    ) -> Result<(), MazeError> {
        let roots = scene.iter().flat_map(Scene::nodes);
        let mut next = Vec::from_iter(roots.map(|node| (node, Mat4::IDENTITY, T::default())));
        let mut count = next.len();
        next.reverse();
        while let Some((node, parent, inherited)) = next.pop() {
            let place = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
            let (own, first) = (visit(&node, place, inherited)?, next.len());
            next.extend(node.children().map(|child| (child, place, own.clone())));
            next[first..].reverse();
            count += next.len() - first;
            check_limit(count, MAX_NODES, "the model has more nodes")?;
        }
        Ok(())
    }

    /// It reads no buffer.
    pub(super) fn count_triangles(primitive: &Primitive) -> usize {
        let corners = primitive
            .indices()
            .or(primitive.get(&Semantic::Positions))
            .map_or(0, |it| it.count());
        match primitive.mode() {
            Mode::Triangles => corners / 3,
            Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
            _ => 0,
        }
    }

    /// A primitive's triangles, counterclockwise even if `place` mirrors them.
    pub(super) fn triangles(
        &self,
        primitive: &Primitive,
        place: Mat4,
    ) -> Result<Vec<[Vec3; 3]>, MazeError> {
        let count = Self::count_triangles(primitive);
        let Some(positions) = primitive.get(&Semantic::Positions).filter(|_| count > 0) else {
            return Ok(Vec::new());
        };
        let damaged = || MazeError::file("its mesh data is damaged or sparse: export it again");
        let is_sound = |it: &Accessor, dimensions: Dimensions, types: &[DataType]| {
            let fits = |view: gltf::buffer::View| {
                let numbers = [view.offset(), view.length(), it.offset(), it.count()];
                numbers.iter().all(|&it| it <= super::MAX_FILE_BYTES)
                    && view.stride().is_none_or(|stride| stride >= it.size())
            };
            it.dimensions() == dimensions
                && types.contains(&it.data_type())
                && it.count() > 0
                && it.sparse().is_none()
                && it.view().is_some_and(fits)
        };
        let integers = [DataType::U8, DataType::U16, DataType::U32];
        if !is_sound(&positions, Dimensions::Vec3, &[DataType::F32])
            || primitive
                .indices()
                .is_some_and(|it| !is_sound(&it, Dimensions::Scalar, &integers))
        {
            return Err(damaged());
        }
        let reader = primitive.reader(|it| Some(&self.buffers.get(it.index())?[..]));
        let vertices = reader.read_positions().ok_or_else(damaged)?;
        let indices = match primitive.indices() {
            Some(_) => Vec::from_iter(reader.read_indices().ok_or_else(damaged)?.into_u32()),
            None => (0..positions.count() as u32).collect(),
        };
        let triangle = |nth: usize| {
            let [a, b, c] = match primitive.mode() {
                Mode::TriangleStrip => [nth, nth + 1 + nth % 2, nth + 2 - nth % 2],
                Mode::TriangleFan => [nth + 1, nth + 2, 0],
                _ => [3 * nth, 3 * nth + 1, 3 * nth + 2],
            };
            let corner = |at: usize| {
                Some(
                    place
                        .transform_point3(vertices.clone().nth(*indices.get(at)? as usize)?.into()),
                )
            };
            let [a, b, c] = [corner(a)?, corner(b)?, corner(c)?];
            Some(if place.determinant() < 0.0 {
                [a, c, b]
            } else {
                [a, b, c]
            })
            .filter(|it| it.iter().all(|it| it.is_finite()))
        };
        (0..count)
            .map(|nth| triangle(nth).ok_or_else(damaged))
            .collect()
    }
}
