//! The settings of one zone.

use serde::Deserialize;

use super::{DungeonStyle, gate::Gate, room_kind::RoomKind};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{dungeon::RoomModel, grid::MazeError, optional};

/// A part of a keep or caves with its own rooms and look. Zones form a tree: see `docs/zones.md`.
///
/// ```
/// use bevy_maze_core::prelude::*;
///
/// let (_, dungeon) = DungeonConfig::keep(40, 40)
///     .with_zone(ZoneConfig::new("hub", 4))
///     .with_zone(ZoneConfig::new("crypt", 8).with_from("hub").holding("bone"))
///     .with_zone(ZoneConfig::new("lair", 2).with_from("hub").needing("bone"))
///     .generate()?;
/// assert_eq!(dungeon.rooms().len(), 14);
/// assert_eq!(dungeon.key_name(dungeon.keys()[0].lock), Some("bone"));
/// # Ok::<(), MazeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[cfg_attr(
    feature = "bevy",
    reflect(opaque, Clone, PartialEq, Serialize, Deserialize)
)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::config")]
#[serde(default, deny_unknown_fields)]
pub struct ZoneConfig {
    pub(crate) name: String,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) from: Option<String>,
    pub(crate) rooms: u32,
    pub(super) holds: Vec<String>,
    pub(super) needs: Vec<String>,
    #[serde(deserialize_with = "optional::named")]
    pub(super) style: Option<DungeonStyle>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) theme: Option<String>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) room_sizes: Option<(u32, u32)>,
    pub(super) room_kinds: Vec<RoomKind>,
    pub(super) models: Vec<RoomModel>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) furnish: Option<bool>,
    pub(super) purposes: Vec<String>,
    #[serde(deserialize_with = "optional::deserialize")]
    pub(super) terrain: Option<bool>,
    pub(super) patterns: Vec<String>,
    #[serde(deserialize_with = "optional::deserialize")]
    locks: Option<u32>,
    #[serde(deserialize_with = "optional::deserialize")]
    levers: Option<u32>,
    #[serde(deserialize_with = "optional::deserialize")]
    optional_locks: Option<u32>,
    #[serde(deserialize_with = "optional::deserialize")]
    secrets: Option<u32>,
    #[serde(deserialize_with = "optional::deserialize")]
    shortcuts: Option<u32>,
    #[serde(deserialize_with = "optional::deserialize")]
    windows: Option<u32>,
}

crate::impl_serialize!(ZoneConfig {
    name, from => Option::as_ref, rooms, holds => listed, needs => listed, style => Option::as_ref,
    theme => Option::as_ref, room_sizes => Option::as_ref, room_kinds => listed, models => listed,
    furnish => Option::as_ref, purposes => listed, terrain => Option::as_ref, patterns => listed,
    locks => Option::as_ref, levers => Option::as_ref, optional_locks => Option::as_ref,
    secrets => Option::as_ref, shortcuts => Option::as_ref, windows => Option::as_ref,
});

fn listed<T: Default + PartialEq>(list: &T) -> Option<&T> {
    crate::migrate::unless_equal(list, T::default())
}

impl ZoneConfig {
    /// A zone of exactly so many rooms, which is entered from the zone that was added before it.
    pub fn new(name: impl Into<String>, rooms: u32) -> Self {
        let name = name.into();
        Self {
            name,
            rooms,
            ..Self::default()
        }
    }

    /// Sets the zone that it is entered from.
    pub fn with_from(mut self, zone: impl Into<String>) -> Self {
        self.from = Some(zone.into());
        self
    }

    /// Adds a key of this name, which lies deep in the zone.
    pub fn holding(mut self, key: impl Into<String>) -> Self {
        self.holds.push(key.into());
        self
    }

    /// Adds a key that its entrance needs. Another zone must hold it.
    pub fn needing(mut self, key: impl Into<String>) -> Self {
        self.needs.push(key.into());
        self
    }

