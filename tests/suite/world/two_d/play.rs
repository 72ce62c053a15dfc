//! Markers, sight, chasing and sliding, in the game's units.

use bevy::prelude::*;
use bevy_maze::{
    geometry::Maze2d,
    prelude::*,
    tiling::TilingConfig,
    world::{Chaser, StartsAtEntrance},
};

use super::stage::{CELL, Engine2d, RADIUS, Stage, center, thin, tiles, towards};
use crate::{dice::Dice, gated};

#[test]
fn markers_lie_in_the_plane_and_face_along_their_y() {
    let mut stage = Stage::new(Engine2d::None);
    let hero = stage.spawn((
        StartsAtEntrance::default(),
        Transform::from_xyz(0.0, 0.0, 5.0),
    ));
    stage.build((gated::level(), thin()));
    assert_eq!(stage.position(hero), center(gated::at(4, 1)).with_z(5.0));
    let (key, _) = stage.all::<Key>()[0];
    assert!(stage.position(key).distance(center(gated::KEY)) < 1e-3);
    for (entity, door) in stage.all::<Door>() {
        let (pose, [a, b]) = (stage.get::<Transform>(entity), door.between.map(center));
        assert!(
            pose.translation.distance(a.midpoint(b)) < 1e-3
                && pose.up().distance(towards(door.facing())) < 1e-5
        );
    }
    assert_eq!(stage.count::<With<Roof>>(), 0);
}

#[test]
fn a_ray_stops_at_the_face_of_a_wall() {
    for (flat, half_corridor) in [(thin(), 0.45 * CELL), (tiles(), 0.25 * CELL)] {
        let mut stage = Stage::new(Engine2d::None);
        let maze = stage.build((MazeConfig::new(3, 1), flat));
        let ray = Ray3d::new(center(Cell::new(1, 0, 0)).with_z(9.0), Dir3::Y);
        let hit = stage.view(maze, move |it| it.cast_ray(ray, CELL)).unwrap();
        assert!(
            (hit.distance - half_corridor).abs() < 1e-3 && hit.normal == Dir3::NEG_Y,
            "{hit:?}"
        );
        assert!(
            stage
                .view(maze, move |it| it.cast_ray(ray, 0.9 * half_corridor))
                .is_none()
        );
    }
}

#[test]
fn a_disc_that_slides_at_random_never_crosses_a_wall_or_a_shut_door() {
    let mut stage = Stage::new(Engine2d::None);
    for maze in [
        stage.build((gated::level(), thin())),
        stage.build((MazeConfig::new(18, 3).with_seed(2), tiles())),
    ] {
        let visited = stage.view(maze, |view| {
            let (mut dice, mut at, mut visited) = (Dice(1), view.start().translation, Vec::new());
            for _ in 0..20_000 {
                let next = view.slide(
                    at,
                    Vec2::from_angle(dice.real(0.0, 6.3)) * dice.real(0.0, 0.2 * CELL),
                    RADIUS,
                );
                assert!(view.sees(at, next), "from {at} to {next}");
                let is_clear = |way| {
                    view.cast_ray(Ray3d::new(next, way), 0.99 * RADIUS)
                        .is_none()
                };
                assert!(
                    [Dir3::X, Dir3::Y, Dir3::NEG_X, Dir3::NEG_Y]
                        .into_iter()
                        .all(is_clear),
                    "at {next}"
                );
                visited.extend(view.cell_at(next).filter(|it| !visited.contains(it)));
                at = next;
            }
            visited.len()
        });
        assert!(visited >= 5);
        assert!(
            stage.world().get::<Dungeon>(maze).is_none() || visited == 9,
            "the start room is shut"
        );
    }
}

#[test]
fn a_disc_keeps_its_speed_along_a_wall_and_does_not_jump_one() {
    let mut stage = Stage::new(Engine2d::None);
    let layout = MazeLayout::default().with_wall_entities(WallEntities::PerSide);
    let maze = stage.build((MazeConfig::new(20, 1), thin(), layout));
    let from = center(Cell::new(10, 0, 0)).with_z(3.0);
    let to = stage.view(maze, move |it| {
        it.slide(from, Vec2::new(8.0, 4.0) * CELL, RADIUS)
    });
    assert!(
        to.distance(Vec3::new(from.x + 8.0 * CELL, -0.05 * CELL - RADIUS, 3.0)) < 0.05,
        "{to}"
    );
}

#[test]
fn a_chaser_reaches_its_target_without_touching_a_wall() {
    let mut stage = Stage::new(Engine2d::None);
    let mazes = [
        stage.build((MazeConfig::new(7, 7).with_seed(3), tiles())),
        stage.build((TilingConfig::rings(4).with_seed(1), thin())),
    ];
    for maze in mazes {
        stage.view(maze, |view| {
            let exit = view
                .maze()
                .map_or_else(|| view.tiled().unwrap().exits()[0], |it| it.exits()[0]);
            let (mut at, target) = (view.start().translation, view.cell_center(exit));
            for _ in 0..4000 {
                let way = view.direction_to(at, target, Chaser::new(RADIUS)).unwrap();
                assert!(
                    way.z == 0.0
                        && view.slide(at, way.xy(), 0.9 * RADIUS).distance(at + way) < 1e-3
                );
                at += way;
            }
            assert!(at.distance(target) < 2.0, "{at}");
        });
    }
}

#[test]
fn a_maze_goes_between_3d_and_2d_and_keeps_its_level() {
    let mut stage = Stage::new(Engine2d::None);
    let maze = stage.build(MazeConfig::new(5, 4));
    let (grid, cell) = (stage.get::<Maze>(maze).clone(), Cell::new(3, 2, 0));
    stage.insert(maze, tiles());
    stage.settle(maze);
    assert!(
        stage
            .view(maze, move |it| it.cell_center(cell))
            .distance(center(cell))
            < 1e-3
    );
    assert_eq!(*stage.get::<MazeLayout>(maze), MazeLayout::default());
    stage.world_mut().entity_mut(maze).remove::<Maze2d>();
    stage.settle(maze);
    assert_eq!(
        stage.view(maze, move |it| it.cell_center(cell)),
        crate::world::game::center(cell)
    );
    assert_eq!(*stage.get::<Maze>(maze), grid);
}

#[test]
fn bad_settings_are_refused_and_the_old_level_stays() {
    let mut stage = Stage::new(Engine2d::None);
    let maze = stage.build((TilingConfig::rings(3), thin()));
    let walls = stage.all::<Wall>();
    for (flat, cause) in [
        (Maze2d::new(0.0), "cell_size"),
        (Maze2d::new(f32::NAN), "cell_size"),
        (tiles(), "tiles are square"),
    ] {
        let before = stage.heard::<MazeFailed>().len();
        stage.insert(maze, flat);
        stage.frames(3);
        let [failed] = &stage.heard::<MazeFailed>()[before..] else {
            panic!("{flat:?}")
        };
        assert!(failed.error.to_string().contains(cause), "{}", failed.error);
        assert_eq!(stage.all::<Wall>(), walls);
    }
}
