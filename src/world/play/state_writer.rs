//! Changes a dungeon's state, and triggers the event for each change.

use bevy::prelude::*;

use crate::{
    dungeon::{Door, DoorId, DoorKind, Dungeon, Key, LeverId, Prop, PropId},
    world::{
        events::{
            DoorClosed, DoorHeld, DoorOpened, DoorReleased, KeyTaken, LeverPulled, PropRemoved,
            SecretFound, ShortcutUnbarred,
        },
        state::dungeon::{DungeonState, Keyring},
    },
};

/// Changes one maze's state. What is so already is left untouched, and fires nothing.
pub(super) struct StateWriter<'a, 'w, 's> {
    pub(super) commands: &'a mut Commands<'w, 's>,
    pub(super) entity: Entity,
    pub(super) state: Mut<'a, DungeonState>,
    pub(super) explorer: Option<Entity>,
}

impl StateWriter<'_, '_, '_> {
    /// A door that is held opens when it is released.
    pub(super) fn open(&mut self, door: &Door) {
        self.find(door);
        if self.state.is_held(door.id) {
            self.state.held_doors.insert(door.id, true);
        } else {
            self.mark_open(door.id);
        }
    }

    pub(super) fn mark_open(&mut self, door: DoorId) {
        let (entity, explorer) = (self.entity, self.explorer);
        if !self.state.is_open(door) {
            self.state.open_doors.insert(door);
            self.commands.trigger(DoorOpened {
                entity,
                door,
                explorer,
            });
        }
    }

    pub(super) fn close(&mut self, door: DoorId) {
        if self.state.is_open(door) {
            self.state.open_doors.remove(&door);
            let entity = self.entity;
            self.commands.trigger(DoorClosed { entity, door });
        }
    }

    /// Makes a secret door or a shortcut as good as a plain one.
    pub(super) fn find(&mut self, &Door { id: door, kind, .. }: &Door) {
        let (entity, explorer) = (self.entity, self.explorer);
        match kind {
            _ if self.state.is_found(door) => return,
            DoorKind::Secret => self.commands.trigger(SecretFound {
                entity,
                door,
                explorer,
            }),
            DoorKind::Shortcut => self.commands.trigger(ShortcutUnbarred {
                entity,
                door,
                explorer,
            }),
            _ => return,
        }
        self.state.found_doors.insert(door);
    }

    pub(super) fn take(&mut self, key: &Key, keyring: Keyring) {
        if self.state.holder(key.id) != Some(keyring) {
            self.state.taken_keys.insert(key.id, keyring);
            self.commands.trigger(KeyTaken {
                entity: self.entity,
                key: key.id,
                lock: key.lock,
                keyring,
                explorer: self.explorer,
            });
        }
    }

    /// `dungeon` has the lever, and has passed its check.
    pub(super) fn pull(&mut self, dungeon: &Dungeon, lever: LeverId) {
        if !self.state.is_pulled(lever) {
            self.mark_pulled(dungeon, lever);
            self.open(&dungeon.doors()[dungeon.levers()[lever.0 as usize].door.0 as usize]);
        }
    }

    pub(super) fn mark_pulled(&mut self, dungeon: &Dungeon, lever: LeverId) {
        if !self.state.is_pulled(lever) {
            self.state.pulled_levers.insert(lever);
            let door = dungeon.levers()[lever.0 as usize].door;
            let (entity, explorer) = (self.entity, self.explorer);
            self.commands.trigger(LeverPulled {
                entity,
                lever,
                door,
                explorer,
            });
        }
    }

    /// `props` are all of the dungeon's, in which what stands on a prop comes after it.
    pub(super) fn remove(&mut self, first: &Prop, props: &[Prop]) {
        for prop in &props[first.id.0 as usize..] {
            let is_due = prop.id == first.id || prop.on.is_some_and(|it| self.state.is_removed(it));
            if is_due {
                self.mark_removed(prop.id);
            }
        }
    }

    pub(super) fn mark_removed(&mut self, prop: PropId) {
        if !self.state.is_removed(prop) {
            self.state.removed_props.insert(prop);
            let entity = self.entity;
            self.commands.trigger(PropRemoved { entity, prop });
        }
    }

    pub(super) fn hold(&mut self, door: DoorId) {
        if !self.state.is_held(door) {
            let (entity, was_open) = (self.entity, self.state.is_open(door));
            self.state.held_doors.insert(door, was_open);
            self.commands.trigger(DoorHeld { entity, door });
        }
    }

    /// A door that stood open does so again: whoever opened it may have left with its key.
    pub(super) fn release(&mut self, door: &Door) {
        if self.mark_released(door.id) {
            self.open(door);
        }
    }

    /// Returns whether it is to open again.
    pub(super) fn mark_released(&mut self, door: DoorId) -> bool {
        self.state.is_held(door) && {
            let entity = self.entity;
            self.commands.trigger(DoorReleased { entity, door });
            self.state.held_doors.remove(&door) == Some(true)
        }
    }
}
