//! A dungeon's lists, and the indices for looking them up by cell.

use std::sync::OnceLock;

use super::{
    Parts,
    door::Door,
    parts::{Key, Lever},
    prop::Furniture,
    room::Room,
    room_index::RoomIndex,
    spawn_point::SpawnPoint,
    zone::{ZoneIndex, Zoning},
};
use crate::grid::Cell;

/// It has the public type's name, which RON may spell out.
#[derive(Clone, Debug)]
pub(super) struct Dungeon {
    pub(super) rooms: Vec<Room>,
    pub(super) doors: Vec<Door>,
    pub(super) keys: Vec<Key>,
    pub(super) levers: Vec<Lever>,
    pub(super) spots: Vec<SpawnPoint>,
    pub(super) furniture: Furniture,
    pub(super) zoning: Zoning,
    pub(super) room_index: RoomIndex,
    pub(super) zone_index: ZoneIndex,
    /// The greatest height of a room.
    pub(super) tallest: u32,
    /// Each door's cells in reading order, and its index, sorted.
    pub(super) sides: Vec<([Cell; 2], usize)>,
    /// Each lever's cell and index, sorted.
    pub(super) lever_cells: Vec<(Cell, u32)>,
    pub(super) has_inner_door: OnceLock<bool>,
}

impl PartialEq for Dungeon {
    fn eq(&self, other: &Self) -> bool {
        (&self.rooms, &self.doors, &self.keys) == (&other.rooms, &other.doors, &other.keys)
            && (&self.levers, &self.spots) == (&other.levers, &other.spots)
            && (&self.furniture, &self.zoning) == (&other.furniture, &other.zoning)
    }
}

crate::impl_versioned! {
    #[serde(deny_unknown_fields)]
    Dungeon {
        rooms: Vec<Room>,
        doors: Vec<Door>, keys: Vec<Key>, spots: Vec<SpawnPoint>;
        since 2: #[serde(default)] levers: Vec<Lever> = Vec::new();
        since 3: #[serde(default)] furniture: Furniture = Furniture::default(),
        #[serde(default)] zoning: Zoning = Zoning::default()
    } => Self::new(Parts { rooms, doors, keys, levers, spots, zoning }, furniture)
}

impl Dungeon {
    pub(super) fn new(parts: Parts, furniture: Furniture) -> Self {
        let Parts {
            rooms,
            doors,
            keys,
            levers,
            mut spots,
            mut zoning,
        } = parts;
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
            zone_index: ZoneIndex::new(&rooms, &mut zoning.zones),
            zoning,
            tallest: rooms.iter().map(|room| room.height).max().unwrap_or(1),
            rooms,
            doors,
            keys,
            levers,
            spots,
            sides,
            lever_cells,
            furniture,
            has_inner_door: OnceLock::new(),
        }
    }

    /// It copies neither the old rooms nor the old props.
    pub(super) fn with_furniture(&self, rooms: Vec<Room>, furniture: Furniture) -> Self {
        Self {
            rooms,
            furniture,
            doors: self.doors.clone(),
            keys: self.keys.clone(),
            levers: self.levers.clone(),
            spots: self.spots.clone(),
            room_index: self.room_index.clone(),
            zoning: self.zoning.clone(),
            zone_index: self.zone_index.clone(),
            tallest: self.tallest,
            sides: self.sides.clone(),
            lever_cells: self.lever_cells.clone(),
            has_inner_door: self.has_inner_door.clone(),
        }
    }
}

pub(super) fn sorted([a, b]: [Cell; 2]) -> [Cell; 2] {
    [a.min(b), a.max(b)]
}
