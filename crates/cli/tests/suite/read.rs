use serde_json::json;

use super::Folder;
use crate::{DRAWING, read};

const SEALED: &str = "#####\n#S#G#\n#####";

#[test]
fn solve_gives_the_route_or_status_1() {
    let folder = Folder::with(&[("a.txt", DRAWING), ("sealed.txt", SEALED)]);
    assert_eq!(
        folder.run("solve a.txt", 0).out,
        "10 steps from (0, 0, 0) to (4, 2, 0)\n"
    );
    assert_eq!(folder.json("solve a.txt --json --tiles", 0)["steps"], 22);
    assert_eq!(
        folder.json("solve a.txt --json --from 1,0 --to 2,1,0", 0),
        json!({"steps": 2, "route": [[1, 0, 0], [1, 1, 0], [2, 1, 0]]})
    );
    assert_eq!(
        folder.json("solve sealed.txt --json", 1),
        json!({"steps": null, "route": []})
    );
    folder.run("solve a.txt -o route.svg", 0);
    assert!(
        String::from_utf8(folder.read("route.svg"))
            .unwrap()
            .contains("route")
    );
}

#[test]
fn stats_count_and_say_how_the_drawing_was_read() {
    let folder = Folder::with(&[("a.txt", DRAWING), ("sealed.txt", SEALED)]);
    let stats = folder.json("stats a.txt --json", 0);
    let counts = ["cols", "rows", "floors", "regions", "loops", "dead_ends"].map(|key| &stats[key]);
    assert_eq!(
        json!([counts, stats["reading"]]),
        json!([[5, 3, 1, 1, 1, 0], "lattice"])
    );
    assert_eq!(
        folder.json("stats a.txt --json --tiles", 0)["reading"],
        "tiles"
    );
    assert!(
        folder
            .run("stats sealed.txt", 0)
            .out
            .contains("2, not connected")
    );
    assert!(
        folder
            .run("convert sealed.txt -", 0)
            .err
            .contains("no route")
    );
}

#[test]
fn the_format_written_follows_the_extension() {
    let folder = Folder::with(&[("a.txt", DRAWING)]);
    for line in ["a.txt b.PNG", "b.PNG c.json", "c.json d.txt"] {
        folder.run(&format!("convert {line}"), 0);
    }
    for name in ["b.PNG", "c.json", "d.txt"] {
        assert_eq!(folder.pipe("convert - -", &folder.read(name)).out, DRAWING);
    }
    assert_eq!(read(folder.read("b.PNG")).maze(), read(DRAWING).maze());
    folder.refuses("stats a.txt --format json", "line 1");
}

#[test]
fn bad_input_gets_its_place_and_status_2() {
    let folder = Folder::with(&[
        ("a.txt", DRAWING),
        ("bad.txt", "###\n#?#\n###"),
        ("a.svg", "<svg/>"),
    ]);
    for (line, cause) in [
        ("solve bad.txt --json", "bad.txt: line 2, column 2: '?'"),
        ("stats none.txt", "none.txt"),
        ("stats -", "standard input: the file is empty"),
        ("stats a.svg", "not read"),
        ("solve a.txt --from 5,0", "error: --from is (5, 0, 0)"),
        ("solve a.txt --to -1,0", "error: --to is (-1, 0, 0)"),
        ("solve a.txt --tiles --to 0,0", "solid"),
        ("solve a.txt --to 1", "COLUMN,ROW"),
        ("convert a.txt a.maze.ron", "settings"),
        ("convert a.txt a.JPG", ".png or .svg"),
        ("solve a.txt -o a.gif", ".png or .svg"),
        ("solve a.txt -o b.svg --format svg", "the format to read"),
        ("generate --config a.txt", "--config takes settings"),
    ] {
        folder.refuses(line, cause);
    }
}

#[test]
fn a_scenario_has_status_0_only_if_every_length_agrees() {
    let wrong = "version 1\n0\tm.map\t16\t10\t1\t1\t2\t2\t2\n";
    let folder = Folder::with(&[("a.txt", DRAWING), ("wrong.scen", wrong)]);
    folder.run("convert a.txt m.map --corridor-width 2 --problems 12", 0);
    assert!(
        folder
            .run("solve m.map --scen m.scen", 0)
            .out
            .ends_with("12 of 12 agree\n")
    );
    let out = folder.run("solve m.map --scen wrong.scen", 1).out;
    assert!(out.contains("2.00000000\t1.41421356\tdiffers"), "{out}");
    folder.refuses("solve a.txt --tiles --scen m.scen", "16x10");
}

#[test]
fn a_contest_maze_becomes_a_ros_map_of_two_files() {
    let folder = Folder::with(&[("a.txt", "o---o---o\n| S   G |\no---o---o")]);
    let line = "convert a.txt map.yaml --cell-size 0.18 --wall-thickness 0.012 --resolution 0.006";
    let err = folder.run(line, 0).err;
    assert!(
        err.contains("start: x 0.09 m, y 0.09 m\ngoal: x 0.27 m, y 0.09 m"),
        "{err}"
    );
    assert!(folder.read("map.yaml").starts_with(b"image: \"map.pgm\"\n"));
    assert_eq!(
        image::load_from_memory(&folder.read("map.pgm"))
            .unwrap()
            .width(),
        62
    );
}

#[test]
fn a_ros_map_is_read_by_the_name_of_its_yaml_file() {
    let folder = Folder::with(&[("a.txt", DRAWING)]);
    folder.run("convert a.txt map.yaml", 0);
    folder.run("convert map.yaml b.txt", 0);
    assert_eq!(folder.read("b.txt"), DRAWING.as_bytes());
    let out = folder.run("stats map.yaml --format ros --tiles", 0).out;
    assert!(out.contains("306x186"), "{out}");
}

