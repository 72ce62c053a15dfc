//! Rooms, doors, keys and props as the file has them. They have no ids: an id is the place in the list.

use bevy_math::Vec3;
use serde::{Deserialize, Serialize};

use crate::{
    dungeon::{
        Door, DoorId, DoorKind, Dungeon, Key, KeyId, LockId, Parts, Prop, PropId, Room, RoomId,
    },
    grid::{Cell, MazeError},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredRoom {
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    purpose: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<String>,
    min: Cell,
    max: Cell,
    #[serde(default)]
    depth: f32,
    #[serde(default)]
    turns: u8,
    #[serde(default)]
    mirrored: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<Cell>>,
}

impl StoredRoom {
    pub(super) fn of(room: &Room) -> Self {
        Self {
            kind: room.kind.clone(),
            purpose: room.purpose.clone(),
            zone: room.zone.clone(),
            min: room.min,
            max: room.max,
            depth: room.depth,
            turns: room.turns,
            mirrored: room.mirrored,
            height: Some(room.height).filter(|&height| height != 1),
            cells: (!room.is_rectangle()).then(|| room.cells().collect()),
        }
    }

    pub(super) fn with_id(self, id: u32) -> Result<Room, MazeError> {
        let room = Room {
            purpose: self.purpose,
            zone: self.zone,
            depth: self.depth,
            turns: self.turns,
            mirrored: self.mirrored,
            height: self.height.unwrap_or(1),
            ..Room::rectangle(RoomId(id), self.kind, self.min, self.max)
        };
        let Some(mut cells) = self.cells else {
            return Ok(room);
        };
        if cells.is_empty() {
            let name = format!("cells of room {id}");
            let allowed = "at least one cell, or left out";
            return Err(MazeError::setting(name, "empty", allowed));
        }
        cells.sort_unstable();
        Ok(room.with_outline(cells))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredDoor {
    between: [Cell; 2],
    /// It is written, even as `null`, unless the door has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    lock: Option<Option<LockId>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    locks: Option<Vec<LockId>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<DoorKind>,
}

impl StoredDoor {
    pub(super) fn of(door: &Door) -> Self {
        Self {
            between: door.between,
            lock: (door.more_locks == 0).then_some(door.lock),
            locks: door.several_locks(),
            kind: Some(door.kind).filter(|&kind| kind != DoorKind::Plain),
        }
    }

    pub(super) fn with_id(self, id: u32) -> Result<Door, MazeError> {
        let door = Door {
            id: DoorId(id),
            between: self.between,
            lock: self.lock.flatten(),
            kind: self.kind.unwrap_or_default(),
            more_locks: 0,
        };
        door.with_locks(self.locks.into_iter().flatten())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredKey {
    cell: Cell,
    lock: LockId,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
}

impl StoredKey {
    pub(super) fn of(&Key { cell, lock, .. }: &Key, dungeon: &Dungeon) -> Self {
        let name = dungeon.key_name(lock).map(String::from);
        Self { cell, lock, name }
    }

    pub(super) fn add_to(self, parts: &mut Parts) {
        let (id, Self { cell, lock, name }) = (KeyId(parts.keys.len() as u32), self);
        parts.keys.push(Key { id, cell, lock });
        parts.zoning.key_names.extend(name.map(|it| (lock, it)));
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredProp {
    kind: String,
    room: Option<RoomId>,
    at: Vec3,
    #[serde(default)]
    turn: f32,
    size: Vec3,
    #[serde(skip_serializing_if = "Option::is_none")]
    solid: Option<bool>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    see_through: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<PropId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<KeyId>,
}

impl StoredProp {
    pub(super) fn of(prop: &Prop) -> Self {
        Self {
            kind: prop.kind.clone(),
            room: prop.room,
            at: prop.at,
            turn: prop.turn,
            size: prop.size,
            solid: (!prop.solid).then_some(false),
            see_through: prop.see_through,
            on: prop.on,
            key: prop.key,
        }
    }

    pub(super) fn with_id(self, id: u32) -> Prop {
        Prop {
            id: PropId(id),
            kind: self.kind,
            room: self.room,
            at: self.at,
            turn: self.turn,
            size: self.size,
            solid: self.solid.unwrap_or(true),
            see_through: self.see_through,
            on: self.on,
            key: self.key,
        }
    }
}
