//! The autopilot is the proof that a level can be walked.

use bevy::prelude::*;
use bevy_maze::{
    dungeon::DungeonStyle,
    prelude::*,
    world::{LeverPulled, SecretFound, ShortcutUnbarred},
};

use super::game::{Engine, Game};

on_each_engine!(
    reaches_the_exit_of_200_mazes,
    wins_100_dungeons_of_three_floors_and_three_locks,
    wins_keeps_and_caves,
    walks_every_passage_both_ways,
    walks_stairs_both_ways,
    gets_through_the_tightest_layouts_at_any_frame_rate,
);

/// Plays levels side by side. Nobody may stand still for half a second, by this test's own clock.
#[track_caller]
pub fn assert_won<B: Bundle>(
    engine: Engine,
    fps: u32,
    levels: impl Iterator<Item = (B, Transform)>,
) -> Game {
    let mut game = Game::new(engine);
    game.set_fps(fps);
    let mut walking = Vec::new();
    for (index, (level, place)) in levels.enumerate() {
        let offset = Vec3::new((index % 10) as f32 - 5.0, 0.0, (index / 10) as f32 - 2.0) * 160.0;
        let maze = game.spawn((level, place.with_translation(offset)));
        let pilot = Autopilot::to_exit().with_sprint(index % 4 != 0);
        walking.push((
            index,
            game.spawn((Player::default().with_maze(maze), pilot)),
            Vec3::ZERO,
            0,
        ));
    }
    let count = walking.len();
    game.until("all are ready", |game| {
        assert!(
            game.heard::<MazeFailed>().is_empty(),
            "{:?}",
            game.heard::<MazeFailed>()
        );
        game.heard::<MazeReady>().len() == count
    });
    for _ in 0..fps * 600 {
        game.update();
        walking.retain_mut(|(index, player, last, still)| {
            let (pilot, at) = (game.get::<Autopilot>(*player), game.position(*player));
            *still = if at.distance(std::mem::replace(last, at)) < 0.1 / fps as f32 {
                *still + 1
            } else {
                0
            };
            assert!(
                pilot.stalls() == 0 && *still < fps / 2,
                "level {index} stalls at {at}: {pilot:?}"
            );
            pilot.status() != AutopilotStatus::Arrived
        });
        if walking.is_empty() {
            break;
        }
    }
    let mut winners: Vec<Entity> = game
        .heard::<ExitReached>()
        .iter()
        .map(|exit| exit.entity)
        .collect();
    winners.sort();
    winners.dedup();
    assert_eq!(winners.len(), count, "still walking: {walking:?}");
    game
}

fn reaches_the_exit_of_200_mazes(engine: Engine) {
    for batch in 0..4 {
        let level = |seed: u64| {
            let size = [
                (8, 8, 1),
                (5, 5, 3),
                (18, 3, 1),
                (3, 4, 4),
                (1, 1, 3),
                (1, 1, 1),
                (6, 6, 2),
            ][seed as usize % 7];
            let config = MazeConfig::new(size.0, size.1)
                .with_floors(size.2)
                .with_vertical([0.1, 1.0][seed as usize % 2]);
            let walls = [
                WallEntities::PerRun,
                WallEntities::PerChunk,
                WallEntities::PerSide,
            ][seed as usize % 3];
            let turned = Transform::from_rotation(Quat::from_rotation_y((seed % 5) as f32));
            (
                (
                    config.with_seed(seed),
                    MazeLayout::default().with_wall_entities(walls),
                ),
                turned,
            )
        };
        assert_won(
            engine,
            [20, 30, 15, 60][batch as usize],
            (50 * batch..50 * batch + 50).map(level),
        );
    }
}

fn wins_100_dungeons_of_three_floors_and_three_locks(engine: Engine) {
    for batch in 0..2 {
        let level = |seed| {
            let config = DungeonConfig::new(16, 17)
                .with_floors(3)
                .with_locks(3)
                .with_seed(seed);
            (
                (config, MazeLayout::default().with_roof(true)),
                Transform::IDENTITY,
            )
        };
        let game = assert_won(engine, 15, (50 * batch..50 * batch + 50).map(level));
        assert_eq!(game.heard::<KeyTaken>().len(), 150);
    }
}

/// `AUTOPILOT_LEVELS` is how many of each style.
fn wins_keeps_and_caves(engine: Engine) {
    let count = std::env::var("AUTOPILOT_LEVELS").map_or(20, |count| count.parse().unwrap());
    let (mut levers, mut shortcuts) = (0, 0);
    for style in [DungeonStyle::Keep, DungeonStyle::Caves] {
        let level = |&seed: &u64| {
            let (cols, floors) = [(16, 1), (24, 1), (20, 2)][seed as usize % 3];
            let config = DungeonConfig::new(cols, cols)
                .with_floors(floors)
                .with_style(style);
            let layout = MazeLayout::default().with_roof(true);
            ((config.with_seed(seed), layout), Transform::IDENTITY)
        };
        for batch in Vec::from_iter(0..count).chunks(50) {
            let game = assert_won(engine, 15, batch.iter().map(level));
            assert!(game.heard::<SecretFound>().is_empty());
            levers += game.heard::<LeverPulled>().len();
            shortcuts += game.heard::<ShortcutUnbarred>().len();
        }
    }
    assert!(levers > 0 && shortcuts > 0);
}

