//! Dynamic bodies on the 2D engines.

use bevy::prelude::*;
use bevy_maze::{
    dungeon::DungeonStyle,
    prelude::*,
    tiling::TilingConfig,
    world::{StartsAtEntrance, UseAtHand},
};

use super::stage::{CELL, Engine2d, METRE, RADIUS, Stage, center, thin, tiles};

on_each_2d_engine!(
    a_ball_that_follows_waypoints_wins_fifty_dungeons,
    a_ball_wins_by_ladders_and_in_rings,
    a_ball_slides_along_a_wall_of_many_pieces_without_catching,
);

/// Builds a level, rolls a ball to its exit, and says how often the floor changed.
#[track_caller]
fn win(engine: Engine2d, level: impl Bundle, name: &str) -> usize {
    let mut stage = Stage::new(engine);
    let ball = stage.ball((StartsAtEntrance::default(), Keyring::default()));
    let maze = stage.build(level);
    let start = stage.get::<Whereabouts>(ball).cell().unwrap();
    let points = stage.view(maze, move |it| {
        it.waypoints(&it.route_to_exit(start, Some(default())).unwrap())
    });
    let mut floors = vec![stage.shown(maze)];
    for point in points {
        for frame in 0.. {
            let way = (point - stage.position(ball)).xy();
            if way.length() < RADIUS / 3.0 {
                break;
            }
            assert!(
                frame < 400,
                "{name}: stuck at {} on the way to {point}",
                stage.position(ball)
            );
            *stage.velocity(ball) = (way * 30.0).clamp_length_max(8.0 * METRE);
            stage.send(ball, UseAtHand);
            stage.update();
            floors.push(stage.shown(maze));
        }
    }
    stage.update();
    assert!(!stage.heard::<ExitReached>().is_empty(), "{name}");
    floors.dedup();
    floors.len() - 1
}

fn a_ball_that_follows_waypoints_wins_fifty_dungeons(engine: Engine2d) {
    for seed in 0..50 {
        let style = [
            DungeonStyle::Corridors,
            DungeonStyle::Keep,
            DungeonStyle::Caves,
        ][seed % 3];
        let (flat, floors) = ([thin(), tiles()][seed % 2], 1 + u32::from(seed % 5 < 2));
        let config = DungeonConfig::new(20, 16)
            .with_floors(floors)
            .with_style(style)
            .with_seed(seed as u64);
        let changes = win(engine, (config, flat), &format!("seed {seed}"));
        assert!(floors > 1 || changes == 0);
    }
}

fn a_ball_wins_by_ladders_and_in_rings(engine: Engine2d) {
    for seed in 0..4 {
        let tower = MazeConfig::new(4, 4)
            .with_floors(3)
            .with_vertical(0.6)
            .with_seed(seed);
        assert!(
            win(
                engine,
                (tower, [thin(), tiles()][seed as usize % 2]),
                "ladders"
            ) >= 2
        );
        let stairs = MazeConfig::new(7, 7)
            .with_floors(3)
            .with_stairs(true)
            .with_seed(seed);
        assert!(win(engine, (stairs, thin()), "stairs") >= 2);
        win(
            engine,
            (
                TilingConfig::rings(3).with_floors(2).with_seed(seed),
                thin(),
            ),
            "rings",
        );
    }
}

fn a_ball_slides_along_a_wall_of_many_pieces_without_catching(engine: Engine2d) {
    for (walls, speed) in [
        (WallEntities::PerSide, 3.0),
        (WallEntities::PerSide, 12.0),
        (WallEntities::PerRun, 12.0),
        (WallEntities::PerChunk, 12.0),
    ] {
        let mut stage = Stage::new(engine);
        stage.set_fps(60);
        stage.build((
            MazeConfig::new(36, 1).with_seed(1),
            thin(),
            MazeLayout::default().with_wall_entities(walls),
        ));
        let touching = -CELL + 0.15 * METRE + RADIUS;
        let ball = stage.ball(Transform::from_translation(
            center(Cell::new(11, 0, 0)).with_y(touching),
        ));
        stage.frames(2);
        stage.velocity(ball).x = speed * METRE;
        while stage.position(ball).x < 19.0 * CELL {
            // As a player does who leans on the wall.
            stage.velocity(ball).y -= 0.3 * METRE;
            stage.update();
            let (at, kept) = (
                stage.position(ball),
                stage.velocity(ball).x / (speed * METRE),
            );
            assert!(
                kept > 0.99 && at.y - touching < 0.01 * METRE,
                "{walls:?} at {speed} m/s: {kept} of its speed at {at}"
            );
        }
    }
}
