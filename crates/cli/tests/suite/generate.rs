use bevy_maze_core::{
    dungeon::{DungeonConfig, DungeonStyle},
    generate::{Algorithm, Mask, MazeConfig},
};

use super::Folder;
use crate::read;

#[test]
fn with_no_flags_it_prints_a_maze_and_the_seed_that_repeats_it() {
    let ran = Folder::with(&[]).run("generate", 0);
    let seed = ran
        .err
        .trim()
        .strip_prefix("seed: ")
        .unwrap()
        .parse()
        .unwrap();
    let maze = MazeConfig::new(11, 11).with_seed(seed).generate().unwrap();
    assert_eq!(ran.out, format!("{maze}\n"));
}

#[test]
fn each_flag_is_the_setting_of_its_name() {
    let folder = Folder::with(&[(
        "ring.txt",
        "\u{feff}A ring\r\n\r\n.....\r\n.###.\r\n.....\r\n",
    )]);
    let (base, ring) = (
        MazeConfig::new(11, 11),
        Mask::from_text(".....\n.###.\n.....").unwrap(),
    );
    for (flags, config) in [
        (
            "--size 4x3x2 --vertical 0.9",
            MazeConfig::new(4, 3).with_floors(2).with_vertical(0.9),
        ),
        (
            "--size 6x5x3 --stairs",
            MazeConfig::new(6, 5).with_floors(3).with_stairs(true),
        ),
        (
            "--algorithm wilson",
            base.clone().with_algorithm(Algorithm::Wilson),
        ),
        (
            "--straightness 0.7 --loops 0.1",
            base.clone().with_straightness(0.7).with_loops(0.1),
        ),
        (
            "--braid 0.5 --sparseness 0.2",
            base.with_braid(0.5).with_sparseness(0.2),
        ),
        (
            "--size 300x2 --parallel",
            MazeConfig::new(300, 2).with_parallel(true),
        ),
        ("--mask ring.txt", MazeConfig::new(5, 3).with_mask(ring)),
    ] {
        let ran = folder.run(&format!("generate --seed 5 --format json {flags}"), 0);
        assert_eq!(
            read(ran.out).maze().unwrap().clone(),
            config.with_seed(5).generate().unwrap(),
            "{flags}"
        );
    }
}

#[test]
fn a_dungeon_has_the_rooms_and_locks_asked_for() {
    let (folder, line) = (
        Folder::with(&[]),
        "generate --dungeon --rooms 7 --locks 2 --seed 3",
    );
    let level = read(
        folder
            .run(&format!("{line} --size 24x20x2 --format json"), 0)
            .out,
    );
    let config = DungeonConfig::new(24, 20).with_floors(2).with_seed(3);
    let expected = config.with_rooms(7).with_locks(2).generate().unwrap();
    assert_eq!(
        (level.maze().unwrap().clone(), level.dungeon.unwrap()),
        expected
    );
    assert_eq!(folder.run(line, 0).out.matches('K').count(), 2);
}

#[test]
fn each_flag_of_a_keep_is_the_setting_of_its_name() {
    let [notched, whole] = ["########", "........"].map(|end| ".".repeat(22) + end + "\n");
    let drawing = notched.repeat(8) + &whole.repeat(20);
    let folder = Folder::with(&[("notch.txt", &drawing)]);
    let keep = || DungeonConfig::new(24, 24).with_style(DungeonStyle::Keep);
    let mask = Mask::from_text(&drawing).unwrap();
    let counted = (keep().with_size("48x48".parse().unwrap()))
        .with_optional_locks(0)
        .with_shortcuts(1)
        .with_levers(2)
        .with_windows(3)
        .with_secrets(4);
    for (flags, config) in [
        ("corridors", DungeonConfig::new(24, 24)),
        ("caves", keep().with_style(DungeonStyle::Caves)),
        ("keep --caves 0.5", keep().with_caves(0.5)),
        (
            "keep --mask notch.txt",
            keep().with_size(mask.size()).with_mask(mask),
        ),
        (
            "keep --size 48x48 --optional-locks 0 --shortcuts 1 --levers 2 --windows 3 --secrets 4",
            counted,
        ),
    ] {
        let expected = config.with_seed(5).generate().unwrap();
        for file in ["a.json", "a.maze.ron"] {
            folder.run(
                &format!("generate --dungeon --seed 5 -o {file} --style {flags}"),
                0,
            );
            let level = read(folder.read(file));
            assert!(
                (level.maze().unwrap().clone(), level.dungeon.unwrap()) == expected,
                "{flags}"
            );
        }
        folder.run("check a.json", 0);
    }
}

