//! A game's own glTF models.

use std::fs;

use bevy_math::{Vec3, vec3};
use bevy_maze_core::prelude::*;
use serde_json::{Value, json};

use super::files::assert_names;

/// A mesh of 1 by 2 by 3 m. It is scaled and moved, under a node that is turned and scaled.
fn model() -> Value {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"children": [1], "rotation": [0, half, 0, half], "scale": [0.5, 0.5, 0.5]},
            {"mesh": 0, "translation": [0, 1, 4], "scale": [2, 1, 1]},
            {"mesh": 0, "translation": [50, 0, 0]},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 0], "max": [1, 2, 3],
        }],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "the%20mesh.bin"}],
    })
}

fn changed(pointer: &str, value: Value) -> Vec<u8> {
    let mut model = model();
    *model.pointer_mut(pointer).unwrap() = value;
    model.to_string().into()
}

/// The same model as one binary file.
fn glb() -> Vec<u8> {
    let mut json = changed("/buffers/0", json!({"byteLength": 36}));
    json.resize(json.len().next_multiple_of(4), b' ');
    let [whole, text, data] = [json.len() + 64, json.len(), 36].map(|it| (it as u32).to_le_bytes());
    [
        b"glTF\x02\0\0\0",
        &whole[..],
        &text,
        b"JSON",
        &json,
        &data,
        b"BIN\0",
        &[0; 36],
    ]
    .concat()
}

/// Opens a furnishing whose "sofa" has some fields, and a model with these bytes.
fn open(model: Option<&[u8]>, fields: &str) -> Result<Furnishing, MazeError> {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("models")).unwrap();
    fs::write(path("models/the mesh.bin"), [0; 36]).unwrap();
    if let Some(bytes) = model {
        fs::write(path("models/couch.gltf"), bytes).unwrap();
    }
    let file = format!(r#"(props: {{"sofa": (model: "models/couch.gltf", {fields})}})"#);
    fs::write(path("my.furnishing.ron"), file).unwrap();
    Furnishing::open(path("my.furnishing.ron"))
}

#[test]
fn a_props_size_comes_from_its_models_nested_nodes_unless_it_is_given() {
    for file in [model().to_string().into_bytes(), glb()] {
        for (fields, size) in [
            ("", vec3(1.5, 1.0, 1.0)),
            ("scale: 2, turn: 90", vec3(2.0, 2.0, 3.0)),
            ("size: (1, 1, 0.5)", vec3(1.0, 1.0, 0.5)),
        ] {
            let furnishing = open(Some(&file), fields).unwrap();
            let sofa = furnishing.kind("sofa").unwrap();
            assert_eq!(sofa.size, size, "{fields}");
            // The middle of the model's underside comes to stand on the prop's origin.
            let foot: Vec3 = sofa.model.as_ref().unwrap().1 * vec3(2.75, 0.5, -0.5);
            assert!(foot.length() < 0.001, "{fields}: {foot}");
        }
    }
}

#[test]
fn a_model_that_is_missing_cut_or_not_gltf_is_refused_by_name() {
    assert_names(open(None, ""), &["sofa", "couch.gltf"]);
    for (file, cause) in [
        (b"solid couch".into(), "not a glTF file"),
        (Vec::new(), "not a glTF file"),
        (
            [b"glTF\x02\0\0\0\0\0\0\0", &glb()[12..]].concat(),
            "not a glTF file",
        ),
        (changed("/buffers/0/byteLength", json!(40)), "cut short"),
        (changed("/buffers/0/uri", json!("lost.bin")), "lost.bin"),
        (changed("/scenes/0/nodes", json!([])), "no mesh"),
        (changed("/nodes/0/children", json!([0])), "more nodes"),
        (changed("/nodes/1/mesh", json!(7)), "not a glTF file"),
        (
            changed("/meshes/0/primitives/0/attributes/POSITION", json!(7)),
            "not a glTF file",
        ),
        (changed("/nodes/1/scale", json!([3e38, 3e38, 3e38])), "size"),
    ] {
        assert_names(open(Some(&file), ""), &["sofa", cause]);
    }
    let whole = glb();
    for length in (0..whole.len()).step_by(7) {
        assert_names(open(Some(&whole[..length]), ""), &["sofa", "couch.gltf"]);
    }
}
