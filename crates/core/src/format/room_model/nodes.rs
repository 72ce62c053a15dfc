//! What the nodes of a room's glTF file mean, by their names and custom properties.

use std::{collections::BTreeMap, path::Path};

use bevy_math::{Mat4, Vec2, Vec3, Vec3Swizzles};
use gltf::{Node, json::Extras};

use crate::{
    dungeon::{
        ModelGeometry,
        model::geometry::{Contents, Marker, MarkerKind, Part, Shown, check_triangles},
    },
    format::{Linked, gltf_file::GltfFile},
    grid::MazeError,
};

#[derive(Clone, PartialEq)]
enum Meaning {
    Marker(MarkerKind, String),
    /// With `Shown::Never` it is a collision shape.
    Part(Shown),
    Decor,
    Furnish,
}

/// What a node hands down to its children.
#[derive(Clone, Copy, Default)]
struct Inherited {
    is_decor: bool,
    /// The optional part that it is in.
    part: Option<usize>,
}

/// What a name or the value of a property says.
fn parse(text: &str) -> Option<Meaning> {
    // Blender numbers the copies of an object.
    let is_number = |it: &(&str, &str)| it.1.bytes().all(|it| it.is_ascii_digit());
    let text = text
        .rsplit_once('.')
        .filter(is_number)
        .map_or(text, |it| it.0)
        .trim();
    let is_separator = |it: char| !it.is_alphanumeric();
    let (lower, (first, rest)) = (
        text.to_lowercase(),
        text.split_once(is_separator).unwrap_or((text, "")),
    );
    let words = Vec::from_iter(lower.split(is_separator));
    let has = |wanted: &[&str]| words.windows(wanted.len()).any(|it| it == wanted);
    let marker = MarkerKind::ALL
        .into_iter()
        .find(|it| first.eq_ignore_ascii_case(it.name()));
    Some(match marker {
        _ if has(&["if", "used"]) => Meaning::Part(Shown::IfUsed),
        _ if has(&["if", "unused"]) => Meaning::Part(Shown::IfUnused),
        _ if has(&["collision"]) => Meaning::Part(Shown::Never),
        _ if has(&["decor"]) => Meaning::Decor,
        Some(kind @ MarkerKind::Doorway) => Meaning::Marker(
            kind,
            lower.split_once(':').map_or("", |it| it.1.trim()).into(),
        ),
        Some(kind @ MarkerKind::Spawn) if !rest.trim().is_empty() => {
            Meaning::Marker(kind, rest.trim().into())
        }
        Some(kind @ MarkerKind::Spawn) => Meaning::Marker(kind, kind.name().into()),
        Some(kind) => Meaning::Marker(kind, String::new()),
        None => (words == ["furnish"]).then_some(Meaning::Furnish)?,
    })
}

/// What the custom property `maze` says, if there is one.
fn property(extras: &Extras) -> Result<Option<Meaning>, MazeError> {
    let all = extras
        .as_ref()
        .and_then(|it| serde_json::from_str::<serde_json::Value>(it.get()).ok());
    let properties = all.iter().filter_map(|it| it.as_object()).flatten();
    let Some(value) = { properties }
        .find(|it| it.0.eq_ignore_ascii_case("maze"))
        .map(|it| it.1)
    else {
        return Ok(None);
    };
    let allowed = "one of doorway, doorway:TYPE, key, lever, spawn:TAG, lamp, collision, decor, if_used, if_unused and furnish";
    (value.as_str().and_then(parse).map(Some))
        .ok_or_else(|| MazeError::setting("the custom property `maze`", value, allowed))
}

/// A mesh, a light or a group may well be called "Lamp", so only an empty is a marker by its name.
fn meaning(node: &Node) -> Result<Option<Meaning>, MazeError> {
    let is_meant = |it: &Meaning| match it {
        Meaning::Marker(kind, _) => {
            node.mesh().is_none()
                && node.light().is_none()
                && (*kind == MarkerKind::Doorway || node.children().len() == 0)
        }
        _ => true,
    };
    Ok(property(node.extras())?.or(node.name().and_then(parse).filter(is_meant)))
}

/// As Bevy names its entity.
fn name(node: &Node) -> String {
    node.name()
        .map_or_else(|| format!("GltfNode{}", node.index()), Into::into)
}

