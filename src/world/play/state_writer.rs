//! Changes a dungeon's state, and triggers the event for each change.

use bevy::prelude::*;

use crate::{
    dungeon::{Door, DoorId, DoorKind, Dungeon, Key, LeverId, Prop},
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
        let (entity, door, explorer) = (self.entity, door.id, self.explorer);
        if self.state.is_held(door) {
            self.state.held_doors.insert(door, true);
        } else if !self.state.is_open(door) {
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
            self.state.pulled_levers.insert(lever);
            let door = dungeon.levers()[lever.0 as usize].door;
            let (entity, explorer) = (self.entity, self.explorer);
            self.commands.trigger(LeverPulled {
                entity,
                lever,
                door,
                explorer,
            });
            self.open(&dungeon.doors()[door.0 as usize]);
        }
    }

    /// `props` are all of the dungeon's, in which what stands on a prop comes after it.
    pub(super) fn remove(&mut self, first: &Prop, props: &[Prop]) {
        for prop in &props[first.id.0 as usize..] {
            let is_due = prop.id == first.id || prop.on.is_some_and(|it| self.state.is_removed(it));
            if is_due && !self.state.is_removed(prop.id) {
                self.state.removed_props.insert(prop.id);
                let (entity, prop) = (self.entity, prop.id);
                self.commands.trigger(PropRemoved { entity, prop });
            }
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
        let (entity, id) = (self.entity, door.id);
        if self.state.is_held(id) {
            let reopens = self.state.held_doors.remove(&id) == Some(true);
            self.commands.trigger(DoorReleased { entity, door: id });
            if reopens {
                self.open(door);
            }
        }
    }
}
