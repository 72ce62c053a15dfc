//! An edit keeps a dungeon's rules, or is refused.

use bevy::prelude::*;
use bevy_maze::{format::Format, prelude::*};

use super::{
    agreement::assert_whole_agreement,
    game::{Engine, Game, chest},
};
use crate::dice::Dice;

on_each_engine!(a_dungeon_stays_winnable_and_readable_through_any_edits);

fn assert_sound(game: &Game, entity: Entity) {
    let (maze, dungeon) = (game.get::<Maze>(entity), game.get::<Dungeon>(entity));
    dungeon.check(maze).unwrap();
    assert!(
        dungeon
            .route_to_win(maze, maze.entrance(), |_| false)
            .is_some()
    );
}

fn a_dungeon_stays_winnable_and_readable_through_any_edits(engine: Engine) {
    let mut game = Game::new(engine);
    let maze = game.build(
        DungeonConfig::new(16, 16)
            .with_floors(2)
            .with_locks(3)
            .with_seed(5),
    );
    let mut dice = Dice(1);
    for _ in 0..600 {
        let (cell, side) = (
            dice.cell(MazeSize::new(16, 16, 2)),
            dice.pick(&Direction::HORIZONTAL),
        );
        let close = MazeEdit::Close(cell, side);
        game.send(
            maze,
            dice.pick(&[close, close, MazeEdit::Shift(cell, side)]),
        );
        game.update();
        assert_sound(&game, maze);
    }
    assert!(game.heard::<MazeEdited>().len() > 100 && game.heard::<EditFailed>().len() > 10);
    game.frames(2);
    assert_whole_agreement(&mut game, maze);
    let level = Level::from((
        game.get::<Maze>(maze).clone(),
        game.get::<Dungeon>(maze).clone(),
    ));
    let mut file = Vec::new();
    level.write(&mut file, Format::Json, &default()).unwrap();
    assert_eq!(Level::read(&file, &default()).unwrap().maze(), level.maze());
}

#[test]
fn a_shift_closes_a_side_that_the_dungeon_can_do_without() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(DungeonConfig::new(16, 16).with_seed(14));
    game.send(maze, MazeEdit::Shift(Cell::new(13, 9, 0), Direction::South));
    game.update();
    assert_eq!(game.heard::<MazeEdited>().len(), 2);
    assert_sound(&game, maze);
}

#[test]
fn a_doorway_is_not_walled_up_and_a_player_is_not_walled_in() {
    let mut game = Game::new(Engine::None);
    let maze = game.build(DungeonConfig::new(16, 16).with_seed(14));
    let dungeon = game.get::<Dungeon>(maze).clone();
    for door in dungeon.doors() {
        game.send(
            maze,
            MazeEdit::Close(door.between[1], door.facing().opposite()),
        );
    }
    let corner = dungeon.rooms().last().unwrap().min;
    game.spawn((
        Explorer,
        Keyring(0),
        Transform::from_translation(chest(corner)),
    ));
    game.update();
    let failures = game.heard::<EditFailed>();
    assert_eq!(failures.len(), dungeon.doors().len());
    assert!(
        failures
            .iter()
            .all(|it| it.error.to_string().contains("CloseDoor"))
    );

    // A niche that nothing needs, but for the explorer in it.
    let grid = game.get::<Maze>(maze).clone();
    let beside_rock =
        |&cell: &Cell| !grid.is_solid(cell) && grid.is_solid(cell.neighbor(Direction::East));
    let route = grid.route_to_exit(grid.entrance()).unwrap();
    let mouth = route.cells().iter().copied().find(beside_rock).unwrap();
    game.send(maze, MazeEdit::Open(mouth, Direction::East));
    let niche = Transform::from_translation(chest(mouth.neighbor(Direction::East)));
    let hero = game.spawn((Explorer, Keyring(0), niche));
    game.send(maze, MazeEdit::Close(mouth, Direction::East));
    game.update();
    assert!(
        game.heard::<EditFailed>()
            .last()
            .unwrap()
            .error
            .to_string()
            .contains("each explorer")
    );
    game.world_mut().entity_mut(hero).remove::<Keyring>();
    game.send(maze, MazeEdit::Close(mouth, Direction::East));
    game.update();
    assert!(
        !game.get::<Maze>(maze).is_open(mouth, Direction::East),
        "a monster may be"
    );
}
