//! Hides entities, and leaves their `Visibility` as the game set it.
//!
//! Bevy works `InheritedVisibility` out only when a `Visibility` has changed. So an entity is
//! `Hidden` just while that is done, and gets its own value back unnoticed. To show it again, that
//! value is marked as changed. Whatever else makes Bevy look again only shows too much.

use bevy::{ecs::system::SystemParam, prelude::*};

/// The entities that are `Hidden` for this frame's propagation, and what each was.
#[derive(Resource, Default)]
pub(super) struct Swapped(Vec<(Entity, Visibility)>);

#[derive(SystemParam)]
pub(super) struct Switch<'w, 's> {
    entities: Query<'w, 's, (&'static mut Visibility, &'static InheritedVisibility)>,
    swapped: ResMut<'w, Swapped>,
}

impl Switch<'_, '_> {
    pub(super) fn set(&mut self, entity: Entity, shown: bool) {
        let Ok((mut own, inherited)) = self.entities.get_mut(entity) else {
            return;
        };
        if *own == Visibility::Hidden {
            return;
        }
        if shown && !inherited.get() {
            own.set_changed();
        } else if !shown && (inherited.get() || own.is_changed()) {
            let was = std::mem::replace(&mut *own, Visibility::Hidden);
            self.swapped.0.push((entity, was));
        }
    }
}

pub(super) fn swap_back(mut swapped: ResMut<Swapped>, mut entities: Query<&mut Visibility>) {
    for (entity, was) in swapped.0.drain(..) {
        if let Ok(mut own) = entities.get_mut(entity) {
            *own.bypass_change_detection() = was;
        }
    }
}
