use super::{lattice::Lattice, prisms::PrismIndex};
use crate::{
    dungeon::Dungeon,
    geometry::MazeLayout,
    grid::{Bits, Cell, Maze, Passages},
};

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
        }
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
