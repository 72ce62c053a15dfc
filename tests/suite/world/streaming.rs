//! Large mazes: built in the background, and only where someone is.

use std::{collections::BTreeSet, time::Duration};

use bevy::{prelude::*, tasks::AsyncComputeTaskPool};
use bevy_maze::prelude::*;
use bevy_rapier3d::prelude::{Collider, RigidBody};

use super::{
    agreement::assert_agreement,
    edits::wall_list,
    game::{Engine, Game, chest},
};
use crate::compat::{OnAdd, OnRemove};

on_each_engine!(
    a_teleported_player_does_not_fall,
    a_level_of_ordinary_size_is_ready_within_three_frames
);

pub fn around(cell: Cell, radius: i32) -> impl Iterator<Item = Cell> {
    (-radius..=radius).flat_map(move |z| {
        (-radius..=radius).map(move |x| Cell::new(cell.col + x, cell.row + z, cell.floor))
    })
}

fn chunks(game: &mut Game) -> BTreeSet<(Cell, Entity)> {
    game.all::<Chunk>()
        .into_iter()
        .map(|(entity, chunk)| (chunk.min, entity))
        .collect()
}

#[test]
fn a_small_maze_appears_in_one_frame() {
    let mut game = Game::new(Engine::Rapier);
    game.spawn(MazeConfig::new(48, 48).with_floors(3));
    game.update();
    assert_eq!(game.count::<With<Chunk>>(), 27);
}

#[test]
fn a_small_maze_can_be_held_to_the_budget() {
    let mut game = Game::new(Engine::Rapier);
    game.insert_resource(BuildBudget::new(1).with_small_mazes(true));
    let maze = game.spawn(MazeConfig::new(48, 48).with_floors(3));
    let mut standing = 0;
    game.until("it is built", |game| {
        let now = game.count::<With<Chunk>>();
        assert!(now - std::mem::replace(&mut standing, now) <= 1, "{now}");
        game.get::<MazeProgress>(maze).fraction() == 1.0
    });
    assert_eq!(standing, 27);
}

#[test]
fn a_large_maze_comes_and_goes_under_budget_and_nearest_first() {
    let mut game = Game::new(Engine::Rapier);
    game.insert_resource(BuildBudget::new(256));
    let here = Cell::new(8, 8, 0);
    game.spawn((Explorer, Transform::from_translation(chest(here))));
    let maze = game.spawn(MazeConfig::new(160, 160).with_seed(1));
    let (mut walls, mut fraction) = (0, 0.0);
    let mut watch = |game: &mut Game| {
        let now = game.count::<With<Wall>>();
        assert!(
            now.abs_diff(std::mem::replace(&mut walls, now)) < 700,
            "{now}"
        );
    };
    game.until("it is built", |game| {
        watch(game);
        let progress = *game.get::<MazeProgress>(maze);
        assert!(progress.fraction() >= std::mem::replace(&mut fraction, progress.fraction()));
        let standing = chunks(game);
        let far =
            |cell: Cell| ((cell.col - 8).max(0) as f32).hypot((cell.row - 8).max(0) as f32) as i32;
        let farthest = standing.iter().map(|chunk| far(chunk.0)).max().unwrap_or(0);
        let nearer = (0..100)
            .filter(|at| far(Cell::new(at % 10 * 16, at / 10 * 16, 0)) < farthest - 16)
            .count();
        assert!(standing.len() >= nearer);
        assert!(
            progress.is_ready() || standing.len() < 30,
            "ready must not wait for far chunks"
        );
        progress.fraction() == 1.0
    });
    assert_eq!(game.count::<With<Chunk>>(), 100);
    game.insert(maze, MazeConfig::new(3, 3));
    game.until("it is replaced", |game| {
        watch(game);
        game.heard::<MazeReady>().len() == 2
    });
    assert_eq!(game.count::<With<Chunk>>(), 1);
}

