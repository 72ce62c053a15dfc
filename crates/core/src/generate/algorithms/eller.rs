//! Eller's algorithm: join a row's pieces at random, and carry each on into the next row.

use super::{DisjointSets, Draft, Result, Share, SquareDraft, Stream};
use crate::grid::Direction;

/// The chance of joining two neighbours that are in different pieces.
const EAST: Share = Share(Share::ONE / 2);
/// The chance that a cell opens south, besides the one that its piece must open.
const SOUTH: Share = Share(Share::ONE / 2);

pub(super) fn carve(draft: &mut SquareDraft, mut stream: Stream) -> Result {
    let size = draft.size();
    let (cols, rows) = (size.cols as usize, size.rows as usize);
    // The cells of one row, and one more item for all the floors below, which are one piece.
    let mut pieces = DisjointSets::new(cols + 1);
    let (piece, chosen) = (vec![0; cols + 1], vec![0; cols + 1]);
    let mut next_row = NextRow { piece, chosen };
    let down = Share(draft.weights.vertical.0 / 3);
    for floor in 0..size.floors as usize {
        pieces.reset();
        let sure_ladder = floor * cols * rows + stream.below(cols * rows);
        for row in 0..rows {
            draft.cancel.check()?;
            let (first, last_row) = ((floor * rows + row) * cols, row == rows - 1);
            for col in (0..cols).take_while(|_| floor > 0) {
                if (stream.chance(down) || first + col == sure_ladder) && pieces.join(col, cols) {
                    draft.open(first + col, Direction::Down);
                }
            }
            for col in 1..cols {
                if (last_row || stream.chance(EAST)) && pieces.join(col - 1, col) {
                    draft.open(first + col - 1, Direction::East);
                }
            }
            if !last_row {
                next_row.south(&mut pieces, &mut stream, |col| {
                    draft.open(first + col, Direction::South);
                });
            }
        }
    }
    Ok(())
}

/// Scratch space to work out the next row's pieces in.
struct NextRow {
    /// The piece of each cell of the row, and of the floors below.
    piece: Vec<u32>,
    /// For each piece, its member with the highest draw: the draw above, the column below.
    chosen: Vec<u64>,
}

impl NextRow {
    /// Opens at least one cell of each piece southward, and leaves the pieces of the next row.
    fn south(
        &mut self,
        pieces: &mut DisjointSets,
        stream: &mut Stream,
        mut open: impl FnMut(usize),
    ) {
        let below = self.piece.len() - 1;
        self.chosen.fill(below as u64);
        for col in 0..below {
            let piece = pieces.find(col);
            self.piece[col] = piece as u32;
            let draw = (stream.next() | 1 << 32) >> 32 << 32 | col as u64;
            self.chosen[piece] = self.chosen[piece].max(draw);
        }
        let chosen = |piece: usize| self.chosen[piece] as u32 as usize;
        let way_down = chosen(pieces.find(below));
        pieces.reset();
        pieces.join(way_down, below);
        for col in 0..below {
            let chosen = chosen(self.piece[col] as usize);
            if stream.chance(SOUTH) | (col == chosen) {
                pieces.join(chosen, col);
                open(col);
            }
        }
    }
}
