//! Rapier in 3D. The files that it shares with 2D are in `rapier/`.

#[path = "rapier/backend.rs"]
mod backend;
#[path = "rapier/hooks.rs"]
mod hooks;
#[cfg(feature = "player")]
#[path = "rapier/mover.rs"]
mod mover;

use std::convert::{identity as lift, identity as lower};

use bevy::prelude::*;
use bevy_rapier3d::{self as engine, prelude::Collider};

pub(crate) use backend::Rapier;
pub use hooks::MazeHooks;

const IS_2D: bool = false;
const NO_TURN: Quat = Quat::IDENTITY;

fn cuboid(half: Vec3) -> Collider {
    Collider::cuboid(half.x, half.y, half.z)
}
