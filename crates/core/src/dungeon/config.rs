//! The settings of a dungeon.

pub(super) mod gate;
pub(super) mod keep;
pub(super) mod resolved;
pub(super) mod room_kind;
pub(super) mod style;
pub(super) mod template;

use std::ops::RangeInclusive;

use serde::Deserialize;

use self::{gate::Gate, room_kind::RoomKind, style::DungeonStyle};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{generate::Mask, grid::MazeSize, optional};

/// What dungeon to generate. As a component, it is generated and built like any maze.
///
/// The size alone gives a level with locks for every seed, from 12×12 up, on any number of floors.
/// For a [keep or caves](DungeonStyle), that holds from 16×16 up.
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
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect))]
#[cfg_attr(feature = "bevy", reflect(Component, Default))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::config")]
pub struct DungeonConfig {
    cols: u32,
    rows: u32,
    floors: u32,
    #[serde(deserialize_with = "optional::deserialize")]
    seed: Option<u64>,
    #[serde(deserialize_with = "optional::deserialize")]
    rooms: Option<u32>,
    #[serde(deserialize_with = "optional::deserialize")]
    room_sizes: Option<(u32, u32)>,
    #[serde(deserialize_with = "optional::deserialize")]
    locks: Option<u32>,
    winding: f32,
    loops: f32,
    dead_ends: f32,
    stair_length: u32,
    room_kinds: Vec<RoomKind>,
    #[cfg_attr(feature = "bevy", reflect(default))]
    style: DungeonStyle,
    #[cfg_attr(feature = "bevy", reflect(default))]
    caves: f32,
    #[serde(deserialize_with = "optional::deserialize")]
    #[cfg_attr(feature = "bevy", reflect(default))]
    mask: Option<Mask>,
    #[serde(deserialize_with = "optional::deserialize")]
    #[cfg_attr(feature = "bevy", reflect(default))]
    optional_locks: Option<u32>,
    #[serde(deserialize_with = "optional::deserialize")]
    #[cfg_attr(feature = "bevy", reflect(default))]
    shortcuts: Option<u32>,
    #[serde(deserialize_with = "optional::deserialize")]
    #[cfg_attr(feature = "bevy", reflect(default))]
    secrets: Option<u32>,
    #[serde(deserialize_with = "optional::deserialize")]
    #[cfg_attr(feature = "bevy", reflect(default))]
    levers: Option<u32>,
    #[serde(deserialize_with = "optional::deserialize")]
    #[cfg_attr(feature = "bevy", reflect(default))]
    windows: Option<u32>,
}

crate::impl_serialize!(DungeonConfig {
    cols, rows, floors, seed => Option::as_ref, rooms => Option::as_ref,
    room_sizes => Option::as_ref, locks => Option::as_ref, winding, loops, dead_ends, stair_length,
    room_kinds => |kinds| (!kinds.is_empty()).then_some(kinds),
    style => |style| (*style != DungeonStyle::Corridors).then_some(style),
    caves => |caves| (*caves != 0.0).then_some(caves), mask => Option::as_ref,
    optional_locks => Option::as_ref, shortcuts => Option::as_ref, secrets => Option::as_ref,
    levers => Option::as_ref, windows => Option::as_ref,
});

impl Default for DungeonConfig {
    fn default() -> Self {
        Self::new(24, 24)
    }
}