#[test]
fn a_budget_of_time_builds_a_chunk_at_least_and_a_count_set_on_it_goes_first() {
    let hour = BuildBudget::from_time(Duration::from_secs(3600));
    let mut counted = hour;
    counted.entities = 48;
    for (budget, chunks) in [
        (hour, 49),
        (BuildBudget::from_time(Duration::ZERO), 1),
        (counted, 3),
    ] {
        let mut game = Game::new(Engine::None);
        game.insert_resource(budget);
        let layout = MazeLayout::default().with_wall_entities(WallEntities::PerChunk);
        game.spawn((MazeConfig::new(112, 112).generate().unwrap(), layout));
        game.update();
        assert_eq!(game.count::<With<Chunk>>(), chunks);
    }
}

fn a_level_of_ordinary_size_is_ready_within_three_frames(engine: Engine) {
    let mut game = Game::with_art(engine);
    game.set_fps(60);
    let maze = game.spawn(());
    for level in 1..=2 {
        game.insert(
            maze,
            DungeonConfig::new(32, 32).with_floors(3).with_seed(level),
        );
        game.frames(3);
        assert_eq!(
            (
                game.heard::<MazeReady>().len() as u64,
                game.get::<MazeProgress>(maze).fraction()
            ),
            (level, 1.0)
        );
    }
}

#[test]
fn settings_changed_in_mid_build_stop_the_old_work() {
    let mut game = Game::new(Engine::Rapier);
    // One for each thread, and each would hold it for many minutes.
    let slow = MazeConfig::new(8000, 8000).with_algorithm(Algorithm::AldousBroder);
    let mazes: Vec<Entity> = (0..AsyncComputeTaskPool::get().thread_num())
        .map(|_| game.spawn((slow.clone(), Streaming::default())))
        .collect();
    game.update();
    std::thread::sleep(Duration::from_millis(100));
    let maze = mazes[0];
    game.insert(maze, MazeConfig::new(200, 200).with_seed(2));
    for &other in &mazes[1..] {
        game.world_mut().despawn(other);
    }
    game.settle(maze);
    assert_eq!(
        (
            game.heard::<MazeReady>().len(),
            game.get::<Maze>(maze).seed()
        ),
        (1, Some(2))
    );
}

#[test]
fn a_streamed_world_is_the_whole_one_near_the_player() {
    let config = MazeConfig::new(128, 96).with_floors(6).with_seed(7);
    let mut whole = Game::new(Engine::None);
    whole.insert_resource(BuildBudget::UNLIMITED);
    whole.build(config.clone());
    let whole: BTreeSet<String> = wall_list(&mut whole).into_iter().collect();
    let mut game = Game::new(Engine::Rapier);
    let explorer = game.spawn(Explorer);
    let maze = game.build((config, Streaming::new(40.0)));
    for cell in [
        Cell::new(100, 80, 5),
        Cell::new(47, 48, 2),
        Cell::new(10, 10, 0),
    ] {
        game.teleport(explorer, chest(cell));
        game.settle(maze);
        game.frames(30);
        assert!(wall_list(&mut game).iter().all(|wall| whole.contains(wall)));
        assert_agreement(&mut game, maze, around(cell, 8));
        for (_, chunk) in game.all::<Chunk>() {
            assert!(
                chunk.min.floor.abs_diff(cell.floor) <= 2 && chunk.min.col.abs_diff(cell.col) < 40,
                "{chunk:?}"
            );
        }
    }
}

#[test]
fn pacing_at_a_border_builds_nothing_twice() {
    let mut game = Game::new(Engine::None);
    let explorer = game.spawn(Explorer);
    let maze = game.build((MazeConfig::new(200, 200).with_seed(1), Streaming::new(48.0)));
    let mut laps = Vec::new();
    for col in [94, 98, 94, 98, 94] {
        game.teleport(explorer, chest(Cell::new(col, 100, 0)));
        game.settle(maze);
        laps.push(chunks(&mut game));
    }
    assert_ne!(laps[0], laps[1]);
    assert!(laps[2..].iter().all(|lap| *lap == laps[1]));
}

