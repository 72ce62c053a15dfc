//! Avian in 2D. The files that it shares with 3D are in `avian/`.

#[path = "avian/backend.rs"]
mod backend;
#[path = "avian/contacts.rs"]
mod contacts;

use avian2d::{self as engine, prelude::Collider};
use bevy::prelude::*;

pub(crate) use backend::Avian;

const IS_2D: bool = true;
const NO_TURN: f32 = 0.0;

fn lift(vector: Vec2) -> Vec3 {
    vector.extend(0.0)
}

fn lower(vector: Vec3) -> Vec2 {
    vector.xy()
}

fn cuboid(size: Vec3) -> Collider {
    Collider::rectangle(size.x, size.y)
}

fn ball(radius: f32) -> Collider {
    Collider::circle(radius)
}
