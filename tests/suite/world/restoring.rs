//! What happens in the frame of a restore: to commands, and to the bodies that a game puts back.

use bevy::prelude::*;
use bevy_maze::{
    prelude::*,
    tiling::{Tiling, TilingConfig},
    world::{SavedLevel, StartsAtEntrance},
};

use super::{
    game::{Engine, Game, center, chest},
    gates::Tour,
};
use crate::gated::{self, LOCKED, PLAIN, at};

on_each_engine!(
    bodies_spawned_at_their_saved_places_stay_there,
    a_body_spawned_late_in_a_frame_never_meets_the_last_level,
    a_player_saved_on_a_ladder_holds_on_to_it,
);

/// Each way to restore the generator's maze.
const RESTORES: [fn(&mut Game, Entity, SavedLevel); 2] = [
    |game, maze, saved| game.send(maze, saved),
    |game, _, saved| {
        let mut generator = game.world_mut().resource_mut::<MazeGenerator>();
        generator.restore(saved);
    },
];

fn with_generator(engine: Engine, source: impl Into<MazeSource>) -> (Game, Entity) {
    let mut game = Game::new(engine);
    game.insert_resource(MazeGenerator::new(source)).update();
    let maze = game.world().resource::<MazeGenerator>().entity().unwrap();
    game.settle(maze);
    (game, maze)
}

fn save_of(level: impl Bundle) -> SavedLevel {
    let mut game = Game::new(Engine::None);
    let maze = game.build(level);
    game.view(maze, |view| view.save())
}

/// Moves a body from an observer of the next `MazeReady`, as the manual has a game do.
pub fn put_back(game: &mut Game, body: Entity, pose: Transform) {
    game.add_observer(move |ready: On<MazeReady>, mut commands: Commands| {
        commands.entity(body).insert(pose);
        commands.entity(ready.observer()).despawn();
    });
}

#[test]
fn commands_sent_in_the_frame_of_a_restore_reach_the_restored_level() {
    for restore in RESTORES {
        let (mut game, maze) = with_generator(Engine::None, MazeConfig::new(3, 3));
        game.send(maze, DungeonAction::OpenDoor(PLAIN));
        restore(&mut game, maze, save_of(gated::level()));
        game.send(maze, DungeonAction::OpenDoor(LOCKED));
        game.send(maze, MazeEdit::Close(at(4, 0), Direction::East));
        game.settle(maze);
        let state = game.get::<DungeonState>(maze);
        assert!(state.is_open(PLAIN) && state.is_open(LOCKED));
        assert!(!game.get::<Maze>(maze).is_open(at(4, 0), Direction::East));
    }
}

#[test]
fn commands_sent_after_a_level_is_inserted_reach_it_and_earlier_ones_do_not() {
    let mut tour = Tour::new(Game::new(Engine::None));
    tour.game.send(tour.maze, DungeonAction::OpenDoor(PLAIN));
    tour.game.insert(tour.maze, gated::level());
    tour.act(DungeonAction::OpenDoor(LOCKED));
    assert!(!tour.state().is_open(PLAIN) && tour.state().is_open(LOCKED));
}

#[test]
fn a_wall_and_a_door_that_wait_to_close_are_saved_and_wait_on() {
    let mut tour = Tour::new(Game::new(Engine::None));
    let in_passage = Transform::from_translation(chest(at(4, 0)).midpoint(chest(at(5, 0))));
    tour.spawn((Explorer, in_passage));
    tour.stand_by(PLAIN, 0.0);
    let in_doorway = *tour.get::<Transform>(tour.hero);
    tour.game
        .send(tour.maze, MazeEdit::Close(at(4, 0), Direction::East));
    tour.act(DungeonAction::CloseDoor(PLAIN));
    let saved = tour.game.view(tour.maze, |view| view.save());
    let bytes = postcard::to_allocvec(&saved).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(saved.clone()));

    let mut game = Game::new(Engine::None);
    let bodies = [in_passage, in_doorway].map(|pose| {
        let body = game.spawn(Explorer);
        put_back(&mut game, body, pose);
        body
    });
    let maze = game.spawn(DungeonAutomation::OFF);
    game.send(maze, saved);
    game.settle(maze);
    let are_open = |game: &Game| {
        let passage = game.get::<Maze>(maze).is_open(at(4, 0), Direction::East);
        [passage, game.get::<DungeonState>(maze).is_open(PLAIN)]
    };
    assert_eq!(are_open(&game), [true; 2]);
    for body in bodies {
        game.teleport(body, chest(at(4, 1)));
    }
    game.update();
    assert_eq!(are_open(&game), [false; 2]);
}

