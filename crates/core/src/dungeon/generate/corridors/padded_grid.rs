use crate::{
    dungeon::Footprint,
    grid::{Cell, Direction, MazeSize},
};

/// Numbers the cells with a border round each floor, so that a look at a neighbour needs no check.
#[derive(Clone, Copy)]
pub(super) struct PaddedGrid {
    pub(super) size: MazeSize,
    /// From one row to the next.
    pub(super) stride: usize,
    /// From one floor to the next.
    area: usize,
}

impl PaddedGrid {
    pub(super) fn new(size: MazeSize) -> Self {
        let stride = size.cols as usize + 2;
        let area = stride * (size.rows as usize + 2);
        Self { size, stride, area }
    }

    pub(super) fn len(self) -> usize {
        self.area * self.size.floors as usize
    }

    /// The number of a cell that lies inside or in the border.
    #[inline]
    pub(super) fn index(self, cell: Cell) -> usize {
        cell.floor as usize * self.area
            + (cell.row + 1) as usize * self.stride
            + (cell.col + 1) as usize
    }

    #[inline]
    pub(super) fn cell(self, index: u32) -> Cell {
        let (area, stride) = (self.area as u32, self.stride as u32);
        let (floor, rest) = (index / area, index % area);
        let (col, row) = (rest % stride, rest / stride);
        Cell::new(col as i32 - 1, row as i32 - 1, floor as i32)
    }

    /// Sets every cell of `footprint` in a list that is numbered by this grid.
    pub(super) fn fill<T: Copy>(self, cells: &mut [T], footprint: Footprint, value: T) {
        for row in 0..footprint.rows {
            let first = self.index(footprint.cell(0, row));
            cells[first..first + footprint.cols as usize].fill(value);
        }
    }

    /// The number of the cell beyond a side, on the same floor.
    #[inline]
    pub(super) fn next(self, index: u32, side: Direction) -> u32 {
        let stride = self.stride as i32;
        index.wrapping_add_signed([-stride, 1, stride, -1][side as usize & 3])
    }
}
