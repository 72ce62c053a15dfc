//! The settings of a maze.

pub(crate) mod algorithm;
mod check;
pub(super) mod common;
pub(super) mod mask;

use std::ops::RangeInclusive;

use super::{Algorithm, Cancel, Ends, Growth, Mask, Share, SquareDraft};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    grid::{MazeError, MazeSize},
    optional,
};

/// Settings for a maze of square cells. Add it to an entity to generate and spawn the maze there.
///
/// Generation is deterministic: the same settings and seed give the same maze on every platform.
///
/// ```
/// use bevy_maze_core::generate::{Algorithm, MazeConfig};
///
/// let config = MazeConfig::new(11, 11).with_floors(3).with_algorithm(Algorithm::Prim);
/// let maze = config.generate()?;
/// assert!(maze.route_to_exit(maze.entrance()).is_some());
///
/// let seed = maze.seed().expect("a seed is drawn if none is given");
/// assert_eq!(config.with_seed(seed).generate()?, maze);
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect))]
#[cfg_attr(feature = "bevy", reflect(Component, Default, Clone, PartialEq))]
#[must_use]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::generate::config")]
pub struct MazeConfig {
    cols: u32,
    rows: u32,
    floors: u32,
    pub(super) seed: Option<u64>,
    pub(super) algorithm: Algorithm,
    pub(crate) growth: Option<Growth>,
    pub(super) vertical: f32,
    pub(super) straightness: f32,
    pub(super) loops: f32,
    pub(super) braid: f32,
    pub(super) sparseness: f32,
    pub(super) mask: Option<Mask>,
    pub(super) ends: Ends,
    pub(super) route_length: Option<(u32, u32)>,
    pub(super) parallel: bool,
    #[cfg_attr(feature = "bevy", reflect(default))]
    stairs: bool,
}

crate::impl_versioned! {
    #[serde(default, deny_unknown_fields)]
    MazeConfig {
        cols: u32, rows: u32, floors: u32,
        #[serde(deserialize_with = "optional::deserialize")] seed: Option<u64> => Option::as_ref,
        algorithm: Algorithm,
        #[serde(deserialize_with = "optional::deserialize")]
        growth: Option<Growth> => Option::as_ref,
        vertical: f32, straightness: f32, loops: f32, braid: f32, sparseness: f32,
        #[serde(deserialize_with = "optional::deserialize")] mask: Option<Mask> => Option::as_ref,
        ends: Ends,
        #[serde(deserialize_with = "optional::deserialize")]
        route_length: Option<(u32, u32)> => Option::as_ref,
        parallel: bool;
        since 2: stairs: bool = false
    }
}

impl Default for MazeConfig {
    /// 11 by 11 cells.
    fn default() -> Self {
        Self::new(11, 11)
    }
}

impl MazeConfig {
    /// Settings for a perfect maze (no loops) of one floor, with depth-first search and a random
    /// seed.
    pub const fn new(cols: u32, rows: u32) -> Self {
        Self {
            cols,
            rows,
            floors: 1,
            seed: None,
            algorithm: Algorithm::DepthFirst,
            growth: None,
            vertical: 0.1,
            straightness: 0.0,
            loops: 0.0,
            braid: 0.0,
            sparseness: 0.0,
            mask: None,
            ends: Ends::Corners,
            route_length: None,
            parallel: false,
            stairs: false,
        }
    }

    common::common_methods!();

    /// Sets the columns, rows and floors.
    pub fn with_size(mut self, size: MazeSize) -> Self {
        (self.cols, self.rows, self.floors) = (size.cols, size.rows, size.floors);
        self
    }

    /// Connects floors by flights of [`Stairs`](crate::grid::Stairs), two cells long, instead of
    /// ladders. Any character that can walk up a slope can then reach every cell.
    ///
    /// Adjacent floors get one flight, plus `vertical * cells_per_floor / 16` more if they fit (see
    /// [`with_vertical`](Self::with_vertical)). Loops and braiding add no flights. Stairs need at
    /// least 5 by 5 cells, and an algorithm that [supports masks](Algorithm::takes_mask).
    ///
    /// ```
    /// use bevy_maze_core::generate::MazeConfig;
    ///
    /// let maze = MazeConfig::new(11, 11).with_floors(3).with_stairs(true).generate()?;
    /// assert_eq!((maze.stairs().len(), maze.stats().loops), (4, 0));
    /// # Ok::<(), bevy_maze_core::grid::MazeError>(())
    /// ```
    pub fn with_stairs(self, stairs: bool) -> Self {
        Self { stairs, ..self }
    }

    /// Sets the probability, from 0 to 1, that a passage continues straight ahead where it can,
    /// instead of choosing a random direction. Higher values give longer corridors.
    pub fn with_straightness(mut self, straightness: f32) -> Self {
        self.straightness = straightness;
        self
    }

    /// Fills in dead ends until this fraction, from 0 to 1, of the cells off the solution path is
    /// solid. At 1, only the solution is left.
    pub fn with_sparseness(self, sparseness: f32) -> Self {
        Self { sparseness, ..self }
    }

    /// Requires the number of steps on the shortest route from entrance to exit to be in a range.
    ///
    /// The seed is tried first, then seeds derived from it: 1000 in total, or as few as 8 for a
    /// maze of over 65,536 cells. A large maze gives up sooner if every length is far from the
    /// range. The maze stores the seed that succeeded. If none does, the error reports the lengths
    /// found.
    pub fn with_route_length(mut self, steps: RangeInclusive<u32>) -> Self {
        self.route_length = Some(steps.into_inner());
        self
    }

    /// Carves tiles of 256 by 256 cells in parallel on Bevy's `ComputeTaskPool`, and joins them.
    ///
    /// The maze differs from the serial one, but is still perfect and the same for any number of
    /// threads. It needs depth-first search and no mask, and is faster only with Bevy's
    /// `multi_threaded` feature.
    pub fn with_parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    /// The columns, rows and floors.
    pub fn size(&self) -> MazeSize {
        MazeSize::new(self.cols, self.rows, self.floors)
    }

    /// The algorithm that carves the passages.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// Whether floors are connected by stairs instead of ladders.
    pub fn stairs(&self) -> bool {
        self.stairs
    }

    pub(super) fn has_flights(&self) -> bool {
        self.stairs && self.floors > 1
    }

    /// A draft in the mask's shape, with every wall standing.
    pub(super) fn draft(&self, recorded: bool, cancel: &Cancel) -> Result<SquareDraft, MazeError> {
        let solid = (self.mask.as_ref()).map(|mask| mask.solid_cells(self.size(), cancel));
        let solid = solid.transpose()?.unwrap_or_default();
        let mut draft = SquareDraft::new(self.size(), solid, recorded, cancel);
        draft.has_ladders &= !self.stairs;
        draft.weights.vertical = Share::new(self.vertical);
        draft.weights.straightness = Share::new(self.straightness);
        Ok(draft)
    }
}
