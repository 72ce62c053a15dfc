//! All that steering needs to know about a square cell, packed into 32 bits.

use super::nav_grid::NavGrid;
use crate::grid::{Cell, Direction, Sides};

/// What is in a corner of a cell, as an index into a body's clearances.
pub(super) const POST: usize = 1;
/// A hole to walk round.
pub(super) const HATCH: usize = 2;

/// A cell's sides, corners, ladders and stairs. It is never 0.
#[derive(Clone, Copy)]
pub(super) struct CellFlags(pub(super) u32);

// Where each part begins, after the six bits of the open sides.
const NEARER: u32 = 6;
const CORNERS: u32 = 12;
const STAIRS: u32 = 20;
const READ: u32 = 21;

impl CellFlags {
    /// `nearer` holds the sides that lead towards the target.
    pub(super) fn read(nav: &NavGrid, cell: Cell, nearer: Sides) -> Self {
        use Direction::*;
        let flight = nav.grid.passages().stairs_at(cell);
        let is_open = |side: &Direction| match flight {
            // The wall under a flight's top step is in nobody's way.
            Some(flight) => [flight.facing, flight.facing.opposite()].contains(side),
            None if side.is_vertical() => nav.is_open(cell, *side),
            None => nav.can_cross(cell, *side),
        };
        let open: Sides = Direction::ALL.into_iter().filter(is_open).collect();
        let mut corners = [(West, North), (East, North), (West, South), (East, South)]
            .map(|(x, z)| usize::from(nav.has_post(cell, x, z)) * POST);
        // In 2D, the target may itself be on a ladder.
        let avoided: &[Direction] = match nav.is_flat {
            false => &[Down],
            true if nav.climbs && nearer.bits() != 0 => &[Down, Up],
            true => &[],
        };
        for &side in avoided {
            if open.contains(side) && !nearer.contains(side) {
                let ladder = nav.layout.ladder(cell.min(cell.neighbor(side)));
                corners[if ladder.facing == North { 0 } else { 3 }] = HATCH;
            }
        }
        let corners = (corners.iter()).rfold(0, |bits, &it| bits << 2 | it as u32);
        Self(
            u32::from(open.bits())
                | u32::from(nearer.bits()) << NEARER
                | corners << CORNERS
                | u32::from(flight.is_some()) << STAIRS
                | 1 << READ,
        )
    }

    /// The horizontal sides that the body may cross, and `Up` and `Down` where there is a ladder.
    #[inline]
    pub(super) fn open(self) -> Sides {
        Sides(self.0 as u8 & 63)
    }

    /// The sides that lead a step nearer to the target: horizontal ones, or one vertical one.
    #[inline]
    pub(super) fn nearer(self) -> Sides {
        Sides((self.0 >> NEARER) as u8 & 63)
    }

    /// What is in a corner: 0 for nothing, [`POST`] or [`HATCH`]. 1 is east, and south.
    #[inline]
    pub(super) fn corner(self, [x, z]: [usize; 2]) -> usize {
        (self.0 >> (CORNERS as usize + 2 * x + 4 * z)) as usize & 3
    }

    #[inline]
    pub(super) fn is_stairs(self) -> bool {
        self.0 >> STAIRS & 1 == 1
    }
}
