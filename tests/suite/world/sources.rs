//! Of two sources of a level that are set in one frame, the later wins.

use bevy::prelude::*;
use bevy_maze::{prelude::*, tiling::TilingConfig};

use super::game::{Engine, Game};

/// Each source, which gives a level of the seed that is its index.
const SOURCES: [fn(&mut Game, Entity); 6] = [
    |game, maze| game.insert(maze, MazeConfig::new(3, 3).with_seed(0)),
    |game, maze| game.insert(maze, DungeonConfig::new(12, 12).with_seed(1)),
    |game, maze| game.insert(maze, TilingConfig::rings(2).with_seed(2)),
    |game, maze| {
        let handle = game.world_mut().add_asset(Level::from(small(3)));
        game.insert(maze, LevelHandle(handle));
    },
    |game, maze| game.insert(maze, (EndlessMaze::new(4), Streaming::new(1.0))),
    |game, maze| {
        let mut other = Game::new(Engine::None);
        let level = other.build(small(5));
        game.send(maze, other.view(level, |view| view.save()));
    },
];

fn small(seed: u64) -> Maze {
    MazeConfig::new(3, 3).with_seed(seed).generate().unwrap()
}

fn seed_of(game: &mut Game, maze: Entity) -> Option<u64> {
    game.settle(maze);
    let endless = game.world().get::<EndlessMaze>(maze).map(EndlessMaze::seed);
    let finite = game.view(maze, |view| match view.tiled() {
        Some(maze) => maze.seed(),
        None => view.maze()?.seed(),
    });
    finite.or(endless)
}

#[test]
fn of_any_two_sources_the_later_is_built() {
    let mut game = Game::new(Engine::None);
    for (first, second) in (0..6).flat_map(|first| (0..6).map(move |second| (first, second))) {
        let maze = game.spawn(());
        // On a new entity, and then over the level that it has.
        for _ in 0..2 {
            SOURCES[first](&mut game, maze);
            SOURCES[second](&mut game, maze);
            let seed = seed_of(&mut game, maze);
            assert_eq!(seed, Some(second as u64), "after source {first}");
        }
        game.world_mut().despawn(maze);
    }
}

#[test]
fn a_source_that_is_removed_at_once_does_not_count() {
    let mut game = Game::new(Engine::None);
    let maze = game.spawn(());
    SOURCES[..2].iter().for_each(|set| set(&mut game, maze));
    game.world_mut().entity_mut(maze).remove::<DungeonConfig>();
    assert_eq!(seed_of(&mut game, maze), Some(0));
}

#[test]
fn a_maze_overrides_only_the_settings_that_could_have_made_it() {
    let mut game = Game::new(Engine::None);
    for (later, seed) in [(0, 9), (2, 2)] {
        let maze = game.spawn(small(9));
        SOURCES[later](&mut game, maze);
        assert_eq!(seed_of(&mut game, maze), Some(seed));
    }
}

#[test]
fn the_generator_s_new_settings_override_a_maze_inserted_before_them() {
    let mut game = Game::new(Engine::None);
    game.insert_resource(MazeGenerator::new(MazeConfig::new(2, 2)));
    game.update();
    let maze = game.world().resource::<MazeGenerator>().entity().unwrap();
    game.insert(maze, small(9));
    let mut generator = game.world_mut().resource_mut::<MazeGenerator>();
    generator.set_config(MazeConfig::new(3, 3).with_seed(1));
    assert_eq!(seed_of(&mut game, maze), Some(1));
}
