//! Sparseness: fill dead ends back in, a cell at a time.

use super::{Draft, Result, Share, SquareDraft, Stream};
use crate::{
    grid::{Direction, Stairs},
    solve::each_side,
};

/// Keeps the headroom over a flight's foot from counting as a dead end.
const HEADROOM: u8 = 0x40;

/// Fills `share` of the cells that are off the route. The maze must be a tree, with its ends set.
pub(crate) fn fill(draft: &mut SquareDraft, mut stream: Stream, share: Share) -> Result {
    let (size, maze) = (draft.size(), &draft.maze);
    let ends = [maze.entrance(), maze.exits()[0]].map(|cell| size.index(cell));
    let steps = maze.route_steps(&draft.cancel)?;
    let mut open = draft.passages();
    for flight in maze.stairs() {
        open[size.index(flight.foot.neighbor(Direction::Up))] |= HEADROOM;
    }
    let is_dead_end =
        |open: &[u8], cell: usize| open[cell].is_power_of_two() && !ends.contains(&cell);
    let mut dead_ends: Vec<u32> = (draft.cancel.interrupt(0..open.len() as u32))
        .filter(|&cell| is_dead_end(&open, cell as usize))
        .collect();
    let mut wanted = share.of(draft.open_cells() - steps - 1);
    while wanted > 0 && !dead_ends.is_empty() {
        draft.cancel.check()?;
        let cell = dead_ends.swap_remove(stream.below(dead_ends.len())) as usize;
        let (filled, next) = match draft.flight_ends.take(size, cell) {
            None => (1, fill_cell(draft, &mut open, cell)),
            Some(flight) => fill_half(draft, &mut open, flight, cell),
        };
        wanted = wanted.saturating_sub(filled);
        if is_dead_end(&open, next) {
            dead_ends.push(next as u32);
        }
    }
    let mut flights = std::mem::take(draft.maze.stairs_mut());
    flights.retain(|flight| draft.maze.is_open(flight.head(), Direction::Up));
    *draft.maze.stairs_mut() = flights;
    draft.cancel.check()
}

/// Fills a cell that has one way out at most, and gives the cell beyond that, or else itself.
fn fill_cell(draft: &mut SquareDraft, open: &mut [u8], cell: usize) -> usize {
    draft.maze.mark_solid_at(cell, true);
    let side = each_side(open[cell]).next();
    side.map_or(cell, |side| close(draft, open, cell, side))
}

/// Takes away a flight that leads only to `end`, and fills that floor's part of it. Gives how many
/// cells that was, and the dead end that is left on the other floor.
fn fill_half(
    draft: &mut SquareDraft,
    open: &mut [u8],
    flight: Stairs,
    end: usize,
) -> (usize, usize) {
    let [head, over_foot] =
        [flight.head(), flight.foot.neighbor(Direction::Up)].map(|cell| draft.size().index(cell));
    let is_landing = end == draft.size().index(flight.landing());
    open[over_foot] &= !HEADROOM;
    close(draft, open, head, Direction::Up);
    let filled = flight.length as usize + 1;
    (0..filled).fold(end, |cell, _| fill_cell(draft, open, cell));
    (filled, if is_landing { head } else { over_foot })
}

fn close(draft: &mut SquareDraft, open: &mut [u8], cell: usize, side: Direction) -> usize {
    draft.set(cell, side, false);
    let next = draft.strides.step(cell, side);
    open[cell] &= !side.bit();
    open[next] &= !side.opposite().bit();
    next
}
