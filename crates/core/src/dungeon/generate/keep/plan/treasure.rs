//! Rooms that winning doesn't need, behind secret doors and optional locks.

use super::planner::{Planner, Role};
use crate::dungeon::{RoomPlace, config::gate::Gate, generate::failure::Failure};

/// How many rooms on from its lock an optional key may lie.
const KEY_RANGE: usize = 6;

impl Planner<'_, '_> {
    /// How many of the secrets should have a room behind them.
    pub(super) fn secret_rooms(&self) -> usize {
        let secrets = self.wanted[Gate::Secret as usize];
        (secrets - secrets / 3).max(self.keep.demand(RoomPlace::BehindSecret))
    }

    /// Puts `gate` before dead ends, until there are `most` of it or as many as are wanted.
    pub(super) fn hide_rooms(&mut self, gate: Gate, most: usize) {
        let count = self
            .lacks(gate)
            .min(most.saturating_sub(self.built[gate as usize]));
        let is_spare_end =
            |&plot: &usize| self.is_spare(plot) && self.plan.exits(plot).count() == 1;
        let mut ends: Vec<usize> = (0..self.layout.plots.len()).filter(is_spare_end).collect();
        ends.retain(|&plot| {
            self.plan.rooms[plot]
                .way_in
                .is_some_and(|link| self.plan.gate(link).is_none())
        });
        self.random.shuffle(&mut ends);
        let spare = ends
            .len()
            .saturating_sub(self.keep.demand(RoomPlace::DeadEnd));
        // A lock should be seen from the main way, and a hall makes a poor hiding place.
        let (least, most) = self.config.room_sizes;
        ends.sort_by_key(|&plot| {
            let is_hall = self.layout.plots[plot].footprint.area() > least * most + most;
            let is_passed = (self.plan.parent(plot))
                .is_some_and(|from| self.plan.rooms[from].role == Role::MainWay);
            (gate == Gate::OptionalLock && !is_passed, is_hall)
        });
        for plot in ends.into_iter().take(count.min(spare)) {
            if let (Some(from), Some(link)) = (self.plan.parent(plot), self.plan.rooms[plot].way_in)
            {
                self.lead_on(from, link, Role::Treasure, Some(gate));
            }
        }
    }

    /// Whether a room is off the main way, and has no purpose yet.
    pub(super) fn is_spare(&self, plot: usize) -> bool {
        let room = &self.plan.rooms[plot];
        room.role == Role::Side
            && room.opens.is_empty()
            && self.layout.plots[plot].footprint.kind.is_none()
    }

    /// Lays each key a little further on than its lock, where neither a secret nor a key is needed
    /// that winning doesn't need.
    pub(super) fn lay_optional_keys(&mut self) -> Result<(), Failure> {
        let progress = |plot: usize| (self.plan.rooms[plot].turn_off, self.plan.rooms[plot].steps);
        let may_hold =
            |&plot: &usize| self.plan.rooms[plot].role != Role::Treasure && self.may_hold_key(plot);
        let mut holders: Vec<usize> = (0..self.layout.plots.len()).filter(may_hold).collect();
        holders.sort_by_key(|&plot| progress(plot));
        let locks: Vec<_> = (self.plan.ways.iter().enumerate())
            .filter_map(|(link, way)| {
                Some((
                    link,
                    way.filter(|way| way.gate == Some(Gate::OptionalLock))?.from,
                ))
            })
            .map(|(link, from)| {
                (
                    link,
                    holders.partition_point(|&plot| progress(plot) <= progress(from)),
                )
            })
            .collect();
        for (link, first) in locks {
            let choices = &holders[first.min(holders.len().saturating_sub(KEY_RANGE))..];
            let rating = |&(nth, &plot): &(usize, &usize)| {
                let is_further = holders.len() - choices.len() + nth >= first;
                (
                    self.plan.rooms[plot].opens.len(),
                    !is_further,
                    self.plan.rooms[plot].role == Role::MainWay,
                )
            };
            let best = choices
                .iter()
                .take(KEY_RANGE)
                .enumerate()
                .min_by_key(rating);
            let (_, &holder) = best.ok_or(Failure::NoRoomForKey)?;
            self.plan.rooms[holder].opens.push(link);
        }
        Ok(())
    }
}
