//! Furnished dungeons.

use std::fs;

use serde_json::{Value, json};

use super::Folder;

const KEEP: &str = "generate --dungeon --style keep --size 18x16 --seed 4";

const VAULT: &str = r#"(built_in_purposes: false, props: {"idol": (model: "idol.gltf")},
    purposes: {"vault": (items: [(prop: "idol", place: along_walls, count: 2)])})"#;

/// Its bounds are 0.5 by 2 by 0.25 m.
const IDOL: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
        "min": [0, 0, 0], "max": [0.5, 2, 0.25]}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "idol.bin", "byteLength": 36}]}"#;

fn folder() -> Folder {
    let config = format!("(dungeon: (cols: 18, rows: 16, style: keep, furnish: {VAULT}))");
    Folder::with(&[
        ("vault.ron", VAULT),
        ("vault.maze.ron", &config),
        ("idol.gltf", IDOL),
        ("idol.bin", &"\0".repeat(36)),
        ("bad.ron", r#"(purposes: {"a": (items: [(prop: "sofa")])})"#),
    ])
}

fn list<'a>(level: &'a Value, name: &str) -> &'a [Value] {
    level[name].as_array().map_or(&[], Vec::as_slice)
}

#[test]
fn furnish_fills_the_rooms_of_any_style_and_only_when_asked() {
    let folder = folder();
    for style in ["corridors", "keep", "caves"] {
        let line = format!("generate --dungeon --style {style} --seed 1 --format json");
        assert!(list(&folder.json(&line, 0), "props").is_empty());
        assert!(list(&folder.json(&(line + " --furnish"), 0), "props").len() > 20);
    }
    folder.refuses("generate --furnish", "--furnish needs --dungeon");
}

#[test]
fn a_furnishing_or_a_config_brings_its_own_props_with_their_models_measured() {
    let folder = folder();
    let own = format!("{KEEP} --furnishing vault.ron");
    for line in [&own, "generate --config vault.maze.ron --seed 4 --furnish"] {
        let level = folder.json(&format!("{line} --format json"), 0);
        let idol = list(&level, "props").iter().find(|it| it["kind"] == "idol");
        assert_eq!(idol.unwrap()["size"], json!([0.5, 2.0, 0.25]));
    }
    for cause in ["bad.ron: ", "sofa"] {
        folder.refuses(&format!("{KEEP} --furnishing bad.ron"), cause);
    }
    folder.refuses(&format!("{KEEP} --furnishing none.ron"), "none.ron: ");
}

#[test]
fn settings_that_are_written_to_another_folder_still_find_their_models() {
    let folder = folder();
    let line = format!("{KEEP} --furnishing vault.ron --count 1 -o a/b/c.maze.ron");
    folder.run(&line, 0);
    folder.run("generate --config a/b/c-0000.maze.ron -o a/d.maze.ron", 0);
    assert!(folder.run("stats a/d.maze.ron", 0).out.contains("vault"));
}

#[test]
fn no_output_replaces_a_furnishing_or_its_models() {
    let folder = folder();
    for file in ["vault.ron", "idol.gltf", "idol.bin"] {
        let line = format!("{KEEP} --furnishing vault.ron --format json -o {file}");
        folder.refuses(&line, "is an input");
    }
    let line = "generate --config vault.maze.ron --format json -o idol.bin";
    folder.refuses(line, "is an input");
}

#[test]
fn converting_to_other_dimensions_furnishes_as_generating_for_them_does() {
    let folder = folder();
    folder.run(&format!("{KEEP} --furnish -o a.json"), 0);
    folder.run(&format!("{KEEP} --furnish --cell-size 4 -o b.json"), 0);
    folder.run("convert a.json c.json --cell-size 4", 0);
    assert!(folder.read("b.json") == folder.read("c.json"));
    let stats = |file| folder.json(&format!("stats {file} --json"), 0)["furnishing"].take();
    assert_ne!(stats("a.json")["props"], stats("c.json")["props"]);
    assert_eq!(stats("a.json --cell-size 4"), stats("c.json"));
    folder.run("check a.json --cell-size 4", 0);
    folder.run("solve a.json --cell-size 4", 0);
}

#[test]
fn check_names_once_a_wardrobe_that_stands_in_a_needed_doorway() {
    let folder = folder();
    let mut level = folder.json(&format!("{KEEP} --furnish --format json"), 0);
    let locked = list(&level, "doors").iter().filter(|it| it["lock"] == 0);
    let wardrobes = Vec::from_iter(locked.map(|door| {
        let [a, b] = [0, 1].map(|it| &door["between"][it]);
        let middle = |axis: usize| (a[axis].as_f64().unwrap() + b[axis].as_f64().unwrap() + 1.0) * 1.5;
        let turn = if a[0] == b[0] { 0 } else { 90 };
        json!({"kind": "wardrobe", "at": [middle(0), 0, middle(1)], "turn": turn, "size": [2.4, 2.1, 0.6]})
    }));
    level["props"].as_array_mut().unwrap().extend(wardrobes);
    fs::write(folder.0.path().join("a.json"), level.to_string()).unwrap();
    let ran = folder.run("check a.json", 1);
    assert!(ran.out.contains("(wardrobe)"), "{}", ran.out);
    assert_eq!(ran.err, "");
}

#[test]
fn stats_of_a_sets_index_count_the_props_and_purposes_in_its_files() {
    let folder = folder();
    folder.run(&format!("{KEEP} --furnish --count 2 -o keep.json"), 0);
    let levels = ["keep-0000.json", "keep-0001.json"].map(|it| folder.read(it));
    let levels = levels.map(|it| serde_json::from_slice::<Value>(&it).unwrap());
    let all = |name| levels.iter().flat_map(move |it| list(it, name));
    let stats = &folder.json("stats keep.index.jsonl --json", 0)["furnishing"];
    assert_eq!(stats["props"], all("props").count());
    assert_eq!(list(stats, "props_per_room").len(), all("rooms").count());
    let purpose = levels[0]["rooms"][0]["purpose"].as_str().unwrap();
    let alike = all("rooms").filter(|it| it["purpose"] == purpose);
    assert_eq!(stats["purposes"][purpose], alike.count());
    for file in ["keep.index.jsonl", "keep-0000.json"] {
        let text = folder.run(&format!("stats {file}"), 0).out;
        assert!(text.contains("in the median room") && text.contains(purpose));
    }
}

#[test]
fn terrain_is_a_flag_of_its_own_and_stats_reports_it() {
    let folder = folder();
    let [flat, varied] =
        ["--furnish", "--terrain"].map(|it| folder.json(&format!("{KEEP} {it} --format json"), 0));
    assert!(flat["terrain"].is_null() && list(&varied, "props").is_empty());
    assert!(list(&varied["terrain"], "rooms").len() > 3);
    folder.refuses("generate --terrain", "--terrain needs --dungeon");

    folder.run(&format!("{KEEP} --terrain --count 3 -o keep.json"), 0);
    let stats = &folder.json("stats keep.index.jsonl --json", 0)["terrain"];
    assert!(stats["split_level_rooms"].as_u64() > Some(9), "{stats}");
    assert!(
        folder
            .run("stats keep-0000.json", 0)
            .out
            .contains("two floor heights")
    );
}
