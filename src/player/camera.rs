use bevy::prelude::*;

use super::body::{Locomotion, heading};

/// Keeps this entity, usually a camera, at the eyes of a [`Player`](super::Player).
///
/// It is moved at the end of [`MazeSystems::Build`](crate::world::MazeSystems::Build).
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component)]
#[require(Transform)]
#[type_path = "bevy_maze::player::camera"]
pub struct PlayerCamera(#[entities] pub Entity);

pub(super) fn follow(
    mut cameras: Query<(&PlayerCamera, &mut Transform), Without<Locomotion>>,
    players: Query<(&Transform, &Locomotion)>,
) {
    for (camera, mut transform) in &mut cameras {
        if let Ok((body, locomotion)) = players.get(camera.0) {
            transform.translation =
                body.translation + Vec3::Y * locomotion.eyes + locomotion.eye_lag;
            transform.rotation =
                Quat::from_euler(EulerRot::YXZ, heading(body), locomotion.pitch, 0.0);
        }
    }
}
