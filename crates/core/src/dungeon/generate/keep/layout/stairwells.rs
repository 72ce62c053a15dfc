//! Flights of stairs, each from a plot of this floor to a new one on the next.

use super::{
    builder::{Builder, PATIENCE, Site},
    plots::Port,
};
use crate::{
    dungeon::generate::footprint::Footprint,
    grid::{Direction, Stairs},
};

impl Builder<'_> {
    /// Adds the flight without which the next floor could not be reached.
    pub(super) fn add_first_flight(&mut self, way: Direction) -> Option<()> {
        self.promised -= 1;
        (0..4 * PATIENCE).find_map(|nth| self.try_flight(way, nth))
    }

    pub(super) fn add_flight(&mut self, way: Direction) -> Option<()> {
        (0..PATIENCE / 8).find_map(|nth| self.try_flight(way, nth))
    }

    /// A cell outside a door, the flight straight on or along the wall, a cell, and a room.
    fn try_flight(&mut self, way: Direction, nth_try: usize) -> Option<()> {
        let parent = self.recent_plot(nth_try);
        let port = self.any_port(parent)?;
        let (run, length) = (self.onward_from(port.side), self.config.stair_length);
        let near = port.out(1);
        let far = near.moved(run, length + 1).neighbor(way);
        let halves = [
            Footprint::between(near, near.moved(run, length)),
            Footprint::between(far, far.moved(run, -length)),
        ];
        if !halves.iter().all(|half| self.ground.has_room_for(half)) {
            return None;
        }
        halves.iter().for_each(|half| self.ground.take(half, None));
        let was_cave = self.is_cave;
        self.is_cave = self.next_is_cave;
        let side = self.onward_from(run);
        let shape = self.plain_shape(nth_try * 5 / PATIENCE);
        let room = self.fit_to(Port { cell: far, side }, 0, shape);
        let stairs = match way {
            Direction::Up => Stairs::new(near.neighbor(run), run, length as u32),
            _ => Stairs::new(far.moved(run, -1), run.opposite(), length as u32),
        };
        match room {
            Some((footprint, facing)) => {
                let ports = [port, facing];
                self.build(
                    Site {
                        footprint,
                        parent,
                        ports,
                    },
                    Some(stairs),
                );
            }
            None => halves.iter().for_each(|half| self.ground.release(half)),
        }
        self.is_cave = was_cave;
        room.map(drop)
    }

    /// Straight on, left or right.
    fn onward_from(&mut self, heading: Direction) -> Direction {
        Direction::HORIZONTAL[(heading as usize + 3 + self.random.below(3)) % 4]
    }
}
