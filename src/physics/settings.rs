use bevy::prelude::*;

use crate::{
    grid::MazeError,
    world::{ChunkMap, Phase, fail_build},
};

/// Collision groups and friction for a maze's colliders. Put it on the maze entity.
///
/// Unset values keep the physics engine's defaults. Changing this component rebuilds the maze.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::physics::colliders"]
pub struct MazePhysics {
    pub(super) groups: Option<(u32, u32)>,
    pub(super) friction: Option<f32>,
}

impl MazePhysics {
    /// Sets the collision layers, as the bits of Rapier's `CollisionGroups` or Avian's `CollisionLayers`.
    pub fn with_groups(self, memberships: u32, filters: u32) -> Self {
        Self {
            groups: Some((memberships, filters)),
            ..self
        }
    }

    /// Sets the friction coefficient, which must be 0 or more.
    pub fn with_friction(self, friction: f32) -> Self {
        Self {
            friction: Some(friction),
            ..self
        }
    }

    pub(super) fn check(&self) -> Result<(), MazeError> {
        let allowed = "a finite number of at least 0";
        let invalid = self
            .friction
            .filter(|it| !(0.0..f32::INFINITY).contains(it));
        invalid.map_or(Ok(()), |it| {
            Err(MazeError::setting("friction", it, allowed))
        })
    }
}

/// Rebuilds a maze whose settings changed or were removed, unless the new ones are invalid.
pub(super) fn rebuild_on_change(
    mut commands: Commands,
    changed: Query<(Entity, &MazePhysics), Changed<MazePhysics>>,
    mut removed: RemovedComponents<MazePhysics>,
    mut mazes: Query<(&mut Phase, &mut ChunkMap)>,
) {
    let changed = changed
        .iter()
        .map(|(entity, settings)| (entity, settings.check()));
    for (entity, checked) in changed.chain(removed.read().map(|entity| (entity, Ok(())))) {
        match (checked, mazes.get_mut(entity)) {
            (Ok(()), Ok((mut phase, mut chunks))) => {
                chunks.replace_all(false);
                phase.rebuild();
            }
            (Err(error), Ok(_)) => fail_build(&mut commands, entity, error),
            (_, Err(_)) => {}
        }
    }
}
