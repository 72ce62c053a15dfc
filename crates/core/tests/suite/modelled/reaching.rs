//! A body gets everywhere among the colliders of modelled rooms.

use bevy_math::Vec3;
use bevy_maze_core::{
    geometry::{Role, TerrainPart},
    prelude::*,
};

use super::{bare_keep, examples, modelled, with_all};
use crate::{
    furnishing::{Furnished, assert_no_faults},
    terrain::checker::Ground,
};

/// Each style, with and without furniture, terrain and a roof. In one in four, the ends are modelled too.
fn varied(models: &[RoomModel], seed: u64) -> Furnished {
    let style = [
        DungeonStyle::Keep,
        DungeonStyle::Corridors,
        DungeonStyle::Caves,
    ][seed as usize % 3];
    let config = if seed % 5 < 2 {
        DungeonConfig::keep(24, 24)
    } else {
        DungeonConfig::new(24, 24)
    };
    // A room that sinks cannot be on a floor over another.
    let has_floors = seed.is_multiple_of(7);
    let models = Vec::from_iter(
        models
            .iter()
            .filter(|it| !has_floors || it.kind() != "cistern")
            .cloned(),
    );
    let config = config
        .with_style(style)
        .with_floors(1 + u32::from(has_floors))
        .with_stair_length(3);
    let mut config = with_all(config.with_seed(seed), &models);
    for (nth, kind) in ["start", "goal"]
        .into_iter()
        .enumerate()
        .filter(|_| seed.is_multiple_of(4))
    {
        config = config.with_room_model(
            models[(seed as usize / 4 + nth) % models.len()]
                .clone()
                .with_kind(kind),
        );
    }
    let level = Furnished::new(config, MazeLayout::default().with_roof(seed % 11 < 6));
    assert!(modelled(&level.dungeon).count() >= models.len());
    level
}

/// `MODELLED_LEVELS` sets another number.
#[test]
fn a_body_reaches_everything_in_levels_with_modelled_rooms() {
    let levels = std::env::var("MODELLED_LEVELS").map_or(300, |count| count.parse().unwrap());
    let models = examples();
    assert_no_faults(levels, |seed| {
        let level = varied(&models, seed);
        let each = |tag| SpawnRule::up_to(tag, 1).in_each_room();
        let rules = SpawnRules::from(each("center").at_center())
            .with(each("wall").on_walls())
            .with(each("floor"));
        let mut faults =
            level.missed_on_terrain(&rules.place(&level.maze, Some(&level.dungeon)).unwrap());
        faults.extend(
            level
                .dungeon
                .check_complete(&level.maze)
                .err()
                .map(|it| format!("{}: {it}", level.name)),
        );
        faults
    });
}

#[test]
fn waypoints_keep_to_the_floor_of_modelled_rooms() {
    let models = examples();
    assert_no_faults(40, |seed| {
        let level = varied(&models, seed);
        let (pieces, way) = (level.pieces(&[]), level.way_to_win());
        let ground = Ground::new(pieces.iter(), level.layout);
        let points = (way.array_windows())
            .flat_map(|&[a, b]| (0..40).map(move |it| a.lerp(b, it as f32 / 40.0)));
        let is_modelled = |it: Vec3| {
            modelled(&level.dungeon).any(|room| room.contains(level.layout.cell_at(it + Vec3::Y)))
        };
        let wrong = { points }.find(|&it| {
            is_modelled(it) && (!ground.stands(it) || (ground.at(it)[0] - it.y).abs() > 0.3)
        });
        Vec::from_iter(wrong.map(|it| format!("{}: {it} over {:?}", level.name, ground.at(it))))
    });
}

#[test]
fn the_checker_fails_if_a_model_is_moved_off_its_doorways() {
    let level = Furnished::new(
        bare_keep(1).with_room_model(examples()[0].clone().with_kind("goal")),
        MazeLayout::default(),
    );
    let mut pieces = level.pieces(&[]);
    assert!(
        Ground::new(pieces.iter(), level.layout)
            .missed(&pieces)
            .is_empty()
    );
    let inward = level.layout.cell_size / 2.0;
    for piece in pieces
        .iter_mut()
        .filter(|it| matches!(it.role, Role::Terrain(it) if it.part == TerrainPart::Model))
    {
        piece.transform.translation += Vec3::new(inward, 0.0, inward) * 0.9;
    }
    assert!(
        !Ground::new(pieces.iter(), level.layout)
            .missed(&pieces)
            .is_empty()
    );
}
