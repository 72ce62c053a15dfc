//! Levels and sets of levels, saved under a name.

use std::{fs, path::Path};

use bevy_maze_core::{
    format::{Format, LevelSet, ReadOptions, WriteOptions},
    prelude::*,
};
use serde_json::Value;

use super::{DRAWING, dungeon, graph, read};
use crate::squares::Squares;

fn names(folder: &Path) -> Vec<String> {
    let mut names = Vec::from_iter(
        fs::read_dir(folder)
            .unwrap()
            .map(|it| it.unwrap().file_name().into_string().unwrap()),
    );
    names.sort();
    names
}

#[test]
fn a_formats_second_file_is_saved_beside_the_first() {
    let (folder, level) = (tempfile::tempdir().unwrap(), read(DRAWING));
    for (name, format) in [
        ("a.yaml", Format::Ros),
        ("b.map", Format::MovingAi),
        ("c \"d\".tmj", Format::Tmj),
    ] {
        let name = if cfg!(windows) {
            name.replace('"', "")
        } else {
            name.into()
        };
        assert!(
            level
                .save(folder.path().join(name), format, &WriteOptions::default())
                .unwrap()
                .left_out
                .is_empty()
        );
    }
    let names = names(folder.path());
    assert_eq!(names[..4], ["a.pgm", "a.yaml", "b.map", "b.scen"]);
    let map: Value = fs::read_to_string(folder.path().join(&names[5]))
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(map["tilesets"][0]["image"], names[4]);
    image::open(folder.path().join(&names[4])).unwrap();
    assert!(
        graph(
            &Level::open(folder.path().join("a.yaml"), &ReadOptions::default())
                .unwrap()
                .squares()
                .clone()
        ) == graph(level.squares())
    );
}

#[test]
fn a_failed_save_leaves_the_old_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.map"), "old").unwrap();
    assert!(
        dungeon(2, 1)
            .save(
                folder.path().join("a.map"),
                Format::MovingAi,
                &WriteOptions::default()
            )
            .is_err()
    );
    assert_eq!(
        (
            names(folder.path()),
            fs::read(folder.path().join("a.map")).unwrap()
        ),
        (vec!["a.map".into()], b"old".into())
    );
}

#[test]
fn a_set_has_consecutive_seeds_and_an_index_in_order() {
    let (folder, config) = (tempfile::tempdir().unwrap(), DungeonConfig::new(14, 12));
    let (path, first) = (folder.path().join("new/level.maze.ron"), u64::MAX - 3);
    LevelSet::new(config.clone().with_seed(first), 30)
        .save(&path, Format::Ron, &WriteOptions::default())
        .unwrap();
    let index = fs::read_to_string(LevelSet::index(&path)).unwrap();
    assert_eq!(
        (index.lines().count(), names(path.parent().unwrap()).len()),
        (30, 31)
    );
    for (line, number) in index.lines().zip(0..) {
        let (entry, seed): (Value, _) = (line.parse().unwrap(), first.wrapping_add(number));
        let (maze, dungeon) = config.clone().with_seed(seed).generate().unwrap();
        assert_eq!(
            (&entry["file"], &entry["seed"]),
            (
                &format!("level-{number:04}.maze.ron").into(),
                &seed.to_string().into()
            )
        );
        assert!(
            entry["dead_ends"] == maze.stats().dead_ends
                && entry["room_loops"] == dungeon.stats(&maze).room_loops
        );
        assert_eq!(
            Level::open(
                path.with_file_name(entry["file"].as_str().unwrap()),
                &ReadOptions::default()
            )
            .unwrap()
            .squares()
            .clone(),
            maze
        );
    }
}

