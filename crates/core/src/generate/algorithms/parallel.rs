//! Depth-first search on many threads: tiles are carved apart, and joined by a spanning tree.

use bevy_tasks::TaskPool;

use super::{Draft, Result, SquareDraft, Stream, depth_first, strip::Strip};
use crate::{
    generate::random::derive,
    grid::{
        Bits, Cell,
        Direction::{East, South, Up},
        MazeSize,
    },
};

/// The columns and rows of a tile, which then fits a core's cache. It takes in every floor.
const TILE: u32 = 256;

pub(super) fn carve(draft: &mut SquareDraft, seed: u64, pool: &TaskPool) -> Result {
    let (size, recorded) = (draft.size(), draft.log.is_some());
    // A thin maze gets longer tiles, so that each is still worth a task.
    let cols = TILE.max(TILE * TILE / size.rows);
    let rows = TILE.max(TILE * TILE / size.cols);
    let grid = MazeSize::new(size.cols.div_ceil(cols), size.rows.div_ceil(rows), 1);
    let place = |tile: usize| {
        let Cell { col, row, .. } = grid.cell(tile);
        let (col, row) = (col as u32 * cols, row as u32 * rows);
        let (cols, rows) = (cols.min(size.cols - col), rows.min(size.rows - row));
        let extent = MazeSize::new(cols, rows, size.floors);
        (Cell::new(col as i32, row as i32, 0), extent)
    };
    let (cancel, weights) = (&draft.cancel.clone(), draft.weights);
    let carved = |size: MazeSize, stream: Stream, recorded: bool| {
        cancel.check()?;
        let mut tile = SquareDraft::new(size, Bits::default(), recorded, cancel);
        tile.weights = weights;
        depth_first::carve_squares(&mut tile, stream).map(|()| tile)
    };
    let mut tiles = pool.scope(|scope| {
        for tile in 0..grid.cell_count() {
            let stream = Stream::new(derive(seed, "tile", tile as u64), "carve");
            scope.spawn(async move { (tile, carved(place(tile).1, stream, recorded)) });
        }
    });
    tiles.sort_by_key(|&(at, _)| at);
    for (at, tile) in tiles {
        cancel.check()?;
        paste(draft, &tile?, place(at).0);
    }

    let tree = carved(grid, Stream::new(seed, "tile tree"), false)?.maze;
    let mut stream = Stream::new(seed, "tile doors");
    for (plane, side) in [(&tree.planes.east, East), (&tree.planes.south, South)] {
        for (origin, extent) in plane.ones().map(place) {
            let mut door = extent.cell(stream.below(extent.cell_count()));
            match side {
                East => door.col = extent.last().col,
                _ => door.row = extent.last().row,
            }
            draft.open(size.index(origin) + size.index(door), side);
        }
    }
    Ok(())
}

/// Copies a tile's passages to their place.
fn paste(draft: &mut SquareDraft, tile: &SquareDraft, origin: Cell) {
    let (size, extent) = (draft.size(), tile.size());
    let place = |index: usize| size.index(origin) + size.index(extent.cell(index));
    let planes = &tile.maze.planes;
    let planes = [&planes.east, &planes.south, &planes.up];
    for strip in Strip::all(extent) {
        let first = place(strip.first);
        for (plane, side) in planes.into_iter().zip([East, South, Up]) {
            if !plane.words.is_empty() {
                let cells = plane.word_at(strip.first as isize) & strip.cells;
                draft.open_strip_unrecorded(first, side, cells);
            }
        }
    }
    for (index, side, _) in tile.log.iter().flatten().map(|change| change.unpack()) {
        draft.record(place(index), side, true);
    }
}

#[cfg(test)]
mod tests {
    use bevy_tasks::TaskPoolBuilder;

    use super::*;
    use crate::{
        generate::Share,
        grid::{Cancel, MazeError},
    };

    // Not in the suite, since the public API has only Bevy's one pool for the whole process.
    #[test]
    fn any_number_of_threads_carves_the_same_maze() {
        for size in [MazeSize::new(700, 600, 1), MazeSize::new(300, 520, 2)] {
            let [one, two, seven] = [1, 2, 7].map(|threads| {
                let pool = TaskPoolBuilder::new().num_threads(threads).build();
                assert_eq!(pool.thread_num(), threads);
                let mut draft = SquareDraft::new(size, Bits::default(), false, &Cancel::default());
                draft.weights.vertical = Share::new(0.1);
                carve(&mut draft, 7, &pool).unwrap();
                draft.maze
            });
            assert_eq!(one.stats().regions, 1);
            assert!(one == two && one == seven, "{size}");
        }
    }

    #[test]
    fn no_tile_is_carved_once_it_is_cancelled() {
        let size = MazeSize::new(700, 600, 1);
        let mut draft = SquareDraft::new(size, Bits::default(), false, &Cancel::default());
        draft.cancel.cancel();
        assert_eq!(
            carve(&mut draft, 7, &TaskPool::new()),
            Err(MazeError::Cancelled)
        );
        assert_eq!(draft.maze.passage_count(), 0);
    }
}
