//! Runs and zones.

use super::Folder;

const RUN: &str = r#"(levels: [
    (maze: (cols: 5, rows: 5), count: 2, grow: 3),
    (dungeon: (cols: 30, rows: 30, zones: [
        (name: "hub", rooms: 3, holds: ["bone", "iron"]),
        (name: "lair", rooms: 2, needs: ["bone", "iron"]),
    ])),
])"#;

#[test]
fn depth_picks_a_level_of_a_run_and_its_json_has_zones_and_locks() {
    let folder = Folder::with(&[("a.run.ron", RUN)]);
    let line =
        |depth: u32| format!("generate --config a.run.ron --seed 7 --format json --depth {depth}");
    let [first, second, last] = [0, 1, 2].map(|depth| folder.json(&line(depth), 0));
    assert_eq!([&first["cols"], &second["cols"]], [5, 8]);
    assert_eq!(last, folder.json(&line(2), 0));
    let all = |name: &str| last[name].as_array().unwrap().iter();
    assert_eq!(all("rooms").filter(|it| it["zone"] == "lair").count(), 2);
    assert_eq!(
        all("doors")
            .filter(|it| it["locks"] == serde_json::json!([0, 1]))
            .count(),
        1
    );
    folder.refuses(&line(3), "depth is 3");
    folder.refuses("check a.run.ron", "a run, not one level");
}

#[test]
fn solve_calls_keys_by_their_names() {
    let folder = Folder::with(&[("a.run.ron", RUN)]);
    folder.run(
        "generate --config a.run.ron --seed 7 --depth 2 -o a.json",
        0,
    );
    let (text, json) = (
        folder.run("solve a.json", 0).out,
        folder.json("solve a.json --json", 0),
    );
    for name in ["bone", "iron"] {
        assert!(text.contains(&format!("take the key {name:?}")), "{text}");
        let keys = json["keys"].as_array().unwrap();
        assert_eq!(keys.iter().filter(|it| it["name"] == name).count(), 1);
    }
}

#[test]
fn the_printed_seed_gives_the_same_level_of_a_run_again() {
    let folder = Folder::with(&[("a.Run.RON", RUN), ("b.maze.ron", "(maze: ())")]);
    let first = folder.run("generate --config a.Run.RON", 0);
    let seed = first.err.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(
        folder
            .run(&format!("generate --config a.Run.RON --seed {seed}"), 0)
            .out,
        first.out
    );
    folder.refuses(
        "generate --config a.Run.RON --count 2 -o x.json",
        "combined with a run",
    );
    folder.refuses(
        "generate --config b.maze.ron --depth 1",
        "one level, not a run",
    );
}
