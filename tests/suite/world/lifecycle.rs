//! Levels come, change and go.

use bevy::{prelude::*, state::app::StatesPlugin};
use bevy_maze::prelude::*;
use bevy_rapier3d::prelude::{Collider, RigidBody};

use super::game::{Engine, Game, center, chest};
use crate::compat::OnAdd;

fn generator(game: &mut Game) -> Mut<'_, MazeGenerator> {
    game.world_mut().resource_mut()
}

fn start(game: &mut Game, generator: MazeGenerator) -> Entity {
    game.insert_resource(generator).update();
    let maze = game.world().resource::<MazeGenerator>().entity().unwrap();
    game.settle(maze);
    maze
}

#[test]
fn a_hundred_regenerations_leave_the_counts_as_they_were() {
    let mut game = Game::with_art(Engine::Rapier);
    let empty = game.census();
    let first = MazeConfig::new(9, 9).with_floors(2).with_seed(0);
    let maze = start(&mut game, MazeGenerator::new(first.clone()));
    let before = game.census();
    assert!(
        before
            .iter()
            .zip(empty)
            .all(|(&count, empty)| count > empty + 5)
    );
    for seed in 1..100 {
        match seed % 3 {
            0 => generator(&mut game).set_config(DungeonConfig::new(14, 14).with_seed(seed)),
            _ => generator(&mut game)
                .set_config(MazeConfig::new(4 + seed as u32 % 20, 9).with_seed(seed)),
        }
        game.frames(1 + seed as usize % 3);
    }
    generator(&mut game).set_config(first);
    game.settle(maze);
    assert_eq!(game.census(), before);
    game.world_mut().remove_resource::<MazeGenerator>();
    assert_eq!(game.census(), empty);
}

#[test]
fn a_plain_body_plays_three_levels_and_skips_none() {
    let mut game = Game::new(Engine::Rapier);
    let body = game.spawn((Explorer, RigidBody::Dynamic, Collider::ball(0.3)));
    game.add_observer(
        move |ready: On<MazeReady>, mut bodies: Query<&mut Transform>| {
            bodies.get_mut(body).unwrap().translation = ready.start.translation + Vec3::Y * 0.3;
        },
    );
    // The same size each time, so the old exit is the new one too.
    game.add_observer(|_: On<ExitReached>, mut generator: ResMut<MazeGenerator>| {
        generator.regenerate()
    });
    let maze = start(&mut game, MazeGenerator::new(MazeConfig::new(4, 4)));
    for level in 1..=3 {
        game.settle(maze);
        assert_eq!(
            (
                game.heard::<MazeReady>().len(),
                game.heard::<ExitReached>().len()
            ),
            (level, level - 1)
        );
        let grid = game.get::<Maze>(maze).clone();
        let (route, entered) = (
            grid.route_to_exit(grid.entrance()).unwrap(),
            game.heard::<CellEntered>().len(),
        );
        'walk: for &cell in &route.cells()[1..] {
            for _ in 0..8 {
                let at = game.position(body);
                game.teleport(body, at.move_towards(center(cell).with_y(at.y), 0.4));
                game.update();
                assert!(game.position(body).y > 0.0);
                if game.heard::<ExitReached>().len() == level {
                    break 'walk;
                }
            }
        }
        let cells: Vec<Cell> = game.heard::<CellEntered>()[entered..]
            .iter()
            .map(|event| event.cell)
            .collect();
        assert_eq!(cells, route.cells()[1..]);
    }
    assert!(
        game.heard::<ExitReached>()
            .iter()
            .all(|exit| (exit.entity, exit.maze) == (body, maze))
    );
}

#[test]
fn a_body_left_at_the_old_exit_does_not_win_the_next_level() {
    let mut game = Game::new(Engine::Rapier);
    let body = game.spawn((
        Explorer,
        Transform::from_translation(chest(Cell::default())),
    ));
    let maze = game.build(MazeConfig::new(4, 4).with_seed(1));
    game.teleport(body, chest(Cell::new(3, 3, 0)));
    game.frames(3);
    game.insert(maze, MazeConfig::new(4, 4).with_seed(2));
    game.settle(maze);
    assert_eq!(game.heard::<ExitReached>().len(), 1);
    assert_eq!(
        game.get::<Whereabouts>(body).cell(),
        Some(Cell::new(3, 3, 0))
    );
}

#[test]
fn a_drawn_seed_reads_back_and_gives_the_same_maze() {
    let mut game = Game::new(Engine::None);
    let maze = start(&mut game, MazeGenerator::new(MazeConfig::new(9, 9)));
    let seed = generator(&mut game).seed().unwrap();
    assert_eq!(
        game.get::<Maze>(maze),
        &MazeConfig::new(9, 9).with_seed(seed).generate().unwrap()
    );
    generator(&mut game).regenerate();
    game.settle(maze);
    assert_ne!(generator(&mut game).seed(), Some(seed));
}

#[test]
fn a_new_layout_rebuilds_and_only_a_new_level_clears_its_content() {
    let mut game = Game::new(Engine::Rapier);
    let maze = start(&mut game, MazeGenerator::new(MazeConfig::new(5, 5)));
    let before = game.get::<Maze>(maze).clone();
    let (pickup, lamp) = (
        game.spawn((LevelContent, ChildOf(maze))),
        game.spawn(ChildOf(maze)),
    );
    generator(&mut game).set(MazeLayout::default().with_cell_size(5.0));
    game.settle(maze);
    assert_eq!(game.get::<Maze>(maze), &before);
    let ready = game.heard::<MazeReady>()[1];
    assert_eq!(
        (ready.new_level, ready.start.translation),
        (false, Vec3::new(2.5, 0.0, 2.5))
    );
    assert!(game.world().get_entity(pickup).is_ok());
    generator(&mut game).regenerate();
    game.settle(maze);
    assert!(game.heard::<MazeReady>()[2].new_level);
    assert!(game.world().get_entity(pickup).is_err() && game.world().get_entity(lamp).is_ok());
}