#[test]
fn a_player_that_is_put_back_has_entered_nothing() {
    let mut game = Game::new(Engine::None);
    let (maze, player) = (game.spawn(()), game.spawn(Player::default()));
    let in_exit = Transform::from_translation(chest(at(1, 1)));
    put_back(&mut game, player, in_exit);
    game.send(maze, save_of(gated::level()));
    game.settle(maze);
    assert_eq!(game.get::<Whereabouts>(player).cell(), Some(at(1, 1)));
    assert!(game.heard::<CellEntered>().is_empty());
}

fn bodies_spawned_at_their_saved_places_stay_there(engine: Engine) {
    for restore in RESTORES {
        let level = MazeConfig::new(5, 5).with_seed(1);
        let (mut game, maze) = with_generator(engine, level);
        // The exit of the level that is about to go.
        let place = chest(game.get::<Maze>(maze).exits()[0]);
        let pose = Transform::from_translation(place);
        let bodies = [
            game.spawn((Player::default(), pose)),
            game.spawn((StartsAtEntrance::default(), pose)),
        ];
        restore(&mut game, maze, save_of(MazeConfig::new(7, 7).with_seed(2)));
        game.settle(maze);
        for body in bodies {
            assert!(game.position(body).distance(place) < 0.1);
        }
        assert!(game.heard::<ExitReached>().is_empty());
    }
}

fn a_body_spawned_late_in_a_frame_never_meets_the_last_level(engine: Engine) {
    let (mut game, maze) = with_generator(engine, MazeConfig::new(1, 1));
    // In the last level's south wall, and in the next one's corridor.
    let (place, saved) = (Vec3::new(1.5, 0.3, 2.9), save_of(MazeConfig::new(1, 3)));
    let ball = game.ball(Vec3::Y * 9.0);
    let load = move |mut generator: ResMut<MazeGenerator>, mut commands: Commands| {
        generator.restore(saved.clone());
        let body = (
            StartsAtEntrance::default(),
            Transform::from_translation(place),
        );
        commands.entity(ball).insert(body);
    };
    game.add_systems(Update, load.run_if(run_once).after(MazeSystems::Build));
    game.frames(2);
    game.settle(maze);
    assert!(game.position(ball).distance(place) < 0.01);
}

#[test]
fn a_restored_tiling_moves_only_the_bodies_that_are_in_none_of_its_cells() {
    for &tiling in Tiling::all() {
        let level = TilingConfig::outlined(tiling, 4).with_seed(1);
        let (mut game, maze) = with_generator(Engine::None, level.clone());
        let rock = Vec3::new(0.2, 0.9, 0.2);
        let (start, exit) = game.view(maze, move |view| {
            assert_eq!(view.cell_at(rock), None);
            let exit = view.tiled().unwrap().exits()[0];
            (view.start().translation, view.cell_center(exit) + Vec3::Y)
        });
        let player = game.spawn(Player::default());
        let [own, stays] = [(); 2].map(|()| game.spawn(StartsAtEntrance::default()));
        game.frames(3);
        for (body, place) in [(player, rock), (own, rock), (stays, exit)] {
            game.teleport(body, place);
        }
        game.send(maze, save_of(level));
        game.settle(maze);
        for body in [player, own] {
            assert!(game.position(body).distance(start) < 1.5, "{tiling}");
        }
        assert!(game.position(stays).distance(exit) < 1e-3);
    }
}

fn a_player_saved_on_a_ladder_holds_on_to_it(engine: Engine) {
    let mut game = Game::new(engine);
    let player = game.spawn(Player::default());
    let maze = game.build(MazeConfig::new(1, 1).with_floors(2));
    let halfway = game.all::<Ladder>()[0].1.foot + Vec3::Y * 2.4;
    let saved = game.view(maze, |view| view.save());
    put_back(&mut game, player, Transform::from_translation(halfway));
    game.send(maze, saved);
    game.settle(maze);
    game.frames(20);
    assert!(game.position(player).distance(halfway) < 0.01);
    game.get_mut::<PlayerInput>(player).movement = Vec2::Y;
    game.frames(30);
    assert!(game.position(player).y > center(Cell::new(0, 0, 1)).y + 0.8);
}
