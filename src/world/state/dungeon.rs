//! Which doors stand open, who has which key, and which levers are pulled.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    dungeon::{
        Door, DoorId, DoorKind, Dungeon, Fact, Interior, Key, KeyId, Lever, LeverId, PropId,
    },
    grid::{Cell, Direction, MazeError},
    level::{Grid, Level},
    solve::Route,
};

/// Lets an explorer take keys. Explorers with the same number share every key that one takes.
///
/// The keys themselves are in the maze's [`DungeonState`], so they are saved and reset with it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Stored in saves and scenes.
#[derive(Reflect, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[serde(transparent)]
#[type_path = "bevy_maze::world::play"]
pub struct Keyring(pub u32);

/// What decides which doors open for an explorer.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub(crate) keyring: Option<Keyring>,
    /// Only a player unbars a shortcut.
    pub(crate) is_player: bool,
}

/// Where only the keyring is known, whoever has one is taken for a player.
impl From<Option<Keyring>> for Access {
    fn from(keyring: Option<Keyring>) -> Self {
        let is_player = keyring.is_some();
        Self { keyring, is_player }
    }
}

/// Marks a [`Door`] while it is open. It mirrors [`DungeonState`]: inserting it opens nothing.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::play"]
pub struct DoorOpen;

/// The state of a dungeon's doors, keys, levers and props. The plugin keeps it on the maze entity.
///
/// If you insert a state, alone or with a level, the entities are updated to match without
/// triggering events. A [`SavedLevel`](crate::world::SavedLevel) includes it.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::play"]
pub struct DungeonState {
    pub(crate) open_doors: BTreeSet<DoorId>,
    pub(crate) taken_keys: BTreeMap<KeyId, Keyring>,
    /// The secret doors that have been found, and the shortcuts that have been opened.
    pub(crate) found_doors: BTreeSet<DoorId>,
    pub(crate) pulled_levers: BTreeSet<LeverId>,
    /// Each door that is held shut, and whether it opens when it is released.
    pub(crate) held_doors: BTreeMap<DoorId, bool>,
    #[reflect(default)]
    pub(crate) removed_props: BTreeSet<PropId>,
}

bevy_maze_core::impl_versioned! {
    #[serde(deny_unknown_fields)]
    DungeonState {
        #[serde(default)] open_doors: BTreeSet<DoorId>,
        #[serde(default)] taken_keys: BTreeMap<KeyId, Keyring>;
        since 2:
        #[serde(default)] found_doors: BTreeSet<DoorId> = BTreeSet::new(),
        #[serde(default)] pulled_levers: BTreeSet<LeverId> = BTreeSet::new(),
        #[serde(default)] held_doors: BTreeMap<DoorId, bool> = BTreeMap::new();
        since 3:
        #[serde(default)] removed_props: BTreeSet<PropId> = BTreeSet::new()
    }
}

impl DungeonState {
    /// Whether a door is open.
    pub fn is_open(&self, door: DoorId) -> bool {
        self.open_doors.contains(&door)
    }

    /// Whether a secret door has been found, or a shortcut unbarred. It then acts as a plain door.
    pub fn is_found(&self, door: DoorId) -> bool {
        self.found_doors.contains(&door)
    }

    /// Whether the game holds a door shut. The door stays open while an explorer is in the doorway.
    pub fn is_held(&self, door: DoorId) -> bool {
        self.held_doors.contains_key(&door)
    }

    /// Whether a lever has been pulled.
    pub fn is_pulled(&self, lever: LeverId) -> bool {
        self.pulled_levers.contains(&lever)
    }

    /// Whether a prop has been despawned or [removed](crate::world::DungeonAction::RemoveProp).
    pub fn is_removed(&self, prop: PropId) -> bool {
        self.removed_props.contains(&prop)
    }

    /// The keyring that a key is on, once it has been taken.
    pub fn holder(&self, key: KeyId) -> Option<Keyring> {
        self.taken_keys.get(&key).copied()
    }

