//! Levels as assets.

use std::{fs, path::Path};

use bevy::{
    asset::processor::{AssetProcessor, FileTransactionLogFactory},
    prelude::*,
};
use bevy_maze::prelude::*;

use super::game::{Engine, Game};

fn game_in(folder: &Path, watch: bool) -> Game {
    let assets = AssetPlugin {
        file_path: folder.to_str().unwrap().into(),
        watch_for_changes_override: Some(watch),
        ..default()
    };
    Game::with(Engine::Rapier, assets, |_| {})
}

fn load(game: &Game, path: &str) -> Handle<Level> {
    game.world().resource::<AssetServer>().load(path.to_owned())
}

#[test]
fn saving_rebuilds_and_a_broken_save_leaves_the_old_level() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| fs::write(folder.path().join("level.txt"), text).unwrap();
    save("#####\n#S G#\n#####\n");
    let mut game = game_in(folder.path(), true);
    let maze = game.build(LevelHandle(load(&game, "level.txt")));
    assert_eq!(game.get::<Maze>(maze).size().cols, 2);

    save("#######\n#S ? G#\n#######\n");
    game.until("the save fails", |game| {
        !game.heard::<MazeFailed>().is_empty()
    });
    let error = game.heard::<MazeFailed>()[0].error.to_string();
    assert!(
        error.starts_with("level.txt: line 2, column 4: ") && !error.contains('\n'),
        "{error}"
    );
    assert!(game.get::<Maze>(maze).size().cols == 2 && game.get::<MazeProgress>(maze).is_ready());

    save("#######\n#S   G#\n#######\n");
    game.until("it reloads", |game| game.get::<Maze>(maze).size().cols == 3);
    game.settle(maze);
    super::agreement::assert_whole_agreement(&mut game, maze);
}

#[test]
fn a_file_that_is_broken_from_the_start_loads_once_mended() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| fs::write(folder.path().join("level.txt"), text).unwrap();
    save("");
    let mut game = game_in(folder.path(), true);
    let maze = game.spawn(LevelHandle(load(&game, "level.txt")));
    game.until("it fails", |game| !game.heard::<MazeFailed>().is_empty());
    save("#####\n#S G#\n#####\n");
    game.until("it loads", |game| game.get::<MazeProgress>(maze).is_ready());
}

#[test]
fn a_missing_file_fails_and_the_generator_keeps_its_maze() {
    let mut game = Game::new(Engine::Rapier);
    game.insert_resource(MazeGenerator::new(MazeConfig::new(3, 3).with_seed(1)));
    game.frames(3);
    let handle = load(&game, "nowhere.txt");
    game.world_mut()
        .resource_mut::<MazeGenerator>()
        .set_config(handle);
    game.until("it fails", |game| !game.heard::<MazeFailed>().is_empty());
    let failure = &game.heard::<MazeFailed>()[0];
    assert!(failure.error.to_string().contains("nowhere.txt"));
    assert!(game.get::<MazeProgress>(failure.entity).is_ready());
}

#[test]
fn a_folder_of_levels_loads_with_the_asset_processor_and_without() {
    for mode in [AssetMode::Unprocessed, AssetMode::Processed] {
        let (root, imported) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let levels = root.path().join("levels");
        fs::create_dir(&levels).unwrap();
        fs::write(
            levels.join("a.maze.ron"),
            include_str!("../../fixtures/maze-1.maze.ron"),
        )
        .unwrap();
        fs::write(
            levels.join("b.maze.json"),
            include_str!("../../fixtures/dungeon-1.json"),
        )
        .unwrap();
        fs::write(levels.join("c.v2.maze.txt"), "#####\n#S G#\n#####\n").unwrap();
        let assets = AssetPlugin {
            file_path: root.path().to_str().unwrap().into(),
            processed_file_path: imported.path().join("all").to_str().unwrap().into(),
            watch_for_changes_override: Some(false),
            use_asset_processor_override: Some(matches!(mode, AssetMode::Processed)),
            mode,
            ..default()
        };
        let mut game = Game::with(Engine::None, assets, |app| {
            // By default the processor keeps its log in the package's folder.
            if let Some(processor) = app.world().get_resource::<AssetProcessor>() {
                let file_path = imported.path().join("log");
                let log = Box::new(FileTransactionLogFactory { file_path });
                processor.data().set_log_factory(log).unwrap();
            }
        });
        let server = game.world().resource::<AssetServer>().clone();
        let folder = server.load_folder("levels");
        game.until("the folder loads", |_| {
            assert!(
                !server.load_state(&folder).is_failed(),
                "{:?}",
                server.load_state(&folder)
            );
            server.is_loaded_with_dependencies(&folder)
        });
        assert_eq!(game.world().resource::<Assets<Level>>().len(), 3);
        let maze = game.build(LevelHandle(load(&game, "levels/c.v2.maze.txt")));
        assert_eq!(game.get::<Maze>(maze).size().cols, 2);
    }
}

