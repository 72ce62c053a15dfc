//! The default doors roll up and show their state, levers swing, keys turn and flames flicker.

use bevy::prelude::*;

use crate::render::art::palette::Palette;
use crate::{
    dungeon::DoorId,
    world::{DoorOpen, Found, Held, Pulled},
};

/// The share of a leaf that still shows when its door is open.
const ROLLED_UP: f32 = 0.05;

/// Seconds from shut to open: about as long as walking up to the door takes.
const ROLL_TIME: f32 = 0.25;

/// How far a lever's handle is tilted, up before it is pulled and down after, in radians.
const TILT: f32 = 0.85;

/// Seconds from up to down.
const SWING_TIME: f32 = 0.35;

#[derive(Component)]
pub(crate) struct LeverHandle;

/// When a child of a door shows.
#[derive(Component, Clone, Copy)]
pub(crate) enum ShownWhile {
    Held,
    NotFound,
}

#[derive(Component)]
pub(crate) struct DoorLeaf {
    pub(crate) height: f32,
    /// Its maze and its door, if it hides what is behind it.
    pub(crate) opaque: Option<(Entity, DoorId)>,
}

#[derive(Component)]
pub(crate) struct Flickering;

#[derive(Component)]
pub(crate) struct Turning;

pub(crate) fn raise_leaves(
    mut leaves: Query<(Ref<DoorLeaf>, &ChildOf, &mut Transform)>,
    open: Query<(), With<DoorOpen>>,
    time: Res<Time>,
) {
    for (leaf, door, mut transform) in &mut leaves {
        let is_open = open.contains(door.parent());
        let wanted = if is_open { ROLLED_UP } else { 1.0 };
        let shown = transform.scale.y;
        if shown != wanted {
            let step = time.delta_secs() / ROLL_TIME;
            let most = if leaf.is_added() { 1.0 } else { step };
            transform.scale.y = wanted.clamp(shown - most, shown + most);
            transform.translation.y = leaf.height * (1.0 - transform.scale.y);
        }
    }
}

pub(crate) fn swing_handles(
    mut handles: Query<(Ref<LeverHandle>, &ChildOf, &mut Transform)>,
    pulled: Query<(), With<Pulled>>,
    time: Res<Time>,
) {
    for (handle, lever, mut transform) in &mut handles {
        let is_pulled = pulled.contains(lever.parent());
        let wanted = Quat::from_rotation_x(if is_pulled { -TILT } else { TILT });
        let most = 2.0 * TILT * time.delta_secs() / SWING_TIME;
        let arrives = handle.is_added() || transform.rotation.angle_between(wanted) <= most;
        if !arrives {
            transform.rotation = transform.rotation.rotate_towards(wanted, most);
        } else if transform.rotation != wanted {
            transform.rotation = wanted;
        }
    }
}

pub(crate) fn show_door_signs(
    mut signs: Query<(&ShownWhile, &ChildOf, &mut Visibility)>,
    doors: Query<(Has<Held>, Has<Found>, Has<DoorOpen>)>,
) {
    for (when, door, mut visibility) in &mut signs {
        let (held, found, open) = doors.get(door.parent()).unwrap_or_default();
        visibility.set_if_neq(match when {
            ShownWhile::Held if held && !open => Visibility::Inherited,
            ShownWhile::NotFound if !found && !open => Visibility::Inherited,
            _ => Visibility::Hidden,
        });
    }
}

pub(crate) fn turn_keys(mut keys: Query<&mut Transform, With<Turning>>, time: Res<Time>) {
    for mut transform in &mut keys {
        transform.rotation = Quat::from_rotation_y(1.5 * time.elapsed_secs_wrapped());
    }
}

pub(crate) fn flicker(
    flames: Query<(Entity, &ViewVisibility, &mut Transform), With<Flickering>>,
    time: Res<Time>,
) {
    for (entity, visibility, mut transform) in flames {
        if visibility.get() {
            let phase = time.elapsed_secs_wrapped() + (entity.index_u32() % 97) as f32;
            let stretch = 0.12 * (13.0 * phase).sin() + 0.08 * (21.7 * phase).sin();
            transform.scale = 1.0 + stretch * Vec3::new(-0.4, 1.0, -0.4);
        }
    }
}

/// On the surface of water.
#[derive(Component)]
pub(crate) struct Rippling;

/// Drifts the default water's waves, while any water is in view.
pub(crate) fn ripple(
    water: Query<&ViewVisibility, With<Rippling>>,
    (palette, time): (Res<Palette>, Res<Time>),
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    if water.iter().any(|it| it.get())
        && let Some(mut material) = materials.get_mut(&palette.water)
    {
        material.uv_transform.translation = Vec2::new(0.03, 0.02) * time.elapsed_secs_wrapped();
    }
}