impl DungeonConfig {
    /// A dungeon of one floor, with rooms and locks to suit its size.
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
        }
    }

    /// Sets how it is laid out. The default is [`DungeonStyle::Corridors`].
    pub fn with_style(mut self, style: DungeonStyle) -> Self {
        self.style = style;
        self
    }

    /// Makes the deepest share of a keep caves. On several floors it then runs from the top down.
    pub fn with_caves(mut self, share: f32) -> Self {
        self.caves = share;
        self
    }

    /// Keeps a keep or caves inside a shape.
    pub fn with_mask(mut self, mask: Mask) -> Self {
        self.mask = Some(mask);
        self
    }

    /// Sets the number of floors. Stairs join each to the next.
    pub fn with_floors(mut self, floors: u32) -> Self {
        self.floors = floors;
        self
    }

    /// Sets columns, rows and floors at once.
    pub fn with_size(mut self, size: MazeSize) -> Self {
        (self.cols, self.rows, self.floors) = (size.cols, size.rows, size.floors);
        self
    }

    /// Fixes the seed. Without one, a seed is drawn, and [`Maze::seed`] gives it back.
    ///
    /// [`Maze::seed`]: crate::grid::Maze::seed
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Asks for exactly this many rooms on all floors together, start, goal and kinds included.
    pub fn with_rooms(mut self, rooms: u32) -> Self {
        self.rooms = Some(rooms);
        self
    }

    /// Sets how many cells a side of a room may have, 2 at least.
    ///
    /// The default is 3 to 6, 2 to 7 in a keep and 4 to 7 in caves, and less in a dungeon under 20
    /// cells across.
    pub fn with_room_sizes(mut self, sizes: RangeInclusive<u32>) -> Self {
        self.room_sizes = Some(sizes.into_inner());
        self
    }

    /// Asks for exactly this many locks that must be opened to win, each with its key. By default there are 1 to 4.
    pub fn with_locks(mut self, locks: u32) -> Self {
        self.locks = Some(locks);
        self
    }

    /// Asks a keep or caves for exactly this many locks that winning doesn't need, each with its key.
    pub fn with_optional_locks(mut self, count: u32) -> Self {
        self.optional_locks = Some(count);
        self
    }

    /// Asks a keep or caves for exactly this many doors that open only from the far side, and lead back.
    pub fn with_shortcuts(mut self, count: u32) -> Self {
        self.shortcuts = Some(count);
        self
    }

    /// Asks a keep or caves for exactly this many secret doors, each to a room or a shorter way.
    pub fn with_secrets(mut self, count: u32) -> Self {
        self.secrets = Some(count);
        self
    }

    /// Asks a keep or caves for exactly this many levers, each for a gate that must be passed to win.
    pub fn with_levers(mut self, count: u32) -> Self {
        self.levers = Some(count);
        self
    }

    /// Asks a keep or caves for exactly this many barred windows, each onto a key or a treasure.
    pub fn with_windows(mut self, count: u32) -> Self {
        self.windows = Some(count);
        self
    }

    /// Sets how readily corridors bend: at 0 only where they must, at 1 at random. Default 0.25.
    ///
    /// In a keep or caves, it lengthens the main way.
    pub fn with_winding(mut self, winding: f32) -> Self {
        self.winding = winding;
        self
    }

    /// Sets the share of rooms that get one more door, closing a loop. Default 0.4.
    ///
    /// A loop never leads round a lock, so a room that has none to close goes without. A keep
    /// or caves get a tenth as many, besides their shortcuts.
    pub fn with_loops(mut self, loops: f32) -> Self {
        self.loops = loops;
        self
    }

    /// Sets the share of dead ends that stay, short ones first. The rest turn to rock. Default 0.2.
    ///
    /// In a keep or caves, it is the chance that a string of side rooms ends at each room.
    pub fn with_dead_ends(mut self, dead_ends: f32) -> Self {
        self.dead_ends = dead_ends;
        self
    }

    /// Sets how many cells a flight of stairs fills, from 1 to 8. Default 2.
    pub fn with_stair_length(mut self, cells: u32) -> Self {
        self.stair_length = cells;
        self
    }

    /// Adds rooms of a kind, or shapes the start or the goal.
    pub fn with_room_kind(mut self, kind: RoomKind) -> Self {
        self.room_kinds.push(kind);
        self
    }

    /// Its columns, rows and floors.
    pub fn size(&self) -> MazeSize {
        MazeSize::new(self.cols, self.rows, self.floors)
    }

    /// Its seed, if fixed.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// How it is laid out.
    pub fn style(&self) -> DungeonStyle {
        self.style
    }

    fn count(&self, gate: Gate) -> Option<u32> {
        [
            self.locks,
            self.levers,
            self.optional_locks,
            self.secrets,
            self.shortcuts,
            self.windows,
        ][gate as usize]
    }

    pub(super) fn with_count(self, gate: Gate, count: u32) -> Self {
        match gate {
            Gate::Lock => self.with_locks(count),
            Gate::Lever => self.with_levers(count),
            Gate::OptionalLock => self.with_optional_locks(count),
            Gate::Secret => self.with_secrets(count),
            Gate::Shortcut => self.with_shortcuts(count),
            Gate::Window => self.with_windows(count),
        }
    }
}