#[test]
fn every_shipped_level_is_won() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/levels");
    let files: Vec<_> = fs::read_dir(&folder)
        .unwrap()
        .map(|file| file.unwrap().file_name())
        .filter(|name| {
            [".furnishing.ron", ".run.ron"]
                .iter()
                .all(|it| !name.to_string_lossy().ends_with(it))
        })
        .collect();
    assert!(files.len() >= 3);
    for file in files {
        let mut game = game_in(&folder, false);
        game.set_fps(15);
        game.build(LevelHandle(load(&game, file.to_str().unwrap())));
        game.spawn(Autopilot::to_exit().with_sprint(true));
        game.until(file.to_str().unwrap(), |game| {
            !game.heard::<ExitReached>().is_empty()
        });
    }
}

#[test]
fn a_ros_map_loads_with_its_picture_and_follows_it() {
    let folder = tempfile::tempdir().unwrap();
    let assets = folder.path().join("assets");
    fs::create_dir_all(assets.join("maps")).unwrap();
    let save = |name: &str, text: &str| fs::write(assets.join(name), text).unwrap();
    let corridor = |cols: usize| format!("P2 {cols} 1 255\n{}", "254 ".repeat(cols));
    save("maps/lab.yaml", "image: ./lab#1.pgm\nresolution: 0.05");
    save("maps/lab#1.pgm", &corridor(3));
    save("stray.yaml", "image: ../outside.pgm");
    save("../outside.pgm", &corridor(3));
    let mut game = game_in(&assets, true);
    let maze = game.build(LevelHandle(load(&game, "maps/lab.yaml")));
    assert_eq!(game.get::<Maze>(maze).size().cols, 3);

    game.spawn(LevelHandle(load(&game, "stray.yaml")));
    game.until("it fails", |game| !game.heard::<MazeFailed>().is_empty());
    let error = game.heard::<MazeFailed>()[0].error.to_string();
    assert!(error.contains("stays among the assets"), "{error}");

    save("maps/lab#1.pgm", &corridor(4));
    game.until("it reloads", |game| game.get::<Maze>(maze).size().cols == 4);
}

#[test]
fn a_tiled_map_loads_with_its_template_and_its_named_wall_layer() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    let save = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let tile = |class| format!(r#"<tileset><tile id="0" type="{class}"/></tileset>"#);
    save("parts/set.tsx", &tile("exit"));
    save(
        "parts/end.tx",
        r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="1"/></template>"#,
    );
    save(
        "a.tmx",
        r#"<map width="4" height="1" tilewidth="8" tileheight="8">
        <layer name="a"><data>0,0,0,1</data></layer><layer name="b"><data>1,0,0,0</data></layer>
        <objectgroup><object template="parts/end.tx" x="16" y="8"/></objectgroup></map>"#,
    );
    save(
        "a.tmx.meta",
        r#"(meta_format_version: "1.0",
        asset: Load(loader: "bevy_maze::world::asset::LevelLoader", settings: (wall_layer: "b")))"#,
    );
    let mut game = game_in(folder.path(), true);
    let maze = game.build(LevelHandle(load(&game, "a.tmx")));
    let middle = Cell::new(2, 0, 0);
    assert!(game.get::<Maze>(maze).is_solid(Cell::new(0, 0, 0)));
    assert_eq!(game.get::<Maze>(maze).exits(), [middle]);
    save("parts/set.tsx", &tile("start"));
    game.until("it reloads", |game| {
        game.get::<Maze>(maze).entrance() == middle
    });
}

#[test]
fn the_ros_map_shows_the_spawned_walls() {
    use bevy_maze::format::{Format, WriteOptions};
    let layout = MazeLayout::default()
        .with_cell_size(1.5)
        .with_wall_thickness(0.2);
    let mut level = Level::from(
        MazeConfig::new(5, 4)
            .with_loops(0.4)
            .with_seed(1)
            .generate()
            .unwrap(),
    );
    level.layout = Some(layout);
    let mut file = Vec::new();
    level
        .write(
            &mut file,
            Format::Ros,
            &WriteOptions::default().with_resolution(0.1),
        )
        .unwrap();
    let map = image::load_from_memory(&file).unwrap().into_luma8();
    assert_eq!(map.dimensions(), (77, 62));
    let mut game = Game::new(Engine::Rapier);
    game.build((
        level.maze().unwrap().clone(),
        layout.with_ground_rails(false),
    ));
    let through = |(x, y, _): (u32, u32, _)| {
        [2.0, 1.0].map(|height| Vec3::new(0.1 * x as f32 - 0.05, height, 0.1 * y as f32 - 0.05))
    };
    let walls = game.blocked(map.enumerate_pixels().map(through).collect());
    assert_eq!(
        walls,
        map.pixels().map(|pixel| pixel[0] < 89).collect::<Vec<_>>()
    );
}

#[test]
fn a_meta_file_names_a_drawings_characters() {
    let folder = tempfile::tempdir().unwrap();
    let meta = r#"(meta_format_version: "1.0", asset: Load(
        loader: "bevy_maze::world::asset::LevelLoader", settings: (wall: "=|", start: "!")))"#;
    fs::write(folder.path().join("level.txt"), "=====\n|  !|\n=====\n").unwrap();
    fs::write(folder.path().join("level.txt.meta"), meta).unwrap();
    let mut game = game_in(folder.path(), false);
    let maze = game.build(LevelHandle(load(&game, "level.txt")));
    assert_eq!(game.get::<Maze>(maze).entrance().col, 1);
}
