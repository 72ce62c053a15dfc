//! Rooms that winning doesn't need, behind secret doors and optional locks.

use super::planner::{Plan, PlannedRoom, Role};
use crate::dungeon::{Failure, Gate, RoomPlace};

/// How many rooms on from its lock an optional key may lie.
const KEY_RANGE: usize = 6;

impl Plan<'_> {
    /// Puts `gate` before dead ends, until there are `most` of it or as many as are wanted.
    pub(super) fn hide_rooms(&mut self, gate: Gate, most: usize) {
        let allowed = most.saturating_sub(self.built[gate as usize]);
        let count = self.remaining(gate).min(allowed);
        // Each plot, its link, and the plot before it.
        let spare_end = |plot: usize| {
            let link = self.rooms[plot].way_in?;
            (self.is_spare(plot) && self.is_dead_end(plot) && self.gate(link).is_none())
                .then(|| (plot, link, self.layout.links[link].other(plot)))
        };
        let mut ends: Vec<_> = (0..self.layout.plots.len()).filter_map(spare_end).collect();
        self.random.shuffle(&mut ends);
        let needed = self.config.keep.demand(RoomPlace::DeadEnd);
        let spare = ends.len().saturating_sub(needed);
        // A lock should be seen from the main way, and a hall makes a poor hiding place.
        let (least, most) = self.config.room_sizes;
        ends.sort_by_key(|&(plot, _, from)| {
            let is_hall = self.layout.plots[plot].footprint.area() > least * most + most;
            let is_passed = self.rooms[from].role == Role::MainWay;
            (gate == Gate::OptionalLock && !is_passed, is_hall)
        });
        for (_, link, from) in ends.into_iter().take(count.min(spare)) {
            self.attach_room(from, link, Role::Treasure, Some(gate));
        }
    }

    /// Whether a room is off the main way, and has no purpose yet.
    pub(super) fn is_spare(&self, plot: usize) -> bool {
        let room = &self.rooms[plot];
        room.role == Role::Side
            && room.opens.is_empty()
            && self.layout.plots[plot].footprint.kind.is_none()
    }

    /// Lays each key a little further on than its lock, where neither a secret nor a key is needed
    /// that winning doesn't need.
    pub(super) fn lay_optional_keys(&mut self) -> Result<(), Failure> {
        let progress = |room: &PlannedRoom| (room.main_index, room.steps);
        let may_hold =
            |&plot: &usize| self.rooms[plot].role != Role::Treasure && self.may_hold_key(plot);
        let mut holders: Vec<usize> = (0..self.layout.plots.len()).filter(may_hold).collect();
        let rooms = &mut self.rooms;
        holders.sort_by_key(|&plot| progress(&rooms[plot]));
        for (link, way) in self.connections.iter().enumerate() {
            let Some(way) = way.filter(|way| way.gate == Some(Gate::OptionalLock)) else {
                continue;
            };
            let at_lock = progress(&rooms[way.from]);
            let beyond = holders.partition_point(|&plot| progress(&rooms[plot]) <= at_lock);
            let first = beyond.min(holders.len().saturating_sub(KEY_RANGE));
            let best = (first..holders.len()).take(KEY_RANGE).min_by_key(|&nth| {
                let room = &rooms[holders[nth]];
                (room.opens.len(), nth < beyond, room.role == Role::MainWay)
            });
            let holder = holders[best.ok_or(Failure::NoRoomForKey)?];
            rooms[holder].opens.push(link);
        }
        Ok(())
    }
}
