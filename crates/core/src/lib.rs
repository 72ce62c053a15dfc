#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]
// The optional formats share helpers, so some are unused when a feature is off.
#![cfg_attr(
    not(all(feature = "exports", feature = "planners", feature = "tiled")),
    allow(dead_code, unused_imports)
)]

// Each module uses only those above it.
mod compat;

#[cfg(feature = "bevy")]
mod derives;

pub mod grid;

#[doc(hidden)]
pub mod migrate;

mod optional;

pub mod solve;

pub mod generate;

pub mod endless;

pub mod tiling;

mod layout;

pub mod dungeon;

pub mod geometry;

pub mod navmesh;

pub mod sight;

pub mod level;

#[doc(hidden)]
pub mod crowd;

mod atomic;

pub mod format;

/// The most used types.
pub mod prelude {
    pub use crate::{
        dungeon::{
            Door, DoorId, DoorKind, Dungeon, DungeonConfig, DungeonStyle, FloorKind, Furnishing,
            Key, KeyId, Lever, LeverId, LockId, Placement, Prop, PropId, Room, RoomGraph, RoomId,
            RoomKind, RoomModel, RoomTemplate, SpawnPoint, SpawnRule, SpawnRules, ZoneConfig,
            ZoneId,
        },
        endless::EndlessMaze,
        generate::{Algorithm, Carving, CarvingStep, Ends, Mask, MazeConfig},
        geometry::{Entrance, Exit, Floor, Ladder, Maze2d, MazeLayout, Roof, Wall, WallEntities},
        grid::{Cell, Direction, Maze, MazeError, MazeSize, Passages, Sides, Stairs},
        level::{Level, RunConfig},
        solve::{DistanceField, MazeStats, Route, Search},
        tiling::{TiledMaze, Tiling, TilingConfig},
    };
}
