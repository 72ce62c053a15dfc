//! The settings of a dungeon.

pub(super) mod gate;
pub(super) mod keep;
pub(super) mod resolved;
pub(super) mod room_kind;
pub(super) mod template;
pub(super) mod territory;
pub(super) mod zone;
pub(super) mod zone_tree;
pub(super) mod zoned;

use std::{fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use self::{gate::Gate, room_kind::RoomKind, zone::ZoneConfig};
use super::{
    RoomModel,
    furnishing::{Furnish, Furnishing},
};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{generate::Mask, grid::MazeSize, optional};

/// Settings for generating a dungeon. As a component, it is generated and built like any maze.
///
/// With only the size set, every seed gives a level with locks, on any number of floors. That needs
/// at least 12×12 cells, or 16×16 for a [keep or caves](DungeonStyle). Generation is deterministic.
///
/// ```
/// use bevy_maze_core::dungeon::{DungeonConfig, RoomKind};
///
/// let (maze, dungeon) = DungeonConfig::new(24, 24)
///     .with_floors(2)
///     .with_locks(2)
///     .with_room_kind(RoomKind::new("armoury").with_depth(0.5..=1.0))
///     .with_seed(7)
///     .generate()?;
/// assert_eq!(dungeon.keys().len(), 2);
/// assert!(dungeon.route_to_win(&maze, maze.entrance(), |_| false).is_some());
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect))]
#[cfg_attr(feature = "bevy", reflect(Component, Default))]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::config")]
pub struct DungeonConfig {
    cols: u32,
    rows: u32,
    floors: u32,
    seed: Option<u64>,
    rooms: Option<u32>,
    room_sizes: Option<(u32, u32)>,
    locks: Option<u32>,
    winding: f32,
    loops: f32,
    dead_ends: f32,
    stair_length: u32,
    pub(super) room_kinds: Vec<RoomKind>,
    #[cfg_attr(feature = "bevy", reflect(default))]
    style: DungeonStyle,
    #[cfg_attr(feature = "bevy", reflect(default))]
    caves: f32,
    #[cfg_attr(feature = "bevy", reflect(default))]
    mask: Option<Mask>,
    #[cfg_attr(feature = "bevy", reflect(default))]
    optional_locks: Option<u32>,
    #[cfg_attr(feature = "bevy", reflect(default))]
    shortcuts: Option<u32>,
    #[cfg_attr(feature = "bevy", reflect(default))]
    secrets: Option<u32>,
    #[cfg_attr(feature = "bevy", reflect(default))]
    levers: Option<u32>,
    #[cfg_attr(feature = "bevy", reflect(default))]
    windows: Option<u32>,
    #[cfg_attr(feature = "bevy", reflect(default))]
    furnish: Furnish,
    #[cfg_attr(feature = "bevy", reflect(default))]
    terrain: bool,
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(super) models: Vec<RoomModel>,
    #[cfg_attr(feature = "bevy", reflect(default))]
    zones: Vec<ZoneConfig>,
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(super) route_length: Option<(u32, u32)>,
}

// Binary values of format 2 have no tag.
crate::impl_versioned! {
    #[serde(default, deny_unknown_fields)]
    DungeonConfig {
        cols: u32, rows: u32, floors: u32,
        #[serde(deserialize_with = "optional::deserialize")] seed: Option<u64> => Option::as_ref,
        #[serde(deserialize_with = "optional::deserialize")] rooms: Option<u32> => Option::as_ref,
        #[serde(deserialize_with = "optional::deserialize")] room_sizes: Option<(u32, u32)> => Option::as_ref,
        #[serde(deserialize_with = "optional::deserialize")] locks: Option<u32> => Option::as_ref,
        winding: f32, loops: f32, dead_ends: f32, stair_length: u32,
        room_kinds: Vec<RoomKind> => |kinds| (!kinds.is_empty()).then_some(kinds),
        style: DungeonStyle => |style| (*style != DungeonStyle::Corridors).then_some(style),
        caves: f32 => |caves| (*caves != 0.0).then_some(caves),
        #[serde(deserialize_with = "optional::deserialize")] mask: Option<Mask> => Option::as_ref,
        #[serde(deserialize_with = "optional::deserialize")] optional_locks: Option<u32> => Option::as_ref,
        #[serde(deserialize_with = "optional::deserialize")] shortcuts: Option<u32> => Option::as_ref,
        #[serde(deserialize_with = "optional::deserialize")] secrets: Option<u32> => Option::as_ref,
        #[serde(deserialize_with = "optional::deserialize")] levers: Option<u32> => Option::as_ref,
        #[serde(deserialize_with = "optional::deserialize")] windows: Option<u32> => Option::as_ref;
        since 3: furnish: Furnish = Furnish::default(), terrain: bool = false, models: Vec<RoomModel> = Vec::new(),
        zones: Vec<ZoneConfig> = Vec::new(),
        #[serde(deserialize_with = "optional::deserialize")] route_length: Option<(u32, u32)> = None
    }
}

