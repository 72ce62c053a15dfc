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
            cuboid: |size| avian::Collider::rectangle(size.x, size.y),
            compound: |parts| {
                avian::Collider::compound(
                    parts.into_iter().map(|it| (it.0.xy(), 0.0, it.1)).collect(),
                )
            },
            prepare_chunk: |chunk| {
                chunk.insert(avian::RigidBody::Static);
            },
            steps_early: true,
        });
    }
}
