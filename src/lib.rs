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

// Each module uses only those above it.
pub mod grid;

pub mod solve;

pub mod generate;

pub mod endless;

pub mod tiling;

pub mod dungeon;

pub mod geometry;

pub mod navmesh;

pub mod sight;

mod crowd;

mod atomic;

pub mod format;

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

/// What a game needs. It clashes with none of Bevy's, Rapier's or Avian's preludes.
pub mod prelude {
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
        PlayerSystems,
    };
    #[cfg(feature = "render")]
    pub use crate::render::{Hint, MazeMaterials, MazeScenes, Minimap, Part, Surface};
    pub use crate::{
        MazePlugin,
        dungeon::{
            Door, DoorId, Dungeon, DungeonConfig, Key, KeyId, LockId, Room, RoomId, RoomKind,
            RoomTemplate, SpawnPoint, SpawnRule, SpawnRules,
        },
        endless::EndlessMaze,
        format::Level,
        generate::{Algorithm, Carving, CarvingStep, Ends, Mask, MazeConfig},
        geometry::{Entrance, Exit, Floor, Ladder, MazeLayout, Roof, Wall, WallEntities},
        grid::{Cell, Direction, Maze, MazeError, MazeSize, Passages, Sides, Stairs},
        solve::{DistanceField, MazeStats, Route, Search},
        world::{
            BuildBudget, CellEntered, Chunk, DoorOpen, DoorOpened, DungeonAction,
            DungeonAutomation, DungeonState, EditFailed, ExitReached, Explorer, KeyTaken, Keyring,
            LevelContent, LevelHandle, MazeEdit, MazeEdited, MazeFailed, MazeGenerator,
            MazeProgress, MazeReady, MazeSource, MazeSystems, MazeView, Mazes, RoomEntered,
            SpawnPoints, Streaming, Whereabouts,
        },
    };
}
