//! Bad settings fail once, by name, and the old maze stays.

use bevy::prelude::*;
use bevy_maze::prelude::*;

use super::game::{Engine, Game};

#[track_caller]
fn assert_refused(bad: impl Bundle, cause: &str) {
    let mut game = Game::new(Engine::Rapier);
    let maze = game.build(MazeConfig::new(4, 4).with_floors(2).with_seed(1));
    let before = (game.get::<Maze>(maze).clone(), game.all::<Wall>());
    game.insert(maze, bad);
    game.frames(10);
    let failures = game.heard::<MazeFailed>();
    assert_eq!(failures.len(), 1, "{failures:?}");
    assert!(
        failures[0].error.to_string().contains(cause),
        "{}",
        failures[0].error
    );
    assert_eq!((game.get::<Maze>(maze).clone(), game.all::<Wall>()), before);
    assert!(game.get::<MazeProgress>(maze).is_ready());
    assert_eq!(game.heard::<MazeReady>().len(), 1);
}

#[test]
fn bad_settings_leave_the_old_maze() {
    assert_refused(MazeConfig::new(0, 4), "size is 0x4");
    assert_refused(MazeConfig::new(20_000, 20_000), "2^28");
    assert_refused(
        MazeConfig::new(4, 4).with_vertical(f32::NAN),
        "vertical is NaN",
    );
    assert_refused(MazeConfig::new(5000, 5000), "`Streaming`");
    assert_refused(DungeonConfig::new(12, 12).with_rooms(100), "rooms is 100");
    assert_refused(SpawnRules::from(SpawnRule::new("coin", 1000)), "coin");
    assert_refused(Streaming::new(f32::NAN), "radius is NaN");
    assert_refused((MazeConfig::new(5000, 5000), Streaming::new(1e9)), "radius");
    assert_refused(MazePhysics::default().with_friction(-1.0), "friction is -1");
}

#[test]
fn a_layout_that_the_body_cannot_pass_leaves_the_old_maze() {
    let layout = MazeLayout::default();
    assert_refused(layout.with_wall_thickness(3.5), "wall_thickness is 3.5");
    assert_refused(layout.with_cell_size(f32::NAN), "cell_size is NaN");
    assert_refused(layout.with_cell_size(0.8), "between walls");
    assert_refused(layout.with_cell_size(2.0), "past a hatch");
    assert_refused(
        (
            DungeonConfig::new(14, 14).with_floors(2),
            layout.with_floor_height(2.0),
        ),
        "onto stairs",
    );
    assert_refused(layout.with_hatch_size(0.6), "hatch_size is 0.6");
    assert_refused(layout.with_floor_height(1.8), "floor_height is 1.8");
    assert_refused(
        (
            DungeonConfig::new(14, 14).with_floors(2),
            layout.with_floor_height(5.0),
        ),
        "35°",
    );
    assert_refused(
        (
            MazeConfig::new(5, 5).with_floors(2),
            layout.with_cell_size(2.0),
        ),
        "past a hatch",
    );
}

#[test]
fn a_refused_maze_is_made_once_the_cause_is_mended() {
    let mut game = Game::new(Engine::None);
    let maze = game.spawn(MazeConfig::new(900, 900).with_seed(1));
    game.frames(2);
    assert_eq!(game.heard::<MazeFailed>().len(), 1);
    game.insert(maze, Streaming::default());
    game.settle(maze);
    assert_eq!(game.get::<Maze>(maze).size().cols, 900);
}

#[test]
fn a_damaged_save_is_refused() {
    let saved =
        serde_json::to_value(MazeConfig::new(4, 4).with_seed(1).generate().unwrap()).unwrap();
    for (field, value) in [
        ("east", "[1, 2]"),
        ("east", "[65536]"),
        ("solid", "[2]"),
        ("up", "[1]"),
        ("exits", "[]"),
        ("entrance", "[9, 0, 0]"),
    ] {
        let mut damaged = saved.clone();
        damaged[field] = serde_json::from_str(value).unwrap();
        assert!(
            serde_json::from_value::<Maze>(damaged).is_err(),
            "{field}: {value}"
        );
    }
}
