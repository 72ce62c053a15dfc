use super::{Bits, Cell, Direction, Maze, Passages, is_walkable};

/// Up to 64 cells of a row, a bit each from the west. A cell that the maze lacks has no bit set.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RowBits {
    pub(crate) walkable: u64,
    pub(crate) solid: u64,
    /// The solid cells that were [hollowed out](Self::hollow_out).
    pub(crate) hollow: u64,
    open: [u64; 6],
}

impl RowBits {
    /// Reads `count` cells, from `first` eastwards.
    #[inline]
    pub(crate) fn read(maze: &(impl Passages + ?Sized), first: Cell, count: i32) -> Self {
        if let Some(maze) = maze.as_maze() {
            return Self::from_planes(maze, first, count);
        }
        let mut row = Self::default();
        for at in 0..count {
            let cell = first.moved(Direction::East, at);
            row.walkable |= u64::from(is_walkable(maze, cell)) << at;
            row.solid |= u64::from(maze.is_solid(cell)) << at;
            for side in maze.open_sides(cell).iter() {
                row.open[side as usize] |= 1 << at;
            }
        }
        row
    }

    /// The cells that are open on one side.
    #[inline]
    pub(crate) fn open(&self, side: Direction) -> u64 {
        self.open[side as usize]
    }

    /// Makes a solid cell the hollow over a tall room, which goes on beyond these sides.
    pub(crate) fn hollow_out(&mut self, at: usize, sides: impl Iterator<Item = Direction>) {
        self.hollow |= 1 << at;
        sides.for_each(|side| self.open[side as usize] |= 1 << at);
    }

    #[inline]
    fn from_planes(maze: &Maze, first: Cell, count: i32) -> Self {
        let (size, planes) = (maze.size(), &*maze.planes);
        let (cols, rows) = (size.cols as usize, size.rows as usize);
        let end = first.col.saturating_add(count).min(cols as i32);
        let start = Cell::new(first.col.max(0), first.row, first.floor);
        if start.col >= end || !size.contains(start) {
            return Self::default();
        }
        let (index, shift) = (size.index(start), start.col - first.col);
        let inside = u64::MAX >> (64 - (end - start.col)) << shift;
        // No bit of a plane leads out of the maze, so reading back across its edge finds none.
        let read = |plane: &Bits, back: usize| match index.checked_sub(back) {
            Some(index) => plane.word_at(index as isize) << shift & inside,
            None => 0,
        };
        let (solid, east) = (read(&planes.solid, 0), read(&planes.east, 0));
        let mut open = [
            read(&planes.south, cols),
            east,
            read(&planes.south, 0),
            read(&planes.east, 1) | east << 1 & inside,
            read(&planes.up, 0),
            read(&planes.up, cols * rows),
        ];
        let last_row = rows as i32 - 1;
        if start.col == 0 || end == cols as i32 || start.row == 0 || start.row == last_row {
            for &(cell, side) in maze.gaps_in(start..Cell { col: end, ..start }) {
                open[side as usize] |= 1 << (cell.col - first.col);
            }
        }
        Self {
            walkable: inside & !solid,
            solid,
            hollow: 0,
            open,
        }
    }
}
