use std::{collections::BTreeSet, ops::Range};

use super::{Bits, Cell, CopyOnWrite, Direction, MazeError, MazeSize, Stairs};
#[cfg(feature = "bevy")]
use crate::derives::*;

/// A maze: which sides of which cells are open, where it starts and where it ends.
///
/// It is plain data, and prints as the text form. As a component, it is built into walls.
///
/// ```
/// use bevy_maze_core::grid::{Cell, Direction, Maze, MazeSize};
///
/// let mut maze = Maze::new(MazeSize::new(2, 1, 1))?;
/// maze.open(Cell::new(0, 0, 0), Direction::East)?;
/// assert!(maze.is_open(Cell::new(1, 0, 0), Direction::West));
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect))]
#[cfg_attr(
    feature = "bevy",
    reflect(opaque, Component, Clone, PartialEq, Serialize, Deserialize)
)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::grid::maze")]
pub struct Maze {
    size: MazeSize,
    /// For `grid` and the tuned carvers and solvers. Others use the methods.
    pub(crate) planes: CopyOnWrite<Planes>,
    gaps: BTreeSet<(Cell, Direction)>,
    /// Sorted by foot.
    stairs: Vec<Stairs>,
    entrance: Cell,
    exits: Vec<Cell>,
    pub(crate) seed: Option<u64>,
}

/// The inner sides that are open, and the solid cells, each by [`MazeSize::index`].
///
/// No bit leads out of the maze, and none into or out of a solid cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Planes {
    pub(crate) east: Bits,
    pub(crate) south: Bits,
    pub(crate) up: Bits,
    pub(crate) solid: Bits,
}

impl Maze {
    /// A maze with every side closed, to carve with [`open`](Self::open).
    ///
    /// It starts in cell (0, 0, 0) and ends in the last cell of the top floor.
    pub fn new(size: MazeSize) -> Result<Self, MazeError> {
        size.check()?;
        Ok(Self::from_planes(size, Planes::default()))
    }

    /// A maze of solid cells only, to dig in. `size` must have passed its check.
    pub(crate) fn all_solid(size: MazeSize) -> Self {
        let mut words = vec![u64::MAX; size.cell_count() / 64];
        words.extend(Some((1 << (size.cell_count() % 64)) - 1).filter(|&rest| rest != 0));
        let planes = Planes {
            solid: Bits { words },
            ..Planes::default()
        };
        Self::from_planes(size, planes)
    }

    /// `size` must have passed its check.
    pub(crate) fn from_planes(size: MazeSize, planes: Planes) -> Self {
        Self {
            size,
            planes: CopyOnWrite::Owned(planes),
            gaps: BTreeSet::new(),
            stairs: Vec::new(),
            entrance: Cell::default(),
            exits: vec![size.last()],
            seed: None,
        }
    }

    /// The size in cells.
    #[inline]
    pub fn size(&self) -> MazeSize {
        self.size
    }

    /// The seed that the maze was generated from, if it is known.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The starting cell.
    pub fn entrance(&self) -> Cell {
        self.entrance
    }

    /// The exit cells. There is at least one.
    pub fn exits(&self) -> &[Cell] {
        &self.exits
    }

