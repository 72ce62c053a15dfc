//! Dungeons: rooms, corridors, stairs, doors and keys that can always be won, and spawn points.

mod config;
mod contents;
mod depth;
mod generate;
mod solve;
mod spawn;
mod stats;

use config::resolved::{GOAL, ResolvedConfig, START};
pub use config::{
    DungeonConfig,
    room_kind::{RoomKind, RoomPlace},
    style::DungeonStyle,
    template::RoomTemplate,
};
pub use contents::door::Fact;
pub use contents::{
    Dungeon,
    builder::DungeonBuilder,
    door::{Door, DoorKind},
    parts::{DoorId, Key, KeyId, Lever, LeverId, LockId, RoomId},
    room::Room,
    spawn_point::{SpawnPoint, SpawnPose},
};
pub use spawn::{SpawnRules, rule::SpawnRule};
pub use stats::DungeonStats;
