//! The same search, draw for draw, tuned for one floor of a periodic tiling.

use super::{Draft, Forks, Result, Stream, TiledDraft};
use crate::{
    generate::{
        links::Links,
        tiled_draft::{CHOICES, HORIZONTAL, ROLLS},
    },
    grid::{Cancel, Cell, MazeSize, UP},
};

pub(super) fn carve(draft: &mut TiledDraft, mut stream: Stream) -> Result {
    let size = draft.size();
    let start = size.cell(draft.random_cell(&mut stream));
    // A border of visited cells lets the edge use the same links as the rest. It is two cells
    // wide, so that odd columns and rows stay odd.
    let padded = MazeSize::new(size.cols + 4, size.rows + 4, 1);
    let index = |col, row| padded.index(Cell::new(col + 2, row + 2, 0));
    let links = [(2, 2), (3, 2), (2, 3), (3, 3)]
        .map(|(col, row)| Links::new(draft.topology, padded, Cell::new(col, row, 0)));
    // Low six bits: the unvisited neighbours. High two: which of the links the cell has.
    let mut cells = Vec::with_capacity(padded.cell_count());
    for row in 0..padded.rows as usize {
        let [even, odd] = [0, 1]
            .map(|col| row % 2 * 2 + col)
            .map(|kind| links[kind].sides | (kind as u8) << UP);
        cells.extend((0..padded.cols).map(|col| if col % 2 == 0 { even } else { odd }));
    }
    let (cols, rows) = (size.cols as i32, size.rows as i32);
    let border = ((-1..=cols).flat_map(|col| [index(col, -1), index(col, rows)]))
        .chain((0..rows).flat_map(|row| [index(-1, row), index(cols, row)]));
    let solid = draft.solid().ones().map(|cell| size.cell(cell));
    for cell in border.chain(solid.map(|cell| index(cell.col, cell.row))) {
        links[usize::from(cells[cell] >> UP)].mark(&mut cells, cell, 0..UP);
    }
    let start = index(start.col, start.row);
    let open = search(&mut cells, links, stream, start, draft.cancel())?;
    for (row, sides) in (0..).zip(draft.open.chunks_mut(size.cols as usize)) {
        sides.copy_from_slice(&open[index(0, row)..][..sides.len()]);
    }
    Ok(())
}

/// Returns the open sides of each cell.
#[inline(never)]
fn search(
    cells: &mut [u8],
    links: [Links; 4],
    mut stream: Stream,
    mut cell: usize,
    cancel: &Cancel,
) -> Result<Vec<u8>> {
    let (mut open, mut forks) = (vec![0; cells.len()], Forks::default());
    let (mut state, mut opened) = (cells[cell], 0);
    loop {
        if state & HORIZONTAL == 0 {
            cancel.check()?;
            open[cell] = opened;
            links[usize::from(state >> UP)].mark(cells, cell, 0..UP);
            while state & HORIZONTAL == 0 {
                let Some(fork) = forks.pop() else {
                    return Ok(open);
                };
                (cell, state) = (fork, cells[fork]);
            }
            opened = open[cell];
        }
        let (sides, own) = (state & HORIZONTAL, &links[usize::from(state >> UP)]);
        let side = CHOICES[stream.below(ROLLS)][usize::from(sides)];
        let (next, back) = own.follow(cell, side);
        open[cell] = opened | 1 << side;
        // Read before this cell is marked in it, so that the load does not wait for that store.
        (state, opened) = (cells[next] & !back, back);
        forks.push_if(sides != 1 << side, cell);
        own.mark(cells, cell, 0..UP);
        cell = next;
    }
}
