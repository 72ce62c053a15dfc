use bevy::prelude::*;

use super::play::state::Keyring;
use crate::{
    dungeon::{DoorId, KeyId, LeverId, LockId, RoomId},
    grid::{Cell, Direction, MazeError},
};

/// A build is ready for play: the colliders around the start and the explorers stop a body.
///
/// Fires once for each build, on the maze. Far chunks of a large maze may still be on their way.
/// It waits for a physics step, so it does not fire while the physics engine is switched off.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MazeReady {
    /// The maze.
    pub entity: Entity,
    /// On the floor in the middle of the entrance cell, facing a way in, in world space.
    pub start: Transform,
    /// False when the same maze was only built again, as after a change of layout or materials,
    /// and when a saved one was restored.
    pub new_level: bool,
    /// Whether a [`SavedLevel`](super::SavedLevel) has just been restored: the time to put a
    /// game's own saved things back.
    pub restored: bool,
}

/// A maze could not be generated, read or built. What stood before still stands.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct MazeFailed {
    /// The maze.
    pub entity: Entity,
    /// The cause.
    pub error: MazeError,
}

/// A [`MazeEdit`](super::MazeEdit) opened or closed a side. Save it, or send it to other machines.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MazeEdited {
    /// The maze.
    pub entity: Entity,
    /// The cell.
    pub cell: Cell,
    /// Its side.
    pub side: Direction,
    /// Whether that is now open.
    pub open: bool,
}

/// A [`MazeEdit`](super::MazeEdit) or [`DungeonAction`](super::DungeonAction) was refused, and changed nothing.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct EditFailed {
    /// The maze.
    pub entity: Entity,
    /// The cause.
    pub error: MazeError,
}

/// An explorer stepped into a cell.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CellEntered {
    /// The explorer.
    pub entity: Entity,
    /// The maze.
    pub maze: Entity,
    /// The cell.
    pub cell: Cell,
}

/// An explorer stepped into an exit. One that a new level finds there has not.
///
/// It fires for every explorer, so in a game with monsters check whose it is.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ExitReached {
    /// The explorer.
    pub entity: Entity,
    /// The maze.
    pub maze: Entity,
    /// Which exit.
    pub cell: Cell,
}

/// An explorer stepped into a dungeon's room.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RoomEntered {
    /// The explorer.
    pub entity: Entity,
    /// The maze.
    pub maze: Entity,
    /// The room.
    pub room: RoomId,
}

/// A key went onto a keyring.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct KeyTaken {
    /// The maze.
    pub entity: Entity,
    /// The key.
    pub key: KeyId,
    /// What it opens.
    pub lock: LockId,
    /// Who holds it now.
    pub keyring: Keyring,
    /// The explorer who walked onto it, or `None` for a [`DungeonAction`](super::DungeonAction).
    pub explorer: Option<Entity>,
}

/// A door opened.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DoorOpened {
    /// The maze.
    pub entity: Entity,
    /// The door.
    pub door: DoorId,
    /// The explorer who opened it, or `None` for a [`DungeonAction`](super::DungeonAction).
    pub explorer: Option<Entity>,
}

/// A door shut, once its doorway was clear: on [`CloseDoor`](super::DungeonAction::CloseDoor), or
/// because it is held.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DoorClosed {
    /// The maze.
    pub entity: Entity,
    /// The door.
    pub door: DoorId,
}

/// A lever was pulled. Its door opens next, unless that is held.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LeverPulled {
    /// The maze.
    pub entity: Entity,
    /// The lever.
    pub lever: LeverId,
    /// The door that it opens.
    pub door: DoorId,
    /// The explorer who pulled it, or `None` for a [`DungeonAction`](super::DungeonAction).
    pub explorer: Option<Entity>,
}

/// A secret door was found.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SecretFound {
    /// The maze.
    pub entity: Entity,
    /// The door.
    pub door: DoorId,
    /// The explorer who searched for it, or `None` for a [`DungeonAction`](super::DungeonAction).
    pub explorer: Option<Entity>,
}

/// A shortcut opens from both sides from now on.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShortcutUnbarred {
    /// The maze.
    pub entity: Entity,
    /// The door.
    pub door: DoorId,
    /// The explorer who opened it, or `None` for a [`DungeonAction`](super::DungeonAction).
    pub explorer: Option<Entity>,
}

/// A door is [held shut](super::DungeonAction::HoldDoor) from now on.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DoorHeld {
    /// The maze.
    pub entity: Entity,
    /// The door.
    pub door: DoorId,
}

/// A held door was released.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DoorReleased {
    /// The maze.
    pub entity: Entity,
    /// The door.
    pub door: DoorId,
}

/// An explorer [used](super::UseAtHand) whatever is at hand, in any maze.
///
/// It fires where nothing is, and with the [automation](super::DungeonAutomation) off: open your
/// own chests by it, or send it to a server.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Used {
    /// The explorer.
    pub entity: Entity,
    /// The maze.
    pub maze: Entity,
    /// Where it stands.
    pub cell: Cell,
}

pub(crate) fn fail_build(commands: &mut Commands, entity: Entity, error: MazeError) {
    error!("maze {entity} was not built: {error}");
    commands.trigger(MazeFailed { entity, error });
}

pub(super) fn fail_edit(commands: &mut Commands, entity: Entity, error: MazeError) {
    warn!("maze {entity} was not changed: {error}");
    commands.trigger(EditFailed { entity, error });
}
