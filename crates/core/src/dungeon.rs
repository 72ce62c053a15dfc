//! Dungeons: winnable levels of rooms, doors, keys and props, with a room graph and spawn points.

mod builder;
mod config;
pub(crate) mod contents;
mod depth;
mod furnish;
pub(crate) mod furnishing;
mod generate;
pub(crate) mod interior;
pub(crate) mod model;
pub(crate) mod pose;
mod room_graph;
mod solve;
mod spawn;
mod stats;
pub(crate) mod terrain;

pub use builder::DungeonBuilder;
pub use config::{
    DungeonConfig, DungeonStyle,
    room_kind::{RoomKind, RoomPlace},
    template::RoomTemplate,
    zone::ZoneConfig,
};
use config::{
    gate::Gate,
    resolved::{GOAL, ResolvedConfig, START},
    template::ParsedTemplate,
};
pub use contents::{
    Dungeon,
    door::{Door, DoorKind, Fact},
    parts::{DoorId, Key, KeyId, Lever, LeverId, LockId, PropId, RoomId, ZoneId},
    prop::Prop,
    room::Room,
    spawn_point::{SpawnPoint, SpawnPose},
    zone::Zone,
};
pub(crate) use contents::{Parts, prop::Furniture, zone::Zoning};
pub use furnish::Placement;
pub use furnishing::{
    Furnishing,
    kind::{PropKind, PropLight},
};
use generate::{draft::Draft, failure::Failure, footprint::Footprint};
pub use interior::{
    Interior,
    obstacles::{ObstacleBox, Obstacles},
};
pub use model::{RoomModel, geometry::ModelGeometry, placed::PlacedModel};
pub use room_graph::{Area, Doorway, DoorwayKind, RoomGraph};
pub use spawn::{SpawnRules, rule::SpawnRule};
pub use stats::{DungeonStats, FurnishingStats, TerrainStats};
pub use terrain::{FloorKind, FloorSample, Heightfield};
