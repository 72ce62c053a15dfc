//! The navigation mesh of a built maze.

use super::view::MazeView;
use crate::{
    grid::{Cell, MazeError},
    navmesh::NavMesh,
};

impl MazeView<'_> {
    /// Builds a navigation mesh from the current walls: see
    /// [`MazeLayout::nav_mesh`](crate::geometry::MazeLayout::nav_mesh).
    ///
    /// The mesh and `radius` are in the maze's local space. Give your pathfinder the entity's
    /// transform, because rotating the vertices adds rounding errors that bend straight edges. A
    /// [`Maze2d`](crate::geometry::Maze2d) gives the mesh of the same level in 3D, in metres.
    pub fn nav_mesh(&self, radius: f32) -> Result<NavMesh, MazeError> {
        self.layout()
            .nav_mesh(self.passages(), self.dungeon(), radius)
    }

    /// The [navigation mesh](Self::nav_mesh) of the chunk that contains `cell`, spawned or not: see
    /// [`MazeLayout::chunk_nav_mesh`](crate::geometry::MazeLayout::chunk_nav_mesh).
    pub fn chunk_nav_mesh(&self, radius: f32, cell: Cell) -> Result<NavMesh, MazeError> {
        self.layout()
            .chunk_nav_mesh(self.passages(), self.dungeon(), radius, cell)
    }
}
