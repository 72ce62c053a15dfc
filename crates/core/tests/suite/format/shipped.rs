//! The files in the repository: levels and masks to use, and fixtures that every release must open.

use std::{fs, path::PathBuf};

use crate::squares::Squares;
use bevy_maze_core::{
    format::{Level, ReadOptions},
    generate::{Mask, MazeConfig},
};

fn path(relative: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(relative)
}

const TAVERN: &str = "tavern.furnishing.ron";
const DESCENT: &str = "descent.run.ron";

fn files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(path(folder)).unwrap();
    let files: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|it| !it.ends_with(TAVERN) && !it.ends_with(DESCENT))
        .collect();
    assert!(!files.is_empty());
    files
}

fn open(path: &PathBuf) -> Level {
    Level::open(path, &ReadOptions::default()).unwrap_or_else(|error| panic!("{path:?}: {error}"))
}

#[test]
fn every_level_can_be_walked_to_its_exit() {
    for file in files("assets/levels") {
        let level = open(&file);
        let stats = level.squares().stats();
        assert!(
            stats.regions == 1 && stats.route_steps > Some(10),
            "{file:?}"
        );
        level
            .layout
            .unwrap_or_default()
            .check(level.squares())
            .unwrap();
        level
            .spawns
            .place(level.squares(), level.dungeon.as_ref())
            .unwrap();
    }
}

#[test]
fn every_mask_gives_a_maze_of_its_shape() {
    for file in files("assets/masks") {
        let mask = Mask::open(&file).unwrap();
        let ways = mask.to_string().matches('.').count();
        let config = MazeConfig::default().with_size(mask.size()).with_mask(mask);
        assert_eq!(config.generate().unwrap().stats().open_cells, ways);
    }
}

#[test]
fn settings_of_version_1_still_give_the_level_saved_beside_them() {
    for name in ["maze", "dungeon"] {
        let saved = open(&path(&format!("tests/fixtures/{name}-1.json")));
        let made = open(&path(&format!("tests/fixtures/{name}-1.maze.ron")));
        assert_eq!(saved.dungeon.is_some(), name == "dungeon");
        assert!(saved.layout.is_some() && !saved.spawns.is_empty());
        assert_eq!(
            (saved.squares().clone(), saved.dungeon),
            (made.squares().clone(), made.dungeon)
        );
        assert_eq!((saved.layout, saved.spawns), (made.layout, made.spawns));
    }
}

#[test]
fn the_tavern_appears_in_a_keep() {
    use bevy_maze_core::dungeon::{DungeonConfig, Furnishing};

    let tavern = Furnishing::open(path("assets/levels").join(TAVERN)).unwrap();
    let config = DungeonConfig::keep(24, 24).with_furnishing(tavern);
    let (_, dungeon) = config.with_seed(1).generate().unwrap();
    let mut purposes = dungeon.rooms().iter().map(|it| it.purpose.as_deref());
    assert!(purposes.any(|it| it == Some("tavern")));
}
