//! Cells as indices and sides as bits: what the inner loops of searching and carving work on.

use crate::grid::{Direction, Maze, MazeSize, ones};

/// What each side adds to a cell's index.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strides([usize; 6]);

impl Strides {
    pub(crate) fn new(size: MazeSize) -> Self {
        let row = size.cols as usize;
        let floor = row * size.rows as usize;
        let [north, west, down] = [row, 1, floor].map(usize::wrapping_neg);
        Self([north, 1, row, west, floor, down])
    }

    /// The index beyond `side`. It means nothing where the maze ends.
    #[inline]
    pub(crate) fn step(&self, index: usize, side: Direction) -> usize {
        index.wrapping_add(self.0[side as usize])
    }
}

/// A cell's index and one of its sides, in 31 bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link(pub(crate) u32);

impl Link {
    #[inline]
    pub(crate) fn new(index: usize, side: Direction) -> Self {
        Self::pack(index, side as u8)
    }

    /// The link of a side that is given by its number, in any topology.
    #[inline]
    pub(crate) fn pack(index: usize, side: u8) -> Self {
        Self((index as u32) << 3 | u32::from(side))
    }

    #[inline]
    pub(crate) fn unpack(self) -> (usize, u8) {
        (self.index(), self.0 as u8 & 7)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.0 >> 3) as usize
    }

    #[inline]
    pub(crate) fn side(self) -> Direction {
        Direction::ALL[(self.0 as usize & 7).min(5)]
    }
}

/// The sides in a set of bits, with one test a side that is there and none for the others.
#[inline]
pub(crate) fn each_side(mut bits: u8) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let side = *Direction::ALL.get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(side)
    })
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn each_bit(bits: u8) -> impl Iterator<Item = u8> {
    ones(bits.into()).map(|bit| bit as u8)
}

/// The open sides of every cell, a byte each, without the gaps in the outer wall.
pub(crate) fn inner_sides(maze: &Maze) -> Vec<u8> {
    let mut sides = vec![0; maze.size().cell_count()];
    unpack(maze, 0, &mut sides, 0);
    sides
}

/// Writes the inner open sides of the cells from `first` on, plus `flags`.
pub(super) fn unpack(maze: &Maze, first: usize, out: &mut [u8], flags: u8) {
    let (size, planes) = (maze.size(), &*maze.planes);
    let row = size.cols as isize;
    let floor = row * size.rows as isize;
    for (group, out) in out.chunks_mut(64).enumerate() {
        let at = (first + group * 64) as isize;
        let words = [
            planes.south.word_at(at - row),
            planes.east.word_at(at),
            planes.south.word_at(at),
            planes.east.word_at(at - 1),
            planes.up.word_at(at),
            planes.up.word_at(at - floor),
        ];
        let mut eights = [u64::from_le_bytes([flags; 8]); 8];
        for (side, word) in words.into_iter().enumerate() {
            if word != 0 {
                for (eight, bits) in eights.iter_mut().zip(word.to_le_bytes()) {
                    *eight |= SPREAD[usize::from(bits)] << side;
                }
            }
        }
        out.copy_from_slice(&eights.map(u64::to_le_bytes).as_flattened()[..out.len()]);
    }
}

/// Eight bits as the low bits of eight bytes.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};
