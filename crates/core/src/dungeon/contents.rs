//! The contents of a dungeon.

mod check;
pub(super) mod door;
pub(super) mod parts;
pub(super) mod room;
pub(super) mod room_index;
pub(super) mod spawn_point;

use std::collections::BTreeMap;

use self::{
    door::{Door, DoorKind},
    parts::{DoorId, Key, Lever, LeverId, LockId},
    room::Room,
    room_index::RoomIndex,
    spawn_point::SpawnPoint,
};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::{Cell, Direction};

/// The rooms, doors, keys and levers of a [`Maze`](crate::grid::Maze). It never changes in play.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect))]
#[cfg_attr(
    feature = "bevy",
    reflect(opaque, Component, Clone, PartialEq, Serialize, Deserialize)
)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::contents")]
pub struct Dungeon {
    rooms: Vec<Room>,
    doors: Vec<Door>,
    keys: Vec<Key>,
    levers: Vec<Lever>,
    spots: Vec<SpawnPoint>,
    room_index: RoomIndex,
    /// The greatest height of a room.
    tallest: u32,
    /// Each door's cells in reading order, and its index, sorted.
    sides: Vec<([Cell; 2], usize)>,
    /// Each lever's cell and index, sorted.
    lever_cells: Vec<(Cell, u32)>,
}

crate::impl_versioned! {
    #[serde(deny_unknown_fields)]
    Dungeon {
        rooms: Vec<Room>,
        doors: Vec<Door>, keys: Vec<Key>, spots: Vec<SpawnPoint>;
        since 2: #[serde(default)] levers: Vec<Lever> = Vec::new()
    } => Self::from_parts(rooms, doors, keys, levers, spots)
}

impl Dungeon {
    /// Takes any parts; [`check`](Self::check) says whether they make sense.
    pub(crate) fn from_parts(
        rooms: Vec<Room>,
        doors: Vec<Door>,
        keys: Vec<Key>,
        levers: Vec<Lever>,
        mut spots: Vec<SpawnPoint>,
    ) -> Self {
        for spot in &mut spots {
            let room = spot.room.and_then(|id| rooms.get(id.0 as usize));
            spot.turns = room.map_or(0, |room| room.turns);
        }
        let cells = doors.iter().map(|door| sorted(door.between));
        let mut sides: Vec<_> = cells.zip(0..).collect();
        sides.sort_unstable();
        let mut lever_cells: Vec<_> = levers.iter().map(|lever| lever.cell).zip(0..).collect();
        lever_cells.sort_unstable();
        Self {
            room_index: RoomIndex::new(&rooms),
            tallest: rooms.iter().map(|room| room.height).max().unwrap_or(1),
            rooms,
            doors,
            keys,
            levers,
            spots,
            sides,
            lever_cells,
        }
    }

    /// The rooms. Generated rooms are sorted by depth: the start first, the goal last.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// The doors of every kind, including windows.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// The keys.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// The levers. A lever's index is its [`LeverId`].
    pub fn levers(&self) -> &[Lever] {
        &self.levers
    }

    /// The spots: spawn points that were marked in room templates or by hand.
    pub fn spots(&self) -> &[SpawnPoint] {
        &self.spots
    }

    /// Restores the rotation of those `points` that are template spots, since it is not stored.
    #[doc(hidden)]
    pub fn turn_spots(&self, points: &mut [SpawnPoint]) {
        let turns = BTreeMap::from_iter(self.spots.iter().map(|it| (it.cell, it.turns)));
        for point in points {
            point.turns = turns.get(&point.cell).copied().unwrap_or(0);
        }
    }

    /// The room that contains a cell.
    pub fn room_at(&self, cell: Cell) -> Option<&Room> {
        self.room_index.find(&self.rooms, cell)
    }

    /// The [tall](Room::height) room that reaches up into this cell.
    pub fn room_under(&self, cell: Cell) -> Option<&Room> {
        let mut floors_below = (1..self.tallest).zip((0..cell.floor).rev());
        floors_below.find_map(|(down, floor)| {
            let room = self.room_at(Cell { floor, ..cell });
            room.filter(|room| room.height > down)
        })
    }

    /// The height of its tallest room, in floors.
    #[doc(hidden)]
    pub fn greatest_height(&self) -> u32 {
        self.tallest
    }

    /// The lever in a cell, if there is one.
    pub fn lever_at(&self, cell: Cell) -> Option<LeverId> {
        let at = (self.lever_cells).binary_search_by_key(&cell, |&(cell, _)| cell);
        Some(LeverId(self.lever_cells[at.ok()?].1))
    }

    /// The door in one side of a cell, whichever way it faces.
    pub fn door_at(&self, cell: Cell, side: Direction) -> Option<&Door> {
        let cells = sorted([cell, cell.neighbor(side)]);
        let at = self.sides.binary_search_by_key(&cells, |&(cells, _)| cells);
        Some(&self.doors[self.sides[at.ok()?].1])
    }
}

/// The lists of a [`Dungeon`] that is being generated or built by hand.
#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    pub(super) rooms: Vec<Room>,
    pub(super) doors: Vec<Door>,
    pub(super) keys: Vec<Key>,
    pub(super) levers: Vec<Lever>,
    pub(super) spots: Vec<SpawnPoint>,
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
        };
        self.doors.push(door);
        door
    }

    pub(super) fn finish(self) -> Dungeon {
        Dungeon::from_parts(self.rooms, self.doors, self.keys, self.levers, self.spots)
    }
}

fn sorted([a, b]: [Cell; 2]) -> [Cell; 2] {
    [a.min(b), a.max(b)]
}
