//! The outline of a cave, grown cell by cell from the middle of its plot.

use super::outline::Outline;
use crate::{
    dungeon::Footprint,
    generate::random::Stream,
    grid::{Cell, Direction},
};

/// It reaches out to each of `arms`.
pub(super) fn grow<'a>(
    footprint: Footprint,
    arms: impl Iterator<Item = &'a Cell>,
    random: &mut Stream,
) -> Outline {
    let (min, middle) = (footprint.min, footprint.center());
    let Footprint { cols, rows, .. } = footprint;
    let mut outline = Outline::new(footprint, |_, _| false);
    let area = footprint.area() as usize;
    let mut wanted = (area * (48 + random.below(20)) / 100).max(4.min(area));
    let mut edge: Vec<Cell> = vec![middle];
    while wanted > 0 && !edge.is_empty() {
        // Of two cells, the one that fills a hollow or lies further from the corners is taken. So
        // the cave is round, but not smooth.
        let rating = |&at: &usize| {
            let cell = edge[at];
            let around = Direction::HORIZONTAL.map(|side| outline.is_floor(cell.neighbor(side)));
            let off = |at: i32, length: i32| (2 * at + 1 - length).abs() * 4 / length;
            4 * around.iter().filter(|&&is_floor| is_floor).count() as i32
                - off(cell.col - min.col, cols) * off(cell.row - min.row, rows)
        };
        let [a, b] = [(); 2].map(|()| random.below(edge.len()));
        let cell = edge.swap_remove(std::cmp::max_by_key(a, b, rating));
        outline.add_floor(cell);
        wanted -= 1;
        for next in Direction::HORIZONTAL.map(|side| cell.neighbor(side)) {
            let is_listed =
                |side| next.neighbor(side) != cell && outline.is_floor(next.neighbor(side));
            if outline.is_rock(next) && !Direction::HORIZONTAL.into_iter().any(is_listed) {
                edge.push(next);
            }
        }
    }
    for &(mut cell) in arms {
        while outline.is_rock(cell) {
            outline.add_floor(cell);
            let (east, south) = (middle.col - cell.col, middle.row - cell.row);
            match east.abs() > south.abs() {
                true => cell.col += east.signum(),
                false => cell.row += south.signum(),
            }
        }
    }
    outline
}
