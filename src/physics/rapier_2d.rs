//! Rapier in 2D. The files that it shares with 3D are in `rapier/`.

#[path = "rapier/backend.rs"]
mod backend;
#[path = "rapier/hooks.rs"]
mod hooks;

use bevy::prelude::*;
use bevy_rapier2d::{self as engine, prelude::Collider};

pub(crate) use backend::Rapier;
pub use hooks::MazeHooks;

const IS_2D: bool = true;
const NO_TURN: f32 = 0.0;

fn lift(vector: Vec2) -> Vec3 {
    vector.extend(0.0)
}

fn lower(vector: Vec3) -> Vec2 {
    vector.xy()
}

fn cuboid(half: Vec3) -> Collider {
    Collider::cuboid(half.x, half.y)
}