#[test]
fn one_of_anything_is_singular() {
    let folder = Folder::with(&[("a.txt", "#####\n#S  #\n### #\n###G#\n#####")]);
    assert!(
        folder
            .run("stats a.txt", 0)
            .out
            .ends_with("2 steps, 1 turn\n")
    );
    assert!(
        folder
            .run("solve a.txt --to 1,0", 0)
            .out
            .starts_with("1 step from")
    );
}

#[test]
fn a_layout_too_tight_for_the_body_is_written_with_a_warning() {
    let folder = Folder::with(&[("a.txt", DRAWING)]);
    let warns = |line: &str| folder.run(line, 0).err.contains("the plugin will reject");
    assert!(warns("convert a.txt b.json --cell-size 0.5"));
    assert!(warns("generate -o b.maze.ron --cell-size 0.5"));
    assert!(!warns("convert a.txt b.json --cell-size 2"));
    assert!(!warns("convert a.txt b.yaml --cell-size 0.5"));
}

#[test]
fn a_dungeon_that_cannot_be_won_is_called_so() {
    let folder = Folder::with(&[]);
    let mut level = folder.json("generate --dungeon --locks 2 --seed 3 --format json", 0);
    let whole = level.to_string();
    level["keys"].as_array_mut().unwrap().remove(0);
    let folder = Folder::with(&[("whole.json", &whole), ("a.json", &level.to_string())]);
    for line in ["stats", "solve", "convert --solution -o -"] {
        let err = folder
            .run(&format!("{line} a.json"), (line == "solve").into())
            .err;
        assert!(
            err.starts_with("warning: ") && err.contains("door"),
            "{err}"
        );
        assert!(
            !folder
                .run(&format!("{line} whole.json"), 0)
                .err
                .contains("warning")
        );
    }
    assert!(folder.json("stats a.json --json", 0)["unwinnable"].is_string());
    assert!(folder.json("stats whole.json --json", 0)["unwinnable"].is_null());
}

#[test]
fn the_solution_of_a_maze_of_tiles_is_drawn_at_its_own_size() {
    let folder = Folder::with(&[("a.txt", "######\n#S#  #\n#   G#\n######\n")]);
    let solved = "######\n#S#  #\n#...G#\n######\n";
    assert!(folder.run("solve a.txt -o -", 0).out.starts_with(solved));
    assert_eq!(folder.run("convert a.txt - --solution", 0).out, solved);
}

#[test]
fn content_goes_before_the_extension_which_picks_the_message() {
    let folder = Folder::with(&[
        ("mouse.map", "+---+---+\n| S   G |\n+---+---+\n"),
        ("list.json", "[[1,1,1,1,1],[0,0,0,0,0],[1,1,1,1,1]]"),
        ("text.png", "#####\n#S G#\n#####\n"),
        ("broken.map", "type hex\n"),
    ]);
    for name in ["mouse.map", "list.json", "text.png"] {
        assert_eq!(folder.json(&format!("solve {name} --json"), 0)["steps"], 1);
    }
    folder.refuses("stats broken.map", "`type octile`");
}

#[test]
fn an_ambiguous_file_is_an_error_that_names_the_flag_that_settles_it() {
    let folder = Folder::with(&[("a.txt", "5 1 0\n0 1 0\n0 1 7\n")]);
    let line = "solve a.txt --json --start 5 --exit 7";
    folder.refuses(line, "--wall 0");
    let ran = folder.run(&format!("{line} --wall 0 --way 1"), 0);
    assert!(
        !ran.err.contains("warning") && ran.out.contains("\"steps\":4"),
        "{}",
        ran.err
    );
}

#[test]
fn solving_a_dungeon_fetches_its_keys_and_pulls_its_levers() {
    let folder = Folder::with(&[]);
    for seed in 0..4 {
        let line = "generate --dungeon --style keep --size 30x30 --locks 2 --levers 1 -o a.json";
        folder.run(&format!("{line} --seed {seed}"), 0);
        let level: serde_json::Value = serde_json::from_slice(&folder.read("a.json")).unwrap();
        let solved = folder.json("solve a.json --json", 0);
        let list = |value: &serde_json::Value| value.as_array().unwrap().clone();
        let route = list(&solved["route"]);
        let mut gates = 0;
        for (step, pair) in route.windows(2).enumerate() {
            let has = |kind: &str, field: &str, value: &serde_json::Value| {
                let opens = |it: &serde_json::Value| {
                    it[field] == *value && route[..=step].contains(&it["cell"])
                };
                list(&level[kind]).iter().any(opens) && list(&solved[kind]).iter().any(opens)
            };
            for (id, door) in list(&level["doors"]).iter().enumerate() {
                if !pair
                    .iter()
                    .all(|cell| list(&door["between"]).contains(cell))
                {
                    continue;
                } else if !door["lock"].is_null() {
                    assert!(has("keys", "lock", &door["lock"]), "{seed}: {door}");
                    gates += 1;
                } else if door["kind"] == "lever" {
                    assert!(has("levers", "door", &id.into()), "{seed}: {door}");
                    gates += 1;
                }
            }
        }
        assert!(gates >= 3);
        let text = folder.run("solve a.json", 0).out;
        assert!(
            text.contains("take the key") && text.contains("pull the lever"),
            "{text}"
        );
    }
}