    /// The keys on a keyring.
    pub fn keys(&self, keyring: Keyring) -> impl Iterator<Item = KeyId> + '_ {
        let taken = self.taken_keys.iter();
        taken.filter_map(move |(&key, &holder)| (holder == keyring).then_some(key))
    }

    /// What is so for an explorer, as the rule of doors asks for it.
    pub(crate) fn facts<'a>(
        &'a self,
        dungeon: &'a Dungeon,
        Access { keyring, is_player }: Access,
    ) -> impl Fn(Fact) -> bool + Copy + 'a {
        let is_barred = move |id: DoorId| {
            (dungeon.doors().get(id.0 as usize)).is_some_and(|it| it.kind == DoorKind::Shortcut)
                && !(self.is_found(id) || self.is_open(id))
        };
        move |fact| match fact {
            Fact::Key(lock) => (keyring.into_iter().flat_map(|keyring| self.keys(keyring)))
                .filter_map(|id| dungeon.keys().get(id.0 as usize))
                .any(|key| key.lock == lock),
            Fact::Pulled(door) => (self.pulled_levers.iter())
                .filter_map(|id| dungeon.levers().get(id.0 as usize))
                .any(|lever| lever.door == door),
            Fact::Found(door) => self.is_found(door),
            Fact::Open(door) => (self.held_doors.get(&door)).map_or(self.is_open(door), |&it| it),
            Fact::Held(door) => self.is_held(door) || !is_player && is_barred(door),
        }
    }

    /// The rule of a search by an explorer.
    pub(crate) fn door_rule<'a>(
        &'a self,
        dungeon: Option<&'a Dungeon>,
        access: Access,
    ) -> impl Fn(Cell, Direction) -> bool + 'a {
        move |cell, side| {
            let found = dungeon.and_then(|it| Some((it, it.door_at(cell, side)?)));
            found.is_none_or(|(dungeon, door)| door.opens_for(cell, self.facts(dungeon, access)))
        }
    }

    /// A way to an exit for an explorer with `keyring`, by the keys and levers that it needs.
    pub(crate) fn route_to_exit(
        &self,
        level: &Level,
        interior: Interior,
        from: Cell,
        keyring: Option<Keyring>,
    ) -> Option<Route> {
        let (maze, dungeon) = match (&level.grid, &level.dungeon) {
            (Grid::Maze(maze), Some(dungeon)) => (interior.as_walls(maze), dungeon),
            (Grid::Maze(maze), None) => return interior.as_walls(maze).route_to_exit(from),
            (Grid::Tiled(maze), _) => return maze.route_to_exit(from),
            (Grid::Endless(_), _) => return None,
        };
        // A key on another ring is no longer where it lay.
        let can_take = |key: &Key| keyring.is_some() && self.holder(key.id).is_none();
        dungeon.route_fetching(&maze, from, self.facts(dungeon, keyring.into()), can_take)
    }

    /// Whether a door still passes for wall.
    #[cfg(any(feature = "render", feature = "sprites"))]
    pub(crate) fn hides(&self, door: &Door) -> bool {
        door.kind == DoorKind::Secret && !self.is_found(door.id) && !self.is_open(door.id)
    }

    /// The lever in a cell, unless it has been pulled.
    pub(crate) fn lever_to_pull(&self, dungeon: &Dungeon, cell: Cell) -> Option<LeverId> {
        dungeon.lever_at(cell).filter(|&id| !self.is_pulled(id))
    }

    /// Checks that it speaks only of doors, keys, levers and props that there are.
    pub(crate) fn check(&self, dungeon: Option<&Dungeon>) -> Result<(), MazeError> {
        let (doors, keys, levers) = parts_of(dungeon);
        for &id in (self.open_doors.iter().chain(&self.found_doors)).chain(self.held_doors.keys()) {
            find_door(doors, id)?;
        }
        for id in self.taken_keys.keys() {
            find("key", keys, id.0)?;
        }
        for id in &self.pulled_levers {
            find("lever", levers, id.0)?;
        }
        for id in &self.removed_props {
            find("prop", dungeon.map_or(&[][..], Dungeon::props), id.0)?;
        }
        Ok(())
    }
}

pub(crate) fn parts_of(dungeon: Option<&Dungeon>) -> (&[Door], &[Key], &[Lever]) {
    dungeon.map_or((&[], &[], &[]), |it| (it.doors(), it.keys(), it.levers()))
}

/// A door that can open and shut.
pub(crate) fn find_door(doors: &[Door], id: DoorId) -> Result<&Door, MazeError> {
    let door = find("door", doors, id.0)?;
    if door.kind == DoorKind::Window {
        let name = format!("door {}", id.0);
        return Err(MazeError::setting(name, "a window", "a door that can open"));
    }
    Ok(door)
}

pub(crate) fn find<'a, T>(kind: &str, all: &'a [T], id: u32) -> Result<&'a T, MazeError> {
    all.get(id as usize).ok_or_else(|| {
        let allowed = format!("below {}, the number of {kind}s", all.len());
        MazeError::setting(format!("the {kind}'s id"), id, allowed)
    })
}
