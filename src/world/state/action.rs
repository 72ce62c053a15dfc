//! How a game opens doors and hands out keys, or leaves that to the explorers.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{change::LevelSync, dungeon::Keyring, queue::Queue};
use crate::dungeon::{DoorId, KeyId, LeverId, PropId};

/// What explorers do automatically in a dungeon. Put it on the maze entity; everything is on by
/// default.
///
/// Nothing is automatic on a [replica](LevelSync::Replica).
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::play"]
pub struct DungeonAutomation {
    /// An explorer with a [`Keyring`] takes the key in its cell.
    pub take_keys: bool,
    /// A door opens for an explorer who walks up to it, if its [kind](crate::dungeon::DoorKind) and its lock allow.
    pub open_doors: bool,
    /// An explorer who [uses](crate::world::UseAtHand) a lever pulls it.
    pub pull_levers: bool,
    /// An explorer who [searches](crate::world::UseAtHand) a wall finds a secret door in it.
    pub find_secrets: bool,
    /// In a run, a player who reaches the exit goes down a level, and one who uses the entrance goes up.
    #[reflect(default = "yes")]
    pub change_levels: bool,
}

fn yes() -> bool {
    true
}

impl Default for DungeonAutomation {
    fn default() -> Self {
        Self {
            take_keys: true,
            open_doors: true,
            pull_levers: true,
            find_secrets: true,
            change_levels: true,
        }
    }
}

impl DungeonAutomation {
    /// Nothing happens except through a [`DungeonAction`].
    pub const OFF: Self = Self {
        take_keys: false,
        open_doors: false,
        pull_levers: false,
        find_secrets: false,
        change_levels: false,
    };

    /// What applies to a maze that has these components.
    pub(crate) fn of(own: Option<&Self>, sync: Option<&LevelSync>) -> Self {
        match sync {
            Some(LevelSync::Replica) => Self::OFF,
            _ => own.copied().unwrap_or_default(),
        }
    }

    /// Sets [`change_levels`](Self::change_levels).
    pub fn with_change_levels(self, change_levels: bool) -> Self {
        Self {
            change_levels,
            ..self
        }
    }

    /// Sets [`take_keys`](Self::take_keys).
    pub fn with_take_keys(self, take_keys: bool) -> Self {
        Self { take_keys, ..self }
    }

    /// Sets [`open_doors`](Self::open_doors).
    pub fn with_open_doors(self, open_doors: bool) -> Self {
        Self { open_doors, ..self }
    }

    /// Sets [`pull_levers`](Self::pull_levers).
    pub fn with_pull_levers(self, pull_levers: bool) -> Self {
        Self {
            pull_levers,
            ..self
        }
    }

    /// Sets [`find_secrets`](Self::find_secrets).
    pub fn with_find_secrets(self, find_secrets: bool) -> Self {
        Self {
            find_secrets,
            ..self
        }
    }
}

/// A command on a dungeon's maze entity: `commands.entity(maze).queue(DungeonAction::OpenDoor(id))`.
///
/// It needs no key, and does nothing if the change has already been made. Naming a window, or a
/// door, key, lever or prop that does not exist, triggers [`EditFailed`](crate::world::EditFailed).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::play"]
pub enum DungeonAction {
    /// Opens a door of any kind, locked or not. A door that is held shut opens when it is released.
    OpenDoor(DoorId),
    /// Closes a door once no explorer is in the doorway. Anyone who may pass can open it again.
    CloseDoor(DoorId),
    /// Puts a key on a keyring, from the floor or from another ring.
    TakeKey(KeyId, Keyring),
    /// Pulls a lever, which opens its door.
    PullLever(LeverId),
    /// Reveals a secret door, which then opens for anyone who walks up to it.
    FindSecret(DoorId),
    /// Lets a shortcut open from both sides.
    UnbarShortcut(DoorId),
    /// Closes a door once no explorer is in the doorway, and keeps it shut for everyone.
    HoldDoor(DoorId),
    /// Releases a held door. If it was open before, it opens again.
    ReleaseDoor(DoorId),
    /// Removes a prop for good, with all that stands on it. Despawning its entity does the same.
    RemoveProp(PropId),
}

impl EntityCommand for DungeonAction {
    type Out = ();

    fn apply(self, maze: EntityWorldMut) {
        Actions::send(maze, self);
    }
}

/// The actions that a maze has yet to take.
pub(crate) type Actions = Queue<DungeonAction>;