/// How a dungeon is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::config")]
pub enum DungeonStyle {
    /// Rectangular rooms in a maze of corridors, with a chain of locks.
    #[default]
    Corridors,
    /// Adjoining shaped rooms, planned around locks, levers, shortcuts, secrets and windows.
    Keep,
    /// Planned like a keep, but with irregular caverns and winding tunnels.
    Caves,
}

impl fmt::Display for DungeonStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["corridors", "keep", "caves"][*self as usize])
    }
}

impl Default for DungeonConfig {
    fn default() -> Self {
        Self::new(24, 24)
    }
}

impl DungeonConfig {
    /// An unfurnished dungeon of one floor, with rooms and locks to suit its size.
    pub fn new(cols: u32, rows: u32) -> Self {
        Self {
            cols,
            rows,
            floors: 1,
            seed: None,
            rooms: None,
            room_sizes: None,
            locks: None,
            winding: 0.25,
            loops: 0.4,
            dead_ends: 0.2,
            stair_length: 2,
            room_kinds: Vec::new(),
            style: DungeonStyle::Corridors,
            caves: 0.0,
            mask: None,
            optional_locks: None,
            shortcuts: None,
            secrets: None,
            levers: None,
            windows: None,
            furnish: Furnish(None),
            terrain: false,
            models: Vec::new(),
            zones: Vec::new(),
            route_length: None,
        }
    }

    /// A furnished [keep](DungeonStyle::Keep) of one floor, with terrain.
    pub fn keep(cols: u32, rows: u32) -> Self {
        let furnished = Self::new(cols, rows).with_furnishing(Furnishing::default());
        furnished.with_terrain(true).with_style(DungeonStyle::Keep)
    }

    /// Furnished [caves](DungeonStyle::Caves) of one floor, with terrain.
    pub fn caves(cols: u32, rows: u32) -> Self {
        Self::keep(cols, rows).with_style(DungeonStyle::Caves)
    }

    /// Furnishes the rooms, in any style. The default [`Furnishing`] is the built-in set.
    pub fn with_furnishing(mut self, furnishing: Furnishing) -> Self {
        self.furnish = Furnish(Some(furnishing));
        self
    }

    /// What the rooms are furnished with, if they are.
    pub fn furnishing(&self) -> Option<&Furnishing> {
        self.furnish.0.as_ref()
    }

    /// Varies floors and ceilings, in any style: steps, water and pits in built rooms, and rock in
    /// caves. See `docs/terrain.md`.
    pub fn with_terrain(mut self, terrain: bool) -> Self {
        self.terrain = terrain;
        self
    }

    /// Whether floors and ceilings vary.
    pub fn has_terrain(&self) -> bool {
        self.terrain
    }

    /// Sets the layout style. The default is [`DungeonStyle::Corridors`].
    pub fn with_style(mut self, style: DungeonStyle) -> Self {
        self.style = style;
        self
    }

    /// Turns the last part of a keep into caves: a fraction from 0 to 1. A keep with several floors
    /// then starts on the top floor.
    pub fn with_caves(mut self, share: f32) -> Self {
        self.caves = share;
        self
    }

    /// Confines a keep or caves to the shape of a mask.
    pub fn with_mask(mut self, mask: Mask) -> Self {
        self.mask = Some(mask);
        self
    }

    /// Sets the number of floors. Stairs connect each floor to the next.
    pub fn with_floors(mut self, floors: u32) -> Self {
        self.floors = floors;
        self
    }

    /// Sets columns, rows and floors at once.
    pub fn with_size(mut self, size: MazeSize) -> Self {
        (self.cols, self.rows, self.floors) = (size.cols, size.rows, size.floors);
        self
    }

    /// Sets the seed. Without one, a random seed is used, which [`Maze::seed`] returns.
    ///
    /// [`Maze::seed`]: crate::grid::Maze::seed
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Sets the exact number of rooms on all floors, including the start, goal and room kinds.
    pub fn with_rooms(mut self, rooms: u32) -> Self {
        self.rooms = Some(rooms);
        self
    }

    /// Sets the range of a room's width and length, in cells. The minimum is 2.
    ///
    /// The default is 3 to 6, 2 to 7 in a keep and 4 to 7 in caves, and less in a dungeon under 20
    /// cells across.
    pub fn with_room_sizes(mut self, sizes: RangeInclusive<u32>) -> Self {
        self.room_sizes = Some(sizes.into_inner());
        self
    }

    /// Sets the exact number of locks needed to win, each with a key. The default is 1 to 4.
    pub fn with_locks(self, locks: u32) -> Self {
        self.with_count(Gate::Lock, locks)
    }

    /// Sets the exact number of locks not needed to win, each with a key. Keep and caves only.
    pub fn with_optional_locks(self, count: u32) -> Self {
        self.with_count(Gate::OptionalLock, count)
    }