fn a_teleported_player_does_not_fall(engine: Engine) {
    let mut game = Game::new(engine);
    game.insert_resource(BuildBudget::new(1));
    let player = game.spawn(Player::default());
    game.build((
        MazeConfig::new(300, 300).with_floors(3).with_seed(1),
        Streaming::new(30.0),
    ));
    for cell in [
        Cell::new(250, 40, 2),
        Cell::new(16, 288, 1),
        Cell::new(0, 0, 0),
    ] {
        game.teleport(player, chest(cell));
        game.frames(40);
        assert!(
            game.position(player).distance(chest(cell)) < 0.05,
            "{}",
            game.position(player)
        );
    }
}

#[test]
fn a_teleported_dynamic_body_does_not_fall() {
    let mut game = Game::new(Engine::Rapier);
    game.insert_resource(BuildBudget::new(1));
    let body = game.spawn((
        Explorer,
        RigidBody::Dynamic,
        Collider::ball(0.3),
        Transform::from_xyz(1.5, 0.3, 1.5),
    ));
    game.build((EndlessMaze::new(1), Streaming::new(30.0)));
    for cell in [Cell::new(-500, 40, 0), Cell::new(160, 288, 0)] {
        game.teleport(body, chest(cell).with_y(0.3));
        game.frames(60);
        assert!(
            (game.position(body).y - 0.3).abs() < 0.05,
            "{}",
            game.position(body)
        );
    }
}

#[test]
fn edits_doors_and_keys_outlive_their_chunk_and_a_game_is_told() {
    #[derive(Resource, Default)]
    struct Told([usize; 2]);
    let mut game = Game::new(Engine::Rapier);
    game.init_resource::<Told>()
        .add_observer(
            |added: OnAdd<Chunk>, mut told: ResMut<Told>, parents: Query<&Children>| {
                told.0[0] += usize::from(parents.contains(added.entity))
            },
        )
        .add_observer(
            |gone: OnRemove<Chunk>, mut told: ResMut<Told>, parents: Query<&Children>| {
                told.0[1] += usize::from(parents.contains(gone.entity))
            },
        );
    let explorer = game.spawn(Explorer);
    let maze = game.build((
        DungeonConfig::new(120, 120).with_seed(1),
        Streaming::new(30.0),
        DungeonAutomation::OFF,
    ));
    let dungeon = game.get::<Dungeon>(maze).clone();
    let key = dungeon.keys()[0];
    let room = dungeon.room_at(key.cell).unwrap();
    let door = dungeon
        .doors()
        .iter()
        .find(|door| {
            door.between
                .iter()
                .any(|&cell| dungeon.room_at(cell) == Some(room))
        })
        .unwrap();
    let go = |game: &mut Game, point: Vec3| {
        game.teleport(explorer, point);
        game.settle(maze);
        game.frames(20);
    };
    go(&mut game, chest(key.cell));
    assert!(game.all::<Key>().iter().any(|shown| shown.1 == key));
    game.send(maze, DungeonAction::TakeKey(key.id, Keyring(0)));
    game.send(maze, DungeonAction::OpenDoor(door.id));
    game.send(maze, MazeEdit::Close(room.min, Direction::East));
    go(&mut game, Vec3::splat(-500.0));
    let [came, went] = game.world().resource::<Told>().0;
    assert!(came > 0 && came == went && game.count::<With<Chunk>>() == 0);
    go(&mut game, chest(key.cell));
    assert!(game.all::<Key>().iter().all(|shown| shown.1 != key));
    assert_eq!(
        (
            game.count::<With<DoorOpen>>(),
            game.heard::<MazeEdited>().len()
        ),
        (1, 1)
    );
    let size = game.get::<Maze>(maze).size();
    assert_agreement(
        &mut game,
        maze,
        around(key.cell, 6).filter(|&cell| size.contains(cell)),
    );
}