struct Reader<'a> {
    file: &'a GltfFile,
    contents: Contents,
    /// How many nodes of each name there have been.
    names: BTreeMap<String, usize>,
    /// The corners of each optional part.
    bounds: BTreeMap<usize, [Vec3; 2]>,
    triangles: usize,
}

impl Reader<'_> {
    fn visit(
        &mut self,
        node: &Node,
        place: Mat4,
        mut own: Inherited,
    ) -> Result<Inherited, MazeError> {
        let (contents, at) = (&mut self.contents, place.transform_point3(Vec3::ZERO));
        let count = self.names.entry(name(node)).or_default();
        let nth = std::mem::replace(count, *count + 1);
        match meaning(node)? {
            Some(Meaning::Marker(kind, label)) => {
                // The front of a glTF node is +Z.
                let ahead = place
                    .transform_vector3(Vec3::Z)
                    .xz()
                    .try_normalize()
                    .unwrap_or(Vec2::Y);
                contents.markers.push(Marker {
                    kind,
                    label,
                    at: (at * 1000.0).round() / 1000.0,
                    ahead,
                });
            }
            Some(Meaning::Part(shown)) => {
                match shown {
                    Shown::Never => own.is_decor = false,
                    _ => own.part = Some(contents.parts.len()),
                }
                contents.parts.push(Part {
                    node: (name(node), nth),
                    shown,
                    center: at,
                    triangles: Vec::new(),
                });
            }
            Some(Meaning::Decor) => own.is_decor = true,
            Some(Meaning::Furnish) => contents.asks_for_furniture = true,
            None => {}
        }
        let is_collision = |it: Node| meaning(&it) == Ok(Some(Meaning::Part(Shown::Never)));
        let is_solid = !own.is_decor && !node.children().any(is_collision);
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            // An object's origin may lie anywhere, so a part is where its meshes are.
            let corner = |it: Option<_>| serde_json::from_value::<Vec3>(it?).ok();
            let positions = primitive.get(&gltf::Semantic::Positions);
            let corners = positions
                .iter()
                .flat_map(|it| [it.min(), it.max()])
                .filter_map(corner);
            for at in corners
                .map(|it| place.transform_point3(it))
                .filter(|it| it.is_finite())
            {
                if let Some(part) = own.part {
                    let [min, max] = self.bounds.entry(part).or_insert([at; 2]);
                    (*min, *max) = (min.min(at), max.max(at));
                    contents.parts[part].center = min.lerp(*max, 0.5);
                }
            }
            if is_solid {
                self.triangles = self
                    .triangles
                    .saturating_add(GltfFile::count_triangles(&primitive));
                check_triangles(self.triangles)?;
                let all = self.file.triangles(&primitive, place)?.into_iter();
                let rounded = all.map(|it| it.map(|it| (it * 1000.0).round().as_ivec3()));
                let list = own.part.map_or(&mut contents.triangles, |it| {
                    &mut contents.parts[it].triangles
                });
                list.extend(rounded.filter(|[a, b, c]| a != b && b != c && a != c));
            }
        }
        Ok(own)
    }
}

/// `path` is the file's own, as `linked` would be given it.
pub(super) fn read(bytes: &[u8], path: &Path, linked: Linked) -> Result<ModelGeometry, MazeError> {
    let file = &GltfFile::read(bytes, path, linked)?;
    let scene = file
        .document
        .default_scene()
        .or(file.document.scenes().next());
    let asks = scene
        .as_ref()
        .map_or(Ok(None), |it| property(it.extras()))?;
    let contents = Contents {
        scene: scene.as_ref().map_or(0, gltf::Scene::index),
        asks_for_furniture: asks == Some(Meaning::Furnish),
        ..Contents::default()
    };
    let mut reader = Reader {
        file,
        contents,
        names: BTreeMap::new(),
        bounds: BTreeMap::new(),
        triangles: 0,
    };
    GltfFile::walk(scene, |node, place, inherited| {
        (reader.visit(node, place, inherited))
            .map_err(|it| it.within(format_args!("at the node {:?}", name(node))))
    })?;
    let geometry = ModelGeometry::new(reader.contents)?;
    geometry.extent().map(|_| geometry)
}
