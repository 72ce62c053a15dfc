//! The list of tilings. A new one is a file that implements [`Topology`], and its entries here.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{hexagons::Hexagons, rings::Rings, triangles::Triangles};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::{MazeError, Topology};

/// The shape of a maze's cells, if they are not square. It is parsed and displayed in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::tiling")]
pub enum Tiling {
    /// Hexagons with a corner to the north. Odd rows lie half a cell further east.
    #[default]
    Hex,
    /// Triangles. One points north if its column and row add up to an even number, and else south.
    Triangle,
    /// Rings round one cell. Ring 1 has six cells, and the count doubles at rings 2, 4, 8 and so on.
    Ring,
}

impl Tiling {
    /// Every tiling.
    pub const fn all() -> &'static [Self] {
        &[Self::Hex, Self::Triangle, Self::Ring]
    }

    /// Which of its cells are neighbours, and where they lie.
    #[inline]
    pub fn topology(self) -> &'static dyn Topology {
        match self {
            Self::Hex => &Hexagons,
            Self::Triangle => &Triangles,
            Self::Ring => &Rings,
        }
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Tiling {
    type Err = MazeError;

    fn from_str(name: &str) -> Result<Self, MazeError> {
        let found = (Self::all().iter()).find(|it| it.to_string().eq_ignore_ascii_case(name));
        let refuse = || MazeError::setting("tiling", format!("{name:?}"), "hex, triangle or ring");
        found.copied().ok_or_else(refuse)
    }
}
