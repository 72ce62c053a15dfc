use serde::{Deserialize, Serialize};

#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::Cell;

/// Where the entrance and the exit go. Each gets a gap in the outer wall if it lies beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::generate::ends")]
pub enum Ends {
    /// The north-west cell of the ground floor and the south-east cell of the top floor. Where a
    /// mask makes one solid, the nearest cell on the shape's rim serves.
    #[default]
    Corners,
    /// The two cells that are farthest apart by their shortest route.
    ///
    /// With loops and over 4096 cells the search for them is bounded, and may settle for a pair
    /// that is a little nearer.
    Longest,
    /// Two given cells.
    Cells {
        /// Where the maze starts.
        entrance: Cell,
        /// Where it ends.
        exit: Cell,
    },
}
