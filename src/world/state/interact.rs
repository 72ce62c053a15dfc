//! The "interact" command.

use bevy::prelude::*;

/// The "interact" command for an [`Explorer`](crate::world::Explorer). It pulls the lever in the
/// explorer's cell, or else searches that cell's walls and opens any secret doors.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::{prelude::*, world::UseAtHand};
/// fn on_key(keys: Res<ButtonInput<KeyCode>>, hero: Single<Entity, With<Explorer>>, mut commands: Commands) {
///     if keys.just_pressed(KeyCode::KeyE) {
///         commands.entity(*hero).queue(UseAtHand);
///     }
/// }
/// ```
///
/// It takes effect in [`MazeSystems::Track`](crate::world::MazeSystems::Track), and triggers
/// [`Used`](crate::world::Used) even if there is nothing to use. It does nothing outside a maze
/// that is ready.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UseAtHand;

impl EntityCommand for UseAtHand {
    type Out = ();

    fn apply(self, mut explorer: EntityWorldMut) {
        let id = explorer.id();
        match explorer.get_mut::<UseRequest>() {
            Some(mut request) => request.is_pending = true,
            None => warn!("UseAtHand was sent to {id}, which is not an explorer"),
        }
    }
}

/// Remembers a [`UseAtHand`] until explorers are next tracked.
#[derive(Component, Default)]
pub(crate) struct UseRequest {
    pub(crate) is_pending: bool,
}
