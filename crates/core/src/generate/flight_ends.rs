//! The two ends of each flight, which an algorithm treats as one cell.

use crate::{
    grid::{Direction, MazeSize, Stairs},
    solve::Strides,
};

/// The cells that a flight fills. Two rise at 28° in the default layout.
pub(super) const FLIGHT_LENGTH: u32 = 2;

/// Which cells are the approach or the landing of a flight. No cell is two of those.
#[derive(Default)]
pub(super) struct FlightEnds {
    /// For each cell 0, or 1 to 4 for an approach and 5 to 8 for a landing, by the flight's facing.
    /// Empty where there are no flights.
    kinds: Vec<u8>,
    /// What each kind adds to an index to reach the other end.
    across: [usize; 9],
}

impl FlightEnds {
    pub(super) fn new(size: MazeSize, flights: &[Stairs]) -> Self {
        let (strides, mut across) = (Strides::new(size), [0; 9]);
        for facing in Direction::HORIZONTAL {
            let along = (0..=FLIGHT_LENGTH).fold(0, |index, _| strides.step(index, facing));
            let up = strides.step(along, Direction::Up);
            (across[1 + facing as usize], across[5 + facing as usize]) = (up, up.wrapping_neg());
        }
        let mut kinds = vec![0; size.cell_count()];
        for flight in flights {
            kinds[size.index(flight.approach())] = 1 + flight.facing as u8;
            kinds[size.index(flight.landing())] = 5 + flight.facing as u8;
        }
        Self { kinds, across }
    }

    /// The other end of the flight that ends in this cell.
    #[inline]
    pub(super) fn beyond(&self, index: usize) -> Option<usize> {
        let kind = *self.kinds.get(index).filter(|&&kind| kind != 0)?;
        Some(index.wrapping_add(self.across[usize::from(kind)]))
    }

    /// Forgets the flight that ends in this cell, and gives it.
    pub(super) fn take(&mut self, size: MazeSize, index: usize) -> Option<Stairs> {
        let far = self.beyond(index)?;
        let approach = index.min(far);
        let facing = Direction::HORIZONTAL[usize::from(self.kinds[approach]) - 1];
        (self.kinds[index], self.kinds[far]) = (0, 0);
        let foot = size.cell(approach).neighbor(facing);
        Some(Stairs::new(foot, facing, FLIGHT_LENGTH))
    }
}
