//! Dungeons: winnable levels of rooms, doors and keys, with a room graph and spawn points.

mod builder;
mod config;
mod contents;
mod depth;
mod generate;
mod room_graph;
mod solve;
mod spawn;
mod stats;

pub use builder::DungeonBuilder;
pub use config::{
    DungeonConfig, DungeonStyle,
    room_kind::{RoomKind, RoomPlace},
    template::RoomTemplate,
};
use config::{
    gate::Gate,
    resolved::{GOAL, ResolvedConfig, START},
    template::ParsedTemplate,
};
pub use contents::{
    Dungeon,
    door::{Door, DoorKind, Fact},
    parts::{DoorId, Key, KeyId, Lever, LeverId, LockId, RoomId},
    room::Room,
    spawn_point::{SpawnPoint, SpawnPose},
};
use generate::{draft::Draft, failure::Failure, footprint::Footprint};
pub use room_graph::{Area, Doorway, DoorwayKind, RoomGraph};
pub use spawn::{SpawnRules, rule::SpawnRule};
pub use stats::DungeonStats;
