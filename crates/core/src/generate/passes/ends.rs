//! Ends: place the entrance and the exit, and open the outer wall beside them.

use std::{cmp::Reverse, ops::RangeInclusive};

use bevy_math::IVec3;

use super::{Draft, Ends, Result, SquareDraft};
use crate::grid::{Bits, Cell, Direction, Passages};

/// Moves the entrance and the exit of a maze that is all one region.
///
/// Once it is certain that the route of [`Ends::Longest`] will not have the `wanted` steps, the
/// search settles for a pair that hasn't either.
pub(crate) fn place(draft: &mut SquareDraft, ends: Ends, wanted: &RangeInclusive<u32>) -> Result {
    let [entrance, exit] = match ends {
        Ends::Corners => {
            let entrance = nearest_on_rim(draft, Cell::default(), None);
            let exit = nearest_on_rim(draft, draft.size().last(), Some(entrance));
            [entrance, exit]
        }
        Ends::Longest => farthest_apart(draft, wanted)?,
        Ends::Cells { entrance, exit } => [entrance, exit],
    };
    draft.cancel.check()?;
    draft.maze.set_entrance(entrance)?;
    draft.maze.set_exits([exit])
}

/// Opens the outer wall beside the entrance and the exit, where there is one.
pub(crate) fn open_gaps(draft: &mut SquareDraft) {
    use Direction::{East, North, South, West};
    let size = draft.size();
    for (cell, sides) in [
        (draft.maze.entrance(), [West, North, South, East]),
        (draft.maze.exits()[0], [East, South, North, West]),
    ] {
        let is_outer = |&side: &Direction| !size.contains(cell.neighbor(side));
        if let Some(side) = sides.into_iter().find(is_outer) {
            draft.set(size.index(cell), side, true);
        }
    }
}

/// The corner itself unless it is solid, since no flight fits there. Otherwise `taken` serves only
/// if no other cell does.
fn nearest_on_rim(draft: &SquareDraft, corner: Cell, taken: Option<Cell>) -> Cell {
    let maze = &draft.maze;
    if !maze.is_solid(corner) {
        return corner;
    }
    let is_edge = |cell: Cell, side| !maze.is_walkable(cell.neighbor(side));
    let on_rim = |cell| (Direction::HORIZONTAL.iter()).any(|&side| is_edge(cell, side));
    let point = |cell: Cell| IVec3::new(cell.col, cell.row, cell.floor).as_i64vec3();
    let squared_distance = |cell| point(cell).distance_squared(point(corner));
    (draft.cancel.interrupt(maze.size().cells()))
        .filter(|&cell| maze.is_walkable(cell) && on_rim(cell) && maze.stairs_at(cell).is_none())
        .min_by_key(|&cell| (Some(cell) == taken, squared_distance(cell)))
        .unwrap_or(corner)
}

/// The ends of the longest shortest route, in reading order. Neither is on a flight.
fn farthest_apart(draft: &SquareDraft, wanted: &RangeInclusive<u32>) -> Result<[Cell; 2]> {
    let size = draft.size();
    let is_tree = draft.maze.passage_count() < draft.open_cells();
    // Each flood bounds how far every cell can be from its own farthest one. Floods start by turns
    // where the upper bound is highest and the lower lowest, until no cell can beat the best pair.
    let mut bounds = vec![(0, u32::MAX); if is_tree { 0 } else { size.cell_count() }];
    let max_floods = ((1 << 24) / size.cell_count()).max(16);
    let on_flights = Bits::from_cells(size, draft.maze.stairs().iter().flat_map(|it| it.cells()));
    let flight = draft.maze.stairs().first();
    let mut from = flight.map_or(size.cell(draft.nth_cell(0)), |flight| flight.approach());
    let (mut longest, mut ends) = (0, [from; 2]);
    for flood in 0..if is_tree { 2 } else { max_floods } {
        let field = draft.maze.distances_to(from, &draft.cancel)?;
        let distance_at = |index| field.distance_at(index).filter(|_| !on_flights.get(index));
        let (mut far, mut reach) = field.farthest().unwrap_or((from, 0));
        if on_flights.get(size.index(far)) {
            let reached = (0..size.cell_count()).filter_map(|at| Some((distance_at(at)?, at)));
            (far, reach) = (reached.max()).map_or((from, 0), |(steps, at)| (size.cell(at), steps));
        }
        if reach > longest {
            (longest, ends) = (reach, [from.min(far), from.max(far)]);
        }
        for (index, (lower, upper)) in draft.cancel.interrupt(bounds.iter_mut().enumerate()) {
            let distance = distance_at(index);
            *lower = distance.map_or(0, |steps| steps.max(reach - steps).max(*lower));
            *upper = distance.map_or(0, |steps| (reach + steps).min(*upper));
        }
        draft.cancel.check()?;
        let cells = bounds.iter().enumerate();
        let outermost = cells.clone().filter(|(_, bound)| bound.1 > longest);
        from = match outermost.min_by_key(|(_, bound)| Reverse(bound.1)) {
            None if is_tree => far,
            None => break,
            // After two floods the pair is nearly the best, and serves to report the length.
            Some((_, &(_, most)))
                if flood > 0 && (most < *wanted.start() || longest > *wanted.end()) =>
            {
                break;
            }
            Some((outer, _)) if flood % 2 == 0 => size.cell(outer),
            Some((outer, _)) => {
                let innermost = cells
                    .filter(|(_, bound)| bound.0 < bound.1)
                    .min_by_key(|(_, bound)| bound.0);
                size.cell(innermost.map_or(outer, |(inner, _)| inner))
            }
        };
    }
    Ok(ends)
}
