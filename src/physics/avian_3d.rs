//! Avian in 3D. The files that it shares with 2D are in `avian/`.

#[path = "avian/backend.rs"]
mod backend;
#[path = "avian/contacts.rs"]
mod contacts;
#[cfg(feature = "player")]
#[path = "avian/mover.rs"]
mod mover;

use std::convert::{identity as lift, identity as lower};

use avian3d::{self as engine, prelude::Collider};
use bevy::prelude::*;

pub(crate) use backend::Avian;

const IS_2D: bool = false;
const NO_TURN: Quat = Quat::IDENTITY;

fn cuboid(size: Vec3) -> Collider {
    Collider::cuboid(size.x, size.y, size.z)
}

fn ball(radius: f32) -> Collider {
    Collider::sphere(radius)
}