fn gets_through_the_tightest_layouts_at_any_frame_rate(engine: Engine) {
    let layout = MazeLayout::default().with_roof(true);
    let ladders = layout
        .with_hatch_size(0.8)
        .with_cell_size(2.1)
        .with_floor_height(2.0);
    let levels = [
        (
            MazeConfig::new(5, 5).with_seed(1).generate().unwrap(),
            layout.with_cell_size(1.0).with_floor_height(2.0),
            1.0,
        ),
        (
            MazeConfig::new(3, 3)
                .with_floors(3)
                .with_vertical(1.0)
                .with_seed(2)
                .generate()
                .unwrap(),
            ladders,
            1.0,
        ),
        (
            MazeConfig::new(3, 3)
                .with_floors(2)
                .with_seed(3)
                .generate()
                .unwrap(),
            layout,
            0.25,
        ),
        (
            MazeConfig::new(3, 3)
                .with_floors(2)
                .with_seed(4)
                .generate()
                .unwrap(),
            layout,
            4.0,
        ),
        (flight(), layout.with_cell_size(2.293), 1.0),
        (
            flight(),
            layout.with_cell_size(1.686).with_floor_height(2.15),
            1.0,
        ),
    ];
    for fps in [10, 60, 240] {
        let place = |(maze, layout, scale): (Maze, MazeLayout, f32)| {
            ((maze, layout), Transform::from_scale(Vec3::splat(scale)))
        };
        assert_won(engine, fps, levels.clone().into_iter().map(place));
    }
}

/// Nothing but a flight of stairs, from the entrance up to the exit.
pub fn flight() -> Maze {
    let mut maze = Maze::new(MazeSize::new(4, 1, 2)).unwrap();
    maze.add_stairs(Stairs::new(Cell::new(1, 0, 0), Direction::East, 2))
        .unwrap();
    maze
}

#[track_caller]
pub fn walk_to(game: &mut Game, player: Entity, cell: Cell) {
    game.insert(player, Autopilot::to_cell(cell));
    game.until("it arrives", |game| {
        let pilot = game.get::<Autopilot>(player);
        assert!(
            pilot.stalls() == 0 && pilot.status() != AutopilotStatus::NoRoute,
            "at {}: {pilot:?}",
            game.position(player)
        );
        pilot.status() == AutopilotStatus::Arrived
    });
    assert_eq!(game.get::<Whereabouts>(player).cell(), Some(cell));
}

fn walks_every_passage_both_ways(engine: Engine) {
    fn tour(maze: &Maze, cells: &mut Vec<Cell>) {
        let here = *cells.last().unwrap();
        for next in maze.open_sides(here).iter().map(|side| here.neighbor(side)) {
            if maze.contains(next) && !cells.contains(&next) {
                cells.push(next);
                tour(maze, cells);
                cells.push(here);
            }
        }
    }
    let mut game = Game::new(engine);
    let maze = game.build(
        MazeConfig::new(4, 4)
            .with_floors(3)
            .with_vertical(1.0)
            .with_seed(9),
    );
    let mut cells = vec![Cell::default()];
    tour(game.get(maze), &mut cells);
    assert_eq!(cells.len(), 2 * 47 + 1);
    let player = game.spawn(Player::default());
    for &cell in &cells {
        walk_to(&mut game, player, cell);
    }
    assert_eq!(
        game.heard::<CellEntered>()
            .iter()
            .map(|event| event.cell)
            .collect::<Vec<_>>(),
        cells
    );
}

fn walks_stairs_both_ways(engine: Engine) {
    for (facing, length) in Direction::HORIZONTAL.into_iter().zip([2, 3, 8, 2]) {
        // The flight crosses from one chunk into another.
        let stairs = Stairs::new(Cell::new(15, 16, 0), facing, length);
        let mut maze = Maze::new(MazeSize::new(30, 30, 2)).unwrap();
        maze.add_stairs(stairs).unwrap();
        maze.set_entrance(stairs.approach()).unwrap();
        let route = Search::new(&maze)
            .breadth_first(stairs.approach(), &[stairs.landing()])
            .unwrap();
        let mut game = Game::new(engine);
        game.build(maze);
        let player = game.spawn(Player::default());
        walk_to(&mut game, player, stairs.landing());
        assert!((game.position(player).y - 3.87).abs() < 0.05);
        walk_to(&mut game, player, stairs.approach());
        assert!((game.position(player).y - 0.87).abs() < 0.05);
        let entered: Vec<Cell> = game
            .heard::<CellEntered>()
            .iter()
            .map(|event| event.cell)
            .collect();
        assert!(
            entered.iter().all(|cell| route.cells().contains(cell)),
            "{entered:?}"
        );
    }
}

#[test]
fn says_so_when_there_is_no_route() {
    let mut game = Game::new(Engine::Rapier);
    let maze = game.build(Maze::new(MazeSize::new(2, 1, 1)).unwrap());
    let player = game.spawn(Autopilot::to_exit());
    game.frames(5);
    assert_eq!(
        game.get::<Autopilot>(player).status(),
        AutopilotStatus::NoRoute
    );
    game.send(maze, MazeEdit::Open(Cell::default(), Direction::East));
    game.until("it gets out", |game| {
        !game.heard::<ExitReached>().is_empty()
    });
}

#[test]
fn counts_a_stall_against_something_that_the_graph_does_not_know() {
    let mut game = Game::new(Engine::Rapier);
    game.build(MazeConfig::new(3, 1));
    game.spawn((
        bevy_rapier3d::prelude::Collider::cuboid(0.2, 5.0, 5.0),
        Transform::from_xyz(3.0, 0.0, 0.0),
    ));
    let player = game.spawn(Autopilot::to_exit());
    game.frames(90);
    assert!(game.get::<Autopilot>(player).stalls() > 0 && game.position(player).x < 2.6);
}
