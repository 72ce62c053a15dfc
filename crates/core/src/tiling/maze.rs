use super::kind::Tiling;
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::{
    Bits, Cell, CopyOnWrite, DOWN, Direction, MazeError, MazeSize, Passages, Sides, Topology, UP,
};

/// The maximum number of cells, counting those that rings and outlines leave unused.
const MAX_CELLS: usize = 1 << 26;

/// A maze whose cells are hexagons, triangles or parts of rings. It takes about one byte per cell.
///
/// Get one from a [`TilingConfig`](super::TilingConfig) or a file. As a component, it is built
/// where its entity stands. Its outer wall has no gaps, and it cannot be edited in play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect))]
#[cfg_attr(
    feature = "bevy",
    reflect(opaque, Component, Clone, PartialEq, Serialize, Deserialize)
)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::tiling")]
pub struct TiledMaze {
    pub(super) tiling: Tiling,
    pub(super) size: MazeSize,
    /// Each cell's open sides.
    pub(crate) open: CopyOnWrite<Vec<u8>>,
    /// The cells that a mask or an outline leaves out, and the places past the end of a ring.
    pub(super) solid: Bits,
    pub(super) entrance: Cell,
    pub(super) exits: Vec<Cell>,
    pub(super) seed: Option<u64>,
}

impl Tiling {
    /// A size that is within the limits. For rings, the columns follow from the rows.
    pub(super) fn checked_size(self, mut size: MazeSize) -> Result<MazeSize, MazeError> {
        let last_row = i32::try_from(size.rows).unwrap_or(i32::MAX) - 1;
        size.cols = (self.topology().row_length(last_row)).map_or(size.cols, |it| it as u32);
        if size.cell_count() > MAX_CELLS {
            let allowed = format!("at most {MAX_CELLS} cells (2^26) in a tiling");
            return Err(MazeError::setting("size", size, allowed).past_limit());
        }
        size.check().map(|()| size)
    }

    /// The unit squares that cover a maze.
    pub(super) fn ground(self, size: MazeSize) -> MazeSize {
        let squares = self.topology().extent(size).ceil().as_uvec2();
        MazeSize::new(squares.x, squares.y, size.floors)
    }
}

impl TiledMaze {
    /// Every side is closed, and cells that `is_part` rejects are solid. `size` has been checked.
    pub(super) fn walled(
        tiling: Tiling,
        size: MazeSize,
        is_part: Option<&dyn Fn(Cell) -> bool>,
    ) -> Self {
        let (mut solid, topology) = (Bits::default(), tiling.topology());
        let is_whole = is_part.is_none() && topology.row_length(0).is_none();
        for (index, cell) in size.cells().enumerate().take_while(|_| !is_whole) {
            if !topology.has_cell(cell) || is_part.is_some_and(|it| !it(cell)) {
                solid.set(index, size.cell_count(), true);
            }
        }
        Self {
            tiling,
            size,
            open: CopyOnWrite::Owned(vec![0; size.cell_count()]),
            solid,
            entrance: Cell::default(),
            exits: Vec::new(),
            seed: None,
        }
    }

    /// The shape of the cells.
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// The size in cells. With rings, `rows` is the number of rings including the centre, and
    /// `cols` is the number of cells in the outermost ring.
    pub fn size(&self) -> MazeSize {
        self.size
    }

    /// The seed that it was generated from.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The starting cell.
    pub fn entrance(&self) -> Cell {
        self.entrance
    }

    /// The exit cells.
    pub fn exits(&self) -> &[Cell] {
        &self.exits
    }

    /// Moves the entrance to a cell of the maze.
    pub fn set_entrance(&mut self, cell: Cell) -> Result<(), MazeError> {
        self.entrance = self.checked("the entrance", cell)?;
        Ok(())
    }

    /// Replaces the exits with one or more cells of the maze.
    pub fn set_exits(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), MazeError> {
        let exits = cells.into_iter().map(|cell| self.checked("an exit", cell));
        let exits: Vec<Cell> = exits.collect::<Result<_, _>>()?;
        if exits.is_empty() {
            return Err(MazeError::setting("exits", "empty", "at least one cell"));
        }
        self.exits = exits;
        Ok(())
    }

    /// Whether a cell is inside the maze's size, outline and mask.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell) && !self.solid.get(self.size.index(cell))
    }

    /// All cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.size.cells().filter(|&cell| self.contains(cell))
    }

    /// The cells that share a side with `cell`, or lie above or below it.
    pub fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let sides = if self.contains(cell) { u8::MAX } else { 0 };
        self.beyond(cell, sides).map(|(_, next)| next)
    }

    /// The neighbours that a passage or a ladder leads to from `cell`.
    pub fn passages(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.beyond(cell, self.passage_bits(cell))
            .map(|(_, next)| next)
    }

    /// Whether a passage or a ladder joins two cells.
    pub fn is_open(&self, from: Cell, to: Cell) -> bool {
        self.passages(from).any(|next| next == to)
    }

    /// Whether a ladder leads up from a cell.
    #[doc(hidden)]
    pub fn leads_up(&self, cell: Cell) -> bool {
        self.passage_bits(cell) >> UP & 1 == 1
    }

    /// Each side in the bit mask `sides` that has a cell of the maze beyond it, with that cell.
    #[inline]
    pub(super) fn beyond(&self, cell: Cell, sides: u8) -> impl Iterator<Item = (u8, Cell)> + Clone {
        (0..=DOWN)
            .filter(move |side| sides >> side & 1 == 1)
            .filter_map(move |side| Some((side, self.topology().neighbor(cell, side)?)))
            .filter(|&(_, next)| self.contains(next))
    }

    /// Opens the side between two of its cells.
    #[inline]
    pub(super) fn join(&mut self, cell: Cell, (side, next): (u8, Cell)) {
        self.open[self.size.index(cell)] |= 1 << side;
        self.open[self.size.index(next)] |= 1 << self.topology().back(cell, side);
    }

    pub(super) fn checked(&self, name: &str, cell: Cell) -> Result<Cell, MazeError> {
        let allowed = || match self.size.contains(cell) {
            true if let Some(count) = self.topology().row_length(cell.row)
                && cell.col >= count =>
            {
                format!("one of the {count} cells that ring {} has", cell.row)
            }
            true => "a cell that is not solid".into(),
            false => format!("a cell of the {} {} maze", self.size, self.tiling),
        };
        (self.contains(cell).then_some(cell))
            .ok_or_else(|| MazeError::setting(name, cell, allowed()))
    }
}

impl Passages for TiledMaze {
    fn open_sides(&self, cell: Cell) -> Sides {
        let is_open = |&side: &Direction| self.is_open(cell, cell.neighbor(side));
        Direction::ALL.into_iter().filter(is_open).collect()
    }

    #[inline]
    fn passage_bits(&self, cell: Cell) -> u8 {
        match self.size.contains(cell) {
            true => self.open[self.size.index(cell)],
            false => 0,
        }
    }

    fn is_solid(&self, cell: Cell) -> bool {
        !self.contains(cell) && Passages::contains(self, cell)
    }

    fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.topology().has_cell(cell)
    }

    fn bounds(&self) -> Option<MazeSize> {
        Some(self.size)
    }

    #[inline]
    fn topology(&self) -> &'static dyn Topology {
        self.tiling.topology()
    }
}