    /// Makes it a keep or caves, whatever the dungeon's style.
    pub fn with_style(mut self, style: DungeonStyle) -> Self {
        self.style = Some(style);
        self
    }

    /// Sets the name of its theme, such as `"crypt"`.
    pub fn with_theme(mut self, theme: impl Into<String>) -> Self {
        self.theme = Some(theme.into());
        self
    }

    /// Sets the range of its rooms' width and length, in cells.
    pub fn with_room_sizes(mut self, sizes: std::ops::RangeInclusive<u32>) -> Self {
        self.room_sizes = Some(sizes.into_inner());
        self
    }

    /// Adds rooms of a kind. They count among its rooms, and their depth is within the zone.
    pub fn with_room_kind(mut self, kind: RoomKind) -> Self {
        self.room_kinds.push(kind);
        self
    }

    /// Adds a modelled room, or a model to the pool of one of its kinds.
    pub fn with_room_model(mut self, model: RoomModel) -> Self {
        self.models.push(model);
        self
    }

    /// Sets whether it is furnished, whatever the rest of the dungeon is.
    pub fn with_furnish(mut self, furnish: bool) -> Self {
        self.furnish = Some(furnish);
        self
    }

    /// Furnishes its rooms as only these purposes of the dungeon's furnishing.
    pub fn with_purposes(mut self, purposes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.purposes = purposes.into_iter().map(Into::into).collect();
        self
    }

    /// Sets whether it has terrain, whatever the rest of the dungeon has.
    pub fn with_terrain(mut self, terrain: bool) -> Self {
        self.terrain = Some(terrain);
        self
    }

    /// Gives its built rooms terrain of only these patterns.
    pub fn with_patterns(mut self, patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.patterns = patterns.into_iter().map(Into::into).collect();
        self
    }

    /// Sets the exact number of locks inside it, each with an unnamed key. The default is 0.
    pub fn with_locks(mut self, count: u32) -> Self {
        self.locks = Some(count);
        self
    }

    /// Sets the exact number of levers inside it. The default is 0.
    pub fn with_levers(mut self, count: u32) -> Self {
        self.levers = Some(count);
        self
    }

    /// Sets the exact number of locks inside it that lead only to treasure. The default is 0.
    pub fn with_optional_locks(mut self, count: u32) -> Self {
        self.optional_locks = Some(count);
        self
    }

    /// Sets the exact number of secret doors inside it.
    pub fn with_secrets(mut self, count: u32) -> Self {
        self.secrets = Some(count);
        self
    }

    /// Sets the exact number of shortcuts inside it. It then has none that lead out of it.
    pub fn with_shortcuts(mut self, count: u32) -> Self {
        self.shortcuts = Some(count);
        self
    }

    /// Sets the exact number of barred windows inside it.
    pub fn with_windows(mut self, count: u32) -> Self {
        self.windows = Some(count);
        self
    }

    /// The name of its theme, if it has one.
    pub fn theme(&self) -> Option<&str> {
        self.theme.as_deref()
    }

    pub(super) fn count(&self, gate: Gate) -> Option<u32> {
        let Self {
            locks,
            levers,
            optional_locks,
            secrets,
            shortcuts,
            windows,
            ..
        } = *self;
        [locks, levers, optional_locks, secrets, shortcuts, windows][gate as usize]
    }

    /// Whether it asks to be furnished, or not to be.
    pub(super) fn furnishes(&self) -> Option<bool> {
        (self.furnish).or((!self.purposes.is_empty()).then_some(true))
    }

    /// The same for terrain.
    pub(super) fn has_terrain(&self) -> Option<bool> {
        (self.terrain).or((!self.patterns.is_empty()).then_some(true))
    }

    /// Adds its name to an error.
    pub(crate) fn named_in(&self) -> impl Fn(MazeError) -> MazeError {
        |error| error.in_entry(format_args!("the zone {:?}", self.name))
    }
}
