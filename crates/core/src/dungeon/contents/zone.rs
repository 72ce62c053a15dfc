//! Zones: the named parts of a dungeon.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Dungeon,
    parts::{LockId, ZoneId},
    room::Room,
};
use crate::grid::Cell;

/// A named part of a dungeon, made from a [`ZoneConfig`](crate::dungeon::ZoneConfig).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Zone {
    /// Its name, which each of its rooms has as its [`zone`](Room::zone).
    pub name: String,
    /// The name of its theme, if it has one of its own.
    pub theme: Option<String>,
    /// Whether its rooms are furnished, if that differs from the rest of the dungeon.
    pub(crate) furnish: Option<bool>,
    /// The same for terrain.
    pub(crate) terrain: Option<bool>,
    /// The only purposes that its rooms may have, unless it is empty.
    pub(crate) purposes: Vec<String>,
    /// The same for the patterns of its terrain.
    pub(crate) patterns: Vec<String>,
    /// Its cells outside rooms.
    pub(crate) corridors: Vec<Cell>,
}

/// A dungeon's zones, and the names of its keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Zoning {
    pub(crate) zones: Vec<Zone>,
    pub(crate) key_names: BTreeMap<LockId, String>,
}

/// Finds the zone of a room or a corridor.
#[derive(Clone, Debug, Default)]
pub(super) struct ZoneIndex {
    rooms: Vec<Option<ZoneId>>,
    /// Sorted.
    corridors: Vec<(Cell, ZoneId)>,
}

impl ZoneIndex {
    /// Adds each zone that only a room names to `zones`.
    pub(super) fn new(rooms: &[Room], zones: &mut Vec<Zone>) -> Self {
        let numbered = zones.iter().zip((0..).map(ZoneId));
        let cells =
            (numbered.clone()).flat_map(|(it, id)| it.corridors.iter().map(move |&at| (at, id)));
        let mut corridors = Vec::from_iter(cells);
        corridors.sort_unstable();
        let mut ids = BTreeMap::from_iter(numbered.map(|(it, id)| (it.name.clone(), id)));
        let mut find = |name: &String| {
            *ids.entry(name.clone()).or_insert_with(|| {
                let name = name.clone();
                zones.push(Zone {
                    name,
                    ..Zone::default()
                });
                ZoneId(zones.len() as u32 - 1)
            })
        };
        let rooms = rooms
            .iter()
            .map(|it| it.zone.as_ref().map(&mut find))
            .collect();
        Self { rooms, corridors }
    }
}

impl Dungeon {
    /// The zones, in an order in which they can be entered. A zone's index is its [`ZoneId`].
    pub fn zones(&self) -> &[Zone] {
        &self.0.zoning.zones
    }

    /// The zone that has this name.
    pub fn zone_named(&self, name: &str) -> Option<ZoneId> {
        let index = self.zones().iter().position(|it| it.name == name)?;
        Some(ZoneId(index as u32))
    }

    /// The zone that a cell is in. The corridor that leads to a zone belongs to the zone before it.
    pub fn zone_at(&self, cell: Cell) -> Option<ZoneId> {
        let ZoneIndex { rooms, corridors } = &self.0.zone_index;
        self.zones().first()?;
        match corridors.binary_search_by_key(&cell, |it| it.0) {
            Ok(at) => Some(corridors[at].1),
            Err(_) => {
                *rooms.get(self.room_at(cell).or_else(|| self.room_under(cell))?.id.0 as usize)?
            }
        }
    }

    /// The name that the key to a lock has in a zone's `holds`.
    pub fn key_name(&self, lock: LockId) -> Option<&str> {
        self.0.zoning.key_names.get(&lock).map(String::as_str)
    }

    pub(crate) fn zone_of(&self, cell: Cell) -> Option<&Zone> {
        self.zones().get(self.zone_at(cell)?.0 as usize)
    }

    pub(crate) fn zoning(&self) -> &Zoning {
        &self.0.zoning
    }
}
