//! Flights of stairs in place of ladders.
//!
//! They are placed before the algorithm runs, each where a corridor can still pass it, so no floor
//! is cut in two. The algorithm sees their cells as rock and their two ends as one cell, and so its
//! tree takes in every flight.

mod pieces;
mod sites;

use self::{pieces::Pieces, sites::Sites};
use super::{Draft, Ends, FlightEnds, Result, Share, SquareDraft, Stream};
use crate::grid::{Cell, Direction, MazeError};

/// At a vertical weight of 1, two floors get a further flight for so many cells that they share.
const CELLS_PER_FLIGHT: usize = 16;
/// The layouts that are tried when a seed's own leaves a tight mask in pieces. They are the same
/// for all seeds, so that settings work with every seed or with none.
const FALLBACK_LAYOUTS: u64 = 8;
/// Under one cell in so many may be out of every flight's reach, and become solid.
const LOST_ONE_IN: usize = 50;

/// Refuses a draft's shape unless flights can join its floors for every seed.
pub(super) fn check(draft: &SquareDraft, ends: Ends) -> Result {
    join_floors(draft, ends, &mut spare_stream(0)).map(|_| ())
}

/// Chooses the flights, and makes their cells solid until [`build`].
pub(super) fn place(draft: &mut SquareDraft, ends: Ends, seed: u64, vertical: Share) -> Result {
    let mut stream = Stream::new(seed, "stairs");
    let (mut sites, pieces) = join_floors(draft, ends, &mut stream)?;
    for index in pieces.lost() {
        draft.maze.mark_solid(sites.cell(index), true);
        sites.fill(index);
    }
    let cells = sites.stride(Direction::Up);
    for (floor, shared) in pieces.shared_cells {
        let mut wanted = (vertical.of(shared) + CELLS_PER_FLIGHT / 2) / CELLS_PER_FLIGHT;
        // A crowded floor may have no room left, so the attempts are bounded.
        for _ in 0..2 * cells {
            draft.cancel.check()?;
            if wanted == 0 {
                break;
            }
            let foot = floor * cells + stream.below(cells);
            wanted -= usize::from(sites.try_flight(foot, &mut stream));
        }
    }
    let flights = sites.into_flights();
    for cell in flights.iter().flat_map(|flight| flight.cells()) {
        draft.maze.mark_solid(cell, true);
    }
    draft.flight_ends = FlightEnds::new(draft.size(), &flights);
    *draft.maze.stairs_mut() = flights;
    Ok(())
}

/// Opens the way along each placed flight.
pub(super) fn build(draft: &mut SquareDraft) {
    let size = draft.size();
    for nth in 0..draft.maze.stairs().len() {
        let flight = draft.maze.stairs()[nth];
        for cell in flight.cells() {
            draft.maze.mark_solid(cell, false);
            let is_headroom = cell.floor > flight.foot.floor;
            let behind = flight.facing.opposite();
            let side = if is_headroom { flight.facing } else { behind };
            draft.open_unrecorded(size.index(cell), side);
        }
        draft.open_unrecorded(size.index(flight.head()), Direction::Up);
    }
}

/// The fewest flights that make the floors one, by the `own` stream or else a spare one.
fn join_floors(draft: &SquareDraft, ends: Ends, own: &mut Stream) -> Result<(Sites, Pieces)> {
    let kept = match ends {
        Ends::Cells { entrance, exit } => vec![entrance, exit],
        Ends::Corners | Ends::Longest => Vec::new(),
    };
    let attempt = |stream: &mut Stream| {
        let mut sites = Sites::new(&draft.maze, &kept);
        let pieces = Pieces::join(&mut sites, stream, &draft.cancel)?;
        let lost = || pieces.lost().map(|index| sites.cell(index));
        let is_too_much = pieces.lost().count() * LOST_ONE_IN >= draft.open_cells();
        let lost_end = lost().find(|cell| kept.contains(cell));
        let refused = lost_end.or(lost().next().filter(|_| is_too_much));
        refused.map_or(Ok((sites, pieces)), |cell| Err(out_of_reach(cell)))
    };
    (0..FALLBACK_LAYOUTS).fold(attempt(own), |best, nth| match best {
        Ok(_) | Err(MazeError::Cancelled) => best,
        Err(_) => attempt(&mut spare_stream(nth)),
    })
}

fn spare_stream(nth: u64) -> Stream {
    Stream::new(nth, "spare stairs")
}

fn out_of_reach(cell: Cell) -> MazeError {
    let reason = format!(
        "no flight reaches the area at {cell}: a flight needs 3 cells in a line on both floors, \
         and room to walk past it"
    );
    MazeError::conflict("stairs", "the mask", reason)
}
