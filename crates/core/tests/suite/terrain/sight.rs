//! Line of sight agrees with the pieces of terrain.

use bevy_math::{Dir3, Vec3};
use bevy_maze_core::{
    geometry::{Piece, Role},
    prelude::*,
    sight::{RayHit, Sight},
};

use super::hall;
use crate::{
    compat::shapes::Ray3d,
    dice::Dice,
    furnishing::{
        Furnished, assert_no_faults,
        solids::{Solid, opens},
    },
};

/// By Möller and Trumbore's method.
fn cast_at_triangle([a, b, c]: [Vec3; 3], origin: Vec3, way: Vec3) -> Option<f32> {
    let (p, q) = (way.cross(c - a), (origin - a).cross(b - a));
    let [u, v, distance] =
        [(origin - a).dot(p), way.dot(q), (c - a).dot(q)].map(|it| it / (b - a).dot(p));
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0).then_some(distance)
}

fn cast(pieces: &[&Piece], origin: Vec3, way: Vec3) -> f32 {
    let hits = pieces.iter().flat_map(|piece| match piece.shape.mesh() {
        Some(mesh) => Vec::from_iter(
            mesh.corners()
                .filter_map(|it| cast_at_triangle(it, origin - piece.transform.translation, way)),
        ),
        None => Solid::of_piece(piece)
            .iter()
            .map(|it| it.cast(origin, way, 0.0))
            .collect(),
    });
    hits.fold(f32::INFINITY, f32::min)
}

#[test]
fn rays_stop_at_the_colliders_and_none_leaves_a_roofed_level() {
    assert_no_faults(6, |seed| {
        let config = [DungeonConfig::keep, DungeonConfig::caves][seed as usize % 2](18, 18);
        let level = Furnished::roofed(config.with_windows(0).with_seed(seed));
        let (all, field, mut dice) = (level.pieces(&[]), level.field(), Dice(seed));
        let is_clear =
            |it: &Piece| opens(it) || matches!(&it.role, Role::Prop(it) if it.see_through);
        let pieces = Vec::from_iter(all.iter().filter(|it| !is_clear(it)));
        let sight = Sight::new(&level.maze, &level.layout).unwrap();
        let sight = sight.with_dungeon(&level.dungeon, &|_| true);
        let cells = Vec::from_iter(
            level
                .maze
                .size()
                .cells()
                .filter(|&it| !level.maze.is_solid(it)),
        );
        let (mut rays, mut far_off, mut adrift, mut faults) = (0, 0, 0, Vec::new());
        while rays < 500 {
            let mut roll = || dice.below(2001) as f32 / 1000.0 - 1.0;
            let (offset, way) = (
                Vec3::new(roll(), 0.0, roll()),
                Vec3::new(roll(), 0.6 * roll(), roll()).normalize(),
            );
            let place = level.layout.cell_center(cells[dice.below(cells.len())]) + offset;
            let (floor, is_open) = (field.floor_at(place), |it| {
                field.floor_at(place + it).kind != FloorKind::Rock
            });
            if ![Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::ZERO]
                .map(|it| it * 0.3)
                .into_iter()
                .all(is_open)
            {
                continue;
            }
            // Low, so that many start under the level of the storey.
            let origin = place.with_y(floor.height + 0.3);
            let exact = cast(&pieces, origin, way);
            let hit = sight.cast_ray(Ray3d::new(origin, Dir3::new(way).unwrap()), f32::INFINITY);
            match hit.filter(|_| exact.is_finite()) {
                // Along the normal, since a ray that grazes the rock is far off along its length.
                Some(hit) => {
                    far_off +=
                        u32::from((hit.distance - exact).abs() * way.dot(*hit.normal).abs() > 0.15)
                }
                None => faults.push(format!(
                    "{}: from {origin} along {way}: {hit:?}, {exact}",
                    level.name
                )),
            }
            // Whatever it grazes, a ray stops on a collider.
            let is_near =
                |it: &RayHit| cast(&pieces, it.point + it.normal * 0.25, -*it.normal) < 0.5;
            adrift += u32::from(hit.is_some_and(|it| it.distance > 0.0 && !is_near(&it)));
            let sees = |distance: f32| sight.sees(origin, origin + way * distance);
            // The two queries sample a grazing ray at different points.
            far_off +=
                u32::from(hit.is_some_and(|it| it.distance > 0.1 && !sees(it.distance - 0.05)));
            rays += 1;
        }
        faults.extend(
            (far_off > [5, 35][seed as usize % 2] || adrift > 10).then(|| {
                format!(
                    "{}: {far_off} of {rays} are far off, and {adrift} adrift",
                    level.name
                )
            }),
        );
        faults
    });
}

#[test]
fn a_sunken_floor_gives_cover() {
    let level = hall("(across: middle(8), along: middle(8), floor: -1, steps: true)");
    let sight = Sight::new(&level.maze, &level.layout).unwrap();
    let sight = sight.with_dungeon(&level.dungeon, &|_| true);
    let (guard, crouching) = (Vec3::new(6.0, 0.5, 3.5), Vec3::new(6.0, -0.8, 8.8));
    assert!(!sight.sees(guard, crouching) && !sight.sees(crouching, guard));
    assert!(
        sight.sees(guard, crouching + Vec3::Y) && sight.sees(crouching, crouching + Vec3::Z * 3.0)
    );
    assert!(
        sight.sees(crouching, Vec3::new(6.0, 2.0, 14.0))
            && sight.sees(Vec3::new(6.0, 2.0, 14.0), crouching)
    );
}
