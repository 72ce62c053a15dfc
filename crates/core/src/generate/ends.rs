use serde::{Deserialize, Serialize};

#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::Cell;

/// Where the entrance and the exit are placed. In a square maze, each gets a gap in the outer wall
/// if it is next to that wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::generate::ends")]
pub enum Ends {
    /// The north-west cell of the ground floor and the south-east cell of the top floor. If a mask
    /// makes one solid, the nearest cell on the shape's edge is used. Other tilings use their first
    /// and last cells, and rings the outermost ring and the centre.
    #[default]
    Corners,
    /// The two cells that are farthest apart by their shortest route.
    ///
    /// With loops and more than 4096 cells, the search is limited, and may find a pair that is
    /// slightly closer.
    Longest,
    /// Two given cells.
    Cells {
        /// Where the maze starts.
        entrance: Cell,
        /// Where it ends.
        exit: Cell,
    },
}
