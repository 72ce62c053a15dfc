//! Modelled rooms in levels' files and in exports.

use std::fs;

use bevy_maze_core::{
    format::{Format, LevelSettings, ReadOptions, WriteOptions},
    prelude::*,
};
use serde_json::json;

use super::{
    assert_says, bare_keep, modelled,
    scene::{Scene, cube, empty},
};
use crate::furnishing::Furnished;

fn level_of(scene: &Scene) -> Furnished {
    Furnished::new(
        bare_keep(3).with_room_model(scene.model().with_least(2)),
        MazeLayout::default(),
    )
}

fn pillared() -> Scene {
    Scene::room("NESW")
        .with(cube("Pillar", [-1.0, 0.0, -1.0], [1.0, 2.0, 1.0]))
        .with(empty("spawn", [2.0, 0.0, 2.0]))
}

#[test]
fn json_and_binary_values_open_without_the_model_file() {
    let level = level_of(&pillared());
    let again = level.edited(|_| {}).unwrap();
    assert!(again.dungeon == level.dungeon && again.pieces(&[]) == level.pieces(&[]));
    let binary: Dungeon =
        postcard::from_bytes(&postcard::to_allocvec(&level.dungeon).unwrap()).unwrap();
    assert!(binary == level.dungeon && modelled(&binary).count() == 2);
}

#[test]
fn a_stored_room_that_does_not_fit_its_model_is_refused() {
    let level = level_of(&pillared());
    let room = modelled(&level.dungeon).next().unwrap();
    let middle = json!([room.min.col + 1, room.min.row + 1, 0]);
    let other = level
        .dungeon
        .rooms()
        .iter()
        .find(|it| it.max.col - it.min.col != 2)
        .unwrap();
    assert_says(
        level.edited(|it| it["models"][0]["rooms"] = json!([other.id])),
        &["room.gltf", "as large as its model"],
    );
    assert_says(
        level.edited(|it| it["models"][0]["rooms"] = json!([999])),
        &["room.gltf", "999"],
    );
    assert_says(
        level.edited(|it| it["entrance"] = middle),
        &["clear at the entrance"],
    );
    assert_says(
        level.edited(|it| it["models"][0]["geometry"]["triangles"] = json!([])),
        &["no floor"],
    );
}

#[test]
fn a_line_in_a_ron_level_adds_a_room_from_a_file_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("rooms")).unwrap();
    pillared().save(&folder.path().join("rooms"), |_| {});
    let text = r#"(dungeon: (cols: 20, rows: 20, seed: 1, models: [(kind: "hall", file: "rooms/room.gltf", least: 2)]))"#;
    let path = folder.path().join("a.maze.ron");
    fs::write(&path, text).unwrap();
    let level = Level::open(&path, &ReadOptions::default()).unwrap();
    assert_eq!(
        (
            modelled(level.dungeon.as_ref().unwrap()).count(),
            level.files.len()
        ),
        (2, 3)
    );
    level
        .save(&path, Format::Ron, &WriteOptions::default())
        .unwrap();
    assert!(
        LevelSettings::open(&path)
            .unwrap()
            .generate()
            .unwrap()
            .dungeon
            == level.dungeon
    );
    fs::write(&path, text.replace("room.gltf", "lost.glb")).unwrap();
    assert_says(
        Level::open(&path, &ReadOptions::default()),
        &["rooms/lost.glb"],
    );
}

#[test]
fn a_model_is_solid_in_every_export_and_occupied_in_a_map() {
    let [with, without] = [
        pillared(),
        Scene::room("NESW").with(empty("spawn", [2.0, 0.0, 2.0])),
    ]
    .map(|it| level_of(&it));
    let count = |level: &Furnished, format, word: &str| {
        String::from_utf8_lossy(&level.written(format))
            .matches(word)
            .count()
    };
    // The pillar is 2 m high, and in pieces of two cells.
    assert!(count(&with, Format::Mjcf, "<geom") >= count(&without, Format::Mjcf, "<geom") + 2);
    assert!(
        count(&with, Format::Sdf, "<collision") >= count(&without, Format::Sdf, "<collision") + 2
    );
    assert!(
        with.written(Format::Glb).len() >= without.written(Format::Glb).len() + 2 * 10 * 3 * 32
    );
    let free = |level: &Furnished| {
        level
            .written(Format::Ros)
            .iter()
            .filter(|&&it| it > 250)
            .count() as f32
    };
    let area = (free(&without) - free(&with)) * 0.05 * 0.05;
    assert!((7.9..10.0).contains(&area), "{area}");
}
