//! The settings of a maze.

pub(crate) mod algorithm;
mod check;
pub(super) mod ends;
pub(super) mod mask;
pub(crate) mod optional;
#[doc(hidden)]
pub mod stored;

use std::ops::RangeInclusive;

use super::{Algorithm, Cancel, Ends, Growth, Mask, MazeDraft};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::{MazeError, MazeSize};

/// What maze to generate. As a component, it is generated and built where its entity stands.
///
/// The same settings and seed give the same maze on every platform.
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
    pub(super) growth: Option<Growth>,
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

stored::impl_stored! {
    #[serde(default, deny_unknown_fields)]
    MazeConfig {
        cols: u32 = u32::MAX, rows: u32, floors: u32,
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
        stairs: bool = false,
    } => Self {
        cols, rows, floors, seed, algorithm, growth, vertical, straightness, loops, braid,
        sparseness, mask, ends, route_length, parallel, stairs,
    }
}

impl Default for MazeConfig {
    /// 11 by 11 cells.
    fn default() -> Self {
        Self::new(11, 11)
    }
}

impl MazeConfig {
    /// A perfect maze of one floor, carved by depth-first search from a seed of its own.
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

    /// Sets how many floors there are.
    pub fn with_floors(self, floors: u32) -> Self {
        Self { floors, ..self }
    }

    /// Sets the columns, rows and floors.
    pub fn with_size(self, size: MazeSize) -> Self {
        let MazeSize { cols, rows, floors } = size;
        Self {
            cols,
            rows,
            floors,
            ..self
        }
    }

    /// Fixes the maze. Without a seed one is drawn each time, which [`Maze::seed`] gives.
    ///
    /// [`Maze::seed`]: crate::grid::Maze::seed
    pub fn with_seed(self, seed: u64) -> Self {
        let seed = Some(seed);
        Self { seed, ..self }
    }

    /// Sets how the passages are carved.
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Weighs how often [`Algorithm::GrowingTree`] grows from its newest cell (long corridors),
    /// from any (short dead ends) and from its oldest (straight rays). The default is 1, 1, 0.
    pub fn with_growth(self, newest: u16, random: u16, oldest: u16) -> Self {
        let growth = Some(Growth {
            newest,
            random,
            oldest,
        });
        Self { growth, ..self }
    }

    /// Weighs up and down against the other four sides, from 0 to 1. The default is 0.1.
    ///
    /// At 1 all six are alike. At 0 the floor changes only when there is no other way on. With
    /// [stairs](Self::with_stairs) it says how many flights there are.
    pub fn with_vertical(self, vertical: f32) -> Self {
        Self { vertical, ..self }
    }

    /// Makes every way between floors a flight of [`Stairs`](crate::grid::Stairs), two cells long,
    /// in place of a ladder. Any body that walks up a slope can then get everywhere.
    ///
    /// Two floors are joined by one flight, and by as many more as the
    /// [vertical weight](Self::with_vertical) times a sixteenth of a floor's cells, if those fit.
    /// Loops and braid add none. It needs 5 by 5 cells, and an algorithm that
    /// [takes a mask](Algorithm::takes_mask).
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

    /// Sets the chance, from 0 to 1, of going straight on where that is possible before the
    /// usual choice is made. More gives longer corridors.
    pub fn with_straightness(self, straightness: f32) -> Self {
        Self {
            straightness,
            ..self
        }
    }

    /// Knocks out this share of the remaining inner walls, from 0 to 1, for several solutions.
    ///
    /// Between floors the share is multiplied by the [vertical weight](Self::with_vertical).
    pub fn with_loops(self, loops: f32) -> Self {
        Self { loops, ..self }
    }

    /// Gives this share of the dead ends a second way out: at 1, all that can have one.
    pub fn with_braid(self, braid: f32) -> Self {
        Self { braid, ..self }
    }

    /// Fills dead ends back in as solid cells, until this share of the cells off the route is
    /// gone. At 1 only the route is left.
    pub fn with_sparseness(self, sparseness: f32) -> Self {
        Self { sparseness, ..self }
    }

    /// Gives the maze a shape. The maze must have the mask's columns and rows.
    pub fn with_mask(self, mask: Mask) -> Self {
        let mask = Some(mask);
        Self { mask, ..self }
    }

    /// Sets where the entrance and the exit go.
    pub fn with_ends(self, ends: Ends) -> Self {
        Self { ends, ..self }
    }

    /// Asks for a shortest route from entrance to exit of so many steps.
    ///
    /// The seed is tried first, then seeds derived from it: 1000 in all, and fewer, down to 8, for
    /// a maze of over 65,536 cells. A large maze gives up sooner on a range far from every length
    /// seen. The maze holds the seed that met the range. If none did, the error gives the lengths
    /// seen, and the nearest.
    pub fn with_route_length(self, steps: RangeInclusive<u32>) -> Self {
        let route_length = Some(steps.into_inner());
        Self {
            route_length,
            ..self
        }
    }

    /// Carves tiles of 256 by 256 cells at once on Bevy's `ComputeTaskPool`, and joins them.
    ///
    /// That gives a different maze, still perfect, and the same on any number of threads. It needs
    /// depth-first search and no mask, and is faster only with Bevy's `multi_threaded` feature.
    pub fn with_parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    /// The columns, rows and floors.
    pub fn size(&self) -> MazeSize {
        MazeSize::new(self.cols, self.rows, self.floors)
    }

    /// The seed, if one was given.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// How the passages are carved.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// Whether floors are joined by stairs, and not by ladders.
    pub fn stairs(&self) -> bool {
        self.stairs
    }

    pub(super) fn has_flights(&self) -> bool {
        self.stairs && self.floors > 1
    }

    /// All walls, in the mask's shape.
    pub(super) fn draft(&self, recorded: bool, cancel: &Cancel) -> Result<MazeDraft, MazeError> {
        let solid = (self.mask.as_ref()).map(|mask| mask.solid_cells(self.size(), cancel));
        let solid = solid.transpose()?.unwrap_or_default();
        let mut draft = MazeDraft::new(self.size(), solid, recorded, cancel);
        draft.has_ladders &= !self.stairs;
        Ok(draft)
    }
}
