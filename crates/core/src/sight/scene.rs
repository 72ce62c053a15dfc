use std::borrow::Cow;

use bevy_math::Vec3;

use super::{lattice::Lattice, prisms::PrismIndex, tile_cache::TileCache};
use crate::{
    dungeon::{DoorId, Dungeon, Obstacles},
    geometry::MazeLayout,
    grid::{Bits, Cell, Maze, MazeError, Passages},
    level::Grid,
    tiling::TiledMaze,
};

/// Line of sight, raycasts and field of view in the maze entity's local space, without an `App`.
///
/// Line of sight is blocked where the level's [pieces](crate::geometry::Piece) would stop a ray: by
/// walls, posts, rails, floors, roofs, stairs, terrain, closed doors and solid props. It passes through
/// hatches, stairwells, windows, ladders, water and see-through props. A point on a surface counts as in front of it.
///
/// It borrows the level, and in a square maze stores two bits per cell, a cache of 128 kB
/// and an index of the props. In a game,
/// `MazeView` has the same three queries in world space.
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
    pub(super) grid: &'a (dyn Passages + Sync),
    /// The same maze, if it is finite and square, to read without a virtual call.
    pub(super) maze: Option<&'a Maze>,
    pub(super) index: Cow<'a, SightIndex>,
    pub(super) dungeon: Option<&'a Dungeon>,
    pub(super) is_open: &'a (dyn Fn(DoorId) -> bool + Sync),
    /// What a metre along each axis counts for, in a view's range and angle.
    pub(super) scale: Vec3,
    /// They take the place of the index's props.
    pub(super) obstacles: Option<&'a Obstacles>,
    /// How much lower than among the walls a ray passes among obstacles.
    pub(super) eye_drop: f32,
}

impl<'a> Sight<'a> {
    /// Line of sight in any maze: finite, endless or tiled. Fails if the layout is invalid.
    pub fn new(maze: &'a (dyn Passages + Sync), layout: &MazeLayout) -> Result<Self, MazeError> {
        match maze.is_square() {
            true => layout.check_body(false)?,
            false => layout.check(maze)?,
        }
        Ok(Self {
            grid: maze,
            maze: maze.as_maze(),
            index: Cow::Owned(SightIndex::new(maze, None, layout).with_cache()),
            dungeon: None,
            is_open: &|_| false,
            scale: Vec3::ONE,
            obstacles: None,
            eye_drop: 0.0,
        })
    }

    /// Line of sight in a maze of hexagons, triangles or rings. It caches the walls of each chunk
    /// that a ray has entered.
    pub fn tiled(maze: &'a TiledMaze, layout: &MazeLayout) -> Result<Self, MazeError> {
        // This check's error names the tiling.
        layout.tiled(maze)?;
        Self::new(maze, layout)
    }

    /// Line of sight with an index that was made for this grid and dungeon. It does no work.
    #[doc(hidden)]
    #[inline]
    pub fn indexed(
        grid: &'a Grid,
        dungeon: Option<&'a Dungeon>,
        index: &'a SightIndex,
        is_open: &'a (dyn Fn(DoorId) -> bool + Sync),
    ) -> Self {
        Self {
            grid: grid.passages(),
            maze: grid.maze(),
            index: Cow::Borrowed(index),
            dungeon,
            is_open,
            scale: Vec3::ONE,
            obstacles: None,
            eye_drop: 0.0,
        }
    }

    /// Measures the range and angle of a view in a space that is scaled by this much.
    #[doc(hidden)]
    #[inline]
    pub fn with_scale(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// Takes obstacles into account. In 2D, rays pass them `eye_drop` metres lower.
    #[doc(hidden)]
    #[inline]
    pub fn with_obstacles(self, obstacles: &'a Obstacles, eye_drop: f32) -> Self {
        let obstacles = Some(obstacles);
        Self {
            obstacles,
            eye_drop,
            ..self
        }
    }

    /// Takes a dungeon's doors, windows, props and tall rooms into account. `is_open` says which doors are
    /// open.
    #[must_use]
    pub fn with_dungeon(
        self,
        dungeon: &'a Dungeon,
        is_open: &'a (dyn Fn(DoorId) -> bool + Sync),
    ) -> Self {
        let layout = &self.index.layout;
        let index = SightIndex {
            props: Some(Obstacles::fitted(self.grid, Some(dungeon), layout).into()),
            ..SightIndex::new(self.grid, Some(dungeon), layout).with_cache()
        };
        Self {
            index: Cow::Owned(index),
            dungeon: Some(dungeon),
            is_open,
            ..self
        }
    }
}

/// What line of sight precomputes for a level. It survives edits, which move no door or stairs.
///
/// Looking those up costs more than a whole ray, so a bit for each cell says where it is needed.
#[derive(Clone)]
#[doc(hidden)]
pub struct SightIndex {
    pub(super) layout: MazeLayout,
    pub(super) lattice: Lattice,
    /// The cells with a door in their north or west side.
    pub(super) doors: Bits,
    /// The cells that a flight fills or has as headroom.
    pub(super) flights: Bits,
    /// In a tiled maze, this takes the place of the rest.
    pub(super) prisms: Option<PrismIndex>,
    pub(super) props: Option<Box<Obstacles>>,
    pub(super) tiles: Option<TileCache>,
}

impl SightIndex {
    pub fn new(grid: &dyn Passages, dungeon: Option<&Dungeon>, layout: &MazeLayout) -> Self {
        let maze = grid.as_maze();
        let doors = dungeon.map_or(&[][..], Dungeon::doors).iter();
        let flights = maze.map_or(&[][..], Maze::stairs).iter();
        Self {
            layout: *layout,
            lattice: Lattice::new(layout, grid.bounds()),
            doors: mark(maze, doors.map(|door| door.between[0].max(door.between[1]))),
            flights: mark(maze, flights.flat_map(|flight| flight.cells())),
            prisms: PrismIndex::new(grid, layout),
            props: None,
            tiles: None,
        }
    }

    /// Lets it remember walls. Its cache must then be cleared after each edit.
    #[must_use]
    pub fn with_cache(self) -> Self {
        let tiles = self.prisms.is_none().then(|| TileCache::new(&self.lattice));
        Self { tiles, ..self }
    }

    pub fn clear_cache(&mut self) {
        self.tiles = self.tiles.clone();
    }
}

fn mark(maze: Option<&Maze>, cells: impl Iterator<Item = Cell>) -> Bits {
    let mut bits = Bits::default();
    if let Some(size) = maze.map(Maze::size) {
        for cell in cells.filter(|&cell| size.contains(cell)) {
            bits.set(size.index(cell), size.cell_count(), true);
        }
    }
    bits
}
