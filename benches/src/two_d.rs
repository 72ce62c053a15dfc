//! Spawning in 2D, on each engine.

use avian2d::prelude as avian;
use bevy::prelude::*;
use bevy_maze::geometry::Maze2d;
use bevy_rapier2d::prelude as rapier;

use crate::{
    game,
    harness::wanted,
    overhead::{Engine, run_on},
};

/// The game's units in a metre.
const METRE: f32 = 16.0;

pub fn run() {
    let flat = Some(Maze2d::new(3.0 * METRE));
    if wanted("rapier") {
        println!(" on Rapier");
        run_on(&Engine {
            app: || {
                let mut app = game::without_physics();
                app.add_plugins(
                    rapier::RapierPhysicsPlugin::<rapier::NoUserData>::pixels_per_meter(METRE),
                );
                app
            },
            flat,
            cuboid: |size| rapier::Collider::cuboid(size.x / 2.0, size.y / 2.0),
            compound: |parts| {
                rapier::Collider::compound(
                    parts.into_iter().map(|it| (it.0.xy(), 0.0, it.1)).collect(),
                )
            },
            prepare_chunk: |_| {},
            finish_solid: None,
            steps_early: false,
        });
    }
    if wanted("avian") {
        println!(" on Avian");
        run_on(&Engine {
            app: || {
                let mut app = game::without_physics();
                app.add_plugins(avian::PhysicsPlugins::default().with_length_unit(METRE));
                app
            },
            flat,
            // Switched on after they are spawned, as the plugin's are. Otherwise the time is quadratic.
            cuboid: |size| {
                (
                    avian::Collider::rectangle(size.x, size.y),
                    avian::ColliderDisabled,
                )
            },
            compound: |parts| {
                let parts = parts.into_iter().map(|it| (it.0.xy(), 0.0, it.1.0));
                (
                    avian::Collider::compound(parts.collect()),
                    avian::ColliderDisabled,
                )
            },
            finish_solid: Some(|mut wall| {
                wall.remove::<avian::ColliderDisabled>();
            }),
            prepare_chunk: |chunk| {
                chunk.insert(avian::RigidBody::Static);
            },
            steps_early: true,
        });
    }
}
