//! Rooms from glTF models.

mod scene;

mod files;
mod placing;
mod reaching;
mod reading;

use bevy_maze_core::prelude::*;

/// The example's rooms, or those in the folder that `ROOM_MODELS` names.
fn examples() -> Vec<RoomModel> {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/rooms");
    let folder = std::fs::read_dir(std::env::var("ROOM_MODELS").unwrap_or(own.into())).unwrap();
    let mut paths = Vec::from_iter(folder.map(|it| it.unwrap().path()));
    paths.retain(|it| it.extension().is_some_and(|it| it == "glb"));
    paths.sort();
    let open = |it: &std::path::PathBuf| {
        RoomModel::open(it.file_stem().unwrap().to_string_lossy(), it).unwrap()
    };
    paths.iter().map(open).collect()
}

fn bare_keep(seed: u64) -> DungeonConfig {
    DungeonConfig::new(20, 20)
        .with_style(DungeonStyle::Keep)
        .with_seed(seed)
}

fn with_all(config: DungeonConfig, models: &[RoomModel]) -> DungeonConfig {
    models
        .iter()
        .cloned()
        .fold(config, DungeonConfig::with_room_model)
}

fn modelled(dungeon: &Dungeon) -> impl Iterator<Item = &Room> {
    dungeon
        .rooms()
        .iter()
        .filter(|it| dungeon.model_of(it).is_some())
}

#[track_caller]
fn assert_says<T>(result: Result<T, MazeError>, parts: &[&str]) {
    let error = result.err().expect("it is refused").to_string();
    assert!(parts.iter().all(|it| error.contains(it)), "{error}");
}
