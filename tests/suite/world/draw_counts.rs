//! What one view draws. Counts are exact, so they need no benchmark: `--nocapture` prints them.

use bevy::{
    camera::{CameraProjection, primitives::Aabb},
    math::Affine3A,
    prelude::*,
};
use bevy_maze::prelude::*;

use super::game::{Engine, Game, center, chest};

#[test]
fn a_fixed_view_draws_less_than_a_mesh_for_each_side() {
    let (here, config) = (
        Cell::new(128, 128, 0),
        MazeConfig::new(256, 256).with_seed(1),
    );
    let eyes = Transform::from_translation(chest(here)).looking_to(Vec3::X, Vec3::Y);
    let frustum = PerspectiveProjection {
        aspect_ratio: 16.0 / 9.0,
        ..default()
    }
    .compute_frustum(&eyes.into());
    let maze = config.generate().unwrap();
    let sides = maze
        .size()
        .cells()
        .flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
    let in_view = |&(cell, side): &(Cell, Direction)| {
        let middle = center(cell) + 1.5 * side.to_vec3() + 1.4 * Vec3::Y;
        let half_extents = (Vec3::new(1.5, 1.4, 1.5) - 1.35 * side.to_vec3().abs()).into();
        let bounds = Aabb {
            center: middle.into(),
            half_extents,
        };
        !maze.is_open(cell, side)
            && frustum.intersects_obb(&bounds, &Affine3A::IDENTITY, true, true)
    };
    let naive = sides.filter(in_view).count();
    println!(
        "a mesh for each side: {naive} meshes, {} triangles",
        12 * naive
    );
    for (walls, streaming, fewer) in [
        (WallEntities::PerRun, None, 1.8),
        (WallEntities::PerChunk, None, 50.0),
        (WallEntities::PerRun, Some(Streaming::default()), 20.0),
    ] {
        let mut game = Game::with_art(Engine::None);
        game.insert_resource(BuildBudget::UNLIMITED);
        game.spawn((Explorer, eyes));
        let entity = game.spawn((
            maze.clone(),
            MazeLayout::default().with_wall_entities(walls),
        ));
        streaming.inspect(|&streaming| game.insert(entity, streaming));
        game.settle(entity);
        let (mut meshes, mut triangles) = (0, 0);
        for (entity, handle) in game.all::<Mesh3d>() {
            let mesh = game
                .world()
                .resource::<Assets<Mesh>>()
                .get(&handle)
                .unwrap();
            if frustum.intersects_obb(
                &crate::compat::mesh_bounds(mesh).unwrap(),
                &game.get::<GlobalTransform>(entity).affine(),
                true,
                true,
            ) {
                (meshes, triangles) = (meshes + 1, triangles + mesh.indices().unwrap().len() / 3);
            }
        }
        println!("{walls:?}, {streaming:?}: {meshes} meshes, {triangles} triangles");
        assert!(meshes > 0 && meshes as f32 * fewer < naive as f32 && triangles < 12 * naive);
    }
}
