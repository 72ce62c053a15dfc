//! The same level is built again, or scaled, under bodies that stand on it.

use bevy::prelude::*;
use bevy_maze::prelude::*;

use super::{
    agreement::assert_whole_agreement,
    game::{Engine, Game, center, chest},
};
use crate::compat::OnAdd;

on_each_engine!(
    resting_balls_stay_up_through_any_rebuild,
    a_level_that_grows_from_nothing_is_solid,
    a_mirrored_level_says_so_and_is_built_once_it_is_not,
);

fn resting_balls_stay_up_through_any_rebuild(engine: Engine) {
    let mut game = Game::with_art(engine);
    game.insert_resource(BuildBudget::new(16));
    let layout = MazeLayout::default().with_wall_entities(WallEntities::PerChunk);
    let maze = game.build((MazeConfig::new(128, 128).with_seed(1), layout));
    let cells = (0..20).map(|at| Cell::new(5 + at % 5 * 24, 5 + at / 5 * 32, 0));
    let balls: Vec<Entity> = cells
        .map(|cell| game.ball(center(cell) + Vec3::Y * 0.3))
        .collect();
    game.frames(10);
    let changes: [&dyn Fn(&mut Game); 4] = [
        &|game| game.insert(maze, layout.with_roof(true)),
        &|game| game.insert(maze, MazePhysics::default().with_friction(0.9)),
        &|game| game.insert(maze, MazeMaterials::default()),
        // Every chunk moves, and the balls end up over other chunks than their own.
        &|game| game.insert(maze, layout.with_cell_size(2.76)),
    ];
    for (change, round) in changes.into_iter().zip(2..) {
        change(&mut game);
        game.until("it is rebuilt", |game| {
            assert!(
                balls.iter().all(|&ball| game.position(ball).y > 0.2),
                "round {round}"
            );
            assert_eq!(
                (game.count::<With<Chunk>>(), game.count::<With<Exit>>()),
                (64, 1)
            );
            game.heard::<MazeReady>().len() == round
                && game.get::<MazeProgress>(maze).fraction() == 1.0
        });
        assert_eq!(game.get::<Children>(maze).len(), 64);
    }
}

#[test]
fn a_new_look_leaves_the_colliders_and_decorates_each_piece_once() {
    #[derive(Component)]
    struct Lamp;
    let mut game = Game::with_art(Engine::Rapier);
    game.add_observer(|wall: OnAdd<Wall>, mut commands: Commands| {
        commands.entity(wall.entity).with_child(Lamp);
    });
    let maze = game.build(DungeonConfig::new(20, 20).with_seed(1));
    let colliders = |game: &mut Game| {
        let all = game.all::<bevy_rapier3d::prelude::RapierColliderHandle>();
        let mut all: Vec<_> = all
            .into_iter()
            .map(|(entity, it)| (entity, it.0.into_raw_parts()))
            .collect();
        all.sort();
        all
    };
    let (before, census) = (colliders(&mut game), game.census());
    let paint = game.world_mut().add_asset(StandardMaterial::default());
    game.insert(
        maze,
        MazeMaterials::default().with(Surface::Wall, paint.clone()),
    );
    game.settle(maze);
    assert_eq!(
        (colliders(&mut game), game.census()[0]),
        (before, census[0])
    );
    assert_eq!(game.count::<With<Lamp>>(), game.count::<With<Wall>>());
    for (wall, _) in game.all::<Wall>() {
        assert_eq!(game.get::<MeshMaterial3d<StandardMaterial>>(wall).0, paint);
    }
    assert!(!game.heard::<MazeReady>()[1].new_level);
}

#[test]
fn a_rebuild_shows_while_physics_is_paused() {
    let mut game = Game::new(Engine::Rapier);
    let maze = game.build(MazeConfig::new(4, 4));
    let (context, _) = game.all::<bevy_rapier3d::prelude::RapierConfiguration>()[0];
    game.get_mut::<bevy_rapier3d::prelude::RapierConfiguration>(context)
        .physics_pipeline_active = false;
    game.insert(maze, MazeLayout::default().with_roof(true));
    game.frames(40);
    assert_eq!(
        (game.count::<With<Roof>>(), game.count::<With<Floor>>()),
        (1, 1)
    );
}

fn a_level_that_grows_from_nothing_is_solid(engine: Engine) {
    let mut game = Game::new(engine);
    let player = game.spawn(Player::default());
    let maze = game.spawn((
        MazeConfig::new(20, 5).with_seed(1),
        Transform::from_scale(Vec3::ZERO),
    ));
    for _ in 0..2 {
        for tenths in [0, 0, 0].into_iter().chain(1..=10) {
            game.get_mut::<Transform>(maze).scale = Vec3::splat(tenths as f32 / 10.0);
            game.update();
        }
        game.settle(maze);
        game.frames(10);
        assert_whole_agreement(&mut game, maze);
        assert!(
            game.position(player).distance(chest(Cell::default())) < 0.05,
            "{}",
            game.position(player)
        );
    }
    let new_levels = game.heard::<MazeReady>().iter().filter(|it| it.new_level);
    assert_eq!(new_levels.count(), 1);
}

fn a_mirrored_level_says_so_and_is_built_once_it_is_not(engine: Engine) {
    let mut game = Game::new(engine);
    let maze = game.spawn((
        MazeConfig::new(5, 5),
        Transform::from_scale(Vec3::new(1.0, 1.0, -1.0)),
    ));
    game.frames(10);
    let failures = game.heard::<MazeFailed>();
    assert!(failures.len() == 1 && failures[0].error.to_string().contains("mirrored"));
    game.insert(maze, Transform::IDENTITY);
    game.settle(maze);
    assert_whole_agreement(&mut game, maze);
}

#[test]
fn without_physics_a_level_may_be_mirrored() {
    let mut game = Game::new(Engine::None);
    game.build((
        MazeConfig::new(5, 5),
        Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)),
    ));
    assert!(game.count::<With<Wall>>() > 0);
}
