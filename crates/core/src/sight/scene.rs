use std::borrow::Cow;

use bevy_math::Vec3;

use super::SightIndex;
use crate::{
    dungeon::{DoorId, Dungeon},
    geometry::MazeLayout,
    grid::{Maze, MazeError, Passages},
    tiling::TiledMaze,
};

/// Lines of sight through a level, in the maze entity's own space. It needs no `App`.
///
/// Sight ends where the level's [pieces](crate::geometry::Piece) would stop a ray: at walls,
/// posts, rails, floors, roofs, stairs and shut doors. It passes through hatches, stairwells and
/// windows, and through ladders. A point on a surface counts as in front of it.
///
/// It borrows the level, and keeps two bits a cell at most. In a game, `MazeView` answers the
/// same three questions in world space.
///
/// ```
/// use bevy_math::Vec3;
/// use bevy_maze_core::{prelude::*, sight::Sight};
///
/// let mut maze = Maze::new(MazeSize::new(3, 1, 1))?;
/// maze.open(Cell::new(0, 0, 0), Direction::East)?;
/// let layout = MazeLayout::default();
/// let eye = |col| layout.cell_center(Cell::new(col, 0, 0)) + Vec3::Y * 1.6;
///
/// let sight = Sight::new(&maze, &layout)?;
/// assert!(sight.sees(eye(0), eye(1)) && !sight.sees(eye(0), eye(2)));
/// # Ok::<(), MazeError>(())
/// ```
#[derive(Clone)]
pub struct Sight<'a> {
    #[doc(hidden)]
    pub grid: &'a (dyn Passages + Sync),
    /// The same, if it has edges, to read without a virtual call.
    #[doc(hidden)]
    pub maze: Option<&'a Maze>,
    #[doc(hidden)]
    pub layout: &'a MazeLayout,
    #[doc(hidden)]
    pub index: Cow<'a, SightIndex>,
    #[doc(hidden)]
    pub dungeon: Option<&'a Dungeon>,
    #[doc(hidden)]
    pub is_open: &'a (dyn Fn(DoorId) -> bool + Sync),
    /// What a metre along each axis counts for, in a view's range and angle.
    #[doc(hidden)]
    pub scale: Vec3,
}

impl<'a> Sight<'a> {
    /// Sight in a maze, with edges or without. It is an error if the layout could not be built.
    pub fn new(maze: &'a (dyn Passages + Sync), layout: &'a MazeLayout) -> Result<Self, MazeError> {
        layout.check_body(false)?;
        let index = SightIndex::new(maze, None, layout);
        Ok(Self {
            grid: maze,
            maze: maze.as_maze(),
            layout,
            index: Cow::Owned(index),
            dungeon: None,
            is_open: &|_| false,
            scale: Vec3::ONE,
        })
    }

    /// Sight in a maze of hexagons, triangles or rings. It keeps the prisms of each chunk that a
    /// ray has come to.
    pub fn tiled(maze: &'a TiledMaze, layout: &'a MazeLayout) -> Result<Self, MazeError> {
        Ok(Self {
            index: Cow::Owned(SightIndex::tiled(layout.tiled(maze)?)),
            ..Self::new(maze.ground(), layout)?
        })
    }

    /// Minds a dungeon's doors, windows and tall rooms. `is_open` says which doors stand open.
    #[must_use]
    pub fn with_dungeon(
        self,
        dungeon: &'a Dungeon,
        is_open: &'a (dyn Fn(DoorId) -> bool + Sync),
    ) -> Self {
        Self {
            index: Cow::Owned(SightIndex::new(self.grid, Some(dungeon), self.layout)),
            dungeon: Some(dungeon),
            is_open,
            ..self
        }
    }
}
