//! Models, Tiled's maps and numbered sets.

use super::Folder;

#[test]
fn the_extension_picks_the_model_and_flags_give_its_measures() {
    let folder = Folder::with(&[]);
    folder.run("generate --size 4x3 --seed 1 -o a.tmj", 0);
    for (name, sign) in [("a.glb", "glTF"), ("a.xml", "<mujoco"), ("a.SDF", "<sdf")] {
        folder.run(&format!("convert a.tmj {name}"), 0);
        assert!(String::from_utf8_lossy(&folder.read(name)).contains(sign));
    }
    assert_eq!(
        folder.names(),
        ["a.SDF", "a.glb", "a.tiles.png", "a.tmj", "a.xml"]
    );
    let ran = folder.run(
        "convert a.tmj - --format mjcf --cell-size 1 --wall-thickness 0.1 --wall-height 0.5",
        0,
    );
    assert!(
        ran.out.contains(r#"size="2.05 0.05 0.25""#)
            && ran.out.contains(r#"name="start" pos="0.5 2.5 0""#),
        "{}",
        ran.out
    );
    folder.refuses("convert a.tmj a.tmx", ".tmj");
    folder.refuses("convert a.tmj b.xml --wall-height 0", "--wall-height");
}

#[test]
fn a_count_writes_what_each_seed_gives_alone() {
    let folder = Folder::with(&[]);
    let ran = folder.run(
        "generate --size 5x4 --seed 10 --count 3 --solution -o set/",
        0,
    );
    assert!(ran.err.contains("wrote 3 levels"), "{}", ran.err);
    assert_eq!(
        folder.read("set/maze-0002.txt"),
        folder
            .run("generate --size 5x4 --seed 12 --solution", 0)
            .out
            .as_bytes()
    );
    folder.run("generate --count 2 -o map.yaml", 0);
    assert_eq!(
        folder.names(),
        [
            "map-0000.pgm",
            "map-0000.yaml",
            "map-0001.pgm",
            "map-0001.yaml",
            "map.index.jsonl",
            "set"
        ]
    );
    folder.refuses("generate --count 2", "-o set/maze.json");
    folder.refuses("generate --count 1000001 -o a.json", "1000000");
}
