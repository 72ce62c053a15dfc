//! Walls that change in play.

use bevy::prelude::*;
use bevy_maze::prelude::*;

use super::{
    agreement::assert_whole_agreement,
    game::{Engine, Game, chest},
};
use crate::dice::Dice;

on_each_engine!(
    graph_and_colliders_agree_after_1000_edits,
    a_wall_waits_for_the_player_to_leave_it
);

fn graph_and_colliders_agree_after_1000_edits(engine: Engine) {
    for walls in [
        WallEntities::PerRun,
        WallEntities::PerChunk,
        WallEntities::PerSide,
    ] {
        let mut game = Game::new(engine);
        let config = MazeConfig::new(18, 33)
            .with_floors(2)
            .with_sparseness(0.3)
            .with_seed(4);
        let layout = MazeLayout::default().with_wall_entities(walls);
        let maze = game.build((config, layout));
        let (mut copy, mut dice) = (game.get::<Maze>(maze).clone(), Dice(1));
        while game.heard::<MazeEdited>().len() < 1000 {
            for _ in 0..5 {
                // Half of them where four chunks meet.
                let mut cell = dice.cell(copy.size());
                if dice.below(2) == 0 {
                    (cell.col, cell.row) =
                        (dice.pick(&[0, 15, 16, 17]), dice.pick(&[0, 15, 16, 31, 32]));
                }
                let side = dice.pick(&Direction::ALL);
                game.send(
                    maze,
                    dice.pick(&[MazeEdit::Open(cell, side), MazeEdit::Close(cell, side)]),
                );
            }
            game.update();
        }
        game.frames(2);
        assert_whole_agreement(&mut game, maze);
        assert_eq!(game.heard::<MazeReady>().len(), 1);
        for edit in game.heard::<MazeEdited>() {
            if edit.open {
                copy.open(edit.cell, edit.side)
            } else {
                copy.close(edit.cell, edit.side)
            }
            .unwrap();
        }
        assert_eq!(game.get::<Maze>(maze), &copy);
        let mut fresh = Game::new(Engine::None);
        fresh.build((copy, layout));
        assert_eq!(wall_list(&mut game), wall_list(&mut fresh));
    }
}

pub fn wall_list(game: &mut Game) -> Vec<String> {
    let walls = game.all::<Wall>();
    let mut walls: Vec<String> = walls
        .into_iter()
        .map(|(entity, wall)| format!("{wall:?} {}", game.position(entity)))
        .collect();
    walls.sort();
    walls
}

#[test]
fn an_edit_replaces_only_the_pieces_that_it_touches_meshes_too() {
    let mut game = Game::with_art(Engine::Rapier);
    let maze = game.build(MazeConfig::new(40, 40).with_seed(1));
    let before = game.all::<Wall>();
    let (cell, side) = before
        .iter()
        .find_map(|(_, wall)| {
            Some((wall.min, wall.side?)).filter(|_| wall.min.col == 20 && wall.min.row > 3)
        })
        .unwrap();
    game.send(maze, MazeEdit::Open(cell, side));
    game.update();
    let gone = before
        .iter()
        .filter(|wall| game.world().get_entity(wall.0).is_err())
        .count();
    assert!((1..=5).contains(&gone), "{gone}");
    assert_eq!(game.count::<(With<Wall>, Without<Mesh3d>)>(), 0);
}

#[test]
fn shifts_keep_a_maze_perfect() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(MazeConfig::new(40, 20).with_floors(2).with_seed(2));
    let mut dice = Dice(2);
    for _ in 0..300 {
        let cell = dice.cell(MazeSize::new(39, 19, 1));
        game.send(
            maze,
            MazeEdit::Shift(
                cell,
                dice.pick(&[Direction::East, Direction::South, Direction::Up]),
            ),
        );
        game.update();
        let stats = game.get::<Maze>(maze).stats();
        assert_eq!((stats.regions, stats.loops), (1, 0));
    }
    assert!(game.heard::<MazeEdited>().len() > 200 && game.heard::<EditFailed>().is_empty());
}

fn a_wall_waits_for_the_player_to_leave_it(engine: Engine) {
    let mut game = Game::new(engine);
    let maze = game.build(MazeConfig::new(3, 1));
    let player = game.spawn(Player::default());
    game.frames(3);
    game.teleport(player, chest(Cell::default()) + Vec3::X * 1.45);
    game.send(maze, MazeEdit::Close(Cell::default(), Direction::East));
    game.frames(10);
    assert!(game.heard::<MazeEdited>().is_empty());
    game.insert(player, Autopilot::to_exit());
    game.until("it gets out", |game| {
        !game.heard::<ExitReached>().is_empty()
    });
    assert!(
        !game
            .get::<Maze>(maze)
            .is_open(Cell::default(), Direction::East)
    );
    assert_eq!(game.get::<Autopilot>(player).stalls(), 0);
}

#[test]
fn the_autopilot_gets_out_of_a_maze_that_shifts_under_it() {
    let mut game = Game::new(Engine::Rapier);
    let maze = game.build(MazeConfig::new(6, 6).with_floors(2).with_seed(3));
    let (player, mut dice) = (game.spawn(Autopilot::to_exit()), Dice(3));
    game.until("it gets out", |game| {
        if dice.below(12) == 0 {
            let cell = dice.cell(MazeSize::new(5, 5, 2));
            game.send(
                maze,
                MazeEdit::Shift(cell, dice.pick(&[Direction::East, Direction::South])),
            );
        }
        !game.heard::<ExitReached>().is_empty()
    });
    assert!(game.heard::<MazeEdited>().len() > 10);
    assert_eq!(game.get::<Autopilot>(player).stalls(), 0);
}

#[test]
fn impossible_edits_are_refused_and_change_nothing() {
    let mut game = Game::new(Engine::None);
    let maze = game.build((
        super::autopilot::flight(),
        MazeLayout::default().with_hatch_size(0.1),
    ));
    let edits = [
        (
            MazeEdit::Open(Cell::new(i32::MAX, 0, 0), Direction::East),
            "must be from (0, 0, 0)",
        ),
        (
            MazeEdit::Open(Cell::default(), Direction::Down),
            "the ground",
        ),
        (MazeEdit::Close(Cell::default(), Direction::East), "stairs"),
        (MazeEdit::Open(Cell::default(), Direction::Up), "hatch_size"),
    ];
    for (edit, cause) in edits {
        game.send(maze, edit);
        game.update();
        let error = game.heard::<EditFailed>().last().unwrap().error.to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(game.get::<Maze>(maze), &super::autopilot::flight());
}

#[test]
fn a_write_to_the_maze_between_edits_rebuilds_only_if_it_changes_something() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(MazeConfig::new(4, 1));
    let cell = |col| Cell::new(col, 0, 0);
    for (col, open, builds) in [(0, true, 1), (1, false, 2)] {
        game.send(maze, MazeEdit::Close(cell(col), Direction::East));
        game.update();
        let mut grid = game.get_mut::<Maze>(maze);
        match open {
            true => grid.open(cell(2), Direction::East).unwrap(),
            false => grid.close(cell(2), Direction::East).unwrap(),
        }
        game.send(maze, MazeEdit::Open(cell(col), Direction::North));
        game.settle(maze);
        assert_eq!(game.heard::<MazeReady>().len(), builds);
        let built = game.view(maze, |view| view.maze().cloned());
        assert_eq!(built.as_ref(), Some(game.get::<Maze>(maze)));
    }
}
