//! The navigation mesh of a built maze.

use super::MazeView;
use crate::{
    grid::{Cell, MazeError, Passages},
    navmesh::NavMesh,
};

impl MazeView<'_> {
    /// Its navigation mesh as its walls are now: see
    /// [`MazeLayout::nav_mesh`](crate::geometry::MazeLayout::nav_mesh).
    ///
    /// The mesh and `radius` are in the maze entity's own space, not the world's. Give your
    /// pathfinder the entity's transform: turning the vertices would round straight sides into dents.
    /// A [`Maze2d`](crate::geometry::Maze2d) gives the mesh of the same level in 3D, in metres.
    pub fn nav_mesh(&self, radius: f32) -> Result<NavMesh, MazeError> {
        self.layout()
            .nav_mesh(self.squares()?, self.dungeon(), radius)
    }

    /// The part of its [navigation mesh](Self::nav_mesh) in the chunk that holds `cell`, built or
    /// not: see [`MazeLayout::chunk_nav_mesh`](crate::geometry::MazeLayout::chunk_nav_mesh).
    pub fn chunk_nav_mesh(&self, radius: f32, cell: Cell) -> Result<NavMesh, MazeError> {
        self.layout()
            .chunk_nav_mesh(self.squares()?, self.dungeon(), radius, cell)
    }

    fn squares(&self) -> Result<&dyn Passages, MazeError> {
        let refuse = || {
            MazeError::conflict(
                "a navigation mesh",
                "a tiled maze",
                "it is made for square cells",
            )
        };
        self.tiled().map_or(Ok(self.passages()), |_| Err(refuse()))
    }
}