    /// Sets the exact number of [shortcuts](super::DoorKind::Shortcut). Keep and caves only.
    pub fn with_shortcuts(self, count: u32) -> Self {
        self.with_count(Gate::Shortcut, count)
    }

    /// Sets the exact number of secret doors, to a room or a shorter route. Keep and caves only.
    pub fn with_secrets(self, count: u32) -> Self {
        self.with_count(Gate::Secret, count)
    }

    /// Sets the exact number of levers, each for a gate needed to win. Keep and caves only.
    pub fn with_levers(self, count: u32) -> Self {
        self.with_count(Gate::Lever, count)
    }

    /// Sets the exact number of barred windows that show a key or treasure. Keep and caves only.
    pub fn with_windows(self, count: u32) -> Self {
        self.with_count(Gate::Window, count)
    }

    /// Sets how often corridors turn: at 0 only where they must, at 1 at random. Default 0.25.
    ///
    /// In a keep or caves, a higher value lengthens the main route from start to goal.
    pub fn with_winding(mut self, winding: f32) -> Self {
        self.winding = winding;
        self
    }

    /// Sets the fraction of rooms that get an extra door, which makes a loop. Default 0.4.
    ///
    /// A loop never bypasses a lock, so some rooms cannot get one. A keep or caves get a tenth as
    /// many loops, in addition to their shortcuts.
    pub fn with_loops(mut self, loops: f32) -> Self {
        self.loops = loops;
        self
    }

    /// Sets the fraction of dead ends to keep, short ones first. The rest become rock. Default 0.2.
    ///
    /// In a keep or caves, it is the chance that a chain of side rooms ends at each room.
    pub fn with_dead_ends(mut self, dead_ends: f32) -> Self {
        self.dead_ends = dead_ends;
        self
    }

    /// Sets how many cells a flight of stairs fills, from 1 to 8. Default 2.
    pub fn with_stair_length(mut self, cells: u32) -> Self {
        self.stair_length = cells;
        self
    }

    /// Adds rooms of a kind, or customises the start room or the goal room.
    pub fn with_room_kind(mut self, kind: RoomKind) -> Self {
        self.room_kinds.push(kind);
        self
    }

    /// Adds a modelled room, or a model to the pool of a [kind](Self::with_room_kind).
    ///
    /// If the layout's `cell_size` is the default and the models are made for another grid, the
    /// level takes theirs. See `docs/modelled-rooms.md`.
    pub fn with_room_model(mut self, model: RoomModel) -> Self {
        self.models.push(model);
        self
    }

    /// Adds a zone. The first holds the start, and the last the goal. See `docs/zones.md`.
    pub fn with_zone(mut self, zone: ZoneConfig) -> Self {
        self.zones.push(zone);
        self
    }

    /// Sets the range of the steps of the [winning route](super::Dungeon::route_to_win).
    ///
    /// Layouts are tried until one is in the range. If none is, the error gives the lengths that were found.
    pub fn with_route_length(mut self, steps: RangeInclusive<u32>) -> Self {
        self.route_length = Some(steps.into_inner());
        self
    }

    /// Its zones.
    pub fn zones(&self) -> &[ZoneConfig] {
        &self.zones
    }

    /// The models of its rooms, those of its zones included.
    pub fn room_models(&self) -> impl Iterator<Item = &RoomModel> + Clone {
        (self.models.iter()).chain(self.zones.iter().flat_map(|it| &it.models))
    }

    #[doc(hidden)]
    pub fn room_models_mut(&mut self) -> impl Iterator<Item = &mut RoomModel> {
        (self.models.iter_mut()).chain(self.zones.iter_mut().flat_map(|it| &mut it.models))
    }

    pub(super) fn drop_models(&mut self) {
        let lists = self.zones.iter_mut().map(|it| &mut it.models);
        lists.chain([&mut self.models]).for_each(Vec::clear);
    }

    /// The number of columns, rows and floors.
    pub fn size(&self) -> MazeSize {
        MazeSize::new(self.cols, self.rows, self.floors)
    }

    /// The seed, if one was set.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The layout style.
    pub fn style(&self) -> DungeonStyle {
        self.style
    }

    fn count(&self, gate: Gate) -> Option<u32> {
        match gate {
            Gate::Lock => self.locks,
            Gate::Lever => self.levers,
            Gate::OptionalLock => self.optional_locks,
            Gate::Secret => self.secrets,
            Gate::Shortcut => self.shortcuts,
            Gate::Window => self.windows,
        }
    }

    pub(super) fn with_count(mut self, gate: Gate, count: u32) -> Self {
        match gate {
            Gate::Lock => self.locks = Some(count),
            Gate::Lever => self.levers = Some(count),
            Gate::OptionalLock => self.optional_locks = Some(count),
            Gate::Secret => self.secrets = Some(count),
            Gate::Shortcut => self.shortcuts = Some(count),
            Gate::Window => self.windows = Some(count),
        }
        self
    }
}
