//! The same division for a box of up to 8 by 8 cells, where nearly all the splits are.
//!
//! The box fits a word, a byte to a row, and every way to split it is in a table.

use std::sync::LazyLock;

use crate::{
    generate::{Draft, SquareDraft, Stream},
    grid::Direction::{East, South},
};

/// The first cell of each row.
const COLUMN: u64 = 0x0101_0101_0101_0101;

/// A box: the bit of its first cell, and above that its shape, `8 * (rows - 1) + cols - 1`.
type Part = u16;

fn part(at: usize, [cols, rows]: [usize; 2]) -> Part {
    (at | (8 * (rows - 1) + cols - 1) << 8) as Part
}

/// One wall with its door, in a box whose first cell is bit 0.
struct Split {
    /// The cells whose east side it closes, and those whose south side.
    walls: [u64; 2],
    /// The halves that are more than a corridor come first.
    halves: [Part; 2],
    count: usize,
}

/// By shape, each as likely as the others.
static SPLITS: LazyLock<[Vec<Split>; 64]> =
    LazyLock::new(|| std::array::from_fn(|shape| splits([shape % 8 + 1, shape / 8 + 1])));

fn splits(extent: [usize; 2]) -> Vec<Split> {
    let mut splits = Vec::new();
    for axis in (0..2).filter(|&axis| extent[axis] >= extent[1 - axis]) {
        let (length, span) = (extent[axis], extent[1 - axis]);
        let (across, along) = [(1, 8), (8, 1)][axis];
        for (near, door) in (1..length).flat_map(|near| (0..span).map(move |door| (near, door))) {
            let mut walls = [0; 2];
            for step in (0..span).filter(|&step| step != door) {
                walls[axis] |= 1 << ((near - 1) * across + step * along);
            }
            let (mut halves, mut count) = ([0; 2], 0);
            for (at, length) in [(0, near), (near * across, length - near)] {
                halves[count] = part(at, [[length, span], [span, length]][axis]);
                count += usize::from(length > 1);
            }
            splits.push(Split {
                walls,
                halves,
                count,
            });
        }
    }
    splits
}

/// Divides the box of so many columns and rows, at least 2 each, whose first cell is `first`.
pub(super) fn divide(
    draft: &mut SquareDraft,
    stream: &mut Stream,
    first: usize,
    [cols, rows]: [usize; 2],
) {
    let (by_shape, stride) = (&*SPLITS, draft.size().cols as usize);
    let mut walls = [0; 2];
    // There are at most 49 splits, one for each inner corner.
    let mut parts = [part(0, [cols, rows]); 64];
    let (mut done, mut count) = (0, 1);
    while done < count {
        let [at, shape] = parts[done % 64].to_le_bytes();
        let splits = &by_shape[usize::from(shape % 64)];
        let split = &splits[stream.below(splits.len())];
        walls = [0, 1].map(|axis| walls[axis] | split.walls[axis] << at);
        parts[count % 64] = split.halves[0] + Part::from(at);
        parts[(count + 1) % 64] = split.halves[1] + Part::from(at);
        (done, count) = (done + 1, count + split.count);
        if draft.log.is_some() {
            for (side, wall) in [East, South].into_iter().zip(split.walls) {
                for bit in (0..64).filter(|bit| wall << at >> bit & 1 == 1) {
                    draft.record(first + bit / 8 * stride + bit % 8, side, false);
                }
            }
        }
    }
    let row = 0xff >> (8 - cols);
    let east = (COLUMN * (row >> 1)) & !walls[0];
    let south = ((COLUMN * row) >> (8 * (9 - rows))) & !walls[1];
    for at in 0..rows {
        draft.open_strip_unrecorded(first + at * stride, East, east >> (8 * at) & 0xff);
        draft.open_strip_unrecorded(first + at * stride, South, south >> (8 * at) & 0xff);
    }
}