#[test]
fn a_set_that_fails_or_is_cancelled_names_the_cause_and_leaves_the_old_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a-0000.txt"), "old").unwrap();
    fs::write(
        folder.path().join("a.index.jsonl"),
        r#"{"file": "a-0000.txt"}"#,
    )
    .unwrap();
    let save = |set: &LevelSet| {
        set.save(
            folder.path().join("a.txt"),
            Format::Text,
            &WriteOptions::default(),
        )
        .unwrap_err()
    };
    let config = MazeConfig::new(5, 5).with_seed(0);
    // As many coins as the first maze has room for, which a later one has not.
    let rules = |count| SpawnRules::from(SpawnRule::new("coin", count).in_dead_ends());
    let most = (1..)
        .take_while(|&it| rules(it).place(&config.generate().unwrap(), None).is_ok())
        .last()
        .unwrap();
    let settings =
        bevy_maze_core::format::LevelSettings::from(config.clone()).with_spawns(rules(most));
    assert!(
        save(&LevelSet::new(settings, 500))
            .to_string()
            .starts_with("with the seed ")
    );
    assert!(
        save(&LevelSet::new(config.clone(), 0))
            .to_string()
            .starts_with("count is 0")
    );
    let set = LevelSet::new(config, 500);
    set.cancel();
    assert_eq!(save(&set), MazeError::Cancelled);
    assert_eq!(
        (
            names(folder.path()),
            fs::read(folder.path().join("a-0000.txt")).unwrap()
        ),
        (
            vec!["a-0000.txt".into(), "a.index.jsonl".into()],
            b"old".into()
        )
    );
}

#[test]
fn two_levels_of_a_set_have_one_hash_only_if_they_are_the_same() {
    let hexagons = bevy_maze_core::tiling::TilingConfig::rings(2).with_seed(0);
    let sets = [
        LevelSet::new(MazeConfig::new(3, 3).with_seed(0), 60),
        LevelSet::new(hexagons, 60),
    ];
    for set in sets {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.json");
        set.save(&path, Format::Json, &WriteOptions::default())
            .unwrap();
        let index = fs::read_to_string(LevelSet::index(&path)).unwrap();
        let levels = Vec::from_iter(index.lines().map(|line| {
            let entry: Value = line.parse().unwrap();
            let file = fs::read(path.with_file_name(entry["file"].as_str().unwrap()));
            let mut level: Value = serde_json::from_slice(&file.unwrap()).unwrap();
            level["seed"].take();
            (entry["hash"].as_str().unwrap().to_owned(), level)
        }));
        let pairs = || {
            levels
                .iter()
                .flat_map(|a| levels.iter().map(move |b| (a, b)))
        };
        assert!(pairs().all(|(a, b)| (a.0 == b.0) == (a.1 == b.1)));
        assert!(pairs().filter(|(a, b)| a.0 == b.0).count() > levels.len());
    }
}

#[test]
fn saving_keeps_a_file_that_only_has_its_companions_name() {
    let folder = tempfile::tempdir().unwrap();
    let (path, yaml) = (
        folder.path().join("nav.pgm"),
        folder.path().join("nav.yaml"),
    );
    fs::write(&yaml, "amcl: {}").unwrap();
    let save = |force| {
        read(DRAWING).save(
            &path,
            Format::Ros,
            &WriteOptions::default().with_force(force),
        )
    };
    assert!(save(false).unwrap_err().to_string().contains("nav.yaml"));
    assert_eq!(fs::read(&yaml).unwrap(), b"amcl: {}");
    assert!(save(true).is_ok() && save(false).is_ok());
}

#[test]
fn an_endless_level_has_no_size_and_is_not_written() {
    let level = Level::from(bevy_maze_core::endless::EndlessMaze::new(1));
    assert!(level.size().is_none() && level.stats().is_none() && level.maze().is_none());
    for &format in Format::ALL {
        let mut file = Vec::new();
        let error = level
            .write(&mut file, format, &WriteOptions::default())
            .unwrap_err();
        assert!(
            error.to_string().contains("an endless maze") && file.is_empty(),
            "{error}"
        );
    }
}
