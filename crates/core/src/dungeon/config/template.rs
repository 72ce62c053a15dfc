mod drawing;

use std::collections::BTreeMap;

use serde::Deserialize;

pub(crate) use self::drawing::ParsedTemplate;
#[cfg(feature = "bevy")]
use crate::derives::*;

/// A room drawn as text, one character per cell, inside a border.
///
/// In the border, `#` is wall and `D` a place where a door may go. Inside, `.` or a space is floor,
/// and any other character marks a spot: a spawn point with a tag. Indentation, blank lines and
/// letter case are ignored.
///
/// In a keep or caves the border may have any outline, and a `#` inside it is a pillar or a wall.
///
/// ```
/// use bevy_maze_core::dungeon::{DungeonConfig, RoomKind, RoomTemplate};
///
/// let vault = RoomTemplate::new(
///     "#####
///      #c.c#
///      #...#
///      #D###",
/// )
/// .with_spot('c', "chest")
/// .with_turning(true);
/// let kind = RoomKind::new("vault").with_template(vault);
/// let (_, dungeon) = DungeonConfig::new(24, 24).with_room_kind(kind).generate()?;
/// assert_eq!(dungeon.spots().len(), 2);
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::template")]
pub struct RoomTemplate {
    drawing: String,
    #[serde(default)]
    spots: BTreeMap<char, String>,
    #[serde(default)]
    turning: bool,
    #[serde(default)]
    mirroring: bool,
}

crate::impl_serialize!(RoomTemplate {
    drawing, spots => |spots| (!spots.is_empty()).then_some(spots), turning, mirroring,
});

impl RoomTemplate {
    /// A template with north at the top. The drawing is parsed when the settings are checked.
    pub fn new(drawing: impl Into<String>) -> Self {
        Self {
            drawing: drawing.into(),
            spots: BTreeMap::new(),
            turning: false,
            mirroring: false,
        }
    }

    /// Makes each `mark` in the drawing a [`SpawnPoint`](crate::dungeon::SpawnPoint) with this tag.
    pub fn with_spot(mut self, mark: char, tag: impl Into<String>) -> Self {
        self.spots.insert(mark, tag.into());
        self
    }

    /// Allows each room to be rotated by a random multiple of 90 degrees.
    pub fn with_turning(mut self, turning: bool) -> Self {
        self.turning = turning;
        self
    }

    /// Allows each room to be mirrored at random, swapping west and east.
    pub fn with_mirroring(mut self, mirroring: bool) -> Self {
        self.mirroring = mirroring;
        self
    }
}
