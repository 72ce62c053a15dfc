use std::{fmt, str::FromStr};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::MazeError;

/// A maze generation algorithm. Each gives a perfect maze, with its own look.
///
/// It is parsed and displayed as its name in kebab case, such as `hunt-and-kill`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::generate::algorithm")]
pub enum Algorithm {
    /// The recursive backtracker: long winding corridors and few dead ends.
    #[default]
    DepthFirst,
    /// A mix of depth-first and Prim's, set by [`with_growth`](super::MazeConfig::with_growth).
    GrowingTree,
    /// Spreads from one cell: many short dead ends and a direct route.
    Prim,
    /// Joins cells everywhere at once: many short dead ends and no centre.
    Kruskal,
    /// A uniform spanning tree: on one floor, every possible maze is equally likely.
    Wilson,
    /// The same distribution as Wilson's, from one long random walk. Slow.
    AldousBroder,
    /// Winding corridors like depth-first search, with a shorter solution.
    HuntAndKill,
    /// Carves a row at a time. No masks.
    Eller,
    /// One corridor along the north wall, and no dead end that points north. No masks.
    Sidewinder,
    /// Corridors along the north and west walls, and a strong diagonal bias. No masks.
    BinaryTree,
    /// Splits regions by long straight walls with one gap each. No masks.
    RecursiveDivision,
}

impl Algorithm {
    /// Every algorithm, starting with the default.
    pub const fn all() -> &'static [Self] {
        &[
            Self::DepthFirst,
            Self::GrowingTree,
            Self::Prim,
            Self::Kruskal,
            Self::Wilson,
            Self::AldousBroder,
            Self::HuntAndKill,
            Self::Eller,
            Self::Sidewinder,
            Self::BinaryTree,
            Self::RecursiveDivision,
        ]
    }

    const fn name(self) -> &'static str {
        match self {
            Self::DepthFirst => "depth-first",
            Self::GrowingTree => "growing-tree",
            Self::Prim => "prim",
            Self::Kruskal => "kruskal",
            Self::Wilson => "wilson",
            Self::AldousBroder => "aldous-broder",
            Self::HuntAndKill => "hunt-and-kill",
            Self::Eller => "eller",
            Self::Sidewinder => "sidewinder",
            Self::BinaryTree => "binary-tree",
            Self::RecursiveDivision => "recursive-division",
        }
    }

    /// Whether it supports [`with_straightness`](super::MazeConfig::with_straightness).
    pub const fn takes_straightness(self) -> bool {
        matches!(
            self,
            Self::DepthFirst | Self::GrowingTree | Self::HuntAndKill
        )
    }

    /// Whether it supports [masks](super::MazeConfig::with_mask), and therefore also
    /// [stairs](super::MazeConfig::with_stairs) and cells that are not square.
    pub const fn takes_mask(self) -> bool {
        !matches!(
            self,
            Self::Eller | Self::Sidewinder | Self::BinaryTree | Self::RecursiveDivision
        )
    }

    /// The names of those that pass `test`, for a message.
    pub(crate) fn names(test: impl Fn(Self) -> bool) -> String {
        let mut passing = Self::all().iter().filter(|&&algorithm| test(algorithm));
        format!("one of {}", passing.join(", "))
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = MazeError;

    fn from_str(name: &str) -> Result<Self, MazeError> {
        let found = Self::all().iter().find(|it| it.name() == name);
        let unknown =
            || MazeError::setting("algorithm", format!("{name:?}"), Self::names(|_| true));
        found.copied().ok_or_else(unknown)
    }
}

impl TryFrom<String> for Algorithm {
    type Error = MazeError;

    fn try_from(name: String) -> Result<Self, MazeError> {
        name.parse()
    }
}

impl From<Algorithm> for String {
    fn from(algorithm: Algorithm) -> Self {
        algorithm.name().into()
    }
}

/// How often [`Algorithm::GrowingTree`] grows from each kind of cell, as weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::generate::growing_tree")]
pub(crate) struct Growth {
    #[serde(default)]
    pub(crate) newest: u16,
    #[serde(default)]
    pub(crate) random: u16,
    #[serde(default)]
    pub(crate) oldest: u16,
}

impl Growth {
    pub(crate) const DEFAULT: Self = Self {
        newest: 1,
        random: 1,
        oldest: 0,
    };

    pub(crate) fn total(self) -> usize {
        usize::from(self.newest) + usize::from(self.random) + usize::from(self.oldest)
    }
}
