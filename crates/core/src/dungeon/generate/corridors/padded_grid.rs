use crate::grid::{Cell, Direction, MazeSize};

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
        Self {
            size,
            stride,
            area: stride * (size.rows as usize + 2),
        }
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
        Cell::new(
            (rest % stride) as i32 - 1,
            (rest / stride) as i32 - 1,
            floor as i32,
        )
    }

    /// The number of the cell beyond a side, on the same floor.
    #[inline]
    pub(super) fn next(self, index: u32, side: Direction) -> u32 {
        let stride = self.stride as i32;
        index.wrapping_add_signed([-stride, 1, stride, -1][side as usize & 3])
    }
}
