//! The changes that keep copies of a level in step.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    dungeon::{DungeonState, Keyring},
    lamps::{LampId, LampLight},
};
use crate::{
    dungeon::{DoorId, KeyId, LeverId, PropId},
    grid::{Cell, Direction},
    world::level::saved::{SavedLevel, Stamp},
};

/// Shares a maze with other apps. Put it on the maze entity. See `docs/co-op.md`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// # fn send(_: &LevelChange) {}
/// // On the server: an observer.
/// fn forward(changed: On<LevelChanged>) {
///     send(&changed.change);
/// }
///
/// // On a client, for each change that arrives.
/// fn apply(change: LevelChange, commands: &mut Commands, replica: Entity) {
///     commands.entity(replica).queue(change);
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
#[require(ChangeLog)]
pub enum LevelSync {
    /// It is played as usual, and triggers [`LevelChanged`] for each new level and each change.
    Authority,
    /// It changes only by the [`LevelChange`]s that it is sent. Insert it again to follow another authority.
    Replica,
}

/// All that happened to a level in one frame, or else a snapshot of a whole level.
///
/// Send it in any serde format, reliably and in order, and apply it as a command on a
/// [replica](LevelSync::Replica), which then triggers the usual events. One that is repeated, stale, out of
/// order or for another level triggers [`EditFailed`](crate::world::EditFailed), and changes nothing.
#[derive(Event, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelChange {
    pub(crate) stamp: Stamp,
    pub(crate) content: Content,
}

/// An [authority](LevelSync::Authority) has a change for its replicas.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct LevelChanged {
    /// The maze.
    pub entity: Entity,
    /// What to send.
    pub change: LevelChange,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Content {
    /// With the cell where players arrive.
    Snapshot(Box<SavedLevel>, Cell),
    Writes(Vec<Write>),
}

/// The new value of one part of a level. Writing it twice does no harm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Write {
    Side(Cell, Direction, bool),
    Key(KeyId, Option<Keyring>),
    Pulled(LeverId, bool),
    Found(DoorId, bool),
    /// With whether it opens when it is released.
    Held(DoorId, Option<bool>),
    Open(DoorId, bool),
    Removed(PropId, bool),
    Lamp(LampId, LampLight),
}

impl LevelChange {
    /// Whether it holds a whole level.
    pub fn is_snapshot(&self) -> bool {
        matches!(self.content, Content::Snapshot(..))
    }
}

impl EntityCommand for LevelChange {
    type Out = ();

    fn apply(self, mut maze: EntityWorldMut) {
        let id = maze.id();
        match maze.get_mut::<ChangeLog>() {
            Some(mut log) => log.inbox.push(self),
            None => warn!("a LevelChange was sent to {id}, which has no `LevelSync`"),
        }
    }
}

/// What a shared maze has yet to send or to apply.
#[derive(Component, Default)]
pub(crate) struct ChangeLog {
    pub(crate) inbox: Vec<LevelChange>,
    /// Whether a replica has accepted any change, and so knows its authority's count.
    pub(crate) is_following: bool,
    /// The sides that were edited since the last change was sent.
    pub(crate) sides: Vec<Write>,
    pub(crate) sent: Option<Sent>,
}

/// An authority's level, as its replicas know it.
pub(crate) struct Sent {
    pub(crate) serial: u32,
    pub(crate) number: u64,
    pub(crate) state: DungeonState,
    pub(crate) lamps: Arc<BTreeMap<LampId, LampLight>>,
}
