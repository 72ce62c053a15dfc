use super::{Cell, Direction, Maze, MazeSize, Sides, Squares, Stairs, Topology, ones};

/// The walls of any maze: square, endless or tiled. Searches, geometry and tracking read this.
pub trait Passages {
    /// The open sides of a cell, gaps in the outer wall included. Empty outside the bounds.
    ///
    /// In a tiling, these are the directions in which a passage leads to [`Cell::neighbor`]. A
    /// hexagon or a ring has other sides too, which [`passage_bits`](Self::passage_bits) includes.
    fn open_sides(&self, cell: Cell) -> Sides;

    /// Whether a cell is rock. Cells outside the bounds are not.
    fn is_solid(&self, cell: Cell) -> bool;

    /// The size, or `None` for a maze of one floor that has no edges.
    fn bounds(&self) -> Option<MazeSize>;

    /// The shape of its cells.
    fn topology(&self) -> &'static dyn Topology {
        &Squares
    }

    /// All open sides of a cell, with one bit for each side number of its [`Topology`].
    #[inline]
    fn passage_bits(&self, cell: Cell) -> u8 {
        let bits = self.open_sides(cell).bits();
        bits & 0x0f | (bits & 0x30) << 2
    }

    /// Whether its cells are squares.
    #[inline]
    fn is_square(&self) -> bool {
        self.topology().is_square()
    }

    /// Whether an open side of `from` leads to `to`.
    fn connects(&self, from: Cell, to: Cell) -> bool {
        let leads_there = |side| self.topology().neighbor(from, side as u8) == Some(to);
        ones(self.passage_bits(from).into()).any(leads_there)
    }

    /// Whether one side of a cell is open.
    fn is_open(&self, cell: Cell, side: Direction) -> bool {
        self.open_sides(cell).contains(side)
    }

    /// Whether the maze has this cell, solid or not.
    fn contains(&self, cell: Cell) -> bool {
        self.bounds()
            .map_or(cell.floor == 0, |size| size.contains(cell))
    }

    /// The flight that fills this cell or has it as headroom.
    fn stairs_at(&self, _cell: Cell) -> Option<Stairs> {
        None
    }

    /// The [`Maze`] behind this, if there is one. Searches read that many cells at a time.
    fn as_maze(&self) -> Option<&Maze> {
        None
    }
}

/// Whether a maze has this cell, and it is not solid.
#[inline]
#[doc(hidden)]
pub fn is_walkable(maze: &(impl Passages + ?Sized), cell: Cell) -> bool {
    maze.contains(cell) && !maze.is_solid(cell)
}

impl Maze {
    /// Whether a cell lies inside and is not solid.
    #[inline]
    pub(crate) fn is_walkable(&self, cell: Cell) -> bool {
        is_walkable(self, cell)
    }
}

impl Passages for Maze {
    #[inline]
    fn open_sides(&self, cell: Cell) -> Sides {
        let open = |side: Direction| u8::from(self.is_open(cell, side)) << side as u8;
        Sides(
            open(Direction::North)
                | open(Direction::East)
                | open(Direction::South)
                | open(Direction::West)
                | open(Direction::Up)
                | open(Direction::Down),
        )
    }

    #[inline]
    fn is_solid(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.is_solid_at(self.size().index(cell))
    }

    fn bounds(&self) -> Option<MazeSize> {
        Some(self.size())
    }

    #[inline]
    fn is_open(&self, cell: Cell, side: Direction) -> bool {
        Maze::is_open(self, cell, side)
    }

    fn stairs_at(&self, cell: Cell) -> Option<Stairs> {
        self.flight_at(cell)
    }

    fn as_maze(&self) -> Option<&Maze> {
        Some(self)
    }
}

/// Any maze, sized or not, in a form that can become a `&dyn Passages`.
pub(crate) struct AsPassages<'a, P: ?Sized>(pub(crate) &'a P);

impl<P: Passages + ?Sized> Passages for AsPassages<'_, P> {
    fn open_sides(&self, cell: Cell) -> Sides {
        self.0.open_sides(cell)
    }

    fn is_solid(&self, cell: Cell) -> bool {
        self.0.is_solid(cell)
    }

    fn bounds(&self) -> Option<MazeSize> {
        self.0.bounds()
    }

    fn topology(&self) -> &'static dyn Topology {
        self.0.topology()
    }

    fn passage_bits(&self, cell: Cell) -> u8 {
        self.0.passage_bits(cell)
    }

    fn contains(&self, cell: Cell) -> bool {
        self.0.contains(cell)
    }

    fn stairs_at(&self, cell: Cell) -> Option<Stairs> {
        self.0.stairs_at(cell)
    }

    fn as_maze(&self) -> Option<&Maze> {
        self.0.as_maze()
    }
}
