//! The same search, draw for draw, tuned for one floor of squares and no straightness.

use super::{Draft, Forks, Result, SquareDraft, Stream};
use crate::{
    generate::side_weights::{CHOICES, LEVEL, ROLLS, roll},
    grid::{Bits, Cancel, Direction},
};

pub(super) fn carve(draft: &mut SquareDraft, mut stream: Stream) -> Result {
    let start = draft.random_cell(&mut stream);
    let cols = draft.size().cols as usize;
    // Low four bits: the unvisited neighbours. High four: the side that the search came in by.
    let mut cells = draft.neighbors();
    search(&mut cells, cols, stream, start, &draft.cancel)?;
    let planes = &mut *draft.maze.planes;
    pack(&mut planes.east, &cells, Direction::East, 1);
    pack(&mut planes.south, &cells, Direction::South, cols);
    Ok(())
}

/// What one roll does in a cell with one set of unvisited neighbours.
#[derive(Clone, Copy)]
struct Move {
    /// The side that leads back from the next cell, as its mark.
    back: u8,
    /// The sides of the next cell that can lead on.
    onward: u8,
    /// Whether this cell had another way on.
    is_fork: bool,
    side: Direction,
}

impl Move {
    const fn new(roll: usize, sides: usize) -> Self {
        let side = CHOICES[roll][sides];
        Self {
            back: side.opposite().bit() << 4,
            onward: LEVEL & !side.opposite().bit(),
            is_fork: sides.count_ones() > 1,
            side,
        }
    }
}

static MOVES: [[Move; 16]; ROLLS] = {
    let mut moves = [[Move::new(0, 0); 16]; ROLLS];
    let mut entry = 0;
    while entry < ROLLS * 16 {
        moves[entry / 16][entry % 16] = Move::new(entry / 16, entry % 16);
        entry += 1;
    }
    moves
};

/// A step waits for two loads and nothing else: its stride, and the next cell.
fn search(
    cells: &mut [u8],
    cols: usize,
    mut stream: Stream,
    start: usize,
    cancel: &Cancel,
) -> Result {
    let by_side = [cols.wrapping_neg(), 1, cols, usize::MAX];
    let strides = MOVES.map(|moves| moves.map(|step| by_side[step.side as usize % 4]));
    let (mut cell, mut forks) = (start, Forks::default());
    let mut sides = usize::from(cells[cell] & LEVEL);
    loop {
        if sides == 0 {
            cancel.check()?;
            mark_visited(cells, cols, cell);
            while sides == 0 {
                let Some(fork) = forks.pop() else {
                    return Ok(());
                };
                cell = fork;
                sides = usize::from(cells[cell] & LEVEL);
            }
        }
        let roll = roll(stream.next());
        let (next, step) = (cell.wrapping_add(strides[roll][sides]), MOVES[roll][sides]);
        forks.push_if(step.is_fork, cell);
        // Read before this cell is marked in it, so that the load does not wait for that store.
        sides = usize::from(cells[next]) & usize::from(step.onward);
        mark_visited(cells, cols, cell);
        cells[next] = sides as u8 | step.back;
        cell = next;
    }
}

/// A step off the edge lands on the opposite edge, whose bit for that side is clear anyway.
#[inline(always)]
fn mark_visited(cells: &mut [u8], cols: usize, cell: usize) {
    let mut clear = |index: usize, side: Direction| {
        if let Some(next) = cells.get_mut(index) {
            *next &= !side.bit();
        }
    };
    clear(cell.wrapping_sub(cols), Direction::South);
    clear(cell + 1, Direction::West);
    clear(cell + cols, Direction::North);
    clear(cell.wrapping_sub(1), Direction::East);
}

/// Sets the bit of each cell that was entered by `side`, or whose neighbour there was entered from it.
fn pack(plane: &mut Bits, cells: &[u8], side: Direction, stride: usize) {
    for (at, word) in plane.words.iter_mut().enumerate() {
        *word = gather(cells, at * 64, side) | gather(cells, at * 64 + stride, side.opposite());
    }
}

/// Which of the 64 cells from `first` on were entered by `side`.
#[inline]
fn gather(cells: &[u8], first: usize, side: Direction) -> u64 {
    let rest = cells.get(first..).unwrap_or_default();
    let mut padded = [0; 64];
    let group = rest.first_chunk().unwrap_or_else(|| {
        padded[..rest.len()].copy_from_slice(rest);
        &padded
    });
    u64::from_le_bytes(std::array::from_fn(|at| {
        let eight = u64::from_le_bytes(group.as_chunks().0[at]);
        let bits = eight >> (4 + side as u8) & 0x0101_0101_0101_0101;
        // The product has the eight low bits side by side in its top byte.
        (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }))
}
