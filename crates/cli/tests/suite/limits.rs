//! Input past a limit is refused, and input within one is handled, in little memory.

use serde_json::json;

use super::Folder;

/// Runs the command in so many MiB of address space, and gives its status and its errors.
fn run_in(folder: &Folder, mebibytes: u32, line: &str) -> (Option<i32>, String) {
    let output = folder.shell(&format!(
        "ulimit -v {}; exec \"$0\" {line}",
        mebibytes << 10
    ));
    (
        output.status.code(),
        String::from_utf8_lossy(&output.stderr).into(),
    )
}

#[test]
fn input_past_a_limit_is_refused_by_that_limit() {
    let map = |side: u32, layers| {
        json!({"width": side, "height": side, "tilewidth": 1, "tileheight": 1, "layers": layers})
            .to_string()
    };
    let room = json!({"type": "room", "width": 300, "height": 300, "properties": [{"name": "cells", "value": "."}]});
    let walls = json!({"type": "tilelayer", "name": "walls", "data": vec![0; 90_000]});
    let rooms = map(
        300,
        json!([walls, {"type": "objectgroup", "objects": vec![room; 2000]}]),
    );
    // A frame that asks for a window of 4 GiB.
    let window = map(
        3,
        json!([{"type": "tilelayer", "encoding": "base64", "compression": "zstd", "data": "KLUv/QCwAgAQAA=="}]),
    );
    let groups = format!(
        "<map tilewidth=\"1\">{}</map>",
        "<group/>".repeat(2_000_000)
    );
    let (long, maze) = ("x".repeat(50_000), "maze: (cols: 300, rows: 300)");
    let tag = format!("({maze}, spawns: [(tag: \"{long}\", count: 80000, up_to: true)])");
    let rules = format!(
        "({maze}, spawns: [{}])",
        "(tag: \"x\", count: 1),".repeat(30_000)
    );
    let kind = format!(
        "(dungeon: (cols: 900, rows: 900, room_kinds: [(name: \"{long}\", count: 30000)]))"
    );
    let folder = Folder::with(&[
        ("rooms.tmj", &rooms),
        ("window.tmj", &window),
        ("groups.tmx", &groups),
        ("tag.ron", &tag),
        ("rules.ron", &rules),
        ("kind.ron", &kind),
        ("huge.ron", "(maze: (cols: 16000, rows: 16000))"),
    ]);
    let files = folder.names();
    let checks = files
        .iter()
        .filter(|it| *it != "huge.ron")
        .map(|it| format!("check {it}"));
    let outputs = ["glb", "xml", "sdf", "png", "map", "yaml", "tmj"]
        .map(|it| format!("generate --size 16000x16000 -o a.{it}"));
    let others = [
        "convert huge.ron a.glb",
        "solve huge.ron -o a.png",
        "generate --size 16000x16000 --count 2 -o a.glb",
        "generate --tiling hex --size 600x600 -o a.glb",
        "generate --tiling hex --size 5000x5000 -o a.png",
        "generate --dungeon --style keep --size 100x100 --levers 1000",
    ];
    for line in checks.chain(outputs).chain(others.map(String::from)) {
        let (status, error) = run_in(&folder, 1024, &line);
        // The seed is printed once a level has been generated.
        let is_early = !error.contains("seed: ");
        assert!(
            status == Some(2) && error.contains("limit") && is_early,
            "{line}: {error:.300}"
        );
    }
    assert_eq!(folder.names(), files);
}

#[test]
fn a_model_is_written_without_holding_its_triangles() {
    let folder = Folder::with(&[]);
    let (status, error) = run_in(
        &folder,
        256,
        "generate --tiling hex --size 150x150 -o a.glb",
    );
    assert_eq!(status, Some(0), "{error}");
    assert!(folder.read("a.glb").len() > 100 << 20);
}
