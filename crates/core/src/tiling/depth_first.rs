//! Depth-first search, the default, on a copy of the maze in which a step is one addition.

use super::{TiledMaze, Tiling, algorithms::Carver};
use crate::{
    generate::random::Share,
    grid::{Cell, DOWN, MazeError, MazeSize, UP},
};

/// In a cell's mark: it is the maze's, and has not been reached.
const FREE: u8 = 1;

/// For each set of sides, those sides in order.
static SIDES: [[u8; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0_usize);
    while at < 256 * 8 {
        let (sides, side) = (at / 8, at % 8);
        if sides >> side & 1 == 1 {
            table[sides][(sides & ((1 << side) - 1)).count_ones() as usize] = side as u8;
        }
        at += 1;
    }
    table
};

/// For each side of a cell, how far on in the copy the cell beyond is, and its side that leads
/// back. A side that the cell lacks leads to the cell itself.
#[derive(Clone, Copy)]
struct Links([(i32, u8); 8]);

/// The maze's size with a border of one cell, so that no step leaves it.
#[derive(Clone, Copy)]
struct Padded(MazeSize);

impl Padded {
    fn index(self, cell: Cell) -> usize {
        let floor = if self.0.floors > 1 { cell.floor + 1 } else { 0 };
        self.0.index(Cell::new(cell.col + 1, cell.row + 1, floor))
    }

    fn cell(self, index: usize) -> Cell {
        let Cell { col, row, floor } = self.0.cell(index);
        Cell::new(col - 1, row - 1, floor - i32::from(self.0.floors > 1))
    }

    fn links(self, tiling: Tiling, cell: Cell) -> Links {
        let MazeSize { cols, rows, floors } = self.0;
        let link = |side: u8| {
            let next = tiling
                .topology()
                .neighbor(cell, side)
                .filter(|_| side < UP || floors > 1)?;
            // Rings double, so the next beyond the last may be wider than the copy.
            (next.col + 1 < cols as i32).then_some(())?;
            let lines = (next.floor - cell.floor) * rows as i32 + next.row - cell.row;
            Some((
                lines * cols as i32 + next.col - cell.col,
                tiling.topology().back(cell, side),
            ))
        };
        Links(std::array::from_fn(|side| {
            link(side as u8).unwrap_or_default()
        }))
    }
}

impl Carver<'_> {
    pub(super) fn depth_first(&mut self, start: Cell) -> Result<(), MazeError> {
        let TiledMaze { tiling, size, .. } = *self.maze;
        let floors = if size.floors > 1 { size.floors + 2 } else { 1 };
        let padded = Padded(MazeSize::new(size.cols + 2, size.rows + 2, floors));
        let lines = || MazeSize { cols: 1, ..size }.cells();
        // Each cell's mark, with its kind above that, and its open sides.
        let mut cells = vec![[0; 2]; padded.0.cell_count()];
        for first in lines() {
            let (line, index) = (
                &mut cells[padded.index(first)..][..size.cols as usize],
                size.index(first),
            );
            for (col, [mark, _]) in line.iter_mut().enumerate() {
                let is_free = !self.maze.solid.get(index + col);
                *mark = u8::from(is_free)
                    | tiling
                        .topology()
                        .class(Cell {
                            col: col as i32,
                            ..first
                        })
                        .unwrap_or(0)
                        << 1;
            }
        }
        let start = padded.index(start);
        if tiling.topology().class(Cell::default()).is_none() {
            self.search(&mut cells, start, |at, _| {
                padded.links(tiling, padded.cell(at))
            })?;
        } else {
            let kinds = [0, 1].map(|row| padded.links(tiling, Cell::new(0, row, 0)));
            self.search(&mut cells, start, |_, mark| {
                kinds[usize::from(mark >> 1 & 1)]
            })?;
        }
        for (first, open) in lines().zip(self.maze.open.chunks_mut(size.cols as usize)) {
            (open.iter_mut().zip(&cells[padded.index(first)..]))
                .for_each(|(open, cell)| *open = cell[1]);
        }
        Ok(())
    }

    #[inline]
    fn search(
        &mut self,
        cells: &mut [[u8; 2]],
        mut at: usize,
        links: impl Fn(usize, u8) -> Links,
    ) -> Result<(), MazeError> {
        // Only the cells that had another way on.
        let mut stack: Vec<u32> = Vec::new();
        let vertical = self.vertical.0.max(1) as usize;
        cells[at][0] &= !FREE;
        loop {
            let Links(links) = links(at, cells[at][0]);
            let beyond = |side: u8| at.wrapping_add_signed(links[usize::from(side)].0 as isize);
            let free = (0..=DOWN).fold(0, |free, side| {
                free | (cells[beyond(side)][0] & FREE) << side
            });
            if free == 0 {
                self.cancel.check()?;
                let Some(back) = stack.pop() else {
                    return Ok(());
                };
                at = back as usize;
                continue;
            }
            let (level, upright) = (
                (free % (1 << UP)).count_ones() as usize,
                (free >> UP).count_ones() as usize,
            );
            let roll = self
                .random
                .below(level * Share::ONE as usize + upright * vertical);
            let place = match roll.checked_sub(level * Share::ONE as usize) {
                None => roll / Share::ONE as usize,
                Some(rest) => level + rest / vertical,
            };
            let side = SIDES[usize::from(free)][place];
            let next = beyond(side);
            cells[at][1] |= 1 << side;
            cells[next] = [cells[next][0] & !FREE, 1 << links[usize::from(side)].1];
            stack.push(at as u32);
            stack.truncate(stack.len() - usize::from(level + upright == 1));
            at = next;
        }
    }
}
