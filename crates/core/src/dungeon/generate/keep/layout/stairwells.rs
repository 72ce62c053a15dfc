//! Flights of stairs, each from a plot of this floor to a new one on the next.

use super::{
    builder::{Builder, MAX_TRIES},
    plot_grid::{FREE, RESERVED},
    plots::Port,
};
use crate::{
    dungeon::Footprint,
    grid::{Direction, Stairs},
};

impl Builder<'_> {
    /// Adds the flight without which the next floor could not be reached.
    pub(super) fn add_first_flight(&mut self, way: Direction) -> Option<()> {
        self.reserved -= 1;
        (0..4 * MAX_TRIES).find_map(|nth| self.try_flight(way, nth))
    }

    pub(super) fn add_flight(&mut self, way: Direction) -> Option<()> {
        (0..MAX_TRIES / 8).find_map(|nth| self.try_flight(way, nth))
    }

    /// A cell outside a door, the flight straight on or along the wall, a cell, and a room.
    fn try_flight(&mut self, way: Direction, nth_try: usize) -> Option<()> {
        let parent = self.recent_plot(nth_try);
        let port = self
            .any_port(parent)
            .filter(|&it| self.door_type(parent, it).is_none())?;
        let (run, length) = (self.onward_from(port.side), self.config.stair_length);
        let near = port.out(1);
        let far = near.moved(run, length + 1).neighbor(way);
        let halves = [
            Footprint::between(near, near.moved(run, length)),
            Footprint::between(far, far.moved(run, -length)),
        ];
        if !halves.iter().all(|half| self.grid.has_room_for(half)) {
            return None;
        }
        halves
            .iter()
            .for_each(|half| self.grid.fill(half, RESERVED));
        let was_cave = std::mem::replace(&mut self.is_cave, self.next_is_cave);
        let side = self.onward_from(run);
        let shape = self.plain_shape(nth_try * 5 / MAX_TRIES);
        let site = self.fit_to(parent, Port { cell: far, side }, 0, shape);
        let stairs = match way {
            Direction::Up => Stairs::new(near.neighbor(run), run, length as u32),
            _ => Stairs::new(far.moved(run, -1), run.opposite(), length as u32),
        };
        if let Some(mut site) = site {
            site.ports[0] = port;
            self.build(site, Some(stairs));
        } else {
            halves.iter().for_each(|half| self.grid.fill(half, FREE));
        }
        self.is_cave = was_cave;
        site.map(drop)
    }

    /// Straight on, left or right.
    fn onward_from(&mut self, heading: Direction) -> Direction {
        Direction::HORIZONTAL[(heading as usize + 3 + self.random.below(3)) % 4]
    }
}
