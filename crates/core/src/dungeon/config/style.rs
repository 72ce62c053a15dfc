use std::fmt;

use serde::{Deserialize, Serialize};

#[cfg(feature = "bevy")]
use crate::derives::*;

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
