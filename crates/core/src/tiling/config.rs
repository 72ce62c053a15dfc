use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::Tiling;
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    generate::{Algorithm, Ends, Growth, Mask, MazeConfig, common_methods},
    grid::{Cell, MazeError, MazeSize},
};

/// Settings for a maze of hexagons, triangles or rings. Add it to an entity to generate and spawn
/// the maze there.
///
/// ```
/// use bevy_maze_core::{generate::Algorithm, tiling::TilingConfig};
///
/// let maze = TilingConfig::rings(8).with_algorithm(Algorithm::Wilson).with_seed(7).generate()?;
/// let route = maze.route_to_exit(maze.entrance()).expect("every cell can be reached");
/// assert_eq!(route.cells().last().map(|cell| cell.row), Some(0));
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect))]
#[cfg_attr(feature = "bevy", reflect(Component, Default, Clone, PartialEq))]
#[serde(default, deny_unknown_fields)]
#[must_use]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::tiling")]
pub struct TilingConfig {
    pub(super) shape: Tiling,
    cols: u32,
    /// Also the rings, or the cells along a side of an outline.
    rows: u32,
    floors: u32,
    /// Whether the whole has the shape of one cell.
    pub(super) outline: bool,
    pub(super) seed: Option<u64>,
    algorithm: Algorithm,
    growth: Option<Growth>,
    vertical: f32,
    loops: f32,
    braid: f32,
    pub(super) mask: Option<Mask>,
    pub(super) ends: Ends,
}

impl Default for TilingConfig {
    /// 11 by 11 hexagons.
    fn default() -> Self {
        Self::new(Tiling::Hex, 11, 11)
    }
}

impl TilingConfig {
    /// Settings for a perfect maze of one floor. For rings, `rows` is the number of rings, and
    /// `cols` is ignored.
    pub const fn new(shape: Tiling, cols: u32, rows: u32) -> Self {
        Self {
            shape,
            cols,
            rows,
            floors: 1,
            outline: false,
            seed: None,
            algorithm: Algorithm::DepthFirst,
            growth: None,
            vertical: 0.1,
            loops: 0.0,
            braid: 0.0,
            mask: None,
            ends: Ends::Corners,
        }
    }

    /// A circular maze of `count` rings, including the centre. The route leads from the outermost
    /// ring to the centre.
    pub fn rings(count: u32) -> Self {
        Self::outlined(Tiling::Ring, count)
    }

    /// A large hexagon of hexagons, or a large triangle of triangles, with `side` cells along each
    /// side. For rings, `side` is the number of rings.
    pub fn outlined(shape: Tiling, side: u32) -> Self {
        Self::new(shape, side, side).with_outline(side)
    }

    common_methods!();

    /// Sets the columns, rows and floors, and removes any [outline](Self::outlined).
    pub fn with_size(mut self, size: MazeSize) -> Self {
        (self.cols, self.rows, self.floors) = (size.cols, size.rows, size.floors);
        self.outline = false;
        self
    }

    /// Gives the whole maze the shape of one of its cells. See [`outlined`](Self::outlined).
    pub fn with_outline(mut self, side: u32) -> Self {
        (self.cols, self.rows, self.outline) = (side, side, true);
        self
    }

    /// Sets the shape of the cells.
    pub fn with_tiling(self, shape: Tiling) -> Self {
        Self { shape, ..self }
    }

    /// The shape of the cells.
    pub fn tiling(&self) -> Tiling {
        self.shape
    }

    /// Validates the settings, and returns the [size](super::TiledMaze::size) of their maze.
    pub fn check(&self) -> Result<MazeSize, MazeError> {
        let (topology, algorithm) = (self.shape.topology(), self.algorithm);
        let (cols, rows) = match self.outline {
            true => topology.outlined_size(self.rows),
            false => (self.cols, self.rows),
        };
        let size = (self.shape).checked_size(MazeSize::new(cols, rows, self.floors))?;
        if !algorithm.takes_mask() {
            let others = Algorithm::names(Algorithm::takes_mask);
            let reason = format!("that algorithm needs square cells, so use {others}");
            return Err(self.conflict(format!("algorithm {algorithm}"), reason));
        }
        self.shared(size).check()?;
        if let Some(mask) = &self.mask {
            let cols = (topology.row_length(0)).map_or(size.cols, |_| mask.size().cols);
            mask.check_fits(MazeSize { cols, ..size })?;
        }
        Ok(size)
    }

    /// The settings that are checked and carved in the same way as a square maze's.
    pub(super) fn shared(&self, size: MazeSize) -> MazeConfig {
        let mut config = MazeConfig::default()
            .with_size(size)
            .with_algorithm(self.algorithm)
            .with_vertical(self.vertical)
            .with_loops(self.loops)
            .with_braid(self.braid);
        config.growth = self.growth;
        config
    }

    pub(super) fn conflict(&self, setting: impl Display, reason: String) -> MazeError {
        MazeError::conflict(format!("tiling {}", self.shape), setting, reason)
    }

    /// Whether the outline and the mask keep a cell.
    pub(super) fn is_part(&self, cell: Cell) -> bool {
        let topology = self.shape.topology();
        let is_inside = !self.outline || topology.is_in_outline(self.rows as i32, cell);
        let is_kept = |mask: &Mask| {
            let size = mask.size();
            // Where rows differ in length, the mask is stretched along each.
            let col = topology.row_length(cell.row).map_or(cell.col, |count| {
                ((2 * i64::from(cell.col) + 1) * i64::from(size.cols) / (2 * i64::from(count)))
                    as i32
            });
            !mask.is_solid(size.index(Cell { col, ..cell }))
        };
        is_inside && self.mask.as_ref().is_none_or(is_kept)
    }
}
