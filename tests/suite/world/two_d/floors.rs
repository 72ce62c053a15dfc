//! One floor shows at a time.

use bevy::prelude::*;
use bevy_maze::{
    prelude::*,
    world::{Chaser, OffFloor, OnFloor, ShownFloor, StartsAtEntrance},
};

use super::stage::{Engine2d, RADIUS, Stage, center, thin};
use crate::world::restoring::put_back;

/// A corridor on each of two floors, and a flight over the columns 1 and 2.
fn one_flight() -> Maze {
    let mut maze = Maze::new(MazeSize::new(4, 1, 2)).unwrap();
    maze.add_stairs(Stairs::new(Cell::new(1, 0, 0), Direction::East, 2))
        .unwrap();
    maze
}

#[test]
fn an_explorer_changes_the_floor_past_the_middle_of_a_flight_either_way() {
    let mut stage = Stage::new(Engine2d::None);
    let hero = stage.spawn((
        Explorer,
        Transform::from_translation(center(Cell::default())),
    ));
    let maze = stage.build((one_flight(), thin()));
    for (col, floor) in [(1, 0), (2, 1), (3, 1), (2, 1), (1, 0), (0, 0)] {
        stage.teleport(hero, center(Cell::new(col, 0, 0)));
        stage.update();
        assert_eq!(stage.shown(maze), floor, "in column {col}");
        for (entity, chunk) in stage.all::<Chunk>() {
            assert_eq!(
                *stage.get::<Visibility>(entity) == Visibility::Hidden,
                chunk.min.floor != floor
            );
        }
    }
    let exits = stage.heard::<ExitReached>();
    assert_eq!((exits.len(), exits[0].cell), (1, Cell::new(3, 0, 1)));
}

#[test]
fn a_ladder_is_taken_once_for_each_step_onto_it() {
    let mut stage = Stage::new(Engine2d::None);
    let maze = stage.build((MazeConfig::new(1, 1).with_floors(2), thin()));
    let ((_, ladder), middle) = (stage.all::<Ladder>()[0], center(Cell::default()));
    let hero = stage.spawn((Explorer, Transform::from_translation(middle)));
    for (place, floor) in [
        (ladder.foot, 1),
        (ladder.foot + 1.0, 1),
        (middle, 1),
        (ladder.foot, 0),
    ] {
        stage.teleport(hero, place);
        stage.frames(4);
        assert_eq!(stage.shown(maze), floor);
    }
    stage.show(maze, 9);
    assert_eq!(stage.shown(maze), 1);
}

#[test]
fn a_monster_comes_down_the_stairs_and_shows_only_then() {
    let mut stage = Stage::new(Engine2d::None);
    let maze = stage.build((one_flight(), thin()));
    let monster = stage.spawn((
        OnFloor::new(1),
        Transform::from_translation(center(Cell::new(3, 0, 1))),
    ));
    let (target, mut floors) = (center(Cell::default()), Vec::new());
    for _ in 0..100 {
        stage.update();
        let (at, floor) = (stage.position(monster), stage.get::<OnFloor>(monster).floor);
        assert_eq!(stage.world().get::<OffFloor>(monster).is_some(), floor == 1);
        assert_eq!(
            *stage.get::<Visibility>(monster) == Visibility::Hidden,
            floor == 1
        );
        let way = stage.view(maze, move |it| {
            it.direction_to(at, target, Chaser::new(RADIUS).with_floor(floor))
        });
        stage.teleport(monster, at + 2.0 * way.unwrap());
        floors.push(floor);
    }
    floors.dedup();
    assert_eq!((floors, stage.shown(maze)), (vec![1, 0], 0));
    assert!(stage.position(monster).distance(target) < 3.0);
}

#[test]
fn what_the_game_hid_stays_hidden_when_its_floor_comes_back() {
    let mut stage = Stage::new(Engine2d::None);
    let maze = stage.build((one_flight(), thin()));
    let [before, during] =
        [Visibility::Hidden, Visibility::Inherited].map(|it| stage.spawn((OnFloor::new(1), it)));
    stage.frames(2);
    *stage.get_mut::<Visibility>(during) = Visibility::Hidden;
    stage.frames(2);
    stage.show(maze, 1);
    assert!(
        [before, during]
            .iter()
            .all(|&it| stage.get::<Visibility>(it) == Visibility::Hidden)
    );
}

#[test]
fn a_save_made_on_a_ladder_is_restored_on_its_floor() {
    let mut stage = Stage::new(Engine2d::None);
    let hero = stage.spawn(StartsAtEntrance::default());
    let maze = stage.build((MazeConfig::new(1, 1).with_floors(2), thin()));
    let foot = stage.all::<Ladder>()[0].1.foot;
    stage.teleport(hero, foot);
    stage.update();
    let (saved, pose) = (
        stage.view(maze, |it| it.save()),
        *stage.get::<Transform>(hero),
    );
    // The hero is spawned with the restore or put back after it, and the game may set the floor too.
    for (is_put_back, sets_floor) in [(false, true), (false, false), (true, false)] {
        let mut stage = Stage::new(Engine2d::None);
        let hero = stage.spawn(StartsAtEntrance::default());
        match is_put_back {
            true => put_back(&mut stage, hero, pose),
            false => stage.insert(hero, pose),
        }
        let maze = stage.spawn((thin(), ShownFloor(sets_floor.into())));
        stage.send(maze, saved.clone());
        stage.settle(maze);
        assert_eq!((stage.shown(maze), stage.position(hero)), (1, foot));
    }
}

#[test]
fn a_monster_does_not_change_the_player_s_floor() {
    let mut stage = Stage::new(Engine2d::None);
    stage.spawn(StartsAtEntrance::default());
    let monster = stage.spawn(Explorer);
    let maze = stage.build((one_flight(), thin()));
    stage.teleport(monster, center(Cell::new(2, 0, 0)));
    stage.update();
    assert_eq!(stage.shown(maze), 0);
}

#[test]
fn what_was_on_another_floor_shows_again_once_its_maze_is_gone() {
    let mut stage = Stage::new(Engine2d::Rapier);
    let monster = stage.ball(OnFloor::new(1));
    let maze = stage.build((one_flight(), thin()));
    for is_off in [true, false] {
        let monster = stage.world().entity(monster);
        let signs = [
            monster.contains::<OffFloor>(),
            monster.contains::<bevy_rapier2d::prelude::ColliderDisabled>(),
            monster.get() == Some(&Visibility::Hidden),
        ];
        assert_eq!(signs, [is_off; 3]);
        stage.world_mut().try_despawn(maze).ok();
        stage.update();
    }
}
