//! The contents of a dungeon.

mod check;
pub(super) mod door;
pub(super) mod parts;
pub(super) mod prop;
pub(super) mod room;
pub(super) mod room_index;
pub(super) mod spawn_point;
mod tables;
pub(crate) mod terrain;
pub(crate) mod zone;

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::{
    door::{Door, DoorKind},
    parts::{DoorId, Key, Lever, LeverId, LockId},
    prop::{Furniture, Prop},
    room::Room,
    spawn_point::SpawnPoint,
    tables::sorted,
    zone::Zoning,
};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    dungeon::furnishing::{Furnishing, kind::PropKind},
    grid::{Cell, CopyOnWrite, Direction},
};

/// The rooms, doors, keys, levers and props of a [`Maze`](crate::grid::Maze). It never changes in play.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect))]
#[cfg_attr(
    feature = "bevy",
    reflect(opaque, Component, Clone, PartialEq, Serialize, Deserialize)
)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::contents")]
pub struct Dungeon(CopyOnWrite<tables::Dungeon>);

impl Serialize for Dungeon {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(out)
    }
}

impl<'de> Deserialize<'de> for Dungeon {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        tables::Dungeon::deserialize(input).map(|it| Self(CopyOnWrite::Shared(it.into())))
    }
}

impl Dungeon {
    /// A copy with other props. `rooms` differ from its own only in their purposes.
    pub(crate) fn with_furniture(&self, rooms: Vec<Room>, furniture: Furniture) -> Self {
        let tables = self.0.with_furniture(rooms, furniture);
        Self(CopyOnWrite::Shared(tables.into()))
    }

    /// The furniture and clutter, placed for the default layout or for the one that the dungeon was
    /// last [fitted](Self::fitted) to.
    pub fn props(&self) -> &[Prop] {
        &self.0.furniture.props
    }

    /// What its rooms were furnished with, if they were.
    pub fn furnishing(&self) -> Option<&Furnishing> {
        self.0.furniture.furnish.0.as_ref()
    }

    /// The kind of a prop: from what the dungeon was furnished with, or else a built-in one.
    pub fn kind_of(&self, prop: &Prop) -> Option<&PropKind> {
        self.furnishing()
            .unwrap_or(Furnishing::built_in())
            .kind(&prop.kind)
    }

    /// How high above its underside things lie on a prop, in metres.
    pub(crate) fn top_of(&self, prop: &Prop) -> f32 {
        let share = |kind: &PropKind| kind.top as f32 / 1000.0 / kind.size.y;
        prop.size.y * self.kind_of(prop).map_or(1.0, share)
    }

    /// Whether its floors and ceilings vary. [`Heightfield`](super::Heightfield) says how.
    pub fn has_terrain(&self) -> bool {
        self.0.furniture.terrain.is_some()
    }

    /// Whether it has terrain or a modelled room.
    #[doc(hidden)]
    pub fn has_heightfield(&self) -> bool {
        self.has_terrain() || !self.0.furniture.models.is_empty()
    }

    /// The names of the patterns that a room's terrain was painted with.
    pub fn patterns_of(&self, room: &Room) -> &[String] {
        let rooms = self
            .0
            .furniture
            .terrain
            .as_ref()
            .map_or(&[][..], |it| &it.rooms);
        let at = rooms.binary_search_by_key(&room.id, |it| it.room);
        at.map_or(&[], |at| &rooms[at].patterns)
    }

    pub(crate) fn furniture(&self) -> &Furniture {
        &self.0.furniture
    }

    /// Whether any door has one room on both sides, or none on either.
    pub(crate) fn has_inner_door(&self) -> bool {
        *self.0.has_inner_door.get_or_init(|| {
            let room = |cell| self.room_at(cell).map(|room| room.id);
            (self.doors().iter()).any(|door| room(door.between[0]) == room(door.between[1]))
        })
    }

    /// The rooms. Generated rooms are sorted by depth: the start first, the goal last.
    pub fn rooms(&self) -> &[Room] {
        &self.0.rooms
    }

    /// The doors of every kind, including windows.
    pub fn doors(&self) -> &[Door] {
        &self.0.doors
    }

    /// The keys.
    pub fn keys(&self) -> &[Key] {
        &self.0.keys
    }

    /// The levers. A lever's index is its [`LeverId`].
    pub fn levers(&self) -> &[Lever] {
        &self.0.levers
    }

    /// The spots: spawn points that were marked in room templates or by hand.
    pub fn spots(&self) -> &[SpawnPoint] {
        &self.0.spots
    }

    /// Restores the rotation of those `points` that are template spots, since it is not stored.
    #[doc(hidden)]
    pub fn turn_spots(&self, points: &mut [SpawnPoint]) {
        let turns = BTreeMap::from_iter(self.0.spots.iter().map(|it| (it.cell, it.turns)));
        for point in points {
            point.turns = turns.get(&point.cell).copied().unwrap_or(0);
        }
    }

    /// The room that contains a cell.
    pub fn room_at(&self, cell: Cell) -> Option<&Room> {
        self.0.room_index.find(&self.0.rooms, cell)
    }

    /// The [tall](Room::height) room that reaches up into this cell.
    pub fn room_under(&self, cell: Cell) -> Option<&Room> {
        let mut floors_below = (1..self.0.tallest).zip((0..cell.floor).rev());
        floors_below.find_map(|(down, floor)| {
            let room = self.room_at(Cell { floor, ..cell });
            room.filter(|room| room.height > down)
        })
    }

    /// The height of its tallest room, in floors.
    #[doc(hidden)]
    pub fn greatest_height(&self) -> u32 {
        self.0.tallest
    }

    /// The lever in a cell, if there is one.
    pub fn lever_at(&self, cell: Cell) -> Option<LeverId> {
        let at = (self.0.lever_cells).binary_search_by_key(&cell, |&(cell, _)| cell);
        Some(LeverId(self.0.lever_cells[at.ok()?].1))
    }

    /// The door in one side of a cell, whichever way it faces.
    pub fn door_at(&self, cell: Cell, side: Direction) -> Option<&Door> {
        let cells = sorted([cell, cell.neighbor(side)]);
        let at = self
            .0
            .sides
            .binary_search_by_key(&cells, |&(cells, _)| cells);
        Some(&self.0.doors[self.0.sides[at.ok()?].1])
    }
}

/// The lists of a [`Dungeon`] that is being generated, read or built by hand.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parts {
    pub(crate) rooms: Vec<Room>,
    pub(crate) doors: Vec<Door>,
    pub(crate) keys: Vec<Key>,
    pub(crate) levers: Vec<Lever>,
    pub(crate) spots: Vec<SpawnPoint>,
    pub(crate) zoning: Zoning,
}

impl Parts {
    pub(super) fn add_door(
        &mut self,
        cells: [Cell; 2],
        kind: DoorKind,
        lock: Option<LockId>,
    ) -> Door {
        let door = Door {
            id: DoorId(self.doors.len() as u32),
            between: cells,
            lock,
            kind,
            more_locks: 0,
        };
        self.doors.push(door);
        door
    }

    /// Takes any parts; [`Dungeon::check`] says whether they make sense.
    pub(crate) fn finish(self) -> Dungeon {
        let tables = tables::Dungeon::new(self, Furniture::default());
        Dungeon(CopyOnWrite::Shared(tables.into()))
    }
}
