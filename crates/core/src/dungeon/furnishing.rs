//! What rooms are furnished with: kinds of props, groups of them, the purposes of rooms, and patterns of terrain.

pub(super) mod catalog;
pub(crate) mod entries;
pub(super) mod group;
pub(crate) mod kind;
pub(super) mod pattern;
mod stored;

use std::sync::{Arc, LazyLock, OnceLock};

pub(crate) use self::stored::Furnish;
use self::{catalog::Catalog, entries::Entries, kind::PropKind};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::MazeError;

/// The props and the purposes that a dungeon's rooms are furnished with.
///
/// The default is the built-in set. A file of your own adds to it, or replaces parts of it: see
/// `docs/furnishing.md`. As a component on a maze entity, it furnishes that entity's dungeons.
///
/// ```
/// use bevy_maze_core::dungeon::{DungeonConfig, Furnishing};
///
/// let furnishing = Furnishing::from_ron(
///     r#"(purposes: {"cellar": (items: [(prop: "cask", place: along_walls, count: 8)])})"#,
/// )?;
/// let config = DungeonConfig::keep(24, 24).with_furnishing(furnishing);
/// let (_, dungeon) = config.generate()?;
/// assert!(dungeon.rooms().iter().any(|room| room.purpose.as_deref() == Some("cellar")));
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "bevy", derive(Asset, Component, Reflect))]
#[cfg_attr(
    feature = "bevy",
    reflect(opaque, Component, Clone, Default, PartialEq, Serialize, Deserialize)
)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::furnishing")]
pub struct Furnishing(Arc<(Entries, OnceLock<Result<Catalog, MazeError>>)>);

impl Default for Furnishing {
    fn default() -> Self {
        Self::built_in().clone()
    }
}

impl PartialEq for Furnishing {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.entries() == other.entries()
    }
}

impl std::fmt::Debug for Furnishing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.entries().fmt(f)
    }
}

impl From<Entries> for Furnishing {
    fn from(entries: Entries) -> Self {
        match entries == Entries::default() {
            true => Self::default(),
            false => Self(Arc::new((entries, OnceLock::new()))),
        }
    }
}

impl Furnishing {
    /// The text of the built-in set, to copy from.
    pub const BUILT_IN: &str = include_str!("furnishing/built_in.ron");

    /// The text of the built-in patterns of terrain, to copy from.
    pub const PATTERNS: &str = include_str!("furnishing/patterns.ron");

    #[doc(hidden)]
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Furnishing> = LazyLock::new(|| Furnishing(Arc::default()));
        &BUILT_IN
    }

    /// Checks every name and number, without furnishing anything.
    pub fn check(&self) -> Result<(), MazeError> {
        self.catalog().map(drop)
    }

    /// A kind of prop, by its name.
    pub fn kind(&self, name: &str) -> Option<&PropKind> {
        let catalog = self.catalog().ok()?;
        Some(&catalog.kinds[catalog.kinds.find(name)?])
    }

    /// Every kind of prop, the built-in ones included.
    pub fn kinds(&self) -> &[PropKind] {
        self.catalog().map_or(&[], |catalog| &catalog.kinds)
    }

    /// What it adds to the built-in set.
    pub(crate) fn entries(&self) -> &Entries {
        &self.0.0
    }

    pub(super) fn catalog(&self) -> Result<&Catalog, MazeError> {
        let catalog = self.0.1.get_or_init(|| Catalog::new(self.entries()));
        catalog.as_ref().map_err(MazeError::clone)
    }
}