#[test]
fn flags_override_the_config_and_the_rest_of_it_stays() {
    let file = "(maze: (cols: 5, rows: 4, seed: 1, braid: 1), layout: (roof: true), \
                spawns: [(tag: \"coin\", count: 1)])";
    let folder = Folder::with(&[("a.maze.ron", file)]);
    folder.run(
        "generate --config a.maze.ron --seed 2 --cell-size 4 -o b.maze.ron",
        0,
    );
    let level = read(folder.read("b.maze.ron"));
    let config = MazeConfig::new(5, 4).with_seed(2).with_braid(1.0);
    assert_eq!(level.maze().unwrap().clone(), config.generate().unwrap());
    let layout = level.layout.unwrap();
    assert!(layout.roof && layout.cell_size == 4.0 && !level.spawns.is_empty());
}

#[test]
fn the_solution_is_dotted_in() {
    let out = Folder::with(&[]).run("generate --seed 1 --solution", 0).out;
    let steps = read(&out).maze().unwrap().stats().route_steps.unwrap();
    assert_eq!(out.matches('.').count(), 2 * steps + 1);
}

#[test]
fn bad_settings_get_their_cause_and_status_2() {
    let folder = Folder::with(&[("a.ron", "(maze: ())"), ("b.ron", "(maze: (col: 1))")]);
    for (flags, cause) in [
        ("--size 0x5", "at least 1"),
        ("--size 99999x99999", "2^28"),
        ("--size big", "COLSxROWS"),
        ("--loops -0.5", "loops is -0.5"),
        ("--braid NaN", "braid is NaN"),
        ("--algorithm dfs", "depth-first"),
        ("--algorithm kruskal --straightness 0.5", "kruskal"),
        ("--stairs --algorithm eller", "stairs cannot"),
        ("--dungeon --stairs", "--stairs"),
        ("--dungeon --braid 1", "--braid"),
        ("--dungeon --rooms 5000", "rooms"),
        ("--locks 2", "--dungeon"),
        ("--style keep", "--style needs --dungeon"),
        ("--windows 1", "--windows needs --dungeon"),
        ("--dungeon --style castle", "caves"),
        ("--dungeon --secrets 1", "secrets"),
        ("--dungeon --style keep --levers 500", "levers"),
        ("--dungeon --config a.ron", "--config"),
        ("--config b.ron", "b.ron: line 1"),
        ("--mask none.txt", "none.txt"),
        ("--format ros", "two files"),
        ("--cell-size 0.18 -o map.yaml", "wall_thickness"),
        ("-o no/folder.txt", "no/folder.txt"),
    ] {
        folder.refuses(&format!("generate {flags}"), cause);
    }
    assert_eq!(folder.names(), ["a.ron", "b.ron"]);
}

#[test]
fn spawn_rules_that_cannot_be_met_are_refused_and_warned_of() {
    for (rule, cause) in [
        ("count: 100000", "at most"),
        ("count: 1, place: rooms_of(\"attic\")", "\"attic\""),
    ] {
        let file = format!("(dungeon: (seed: 1), spawns: [(tag: \"coin\", {rule})])");
        let folder = Folder::with(&[("a.maze.ron", &file)]);
        folder.refuses("generate --config a.maze.ron -o b.json", cause);
        assert_eq!(folder.names(), ["a.maze.ron"]);
        let err = folder.run("stats a.maze.ron", 0).err;
        assert!(err.starts_with("warning: ") && err.contains(cause), "{err}");
    }
}
