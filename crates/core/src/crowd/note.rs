//! All that steering needs to know of a cell, in one word.

use crate::{
    geometry::MazeLayout,
    grid::{Cell, Direction, Passages, Sides},
};

/// A level, as one kind of body finds it.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Ways<'a> {
    pub grid: &'a dyn Passages,
    pub layout: &'a MazeLayout,
    /// Whether it may leave a cell by a side that is open in the grid.
    pub door_rule: &'a dyn Fn(Cell, Direction) -> bool,
    pub climbs: bool,
    /// Whether the level is in 2D, where no hatch is a hole, and a step onto a ladder changes the floor.
    pub is_flat: bool,
}

impl Ways<'_> {
    /// Whether the body may cross a side. Either cell may be a landing.
    pub(super) fn lead(&self, cell: Cell, side: Direction) -> bool {
        self.is_open(cell, side) && self.allow(cell, side)
    }

    /// Whether it may cross a side that is open.
    pub(super) fn allow(&self, cell: Cell, side: Direction) -> bool {
        if side.is_vertical() {
            self.climbs || self.grid.stairs_at(cell).is_some()
        } else {
            (self.door_rule)(cell, side)
        }
    }

    /// The cell itself, or for a landing the cell that its gap is in.
    pub(super) fn inside(&self, cell: Cell) -> Option<Cell> {
        if self.grid.contains(cell) {
            return Some(cell);
        }
        let mut sides = Direction::HORIZONTAL.into_iter();
        Some(cell.neighbor(sides.find(|&side| self.is_open(cell, side))?))
    }

    fn is_open(&self, cell: Cell, side: Direction) -> bool {
        if self.grid.contains(cell) {
            self.grid.is_open(cell, side)
        } else {
            self.grid.is_open(cell.neighbor(side), side.opposite())
        }
    }

    /// Whether a wall ends at the corner between two sides of a cell, or a door that stops the body.
    fn has_post(&self, cell: Cell, x: Direction, z: Direction) -> bool {
        let is_free = |(cell, side): (Cell, Direction)| {
            self.lead(cell, side) && self.allow(cell.neighbor(side), side.opposite())
        };
        let sides = [
            (cell, x),
            (cell, z),
            (cell.neighbor(x), z),
            (cell.neighbor(z), x),
        ];
        !sides.into_iter().all(is_free)
    }
}

/// What is in a corner of a cell, as an index into a body's berths.
pub(super) const POST: usize = 1;
/// A hole to walk round.
pub(super) const HATCH: usize = 2;

/// A cell's sides, corners, ladders and stairs. It is never 0.
#[derive(Clone, Copy)]
pub(super) struct Note(pub(super) u32);

// Where each part begins, after the six bits of the open sides.
const NEARER: u32 = 6;
const CORNERS: u32 = 12;
const STAIRS: u32 = 20;
const READ: u32 = 21;

impl Note {
    /// `nearer` holds the sides that lead towards the target.
    pub(super) fn read(ways: &Ways, cell: Cell, nearer: Sides) -> Self {
        use Direction::*;
        let flight = ways.grid.stairs_at(cell);
        let is_open = |side: &Direction| match flight {
            // The wall under a flight's top step is in nobody's way.
            Some(flight) => [flight.facing, flight.facing.opposite()].contains(side),
            None if side.is_vertical() => ways.is_open(cell, *side),
            None => ways.lead(cell, *side),
        };
        let open: Sides = Direction::ALL.into_iter().filter(is_open).collect();
        let mut corners = [(West, North), (East, North), (West, South), (East, South)]
            .map(|(x, z)| usize::from(ways.has_post(cell, x, z)) * POST);
        // In 2D, the target may itself be on a ladder.
        let avoided: &[Direction] = match ways.is_flat {
            false => &[Down],
            true if ways.climbs && nearer.bits() != 0 => &[Down, Up],
            true => &[],
        };
        for &side in avoided {
            if open.contains(side) && !nearer.contains(side) {
                let ladder = ways.layout.ladder(cell.min(cell.neighbor(side)));
                corners[if ladder.facing == North { 0 } else { 3 }] = HATCH;
            }
        }
        let corners = corners
            .iter()
            .rev()
            .fold(0, |bits, &it| bits << 2 | it as u32);
        Self(
            u32::from(open.bits())
                | u32::from(nearer.bits()) << NEARER
                | corners << CORNERS
                | u32::from(flight.is_some()) << STAIRS
                | 1 << READ,
        )
    }

    /// The level sides that the body may cross, and `Up` and `Down` where there is a ladder.
    #[inline]
    pub(super) fn open(self) -> Sides {
        Sides(self.0 as u8 & 63)
    }

    /// The sides that lead a step nearer to the target: level ones, or one that is not.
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
