//! A [`TiledMaze`] in metres.

use bevy_math::{Vec3, vec3};

use super::{MazeLayout, Piece};
use crate::{
    dungeon::SpawnPoint,
    grid::{Cell, MazeError},
    tiling::TiledMaze,
};

/// A [`TiledMaze`] with a layout: where its cells and pieces lie in the maze entity's local space.
///
/// `cell_size` is a hexagon's side or a ring's width. A triangle's side is `1.75 * cell_size`.
///
/// ```
/// use bevy_maze_core::{prelude::*, tiling::TilingConfig};
///
/// let maze = TilingConfig::rings(5).generate()?;
/// let plan = MazeLayout::default().tiled(&maze)?;
/// assert_eq!(plan.cell_at(plan.cell_center(maze.entrance())), Some(maze.entrance()));
/// assert!(plan.pieces(&[]).count() > 50);
/// # Ok::<(), MazeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct TiledPlan<'a> {
    #[doc(hidden)]
    pub maze: &'a TiledMaze,
    #[doc(hidden)]
    pub layout: MazeLayout,
}

impl MazeLayout {
    /// Applies this layout to a tiled maze. Fails if the layout fails its [`check`](Self::check).
    pub fn tiled<'a>(&self, maze: &'a TiledMaze) -> Result<TiledPlan<'a>, MazeError> {
        let layout = *self;
        self.check_tiled(maze, &maze.tiling().to_string())?;
        Ok(TiledPlan { maze, layout })
    }
}

impl<'a> TiledPlan<'a> {
    /// The point on the floor at the centre of a cell.
    pub fn cell_center(&self, cell: Cell) -> Vec3 {
        self.layout.center_in(self.maze, cell)
    }

    /// The cell that contains a point, or `None` outside the maze. It runs in constant time.
    pub fn cell_at(&self, point: Vec3) -> Option<Cell> {
        let cell = self.layout.locate(self.maze, point);
        (point.is_finite() && self.maze.contains(cell)).then_some(cell)
    }

    /// A cell's outline on its floor, along the centre lines of the walls and clockwise as seen
    /// from above. It is empty for a cell that is not in the maze.
    pub fn outline(&self, cell: Cell) -> Vec<Vec3> {
        let edges = (self.maze.contains(cell)).then(|| self.layout.edges(self.maze, cell));
        let height = cell.floor as f32 * self.layout.floor_height;
        (edges.iter().flatten())
            .map(|edge| vec3(edge.line[0].x, height, edge.line[0].y))
            .collect()
    }

    /// Points on the ground that a body can follow along a route: see [`MazeLayout::waypoints`].
    pub fn waypoints(&self, route: &[Cell]) -> Vec<Vec3> {
        self.layout.waypoints(self.maze, None, route)
    }

    /// Every piece, as the plugin would spawn it: see [`MazeLayout::pieces`]. Spawn points outside
    /// the maze are skipped.
    pub fn pieces(&self, points: &[SpawnPoint]) -> impl Iterator<Item = Piece> + use<'a> {
        let ends = (self.maze.entrance(), self.maze.exits());
        self.layout.all_pieces(self.maze, ends, None, points)
    }
}
