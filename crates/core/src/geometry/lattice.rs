//! One chunk's share of the outline.
//!
//! Each tile belongs to one chunk and becomes part of one box, which is why boxes meet exactly.

use bevy_math::{IRect, IVec2};

use super::{
    CHUNK_CELLS,
    outline::{Along, TileBits},
    tile::{LINES, Tile, TileSet},
};
use crate::grid::{Cell, Direction, Passages, RowBits};

/// A chunk's rows, a border of one cell, and an empty row beyond each border.
const ROWS: usize = CHUNK_CELLS as usize + 4;

/// Some cells of a chunk and its border, a word for each row.
pub(super) type Area = [u64; ROWS];

/// The cells of one chunk and its border, and the tiles that the chunk owns.
pub(super) struct Lattice {
    /// The cell of the lowest bit in the first row.
    origin: Cell,
    rows: [RowBits; ROWS],
    owned: IRect,
}

impl Lattice {
    /// A chunk owns its cells' north and west sides, and at the maze's edge all that lies beyond.
    pub(super) fn read(maze: &(impl Passages + ?Sized), min: Cell, max: Cell) -> Self {
        let origin = Cell::new(min.col - 1, min.row - 2, min.floor);
        let mut rows = [RowBits::default(); ROWS];
        if maze.is_square() {
            for (bits, row) in rows[1..].iter_mut().zip(min.row - 1..max.row + 2) {
                *bits = RowBits::read(maze, Cell { row, ..origin }, max.col - min.col + 3);
            }
        }
        let (mut min, mut max) = (Tile::inside(min).0 - 1, Tile::inside(max).0);
        if let Some(size) = maze.bounds() {
            min = IVec2::select(min.cmpeq(IVec2::ZERO), min - 2, min);
            max = IVec2::select(max.cmpeq(Tile::inside(size.last()).0), max + 3, max);
        }
        let owned = IRect { min, max };
        Self {
            origin,
            rows,
            owned,
        }
    }

    /// Gives a cell over a tall room walls as a walkable one has, but for these sides.
    pub(super) fn hollow_out(&mut self, cell: Cell, sides: impl Iterator<Item = Direction>) {
        let row = &mut self.rows[(cell.row - self.origin.row) as usize];
        row.hollow_out((cell.col - self.origin.col) as usize, sides);
    }

    /// Whether a cell is among those that `which` picks from its row. None is, beyond the border.
    #[inline]
    pub(super) fn has(&self, cell: Cell, which: impl Fn(&RowBits) -> u64) -> bool {
        let row = self.rows.get((cell.row - self.origin.row) as usize);
        let col = (cell.col - self.origin.col) as u32;
        row.map_or(0, which).unbounded_shr(col) & 1 == 1
    }

    /// The cells that `which` picks from each row.
    pub(super) fn area(&self, which: impl Fn(&RowBits) -> u64) -> Area {
        self.rows.each_ref().map(which)
    }

    /// Like [`area`](Self::area), with the landings added.
    pub(super) fn with_landings(&self, which: impl Fn(&RowBits) -> u64) -> Area {
        let landings = self.landings();
        std::array::from_fn(|row| which(&self.rows[row]) | landings[row])
    }

    /// The cells outside the maze that a gap in the outer wall leads to.
    pub(super) fn landings(&self) -> Area {
        let mut landings = [0; ROWS];
        let triples = self.rows.array_windows();
        for (landing, [above, row, below]) in landings[1..].iter_mut().zip(triples) {
            let reached = above.open(Direction::South)
                | below.open(Direction::North)
                | row.open(Direction::East) << 1
                | row.open(Direction::West) >> 1;
            *landing = reached & !(row.walkable | row.hollow);
        }
        landings
    }

    /// The chunk's closed sides and posts around an area.
    pub(super) fn enclosing(&self, area: Area) -> TileSet {
        self.tiles(|along, row| {
            let rows = [&self.rows[row - 1], &self.rows[row]];
            along.enclosing(rows, [area[row - 1], area[row]])
        })
    }

    /// The chunk's tiles in an area and on its edge.
    pub(super) fn touching(&self, area: Area) -> TileSet {
        self.tiles(|along, row| along.touching([area[row - 1], area[row]]))
    }

    fn tiles(&self, line: impl Fn(Along, usize) -> TileBits) -> TileSet {
        let (origin, size) = (self.owned.min, self.owned.size() + 1);
        let mut lines = [0; LINES];
        for (bits, y) in lines.iter_mut().zip(origin.y..origin.y + size.y) {
            let (row, along) = Along::line(y);
            let TileBits([first, second]) = line(along, (row - self.origin.row) as usize);
            let tiles = spread(first) | spread(second) << 1;
            *bits = tiles >> (origin.x - 2 * self.origin.col) & !(!0 << size.x);
        }
        TileSet { origin, lines }
    }
}

/// Moves bit `i` to bit `2i`, for the lower 32.
#[inline]
fn spread(mut bits: u64) -> u64 {
    bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
    bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}