    /// The openings in the outer wall, in reading order.
    pub fn gaps(&self) -> impl Iterator<Item = (Cell, Direction)> + '_ {
        self.gaps.iter().copied()
    }

    #[inline]
    pub(super) fn gaps_in(&self, cells: Range<Cell>) -> impl Iterator<Item = &(Cell, Direction)> {
        let from = self.gaps.range((cells.start, Direction::North)..);
        from.take_while(move |gap| gap.0 < cells.end)
    }

    /// The flights of stairs. Every other passage between floors is a ladder.
    pub fn stairs(&self) -> &[Stairs] {
        &self.stairs
    }

    /// The flights, with no check and no change to a side. They must stay sorted by foot.
    pub(crate) fn stairs_mut(&mut self) -> &mut Vec<Stairs> {
        &mut self.stairs
    }

    /// Whether one side of a cell is open. Returns false for a cell outside the maze.
    #[inline]
    pub fn is_open(&self, cell: Cell, side: Direction) -> bool {
        if !self.size.contains(cell) {
            return false;
        }
        let next = cell.neighbor(side);
        if !self.size.contains(next) {
            return self.gaps.contains(&(cell, side));
        }
        self.is_open_at(self.size.index(cell).min(self.size.index(next)), side)
    }

    /// Whether the east, south or upper side of the cell with this index leads to another cell.
    #[inline]
    pub(crate) fn is_open_at(&self, index: usize, side: Direction) -> bool {
        let plane = match side {
            Direction::East | Direction::West => &self.planes.east,
            Direction::North | Direction::South => &self.planes.south,
            Direction::Up | Direction::Down => &self.planes.up,
        };
        plane.get(index)
    }

    #[inline]
    pub(crate) fn is_solid_at(&self, index: usize) -> bool {
        self.planes.solid.get(index)
    }

    pub(crate) fn has_solid_cells(&self) -> bool {
        self.planes.solid.ones().next().is_some()
    }

    /// The cells whose upper side is open, in reading order.
    pub(crate) fn ways_up(&self) -> impl Iterator<Item = Cell> + '_ {
        self.planes.up.ones().map(|index| self.size.cell(index))
    }

    /// How many sides between two cells are open.
    pub(crate) fn passage_count(&self) -> usize {
        self.planes.east.count() + self.planes.south.count() + self.planes.up.count()
    }

    /// Opens one side of a cell. This can make a gap in the outer wall, or dig out a solid cell.
    pub fn open(&mut self, cell: Cell, side: Direction) -> Result<(), MazeError> {
        self.check_side(cell, side, true)?;
        for cell in [cell, cell.neighbor(side)] {
            if self.size.contains(cell) {
                self.mark_solid(cell, false);
            }
        }
        self.set_side(cell, side, true);
        Ok(())
    }

    /// Closes one side of a cell.
    pub fn close(&mut self, cell: Cell, side: Direction) -> Result<(), MazeError> {
        self.check_side(cell, side, false)?;
        self.set_side(cell, side, false);
        Ok(())
    }

    /// Turns a cell into rock, closing all its sides. Move the entrance and exits away first.
    pub fn fill(&mut self, cell: Cell) -> Result<(), MazeError> {
        for side in Direction::ALL {
            self.check_side(cell, side, false)?;
        }
        if cell == self.entrance || self.exits.contains(&cell) {
            let allowed = "neither the entrance nor an exit";
            return Err(MazeError::setting("the cell to fill", cell, allowed));
        }
        for side in Direction::ALL {
            self.set_side(cell, side, false);
        }
        self.mark_solid(cell, true);
        Ok(())
    }

    /// Moves the entrance. The outer wall stays as it is.
    pub fn set_entrance(&mut self, cell: Cell) -> Result<(), MazeError> {
        self.check_walkable("entrance", cell)?;
        self.entrance = cell;
        Ok(())
    }

    /// Replaces the exits. The outer wall stays as it is.
    pub fn set_exits(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), MazeError> {
        let exits: Vec<Cell> = cells.into_iter().collect();
        if exits.is_empty() {
            return Err(MazeError::setting("exits", "empty", "at least one cell"));
        }
        for &cell in &exits {
            self.check_walkable("exit", cell)?;
        }
        self.exits = exits;
        Ok(())
    }

    /// Builds a flight of stairs: opens the sides along it, and closes every other side of its cells.
    pub fn add_stairs(&mut self, stairs: Stairs) -> Result<(), MazeError> {
        let Stairs { foot, facing, .. } = stairs;
        let refuse = |allowed: &str| {
            let found = format!("{} cells {facing} from {foot}", stairs.length);
            Err(MazeError::setting("a flight of stairs", found, allowed))
        };
        if facing.is_vertical() || !(1..=Stairs::MAX_LENGTH).contains(&stairs.length) {
            return refuse("1 to 8 cells to the north, east, south or west");
        }
        let ends = [stairs.approach(), stairs.landing()];
        if !ends.iter().all(|&cell| self.size.contains(cell)) {
            return refuse("inside the maze, with a cell before it and one beyond its top");
        }
        let in_the_way = |cell: Cell| {
            Direction::HORIZONTAL.into_iter().any(|side| {
                self.flight_at(cell.neighbor(side))
                    .is_some_and(|other| cell == other.approach() || cell == other.landing())
            })
        };
        if stairs
            .cells()
            .chain(ends)
            .any(|cell| self.flight_at(cell).is_some())
            || stairs.cells().any(in_the_way)
        {
            return refuse("clear of other flights and their ends");
        }
        for cell in stairs.cells().chain(ends) {
            self.mark_solid(cell, false);
        }
        for cell in stairs.cells() {
            for side in Direction::ALL {
                self.set_side(cell, side, stairs.opens(cell, side));
            }
        }
        let at = self.stairs.partition_point(|other| other.foot < foot);
        self.stairs.insert(at, stairs);
        Ok(())
    }

    /// Writes one side of a cell that lies inside, with no check for rock or stairs.
    #[inline]
    pub(crate) fn set_side(&mut self, cell: Cell, side: Direction, open: bool) {
        let next = cell.neighbor(side);
        if self.size.contains(next) {
            let index = self.size.index(cell).min(self.size.index(next));
            self.set_side_at(index, side, open);
        } else if open {
            self.gaps.insert((cell, side));
        } else {
            self.gaps.remove(&(cell, side));
        }
    }

    /// Writes the east, south or upper side of the cell with this index, with no check.
    #[inline]
    pub(crate) fn set_side_at(&mut self, index: usize, side: Direction, open: bool) {
        let plane = match side {
            Direction::East | Direction::West => &mut self.planes.east,
            Direction::North | Direction::South => &mut self.planes.south,
            Direction::Up | Direction::Down => &mut self.planes.up,
        };
        plane.set(index, self.size.cell_count(), open);
    }

    /// Writes the solid bit of a cell that lies inside, and nothing else.
    #[inline]
    pub(crate) fn mark_solid(&mut self, cell: Cell, solid: bool) {
        self.mark_solid_at(self.size.index(cell), solid);
    }

    #[inline]
    pub(crate) fn mark_solid_at(&mut self, index: usize, solid: bool) {
        self.planes.solid.set(index, self.size.cell_count(), solid);
    }

    /// Whether a side may be set to `open`.
    #[doc(hidden)]
    pub fn check_side(&self, cell: Cell, side: Direction, open: bool) -> Result<(), MazeError> {
        self.check_inside("cell", cell)?;
        let next = cell.neighbor(side);
        let allowed = if open && side.is_vertical() && !self.size.contains(next) {
            "neither the ground nor the roof"
        } else if self.flight_at(cell).or(self.flight_at(next)).is_some()
            && self.is_open(cell, side) != open
        {
            "clear of stairs"
        } else {
            return Ok(());
        };
        let found = format!("the {side} side of {cell}");
        Err(MazeError::setting("the side to change", found, allowed))
    }

    pub(super) fn flight_at(&self, cell: Cell) -> Option<Stairs> {
        if self.stairs.is_empty() || !self.size.contains(cell) {
            return None;
        }
        let reach = Stairs::MAX_LENGTH as i32;
        [cell.floor, cell.floor - 1].into_iter().find_map(|floor| {
            let first = Cell::new(0, cell.row - reach, floor);
            let last = Cell::new(0, cell.row + reach, floor);
            self.stairs[self.stairs.partition_point(|stairs| stairs.foot < first)..]
                .iter()
                .take_while(|stairs| stairs.foot < last)
                .find(|stairs| stairs.covers(cell))
                .copied()
        })
    }

    fn check_inside(&self, name: &str, cell: Cell) -> Result<(), MazeError> {
        if self.size.contains(cell) {
            Ok(())
        } else {
            let allowed = format!("from (0, 0, 0) to {}", self.size.last());
            Err(MazeError::setting(name, cell, allowed))
        }
    }

    fn check_walkable(&self, name: &str, cell: Cell) -> Result<(), MazeError> {
        self.check_inside(name, cell)?;
        if self.is_solid_at(self.size.index(cell)) {
            return Err(MazeError::setting(name, cell, "a cell that is not solid"));
        }
        Ok(())
    }
}
