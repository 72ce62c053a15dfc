//! Writes glTF files of boxes and empties.

use std::{fs, path::Path};

use bevy_math::{Vec3, vec3};
use bevy_maze_core::prelude::*;
use serde_json::{Value, json};

/// Each node that has a mesh has the same unit cube, scaled and moved.
#[derive(Clone)]
pub struct Scene {
    pub nodes: Vec<Value>,
    pub roots: Vec<usize>,
}

pub fn cube(name: &str, min: [f32; 3], max: [f32; 3]) -> Value {
    json!({"name": name, "mesh": 0, "translation": min, "scale": Vec3::from(max) - Vec3::from(min)})
}

pub fn empty(name: &str, at: [f32; 3]) -> Value {
    json!({"name": name, "translation": at})
}

impl Scene {
    /// 9 by 9 m about the origin, with an opening of 1.5 m in the middle of each wall that is named.
    pub fn room(doors: &str) -> Self {
        let mut scene = Self {
            nodes: Vec::new(),
            roots: Vec::new(),
        }
        .with(cube("Floor", [-4.5, -0.1, -4.5], [4.5, 0.0, 4.5]));
        for (side, out) in [
            ('N', -Vec3::Z),
            ('E', Vec3::X),
            ('S', Vec3::Z),
            ('W', -Vec3::X),
        ] {
            let (along, gap) = (
                vec3(out.z, 0.0, out.x),
                if doors.contains(side) { 0.75 } else { 0.0 },
            );
            for hand in [-1.0, 1.0] {
                let [a, b] = [
                    out * 4.2 + along * hand * gap,
                    out * 4.5 + along * hand * 4.5 + Vec3::Y * 2.7,
                ];
                scene = scene.with(cube("Wall", a.min(b).into(), a.max(b).into()));
            }
        }
        scene
    }

    pub fn with(mut self, node: Value) -> Self {
        self.roots.push(self.nodes.len());
        self.nodes.push(node);
        self
    }

    /// Makes a node the parent of the last `count` roots.
    pub fn under(mut self, count: usize, mut parent: Value) -> Self {
        parent["children"] = json!(self.roots.split_off(self.roots.len().saturating_sub(count)));
        self.with(parent)
    }

    pub fn json(&self) -> Value {
        json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": self.roots}],
            "nodes": self.nodes,
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [
                {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]},
                {"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"},
            ],
            "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 36}],
            "buffers": [{"byteLength": 132, "uri": "the%20cube.bin"}],
        })
    }

    /// Saves it as `room.gltf`, after a change to its JSON.
    pub fn save(&self, folder: &Path, change: impl FnOnce(&mut Value)) {
        let corners = (0..8).flat_map(|it| [0, 1, 2].map(|axis| (it >> axis & 1) as f32));
        let faces = [
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        let indices = faces
            .into_iter()
            .flat_map(|[a, b, c, d]: [u8; 4]| [a, b, c, a, c, d]);
        let mut json = self.json();
        change(&mut json);
        fs::write(folder.join("room.gltf"), json.to_string()).unwrap();
        fs::write(
            folder.join("the cube.bin"),
            Vec::from_iter(corners.flat_map(f32::to_le_bytes).chain(indices)),
        )
        .unwrap();
    }

    pub fn open_changed(&self, change: impl FnOnce(&mut Value)) -> Result<RoomModel, MazeError> {
        let folder = tempfile::tempdir().unwrap();
        self.save(folder.path(), change);
        RoomModel::open("own", folder.path().join("room.gltf"))
    }

    pub fn model(&self) -> RoomModel {
        self.open_changed(|_| {}).unwrap()
    }

    pub fn check(&self) -> Result<(), MazeError> {
        self.open_changed(|_| {})?.check(&MazeLayout::default())
    }

    pub fn report(&self) -> String {
        self.model()
            .report(&MazeLayout::default())
            .unwrap()
            .to_string()
    }
}
