//! The bodies that the plugin follows, and where they are.

use bevy::{ecs::system::SystemParam, prelude::*};
use itertools::Itertools;

use super::{
    floors::{LastPosition, OnFloor},
    level::{content::LevelContent, installed::InstalledLevel, space::Position},
    state::{dungeon::Keyring, interact::UseRequest},
};
use crate::{
    dungeon::{FloorKind, RoomId, ZoneId},
    grid::Cell,
};

/// Add this to any entity to track its cell, trigger events for it and stream chunks around it.
///
/// The entity's origin may be anywhere from its feet to its head.
///
/// Only players unbar shortcuts and reveal the 2D fog of war. An explorer is a player if it has
/// `Player` or [`StartsAtEntrance`](crate::world::StartsAtEntrance), or if it has a [`Keyring`] and
/// is not [`LevelContent`].
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Transform, Whereabouts, UseRequest, LastPosition, Immersion)]
#[type_path = "bevy_maze::world::explorer"]
pub struct Explorer;

/// The water or the pit that an explorer is in, and its maze.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(crate) struct Immersion(pub(crate) Option<(Entity, FloorKind)>);

/// Marks the built-in player, and a game's own body that starts at the entrance.
#[derive(Component, Default)]
pub(crate) struct PlayerBody;

/// Tells the players among the explorers from the monsters, which may have keys too.
pub(crate) type IsPlayer = (
    With<Explorer>,
    Or<(With<PlayerBody>, (With<Keyring>, Without<LevelContent>))>,
);

/// Where an [`Explorer`] is. It changes only when the cell does.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Whereabouts(pub(crate) Option<Place>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(super) maze: Entity,
    pub(super) cell: Cell,
    pub(super) room: Option<RoomId>,
    pub(super) zone: Option<ZoneId>,
}

impl Whereabouts {
    /// The maze that the explorer is in. `None` outside every maze, and while its maze is being
    /// built.
    pub fn maze(&self) -> Option<Entity> {
        self.0.map(|place| place.maze)
    }

    /// The explorer's cell in that maze.
    pub fn cell(&self) -> Option<Cell> {
        self.0.map(|place| place.cell)
    }

    /// The explorer's room, in a dungeon.
    pub fn room(&self) -> Option<RoomId> {
        self.0?.room
    }

    /// The explorer's zone, in a dungeon that has zones.
    pub fn zone(&self) -> Option<ZoneId> {
        self.0?.zone
    }
}

/// The explorers' positions as of now, so that a teleport counts in the frame that it happens.
#[derive(SystemParam)]
pub(super) struct Explorers<'w, 's> {
    entities: Query<'w, 's, (Entity, Option<&'static OnFloor>), With<Explorer>>,
    transforms: TransformHelper<'w, 's>,
}

impl Explorers<'_, '_> {
    pub(super) fn positions(&self) -> impl Iterator<Item = (Entity, Position)> {
        self.entities.iter().filter_map(|(entity, own)| {
            let global = self.transforms.compute_global_transform(entity).ok()?;
            let (point, floor) = (global.translation(), own.map(|it| it.floor));
            Some((entity, Position { point, floor }))
        })
    }

    /// Their cells, each once, inside the maze or not. One above or below it takes the nearest floor.
    pub(super) fn cells(&self, level: &InstalledLevel) -> Vec<Cell> {
        let cell_of = |(_, point)| {
            let mut cell = level.layout.cell_at(level.to_local(point));
            cell.floor = cell.floor.clamp(0, level.top_floor());
            cell
        };
        let cells = self.positions().map(cell_of);
        cells.sorted_unstable().dedup().collect()
    }
}

impl Place {
    /// Where a point of the world is in a maze, if a body can be there.
    pub(super) fn find(maze: Entity, level: &InstalledLevel, point: Position) -> Option<Self> {
        let (cell, dungeon) = (level.locate(point), level.dungeon.as_ref());
        level.grid.is_walkable(cell).then(|| Self {
            maze,
            cell,
            room: dungeon.and_then(|it| it.room_at(cell)).map(|room| room.id),
            zone: dungeon.and_then(|it| it.zone_at(cell)),
        })
    }
}
