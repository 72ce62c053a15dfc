//! Modelled rooms.

use std::fs;

use super::Folder;

fn folder() -> Folder {
    let folder = Folder::with(&[("junk.glb", "not a model")]);
    fs::create_dir(folder.0.path().join("out")).unwrap();
    for name in ["chapel.glb", "cistern.glb"] {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/rooms/").to_owned() + name;
        fs::copy(source, folder.0.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn each_room_flag_adds_a_room_and_the_output_names_the_file_from_its_own_folder() {
    let (folder, line) = (
        folder(),
        "generate --dungeon --seed 1 --room a=chapel.glb --room a=cistern.glb --room b=chapel.glb",
    );
    let level = folder.json(&format!("{line} --format json"), 0);
    let count = |kind| {
        level["rooms"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["kind"] == kind)
            .count()
    };
    assert_eq!(
        [
            count("a"),
            count("b"),
            level["models"].as_array().unwrap().len()
        ],
        [2, 1, 2]
    );
    folder.run(&format!("{line} -o out/a.maze.ron"), 0);
    assert!(
        String::from_utf8(folder.read("out/a.maze.ron"))
            .unwrap()
            .contains("../chapel.glb")
    );
    assert_eq!(
        folder.json("generate --config out/a.maze.ron --format json", 0)["cells"],
        level["cells"]
    );
    folder.run("check out/a.maze.ron", 0);
    folder.refuses("generate --room a=chapel.glb", "--room needs --dungeon");
    folder.refuses("generate --dungeon --room chapel.glb", "a kind and a file");
    folder.refuses("generate --dungeon --room a=junk.glb", "junk.glb");
    folder.refuses(
        "generate --dungeon --room a=chapel.glb --cell-size 4",
        "off the grid",
    );
    folder.refuses(
        "generate --dungeon --room a=chapel.glb -o chapel.glb",
        "is an input",
    );
}

#[test]
fn room_reports_and_draws_a_model_even_if_it_has_a_fault() {
    let folder = folder();
    let sound = folder.run("room chapel.glb -o a.svg", 0).out;
    assert!(
        sound.contains("size: 3x4 cells of 3 m") && sound.contains("spawn \"priest\""),
        "{sound}"
    );
    assert!(
        String::from_utf8(folder.read("a.svg"))
            .unwrap()
            .contains(">spawn priest<")
    );
    let faulty = folder
        .run("room cistern.glb --cell-size 4.5 -o a.png", 1)
        .out;
    assert!(
        faulty.contains("fault: ") && folder.read("a.png").starts_with(b"\x89PNG"),
        "{faulty}"
    );
    folder.refuses("room chapel.glb -o a.txt", ".png or .svg");
    folder.refuses("room junk.glb", "not a glTF file");
}
