#![doc = include_str!("../docs/guide.md")]
//!
//! [`CellEntered`]: world::CellEntered
//! [`Explorer`]: world::Explorer
//! [`LevelContent`]: world::LevelContent
//! [`Maze`]: grid::Maze
//! [`Maze2d`]: geometry::Maze2d
//! [`MazeGenerator`]: world::MazeGenerator
//! [`MazeLayout`]: geometry::MazeLayout
//! [`MazeReady`]: world::MazeReady
//! [`Mazes`]: world::Mazes
//! [`SpawnRules`]: dungeon::SpawnRules
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[doc(inline)]
pub use bevy_maze_core::{
    dungeon, endless, format, generate, geometry, grid, level, navmesh, sight, solve, tiling,
};

use bevy_maze_core::crowd;

// Each module uses only those above it.
mod compat;

pub mod world;

#[cfg(any(
    feature = "rapier",
    feature = "avian",
    feature = "rapier2d",
    feature = "avian2d"
))]
pub mod physics;

#[cfg(feature = "render")]
pub mod render;

#[cfg(feature = "sprites")]
pub mod sprites;

#[cfg(feature = "player")]
pub mod player;

mod plugin;

pub use plugin::MazePlugin;

/// The most used types. No name clashes with Bevy's, Rapier's or Avian's prelude.
pub mod prelude {
    pub use bevy_maze_core::prelude::*;

    #[cfg(any(
        feature = "rapier",
        feature = "avian",
        feature = "rapier2d",
        feature = "avian2d"
    ))]
    pub use crate::physics::MazePhysics;
    #[cfg(feature = "player")]
    pub use crate::player::{
        Autopilot, AutopilotStatus, Player, PlayerCamera, PlayerControls, PlayerInput,
        PlayerSystems, StepHeight,
    };
    #[cfg(feature = "render")]
    pub use crate::render::{
        Hint, MazeCulling, MazeMaterials, MazeScenes, Minimap, Part, Surface, Theme, Themes,
    };
    #[cfg(feature = "sprites")]
    pub use crate::sprites::{FogOfWar, MazeSprites, TileSet};
    pub use crate::{
        MazePlugin,
        geometry::WallLamp,
        world::{
            BuildBudget, CellEntered, Chaser, Chunk, DoorClosed, DoorHeld, DoorOpen, DoorOpened,
            DoorReleased, DungeonAction, DungeonAutomation, DungeonState, EditFailed, ExitReached,
            Explorer, FellIntoPit, FurnishingHandle, GoToDepth, KeyTaken, Keyring, LampLight,
            LevelChange, LevelChanged, LevelContent, LevelHandle, LevelLeft, LevelSync,
            LeverPulled, Lighting, MazeEdit, MazeEdited, MazeFailed, MazeGenerator, MazeProgress,
            MazeReady, MazeSource, MazeSystems, MazeView, Mazes, Obstacle, Patrol, PropRemoved,
            RoomEntered, RunCompleted, RunSeed, SavedLevel, SecretFound, ShortcutUnbarred,
            ShownFloor, Sound, SpawnPoints, StartsAtEntrance, Streaming, UseAtHand, WaterEntered,
            WaterLeft, Whereabouts, ZoneEntered,
        },
    };
}