#[test]
fn a_maze_inserted_with_its_settings_is_not_regenerated() {
    let mut saved = MazeConfig::new(5, 5).with_seed(1).generate().unwrap();
    saved.open(Cell::new(2, 0, 0), Direction::North).unwrap();
    let saved: Maze = ron::from_str(&ron::to_string(&saved).unwrap()).unwrap();
    let mut game = Game::new(Engine::Rapier);
    let maze = game.build((MazeConfig::new(5, 5), saved.clone()));
    assert_eq!(game.get::<Maze>(maze), &saved);
    game.get_mut::<Maze>(maze)
        .close(Cell::new(2, 0, 0), Direction::North)
        .unwrap();
    game.settle(maze);
    assert_eq!(game.heard::<MazeReady>().len(), 2);
    super::agreement::assert_whole_agreement(&mut game, maze);
}

#[test]
fn each_source_clears_away_the_last() {
    let mut game = Game::new(Engine::None);
    let rules = SpawnRules::from(SpawnRule::new("coin", 3));
    let maze = start(
        &mut game,
        MazeGenerator::new(DungeonConfig::new(16, 16).with_seed(1)).with(rules),
    );
    assert!(game.count::<With<Door>>() > 0);
    generator(&mut game).set_config(MazeConfig::new(6, 6));
    game.settle(maze);
    assert_eq!(
        game.count::<Or<(With<Door>, With<Room>, With<Dungeon>, With<DungeonConfig>)>>(),
        0
    );
    assert_eq!(
        (
            game.count::<With<SpawnPoint>>(),
            game.get::<SpawnPoints>(maze).len()
        ),
        (3, 3)
    );
    assert_eq!(
        start(&mut game, MazeGenerator::new(EndlessMaze::new(4))),
        maze
    );
    assert_eq!(
        game.count::<Or<(With<Maze>, With<MazeConfig>, With<Exit>, With<SpawnPoint>)>>(),
        0
    );
    assert_eq!(generator(&mut game).seed(), Some(4));
    generator(&mut game).set_config(MazeConfig::new(3, 3));
    game.settle(maze);
    assert_eq!(
        (
            game.count::<With<EndlessMaze>>(),
            game.count::<With<Chunk>>()
        ),
        (0, 1)
    );
}

#[test]
fn a_paused_game_still_loads_and_leaving_the_state_despawns() {
    #[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
    enum Screen {
        #[default]
        Paused,
        Menu,
    }
    let mut game = Game::with(Engine::Rapier, default(), |app| {
        app.add_plugins(StatesPlugin).init_state::<Screen>();
        app.configure_sets(
            Update,
            (MazeSystems::Player, MazeSystems::Track).run_if(not(in_state(Screen::Paused))),
        );
    });
    let player = game.spawn(Autopilot::to_exit());
    let before = game.census();
    start(
        &mut game,
        MazeGenerator::new(MazeConfig::new(5, 5)).with(DespawnOnExit(Screen::Paused)),
    );
    game.frames(20);
    assert_eq!(game.position(player).xz(), Vec2::splat(1.5));
    game.world_mut()
        .resource_mut::<NextState<Screen>>()
        .set(Screen::Menu);
    assert_eq!(game.census(), before);
    assert_eq!(generator(&mut game).entity(), None);
}

#[test]
fn an_observer_may_despawn_what_it_hears_of() {
    let mut game = Game::with_art(Engine::Rapier);
    game.add_observer(|wall: OnAdd<Wall>, mut commands: Commands| {
        commands.entity(wall.entity).despawn()
    });
    game.add_observer(|floor: OnAdd<Floor>, mut commands: Commands| {
        commands.entity(floor.entity).despawn()
    });
    let maze = game.build(MazeConfig::new(20, 20));
    assert_eq!(game.count::<Or<(With<Wall>, With<Floor>)>>(), 0);
    game.add_observer(move |_: OnAdd<Chunk>, mut commands: Commands| {
        commands.entity(maze).try_despawn()
    });
    game.insert(maze, MazeConfig::new(40, 40));
    game.frames(3);
    assert_eq!(game.count::<Or<(With<Chunk>, With<ChildOf>)>>(), 0);
}

#[test]
fn a_child_placed_in_local_space_stands_in_its_cell_of_a_moved_maze() {
    let mut game = Game::new(Engine::None);
    let pose = Transform::from_xyz(40.0, 5.0, -9.0)
        .with_rotation(Quat::from_rotation_y(1.0))
        .with_scale(Vec3::splat(2.0));
    let (maze, cell) = (
        game.build((MazeConfig::new(6, 6), pose)),
        Cell::new(4, 2, 0),
    );
    let local = game.view(maze, move |view| view.to_local(view.cell_center(cell)));
    assert!(local.abs_diff_eq(center(cell), 1e-3), "{local}");
    let child = game.spawn((Explorer, Transform::from_translation(local), ChildOf(maze)));
    game.frames(2);
    assert_eq!(game.get::<Whereabouts>(child).cell(), Some(cell));
}
