use bevy::prelude::*;

use super::state::dungeon::Keyring;
use crate::{
    dungeon::{DoorId, KeyId, LeverId, LockId, PropId, RoomId, ZoneId},
    grid::{Cell, Direction, MazeError},
};

/// A maze is ready to play: the colliders around the start and around each explorer are active.
///
/// Triggered on the maze once per build. Distant chunks of a large maze may still be spawning. It
/// waits for a physics step, so it is not triggered while the physics engine is paused.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MazeReady {
    /// The maze.
    pub entity: Entity,
    /// The start pose in world space: on the floor at the centre of the entrance, facing an open
    /// side.
    pub start: Transform,
    /// False if the same maze was only rebuilt, as after a change of layout or materials, or if a
    /// saved level was restored.
    pub new_level: bool,
    /// Whether a [`SavedLevel`](super::SavedLevel) has just been restored. If so, restore your own
    /// saved entities now.
    pub restored: bool,
    /// Whether a run has come back to a level that it had left. It is then neither new nor restored.
    pub revisited: bool,
}

/// A maze could not be generated, loaded or built. The previous level, if any, is unchanged.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct MazeFailed {
    /// The maze.
    pub entity: Entity,
    /// The cause.
    pub error: MazeError,
}

/// A [`MazeEdit`](super::MazeEdit) opened or closed a side.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MazeEdited {
    /// The maze.
    pub entity: Entity,
    /// The cell.
    pub cell: Cell,
    /// The side of that cell.
    pub side: Direction,
    /// Whether the side is now open.
    pub open: bool,
}

/// A [`MazeEdit`](super::MazeEdit), a [`DungeonAction`](super::DungeonAction), a
/// [`LampLight`](super::LampLight), a [`GoToDepth`](super::GoToDepth) or a
/// [`LevelChange`](super::LevelChange) was refused, and changed nothing.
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

/// An explorer got into water, or went from shallow to deep water or back.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WaterEntered {
    /// The explorer.
    pub entity: Entity,
    /// The maze.
    pub maze: Entity,
    /// Whether it is too deep to wade.
    pub is_deep: bool,
}

/// An explorer got out of water.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WaterLeft {
    /// The explorer.
    pub entity: Entity,
    /// The maze.
    pub maze: Entity,
}

/// An explorer fell into a pit.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FellIntoPit {
    /// The explorer.
    pub entity: Entity,
    /// The maze.
    pub maze: Entity,
}

/// An explorer stepped into an exit. Standing there when a new level begins does not count.
///
/// It is triggered for every explorer, so check `entity` if your game has monsters.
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

/// An explorer stepped into another zone of a dungeon, or began a level in one.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ZoneEntered {
    /// The explorer.
    pub entity: Entity,
    /// The maze.
    pub maze: Entity,
    /// The zone.
    pub zone: ZoneId,
}

/// A player reached the exit of a run's last level.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RunCompleted {
    /// The maze.
    pub entity: Entity,
}

/// A run is about to leave a level for another. The level and your own entities in it are still there,
/// so store what you want back when [`MazeReady`] says that it is `revisited`.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LevelLeft {
    /// The maze.
    pub entity: Entity,
    /// The depth of that level.
    pub depth: u32,
}

/// A key was added to a keyring.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct KeyTaken {
    /// The maze.
    pub entity: Entity,
    /// The key.
    pub key: KeyId,
    /// The lock that the key opens.
    pub lock: LockId,
    /// The keyring that holds the key now.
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

/// A door closed, because of [`CloseDoor`](super::DungeonAction::CloseDoor) or because it is held
/// shut. A door waits until its doorway is clear.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DoorClosed {
    /// The maze.
    pub entity: Entity,
    /// The door.
    pub door: DoorId,
}

/// A lever was pulled. Its door opens next, unless the door is held shut.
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

/// A shortcut was unbarred, and now opens from both sides.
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

/// A prop has gone for good: it was despawned or removed, or it stood on one that was.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PropRemoved {
    /// The maze.
    pub entity: Entity,
    /// The prop.
    pub prop: PropId,
}

/// An explorer was sent [`UseAtHand`](super::UseAtHand), the "interact" command, in any maze.
///
/// It is triggered even if there is nothing to use, or [automation](super::DungeonAutomation) is
/// off, so you can use it to open your own chests or forward it to a server.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Used {
    /// The explorer.
    pub entity: Entity,
    /// The maze.
    pub maze: Entity,
    /// The explorer's cell.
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
